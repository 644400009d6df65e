package table

import "slices"

// runsAcross recognises a comparison chart: the names of columns stand down its side, and either its corner says "Feature"
// or a row of prices stands with one of something else.
func runsAcross(rows []row) bool {
	header, sample := rows[0], rows[1:min(len(rows), sampleRows)]
	some := func(holds func(row) bool) bool { return slices.ContainsFunc(sample, holds) }
	if len(header.cells) > 2 && !slices.ContainsFunc(header.cells[1:], headsColumn) && some(row.listsPrices) &&
		(some(row.listsOtherThanPrices) || some(row.listsWords) || some(row.listsSignedPrices) && some(row.listsBareNumbers)) {
		return true
	}
	return is(header.cell(0), "corner") && !slices.ContainsFunc(header.cells, headsColumn) && some(row.listsValues) &&
		(some(func(r row) bool { return headsColumn(r.cell(0)) }) || some(row.wordy) || some(row.listsOtherThanPrices))
}

// listsValues reports whether most cells after the first are values. A few may be such as "Contact us".
func (r row) listsValues() bool { return !isValue(r.cell(0)) && r.count(isValue)*2 > r.filled()-1 }

func (r row) listsPrices() bool { return r.listsValues() && readHeader(r.cell(0)).saysMoney() }

// lists reports whether the row has several cells after its first, and each of them passes.
func (r row) lists(passes func(cell string) bool) bool {
	return len(r.cells) > 2 && !slices.ContainsFunc(r.cells[1:], func(cell string) bool { return !passes(cell) })
}

// listsOtherThanPrices reports whether each cell is a yes, a no or an amount with a unit.
func (r row) listsOtherThanPrices() bool {
	return r.lists(func(cell string) bool {
		found, counts := scanAmount(cell)
		return is(cell, "true") || is(cell, "false") || counts && found.unit != ""
	})
}

func (r row) listsWords() bool {
	return r.lists(func(cell string) bool { return cell != "" && !isValue(cell) })
}

func (r row) listsSignedPrices() bool {
	return r.lists(func(cell string) bool {
		found, counts := scanAmount(cell)
		return counts && found.currency != ""
	})
}

func (r row) listsBareNumbers() bool {
	return r.lists(func(cell string) bool {
		found, counts := scanAmount(cell)
		return counts && found.currency == "" && found.unit == ""
	})
}

func transpose(rows []row) []row {
	var turned []row
	for column := range rows[0].cells {
		cells := make([]string, len(rows))
		for i, r := range rows {
			cells[i] = r.cell(column)
		}
		if next := (row{rows[0].line, cells}); next.filled() > 0 {
			turned = append(turned, next)
		}
	}
	turned[0].cells[0] = "name"
	return turned
}
