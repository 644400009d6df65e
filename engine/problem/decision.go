package problem

import (
	"math"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decision says how a problem is to be decided.
type Decision struct {
	InferencePolicy InferencePolicy
	// Steps are the declared selection steps, in order. With none, nothing is picked.
	Steps []Step
	// OutsideOptionID names the option that stands for no deal.
	OutsideOptionID string
	Budget          Budget
	// History holds earlier outcomes, oldest first.
	History []Outcome
}

// InferencePolicy says whether hypotheses count.
type InferencePolicy string

// The policies; "" is ConfirmedOnly.
const (
	ConfirmedOnly     InferencePolicy = "confirmed_only"
	IncludeHypotheses InferencePolicy = "include_hypotheses"
)

// Budget bounds the work of solving; nil is no bound.
type Budget struct {
	MaxComparisons *int64 `json:"max_comparisons,omitempty"`
	MaxMS          *int64 `json:"max_ms,omitempty"`
}

// StepKind names a selection step.
type StepKind string

// The selection steps.
const (
	MinimizeMax       StepKind = "minimize_max"
	MaximizeMin       StepKind = "maximize_min"
	Equalize          StepKind = "equalize"
	FewestViolations  StepKind = "fewest_violations"
	PriorityByHistory StepKind = "priority_by_history"
	FewestChanges     StepKind = "fewest_changes"
	Prefer            StepKind = "prefer"
	PartyPriority     StepKind = "party_priority"
	StableID          StepKind = "stable_id"
	Balanced          StepKind = "balanced"
)

// Step is one declared way of narrowing the kept options. Its kind says which fields it uses.
type Step struct {
	Kind       StepKind
	Label      string
	DeclaredBy string

	// Measure or Attributes names the per-party values of a fairness step; FewestChanges uses Attributes too.
	Measure    string
	Attributes []string
	// Cumulative adds each party's totals from the whole history.
	Cumulative bool

	// Name picks named preferences, and Preferences gives some inline.
	Name        string
	Preferences []NamedPreference

	// Keys are preference rules in lexicographic order: one for Prefer, and for PartyPriority those of PartyID
	// (with none, that party's own keys by priority).
	Keys    []Rule
	PartyID string
}

// Outcome is one earlier decision.
type Outcome struct {
	Ref  string
	At   time.Time
	Lost []string
	Won  []string
	// SelectedFacts holds the known facts of the option that was picked, by attribute id.
	SelectedFacts map[string]Value
}

// UnmarshalJSONFrom takes any number, since many clients write a thousand as 1000.0 or 1e3. A fraction is rounded
// away from zero.
func (b *Budget) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var given struct {
		MaxComparisons *float64 `json:"max_comparisons"`
		MaxMS          *float64 `json:"max_ms"`
	}
	err := json.UnmarshalDecode(decoder, &given)
	b.MaxComparisons, b.MaxMS = wholeBound(given.MaxComparisons), wholeBound(given.MaxMS)
	return err
}

// largestBound is never reached, and as milliseconds still fits a time.Duration.
const largestBound = 1e12

func wholeBound(bound *float64) *int64 {
	if bound == nil {
		return nil
	}
	return new(int64(math.Copysign(math.Ceil(min(math.Abs(*bound), largestBound)), *bound)))
}
