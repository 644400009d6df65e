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
	var lower, higher [batch]int64
	left := 0
	for chunk := range slices.Chunk(rows, batch) {
		s.points.signs(pivot, chunk, lower[:len(chunk)], higher[:len(chunk)])
		for i, row := range chunk {
			survives := bit(higher[i]&^lower[i] >= 0)
			s.Witnesses[row] = [2]int32{pivot, Unsettled}[survives&1]
			rows[left] = row
			left += survives
		}
	}
	return rows[:left]
}

// signs makes lower[i] negative if rows[i] is below the pivot on some axis, and higher[i] if it is above on some.
func (p Points) signs(pivot int32, rows []int32, lower, higher []int64) {
	clear(lower)
	clear(higher)
	lower, higher = lower[:len(rows)], higher[:len(rows)]
	for _, axis := range p {
		own := axis[pivot]
		for i, row := range rows {
			difference := axis[row] - own
			lower[i] |= difference
			higher[i] |= -difference
		}
	}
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

	var lower, higher [trialSize]int64
	for part := range finalists {
		from, to := part*len(pool)/finalists, (part+1)*len(pool)/finalists
		finalist := pool[from+slices.Index(volumes[from:to], slices.Max(volumes[from:to]))]
		s.points.signs(finalist, trial, lower[:], higher[:])
		dominated := 0
		for i := range trial {
			dominated += bit(higher[i]&^lower[i] < 0)
		}
		if dominated > most && s.roles[finalist] == Contender {
			pivot, most = finalist, dominated
		}
	}
	return pivot, most
}
