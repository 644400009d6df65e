// Package spec is a problem as JSON: the pieces that a caller writes, the compiled problem, and the way between them
// and the values of package problem. Every piece round-trips, so sessions and drafts store them as they are.
//
// A literal means nothing until it meets its attribute, so the pieces keep literals as raw JSON. A Schema binds them
// to values, checking them as it goes, and writes values back.
package spec

import (
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/problem"
	"parley/engine/wire"
)

// Literal is one JSON value, with its digits as they were written.
type Literal = jsontext.Value

// The most items that a list may have, besides those that package problem bounds.
const (
	MaxEvidence = 1_000
	// MaxItems bounds each list of rules, predicates, terms, steps or outcomes.
	MaxItems = 10_000
)

// Attributes is a list of bounded length.
type Attributes []problem.Attribute

// Candidates is a list of bounded length.
type Candidates []Candidate

// Parties is a list of bounded length.
type Parties []Party

// Dossier is a list of evidence of bounded length.
type Dossier []Evidence

// List is a list of at most MaxItems.
type List[T any] []T

// UnmarshalJSONFrom stops at the bound.
func (a *Attributes) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return wire.List(d, a, problem.MaxAttributes, "attributes")
}

// UnmarshalJSONFrom stops at the bound.
func (c *Candidates) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return wire.List(d, c, problem.MaxOptions, "options")
}

// UnmarshalJSONFrom stops at the bound.
func (p *Parties) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return wire.List(d, p, problem.MaxParties, "parties")
}

// UnmarshalJSONFrom stops at the bound.
func (e *Dossier) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return wire.List(d, e, MaxEvidence, "items of evidence for a party")
}

