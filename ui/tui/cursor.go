package tui

// cursor is the place in a list, and the part of the list that shows.
type cursor struct{ at, top, rows int }

// window returns the range of a list of count items that shows in the given rows, with the cursor inside it.
func (c *cursor) window(count, rows int) (from, to int) {
	c.rows = max(rows, 1)
	c.at = max(min(c.at, count-1), 0)
	c.top = max(min(c.top, c.at, count-c.rows), c.at-c.rows+1, 0)
	return c.top, min(c.top+c.rows, count)
}

// press handles the keys that move through a list, and reports whether key was one.
func (c *cursor) press(key string, count int) bool {
	switch key {
	case "up", "k":
		c.at--
	case "down", "j":
		c.at++
	case "pgup":
		c.at -= c.rows
	case "pgdown":
		c.at += c.rows
	case "home", "g":
		c.at = 0
	case "end", "G":
		c.at = count
	default:
		return false
	}
	c.at = max(min(c.at, count-1), 0)
	return true
}

func pointer(b *brush, here bool) string {
	if here {
		return b.Accent.Render("▸ ")
	}
	return "  "
}
