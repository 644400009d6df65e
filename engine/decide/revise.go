package decide

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// reviser makes the next version of a problem. It copies each part before it changes it.
type reviser struct {
	service *Service
	actor   access.Actor
	next    *problem.Problem
	// ownsTable is true once next has a table of its own.
	ownsTable bool
	read      []Side
}

// Apply returns the next version of a problem, and the sides that had to be read for it. It stores nothing.
// The path of a fault starts at the index of the op.
func (s *Service) Apply(ctx context.Context, actor access.Actor, base *problem.Problem, ops []Op) (*problem.Problem, []Side, error) {
	next := *base
	next.Version++
	next.Parties, next.OutcomeRules = slices.Clone(base.Parties), slices.Clone(base.OutcomeRules)
	next.Evidence, next.Diagnostics = slices.Clip(base.Evidence), slices.Clip(base.Diagnostics)
	for i := range next.Parties {
		next.Parties[i].Rules = slices.Clone(next.Parties[i].Rules)
	}
	r := reviser{service: s, actor: actor, next: &next}
	for i, op := range ops {
		if err := r.apply(ctx, op); err != nil {
			return nil, nil, invalidAt(err, i)
		}
	}
	if r.ownsTable {
		widenDomains(next.Table, 0)
	}
	fillOptionIDs(&next)
	if err := spec.Check(&next); err != nil {
		return nil, nil, fault.Invalidf("these ops would leave a fault at %s", err.Error())
	}
	return &next, r.read, nil
}

func (r *reviser) apply(ctx context.Context, op Op) (err error) {
	if err := cmp.Or(ctx.Err(), op.check()); err != nil {
		return err
	}
	if _, ok := r.next.Party(op.PartyID); op.PartyID != "" && !ok {
		return fault.At(spec.Unknown("party", op.PartyID, spec.PartyIDs(r.next)), "party_id")
	}
	switch op.Kind {
	case UpsertRule:
		return r.upsertRule(op)
	case SupersedeRule:
		return r.setStatus(op, problem.Superseded)
	case SetRuleStatus:
		return r.setStatus(op, op.Status)
	case SetFact:
		return r.setFact(op)
	case AddCandidate:
		return r.addCandidate(*op.Candidate)
	case RemoveCandidate:
		return r.removeCandidate(op.CandidateID)
	case AddEvidence:
		return r.addEvidence(ctx, op)
	case SetDecision:
		r.next.Decision, err = RuleSchema(r.next.Table).Decision(*op.Decision)
	}
	return fault.At(err, "decision")
}

// ruleLists returns the lists that an op's rule may be in: the party's, or with none named, every list.
func (r *reviser) ruleLists(partyID string) []*[]problem.Rule {
	if party, ok := r.next.Party(partyID); ok {
		return []*[]problem.Rule{&r.next.Parties[party].Rules}
	}
	lists := []*[]problem.Rule{&r.next.OutcomeRules}
	for i := range r.next.Parties {
		lists = append(lists, &r.next.Parties[i].Rules)
	}
	return lists
}

func (r *reviser) findRule(partyID, ruleID string) (list *[]problem.Rule, index int, err error) {
	var known []string
	for _, list := range r.ruleLists(partyID) {
		for i, rule := range *list {
			if rule.ID == ruleID {
				return list, i, nil
			}
			known = append(known, rule.ID)
		}
	}
	return nil, 0, fault.At(spec.Unknown("rule", ruleID, known), "rule_id")
}

// freshRuleID returns the first of id, id.2, id.3 and so on that no rule has.
func (r *reviser) freshRuleID(id string) string {
	fresh := id
	for n := 2; ; n++ {
		if _, _, err := r.findRule("", fresh); err != nil {
			return fresh
		}
		fresh = fmt.Sprintf("%s.%d", id, n)
	}
}

// upsertRule gives the old rule's id and evidence to the new, so that a private limit stays private.
func (r *reviser) upsertRule(op Op) error {
	id := cmp.Or(op.RuleID, op.Rule.ID)
	list, index, missing := r.findRule(op.PartyID, id)
	if missing != nil && (op.RuleID != "" || op.PartyID == "" && id != "") {
		return missing
	}
	if missing != nil && op.PartyID == "" {
		return fault.At(fault.Invalidf("a new rule needs the party that it belongs to"), "party_id")
	}
	bind := RuleSchema(r.next.Table).Rule
	if list == &r.next.OutcomeRules {
		bind = RuleSchema(r.next.Table).OutcomeRule
	}
	rule, err := bind(*op.Rule)
	if err != nil {
		return fault.At(err, "rule")
	}
	if !r.holdsEvidence(op.Rule.EvidenceIDs) {
		return fault.At(fault.Invalidf("the problem holds no such evidence; send it with add_evidence"), "rule", "evidence_ids")
	}
	rule.Basis, rule.ID = cmp.Or(rule.Basis, problem.BasisStructured), cmp.Or(rule.ID, id)
	if missing != nil {
		list = r.ruleLists(op.PartyID)[0]
		rule.ID = cmp.Or(rule.ID, r.freshRuleID(fmt.Sprintf("%s.v%d", op.PartyID, r.next.Version)))
	} else {
		old := &(*list)[index]
		old.Status, rule.EvidenceIDs = problem.Superseded, old.EvidenceIDs
		if old.ID == rule.ID {
			old.ID = r.freshRuleID(fmt.Sprintf("%s@v%d", old.ID, r.next.Version-1))
		}
	}
	*list = append(*list, rule)
	r.next.Diagnostics = append(r.next.Diagnostics, strangeValues(rule, RuleSchema(r.next.Table))...)
	return nil
}

