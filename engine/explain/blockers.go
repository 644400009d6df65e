package explain

import (
	"slices"
)

// Blocker is a limit, or a side whose limits are hidden, with the number of options that it crosses out.
type Blocker struct {
	Words string
	Count int
}

// Blockers lists what crosses options out, the most first. An option counts under every limit that it breaks.
func (v *View) Blockers() []Blocker {
	var order []mark
	counts := map[mark]int{}
	for _, m := range v.marks {
		if m.kind != broken {
			continue
		}
		if counts[m] == 0 {
			order = append(order, m)
		}
		counts[m]++
	}
	blockers := make([]Blocker, len(order))
	for i, m := range order {
		blockers[i] = Blocker{Words: v.blockerWords(m), Count: counts[m]}
	}
	slices.SortStableFunc(blockers, func(a, b Blocker) int { return b.Count - a.Count })
	return blockers
}

func (v *View) blockerWords(m mark) string {
	switch {
	case m.limit >= 0:
		limit := &v.limits[m.limit]
		return v.owner(limit.side).whose + " limit (" + limit.words.Rule(limit.rule) + ")"
	case m.limit == none:
		return "being worse than no deal for " + v.sides[m.side].name
	case m.side != hidden:
		return v.sides[m.side].alias + "'s limits"
	case m.attribute == none:
		return "someone's limits"
	case m.over < 0:
		return "someone's " + v.table.Attributes[m.attribute].Name() + " minimum"
	}
	return "someone's " + v.table.Attributes[m.attribute].Name() + " limit"
}
