package solve

import (
	"slices"

	"parley/engine/problem"
	"parley/engine/solve/front"
)

// MaxUnresolved caps the pairs that Unresolved finds.
const MaxUnresolved = 100

// Pair is a kept option, and a rival that might beat it once the missing facts are in.
type Pair struct{ Option, Rival int }

// Rival returns an option that would beat the given one if the missing facts of both fell its way, or None. A kept option
// with a rival is kept only because a fact is missing. Each unknown key is taken to be free to have any value.
// Only an option that is kept or can't be told has or is a rival.
func (r *Result) Rival(option int) int {
	rivals := r.rivals()
	if rivals == nil {
		return None
	}
	place, standing := slices.BinarySearch(rivals.options, int32(option))
	if !standing {
		return None
	}
	atWorst := int32(len(rivals.options) + place)
	found := rivals.index.Find([]int32{atWorst}, func(row, target int32) bool {
		return int(row) != place && !rivals.points.Equal(row, target)
	})[0]
	if found == front.Undominated {
		return None
	}
	return int(rivals.options[found])
}

// Unresolved lists the kept options that have a rival, in order, and reports whether it stopped at MaxUnresolved.
func (r *Result) Unresolved() (pairs []Pair, capped bool) {
	for _, option := range r.Kept {
		if rival := r.Rival(option); rival != None {
			if len(pairs) == MaxUnresolved {
				return pairs, true
			}
			pairs = append(pairs, Pair{option, rival})
		}
	}
	return pairs, false
}

// rivalIndex holds each standing option twice: first all with their unknown keys at best, then all with them at worst.
// Beaten options are left out, since whatever one might beat, so might its witness.
type rivalIndex struct {
	options []int32
	points  front.Points
	// index holds the options at their best.
	index *front.Index
}

// indexRivals returns nil when no missing fact can change a verdict.
func (r *Result) indexRivals() *rivalIndex {
	rivals, doubtful := &rivalIndex{}, false
	for option, verdict := range r.Verdicts {
		if verdict != Kept && verdict != CantTell {
			continue
		}
		rivals.options = append(rivals.options, int32(option))
		doubtful = doubtful || r.Feasible[option] == problem.Maybe
		for party := 0; party < len(r.parties) && !doubtful; party++ {
			doubtful = !r.Known(party, option)
		}
	}
	if !doubtful {
		return nil
	}
	for _, side := range r.parties {
		var axes front.Points
		for _, level := range slices.Backward(side.levels) {
			first := make(front.Points, len(level))
			for i, key := range level {
				first[i] = key.extremes(rivals.options)
			}
			axes = prioritize(first, axes)
		}
		rivals.points = append(rivals.points, axes...)
	}
	if len(rivals.points) == 0 {
		return nil
	}

	// Two options of each point are enough: one of them is not the option that is asked about.
	var rows []int32
	copies := make([]int, len(rivals.options))
	for row, first := range rivals.points.Firsts(front.Rows(len(rivals.options))) {
		if copies[first]++; copies[first] <= 2 {
			rows = append(rows, int32(row))
		}
	}
	rivals.index = front.NewIndex(rivals.points, rows)
	return rivals
}

// extremes lists the options' costs twice: with an unknown one below all the others, and then above.
func (c column) extremes(options []int32) []int64 {
	sides, costs := make([]int64, 2*len(options)), make([]int64, 2*len(options))
	for atBest, option := range options {
		atWorst := len(options) + atBest
		if c.unknown.has(int(option)) {
			sides[atBest], sides[atWorst], costs[atBest], costs[atWorst] = -1, 1, c.costs[0], c.costs[0]
		} else {
			costs[atBest], costs[atWorst] = c.costs[option], c.costs[option]
		}
	}
	return front.Lexicographic(sides, costs)
}
