package verify

import (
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

// block is compare for several options at once, which makes comparing all pairs quick enough.
type block struct {
	side *side
	// atMost holds, for each priority, key and place, a bit for each of the options whose place is known and no higher.
	atMost [][][]uint64
}

func (s *side) newBlock() *block {
	b := &block{side: s, atMost: make([][][]uint64, len(s.priorities))}
	for i, keys := range s.priorities {
		for _, k := range keys {
			b.atMost[i] = append(b.atMost[i], make([]uint64, slices.Max(k.places)+1))
		}
	}
	return b
}

func (b *block) load(options []int) {
	for i, keys := range b.side.priorities {
		for j, k := range keys {
			atMost := b.atMost[i][j]
			clear(atMost)
			for bit, option := range options {
				atMost[k.places[option]] |= 1 << bit
			}
			atMost[0] = 0
			var seen uint64
			for place, here := range atMost {
				seen |= here
				atMost[place] = seen
			}
		}
	}
}

// compare returns a bit for each of the loaded options that the party finds better than the other, and equal to it.
func (b *block) compare(other int) (better, equal uint64) {
	equal = ^uint64(0)
	for i, keys := range b.side.priorities {
		var lower uint64
		for j := range keys {
			place := keys[j].places[other]
			equal &= b.atMost[i][j][place]
			lower |= b.atMost[i][j][max(place-1, 0)]
		}
		better, equal = better|equal&lower, equal&^lower
	}
	return better, equal
}
