package front

import "slices"

// A pass with a pivot is worth making if it removes one row in so many: the ratio of what follows to its own cost.
const (
	worthBeforeGrid  = 2
	worthBeforeIndex = 16
)

// filterByPivots returns the rows that a few well-placed contenders don't dominate. When the front is small, the first
// of them removes most rows; when it is large, a trial on a sample shows that, and no pass is made.
//
// Invariant: a row is only removed with a witness, so a poor pivot costs time and nothing else.
func (s *search) filterByPivots(rows []int32, worth int) []int32 {
	for len(rows) >= filterFrom {
		pivot, dominated := s.choosePivot(rows)
		if dominated*worth <= trialSize || !s.afford(rows) {
			break
		}
		rows = s.removeDominated(pivot, rows)
	}
	return rows
}

func (s *search) removeDominated(pivot int32, rows []int32) []int32 {
	var buffer [batch]int64
	witnesses, outcomes, left := s.Witnesses, [2]int32{pivot, Unsettled}, 0
	for from := 0; from < len(rows); from += batch {
		chunk := rows[from:min(from+batch, len(rows))]
		for i, lead := range s.points.leads(pivot, chunk, buffer[:]) {
			row, survives := chunk[i], bit(lead <= 0)
			witnesses[row], rows[left] = outcomes[survives&1], row
			left += survives
		}
	}
	return rows[:left]
}

// leads returns, in the buffer, a number for each row that is positive exactly when the pivot dominates the row. It is
// the OR of their differences, which is negative if any is, and zero only if all are.
func (p Points) leads(pivot int32, rows []int32, buffer []int64) []int64 {
	leads := buffer[:len(rows)]
	clear(leads)
	// Two axes to a pass halve the stores. An odd one out is taken twice, which changes nothing.
	for i := 0; i < len(p); i += 2 {
		x := p[i]
		y := p[min(i+1, len(p)-1)][:len(x)]
		ownX, ownY := x[pivot], y[pivot]
		for at, row := range rows {
			leads[at] |= (x[row] - ownX) | (y[row] - ownY)
		}
	}
	return leads
}

// trialSize is the number of rows on which a pivot is tried.
const trialSize = filterFrom

// choosePivot tries the contenders with the largest boxes above them, and returns the best with how many rows it dominated.
func (s *search) choosePivot(rows []int32) (pivot int32, most int) {
	const finalists, poolSize = 16, 2048
	pool := spaced(rows, min(poolSize, len(rows)/4))
	volumes := make([]float64, len(pool))
	for i, row := range pool {
		volumes[i] = float64(bit(s.roles[row] == Contender))
	}
	trial := spaced(rows, trialSize)
	for _, axis := range s.points {
		low, high := bounds(axis, trial)
		scale := 1 / (float64(high-low) + 1)
		for i, row := range pool {
			volumes[i] *= float64(max(high-axis[row], 0)+1) * scale
		}
	}

	var buffer [trialSize]int64
	for part := range finalists {
		from, to := part*len(pool)/finalists, (part+1)*len(pool)/finalists
		finalist := pool[from+slices.Index(volumes[from:to], slices.Max(volumes[from:to]))]
		dominated := 0
		for _, lead := range s.points.leads(finalist, trial, buffer[:]) {
			dominated += bit(lead > 0)
		}
		if dominated > most && s.roles[finalist] == Contender {
			pivot, most = finalist, dominated
		}
	}
	return pivot, most
}
