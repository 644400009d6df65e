package tui

import (
	"cmp"
	"strings"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/ui/render"
)

// status is what the bottom line says besides the keys.
type status struct {
	// note lasts until the next key.
	note     string
	progress string
	spinner  spinner.Model
	// spinning is false until work has lasted a tick, so that quick commands do not flicker.
	spinning bool
}

func (s *status) start() tea.Cmd {
	s.spinner, s.spinning = spinner.New(spinner.WithSpinner(spinner.MiniDot)), false
	var next tea.Cmd
	s.spinner, next = s.spinner.Update(s.spinner.Tick())
	return next
}

// tick moves the spinner. It stops with the work, so that an idle app has no timer.
func (s *status) tick(msg spinner.TickMsg, busy bool) tea.Cmd {
	if !busy || msg.ID != s.spinner.ID() {
		return nil
	}
	var next tea.Cmd
	s.spinner, next = s.spinner.Update(msg)
	s.spinning = true
	return next
}

// statusBar is one line, unless a note needs more.
func (m *Model) statusBar() []string {
	b, s := m.brush, &m.status
	switch {
	case m.question != nil:
	case m.runner.busy() && (s.spinning || s.progress != ""):
		doing := cmp.Or(render.CleanLine(s.progress), "working")
		return []string{spread(" "+b.Accent.Render(s.spinner.View())+" "+doing, b.Quiet.Render("Esc stop "), m.width)}
	case s.note != "":
		return m.noteLines()
	case m.deciding.fetcher.waiting && m.deciding.options.result == nil:
		// A large decision takes a moment, in which its empty panes would say that there is none.
		return []string{fit(" Opening the decision…", m.width)}
	}
	return []string{m.hints()}
}

// noteLines wraps the note over at most an eighth of the window.
func (m *Model) noteLines() []string {
	lines := render.Hang(" ", render.CleanLine(m.status.note), m.width)
	if last := max(m.height/8, 1) - 1; last < len(lines)-1 {
		return append(lines[:last], fit(lines[last]+"…", m.width))
	}
	return lines
}

// hints names the keys that work now, and drops the last until the rest fit.
func (m *Model) hints() string {
	hints := strings.Split(m.keys(), " · ")
	for len(hints) > 1 && ansi.StringWidth(strings.Join(hints, " · ")) > m.width-2 {
		hints = hints[:len(hints)-1]
	}
	return fit(" "+m.brush.Quiet.Render(strings.Join(hints, " · ")), m.width)
}

func (m *Model) keys() string {
	switch {
	case m.question != nil:
		return "y yes · n no"
	case m.overlay != nil:
		return m.overlay.keys()
	case m.focus != nil:
		return m.focus.keys() + " · Tab next · Esc chat · ? help"
	case m.menu.open(m.input.line.text):
		return "Tab complete · ↑↓ choose · ⏎ send · Esc close"
	case m.input.area.HasSelection():
		return "⏎ send this line · ←→ edit it · or just type over it"
	case m.width < wideWidth:
		return "? help · ⇧Tab next tab · ^C quit · ↑ history"
	}
	return "? help · Tab panes · ⇧Tab next tab · ↑ history · PgUp scroll · ^C quit"
}
