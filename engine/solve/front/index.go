package front

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// fanOut is the number of children of a node: one for each bit of a word.
	fanOut = 64
	// grades is the number of quantiles into which each axis is cut.
	grades = 64
)

// Index finds, among its rows, those that are no higher than a given point on any axis. It is a tree with fanOut
// children to a node, in which one AND for each axis tests all of a node's children at once.
//
// Invariant: bit c of a node's mask for an axis and a grade is set if some row under child c has at most that grade on
// that axis. A lower coordinate never has a higher grade, so a clear bit rules the child out; a set bit proves nothing,
// and is followed by an exact test.
type Index struct {
	points Points
	// rows is in partition's order; leaf n holds the fanOut rows from n*fanOut.
	rows []int32
	// cuts holds, for each axis, the coordinate at which each grade begins.
	cuts [][grades]int64
	// levels runs from the leaves to the root.
	levels []level
}

// level holds an entry for each node and axis, at node*axes + axis.
type level struct {
	masks [][grades]uint64
	// corners is the lowest coordinate under the node.
	corners []int64
}

// NewIndex indexes the rows, and takes over the slice. There must be at least one axis.
// Look-ups slow down if many of the rows are the same point.
func NewIndex(points Points, rows []int32) *Index {
	index := &Index{points: points, rows: rows, cuts: make([][grades]int64, len(points))}
	if len(rows) == 0 {
		return index
	}
	sample := spaced(rows, 8*grades)
	for i, values := range points.Select(sample) {
		slices.Sort(values)
		for grade := range grades {
			index.cuts[i][grade] = values[grade*len(values)/grades]
		}
	}
	points.partition(rows, make([]int64, len(rows)), 0)

	children := index.addLevel(len(rows), func(child, axis int) int64 { return points[axis][rows[child]] })
	for children > 1 {
		below := index.levels[len(index.levels)-1].corners
		children = index.addLevel(children, func(child, axis int) int64 { return below[child*len(points)+axis] })
	}
	return index
}

// addLevel puts nodes over the children, given the lowest coordinates under each, and returns how many it made.
func (x *Index) addLevel(children int, corner func(child, axis int) int64) int {
	axes, nodes := len(x.points), (children+fanOut-1)/fanOut
	added := level{masks: make([][grades]uint64, nodes*axes), corners: make([]int64, nodes*axes)}
	inParallel(nodes, fanOut, func(int) bool { return true }, func(from, to int) {
		for axis := range axes {
			for node := from; node < to; node++ {
				var masks [grades]uint64
				low := int64(math.MaxInt64)
				for child := node * fanOut; child < min((node+1)*fanOut, children); child++ {
					value := corner(child, axis)
					masks[gradeOf(&x.cuts[axis], value)] |= 1 << (child % fanOut)
					low = min(low, value)
				}
				for grade := 1; grade < grades; grade++ {
					masks[grade] |= masks[grade-1]
				}
				added.masks[node*axes+axis], added.corners[node*axes+axis] = masks, low
			}
		}
	})
	x.levels = append(x.levels, added)
	return nodes
}

// gradeOf is a binary search without branches.
func gradeOf(cuts *[grades]int64, value int64) (grade int) {
	for step := grades / 2; step > 0; step /= 2 {
		grade += step & -bit(cuts[(grade+step)&(grades-1)] <= value)
	}
	return grade & (grades - 1)
}

// Finder looks points up in an Index. Each goroutine needs its own.
type Finder struct {
	index *Index
	// accept has the last word on a row that is no higher than the target.
	accept func(row, target int32) bool
	target int32
	grades []uint8
}

// Finder returns a Finder of the rows that accept allows.
func (x *Index) Finder(accept func(row, target int32) bool) *Finder {
	return &Finder{index: x, accept: accept, grades: make([]uint8, len(x.points))}
}

// Find returns an accepted row that is no higher than the target on any axis, or Undominated.
// The target is any row of the points, indexed or not.
func (f *Finder) Find(target int32) int32 {
	if len(f.index.levels) == 0 {
		return Undominated
	}
	f.target = target
	for i, axis := range f.index.points {
		f.grades[i] = uint8(gradeOf(&f.index.cuts[i], axis[target]))
	}
	root := len(f.index.levels) - 1
	return f.among(root, 0, f.children(f.index.levels[root].masks, 0))
}

// children returns the children of a node that its masks don't rule out.
func (f *Finder) children(masks [][grades]uint64, node int) uint64 {
	masks = masks[node*len(f.grades):][:len(f.grades)]
	children := ^uint64(0)
	for axis, grade := range f.grades {
		children &= masks[axis][grade%grades]
	}
	return children
}

// among searches the given children of a node.
func (f *Finder) among(height, node int, children uint64) int32 {
	x := f.index
	// Rows that crowd into the same grades are told apart here, a node at a time.
	for i, low := range x.levels[height].corners[node*len(x.points):][:len(x.points)] {
		if low > x.points[i][f.target] {
			return Undominated
		}
	}
	for ; children != 0; children &= children - 1 {
		child := node*fanOut + bits.TrailingZeros64(children)
		if height == 0 {
			if row := x.rows[child]; x.points.covers(row, f.target) && f.accept(row, f.target) {
				return row
			}
		} else if below := f.children(x.levels[height-1].masks, child); below != 0 {
			if row := f.among(height-1, child, below); row != Undominated {
				return row
			}
		}
	}
	return Undominated
}

// lookUp settles rows on any number of axes, by indexing one contender of each point and looking every row up.
func (s *search) lookUp(rows []int32) {
	// Contenders go first, so that the first row of a point is a contender if any is.
	byRole := make([]int32, 0, len(rows))
	for _, role := range []Role{Contender, Target} {
		for _, row := range rows {
			if s.roles[row] == role {
				byRole = append(byRole, row)
			}
		}
	}
	indexed, others := rows[:0], []int32(nil)
	for at, first := range s.points.Firsts(byRole) {
		if row := byRole[at]; int(first) == at && s.roles[row] == Contender {
			indexed = append(indexed, row)
		} else {
			others = append(others, row)
		}
	}
	index := NewIndex(s.points, indexed)

	// In the index's own order, one look-up visits much the same nodes as the last, and finds them in the cache.
	targets := s.affordable(append(indexed, others...))
	proceed := func(done int) bool { return s.proceed(len(rows) - done) }
	s.Comparisons += int64(inParallel(len(targets), batch, proceed, func(from, to int) {
		finder := index.Finder(func(row, target int32) bool { return !s.points.Equal(row, target) })
		for _, target := range targets[from:to] {
			s.Witnesses[target] = finder.Find(target)
		}
	}))
}
