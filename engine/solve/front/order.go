package front

import (
	"cmp"
	"math/bits"
	"slices"
)

// Rows returns the rows from 0 to n-1.
func Rows(n int) []int32 {
	rows := make([]int32, n)
	for row := range rows {
		rows[row] = int32(row)
	}
	return rows
}

// sortBy sorts the rows by one axis in linear time, lowest digit first, and keeps ties in their order.
func sortBy(axis []int64, rows []int32) {
	const digitBits, digits = 11, 1 << 11
	if len(rows) < digits/8 {
		slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(axis[a], axis[b]) })
		return
	}
	low, high := bounds(axis, rows)
	from, to := rows, make([]int32, len(rows))
	for shift := 0; shift < bits.Len64(uint64(high-low)); shift += digitBits {
		var starts [digits + 1]int32
		for _, row := range from {
			starts[(axis[row]-low)>>shift&(digits-1)+1]++
		}
		for digit := range digits {
			starts[digit+1] += starts[digit]
		}
		for _, row := range from {
			digit := (axis[row] - low) >> shift & (digits - 1)
			to[starts[digit]] = row
			starts[digit]++
		}
		from, to = to, from
	}
	copy(rows, from)
}

func bounds(axis []int64, rows []int32) (low, high int64) {
	low, high = axis[rows[0]], axis[rows[0]]
	for _, row := range rows {
		low, high = min(low, axis[row]), max(high, axis[row])
	}
	return low, high
}

// ranked returns an axis in the same order whose coordinates are 0, 1, 2 and so on.
func ranked(axis []int64) []int64 {
	rows, ranks := Rows(len(axis)), make([]int64, len(axis))
	sortBy(axis, rows)
	for i := 1; i < len(rows); i++ {
		ranks[rows[i]] = ranks[rows[i-1]] + int64(bit(axis[rows[i]] != axis[rows[i-1]]))
	}
	return ranks
}

// Lexicographic returns one axis that orders the rows by the first of the axes, then by the second, and so on.
func Lexicographic(axes ...[]int64) []int64 {
	joined := axes[0]
	for _, minor := range axes[1:] {
		joined = join(joined, minor)
	}
	return joined
}

// join writes two axes as the high and low bits of one, ranking them first only if they would not fit.
func join(major, minor []int64) []int64 {
	const room = 62
	if len(major) == 0 {
		return nil
	}
	majorLow, majorBits := extent(major)
	minorLow, minorBits := extent(minor)
	switch {
	case majorBits+minorBits <= room:
	case majorBits > minorBits:
		return join(ranked(major), minor)
	default:
		return join(major, ranked(minor))
	}
	joined := make([]int64, len(major))
	for row := range joined {
		joined[row] = (major[row]-majorLow)<<minorBits | (minor[row] - minorLow)
	}
	return joined
}

func extent(axis []int64) (low int64, width int) {
	low = slices.Min(axis)
	return low, bits.Len64(uint64(slices.Max(axis) - low))
}

// Select returns the given rows as points of their own, numbered from 0.
func (p Points) Select(rows []int32) Points {
	selected := make(Points, len(p))
	for i, axis := range p {
		selected[i] = make([]int64, len(rows))
		for at, row := range rows {
			selected[i][at] = axis[row]
		}
	}
	return selected
}

// Firsts returns, for each of the rows, the place in rows of the first one that is the same point.
func (p Points) Firsts(rows []int32) []int32 {
	const golden = 0x9e3779b97f4a7c15
	width := bits.Len(uint(len(rows))) + 1
	// A slot holds a place plus one, so that zero is free. The table is never more than half full.
	slots, firsts := make([]int32, 1<<width), make([]int32, len(rows))
	for at, row := range rows {
		var hash uint64
		for _, axis := range p {
			hash = (bits.RotateLeft64(hash, 29) ^ uint64(axis[row])) * golden
		}
		slot := int((hash ^ hash>>32) * golden >> (64 - width))
		for slots[slot] != 0 && !p.Equal(rows[slots[slot]-1], row) {
			slot = (slot + 1) & (len(slots) - 1)
		}
		if slots[slot] == 0 {
			slots[slot] = int32(at) + 1
		}
		firsts[at] = slots[slot] - 1
	}
	return firsts
}
