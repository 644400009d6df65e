package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/ui/render"
)

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.width < minWidth || m.height < minHeight {
		notice := render.Hang("", "The window is too small. ^C quits.", m.width)
		view.Content = strings.Join(notice[:min(len(notice), max(m.height, 0))], "\n")
		return view
	}

	rows := make([]string, m.height-m.footerHeight())
	rows[0] = m.header()
	for _, slot := range m.layout() {
		width, height := slot.area.Dx(), slot.area.Dy()
		focused := slot.pane == m.focus || m.overlay != nil
		inside := slot.pane.view(m.brush, width-frameWidth, height-frameHeight, focused)
		for y, line := range inside.framed(m.brush, width, height, focused) {
			rows[slot.area.Min.Y+y] += line
		}
	}
	typing := m.focus == nil && m.overlay == nil && m.question == nil
	if typing && m.menu.open(m.input.line.text) {
		// The menu lies over the panes, so that opening it moves nothing.
		offers := m.menu.view(m.brush, m.width, len(rows)-1)
		copy(rows[len(rows)-len(offers):], offers)
	}

	prompt, hidden := m.prompt()
	if view.Cursor = m.input.area.Cursor(); typing && view.Cursor != nil {
		view.Cursor.Y += len(rows) - hidden
	} else {
		view.Cursor = nil
	}
	view.Content = strings.Join(slices.Concat(rows, prompt, []string{m.statusBar()}), "\n")
	return view
}

const headerName = " parley  "

func (m *Model) header() string {
	b := m.brush
	if m.width < len(headerName)+len(" Chat │ Preferences │ Session ")-4 {
		return fit(b.Accent.Render(headerName)+b.Selected.Render(" "+m.tab.String()+" "), m.width)
	}
	tabs := make([]string, tabCount)
	for t := range tabCount {
		style := b.Quiet
		if t == m.tab {
			style = b.Accent.Reverse(true)
		}
		tabs[t] = style.Render(" " + t.String() + " ")
	}
	left := b.Accent.Render(headerName) + strings.Join(tabs, b.Border.Render("│"))
	return left + spread("", b.Quiet.Render(ansi.Truncate(m.whoReads()+" ", max(m.width-ansi.StringWidth(left)-1, 0), "…")),
		m.width-ansi.StringWidth(left))
}

func (m *Model) whoReads() string {
	if m.source.Demo != "" {
		return "built-in reader · demo, nothing is kept"
	}
	return render.CleanLine(render.WhoReads(m.roles.Roles) + " · " + m.source.Name)
}

// tabAt returns the tab whose name in the header covers a column.
func tabAt(x int) (tab, bool) {
	x -= len(headerName)
	for t := range tabCount {
		if x >= 0 && x < len(t.String())+2 {
			return t, true
		}
		x -= len(t.String()) + 3
	}
	return 0, false
}

// prompt returns the lines of the input, or of the question that stands in its place, and how many above them are cut.
func (m *Model) prompt() (lines []string, hidden int) {
	room := m.height - 2 - frameHeight - 1
	if m.question != nil {
		lines = render.Hang(m.brush.Warn.Render(" ? "), m.question.question+" (y/n)", m.width)
		return lines[:min(len(lines), room)], 0
	}
	m.input.area.Placeholder = "say something, or / for commands"
	if m.focus != nil {
		m.input.area.Placeholder = "Esc to chat, or / for commands"
	}
	lines = strings.Split(m.input.area.View(), "\n")
	if cursor := m.input.area.Cursor(); cursor != nil {
		hidden = max(cursor.Y+1-room, 0)
	}
	return lines[hidden:min(len(lines), hidden+room)], hidden
}

// footerHeight is the rows of the prompt and the status bar.
func (m *Model) footerHeight() int {
	rows := m.input.area.Height()
	if m.question != nil {
		lines, _ := m.prompt()
		rows = len(lines)
	}
	return min(rows, m.height-2-frameHeight-1) + 1
}
