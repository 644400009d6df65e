package explain

import (
	"slices"

	"parley/engine/problem"
)

// Proof is everything that the viewer may know of why one option has its verdict.
type Proof struct {
	Name     string
	Verdict  Verdict
	Sentence string
	// Checks holds every limit that the viewer may see, the broken ones first.
	Checks []Check
	// Against is the option that this one is compared with: the one that beats it, the pick, or its closest rival.
	// It is "" when there is none to name, and then Contrasts have only this option's values.
	Against   string
	Contrasts []Contrast
	// Beats counts the options that are beaten by this one, and Beaten names the first few.
	Beats  int
	Beaten string
}

// Check is one limit, tried on the option.
type Check struct {
	// Whose is a possessive such as "Ana's", and Facts is what the option has in the columns that the limit names.
	Whose, Limit, Facts string
	Holds               problem.Truth
}

// Contrast is one preference, with what it reads of the option and of the one that it is compared with.
type Contrast struct {
	Side, Preference string
	Own, Other       string
	// Relation is "better", "worse", "the same" or "can't tell".
	Relation string
}

// Proof spells out one option's verdict.
func (v *View) Proof(option int) Proof {
	proof := Proof{Name: v.Name(option), Verdict: v.verdicts[option], Sentence: v.Sentence(option)}
	if proof.Verdict != NoDeal {
		proof.Checks = v.checks(option)
	}
	other := v.opponent(option)
	if other >= 0 {
		proof.Against = v.Name(other)
	}
	for _, key := range v.listedKeys() {
		contrast := Contrast{Side: v.sides[key.side].name, Preference: key.words.Rule(key.rule), Own: key.text(option)}
		if other >= 0 {
			contrast.Other, contrast.Relation = key.text(other), "can't tell"
			if order, known := key.compare(option, other); known {
				contrast.Relation = [...]string{"better", "the same", "worse"}[order+1]
			}
		}
		proof.Contrasts = append(proof.Contrasts, contrast)
	}
	beaten := slices.DeleteFunc(v.With(Beaten), func(other int) bool { return int(v.rivals[other]) != option })
	proof.Beats, proof.Beaten = len(beaten), v.some(beaten, 3)
	return proof
}

func (v *View) checks(option int) []Check {
	var checks []Check
	for i := range v.limits {
		limit := &v.limits[i]
		holds := v.table.Holds(limit.rule, option, limit.words.Zone)
		if limit.listed || holds != problem.True {
			checks = append(checks, Check{
				Whose: v.owner(limit.side).whose, Limit: limit.words.Rule(limit.rule), Holds: holds,
				Facts: v.facts(limit.rule.Attributes(), option, limit.words.Zone),
			})
		}
	}
	slices.SortStableFunc(checks, func(a, b Check) int { return int(a.Holds - b.Holds) })
	return checks
}

func (v *View) opponent(option int) int {
	if option == v.pick {
		for _, s := range slices.Backward(v.steps) {
			if s.runnerUp >= 0 {
				return s.runnerUp
			}
		}
	}
	if v.rivals[option] != none || option == v.pick || v.verdicts[option] == CrossedOut {
		return int(v.rivals[option])
	}
	return v.pick
}
