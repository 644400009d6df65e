package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/engine/explain"
	"parley/engine/problem"
)

// optionTable drops the least telling columns to fit the width, but never the first two.
func optionTable(view *explain.View, options []int, width int) Doc {
	const gap, longestCell, keptColumns = 3, 40, 4
	columns := view.Columns()
	rows := [][]string{{"verdict", "option"}}
	shared := sharedPart(view, options)
	for _, option := range options {
		rows = append(rows, []string{view.Verdict(option).String(), strings.TrimPrefix(view.Name(option), shared+namePart)})
	}
	for _, column := range columns {
		cells, repeats := []string{column.Title}, true
		for _, option := range options {
			repeats = repeats && SaysAlready(view.Name(option), view.Cell(option, column))
			cells = append(cells, ansi.Truncate(CleanLine(CellBeside(view, option, column)), longestCell, "…"))
		}
		// A yes or a no that every row shares only says again that a limit is met.
		repeats = repeats || column.Attribute.Type == problem.TypeBoolean && len(options) > 1 && len(slices.Compact(slices.Clone(cells[1:]))) == 1
		needed := slices.Max(columnWidths([][]string{cells}))
		for _, taken := range columnWidths(rows) {
			needed += taken + gap
		}
		if repeats || needed+2 > width && len(rows[0]) >= keptColumns {
			continue
		}
		for i := range rows {
			rows[i] = append(rows[i], cells[i])
		}
	}
	var doc Doc
	if shared != "" {
		doc.Para(Quiet("In each of these: "), Text(shared))
	}
	doc.Table(rows[0], rows[1:])
	if len(options) > 0 {
		doc.Blocks[len(doc.Blocks)-1].Spare = max(len(rows[0])-keptColumns, 0)
	}
	return doc
}

var leadingDay = regexp.MustCompile(`^\pL+ \d+ \pL+ `)

// CellBeside writes a fact for a row that shows the option's name: a time leaves out the day if the name has it.
func CellBeside(view *explain.View, option int, column explain.Column) string {
	cell := view.Cell(option, column)
	if day := leadingDay.FindString(cell); column.Attribute.Type.Temporal() && strings.HasPrefix(view.Name(option), day) {
		return cell[len(day):]
	}
	return cell
}

// SaysAlready reports whether an option's name holds a fact, as that of an option made from terms does.
func SaysAlready(name, fact string) bool {
	words := strings.NewReplacer(", ", " ", ": ", " ")
	return len(fact) > len("yes") && strings.Contains(" "+words.Replace(name)+" ", " "+words.Replace(fact)+" ")
}

// namePart joins the parts of the name of an option that combines two others, such as rooms and rents.
const namePart = " · "

// sharedPart returns the first part of the options' names if it is the same in all of them, or else "".
func sharedPart(view *explain.View, options []int) string {
	if len(options) < 2 {
		return ""
	}
	first, _, _ := strings.Cut(view.Name(options[0]), namePart)
	if slices.ContainsFunc(options, func(option int) bool { return !strings.HasPrefix(view.Name(option), first+namePart) }) {
		return ""
	}
	return first
}

// ShortName fits an option's name into a width. One in several parts loses its start, since neighbours share that.
func ShortName(name string, width int) string {
	name = CleanLine(name)
	if at := strings.LastIndex(name, namePart); at >= 0 && ansi.StringWidth(name) > width {
		if last := name[at+len(namePart):]; ansi.StringWidth(last) >= width-len(namePart) {
			return ansi.Truncate(last, width, "…")
		}
		return ansi.TruncateLeft(name, ansi.StringWidth(name)-width+1, "…")
	}
	return ansi.Truncate(name, width, "…")
}
