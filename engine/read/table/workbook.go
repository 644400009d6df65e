package table

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// workbook spells each cell so that it has one reading: a date as ISO 8601, a number in full with its currency.
type workbook struct {
	file     *excelize.File
	from1904 bool
	// formats holds the number format of each style that has been met.
	formats map[int]string
}

func unreadable(cause any) error {
	return fault.Invalidf("the file can't be read as an .xlsx workbook of at most %d MB unzipped (%v); save it again as .xlsx or CSV UTF-8",
		MaxBytes>>20, cause)
}

func readWorkbook(data []byte, sheet string, notes *warnings) (cells grid, err error) {
	// The library indexes by numbers that it finds in the file, and a damaged one can make it panic.
	defer func() {
		if recover() != nil {
			cells, err = grid{}, unreadable("it is damaged")
		}
	}()
	// With both limits equal, nothing is unzipped to disk.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return grid{}, unreadable(err)
	}
	defer file.Close()
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return grid{}, unreadable(err)
	}
	book := workbook{file: file, from1904: properties.Date1904 != nil && *properties.Date1904, formats: map[int]string{}}

	names := file.GetSheetList()
	if sheet == "" {
		return book.firstTable(names, notes)
	}
	at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, sheet) })
	if at < 0 {
		return grid{}, fault.Invalidf("the workbook has no sheet %q; its sheets are %s", sheet, phrase.Some(names))
	}
	return book.sheet(names[at])
}

// firstTable reads the first visible sheet that holds a table, passing over covers and notes.
func (w workbook) firstTable(names []string, notes *warnings) (grid, error) {
	var chosen grid
	var tables []string
	for _, name := range names {
		if visible, err := w.file.GetSheetVisible(name); err != nil || !visible {
			continue
		}
		cells, err := w.sheet(name)
		if err != nil && len(tables) == 0 {
			return grid{}, err
		}
		isTable := err != nil || len(cells.rows) > 1 && widest(cells.rows) > 1
		if len(tables) == 0 && (isTable || len(chosen.rows) == 0) {
			chosen = cells
		}
		if isTable {
			tables = append(tables, strconv.Quote(name))
		}
	}
	if len(tables) > 1 {
		notes.add(Assumed, "", "sheet %s is read and not %s; for another, read it as \"sheet NAME\"", tables[0], phrase.Some(tables[1:]))
	}
	return chosen, nil
}

func (w workbook) sheet(name string) (grid, error) {
	rows, err := w.file.Rows(name)
	if err != nil {
		return grid{}, unreadable(err)
	}
	defer rows.Close()
	var cells grid
	var hidden []string
	for line := 1; rows.Next(); line++ {
		isHidden := rows.GetRowOpts().Hidden
		record, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return grid{}, unreadable(err)
		}
		if err := cells.add(line, record); err != nil {
			return grid{}, err
		}
		if isHidden && len(record) > 0 {
			hidden = append(hidden, strconv.Itoa(line))
		}
	}
	if err := rows.Error(); err != nil {
		return grid{}, unreadable(err)
	}
	for _, record := range cells.rows {
		for column, raw := range record.cells {
			if record.cells[column], err = w.spell(name, column+1, record.line, raw); err != nil {
				return grid{}, unreadable(err)
			}
		}
	}
	if len(hidden) > 0 {
		cells.notes.add(Assumed, "", "hidden rows are read like any other (%s); delete them to leave them out", phrase.Some(hidden))
	}
	if unsaved := w.unsavedFormulas(name, cells.rows); len(unsaved) > 0 {
		cells.notes.add(CellUnread, "", "formulas with no saved value are left unknown (%s); if they have one, open and save the workbook",
			phrase.Some(unsaved))
	}
	return cells, w.fillMerged(name, cells.rows)
}

// unsavedFormulas names the cells near the top that have a formula and no value, as in a workbook that a program wrote.
func (w workbook) unsavedFormulas(sheet string, rows []row) []string {
	var names []string
	for _, r := range rows[:min(len(rows), sampleRows)] {
		for column, cell := range r.cells[:min(len(r.cells), problem.MaxAttributes)] {
			name, _ := excelize.CoordinatesToCellName(column+1, r.line) // the cell has been read
			if formula, _ := w.file.GetCellFormula(sheet, name); cell == "" && formula != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// fillMerged repeats the value of a cell that was merged downwards, since it holds for each of those rows.
func (w workbook) fillMerged(name string, rows []row) error {
	merges, err := w.file.GetMergeCells(name, true)
	if err != nil {
		return unreadable(err)
	}
	for _, merge := range merges {
		column, top, topErr := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, bottomErr := excelize.CellNameToCoordinates(merge.GetEndAxis())
		first, found := slices.BinarySearchFunc(rows, top, func(r row, line int) int { return r.line - line })
		if topErr != nil || bottomErr != nil || !found || rows[first].cell(column-1) == "" {
			continue
		}
		for at := first + 1; at < len(rows) && rows[at].line <= bottom; at++ {
			rows[at].cells = append(rows[at].cells, make([]string, max(0, column-len(rows[at].cells)))...)
			rows[at].cells[column-1] = rows[first].cells[column-1]
		}
	}
	return nil
}

func (w workbook) spell(sheet string, column, line int, raw string) (string, error) {
	if raw == "" || !strings.ContainsRune("-.0123456789", rune(raw[0])) {
		return raw, nil
	}
	name, err := excelize.CoordinatesToCellName(column, line)
	if err != nil {
		return "", err
	}
	kind, err := w.file.GetCellType(sheet, name)
	if err != nil {
		return "", err
	}
	number, notNumber := problem.ParseNumber(raw)
	switch {
	case kind == excelize.CellTypeBool:
		return strconv.FormatBool(raw == "1"), nil
	case notNumber != nil || kind != excelize.CellTypeNumber && kind != excelize.CellTypeUnset:
		return raw, nil
	}
	style, err := w.file.GetCellStyle(sheet, name)
	if err != nil {
		return "", err
	}
	return w.spellNumber(denoised(number), w.format(style)), nil
}
