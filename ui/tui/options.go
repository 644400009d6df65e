package tui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/repl"
	"parley/ui/render"
)

// unsorted is the sortBy of a list that runs by verdict.
const unsorted = -1

// optionsPane lists the options with their verdicts. It words only the rows that show.
type optionsPane struct {
	source source
	arranged
	cursor
	search
	// only is the one verdict to show, or nil for all.
	only       *explain.Verdict
	sortBy     int
	descending bool

	arranging, proving fetcher
}

// arranged is a view with the options to list, filtered and in order.
type arranged struct {
	result  *explain.View
	options []int
	// columns holds every column, those that the rules name first; named is how many of those there are.
	columns []explain.Column
	named   int
}

// arrange filters and sorts off the screen's goroutine.
func (p *optionsPane) arrange(view *explain.View) tea.Cmd {
	if view == nil {
		return nil
	}
	words, only, sortBy, descending := p.text, p.only, p.sortBy, p.descending
	return fetch(p.source.ctx, &p.arranging, func(context.Context) (arranged, error) {
		list := arranged{result: view, options: repl.Matching(view, view.Ranked(), words), columns: view.Columns()}
		list.named = len(list.columns)
		for _, column := range view.AllColumns() {
			if !slices.ContainsFunc(list.columns, func(shown explain.Column) bool { return shown.Title == column.Title }) {
				list.columns = append(list.columns, column)
			}
		}
		if only != nil {
			list.options = slices.DeleteFunc(list.options, func(option int) bool { return view.Verdict(option) != *only })
		}
		if sortBy != unsorted && sortBy < len(list.columns) {
			slices.SortStableFunc(list.options, view.Order(list.columns[sortBy], descending))
		}
		return list, nil
	}, func(list arranged) tea.Cmd {
		p.arranged = list
		if p.sortBy >= len(list.columns) {
			p.sortBy = unsorted
		}
		return nil
	})
}

func (p *optionsPane) press(key tea.KeyPressMsg) tea.Cmd {
	if p.result == nil {
		return nil
	}
	switch name := key.String(); {
	case p.typing:
		if !p.take(key) {
			return nil
		}
	case name == "f":
		p.typing = true
		return nil
	case name == "v":
		p.only = p.nextVerdict()
	case name == "s":
		p.sortBy++
		if p.sortBy == len(p.columns) {
			p.sortBy = unsorted
		}
	case name == "r" && p.sortBy != unsorted:
		p.descending = !p.descending
	case name == "enter" && p.at < len(p.options):
		view, option := p.result, p.options[p.at]
		return fetch(p.source.ctx, &p.proving,
			func(context.Context) (render.Doc, error) { return render.Proof(view, option), nil },
			func(proof render.Doc) tea.Cmd { return ask(openMsg{title: "Proof", doc: proof}) })
	case name == "e" && p.at < len(p.options):
		return ask(beginMsg("/fact " + p.result.Option(p.options[p.at]).ID + " "))
	default:
		p.cursor.press(name, len(p.options))
		return nil
	}
	p.at = 0
	return p.arrange(p.result)
}

// nextVerdict steps through the verdicts that some option has, and then back to all.
func (p *optionsPane) nextVerdict() *explain.Verdict {
	for _, verdict := range explain.Verdicts() {
		if p.result.Count(verdict) > 0 && (p.only == nil || verdict > *p.only) {
			return &verdict
		}
	}
	return nil
}

func (p *optionsPane) keys() string {
	if p.typing {
		return searchKeys
	}
	return "⏎ proof · f find · v verdict · s sort · r reverse · e edit a fact"
}

func (p *optionsPane) title() string {
	title := "Options (" + phrase.Number(len(p.options)) + ")"
	if p.only != nil {
		title += " · " + p.only.Word()
	}
	if p.sortBy != unsorted {
		arrow := " ↑"
		if p.descending {
			arrow = " ↓"
		}
		title += " · by " + p.columns[p.sortBy].Title + arrow
	}
	return title + p.label()
}

// tableWidth is the least width at which the pane shows facts in columns.
const tableWidth = 46

func (p *optionsPane) view(b *brush, width, height int, focused bool) box {
	if p.result == nil || p.result.Len() == 0 {
		return box{title: "Options", lines: hint(b, width, "Put something on the table:", "/options add Lotus: thai, $28", "/options load FILE")}
	}
	shown := box{title: p.title()}
	tabular := width >= tableWidth && height > 2
	if tabular {
		height--
	}
	from, to := p.window(len(p.options), height)
	if to-from < len(p.options) {
		shown.footer = fmt.Sprintf("%s of %s", phrase.Number(p.at+1), phrase.Number(len(p.options)))
	}
	if tabular {
		shown.lines = p.table(b, p.options[from:to], p.at-from, width, focused)
		return shown
	}
	for i, option := range p.options[from:to] {
		verdict := p.result.Verdict(option)
		word := verdict.Word()
		if verdict == explain.Pending {
			word = "" // there is no verdict yet, and the name needs the room
		}
		line := render.SignStyle(b.Theme, verdict.Sign()).Render(verdict.Sign()) + " " +
			render.ShortName(p.result.Name(option), width-len(word)-3)
		if focused {
			line = pointer(b, from+i == p.at) + line
		}
		shown.lines = append(shown.lines, spread(line, b.Quiet.Render(word), width))
	}
	return shown
}
