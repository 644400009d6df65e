package front

import "sync"

// forkFrom is the number of rows from which the two sides of a split are worth a goroutine.
const forkFrom = 8192

// partition puts rows in the order of a k-d tree: it splits them in two on one axis, each half on the next, and so on.
// It needs room for a key for each row.
//
// Invariant: a split falls on a multiple of the largest power of fanOut below the number of rows, so the rows under any
// node of an Index are one cell of the tree, and lie close together.
func (p Points) partition(rows []int32, keys []int64, depth int) {
	if len(rows) <= fanOut {
		return
	}
	unit := fanOut
	for unit*fanOut < len(rows) {
		unit *= fanOut
	}
	middle := (len(rows) + unit - 1) / unit / 2 * unit
	axis := p[depth%len(p)]
	for i, row := range rows {
		keys[i] = axis[row]
	}
	selectLowest(rows, keys, middle)

	if len(rows) < forkFrom {
		p.partition(rows[:middle], keys[:middle], depth+1)
		p.partition(rows[middle:], keys[middle:], depth+1)
		return
	}
	var wg sync.WaitGroup
	wg.Go(func() { p.partition(rows[:middle], keys[:middle], depth+1) })
	p.partition(rows[middle:], keys[middle:], depth+1)
	wg.Wait()
}

// selectLowest moves the count rows with the lowest keys to the front, by quickselect. The order only serves speed,
// so on keys that keep giving poor pivots it stops early instead of taking quadratic time.
func selectLowest(rows []int32, keys []int64, count int) {
	const patience = 48
	for range patience {
		if count <= 0 || count >= len(rows) {
			return
		}
		a, b, c := keys[len(keys)/4], keys[len(keys)/2], keys[3*len(keys)/4]
		pivot := max(min(a, b), min(max(a, b), c))
		moved := moveUpTo(rows, keys, pivot-1)
		if moved == 0 {
			if moved = moveUpTo(rows, keys, pivot); count <= moved {
				return
			}
		}
		if count < moved {
			rows, keys = rows[:moved], keys[:moved]
		} else {
			rows, keys, count = rows[moved:], keys[moved:], count-moved
		}
	}
}

// moveUpTo moves the rows whose key is at most the bound to the front, without a branch, and returns how many they are.
func moveUpTo(rows []int32, keys []int64, bound int64) (moved int) {
	rows = rows[:len(keys)]
	for i, key := range keys {
		keys[i], keys[moved] = keys[moved], key
		rows[i], rows[moved] = rows[moved], rows[i]
		moved += bit(key <= bound)
	}
	return moved
}
