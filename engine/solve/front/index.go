package front

import (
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

	children := index.addLevel(len(rows), func(from, to int, corners []int64) []int64 { return points.gather(rows[from:to], corners) })
	for children > 1 {
		below := index.levels[len(index.levels)-1].corners
		children = index.addLevel(children, func(from, to int, _ []int64) []int64 { return below[from*len(points) : to*len(points)] })
	}
	return index
}

// gather writes the rows' coordinates into the buffer, one row after another. Rows lie far apart in memory, and a loop
// that does nothing else lets the processor fetch many at once.
func (p Points) gather(rows []int32, buffer []int64) []int64 {
	for i, axis := range p {
		for at, row := range rows {
			buffer[at*len(p)+i] = axis[row]
		}
	}
	return buffer[:len(rows)*len(p)]
}

// addLevel puts nodes over the children, and returns how many it made. cornersOf gives the corners of a run of children.
func (x *Index) addLevel(children int, cornersOf func(from, to int, buffer []int64) []int64) int {
	axes, nodes := len(x.points), (children+fanOut-1)/fanOut
	added := level{masks: make([][grades]uint64, nodes*axes), corners: make([]int64, nodes*axes)}
	inParallel(nodes, fanOut, func(int) bool { return true }, func(from, to int) {
		buffer := make([]int64, fanOut*axes)
		for node := from; node < to; node++ {
			corners := cornersOf(node*fanOut, min((node+1)*fanOut, children), buffer)
			for axis := range axes {
				var masks [grades]uint64
				low, child := corners[axis], uint64(1)
				for at := axis; at < len(corners); at += axes {
					masks[gradeOf(&x.cuts[axis], corners[at])] |= child
					low, child = min(low, corners[at]), child<<1
				}
				var upTo uint64
				for grade, mask := range &masks {
					upTo |= mask
					added.masks[node*axes+axis][grade] = upTo
				}
				added.corners[node*axes+axis] = low
			}
		}
	})
	x.levels = append(x.levels, added)
	return nodes
}

// gradeOf is a binary search, unrolled and without branches.
func gradeOf(cuts *[grades]int64, value int64) uint8 {
	grade := bit(cuts[32] <= value) << 5
	grade |= bit(cuts[grade&32|16] <= value) << 4
	grade |= bit(cuts[grade&48|8] <= value) << 3
	grade |= bit(cuts[grade&56|4] <= value) << 2
	grade |= bit(cuts[grade&60|2] <= value) << 1
	grade |= bit(cuts[grade&62|1] <= value)
	return uint8(grade % grades)
}

// Find returns, for each target, an indexed row other than itself that is no higher on any axis and that accept allows,
// or Undominated. A target is any row of the points, indexed or not.
func (x *Index) Find(targets []int32, accept func(row, target int32) bool) []int32 {
	if len(x.levels) == 0 {
		return slices.Repeat([]int32{Undominated}, len(targets))
	}
	axes, root := len(x.points), len(x.levels)-1
	found, buffer := make([]int32, 0, len(targets)), make([]int64, min(len(targets), fanOut)*axes)
	q := query{Index: x, accept: accept, grades: make([]uint8, axes)}
	for chunk := range slices.Chunk(targets, fanOut) {
		coordinates := x.points.gather(chunk, buffer)
		for i, target := range chunk {
			q.target, q.point = target, coordinates[i*axes:][:axes]
			for axis, value := range q.point {
				q.grades[axis] = gradeOf(&x.cuts[axis], value)
			}
			found = append(found, q.among(root, 0, q.children(x.levels[root].masks, 0)))
		}
	}
	return found
}

// query is one target on its way down an Index.
type query struct {
	*Index
	accept func(row, target int32) bool
	target int32
	point  []int64
	grades []uint8
}

// children returns the children of a node that its masks don't rule out.
func (q *query) children(masks [][grades]uint64, node int) uint64 {
	masks = masks[node*len(q.grades):][:len(q.grades)]
	children := ^uint64(0)
	for axis, grade := range q.grades {
		// A test after each of the first few axes would be mispredicted more often than it saves.
		if children &= masks[axis][grade%grades]; axis >= 8 && children == 0 {
			break
		}
	}
	return children
}

// among searches the given children of a node.
func (q *query) among(height, node int, children uint64) int32 {
	// Rows that crowd into the same grades are told apart here, a node at a time.
	for axis, low := range q.levels[height].corners[node*len(q.point):][:len(q.point)] {
		if low > q.point[axis] {
			return Undominated
		}
	}
	for ; children != 0; children &= children - 1 {
		child := node*fanOut + bits.TrailingZeros64(children)
		if height == 0 {
			if row := q.rows[child]; row != q.target && q.points.covers(row, q.target) && q.accept(row, q.target) {
				return row
			}
		} else if below := q.children(q.levels[height-1].masks, child); below != 0 {
			if row := q.among(height-1, child, below); row != Undominated {
				return row
			}
		}
	}
	return Undominated
}
