package prefs

import (
	"slices"

	"parley/engine/read/mine"
)

// mostCompared bounds the rows that one statement is compared with.
const mostCompared = 32

// relatives holds the known rows that bear on a statement, by state and the closest first.
type relatives struct {
	same, opposed map[State][]Row
}

// compare is the similarity gate.
func compare(r Reader, row Row) (relatives, error) {
	known := relatives{same: map[State][]Row{}, opposed: map[State][]Row{}}
	gist := mine.GistOf(row.Statement)
	twins, err := r.WithWording(row.DedupKey, mostCompared)
	if err != nil {
		return known, err
	}
	near, err := r.WithKeys(GistKey, gist.Keys(), mostCompared)
	if err != nil {
		return known, err
	}
	seen := map[string]bool{row.ID: true}
	for _, other := range slices.Concat(twins, near) {
		if seen[other.ID] {
			continue
		}
		seen[other.ID] = true
		relation := mine.Same
		if other.DedupKey != row.DedupKey {
			relation = mine.Relate(gist, mine.GistOf(other.Statement))
		}
		switch {
		case relation == mine.Replaces:
			known.opposed[other.State] = append(known.opposed[other.State], other)
		// A ban is more than the dislike that came before it, which the guard does not enforce.
		case relation == mine.Same && (other.Hard() || !row.Hard()):
			known.same[other.State] = append(known.same[other.State], other)
		}
	}
	return known, nil
}

// first returns the closest row in the first of the states that has one, or nil.
func first(rows map[State][]Row, states ...State) *Row {
	for _, state := range states {
		if len(rows[state]) > 0 {
			return &rows[state][0]
		}
	}
	return nil
}
