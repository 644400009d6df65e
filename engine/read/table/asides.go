package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/phrase"
)

// dropAsides removes the rows that are not options: totals, weights, notes, headings, repeats of the header and a second table.
func (l *layout) dropAsides(notes *warnings) {
	var skipped []string
	kept := make([]row, 0, len(l.rows))
	wide := l.header.filled() > 1
	tail := len(l.rows)
	for tail > 0 && l.rows[tail-1].filled() == 1 {
		tail--
	}
	apart, sectioned := false, l.hasSections()
	for i, r := range l.rows {
		gap := i > 0 && r.line > l.rows[i-1].line+1
		apart = i >= tail && (apart || gap)
		if gap && i+1 < len(l.rows) && l.beginsAnother(i) {
			notes.add(RowSkipped, "", "only the first table is read; another seems to begin at line %d (%s)", r.line, r.excerpt())
			break
		}
		switch {
		case slices.Equal(r.cells, l.header.cells), !slices.ContainsFunc(r.cells, func(cell string) bool { return !missing(cell) }):
		case isTotal(r), isWeights(r), sectioned && l.headsSection(i), len(l.rows)-i <= mostSummaries && summarizes(r, kept),
			wide && r.filled() == 1 && isNote(r.excerpt(), i >= tail, apart):
			skipped = append(skipped, "line "+strconv.Itoa(r.line)+" ("+r.excerpt()+")")
		default:
			kept = append(kept, r)
		}
	}
	if len(skipped) > 0 {
		notes.add(RowSkipped, "", "skipped as a total, a heading or a note: %s", phrase.Some(skipped))
	}
	l.rows = kept
}

// beginsAnother reports whether a row is a new header: only words, with values before and after it.
func (l *layout) beginsAnother(i int) bool {
	r := l.rows[i]
	return r.filled() > 1 && r.wordy() && !slices.Equal(r.cells, l.header.cells) && !l.rows[i-1].wordy() && !l.rows[i+1].wordy() &&
		slices.ContainsFunc(r.cells, headsColumn)
}

func isTotal(r row) bool {
	at := slices.IndexFunc(r.cells, func(cell string) bool { return len(cell) > 2 && cell[0] > '9' && is(cell, "total") })
	return at >= 0 && r.count(func(cell string) bool { return cell == "" || isValue(cell) }) == len(r.cells)-1 &&
		(r.filled() == 1 || at == slices.IndexFunc(r.cells, isFilled) || at == len(r.cells)-1)
}

// isWeights recognises the row of a decision matrix that says how much each column counts.
func isWeights(r row) bool {
	return is(r.cell(0), "weights") && r.filled() > 2 && !slices.ContainsFunc(r.cells[1:], func(cell string) bool {
		found, ok := scanAmount(cell)
		return cell != "" && (!ok || found.currency != "" || found.unit != "" && found.unit != "%")
	})
}

// headsSection reports whether a row has only its first cell, and stands above a row with more.
func (l *layout) headsSection(i int) bool {
	return l.rows[i].filled() == 1 && l.rows[i].cell(0) != "" && i+1 < len(l.rows) && l.rows[i+1].filled() > 1
}

// hasSections tells headings from options of which only the name is known: the table opens with one, and has another.
func (l *layout) hasSections() bool {
	if l.header.filled() < 3 || len(l.rows) == 0 || !l.headsSection(0) {
		return false
	}
	for i := 1; i < len(l.rows); i++ {
		if l.headsSection(i) {
			return true
		}
	}
	return false
}

// mostSummaries is how many of the last rows are checked by arithmetic.
const mostSummaries = 6

// summarizes reports whether each amount in a row is worked out from the rows above, in the way that its label says.
// That tells "Total (3 vendors)" from "Total Gym", and the largest values from a plan called Max.
func summarizes(r row, above []row) bool {
	label, _, _ := strings.Cut(r.cell(0), " ")
	unnamed := label == "" && len(above) > 0 && !slices.ContainsFunc(above, func(r row) bool { return r.cell(0) == "" })
	if len(above) < 2 || !unnamed && !is(label, "total") && !is(label, "extreme") {
		return false
	}
	checked := 0
	for column, cell := range r.cells {
		own, ok := scanAmount(cell)
		if !ok {
			continue
		}
		var sizes []decimal.Decimal
		for _, other := range above {
			if found, ok := scanAmount(other.cell(column)); ok {
				sizes = append(sizes, roughSize(found))
			}
		}
		if len(sizes) < 2 || !isSummary(label, roughSize(own), sizes) {
			return false
		}
		checked++
	}
	return checked > 0
}

func isSummary(label string, size decimal.Decimal, sizes []decimal.Decimal) bool {
	first, rest := sizes[0], sizes[1:]
	if is(label, "extreme") {
		return size.Equal(decimal.Min(first, rest...)) || size.Equal(decimal.Max(first, rest...))
	}
	return size.Equal(decimal.Sum(first, rest...)) || label != "" && size.Equal(decimal.Avg(first, rest...).Round(-size.Exponent()))
}

// isNote tells a remark from an option of which only the name is known.
func isNote(text string, atEnd, apart bool) bool {
	words := len(strings.Fields(text))
	marked := strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "*")
	return marked || atEnd && (strings.Contains(text, ": ") || words > 4 || words > 2 && (apart || strings.HasSuffix(text, ".")))
}
