package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/engine/explain"
	"parley/ui/render"
)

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
		facts.width = min(facts.width, longestFact)
		if facts.width+gap <= room {
			shown, room = append(shown, &facts), room-facts.width-gap
		}
	}
	regained := min(max(names.width-shortestName, 0), room)
	names.width, room = min(names.width, shortestName)+regained, room-regained
	for i, option := range options {
		names.cells[i+1] = render.ShortName(p.result.Name(option), names.width)
	}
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
