package front

import "slices"

// sweep settles rows on two or three axes in O(n log n), by visiting them in lexicographic order.
//
// Invariant: whatever dominates a row comes before it, and is no higher on the first axis. So it is enough to know the
// lowest last coordinate among the earlier contenders that are no higher on the middle axis, which a Fenwick tree over
// the middle axis holds. With two axes there is no middle, and the tree is a single running minimum.
func (s *search) sweep(rows []int32) {
	for _, axis := range slices.Backward(s.points) {
		sortBy(axis, rows)
	}
	last := s.points[len(s.points)-1]
	middle := make([]int64, len(rows))
	if len(s.points) == sweepAxes {
		middle = ranked(s.points[1:2].Select(rows)[0])
	}
	tree := minimumTree(nobodyIn(int(slices.Max(middle)) + 2))

	var witness int32
	for at, row := range s.affordable(rows) {
		if at%batch == 0 && !s.proceed(len(rows)-at) {
			return
		}
		s.Comparisons++
		// Equal rows are adjacent and share the first one's answer, so that they never count as dominating each other.
		if at == 0 || !s.points.Equal(rows[at-1], row) {
			witness = Undominated
			if best := tree.upTo(middle[at]); best.value <= last[row] {
				witness = best.row
			}
		}
		s.Witnesses[row] = witness
		if witness == Undominated && s.roles[row] == Contender {
			tree.add(middle[at], lowest{last[row], row})
		}
	}
}

// minimumTree is a Fenwick tree of prefix minima. Its entry 0 stays empty.
type minimumTree []lowest

func (t minimumTree) add(place int64, entry lowest) {
	for at := place + 1; at < int64(len(t)) && entry.value < t[at].value; at += at & -at {
		t[at] = entry
	}
}

func (t minimumTree) upTo(place int64) lowest {
	best := t[0]
	for at := place + 1; at > 0; at &= at - 1 {
		if t[at].value < best.value {
			best = t[at]
		}
	}
	return best
}
