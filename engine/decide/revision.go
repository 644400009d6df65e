package decide

import (
	"maps"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/wire"
)

// Revision changes a problem. Its ops apply in order, and either all do or none.
type Revision struct {
	BaseVersion int           `json:"base_version"`
	Ops         spec.List[Op] `json:"ops"`
}

// OpKind names what an Op does.
type OpKind string

// The ops.
const (
	UpsertRule      OpKind = "upsert_rule"
	SupersedeRule   OpKind = "supersede_rule"
	SetRuleStatus   OpKind = "set_rule_status"
	SetFact         OpKind = "set_fact"
	AddCandidate    OpKind = "add_candidate"
	RemoveCandidate OpKind = "remove_candidate"
	AddEvidence     OpKind = "add_evidence"
	SetDecision     OpKind = "set_decision"
)

// Op is one change; its kind says which fields it uses. Money is in major units.
type Op struct {
	Kind        OpKind             `json:"op"`
	PartyID     string             `json:"party_id,omitempty"`
	Rule        *spec.Rule         `json:"rule,omitempty"`
	RuleID      string             `json:"rule_id,omitempty"`
	Status      problem.RuleStatus `json:"status,omitempty"`
	CandidateID string             `json:"candidate_id,omitempty"`
	AttributeID string             `json:"attribute_id,omitempty"`
	Value       spec.Literal       `json:"value,omitzero"`
	Quote       string             `json:"quote,omitempty"`
	Candidate   *spec.Candidate    `json:"candidate,omitempty"`
	Evidence    *spec.Evidence     `json:"evidence,omitempty"`
	Decision    *spec.Decision     `json:"decision,omitempty"`
}

func (op Op) check() error {
	// A field in brackets may be left out.
	forms := map[OpKind]string{
		UpsertRule: "rule [party_id] [rule_id]", SupersedeRule: "rule_id [party_id]", SetRuleStatus: "rule_id status [party_id]",
		SetFact: "candidate_id attribute_id value [quote]", AddCandidate: "candidate", RemoveCandidate: "candidate_id",
		AddEvidence: "party_id evidence", SetDecision: "decision",
	}
	if err := wire.Required(op.Kind, slices.Sorted(maps.Keys(forms))...); err != nil {
		return fault.At(err, "op")
	}
	given := map[string]bool{
		"party_id": op.PartyID != "", "rule": op.Rule != nil, "rule_id": op.RuleID != "", "status": op.Status != "",
		"candidate_id": op.CandidateID != "", "attribute_id": op.AttributeID != "", "value": op.Value != nil, "quote": op.Quote != "",
		"candidate": op.Candidate != nil, "evidence": op.Evidence != nil, "decision": op.Decision != nil,
	}
	fields := strings.Fields(forms[op.Kind])
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if required := slices.Contains(fields, name); given[name] != required && !slices.Contains(fields, "["+name+"]") {
			return fault.At(fault.Invalidf("%s takes %s", op.Kind, strings.Join(fields, ", ")), name)
		}
	}
	return nil
}
