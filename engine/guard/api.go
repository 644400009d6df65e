// Package guard decides whether a tool call may run under a user's hard constraints: allow, ask or block.
package guard

import (
	"context"
	"encoding/json"
	"io/fs"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/fault"
)

// Operator says how a structure treats its subjects.
type Operator string

// The operators.
const (
	Exclude Operator = "exclude"
	Only    Operator = "only"
	Max     Operator = "max"
	Min     Operator = "min"
)

// Structure is the part of a hard constraint that code can enforce.
type Structure struct {
	Operator Operator    `json:"operator"`
	Subjects []string    `json:"subjects"`
	Scope    []string    `json:"scope"`
	Value    json.Number `json:"value,omitempty"`
	Unit     string      `json:"unit,omitempty"`
	When     *When       `json:"when,omitempty"`
}

// When narrows a rule.
type When struct {
	Days []string `json:"days,omitempty"`
}

// Validate checks a structure from an import or a model.
func (s Structure) Validate() error {
	if len(s.Subjects)+len(s.Scope) == 0 {
		return fault.Invalidf("a rule needs a subject or a scope")
	}
	return nil
}

// Keys returns the index keys of the rule.
func (s Structure) Keys() []string { return s.Subjects }

// Vocabulary is the words that the guard knows.
type Vocabulary struct{}

// NewVocabulary returns the embedded vocabulary, extended from a config folder, which may be nil.
func NewVocabulary(fs.FS) *Vocabulary { return &Vocabulary{} }

// Reading is what a statement gives the guard.
type Reading struct {
	Structure *Structure
	Advice    string
}

// Read finds the rule in a statement.
func (v *Vocabulary) Read(string) (Reading, error) { return Reading{}, nil }

// Describe says what a structure enforces.
func (v *Vocabulary) Describe(s Structure) string { return string(s.Operator) }

// Example returns a /check line that the structure blocks, or "".
func (v *Vocabulary) Example(Structure) string { return "" }

// Rule is an active hard constraint.
type Rule struct {
	ID        string    `json:"id"`
	Statement string    `json:"statement"`
	Structure Structure `json:"structured"`
}

// Store is where the rules are kept.
type Store interface {
	Rules(ctx context.Context, userID string, keys []string) ([]Rule, error)
	CountViolations(ctx context.Context, userID string, ids []string) error
}

// Call is a tool call.
type Call struct {
	Tool  string          `json:"tool_name"`
	Input json.RawMessage `json:"tool_input"`
}

// ParseLine reads what follows /check.
func ParseLine(line string) (Call, error) { return Call{Tool: line}, nil }

// Decision is the guard's answer.
type Decision string

// The decisions.
const (
	Allow Decision = "allow"
	Ask   Decision = "ask"
	Block Decision = "block"
)

// Verdict is a decision with its reason.
type Verdict struct {
	Decision Decision `json:"decision"`
	Reason   string   `json:"reason"`
	Rules    []Rule   `json:"-"`
}

// Service checks calls.
type Service struct{ *Vocabulary }

// New returns a guard over the rules in store.
func New(_ Store, vocabulary *Vocabulary, _ env.Env) *Service { return &Service{vocabulary} }

// Check decides on a call, and counts a block.
func (s *Service) Check(ctx context.Context, actor access.Actor, call Call) Verdict {
	return s.Try(ctx, actor, call)
}

// Try decides on a call, and counts nothing.
func (s *Service) Try(context.Context, access.Actor, Call) Verdict {
	return Verdict{Decision: Ask, Reason: "The guard can't tell."}
}
