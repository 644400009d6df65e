package solve

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"time"

	"parley/engine/problem"
)

// Report spells the result out with ids, in time and space linear in the options.
func (r *Result) Report() *Report {
	pairs, capped := r.Unresolved()
	report := &Report{
		Status: r.Status, SemanticsVersion: SemanticsVersion,
		CandidateScope:    cmp.Or(r.Problem.Coverage.CandidateScope, problem.ScopeSupplied),
		KnownNondominated: r.ids(r.Kept), Selection: r.reportSelection(),
		Acceptance: r.reportAcceptance(), PartyModels: r.reportModels(),
		UnresolvedPairs: mapped(pairs, r.reportPair), EvidenceRequests: r.reportRequests(pairs),
		Completeness: CompletenessReport{r.Complete, !capped && r.Complete.Dominance},
		Counters:     r.Counters, KernelUsage: r.kernel,
		Timing: Timing{SolveMS: float64(r.Elapsed) / float64(time.Millisecond)},
	}
	report.Feasibility, report.FeasibilityWitnesses = r.reportFeasibility()
	report.Dominated, report.Proofs = r.reportDominance()
	return report
}

// mapped never returns nil, so that an empty list is written as one.
func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (r *Result) id(option int) string { return r.Problem.Table.Options[option].ID }

func (r *Result) ids(options []int) []string { return mapped(options, r.id) }

func (r *Result) reportFeasibility() (Partition, []LimitWitness) {
	partition, witnesses := Partition{[]string{}, []string{}, []string{}}, []LimitWitness{}
	for option, feasible := range r.Feasible {
		switch id := r.id(option); {
		case option == r.Outside:
		case feasible == problem.True:
			partition.Feasible = append(partition.Feasible, id)
		case feasible == problem.False:
			partition.Infeasible = append(partition.Infeasible, id)
			witnesses = append(witnesses, r.witness(id, r.Broken(option)[0], LimitBroken))
		default:
			partition.Unknown = append(partition.Unknown, id)
			witnesses = append(witnesses, r.witness(id, r.Open(option)[0], LimitUndecided))
		}
	}
	return partition, witnesses
}

func (r *Result) witness(id string, limit Limit, reason Reason) LimitWitness {
	witness := LimitWitness{CandidateID: id, Reason: WorseThanOutside}
	if limit.Party != None {
		witness.PartyID = r.Problem.Parties[limit.Party].ID
	}
	if limit.Rule != nil {
		witness.Reason, witness.RuleID = reason, limit.Rule.ID
	}
	return witness
}

func (r *Result) reportDominance() ([]Domination, []Proof) {
	proofs, proofIDs := []Proof{}, map[string]string{}
	var pattern []byte
	var keys []int
	dominated := mapped(r.With(Beaten), func(option int) Domination {
		winner := r.BeatenBy(option)
		// Every party finds the winner better or equal, so the keys that decide are all that tells two proofs apart.
		pattern = pattern[:0]
		for _, side := range r.parties {
			_, keys = side.grounds(winner, option, keys[:0])
			for _, key := range keys {
				pattern = binary.AppendUvarint(pattern, uint64(key+1))
			}
			pattern = append(pattern, 0)
		}
		id, seen := proofIDs[string(pattern)]
		if !seen {
			id = "proof_" + strconv.Itoa(len(proofs)+1)
			proofIDs[string(pattern)], proofs = id, append(proofs, r.prove(id, winner, option))
		}
		return Domination{CandidateID: r.id(option), By: r.id(winner), ProofID: id}
	})
	return dominated, proofs
}

func (r *Result) prove(id string, winner, loser int) Proof {
	proof := Proof{ID: id}
	for party, side := range r.Problem.Parties {
		comparison := r.Compare(party, winner, loser)
		proof.Parties = append(proof.Parties, PartyProof{side.ID, comparison.Relation, comparison.Priority, ruleIDs(comparison.Keys)})
	}
	return proof
}

func ruleIDs(rules []problem.Rule) (ids []string) {
	for _, rule := range rules {
		ids = append(ids, rule.ID)
	}
	return ids
}

