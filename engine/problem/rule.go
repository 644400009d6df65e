package problem

import (
	"slices"

	"github.com/shopspring/decimal"
)

// RuleKind says whether a rule crosses options out or compares them.
type RuleKind string

// The kinds of rule. A preference and a score are each one comparison key.
const (
	Limit      RuleKind = "limit"
	Preference RuleKind = "preference"
	Score      RuleKind = "score"
)

// RuleStatus says whether a rule counts.
type RuleStatus string

// The statuses. A hypothesis raises a question and decides nothing, unless the inference policy includes it.
const (
	Active     RuleStatus = "active"
	Hypothesis RuleStatus = "hypothesis"
	Superseded RuleStatus = "superseded"
)

// Basis says how a rule came from its evidence.
type Basis string

// The bases.
const (
	BasisStated     Basis = "stated"
	BasisInstructed Basis = "instructed"
	BasisSummarized Basis = "summarized"
	BasisInferred   Basis = "inferred"
	BasisRecorded   Basis = "recorded"
	BasisStructured Basis = "structured"
	BasisClaimed    Basis = "third_party_claim"
)

// Direction is which end of an attribute is better.
type Direction string

// The directions.
const (
	Min Direction = "min"
	Max Direction = "max"
)

// Rule is one limit, preference or score of a party.
type Rule struct {
	ID     string
	Kind   RuleKind
	Status RuleStatus
	Basis  Basis
	// Quote is the words that the rule was read from.
	Quote       string
	EvidenceIDs []string
	// Label is plain words for a rule that was given as data.
	Label string
	// Doubt says why the rule is only a hypothesis.
	Doubt string

	// Predicate is what a limit requires, or what a preference would like to be true.
	Predicate *Predicate
	// When is a limit's condition: the limit holds as any[not When, Predicate].
	When *Predicate

	// A preference without a predicate has AttributeID and one of Direction, Target and Order.
	AttributeID string
	Direction   Direction
	// Target is the best value; nearer is better.
	Target Value
	// Order lists values best first; those that it leaves out tie last.
	Order []Value

	// Terms are the parts of a score.
	Terms []Term
	// Priority ranks a party's keys; 1 matters most, and 0 means 1.
	Priority int
}

// Term is one part of a score: a weight times a number (money in major units, a duration in its attribute's unit),
// or times the worth of a category.
type Term struct {
	AttributeID string
	Weight      decimal.Decimal
	// Values gives the worth of each category, by its Fold; one that is left out is worth 0.
	Values map[string]decimal.Decimal
}

// NamedPreference is an outcome that a party hopes for. Only selection steps read it.
type NamedPreference struct {
	Name       string
	Label      string
	Predicate  Predicate
	EvidenceID string
	// PartyID is set only on one written inline in a step; otherwise it belongs to the party that holds it.
	PartyID string
}

// Level is the rule's priority, counted from 1.
func (r Rule) Level() int { return max(r.Priority, 1) }

// Counts reports whether the rule decides anything under the policy.
func (r Rule) Counts(policy InferencePolicy) bool {
	return r.Status == Active || r.Status == "" || r.Status == Hypothesis && policy == IncludeHypotheses
}

// Comparisons lists the comparisons in the rule's predicate, and then those in its condition.
func (r Rule) Comparisons() []Predicate {
	var comparisons []Predicate
	for _, predicate := range []*Predicate{r.Predicate, r.When} {
		if predicate != nil {
			comparisons = slices.AppendSeq(comparisons, predicate.Comparisons())
		}
	}
	return comparisons
}

// Attributes lists the ids of the attributes that the rule names, each once.
func (r Rule) Attributes() []string {
	var ids []string
	add := func(id string) {
		if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	add(r.AttributeID)
	for _, term := range r.Terms {
		add(term.AttributeID)
	}
	for _, comparison := range r.Comparisons() {
		add(comparison.AttributeID)
	}
	return ids
}
