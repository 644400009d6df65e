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

	prompt, cursorRow := m.prompt()
	if typing || m.question != nil {
		view.Cursor = m.input.area.Cursor()
		view.Cursor.Y = len(rows) + cursorRow
	}
	view.Content = strings.Join(slices.Concat(rows, prompt, m.statusBar()), "\n")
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
		tabs[t] = style.Strikethrough(t == preferencesTab && m.source.Guest).Render(" " + t.String() + " ")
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

// prompt returns the lines of the input, under the question if there is one, and the row of the cursor among them.
func (m *Model) prompt() (lines []string, cursorRow int) {
	switch area := &m.input.area; {
	case m.question != nil:
		area.Placeholder = "y or n"
	case m.focus != nil:
		area.Placeholder = "Esc to chat, or / for commands"
	case m.source.Guest:
		area.Placeholder = "/side and what you want, or / for commands"
	default:
		area.Placeholder = "say something, or / for commands"
	}
	lines = m.questionLines()
	cursorRow = len(lines) + m.input.area.Cursor().Y
	lines = append(lines, strings.Split(m.input.area.View(), "\n")...)
	hidden := max(cursorRow+1-m.promptRoom(), 0)
	return lines[hidden:min(len(lines), hidden+m.promptRoom())], cursorRow - hidden
}

func (m *Model) questionLines() []string {
	if m.question == nil {
		return nil
	}
	return render.Hang(m.brush.Warn.Render(" ? "), m.question.question+" (y/n)", m.width)
}

// promptRoom is the most rows that the prompt may take: the header, the status bar and one row of a pane stay.
func (m *Model) promptRoom() int { return m.height - 2 - frameHeight - m.statusHeight() }

// footerHeight is the rows of the prompt and the status bar.
func (m *Model) footerHeight() int {
	return min(len(m.questionLines())+m.input.area.Height(), m.promptRoom()) + m.statusHeight()
}

func (m *Model) statusHeight() int {
	if m.status.note == "" {
		return 1
	}
	return len(m.statusBar())
}