func (r *Result) reportSelection() SelectionReport {
	selection := SelectionReport{
		Label: Procedural, Tie: r.Selection.Tie, Remaining: r.ids(r.Selection.Remaining), Steps: mapped(r.Selection.Steps, r.reportStep),
	}
	if r.Selection.Selected != None {
		selection.SelectedCandidateID = new(r.id(r.Selection.Selected))
	}
	return selection
}

func (r *Result) reportStep(result StepResult) StepReport {
	return StepReport{
		Step: result.Step.Kind, Label: result.Step.Label, DeclaredBy: result.Step.DeclaredBy,
		Considered: r.ids(result.Considered), Kept: r.ids(result.Kept), SetAside: r.ids(result.SetAside),
		Compared: mapped(result.Units, func(unit problem.Attribute) string { return unit.ID }),
		Values: mapped(result.Values, func(values []problem.Value) []*string {
			written := make([]*string, len(values))
			for i, value := range values {
				if value != nil {
					written[i] = new(result.Units[i].Plain(value))
				}
			}
			return written
		}),
	}
}

func (r *Result) reportAcceptance() []Acceptance {
	if r.Outside == None {
		return []Acceptance{}
	}
	return mapped(r.Kept, func(option int) Acceptance {
		acceptance := Acceptance{r.id(option), make([]PartyRelation, len(r.parties))}
		for party, side := range r.Problem.Parties {
			acceptance.Parties[party] = PartyRelation{side.ID, r.Acceptance(party, option)}
		}
		return acceptance
	})
}

func (r *Result) reportModels() []PartyModel {
	models := mapped(r.Problem.Parties, func(side problem.Party) PartyModel { return PartyModel{PartyID: side.ID, Status: ModelComplete} })
	for _, party := range r.Partial {
		models[party].Status = ModelPartial
	}
	for _, found := range r.Inconsistent {
		model := &models[found.Party]
		model.Status = ModelInconsistent
		model.RuleIDs = appendNew(model.RuleIDs, ruleIDs(found.Rules)...)
	}
	return models
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (r *Result) reportPair(pair Pair) UnresolvedPair {
	reported := UnresolvedPair{CandidateID: r.id(pair.Option), RivalID: r.id(pair.Rival), Reason: LimitUndecided}
	for party, side := range r.parties {
		if relation, _ := side.compare(pair.Rival, pair.Option); relation == Undetermined {
			reported.Reason, reported.PartyIDs = KeyUnknown, append(reported.PartyIDs, r.Problem.Parties[party].ID)
		}
	}
	return reported
}

func (r *Result) reportRequests(pairs []Pair) []EvidenceRequest {
	unknownKeys := map[int][]problem.Rule{}
	for _, pair := range pairs {
		for party := range r.parties {
			if comparison := r.Compare(party, pair.Rival, pair.Option); comparison.Relation == Undetermined {
				unknownKeys[pair.Option] = append(unknownKeys[pair.Option], comparison.Keys...)
				unknownKeys[pair.Rival] = append(unknownKeys[pair.Rival], comparison.Keys...)
			}
		}
	}
	requests := []EvidenceRequest{}
	for option, verdict := range r.Verdicts {
		rules := unknownKeys[option]
		if verdict == CantTell {
			for _, limit := range r.Open(option) {
				rules = append(rules, *limit.Rule)
			}
		}
		if missing := r.missing(option, rules); len(missing) > 0 {
			requests = append(requests, EvidenceRequest{r.id(option), missing})
		}
	}
	return requests
}

// missing lists the attributes that the rules name, and for which someone could supply the option's fact.
func (r *Result) missing(option int, rules []problem.Rule) (ids []string) {
	table := r.Problem.Table
	for _, rule := range rules {
		for _, id := range rule.Attributes() {
			if attribute, ok := table.Attribute(id); ok {
				if state := table.Columns[attribute].State(option); state == problem.Unknown || state == problem.Conflicted {
					ids = appendNew(ids, id)
				}
			}
		}
	}
	return ids
}
