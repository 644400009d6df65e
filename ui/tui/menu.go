package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/repl"
	"parley/ui/render"
)

const menuRows = 6

// menu offers the ways to complete a slash command.
type menu struct {
	// typed is the line that the items complete.
	typed string
	items []repl.Completion
	cursor
	// chosen is true once the user has moved in the menu, and Enter takes the item instead of sending the line.
	chosen  bool
	fetcher fetcher
}

// load fetches the completions of a line.
func (m *menu) load(ctx context.Context, r *repl.REPL, typed string) tea.Cmd {
	if !repl.IsCommand(typed) {
		return nil
	}
	return fetch(ctx, &m.fetcher, func(ctx context.Context) ([]repl.Completion, error) {
		return r.Complete(ctx, typed), nil
	}, func(items []repl.Completion) tea.Cmd {
		m.typed, m.items, m.cursor, m.chosen = typed, items, cursor{}, false
		return nil
	})
}

// open reports whether the menu has anything to add to the line.
func (m *menu) open(typed string) bool {
	return m.typed == typed && (len(m.items) > 1 || len(m.items) == 1 && m.items[0].Text != typed)
}

func (m *menu) step(by int) {
	m.at, m.chosen = (m.at+by+len(m.items))%len(m.items), true
}

// completed returns the line with the selected item, ready for the next word.
func (m *menu) completed() string {
	text := m.items[m.at].Text
	if strings.HasSuffix(text, "/") {
		return text
	}
	return text + " "
}

func (m *menu) view(b *brush, width, height int) []string {
	from, to := m.window(len(m.items), min(menuRows, height))
	column := 0
	for _, item := range m.items[from:to] {
		column = max(column, ansi.StringWidth(item.Text))
	}
	var lines []string
	for i := from; i < to; i++ {
		text := fit(render.CleanLine(m.items[i].Text), min(column, width-3))
		lines = append(lines, fit(" "+pointer(b, i == m.at)+b.Code.Render(text)+"  "+b.Quiet.Render(render.CleanLine(m.items[i].Note)), width))
	}
	return lines
}
