package side

import (
	"reflect"
	"slices"
	"time"

	"parley/engine/problem"
)

// reconcile settles two limits on the same end of one column. A correction replaces what it corrects. Otherwise the
// tighter would silently win, so it is doubted when it was only a number in passing or was later loosened.
func reconcile(wishes []*wish) []*wish {
	var kept []*wish
	last := map[[2]string]*wish{}
	for _, w := range wishes {
		kept = append(kept, w)
		if w.rule.Kind != problem.Limit || w.rule.When != nil || w.rule.Doubt != "" || sideOf(w.rule.Predicate.Op) == "" {
			continue
		}
		end := [2]string{w.rule.Predicate.AttributeID, string(sideOf(w.rule.Predicate.Op))}
		const twice = "another amount is given for the same limit"
		switch earlier := last[end]; {
		case earlier == nil || same(earlier.rule, w.rule):
		case w.corrects:
			kept = slices.DeleteFunc(kept, func(held *wish) bool { return held == earlier })
		case w.clause.number != nil && (earlier.clause.number == nil || looser(*earlier.rule.Predicate, *w.rule.Predicate)):
			w.doubt(twice)
			if !w.clause.marks.has(cueFine, cueOffer) {
				continue
			}
			earlier.doubt(twice)
		case looser(*w.rule.Predicate, *earlier.rule.Predicate):
			earlier.doubt(twice)
		}
		last[end] = w
	}
	return kept
}

// dropCorrected removes the refusal that "sorry, I meant Wednesday" takes the place of.
func dropCorrected(wishes []*wish) []*wish {
	var kept []*wish
	for _, w := range wishes {
		if last := at(kept, len(kept)-1); w.replaces && last != nil && !last.replaces &&
			slices.Equal(last.rule.Attributes(), w.rule.Attributes()) &&
			last.rule.Predicate != nil && w.rule.Predicate != nil && last.rule.Predicate.Op == w.rule.Predicate.Op {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, w)
	}
	return kept
}

// dropGlosses removes an adjective that only says a limit again: "17 inches is too big, it has to be smaller".
func dropGlosses(wishes []*wish) []*wish {
	return slices.DeleteFunc(slices.Clone(wishes), func(w *wish) bool {
		return w.rule.Direction != "" && !w.clause.prefers() && slices.ContainsFunc(wishes, func(o *wish) bool {
			bounds := o.rule.Kind == problem.Limit || w.clause.marks[0].says("no") && o.rule.Predicate != nil
			return bounds && o.rule.Predicate.AttributeID == w.rule.AttributeID
		})
	})
}

// dropContradicted removes the first half of "I own furniture, so unfurnished please", which only tells why.
func dropContradicted(wishes []*wish) []*wish {
	return slices.DeleteFunc(slices.Clone(wishes), func(w *wish) bool {
		return !w.clause.asked() && w.clause.marks.some(isPerson) &&
			slices.ContainsFunc(wishes, func(o *wish) bool { return o.from > w.from && o.opposes(w) })
	})
}

// doubtOpposites doubts two limits of which each forbids what the other asks for, unless the later corrects the earlier.
func doubtOpposites(wishes []*wish) []*wish {
	var kept []*wish
	for _, w := range wishes {
		at := slices.IndexFunc(kept, w.opposes)
		switch {
		case at < 0:
		case w.clause.joint == cueOutranks:
			// "In person rather than online" says one thing twice.
			continue
		case w.corrects:
			kept = slices.Delete(kept, at, at+1)
		default:
			const both = "the opposite is asked for as well"
			kept[at].doubt(both)
			w.doubt(both)
		}
		kept = append(kept, w)
	}
	return kept
}

// opposes reports whether two wishes, both sure and with no condition, are each other's denial.
func (w *wish) opposes(other *wish) bool {
	if w.rule.Direction != "" {
		return w.rule.AttributeID == other.rule.AttributeID && other.rule.Direction == opposite(w.rule.Direction) &&
			w.rule.Doubt == "" && other.rule.Doubt == ""
	}
	plain := func(rule problem.Rule) bool { return rule.Predicate != nil && rule.When == nil && rule.Doubt == "" }
	return plain(w.rule) && plain(other.rule) && w.rule.Predicate.AttributeID == other.rule.Predicate.AttributeID &&
		reflect.DeepEqual(*other.rule.Predicate, negation(*w.rule.Predicate))
}

