package solve

import (
	"parley/engine/problem"
	"parley/engine/solve/front"
)

// SemanticsVersion changes whenever the same problem could get different verdicts.
const SemanticsVersion = "1"

// Report is the JSON form of a Result. Lists of ids are in the order of the options, and are never null.
type Report struct {
	Status           Status `json:"status"`
	SemanticsVersion string `json:"semantics_version"`
	// ContentHash is for the caller to set, since solving hashes nothing.
	ContentHash    string        `json:"content_hash,omitempty"`
	CandidateScope problem.Scope `json:"candidate_scope"`

	Feasibility Partition `json:"feasibility"`
	// FeasibilityWitnesses has one entry for each option that is infeasible or unknown.
	FeasibilityWitnesses []LimitWitness  `json:"feasibility_witnesses"`
	KnownNondominated    []string        `json:"known_nondominated"`
	Dominated            []Domination    `json:"dominated"`
	Selection            SelectionReport `json:"selection"`
	// Acceptance has one entry for each kept option, if there is an outside option.
	Acceptance       []Acceptance      `json:"acceptance"`
	PartyModels      []PartyModel      `json:"party_model_status"`
	UnresolvedPairs  []UnresolvedPair  `json:"unresolved_pairs"`
	EvidenceRequests []EvidenceRequest `json:"evidence_requests"`
	Proofs           []Proof           `json:"proofs"`

	Completeness CompletenessReport `json:"completeness"`
	Counters     Counters           `json:"counters"`
	KernelUsage  KernelUsage        `json:"kernel_usage"`
	Timing       Timing             `json:"timing"`
}

// Partition divides the options, all but the outside option, by their limits.
type Partition struct {
	Feasible   []string `json:"feasible"`
	Infeasible []string `json:"infeasible"`
	Unknown    []string `json:"unknown"`
}

// Reason says why an option is not feasible, or why a pair is not resolved.
type Reason string

// The reasons.
const (
	LimitBroken      Reason = "limit_broken"
	LimitUndecided   Reason = "limit_undecided"
	WorseThanOutside Reason = "worse_than_outside_option"
	KeyUnknown       Reason = "key_unknown"
)

// LimitWitness names the first limit that an option breaks, or if there is none, the first that is undecided.
type LimitWitness struct {
	CandidateID string `json:"candidate_id"`
	Reason      Reason `json:"reason"`
	// PartyID is empty for an outcome rule, and RuleID for the outside option.
	PartyID string `json:"party_id,omitempty"`
	RuleID  string `json:"rule_id,omitempty"`
}

// Domination says that one option is beaten by another.
type Domination struct {
	CandidateID string `json:"candidate_id"`
	By          string `json:"by"`
	ProofID     string `json:"proof_id"`
}

// Proof is how each party finds the winner against the loser. Pairs that compare alike share one.
type Proof struct {
	ID      string       `json:"proof_id"`
	Parties []PartyProof `json:"parties"`
}

// PartyProof is a Comparison with ids.
type PartyProof struct {
	PartyID  string   `json:"party_id"`
	Relation Relation `json:"relation"`
	Priority int      `json:"priority,omitzero"`
	RuleIDs  []string `json:"rule_ids,omitempty"`
}

// SelectionReport is a Selection with ids.
type SelectionReport struct {
	// Label is always Procedural.
	Label               string       `json:"label"`
	SelectedCandidateID *string      `json:"selected_candidate_id"`
	Tie                 bool         `json:"tie"`
	Remaining           []string     `json:"remaining"`
	Steps               []StepReport `json:"steps"`
}

// Procedural labels every selection: a pick follows from the declared steps, and is no claim that the option is best.
const Procedural = "procedural"

// StepReport is a StepResult with ids.
type StepReport struct {
	Step       problem.StepKind `json:"step"`
	Label      string           `json:"label,omitempty"`
	DeclaredBy string           `json:"declared_by,omitempty"`
	Considered []string         `json:"considered"`
	Kept       []string         `json:"kept"`
	SetAside   []string         `json:"set_aside"`
	// Compared names the entries of each list in Values.
	Compared []string `json:"compared"`
	// Values runs parallel to Considered. Each is written by Attribute.Plain, and is null if it is unknown.
	Values [][]*string `json:"values"`
}

// Acceptance is how each party finds an option against the outside option.
type Acceptance struct {
	CandidateID string          `json:"candidate_id"`
	Parties     []PartyRelation `json:"parties"`
}

// PartyRelation is one party's part of an Acceptance.
type PartyRelation struct {
	PartyID  string   `json:"party_id"`
	Relation Relation `json:"relation"`
}

// ModelStatus says how well a party's rules stand for it.
type ModelStatus string

// The statuses of a model. One that is both inconsistent and partial is inconsistent.
const (
	ModelComplete     ModelStatus = "complete"
	ModelPartial      ModelStatus = "partial"
	ModelInconsistent ModelStatus = "inconsistent"
)

// PartyModel is the status of one party's rules.
type PartyModel struct {
	PartyID string      `json:"party_id"`
	Status  ModelStatus `json:"status"`
	// RuleIDs lists the limits that contradict each other.
	RuleIDs []string `json:"rule_ids,omitempty"`
}

// UnresolvedPair is a Pair with ids.
type UnresolvedPair struct {
	CandidateID string `json:"candidate_id"`
	RivalID     string `json:"rival_id"`
	// Reason is KeyUnknown, with the parties that can't tell the two apart, or else LimitUndecided for the rival.
	Reason   Reason   `json:"reason"`
	PartyIDs []string `json:"party_ids,omitempty"`
}

// EvidenceRequest names missing facts of one option that leave its limits or an unresolved pair undecided.
type EvidenceRequest struct {
	CandidateID  string   `json:"candidate_id"`
	AttributeIDs []string `json:"attribute_ids"`
}

// CompletenessReport is Completeness, and whether unresolved_pairs lists them all.
type CompletenessReport struct {
	Completeness
	UnresolvedPairs bool `json:"unresolved_pairs"`
}

// KernelUsage says how the front was found: by which algorithm, and on how many axes.
type KernelUsage struct {
	Method front.Method `json:"method"`
	Axes   int          `json:"axes"`
}

// Timing covers everything from the compiled problem to verdicts, witnesses and the pick.
type Timing struct {
	SolveMS float64 `json:"solve_ms"`
}
