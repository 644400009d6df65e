package verify

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

func (c *checker) dominated() error {
	proofs := map[string][]solve.PartyProof{}
	for _, proof := range c.report.Proofs {
		proofs[proof.ID] = proof.Parties
	}
	beaten := c.beaten()
	previous := -1
	for i, claim := range c.report.Dominated {
		path := fault.Path{"dominated", i}
		loser, loserExists := c.index[claim.CandidateID]
		winner, winnerExists := c.index[claim.By]
		switch {
		case !loserExists || loser <= previous || loser == c.outside || c.feasible[loser] == problem.False:
			return wrong(path, "%q does not belong here", claim.CandidateID)
		case !winnerExists || c.feasible[winner] != problem.True || beaten[claim.By]:
			return wrong(path, "%q is not a kept option, so it can't be a witness", claim.By)
		}
		proof, beats := c.beats(winner, loser)
		if !beats {
			return wrong(path, "%q does not beat %q", claim.By, claim.CandidateID)
		}
		if !slices.EqualFunc(proofs[claim.ProofID], proof, sameProof) {
			return wrong(path, "proof %q is not how the parties find %q against %q", claim.ProofID, claim.By, claim.CandidateID)
		}
		previous = loser
	}
	return nil
}

func (c *checker) beaten() map[string]bool {
	beaten := make(map[string]bool, len(c.report.Dominated))
	for _, claim := range c.report.Dominated {
		beaten[claim.CandidateID] = true
	}
	return beaten
}

func (c *checker) beats(a, b int) (proof []solve.PartyProof, beats bool) {
	for i := range c.sides {
		found := c.sides[i].compare(a, b)
		if found.Relation != solve.Better && found.Relation != solve.Equal {
			return nil, false
		}
		proof, beats = append(proof, found), beats || found.Relation == solve.Better
	}
	return proof, beats
}

func sameProof(a, b solve.PartyProof) bool {
	return a.PartyID == b.PartyID && a.Relation == b.Relation && a.Priority == b.Priority && slices.Equal(a.RuleIDs, b.RuleIDs)
}

// kept checks that the kept options are the feasible ones that are not beaten, and that nothing beats an option that is
// left standing. Beating is transitive, so it is enough to try the feasible options that are not beaten themselves.
func (c *checker) kept() error {
	beaten := c.beaten()
	standing := where(c.options, func(option int) bool { return c.feasible[option] != problem.False && !beaten[c.id(option)] })
	unbeaten := where(standing, func(option int) bool { return c.feasible[option] == problem.True })
	kept := unbeaten
	if !c.report.Completeness.Dominance {
		// A search that was cut short claims nothing of the options that it does not list.
		listed := map[string]bool{}
		for _, id := range c.report.KnownNondominated {
			listed[id] = true
		}
		kept = where(unbeaten, func(option int) bool { return listed[c.id(option)] })
		standing = kept
	}
	if err := c.same(c.report.KnownNondominated, kept, "known_nondominated"); err != nil {
		return err
	}
	var leading []key
	for _, side := range c.sides {
		if len(side.priorities) > 0 {
			leading = append(leading, side.priorities[0]...)
		}
	}
	if len(leading) == 0 {
		return nil
	}
	return c.noneBeats(c.distinct(unbeaten), c.distinct(standing), leading)
}

// distinct keeps one of each set of options that have the same place on every key, since they all compare alike.
func (c *checker) distinct(options []int) []int {
	seen := map[string]bool{}
	return where(options, func(option int) bool {
		var places []byte
		for _, side := range c.sides {
			for _, keys := range side.priorities {
				for _, k := range keys {
					places = binary.AppendVarint(places, int64(k.places[option]))
				}
			}
		}
		first := !seen[string(places)]
		seen[string(places)] = true
		return first
	})
}

// noneBeats tries every pair but those that a key of some party's first priority rules out: no option beats one that is
// ahead of it there. It halves the rivals by the next such key that tells the halves apart, and spares the worse half
// the options that are ahead of all of it.
func (c *checker) noneBeats(rivals, options []int, leading []key) error {
	if len(rivals) > blockSize {
		var k key
		for range leading {
			k, leading = leading[0], slices.Concat(leading[1:], leading[:1])
			if rivals = k.sorted(rivals); k.places[rivals[0]] < k.places[rivals[len(rivals)/2]] {
				break
			}
		}
		better, worse := rivals[:len(rivals)/2], rivals[len(rivals)/2:]
		if err := c.noneBeats(better, options, leading); err != nil {
			return err
		}
		return c.noneBeats(worse, where(options, func(option int) bool { return k.places[option] >= k.places[worse[0]] }), leading)
	}
	blocks := make([]block, len(c.sides))
	for i := range c.sides {
		blocks[i] = c.sides[i].newBlock(rivals)
	}
	for _, option := range options {
		if found := beating(blocks, option); found != 0 {
			return wrong(fault.Path{"dominated"}, "%q is missing: %q beats it", c.id(option), c.id(rivals[bits.TrailingZeros64(found)]))
		}
	}
	return nil
}

// beating returns a bit for each option in the blocks that beats the given one.
func beating(blocks []block, option int) uint64 {
	noWorseForAll, betterForOne := ^uint64(0), uint64(0)
	for _, block := range blocks {
		better, equal := block.compare(option)
		if noWorseForAll &= better | equal; noWorseForAll == 0 {
			break
		}
		betterForOne |= better
	}
	return noWorseForAll & betterForOne
}
