// Package front finds the Pareto front of points with whole coordinates, and for every other point one on the front
// that dominates it. It knows nothing of parties or rules.
//
// Cheap filters first remove most of the dominated points: pivots, and in up to three dimensions a grid.
// What is left is settled exactly, by a sweep or by an index of bitsets. No answer depends on how many cores run.
package front

import "slices"

// Points holds a column for each axis, and in it a coordinate for each row; lower is better. One row dominates another
// when it is no higher on any axis and lower on one. Any two coordinates on an axis differ by less than 2^63.
type Points [][]int64

// Role is the part that a row takes in a search.
type Role uint8

// An Absent row takes no part, a Target can be dominated, and a Contender can also dominate.
const (
	Absent Role = iota
	Target
	Contender
)

// What stands in for a witness when a row has none: it is proved that there is none, or the search ended too soon.
const (
	Undominated int32 = -1
	Unsettled   int32 = -2
)

// Method names the algorithm that settles what the filter leaves.
type Method string

// The methods.
const (
	Trivial Method = "none"
	Sweep   Method = "sweep"
	Indexed Method = "index"
)

// Budget bounds a search.
type Budget struct {
	// Comparisons is how many times a row may be tested against another row or against a summary of many.
	Comparisons int64
	// Continue is told from time to time how many rows are settled, and ends the search by returning false.
	// It is only called on the caller's goroutine.
	Continue func(settled, total int) bool
}

// Found is the outcome of a search.
type Found struct {
	// Witnesses holds, for each row, a contender that dominates it and is not itself known to be dominated.
	Witnesses   []int32
	Complete    bool
	Comparisons int64
	Method      Method
	// Axes counts the axes that were searched, once repeated and constant ones are dropped.
	Axes int
}

const (
	// sweepAxes is the most axes that a sweep can handle.
	sweepAxes = 3
	// filterFrom is the number of rows below which a filter costs more than it saves.
	filterFrom = 256
	// batch is how many rows are settled between two calls of Budget.Continue.
	batch = 1024
)

type search struct {
	Found
	points Points
	roles  []Role
	budget Budget
	total  int
}

// Find settles every row that is not Absent, as far as the budget allows.
func Find(points Points, roles []Role, budget Budget) Found {
	s := &search{points: points.essential(), roles: roles, budget: budget}
	witnesses, rows := make([]int32, len(roles)), make([]int32, 0, len(roles))
	for row, role := range roles {
		if role == Absent {
			witnesses[row] = Undominated
		} else {
			witnesses[row], rows = Unsettled, append(rows, int32(row))
		}
	}
	s.Witnesses, s.Axes, s.total = witnesses, len(s.points), len(rows)

	switch {
	case s.Axes == 0 || len(rows) < 2 || !slices.Contains(roles, Contender):
		s.Method = Trivial
		for _, row := range rows {
			s.Witnesses[row] = Undominated
		}
	case s.Axes <= sweepAxes:
		s.Method = Sweep
		if s.Axes == 1 {
			s.points = append(s.points, s.points[0])
		}
		s.sweep(s.filterByGrid(s.filterByPivots(rows, worthBeforeGrid)))
	default:
		s.Method = Indexed
		s.lookUp(s.filterByPivots(rows, worthBeforeIndex))
	}
	s.finish()
	return s.Found
}

// finish replaces each witness that is dominated by the end of its chain. Dominance is transitive, so that is one too.
func (s *search) finish() {
	s.Complete = true
	witnesses := s.Witnesses
	for row, witness := range witnesses {
		if witness < 0 {
			s.Complete = s.Complete && witness != Unsettled
			continue
		}
		end := witness
		for witnesses[end] >= 0 {
			end = witnesses[end]
		}
		// Every link is pointed at the end, so that no chain is walked twice.
		for link := int32(row); witnesses[link] != end; {
			link, witnesses[link] = witnesses[link], end
		}
	}
}

// afford spends one comparison on each of the unsettled rows if the budget covers them all.
func (s *search) afford(rows []int32) bool {
	if s.Comparisons+int64(len(rows)) > s.budget.Comparisons || !s.proceed(len(rows)) {
		return false
	}
	s.Comparisons += int64(len(rows))
	return true
}

// affordable returns as many of the rows as the budget has comparisons left.
func (s *search) affordable(rows []int32) []int32 {
	return rows[:max(0, min(int64(len(rows)), s.budget.Comparisons-s.Comparisons))]
}

func (s *search) proceed(unsettled int) bool { return s.budget.Continue(s.total-unsettled, s.total) }

// essential drops the axes that can't matter: those that are constant, and those that repeat another.
func (p Points) essential() Points {
	var kept Points
	for _, axis := range p {
		varies := slices.ContainsFunc(axis, func(value int64) bool { return value != axis[0] })
		if varies && !slices.ContainsFunc(kept, func(other []int64) bool { return slices.Equal(axis, other) }) {
			kept = append(kept, axis)
		}
	}
	return kept
}

// Equal reports whether two rows are the same point.
func (p Points) Equal(a, b int32) bool {
	for _, axis := range p {
		if axis[a] != axis[b] {
			return false
		}
	}
	return true
}

// covers reports whether row a is no higher than row b on any axis.
func (p Points) covers(a, b int32) bool {
	for _, axis := range p {
		if axis[a] > axis[b] {
			return false
		}
	}
	return true
}

// spaced returns a sample of evenly spaced rows. It only ever guides a heuristic.
func spaced(rows []int32, size int) []int32 {
	sample := make([]int32, min(size, len(rows)))
	for i := range sample {
		sample[i] = rows[i*len(rows)/len(sample)]
	}
	return sample
}

// bit is 1 for true. The compiler makes no branch of it, which matters where the outcome is as good as random.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
