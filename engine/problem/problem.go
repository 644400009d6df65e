// Package problem is the compiled form of a decision: attributes, a table of options with exact values, and each
// party's rules. In memory, money is always in major units and a duration in seconds; only the JSON differs.
package problem

import "time"

// The sizes that a problem may have. Input past one is refused before it is allocated.
const (
	MaxOptions    = 250_000
	MaxAttributes = 200
	MaxParties    = 100
	// MaxNesting bounds the depth of a predicate.
	MaxNesting = 32
	// MaxDigits and MaxExponent bound a number's digits and its power of ten.
	MaxDigits   = 60
	MaxExponent = 60
	// MaxIntervalLength bounds an interval, whose days are walked one by one.
	MaxIntervalLength = 10 * 366 * 24 * time.Hour
)

// Problem is everything that the solver needs. It is treated as immutable once compiled.
type Problem struct {
	Version int
	Context string
	// Kind is what the caller calls the decision: plan, split, deal or unknown. Nothing is decided by it.
	Kind    string
	Table   *Table
	Parties []Party
	// OutcomeRules are limits that belong to no party and that everyone sees.
	OutcomeRules []Rule
	Evidence     []Evidence
	Decision     Decision
	Coverage     Coverage
	// MemoryGate is the mode under which the evidence was read, and so any that a revision adds.
	MemoryGate  string
	Diagnostics []Diagnostic
}

// Party is one side of a decision, as compiled.
type Party struct {
	ID    string
	Label string
	// Timezone is an IANA name, or "".
	Timezone         string
	Rules            []Rule
	NamedPreferences []NamedPreference
	Unsupported      []Unsupported
}

// Name is how the party is called in a sentence.
func (p Party) Name() string {
	if p.Label != "" {
		return p.Label
	}
	return p.ID
}

// Party returns the index of the party with the given id.
func (p *Problem) Party(id string) (int, bool) {
	for i := range p.Parties {
		if p.Parties[i].ID == id {
			return i, true
		}
	}
	return 0, false
}

// Unsupported is a wish that could not become a rule.
type Unsupported struct {
	Text   string `json:"text"`
	Reason string `json:"reason"`
	// Suggestion is a way to say it that would work.
	Suggestion string `json:"suggestion,omitempty"`
	// Column is the column that would hold what the wish names, when there is none yet.
	Column     *Attribute `json:"column,omitempty"`
	EvidenceID string     `json:"evidence_id,omitempty"`
}

// Coverage says how much of the world the options stand for.
type Coverage struct {
	CandidateScope Scope  `json:"candidate_scope"`
	Note           string `json:"note,omitempty"`
}

// Scope is the value of Coverage.CandidateScope.
type Scope string

// The scopes.
const (
	ScopeSupplied   Scope = "supplied"
	ScopeExhaustive Scope = "exhaustive"
	ScopeDiscovered Scope = "discovered_nonexhaustive"
)

// Diagnostic is something that compiling noticed and did not refuse.
type Diagnostic struct {
	Code        string `json:"code"`
	Message     string `json:"message"`
	CandidateID string `json:"candidate_id,omitempty"`
	AttributeID string `json:"attribute_id,omitempty"`
	PartyID     string `json:"party_id,omitempty"`
	EvidenceID  string `json:"evidence_id,omitempty"`
}
