package side

import (
	"reflect"
	"slices"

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
	inOrder := c.headed && c.stance.rank == cueTop && c.marks.has(cueComma) && len(wishes) > 1
	for i, w := range wishes {
		if w.tier, w.foremost = tier, c.stance.rank == cueTop; inOrder {
			w.tier = tier + i
		}
	}
	r.preferred = wishes
}

// ranksList reports whether the clause is a list of values from best to worst: "in order: thai, pizza, sushi".
func (c *clause) ranksList(g *group) bool {
	t := g.terms[0]
	listed := c.marks[t.at : t.end+1]
	return len(c.terms) == 1 && t.kind == memberTerm && t.column.Type == problem.TypeCategorical && !g.negated && !t.negated &&
		c.stance.force == soft && c.stance.rank == cueTop && listed.has(cueComma) && !listed.has(cueOr)
}

// rules returns the finished rules: rankings of values joined, repeats dropped, exceptions made and priorities numbered.
func (r *reader) rules() []problem.Rule {
	wishes := r.wishes
	for _, stage := range []func([]*wish) []*wish{
		dropCorrected, splitUnsure, r.loosenOffers, reconcile, dropGlosses,
		dropContradicted, doubtOpposites, dropTolerated, joinRankings, joinAlternatives,
	} {
		wishes = stage(wishes)
	}
	makeExceptions(wishes)
	admitFavourites(wishes)
	if len(r.diary) > 0 {
		wishes = slices.Concat(r.diary, wishes)
		slices.SortStableFunc(wishes, func(a, b *wish) int { return a.from - b.from })
	}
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

// splitUnsure makes two rules of each wish whose firmness is open. The preference acts, since both readings imply it.
func splitUnsure(wishes []*wish) []*wish {
	var all []*wish
	for _, w := range wishes {
		if all = append(all, w); w.unsure && w.rule.Doubt == "" {
			limit := *w
			limit.rule.Kind = problem.Limit
			limit.doubt("it does not say whether this is a must; for now it is a preference")
			w.soften()
			all = append(all, &limit)
		}
	}
	return all
}

func same(a, b problem.Rule) bool {
	a.Quote, a.Priority = b.Quote, b.Priority
	return a.AttributeID == b.AttributeID && a.Kind == b.Kind && reflect.DeepEqual(a, b)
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
		if len(value) == 1 && head != nil && len(head.rule.Order) > 0 && head.rule.Order[len(head.rule.Order)-1] == value[0] {
			// "A beats B, and B beats C" goes on from B.
			lastRank = w.tier
			continue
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