// dropTolerated removes the "thai" of "I can live with thai, but I'd prefer pizza", which is no wish beside the other.
func dropTolerated(wishes []*wish) []*wish {
	chooses := func(w *wish) bool { return w.rule.Kind == problem.Preference && w.rule.Predicate != nil }
	return slices.DeleteFunc(slices.Clone(wishes), func(w *wish) bool {
		return chooses(w) && w.tier == 0 && !w.clause.wishes() && w.clause.marks.has(cueFine) && slices.ContainsFunc(wishes, func(o *wish) bool {
			return chooses(o) && o.clause.wishes() && disjoint(*w.rule.Predicate, *o.rule.Predicate)
		})
	})
}

// joinAlternatives makes one limit of two that each want a different category or day, since no option has both.
func joinAlternatives(wishes []*wish) []*wish {
	var joined []*wish
	var offered *wish
	choices := map[string]*wish{}
	for _, w := range wishes {
		if w.rule.Kind == problem.Limit && w.rule.When == nil && w.rule.Doubt == "" && categories(*w.rule.Predicate) != nil {
			earlier := choices[w.rule.Predicate.AttributeID]
			switch {
			case earlier == nil || !disjoint(*earlier.rule.Predicate, *w.rule.Predicate):
			case w.corrects || w.clause.asked() && !earlier.clause.asked() && earlier.clause.marks.some(isPerson):
				joined = slices.DeleteFunc(joined, func(held *wish) bool { return held == earlier })
			case w.clause.joint == cueBut && w.clause.wishes():
				earlier.doubt("another choice is asked for after it")
			default:
				earlier.rule.Predicate, earlier.to = new(either(*earlier.rule.Predicate, *w.rule.Predicate)), w.to
				continue
			}
			choices[w.rule.Predicate.AttributeID] = w
		}
		if days := onDays(w.rule); days != nil {
			if offered != nil && !slices.ContainsFunc(days, func(day time.Weekday) bool { return slices.Contains(onDays(offered.rule), day) }) {
				offered.rule.Predicate, offered.to = new(either(*offered.rule.Predicate, *w.rule.Predicate)), w.to
				continue
			}
			offered = w
		}
		joined = append(joined, w)
	}
	return joined
}

// onDays returns the days of the week that a limit asks for, if it does nothing but offer times on them.
func onDays(rule problem.Rule) []time.Weekday {
	if rule.Kind != problem.Limit || rule.When != nil || len(rule.Attributes()) > 1 {
		return nil
	}
	var days []time.Weekday
	for comparison := range rule.Predicate.Comparisons() {
		if named, ok := comparison.Value.(problem.Weekdays); ok && comparison.Op == problem.In {
			days = append(days, named.Days...)
		}
	}
	return days
}

// admitFavourites widens a choice to hold what the speaker would like even more: "hybrid at least, remote ideally".
func admitFavourites(wishes []*wish) {
	for _, limit := range wishes {
		if limit.rule.Kind != problem.Limit || limit.rule.When != nil {
			continue
		}
		for _, w := range wishes {
			if disjoint(*limit.rule.Predicate, problem.Comparison(w.rule.AttributeID, problem.In, problem.List(w.rule.Order))) {
				limit.doubt("it rules out everything that is ranked after it")
			}
			if w.rule.Kind == problem.Preference && w.rule.Predicate != nil && w.rule.Doubt == "" &&
				disjoint(*limit.rule.Predicate, *w.rule.Predicate) {
				limit.rule.Predicate = new(either(*limit.rule.Predicate, *w.rule.Predicate))
			}
		}
	}
}

// disjoint reports whether two predicates choose different categories of one column.
func disjoint(a, b problem.Predicate) bool {
	first, second := categories(a), categories(b)
	return a.AttributeID == b.AttributeID && first != nil && second != nil &&
		!slices.ContainsFunc(first, func(v problem.Value) bool { return slices.Contains(second, v) })
}

// makeExceptions lifts a general bound where a looser one was given for a case: "max $30, but I'd pay $40 for sushi".
func makeExceptions(wishes []*wish) {
	for _, general := range wishes {
		if general.rule.Kind != problem.Limit || general.rule.When != nil || sideOf(general.rule.Predicate.Op) == "" {
			continue
		}
		var cases []problem.Predicate
		for _, w := range wishes {
			if w.rule.When != nil && w.rule.Doubt == "" && looser(*w.rule.Predicate, *general.rule.Predicate) {
				cases = append(cases, *w.rule.When)
			}
		}
		if len(cases) > 0 {
			general.rule.When = new(negation(problem.AnyOf(cases...)))
		}
	}
}

func looser(a, b problem.Predicate) bool {
	if a.AttributeID != b.AttributeID || sideOf(a.Op) != sideOf(b.Op) {
		return false
	}
	order := problem.Compare(a.Value, b.Value)
	return order > 0 && sideOf(a.Op) == problem.Min || order < 0 && sideOf(a.Op) == problem.Max
}
