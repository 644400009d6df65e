package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/solve"
)

// maxDeals bounds the nearest deals that are offered.
const maxDeals = 3

// Deal is an option that would open if a few limits moved.
type Deal struct {
	CandidateID string `json:"candidate_id"`
	// Text is a clause: "$3 more would open Lotus (Ana's price limit, from $25 to $28)".
	Text  string `json:"text"`
	Moves []Move `json:"moves"`
}

// Move is one change to one limit. One that is not a bound on a known number has no From, To or By.
type Move struct {
	PartyID     string `json:"party_id,omitempty"`
	RuleID      string `json:"rule_id,omitempty"`
	AttributeID string `json:"attribute_id,omitempty"`
	From        string `json:"from,omitempty"`
	To          string `json:"to,omitempty"`
	By          string `json:"by,omitempty"`
}

// shortfall is how an option misses one comparison of a limit. value and bound are set only for a bound on a known number.
type shortfall struct {
	limit        int32
	predicate    problem.Predicate
	value, bound problem.Number
	over         int8
}

type nearMiss struct {
	option     int
	shortfalls []shortfall
	// distance adds up each shortfall as a share of its bound; one that has no size counts as 1.
	distance float64
}

// NearestDeals lists, when nothing is feasible, the options that the fewest limits block and how far those would have to
// move. Only a limit on an amount or a time is asked to move: one on anything else may well be an allergy or a wheelchair.
// An option that a hidden limit blocks is left out too, since nothing could be said of how far off it is.
func (v *View) NearestDeals() []Deal { return v.deals() }

func (v *View) findDeals() []Deal {
	if v.sealed || v.status != solve.NoKnownFeasible {
		return nil
	}
	var nearest []int
	for _, option := range v.With(CrossedOut) {
		marks := v.marksOf(option)
		switch {
		case len(nearest) > 0 && len(marks) > len(v.marksOf(nearest[0])):
		case slices.ContainsFunc(marks, func(m mark) bool { return !v.movable(m, option) }):
		case len(nearest) == 0 || len(marks) < len(v.marksOf(nearest[0])):
			nearest = append(nearest[:0], option)
		default:
			nearest = append(nearest, option)
		}
	}
	misses := make([]nearMiss, len(nearest))
	for i, option := range nearest {
		misses[i] = v.nearMiss(option)
	}
	slices.SortStableFunc(misses, func(a, b nearMiss) int { return cmp.Compare(a.distance, b.distance) })

	// The best for each set of limits comes first, so that every side that could move sees how.
	var first, rest []nearMiss
	for _, miss := range misses {
		repeats := func(other nearMiss) bool { return slices.Equal(v.marksOf(other.option), v.marksOf(miss.option)) }
		if len(first) < maxDeals && !slices.ContainsFunc(first, repeats) {
			first = append(first, miss)
		} else if len(rest) < maxDeals {
			rest = append(rest, miss)
		}
	}
	var deals []Deal
	for _, miss := range append(first, rest...)[:min(maxDeals, len(misses))] {
		deals = append(deals, v.deal(miss))
	}
	return deals
}

// movable reports whether the mark is a visible limit that the option misses only by some amount or time.
func (v *View) movable(m mark, option int) bool {
	if m.limit < 0 {
		return false
	}
	limit := &v.limits[m.limit]
	for _, culprit := range culprits(v.table, *limit.rule.Predicate, option, limit.words.Zone) {
		for comparison := range culprit.Comparisons() {
			index, ok := v.table.Attribute(comparison.AttributeID)
			if !ok || !v.table.Attributes[index].Type.Ordered() || unlimited(v.table.Cell(option, index).Value) || unlimited(comparison.Value) {
				return false
			}
		}
	}
	return true
}

func unlimited(value problem.Value) bool {
	number, ok := value.(problem.Number)
	return ok && number.IsUnlimited()
}

func (v *View) nearMiss(option int) nearMiss {
	miss := nearMiss{option: option}
	for _, m := range v.marksOf(option) {
		limit := &v.limits[m.limit]
		for _, culprit := range culprits(v.table, *limit.rule.Predicate, option, limit.words.Zone) {
			short, share := shortfall{limit: m.limit, predicate: culprit}, 1.0
			if index, ok := v.table.Attribute(culprit.AttributeID); ok {
				value, known := v.table.Cell(option, index).Value.(problem.Number)
				if over, bound := overshoot(v.table, culprit, option, limit.words.Zone); known && over != 0 {
					short.value, short.over = value, over
					short.bound, _ = bound.(problem.Number)
					a, b := value.InexactFloat64(), short.bound.InexactFloat64()
					share = math.Abs(a-b) / max(math.Abs(a), math.Abs(b), math.SmallestNonzeroFloat64)
				}
			}
			miss.shortfalls, miss.distance = append(miss.shortfalls, short), miss.distance+share
		}
	}
	return miss
}

func (v *View) deal(miss nearMiss) Deal {
	deal := Deal{CandidateID: v.Option(miss.option).ID}
	var changes, details []string
	for _, short := range miss.shortfalls {
		move, change, detail := v.move(short)
		deal.Moves, changes, details = append(deal.Moves, move), appendNew(changes, change), append(details, detail)
	}
	if len(changes) < len(details) {
		changes = []string{phrase.Count(len(details), "change")}
	}
	would := "would"
	if v.mayStayUndecided(miss.option) {
		would = "might"
	}
	deal.Text = fmt.Sprintf("%s %s open %s (%s)", phrase.And(changes), would, v.Name(miss.option), strings.Join(details, "; "))
	return deal
}

// mayStayUndecided reports whether a missing fact leaves a visible limit open for the option, or could leave a hidden one.
func (v *View) mayStayUndecided(option int) bool {
	lacking := func(column *problem.Column) bool { return column.State(option) != problem.Known }
	if !v.complete && slices.ContainsFunc(v.table.Columns, lacking) {
		return true
	}
	return slices.ContainsFunc(v.limits, func(limit limit) bool {
		return v.table.Holds(limit.rule, option, limit.words.Zone) == problem.Maybe
	})
}

func (v *View) move(short shortfall) (move Move, change, detail string) {
	limit := &v.limits[short.limit]
	move = Move{AttributeID: short.predicate.AttributeID}
	if limit.listed {
		move.RuleID = limit.rule.ID
	}
	if limit.side != none {
		move.PartyID = v.sides[limit.side].party.ID
	}
	whose := v.owner(limit.side).whose
	if short.over == 0 {
		return move, "easing one limit", whose + " “" + limit.words.Predicate(short.predicate) + "”"
	}
	attribute := limit.words.attribute(move.AttributeID)
	move.From, move.To = attribute.Format(short.bound, ""), attribute.Format(short.value, "")
	move.By = attribute.Format(problem.Number{Decimal: short.value.Sub(short.bound.Decimal).Abs()}, "")
	way, verb, noun := " more", "raising", " limit"
	if short.over < 0 {
		way, verb, noun = " less", "lowering", " minimum"
	}
	if short.value.Equal(short.bound.Decimal) {
		return move, "allowing exactly " + move.To, whose + " " + attribute.Name() + noun
	}
	change = move.By + way
	if attribute.Type != problem.TypeMoney && attribute.Type != problem.TypeDuration && attribute.Unit == "" {
		// A bare number has no unit to say what there would be more of.
		change = verb + " a" + noun + " by " + move.By
	}
	return move, change, whose + " " + attribute.Name() + noun + ", from " + move.From + " to " + move.To
}
