package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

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
		if p.arranged = list; p.sortBy >= len(list.columns) {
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
		p.sortBy = (p.sortBy+2)%(len(p.columns)+1) - 1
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
		title += " · by " + p.columns[p.sortBy].Title + map[bool]string{false: " ↑", true: " ↓"}[p.descending]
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
		line := render.SignStyle(b.Theme, verdict.Sign()).Render(verdict.Sign()) + " " + render.CleanLine(p.result.Name(option))
		if focused {
			line = pointer(b, from+i == p.at) + line
		}
		shown.lines = append(shown.lines, spread(line, b.Quiet.Render(verdict.Word()), width))
	}
	return shown
}

// table lays out the rows that show: verdict, name, as many facts as fit, and the reason if there is room left.
func (p *optionsPane) table(b *brush, options []int, at, width int, focused bool) []string {
	column := func(title string, cell func(option int) string) textColumn {
		made := textColumn{cells: []string{b.Quiet.Render(render.CleanLine(title))}}
		for _, option := range options {
			made.cells = append(made.cells, cell(option))
		}
		for _, text := range made.cells {
			made.width = max(made.width, ansi.StringWidth(text))
		}
		return made
	}
	verdicts := column("verdict", func(option int) string {
		verdict := p.result.Verdict(option)
		return render.SignStyle(b.Theme, verdict.Sign()).Render(verdict.String())
	})
	names := column("option", func(option int) string { return render.CleanLine(p.result.Name(option)) })
	shown := []*textColumn{&verdicts, &names}

	// A long name gives way to the facts, down to a width at which it can still be told from the others.
	const gap, shortestName, longestFact, shortestReason = 2, 18, 28, 20
	room := width - gap - verdicts.width - gap - min(names.width, shortestName)
	for _, attribute := range p.factColumns(options) {
		facts := column(attribute.Title, func(option int) string { return render.CleanLine(render.CellBeside(p.result, option, attribute)) })
		if facts.width = min(facts.width, longestFact); facts.width+gap <= room {
			shown, room = append(shown, &facts), room-facts.width-gap
		}
	}
	regained := min(max(names.width-shortestName, 0), room)
	names.width, room = min(names.width, shortestName)+regained, room-regained
	if room-gap >= shortestReason {
		reasons := column("why", func(option int) string { return b.Quiet.Render(render.CleanLine(p.result.Reason(option))) })
		reasons.width, shown = room-gap, append(shown, &reasons)
	}

	lines := make([]string, len(options)+1)
	for i := range lines {
		cells := make([]string, len(shown))
		for j, column := range shown {
			cells[j] = fit(column.cells[i], column.width)
		}
		lines[i] = pointer(b, focused && i == at+1) + strings.Join(cells, "  ")
	}
	return lines
}

// textColumn is a column's title and cells, and the width to draw them at.
type textColumn struct {
	cells []string
	width int
}

// factColumns lists the columns to try: the one sorted by, and then those that the rules name and the names do not say.
func (p *optionsPane) factColumns(options []int) []explain.Column {
	var columns []explain.Column
	for i, column := range p.columns {
		switch {
		case i == p.sortBy:
			columns = slices.Insert(columns, 0, column)
		case i < p.named && len(options) > 0 && !render.SaysAlready(p.result.Name(options[0]), p.result.Cell(options[0], column)):
			columns = append(columns, column)
		}
	}
	return columns
}
