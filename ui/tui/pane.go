package tui

import (
	tea "charm.land/bubbletea/v2"

	"parley/ui/render"
)

// pane is a part of the screen that can take the focus.
type pane interface {
	// view draws the inside of the pane, at the size that is left within its frame.
	view(b *brush, width, height int, focused bool) box
	press(key tea.KeyPressMsg) tea.Cmd
	// keys names the keys that work now, for the status bar.
	keys() string
}

// searcher is a pane that can take every key for itself while the user types a search into it.
type searcher interface {
	searching() bool
	reopen()
}

// What a pane can ask of the app.
type (
	// sendMsg runs a command, as if typed.
	sendMsg string
	// beginMsg starts a command in the input, for the user to finish.
	beginMsg string
	// openMsg shows a document over the tab.
	openMsg struct {
		title string
		doc   render.Doc
	}
)

func ask(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// reader is a pane that shows one document: the help, a proof, a preference in full.
type reader struct {
	scroll
	title string
	doc   render.Doc
}

func newReader(title string, doc render.Doc) *reader {
	return &reader{scroll: scroll{passages: passagesOf(doc)}, title: title, doc: doc}
}

func (r *reader) view(b *brush, width, height int, _ bool) box {
	lines, more := r.draw(b, width, height)
	if more {
		return box{title: r.title, lines: lines, footer: "↓ more"}
	}
	return box{title: r.title, lines: lines}
}

func (r *reader) press(key tea.KeyPressMsg) tea.Cmd {
	r.scroll.press(key.String())
	return nil
}

func (r *reader) keys() string { return "↑↓ scroll · ^Y copy · Esc back" }

// search is text that the user types into a pane to narrow its list.
type search struct {
	text   string
	typing bool
}

func (s *search) searching() bool { return s.typing }

// reopen goes back to typing, if there is a search.
func (s *search) reopen() { s.typing = s.typing || s.text != "" }

// take handles a key while the user is typing, and reports whether the text changed.
func (s *search) take(key tea.KeyPressMsg) bool {
	before := s.text
	switch key.String() {
	case "esc":
		*s = search{}
	case "enter", "tab", "up", "down":
		s.typing = false
	case "backspace":
		runes := []rune(s.text)
		s.text = string(runes[:max(len(runes)-1, 0)])
	default:
		s.text += render.CleanLine(key.Text)
	}
	return s.text != before
}

// label shows the search in a pane's title.
func (s *search) label() string {
	switch {
	case s.typing:
		return " · find: " + s.text + "▏"
	case s.text != "":
		return " · find: " + s.text
	}
	return ""
}

const searchKeys = "type to find · ⏎ done · Esc clear"