// UnmarshalJSONFrom stops at the bound.
func (l *List[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return wire.List(d, l, MaxItems, "items in this list")
}

// Candidate is an option with its facts.
type Candidate struct {
	problem.Option
	Facts Facts `json:"facts,omitzero"`
}

// Party is one side, as its agent sent it.
type Party struct {
	ID       string  `json:"party_id"`
	Label    string  `json:"label,omitempty"`
	Timezone string  `json:"timezone,omitempty"`
	Evidence Dossier `json:"evidence,omitempty"`
}

// Evidence is one thing that a side sent: words, or for the structured kind, data.
type Evidence struct {
	ID              string               `json:"evidence_id,omitempty"`
	Kind            problem.EvidenceKind `json:"kind"`
	Text            string               `json:"text,omitempty"`
	SaidBy          string               `json:"said_by,omitempty"`
	Source          string               `json:"source,omitempty"`
	Authority       string               `json:"authority,omitempty"`
	MatterRelevance string               `json:"matter_relevance,omitempty"`
	Visibility      problem.Visibility   `json:"visibility,omitempty"`
	VisibleTo       []string             `json:"visible_to,omitempty"`
	ContainsOptions bool                 `json:"contains_options,omitzero"`

	Rules            List[Rule]            `json:"rules,omitempty"`
	Facts            List[Fact]            `json:"facts,omitempty"`
	NamedPreferences List[NamedPreference] `json:"named_preferences,omitempty"`
}

// Fact is a claim about one cell.
type Fact struct {
	CandidateID string  `json:"candidate_id"`
	AttributeID string  `json:"attribute_id"`
	Value       Literal `json:"value,omitzero"`
	Quote       string  `json:"quote,omitempty"`
	EvidenceID  string  `json:"evidence_id,omitempty"`
}

// Rule is a limit, a preference or a score; see problem.Rule.
type Rule struct {
	ID          string             `json:"rule_id,omitempty"`
	Kind        problem.RuleKind   `json:"kind,omitempty"`
	Predicate   *Predicate         `json:"predicate,omitempty"`
	When        *Predicate         `json:"when,omitempty"`
	AttributeID string             `json:"attribute_id,omitempty"`
	Direction   problem.Direction  `json:"direction,omitempty"`
	Target      Literal            `json:"target,omitzero"`
	Order       List[Literal]      `json:"order,omitempty"`
	Terms       List[Term]         `json:"terms,omitempty"`
	Priority    *int               `json:"priority,omitempty"`
	Status      problem.RuleStatus `json:"status,omitempty"`
	Basis       problem.Basis      `json:"basis,omitempty"`
	Quote       string             `json:"quote,omitempty"`
	Label       string             `json:"label,omitempty"`
	Doubt       string             `json:"doubt,omitempty"`
	EvidenceIDs []string           `json:"evidence_ids,omitempty"`
}

// Term is one part of a score.
type Term struct {
	AttributeID string             `json:"attribute_id"`
	Weight      Literal            `json:"weight,omitzero"`
	Values      map[string]Literal `json:"values,omitzero"`
}

// Predicate is a comparison, or exactly one of the connectives.
type Predicate struct {
	AttributeID string          `json:"attribute_id,omitempty"`
	Op          problem.Op      `json:"op,omitempty"`
	Value       Literal         `json:"value,omitzero"`
	All         List[Predicate] `json:"all,omitzero"`
	Any         List[Predicate] `json:"any,omitzero"`
	Not         *Predicate      `json:"not,omitempty"`
}

// NamedPreference is an outcome that a party hopes for.
type NamedPreference struct {
	Name       string    `json:"name"`
	Predicate  Predicate `json:"predicate"`
	Label      string    `json:"label,omitempty"`
	PartyID    string    `json:"party_id,omitempty"`
	EvidenceID string    `json:"evidence_id,omitempty"`
}

// Decision says how to decide; see problem.Decision.
type Decision struct {
	InferencePolicy problem.InferencePolicy `json:"inference_policy,omitempty"`
	SelectionPolicy SelectionPolicy         `json:"selection_policy,omitzero"`
	OutsideOptionID string                  `json:"outside_option_id,omitempty"`
	PathSemantics   string                  `json:"path_semantics,omitempty"`
	Budget          problem.Budget          `json:"budget,omitzero"`
	History         List[Outcome]           `json:"history,omitempty"`
}

// SelectionPolicy holds the declared steps.
type SelectionPolicy struct {
	Kind  string     `json:"kind,omitempty"`
	Steps List[Step] `json:"steps,omitempty"`
}

// Step is one selection step; see problem.Step.
type Step struct {
	Kind        problem.StepKind      `json:"step"`
	Label       string                `json:"label,omitempty"`
	DeclaredBy  string                `json:"declared_by,omitempty"`
	Measure     string                `json:"measure,omitempty"`
	Attributes  []string              `json:"attributes,omitempty"`
	Cumulative  bool                  `json:"cumulative,omitzero"`
	Name        string                `json:"name,omitempty"`
	Preferences List[NamedPreference] `json:"preferences,omitempty"`
	AttributeID string                `json:"attribute_id,omitempty"`
	Direction   problem.Direction     `json:"direction,omitempty"`
	Target      Literal               `json:"target,omitzero"`
	Order       List[Literal]         `json:"order,omitempty"`
	PartyID     string                `json:"party_id,omitempty"`
	Keys        List[Rule]            `json:"keys,omitempty"`
}

// Outcome is one earlier decision.
type Outcome struct {
	Ref           string   `json:"ref,omitempty"`
	At            string   `json:"at,omitempty"`
	Lost          []string `json:"lost,omitempty"`
	Won           []string `json:"won,omitempty"`
	SelectedFacts Facts    `json:"selected_facts,omitzero"`
}

// CompiledParty is a party with the rules that were read from its evidence.
type CompiledParty struct {
	ID               string                    `json:"party_id"`
	Label            string                    `json:"label,omitempty"`
	Timezone         string                    `json:"timezone,omitempty"`
	Rules            []Rule                    `json:"rules"`
	NamedPreferences []NamedPreference         `json:"named_preferences,omitempty"`
	Unsupported      List[problem.Unsupported] `json:"unsupported"`
}