func (r *reviser) holdsEvidence(ids []string) bool {
	return !slices.ContainsFunc(ids, func(id string) bool {
		return !slices.ContainsFunc(r.next.Evidence, func(evidence problem.Evidence) bool { return evidence.ID == id })
	})
}

func (r *reviser) setStatus(op Op, status problem.RuleStatus) error {
	list, index, err := r.findRule(op.PartyID, op.RuleID)
	if err := cmp.Or(err, fault.At(spec.CheckStatus(status), "status")); err != nil {
		return err
	}
	(*list)[index].Status = status
	if status == problem.Active {
		(*list)[index].Doubt = ""
	}
	return nil
}

func (r *reviser) setFact(op Op) error {
	option, ok := r.next.Table.Option(op.CandidateID)
	if !ok {
		return fault.At(spec.UnknownOption(r.next.Table, op.CandidateID), "candidate_id")
	}
	a, cell, err := bindFact(spec.SchemaOf(r.next.Table), spec.Fact{AttributeID: op.AttributeID, Value: op.Value, Quote: op.Quote})
	if err != nil {
		return err
	}
	if !r.ownsTable {
		r.next.Table, r.ownsTable = r.next.Table.Clone(), true
	}
	cell, noticed := borneOut(a, op.CandidateID, cell)
	attribute, _ := r.next.Table.Attribute(a.ID)
	r.next.Table.Set(option, attribute, cell)
	r.next.Diagnostics = append(r.next.Diagnostics, noticed...)
	return nil
}

func (r *reviser) addCandidate(candidate spec.Candidate) error {
	if _, taken := r.next.Table.Option(candidate.ID); taken {
		return fault.At(spec.Repeated("option", candidate.ID), "candidate", "candidate_id")
	}
	pool := &Pool{Table: r.next.Table, Diagnostics: r.next.Diagnostics, Dedupe: NoDedupe}
	if _, err := pool.Add([]spec.Candidate{candidate}); err != nil {
		return fault.At(below(err, 1), "candidate")
	}
	r.next.Table, r.next.Diagnostics, r.ownsTable = pool.Table, pool.Diagnostics, true
	if candidate.Origin == problem.Discovered && r.next.Coverage.CandidateScope == problem.ScopeSupplied {
		r.next.Coverage.CandidateScope = problem.ScopeDiscovered
	}
	return nil
}

func (r *reviser) removeCandidate(id string) error {
	removed, ok := r.next.Table.Option(id)
	if !ok {
		return fault.At(spec.UnknownOption(r.next.Table, id), "candidate_id")
	}
	r.next.Table, r.ownsTable = r.next.Table.Filter(func(option int) bool { return option != removed }), true
	return nil
}

func (r *reviser) addEvidence(ctx context.Context, op Op) error {
	index, _ := r.next.Party(op.PartyID)
	party := &r.next.Parties[index]
	var taken []string
	for _, evidence := range r.next.Evidence {
		if evidence.PartyID == party.ID {
			taken = append(taken, evidence.ID)
		}
	}
	if slices.Contains(taken, op.Evidence.ID) {
		return fault.At(spec.Repeated("evidence", op.Evidence.ID), "evidence", "evidence_id")
	}
	given := spec.Party{ID: party.ID, Label: party.Label, Timezone: party.Timezone, Evidence: spec.Dossier{*op.Evidence}}
	request := SideRequest{
		Context: r.next.Context, Pool: &Pool{Table: r.next.Table}, Party: Identified(given, taken...), MemoryGate: MemoryGate(r.next.MemoryGate),
	}
	if err := request.MemoryGate.Check(); err != nil {
		return fault.Invalidf("the problem's memory_gate: %w", err)
	}
	side, err := r.service.CompileSide(ctx, r.actor, request)
	if err != nil {
		return invalidAt(below(err, 2), "evidence")
	}
	added, err := RuleSchema(r.next.Table).Party(side.Party)
	if err != nil {
		return err
	}
	table, noticed, err := fill(r.next.Table, []Side{side})
	if err != nil {
		return err
	}
	localize(added.Rules, added.Timezone, table)
	Stress(party.Rules, added.Rules, side.Foremost, side.Indifferent)
	party.Timezone, party.Rules = added.Timezone, append(party.Rules, added.Rules...)
	party.NamedPreferences = slices.Concat(party.NamedPreferences, added.NamedPreferences)
	party.Unsupported = slices.Concat(party.Unsupported, added.Unsupported)
	r.next.Table, r.next.Evidence, r.read = table, append(r.next.Evidence, side.Evidence...), append(r.read, side)
	r.next.Diagnostics = slices.Concat(r.next.Diagnostics, side.Diagnostics, noticed)
	return nil
}
