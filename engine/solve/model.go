package solve

import (
	"parley/engine/problem"
	"parley/engine/solve/front"
)

// party is one side's keys, and its model over this problem's options.
type party struct {
	keys []problem.Rule
	*model
}

// model is all that comparing options needs of one party. It is never changed once built, so results can share it.
type model struct {
	// levels holds a column for each key, grouped by priority, most important first.
	levels [][]column
	// blind holds the options with an unknown key of the first priority, which the party can compare with nothing.
	blind bitset
	// axes are such that, of two options that are not blind, the party finds one better exactly when it dominates the
	// other on them, and finds them equal exactly when they are the same point.
	axes front.Points
}

func newModel(table *problem.Table, keys []problem.Rule, zone string) *model {
	m := &model{}
	for i, key := range keys {
		if i == 0 || key.Level() != keys[i-1].Level() {
			m.levels = append(m.levels, nil)
		}
		last := &m.levels[len(m.levels)-1]
		*last = append(*last, newColumn(table, key, zone))
	}
	for i := len(m.levels) - 1; i >= 0; i-- {
		var axes front.Points
		var unknown bitset
		for _, key := range m.levels[i] {
			axes, unknown = append(axes, key.costs), unknown.or(key.unknown)
		}
		if i == 0 {
			m.blind = unknown
		} else if unknown != nil {
			axes = setApart(axes, unknown)
		}
		m.axes = prioritize(axes, m.axes)
	}
	return m
}

// prioritize returns axes on which dominance is dominance on the first axes, or equality on them and dominance on the rest.
//
// Each new axis orders by one of the first axes, then by all of them, then by one of the rest. If a dominates b on the
// first axes, the first two parts put it lower on every new axis. If they are equal there, only the rest is left to
// differ. And if a is higher on one of the first axes, it is higher on the new axis that begins with that one.
func prioritize(first, rest front.Points) front.Points {
	if len(rest) == 0 {
		return first
	}
	leads := first
	if len(first) > 1 {
		whole := front.Lexicographic(first...)
		leads = front.Points{whole}
		for _, axis := range first[1:] {
			leads = append(leads, front.Lexicographic(axis, whole))
		}
	}
	axes := make(front.Points, max(len(leads), len(rest)))
	for i := range axes {
		axes[i] = front.Lexicographic(leads[i%len(leads)], rest[i%len(rest)])
	}
	return axes
}

// setApart returns axes on which each of the given options is neither better than, worse than nor equal to any other.
// It gives each its own number, which pulls it below the others on the first axis and above them on the rest.
func setApart(axes front.Points, options bitset) front.Points {
	up, down := make([]int64, len(axes[0])), make([]int64, len(axes[0]))
	var number int64
	for option := range options.all() {
		number++
		up[option], down[option] = number, -number
	}
	apart := front.Points{front.Lexicographic(down, axes[0])}
	for _, axis := range axes[min(1, len(axes)-1):] {
		apart = append(apart, front.Lexicographic(up, axis))
	}
	return apart
}

// compare returns how the party finds a against b, and the level that says so; for Equal that is one past the last.
func (m *model) compare(a, b int) (Relation, int) {
	for i, level := range m.levels {
		var better, worse bool
		for _, key := range level {
			if key.unknown.has(a) || key.unknown.has(b) {
				return Undetermined, i
			}
			better = better || key.costs[a] < key.costs[b]
			worse = worse || key.costs[a] > key.costs[b]
		}
		switch {
		case better && worse:
			return Incomparable, i
		case better:
			return Better, i
		case worse:
			return Worse, i
		}
	}
	return Equal, len(m.levels)
}

// size is the model's memory in bytes, counting what it shares with the table, which it keeps alive.
func (m *model) size() int {
	words := len(m.blind)
	for _, axis := range m.axes {
		words += len(axis)
	}
	for _, level := range m.levels {
		for _, key := range level {
			words += len(key.costs) + len(key.unknown)
		}
	}
	const overhead = 512
	return 8*words + overhead
}
