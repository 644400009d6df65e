package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// layout is the table proper, without the titles, totals and notes around it.
type layout struct {
	header row
	// units is the row of units under the header, if there is one.
	units     row
	rows      []row
	separator rune
	// lines holds, for a chart that has been turned, the line that each column came from.
	lines []int
}

func layOut(cells grid, transposed bool, notes *warnings) (layout, error) {
	if len(cells.rows) == 0 {
		return layout{}, fault.Invalidf("the table is empty; it needs a header, and a row for each option")
	}
	at := findHeader(cells.rows)
	if at > 0 {
		notes.add(RowSkipped, "", "the header is taken from line %d, and what stands above it is skipped", cells.rows[at].line)
	}
	rows := cells.rows[at:]
	var lines []int
	if transposed || runsAcross(rows) {
		if !transposed {
			notes.add(Assumed, "", "each column is read as an option, since the first names their attributes")
		}
		if len(rows) > problem.MaxAttributes+margin {
			return layout{}, tooWide()
		}
		for _, r := range rows {
			lines = append(lines, r.line)
		}
		rows = transpose(rows)
	}
	found := layout{header: rows[0], rows: rows[1:], separator: cells.separator, lines: lines}
	if isData(found.header) {
		return layout{}, fault.Invalidf("line %d (%s) looks like an option, not a header; add a first line that names the columns",
			found.header.line, found.header.excerpt())
	}
	if len(found.rows) > 1 && isUnits(found.rows[0].without(found.header), found.rows[1]) {
		found.units, found.rows = found.rows[0].without(found.header), found.rows[1:]
	}
	found.dropAsides(notes)
	switch {
	case len(found.rows) == 0:
		return layout{}, fault.Invalidf("the table has a header (%s) but no options; add a row for each", found.header.excerpt())
	case len(found.rows) > problem.MaxOptions:
		return layout{}, tooLong()
	}
	return found, found.checkWidths(notes)
}

func (r row) count(holds func(string) bool) int {
	count := 0
	for _, cell := range r.cells {
		if holds(cell) {
			count++
		}
	}
	return count
}

func isFilled(cell string) bool { return cell != "" }

func (r row) filled() int { return r.count(isFilled) }

// isValue reports whether a cell is something that a header would hardly be.
func isValue(cell string) bool {
	_, isAmount := scanAmount(cell)
	_, isDate := scanSpan(cell)
	return isAmount || isDate || is(cell, "missing") || is(cell, "true") && len(cell) > 1 || is(cell, "false") && len(cell) > 2
}

func (r row) wordy() bool { return !slices.ContainsFunc(r.cells, isValue) }

func widest(rows []row) int {
	most := 0
	for _, r := range rows[:min(len(rows), sampleRows)] {
		most = max(most, r.filled())
	}
	return most
}

// findHeader returns the first row that spans most of the table, unless a fuller row of words follows it and values
// follow that: then the first is a title, or names groups of columns.
func findHeader(rows []row) int {
	width := widest(rows)
	first := slices.IndexFunc(rows, func(r row) bool { return r.filled()*2 > width })
	if first > 0 && rows[first-1].filled() > 1 && rows[first-1].wordy() && !rows[first].wordy() {
		return first - 1
	}
	if width > 2 && rows[first].cell(0) == "" && rows[first].filled() == width-1 {
		// Only the corner is empty.
		return first
	}
	full := slices.IndexFunc(rows, func(r row) bool { return r.filled() == width })
	above := rows[first:full]
	if full+1 < len(rows) && rows[full].wordy() && !rows[full+1].wordy() &&
		(len(above) == 1 || !slices.ContainsFunc(above, func(r row) bool { return r.filled() > 2 })) {
		return full
	}
	return first
}

// isData reports whether a row holds plain numbers or prices and no word that heads a column. Years may head columns.
func isData(r row) bool {
	plain := r.count(func(cell string) bool {
		found, ok := scanAmount(cell)
		year, err := strconv.Atoi(cell)
		return ok && found.unit == "" && (err != nil || year < 1900 || year > 2100)
	})
	return plain > 0 && !slices.ContainsFunc(r.cells, func(cell string) bool {
		return is(cell, "name") || is(cell, "id") || is(cell, "thing") || is(cell, "money")
	})
}

