package tui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/render"
)

// box is what a pane shows: lines inside a border, which may carry a title and a footer.
type box struct {
	title, footer string
	lines         []string
}

// The border and padding take this much of a pane's size.
const (
	frameWidth  = 4
	frameHeight = 2
)

// framed draws the box at exactly the given size.
func (x box) framed(b *brush, width, height int, focused bool) []string {
	border, title := b.Border, b.Strong
	if focused {
		border, title = b.Accent.Bold(false), b.Accent
	}
	label := func(text string) string {
		if text == "" {
			return ""
		}
		return ansi.Truncate(" "+render.CleanLine(text)+" ", width-2, "…")
	}
	rule := func(beside string) string { return strings.Repeat("─", max(width-2-ansi.StringWidth(beside), 0)) }

	head, foot := label(x.title), label(x.footer)
	lines := make([]string, 0, height)
	lines = append(lines, border.Render("╭")+title.Render(head)+border.Render(rule(head)+"╮"))
	side := border.Render("│")
	for row := range height - frameHeight {
		text := ""
		if row < len(x.lines) {
			text = x.lines[row]
		}
		lines = append(lines, side+" "+fit(text, width-frameWidth)+" "+side)
	}
	return append(lines, border.Render("╰"+rule(foot))+b.Quiet.Render(foot)+border.Render("╯"))
}

// fit cuts or pads a line to exactly width cells.
func fit(line string, width int) string {
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, max(width, 0), "…")
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(width-used, 0))
}

// spread puts left and right at the two ends of a line. Left gives way, down to two fifths of the line.
func spread(left, right string, width int) string {
	right = ansi.Truncate(right, max(width-min(ansi.StringWidth(left), width*2/5)-1, 0), "…")
	if ansi.StringWidth(right) == 0 {
		return fit(left, width)
	}
	return fit(fit(left, max(width-ansi.StringWidth(right)-1, 0))+" "+right, width)
}

// hint is what an empty pane shows: a sentence, and lines to type.
func hint(b *brush, width int, sentence string, try ...string) []string {
	var lines []string
	for _, line := range render.Hang("", sentence, width) {
		lines = append(lines, b.Quiet.Render(line))
	}
	for _, text := range try {
		for _, line := range render.Hang("", text, width) {
			lines = append(lines, b.Code.Render(line))
		}
	}
	return lines
}
