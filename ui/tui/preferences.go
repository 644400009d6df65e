package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/ui/render"
)

// preferencesPane is the list of the Preferences tab: every row, with filters, a search and marks.
type preferencesPane struct {
	prefList
	search
	marked map[string]bool
	// beside shows the current row in full.
	beside *reader
}

func newPreferencesPane(source source) *preferencesPane {
	return &preferencesPane{prefList: prefList{source: source}, marked: map[string]bool{}, beside: newReader("Detail", render.Doc{})}
}

func (p *preferencesPane) reload() tea.Cmd { return p.load(p.showCurrent) }

func (p *preferencesPane) showCurrent() tea.Cmd {
	return p.detail(func(doc render.Doc) tea.Cmd {
		*p.beside = *newReader("Detail", doc)
		return nil
	})
}

// chosen returns the marked rows, or with none, the current one.
func (p *preferencesPane) chosen() []prefs.Row {
	rows := slices.DeleteFunc(slices.Clone(p.page.Items), func(row prefs.Row) bool { return !p.marked[row.ID] })
	if row, ok := p.current(); ok && len(rows) == 0 {
		return []prefs.Row{row}
	}
	return rows
}

func (p *preferencesPane) press(key tea.KeyPressMsg) tea.Cmd {
	if p.typing {
		if !p.take(key) {
			return nil
		}
		p.filter.Search = p.text
		return p.refilter()
	}
	switch name := key.String(); name {
	case "f":
		p.typing = true
	case "s":
		p.filter.State = after(p.filter.State, prefs.States())
		return p.refilter()
	case "t":
		p.filter.Kind = after(p.filter.Kind, mine.Kinds())
		return p.refilter()
	case "m":
		p.filter.Dimension = after(p.filter.Dimension, mine.Dimensions())
		return p.refilter()
	case "space":
		if row, ok := p.current(); ok {
			p.marked[row.ID] = !p.marked[row.ID]
		}
		return p.move("down")
	case "A":
		all := len(p.chosen()) == len(p.page.Items)
		for _, row := range p.page.Items {
			p.marked[row.ID] = !all
		}
	default:
		if cmd := p.act(name, p.chosen()); cmd != nil {
			clear(p.marked)
			return cmd
		}
		return p.move(name)
	}
	return nil
}

func (p *preferencesPane) move(key string) tea.Cmd {
	switch {
	case !p.cursor.press(key, len(p.page.Items)):
		return nil
	case p.wantsMore():
		return p.reload()
	}
	return p.showCurrent()
}

func (p *preferencesPane) refilter() tea.Cmd {
	p.at = 0
	clear(p.marked)
	return p.reload()
}

// after returns the choice that follows current; before the first and after the last comes no choice.
func after[T comparable](current T, choices []T) (next T) {
	if at := slices.Index(choices, current) + 1; at < len(choices) {
		return choices[at]
	}
	return next
}

func (p *preferencesPane) view(b *brush, width, height int, _ bool) box {
	title := fmt.Sprintf("Preferences (%s)", phrase.Number(p.page.Total))
	for _, chosen := range []string{string(p.filter.State), string(p.filter.Kind), string(p.filter.Dimension)} {
		if chosen != "" {
			title += " · " + strings.ReplaceAll(chosen, "_", " ")
		}
	}
	shown := box{title: title + p.label(), footer: "f find  s state  t kind  m topic"}
	switch {
	case len(p.page.Items) > 0:
	case p.filter == prefs.Filter{}:
		shown.lines = hint(b, width, "Nothing yet. Say something lasting in the chat, or add it yourself:", "/preferences add Keep replies short")
	default:
		shown.lines = hint(b, width, "Nothing matches.")
	}
	from, to := p.window(len(p.page.Items), height)
	for i, row := range p.page.Items[from:to] {
		mark := " "
		if p.marked[row.ID] {
			mark = b.Accent.Render("●")
		}
		shown.lines = append(shown.lines, mark+pointer(b, from+i == p.at)+p.row(b, row, render.StateWord(row, p.now()), width-3))
	}
	return shown
}

func (p *preferencesPane) keys() string {
	if p.typing {
		return searchKeys
	}
	return strings.Join(append(p.actionKeys(p.chosen()), "space mark", "⏎ open", "A mark all"), " · ")
}