// without blanks the cells that repeat those of the header, as a cell that is merged over both rows does.
func (r row) without(header row) row {
	r.cells = slices.Clone(r.cells)
	for column, cell := range r.cells {
		if cell == header.cell(column) {
			r.cells[column] = ""
		}
	}
	return r
}

// isUnits reports whether a row has only short words or dashes, each of the words above a number.
func isUnits(r, next row) bool {
	for column, cell := range r.cells {
		_, isAmount := scanAmount(next.cell(column))
		if !missing(cell) && (!isAmount || isValue(cell) || len(cell) > longestUnit || is(cell, "free")) {
			return false
		}
	}
	return true
}

// checkWidths refuses a line with more cells than the header, since its values may all stand in the wrong columns.
func (l *layout) checkWidths(notes *warnings) error {
	if l.separator == 0 {
		return nil
	}
	var short []string
	width := len(l.header.cells)
	named := width
	for named > 0 && l.header.cells[named-1] == "" {
		named--
	}
	for _, r := range l.rows {
		if len(r.cells) > width && slices.ContainsFunc(r.cells[named:], isFilled) {
			return fault.Invalidf("line %d (%s) has %d cells but the header has %d; put quotes around a value that holds %q, or name the column",
				r.line, r.excerpt(), len(r.cells), width, l.separator)
		}
		if len(r.cells) < named {
			short = append(short, strconv.Itoa(r.line))
		}
	}
	if len(short) > 0 {
		notes.add(Assumed, "", "%s %s %s fewer cells than the header, so the last columns are left unknown",
			phrase.Agree(len(short), "line", "lines"), phrase.Some(short), phrase.Agree(len(short), "has", "have"))
	}
	return nil
}

// columns returns the columns that have a header or a value, each with an id of its own.
func (l *layout) columns(notes *warnings) []*column {
	width := len(l.header.cells)
	for _, r := range l.rows {
		width = max(width, len(r.cells))
	}
	var columns []*column
	taken := map[string]int{}
	for at := range min(width, problem.MaxAttributes+margin) {
		title := l.header.cell(at)
		if title == "" && !slices.ContainsFunc(l.rows, func(r row) bool { return r.cell(at) != "" }) {
			continue
		}
		head := readHeader(title)
		if head.id == "" {
			head.id, head.unnamed = "column_"+strconv.Itoa(at+1), true
		}
		if !missing(l.units.cell(at)) {
			head.readUnit(strings.Trim(l.units.cell(at), "()[]"), true)
		}
		if id := unique(head.id, taken); id != head.id {
			notes.add(Assumed, id, "two columns are headed %q, so the later one is called %s", title, id)
			head.id, head.name = id, ""
		}
		found := newColumn(head, len(l.rows))
		l.fill(found, at)
		columns = append(columns, found)
	}
	for _, found := range columns {
		if stem, ok := strings.CutSuffix(found.id, "_min"); ok && taken[stem+"_max"] > 0 {
			found.name, found.unit = strings.ReplaceAll(found.id, "_", " "), ""
		}
	}
	return columns
}

// fill gives a column its cells. A ditto mark repeats the cell above.
func (l *layout) fill(c *column, at int) {
	above := ""
	for _, r := range l.rows {
		cell, line := r.cell(at), r.line
		if above != "" && (cell == `"` || cell == "〃") {
			cell = above
		}
		if l.lines != nil {
			line = l.lines[at]
		}
		c.add(cell, line)
		above = cmp.Or(cell, above)
	}
}

// unique returns id, or id with the lowest number that makes it new, and records it. taken holds the last number tried.
func unique(id string, taken map[string]int) string {
	candidate := id
	for taken[candidate] > 0 {
		taken[id]++
		candidate = id + "_" + strconv.Itoa(taken[id])
	}
	taken[candidate] = 1
	return candidate
}
