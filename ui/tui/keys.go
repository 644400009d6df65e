package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/ui/render"
)

func (m *Model) press(key tea.KeyPressMsg) tea.Cmd {
	m.status.note = ""
	name := key.String()
	if s, ok := m.focus.(searcher); ok {
		if name == "esc" && m.overlay == nil && m.question == nil && !m.runner.busy() {
			s.reopen() // so that Esc clears a search before it leaves the pane
		}
		if s.searching() && name != "ctrl+c" {
			return m.focus.press(key)
		}
	}
	switch name {
	case "ctrl+c":
		return m.interrupt()
	case "ctrl+y":
		return m.copy()
	case "ctrl+l":
		return tea.ClearScreen
	case "f1", "f2", "f3", "alt+1", "alt+2", "alt+3":
		m.show(tab(name[len(name)-1] - '1'))
		return nil
	case "shift+tab", "ctrl+t":
		m.show((m.tab + 1) % tabCount)
		return nil
	}
	switch {
	case m.question != nil:
		return m.pressQuestion(key)
	case name == "esc":
		m.back()
	case m.overlay != nil:
		return m.pressOverlay(key)
	case m.focus != nil:
		return m.pressPane(key)
	default:
		return m.pressInput(key)
	}
	return nil
}

// interrupt stops what is running, or else sets aside what was typed, or else leaves.
func (m *Model) interrupt() tea.Cmd {
	switch {
	case m.runner.busy():
		m.runner.stop()
	case !m.input.empty() && !m.input.area.HasSelection():
		m.input.take()
		m.status.note = "Cleared; ↑ brings it back, and ^C again quits."
	default:
		return tea.Quit
	}
	return nil
}

// pressQuestion takes a y or an n only on an empty input, so that a line typed ahead can't answer for the user.
func (m *Model) pressQuestion(key tea.KeyPressMsg) tea.Cmd {
	name := strings.TrimPrefix(strings.ToLower(key.String()), "shift+")
	idle := m.input.empty() || m.input.area.HasSelection()
	if name == "esc" || idle && (name == "y" || name == "n" || name == "enter") {
		m.question.answer <- name == "y"
		m.question = nil
		return nil
	}
	return m.pressInput(key)
}

func (m *Model) back() {
	switch {
	case m.overlay != nil:
		m.overlay = nil
	case m.runner.busy():
		m.runner.stop()
	case m.focus == nil && m.menu.open(m.input.line.text):
		m.menu.items = nil
	case m.begun:
		m.input.take()
		m.show(m.tab)
	default:
		m.show(chatTab)
	}
}

func (m *Model) pressOverlay(key tea.KeyPressMsg) tea.Cmd {
	switch key.String() {
	case "q", "enter", "?":
		m.overlay = nil
	case "/":
		m.overlay, m.focus = nil, nil
		return m.pressInput(key)
	default:
		return m.overlay.press(key)
	}
	return nil
}

func (m *Model) pressPane(key tea.KeyPressMsg) tea.Cmd {
	switch key.String() {
	case "tab":
		m.focusNext()
	case "?":
		m.openHelp()
	case "/":
		m.focus = nil
		return m.pressInput(key)
	default:
		return m.focus.press(key)
	}
	return nil
}

func (m *Model) pressInput(key tea.KeyPressMsg) tea.Cmd {
	before := m.input.line.text
	offering := m.menu.open(before)
	switch name := key.String(); {
	case offering && (name == "tab" || name == "enter" && m.menu.chosen):
		m.input.set(lineOf(m.menu.completed(), false))
	case offering && name == "up":
		m.menu.step(-1)
	case offering && name == "down":
		m.menu.step(1)
	case name == "enter":
		m.submit()
	case name == "tab" && (m.input.empty() || !m.menu.fetcher.waiting):
		m.focusNext()
	case name == "?" && m.input.empty():
		m.openHelp()
	case name == "ctrl+d" && m.input.empty():
		return tea.Quit
	case name == "pgup" || name == "pgdown":
		return m.transcript.press(key)
	case (name == "up" || name == "down") && m.input.recall(name == "up"):
		return nil
	default:
		m.input.edit(key)
	}
	if m.input.line.text == before {
		return nil
	}
	return m.menu.load(m.runner.ctx, m.runner.repl, m.input.line.text)
}

func (m *Model) submit() {
	if strings.TrimSpace(m.input.line.text) == "" {
		return
	}
	m.runner.queue = append(m.runner.queue, job{input: m.input.take().input(), quiet: m.begun, begun: m.begun})
	if m.begun {
		m.show(m.tab)
	}
}

// show goes to a tab. Chat opens on the input, and the others on their first pane.
func (m *Model) show(tab tab) {
	if tab == preferencesTab && m.source.Guest {
		tab = sessionTab
	}
	m.tab, m.focus, m.overlay, m.begun = tab, nil, nil, false
	if tab != chatTab {
		m.focusNext()
	}
}

// focusNext moves the focus from the input through the tab's panes, and back.
func (m *Model) focusNext() {
	order := append(m.focusOrder(), nil)
	m.focus = order[(slices.Index(order, m.focus)+1)%len(order)]
}

func (m *Model) openHelp() {
	doc := render.Keys()
	doc.Append(render.Event(m.runner.repl.Overview()))
	m.overlay = newReader("Help", doc)
}

// point handles the mouse: the wheel scrolls what it is over, and a click picks a tab or a pane.
func (m *Model) point(msg tea.MouseMsg) tea.Cmd {
	mouse := msg.Mouse()
	under := m.paneAt(mouse.X, mouse.Y)
	switch _, clicked := msg.(tea.MouseClickMsg); {
	case clicked && mouse.Y == 0:
		if tab, ok := tabAt(mouse.X); ok {
			m.show(tab)
		}
	case clicked && m.overlay == nil && (under == nil || under == pane(m.transcript)):
		m.focus = nil
	case clicked && m.overlay == nil:
		m.focus = under
	case under != nil && mouse.Button == tea.MouseWheelUp:
		return under.press(tea.KeyPressMsg{Code: tea.KeyUp})
	case under != nil && mouse.Button == tea.MouseWheelDown:
		return under.press(tea.KeyPressMsg{Code: tea.KeyDown})
	}
	return nil
}
