package front

import (
	"math"
	"math/bits"
)

// lowest is the contender with the lowest coordinate on the last axis in some region.
type lowest struct {
	value int64
	row   int32
}

func nobodyIn(regions int) []lowest {
	all := make([]lowest, regions)
	for i := range all {
		all[i] = lowest{math.MaxInt64, Undominated}
	}
	return all
}

// ruler cuts an axis into bands of equal width, numbered from 1. The first and last are open-ended.
type ruler struct {
	axis      []int64
	low, high int64
	shift     uint
}

func newRuler(axis []int64, rows []int32, bandBits int) ruler {
	low, high := bounds(axis, spaced(rows, 256))
	return ruler{axis, low, high, uint(max(0, bits.Len64(uint64(high-low))-bandBits))}
}

func (r *ruler) bands() int { return int((r.high-r.low)>>r.shift) + 1 }

func (r *ruler) band(row int32) int {
	return int((min(max(r.axis[row], r.low), r.high)-r.low)>>(r.shift&63)) + 1
}

// filterByGrid returns the rows that a grid over all but the last axis can't show to be dominated, in linear time.
//
// Invariant: a cell holds the lowest contender of all the cells at or before it in both directions. Any row in the cell
// diagonally after it is strictly higher on the grid's axes, and so is dominated unless it is lower on the last.
func (s *search) filterByGrid(rows []int32) []int32 {
	if len(rows) < filterFrom || !s.afford(rows) {
		return rows
	}
	last := s.points[len(s.points)-1]
	// About one cell to sixteen rows in a line, and to four in a plane.
	across := newRuler(s.points[0], rows, bits.Len(uint(len(rows)))-4)
	down := across
	stride, height := 0, 0
	if len(s.points) == sweepAxes {
		bandBits := (bits.Len(uint(len(rows))) - 2) / 2
		across, down = newRuler(s.points[0], rows, bandBits), newRuler(s.points[1], rows, bandBits)
		stride, height = across.bands()+1, down.bands()
	}
	width := across.bands() + 1
	cells := nobodyIn(width * (height + 1))

	for _, row := range rows {
		if cell := &cells[across.band(row)+down.band(row)*stride]; last[row] < cell.value && s.roles[row] == Contender {
			*cell = lowest{last[row], row}
		}
	}
	for at := range cells {
		if at%width > 0 && cells[at-1].value <= cells[at].value {
			cells[at] = cells[at-1]
		}
		if at >= width && cells[at-width].value <= cells[at].value {
			cells[at] = cells[at-width]
		}
	}

	left := rows[:0]
	for _, row := range rows {
		if cell := cells[across.band(row)-1+(down.band(row)-1)*stride]; cell.value <= last[row] && cell.row >= 0 {
			s.Witnesses[row] = cell.row
		} else {
			left = append(left, row)
		}
	}
	return left
}
