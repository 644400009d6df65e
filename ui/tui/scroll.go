package tui

import (
	"math"
	"slices"

	"parley/themes"
	"parley/ui/render"
)

// brush is the theme, with the painter that goes with it.
type brush struct {
	themes.Theme
	painter *render.Painter
}

// passage is a small part of a scroll, which remembers how it was last drawn.
type passage struct {
	piece render.Piece
	// typed is true when the piece's text is a line that the user sent.
	typed bool

	lines []string
	width int
	brush *brush
}

func (p *passage) draw(b *brush, width int) []string {
	if p.brush == b && p.width == width {
		return p.lines
	}
	p.brush, p.width, p.lines = b, width, nil
	if !p.piece.Continues {
		p.lines = []string{""}
	}
	switch {
	case !p.typed:
		p.lines = append(p.lines, b.painter.Paint(p.piece.Block, width)...)
	case p.piece.Continues:
		p.lines = render.Hang("     ", p.piece.Text, width)
	default:
		p.lines = append(p.lines, render.Hang(b.Accent.Render("you")+"  ", p.piece.Text, width)...)
	}
	return p.lines
}

func passagesOf(doc render.Doc) []*passage {
	var passages []*passage
	for _, piece := range doc.Pieces() {
		passages = append(passages, &passage{piece: piece})
	}
	return passages
}

// place is a line of a passage.
type place struct{ passage, line int }

func (p place) before(other place) bool {
	return p.passage < other.passage || p.passage == other.passage && p.line < other.line
}

// scroll is a long run of passages seen through a window. It is anchored to a passage and not to a line number, so
// drawing, scrolling and resizing touch only the passages that show, however many there are.
type scroll struct {
	passages []*passage
	// top is the first line to show. It is pulled back so that the window stays full.
	top place
	// window is the brush and size of the last drawing, which scrolling moves by.
	window struct {
		brush         *brush
		width, height int
	}
}

// follow keeps the end in view as passages are added.
func (s *scroll) follow() { s.top = place{passage: math.MaxInt} }

func (s *scroll) linesOf(index int) []string {
	return s.passages[index].draw(s.window.brush, s.window.width)
}

// lastTop is where the top is when the end shows.
func (s *scroll) lastTop() place {
	return s.moved(place{passage: len(s.passages)}, -s.window.height)
}

func (s *scroll) moved(from place, by int) place {
	from.line += by
	for from.line < 0 && from.passage > 0 {
		from.passage--
		from.line += len(s.linesOf(from.passage))
	}
	for from.passage < len(s.passages) && from.line >= len(s.linesOf(from.passage)) {
		from.line -= len(s.linesOf(from.passage))
		from.passage++
	}
	if from.passage == 0 {
		// The empty line that parts a passage from the one before has nothing to part the first from.
		from.line = max(from.line, 1)
	}
	return from
}

func (s *scroll) shownTop() place {
	last := s.lastTop()
	if s.top.before(last) {
		if top := s.moved(s.top, 0); top.before(last) {
			return top
		}
	}
	return last
}

func (s *scroll) move(by int) {
	if s.window.brush == nil {
		return
	}
	s.top = s.moved(s.shownTop(), by)
	if !s.top.before(s.lastTop()) {
		s.follow()
	}
}

// page is how far the page keys move.
func (s *scroll) page() int { return max(s.window.height-2, 1) }

// draw returns the lines in the window, and whether there are more below it.
func (s *scroll) draw(b *brush, width, height int) (lines []string, more bool) {
	s.window.brush, s.window.width, s.window.height = b, width, height
	top := s.shownTop()
	for index := top.passage; index < len(s.passages) && len(lines) <= height; index++ {
		lines = append(lines, s.linesOf(index)[top.line:]...)
		top.line = 0
	}
	return lines[:min(len(lines), height)], len(lines) > height
}

// prepend adds passages at the start without moving what shows.
func (s *scroll) prepend(passages []*passage) {
	s.passages = slices.Concat(passages, s.passages)
	if s.top.passage != math.MaxInt {
		s.top.passage += len(passages)
	}
}

// press handles the keys that move a scroll.
func (s *scroll) press(key string) {
	switch key {
	case "up", "k":
		s.move(-1)
	case "down", "j":
		s.move(1)
	case "pgup":
		s.move(-s.page())
	case "pgdown", "space":
		s.move(s.page())
	case "home", "g":
		s.top = place{}
	case "end", "G":
		s.follow()
	}
}
