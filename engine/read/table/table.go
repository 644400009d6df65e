// Package table reads the tables that people save or paste: CSV, TSV, XLSX and Markdown. A column's type is inferred
// from all of its cells, so one odd cell becomes unknown with a warning, and a spelling that the rest of the file does
// not settle is an error that says how to settle it.
package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// MaxBytes bounds a file, and what a workbook unzips to.
const MaxBytes = 128 << 20

// The codes of the warnings.
const (
	// CellUnread marks cells that do not fit their column and are left unknown.
	CellUnread = "cell_unread"
	// RowSkipped marks lines that are not options: titles, totals and notes.
	RowSkipped = "row_skipped"
	// RowMerged marks a row that repeats an earlier one exactly.
	RowMerged = "row_merged"
	// Assumed marks a reading that the file does not state and that a hint can change.
	Assumed = "table_assumed"
)

// Result is a table and what its reader should be told about it.
type Result struct {
	Table    *problem.Table
	Warnings []problem.Diagnostic

	// columns runs parallel to the attributes, and rows to the options.
	columns []*column
	rows    []int
}

// Written returns the text that a cell was read from.
func (r Result) Written(option, attribute int) string {
	return r.columns[attribute].text(r.rows[option])
}

// row is one record of a file, with the line on which it begins.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// grid is a file cut into cells. It has no empty rows.
type grid struct {
	rows []row
	// separator is what stands between cells, or 0 in a workbook, whose cells can't slip into the wrong column.
	separator rune
	// notes is what a workbook holds that its cells do not show.
	notes warnings
}

// warnings collects diagnostics.
type warnings []problem.Diagnostic

func (w *warnings) add(code, attributeID, format string, args ...any) {
	*w = append(*w, problem.Diagnostic{Code: code, AttributeID: attributeID, Message: fmt.Sprintf(format, args...)})
}

// Read reads a table with a header and one option a row. The format is told from the content.
func Read(file io.Reader, hints Hints) (Result, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return Result{}, fmt.Errorf("reading the table: %w", err)
	}
	if len(data) > MaxBytes {
		return Result{}, fault.Invalidf("a table may be at most %d MB; remove the rows or columns that do not matter", MaxBytes>>20)
	}
	var notes warnings
	var cells grid
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		cells, err = readWorkbook(data, hints.Sheet, &notes)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = fault.Invalidf("this is an old .xls workbook or one with a password; save it as .xlsx or CSV UTF-8, with no password")
	default:
		cells, err = readText(data, &notes)
	}
	if err != nil {
		return Result{}, err
	}
	notes = append(notes, cells.notes...)
	found, err := layOut(cells, hints.Transposed, &notes)
	if err != nil {
		return Result{}, err
	}
	return build(found, hints, &notes)
}

func build(found layout, hints Hints, notes *warnings) (Result, error) {
	columns := found.columns(notes)
	if err := hints.apply(columns); err != nil {
		return Result{}, err
	}
	markCurrencies(columns)
	for _, column := range columns {
		column.survey()
	}
	columns = completeTimes(columns, hints, notes)
	names, err := identify(columns, hints.NameColumn)
	if err != nil {
		return Result{}, err
	}
	options, kept := names.options(columns, found.rows, notes)
	columns = slices.DeleteFunc(columns, names.consumes)
	if len(columns) > problem.MaxAttributes {
		return Result{}, tooWide()
	}

	table := &problem.Table{Options: options}
	file := customsOf(columns, found.separator, hints.Zone)
	for _, column := range columns {
		attribute, values, err := column.read(file, notes)
		if err != nil {
			return Result{}, err
		}
		at := table.AddAttribute(attribute)
		for option, source := range kept {
			if value := values[column.cells[source]]; value != nil {
				table.Set(option, at, problem.KnownCell(value))
			}
		}
	}
	MarkPrimaryPrice(table.Attributes)
	return Result{Table: table, Warnings: *notes, columns: columns, rows: kept}, nil
}

func tooWide() error {
	return fault.Invalidf("a table may have at most %d columns of facts; remove those that do not matter", problem.MaxAttributes)
}

func tooLong() error {
	return fault.Invalidf("a table may have at most %s options; filter it first", phrase.Number(problem.MaxOptions))
}

// margin is the room for titles, names and notes, so that a file far past a limit is refused while it is being cut.
const margin = 50

// add appends a record unless it is empty.
func (g *grid) add(line int, cells []string) error {
	filled := 0
	for i := range cells {
		if cells[i] = tidy(cells[i]); cells[i] != "" {
			filled = i + 1
		}
	}
	switch {
	case filled > problem.MaxAttributes+margin:
		return tooWide()
	case len(g.rows) > problem.MaxOptions+margin:
		return tooLong()
	case filled > 0:
		g.rows = append(g.rows, row{line, cells})
	}
	return nil
}

func (r row) excerpt() string {
	return problem.Excerpt(strings.Join(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" }), ", "))
}
