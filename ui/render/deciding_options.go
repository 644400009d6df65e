package render

import (
	"slices"
	"strings"

	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/repl"
)

func optionsChanged(changed repl.OptionsChanged) Doc {
	var doc Doc
	table := changed.Table
	switch {
	case changed.Loaded:
		doc = Columns(table)
	case changed.Removed > 0:
		doc.Para(Textf("✓ Removed %s; %s left.", phrase.Count(changed.Removed, "option"), phrase.Number(len(table.Options))))
	case len(changed.Touched) == 0:
		doc.Para(Text("! No option was added."))
	case len(changed.Touched) <= spelledOut:
		for _, option := range changed.Touched {
			doc.Line(optionFacts(table, option)...)
		}
	default:
		first, last := table.Options[changed.Touched[0]], table.Options[changed.Touched[len(changed.Touched)-1]]
		doc.Line(Text("✓ "), Strong(phrase.Count(len(changed.Touched), "option")), Text(", from"))
		doc.Line(Text("  "+first.Name()), Quiet(" to"))
		doc.Line(Text("  " + last.Name()))
	}
	if len(changed.Columns) > 0 {
		names := make([]string, len(changed.Columns))
		for i, column := range changed.Columns {
			names[i] = column.Name()
		}
		doc.Line(Quiet("  new " + phrase.Agree(len(names), "column", "columns") + ": " + strings.Join(names, ", ")))
	}
	doc.Append(warnings(changed.Notes))
	return doc
}

func optionFacts(table *problem.Table, option int) Line {
	line := Line{Text("✓ "), Strong(table.Options[option].Name())}
	for column, attribute := range table.Attributes {
		cell := table.Cell(option, column)
		fact := attribute.FormatCell(cell, "")
		if cell.State != problem.Unknown && !SaysAlready(table.Options[option].Name(), fact) {
			line = append(line, Quiet(" · "+attribute.Name()+" "), Text(fact))
		}
	}
	return line
}

func optionsListed(view *explain.View, options []int) Doc {
	const most = 40
	doc := optionTable(view, options[:min(len(options), most)], Layout{}.width())
	if rest := len(options) - most; rest > 0 {
		doc.Para(Quiet("… and " + phrase.Number(rest) + " more; add words to narrow the list, or /export them all"))
	}
	if len(options) == 0 {
		doc.Para(Text("No option has that in its name or verdict."))
	}
	return doc
}

// Columns lays out a loaded table: how many options it has, and each column with its type and what it holds.
func Columns(table *problem.Table) Doc {
	var doc Doc
	profiles := explain.Profiles(table)
	doc.Para(Strong(phrase.Count(len(table.Options), "option")), Text(" with "+phrase.Count(len(profiles), "column")+"."))
	var rows [][]string
	for _, profile := range profiles {
		missing := ""
		if profile.Missing > 0 {
			missing = phrase.Number(profile.Missing)
		}
		rows = append(rows, []string{profile.Name, profile.Type, profile.Holds, missing})
	}
	header := []string{"column", "type", "holds", "missing"}
	if !slices.ContainsFunc(rows, func(row []string) bool { return row[3] != "" }) {
		header = header[:3]
		for i := range rows {
			rows[i] = rows[i][:3]
		}
	}
	doc.Table(header, rows)
	return doc
}
