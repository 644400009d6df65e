package explain

import (
	"cmp"
	"slices"

	"parley/engine/problem"
	"parley/engine/solve"
)

// mark is one thing that stands in an option's way. For a hidden rule it holds only what a redacted reason may say.
type mark struct {
	kind markKind
	// over is 1 for a number above a hidden limit and -1 for one below it, in an anonymous reason.
	over int8
	// side is none for a house rule, and hidden in an anonymous reason.
	side int16
	// attribute is the missing fact, or what an anonymous reason names; otherwise none.
	attribute int16
	// limit is an index into View.limits, or hidden, or none when no limit is involved.
	limit int32
}

type markKind uint8

const (
	// broken is a limit that is false, or with no limit a side that would rather have no deal.
	broken markKind = iota
	// undecided is a missing fact that a limit depends on.
	undecided
	// gap is a missing fact that keeps a kept option from being compared.
	gap
)

func (v *View) marksOf(option int) []mark {
	start := int32(0)
	if option > 0 {
		start = v.markEnds[option-1]
	}
	return v.marks[start:v.markEnds[option]]
}

func (r *redactor) markLimits(option int, kind markKind, limits []solve.Limit) {
	start := len(r.view.marks)
	for _, found := range limits {
		m := mark{kind: kind, side: int16(found.Party), attribute: none, limit: hidden}
		if found.Rule == nil {
			if r.view.sides[found.Party].open {
				m.limit = none
			}
		} else if index, ok := r.named[identify(found.Party, found.Rule)]; ok {
			m.limit = int32(index)
		}
		switch {
		case found.Rule != nil && kind == undecided:
			r.markMissing(m, option, found.Rule.Attributes())
		case found.Rule != nil && m.limit == hidden && r.view.anonymous:
			r.markAnonymous(m, option, found)
		default:
			r.add(m)
		}
	}
	r.tidy(start)
}

func (r *redactor) add(m mark) {
	if m.limit == hidden && r.view.anonymous {
		m.side = hidden
	}
	r.view.marks = append(r.view.marks, m)
}

// markMissing adds the mark once for each of the named facts that the option lacks.
func (r *redactor) markMissing(m mark, option int, ids []string) {
	table := r.problem.Table
	for _, id := range ids {
		if index, ok := table.Attribute(id); ok && table.Columns[index].State(option) != problem.Known {
			m.attribute = int16(index)
			r.add(m)
		}
	}
}

func (r *redactor) markAnonymous(m mark, option int, found solve.Limit) {
	table, zone := r.problem.Table, r.problem.Parties[found.Party].Timezone
	for _, culprit := range culprits(table, *found.Rule.Predicate, option, zone) {
		m.attribute, m.over = none, 0
		if index, ok := table.Attribute(culprit.AttributeID); ok && culprit.AttributeID != problem.OptionAttribute {
			m.attribute = int16(index)
			if table.Attributes[index].Type.Numeric() {
				m.over, _ = overshoot(table, culprit, option, zone)
			}
		}
		r.add(m)
	}
}

// markGaps marks the missing facts of a kept option that could change its verdict or the pick, and returns an option
// that might then beat it.
func (r *redactor) markGaps(option int) (rival int) {
	start := len(r.view.marks)
	rival = r.result.Rival(option)
	if rival != solve.None || r.mightBeat()[option] {
		for party := range r.problem.Parties {
			m := mark{kind: gap, side: int16(party), limit: hidden}
			if r.view.sides[party].open {
				m.limit = none
			}
			for _, key := range r.result.Keys(party) {
				r.markMissing(m, option, key.Attributes())
			}
		}
	}
	lacksKey := len(r.view.marks) > start
	for _, done := range r.result.Selection.Steps {
		if place, considered := slices.BinarySearch(done.Considered, option); considered && len(done.Considered) > 1 &&
			slices.Contains(done.Values[place], nil) {
			r.markMissing(mark{kind: gap, side: none, limit: none}, option, r.stepAttributes(done.Step))
		}
	}
	r.tidy(start)
	switch {
	case rival == solve.None || r.view.complete:
		return r.option(rival)
	case lacksKey:
		// Which option it is would say something of a hidden preference.
		return hidden
	}
	return none
}

// rivalsOfKept finds the options that might beat a kept one once missing facts are in.
func (r *redactor) rivalsOfKept() map[int]bool {
	rivals := map[int]bool{}
	for _, option := range r.result.Kept {
		if rival := r.result.Rival(option); rival != solve.None {
			rivals[rival] = true
		}
	}
	return rivals
}

// tidy sorts one option's marks and drops repeats, so that neither their order nor their number counts hidden rules.
func (r *redactor) tidy(start int) {
	marks := r.view.marks[start:]
	if len(marks) < 2 {
		return
	}
	slices.SortFunc(marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(uint32(a.limit), uint32(b.limit)), cmp.Compare(a.side, b.side),
			cmp.Compare(a.attribute, b.attribute), cmp.Compare(a.over, b.over))
	})
	r.view.marks = r.view.marks[:start+len(slices.Compact(marks))]
}
