package verify

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/solve"
)

// side is a party with its keys grouped by priority.
type side struct {
	problem.Party
	priorities [][]key
}

// key holds each option's place among the distinct costs on one rule, from 1; an unknown cost has place 0.
type key struct {
	rule   problem.Rule
	places []int32
}

func newSide(p *problem.Problem, party problem.Party) side {
	s := side{Party: party}
	for _, rule := range party.Keys(p.Decision.InferencePolicy) {
		if last := len(s.priorities) - 1; last >= 0 && s.priorities[last][0].rule.Level() == rule.Level() {
			s.priorities[last] = append(s.priorities[last], newKey(p.Table, rule, party.Timezone))
		} else {
			s.priorities = append(s.priorities, []key{newKey(p.Table, rule, party.Timezone)})
		}
	}
	return s
}

func newKey(table *problem.Table, rule problem.Rule, zone string) key {
	costs := make([]decimal.Decimal, len(table.Options))
	var sorted []int
	for option := range costs {
		if cost, known := table.Cost(rule, option, zone); known {
			costs[option], sorted = cost, append(sorted, option)
		}
	}
	slices.SortFunc(sorted, func(a, b int) int { return costs[a].Cmp(costs[b]) })
	places, place := make([]int32, len(costs)), int32(0)
	for i, option := range sorted {
		if i == 0 || !costs[option].Equal(costs[sorted[i-1]]) {
			place++
		}
		places[option] = place
	}
	return key{rule, places}
}

// compare is the definition of how one party finds a against b. It cites keys only when a is better.
func (s *side) compare(a, b int) solve.PartyProof {
	for _, keys := range s.priorities {
		var better []string
		worse := false
		for _, k := range keys {
			switch {
			case k.places[a] == 0 || k.places[b] == 0:
				return solve.PartyProof{PartyID: s.ID, Relation: solve.Undetermined}
			case k.places[a] < k.places[b]:
				better = append(better, k.rule.ID)
			case k.places[a] > k.places[b]:
				worse = true
			}
		}
		switch {
		case better != nil && worse:
			return solve.PartyProof{PartyID: s.ID, Relation: solve.Incomparable}
		case better != nil:
			return solve.PartyProof{PartyID: s.ID, Relation: solve.Better, Priority: keys[0].rule.Level(), RuleIDs: better}
		case worse:
			return solve.PartyProof{PartyID: s.ID, Relation: solve.Worse}
		}
	}
	return solve.PartyProof{PartyID: s.ID, Relation: solve.Equal}
}

// blockSize is how many options a block compares with another at once: one for each bit of a word.
const blockSize = 64

// block is compare for several options at once, which makes comparing many pairs quick enough.
// It has a ladder for each priority and key.
type block [][]ladder

// ladder holds the known places of a block's options on one key, in order.
type ladder struct {
	key
	rungs []int32
	// below[n] has a bit for each of the options on the first n rungs.
	below []uint64
}

func (s *side) newBlock(options []int) block {
	b := make(block, len(s.priorities))
	for i, keys := range s.priorities {
		for _, k := range keys {
			l := ladder{key: k, below: []uint64{0}}
			for _, option := range k.sorted(options) {
				if k.places[option] != 0 {
					l.rungs = append(l.rungs, k.places[option])
					l.below = append(l.below, l.below[len(l.below)-1]|1<<slices.Index(options, option))
				}
			}
			b[i] = append(b[i], l)
		}
	}
	return b
}

func (k key) sorted(options []int) []int {
	return slices.SortedFunc(slices.Values(options), func(a, b int) int { return cmp.Compare(k.places[a], k.places[b]) })
}

// compare returns a bit for each of the block's options that the party finds better than the other, and equal to it.
func (b block) compare(other int) (better, equal uint64) {
	equal = ^uint64(0)
	for _, ladders := range b {
		var lower uint64
		for i := range ladders {
			l := &ladders[i]
			from, tied := slices.BinarySearch(l.rungs, l.places[other])
			to := from
			if tied {
				to, _ = slices.BinarySearch(l.rungs, l.places[other]+1)
			}
			equal, lower = equal&l.below[to], lower|l.below[from]
		}
		better, equal = better|equal&lower, equal&^lower
	}
	return better, equal
}
