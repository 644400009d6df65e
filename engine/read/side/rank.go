package side

import (
	"reflect"
	"slices"
	"time"

	"parley/engine/problem"
)

// lastTier stands for "after everything else" until the tiers are numbered.
const lastTier = 1 << 20

// rank places a clause's preferences in the ranking that the clause speaks of.
func (r *reader) rank(c *clause, wishes []*wish) {
	wishes = slices.DeleteFunc(slices.Clone(wishes), func(w *wish) bool { return w.rule.Kind != problem.Preference })
	if len(wishes) == 0 {
		return
	}
	tier := 0
	switch c.stance.rank {
	case cueTop:
		tier = 1
	case cueLast:
		tier = lastTier
	case cueNext:
		for _, w := range r.preferred {
			w.tier = max(w.tier, 1)
			tier = max(tier, w.tier%lastTier+1)
		}
	default:
	}
	for _, w := range wishes {
		w.tier, w.foremost = tier, c.stance.rank == cueTop
	}
	r.preferred = wishes
}

// rules returns the finished rules: rankings of values joined, repeats dropped, exceptions made and priorities numbered.
func (r *reader) rules() []problem.Rule {
	wishes := joinAlternatives(joinRankings(dropTolerated(reconcile(r.wishes))))
	makeExceptions(wishes)
	admitFavourites(wishes)
	tiers := []int{}
	for _, w := range wishes {
		if w.rule.Kind == problem.Preference {
			if w.tier == 0 {
				w.tier = lastTier - 1
			}
			tiers = append(tiers, w.tier)
			if w.tier == 1 && w.foremost {
				r.reading.Foremost = append(r.reading.Foremost, w.rule.Attributes()...)
			}
		}
	}
	tiers = slices.Compact(slices.Sorted(slices.Values(tiers)))
	var rules []problem.Rule
	for _, w := range wishes {
		if w.rule.Kind == problem.Preference {
			w.rule.Priority = slices.Index(tiers, w.tier) + 1
		}
		w.rule.Quote = r.Text[w.from:w.to]
		if !slices.ContainsFunc(rules, func(held problem.Rule) bool { return same(held, w.rule) }) {
			rules = append(rules, w.rule)
		}
	}
	return rules
}

func same(a, b problem.Rule) bool {
	a.Quote, a.Priority = b.Quote, b.Priority
	return a.AttributeID == b.AttributeID && a.Kind == b.Kind && reflect.DeepEqual(a, b)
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

// joinRankings makes one order of "thai, then indian, then pizza".
func joinRankings(wishes []*wish) []*wish {
	var joined []*wish
	var head *wish
	lastRank := 0
	for _, w := range wishes {
		var value problem.List
		if w.rule.Kind == problem.Preference && w.rule.Predicate != nil && w.tier > 0 {
			value = categories(*w.rule.Predicate)
		}
		if len(value) == 1 && head != nil && w.tier == lastRank+1 && slices.Equal(w.rule.Attributes(), head.rule.Attributes()) {
			if head.rule.Predicate != nil {
				head.rule.AttributeID, head.rule.Order, head.rule.Predicate = w.rule.Predicate.AttributeID, categories(*head.rule.Predicate), nil
			}
			head.rule.Order, lastRank = append(head.rule.Order, value[0]), w.tier
			head.to = w.to
			continue
		}
		if head = nil; len(value) == 1 {
			head, lastRank = w, w.tier
		}
		joined = append(joined, w)
	}
	// A ranking of values alone says nothing about which column matters most.
	ranked := slices.DeleteFunc(slices.Clone(joined), func(w *wish) bool { return w.tier == 0 })
	if len(ranked) == 1 && ranked[0].rule.Order != nil && ranked[0].clause.terms[0].kind == memberTerm {
		ranked[0].tier = 0
	}
	return joined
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
			if w.rule.Kind == problem.Preference && w.rule.Predicate != nil && disjoint(*limit.rule.Predicate, *w.rule.Predicate) {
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
