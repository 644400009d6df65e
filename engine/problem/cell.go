package problem

import "slices"

// State says how much is known of a cell.
type State uint8

// The four states. NotApplicable is only ever stated, never inferred.
const (
	Unknown State = iota
	Known
	Conflicted
	NotApplicable
)

func (s State) String() string {
	return [...]string{"unknown", "known", "conflicted", "not_applicable"}[s]
}

// Cell is one fact about one option. The zero Cell is unknown.
type Cell struct {
	State State
	// Value is set when the state is Known.
	Value Value
	// Claims holds what a conflicted cell's sources say. A known cell has them only to keep its quote or source.
	Claims []Claim
}

// Claim is one source's word on a fact.
type Claim struct {
	Value      Value
	Quote      string
	EvidenceID string
}

// KnownCell returns the cell that holds v.
func KnownCell(v Value) Cell { return Cell{State: Known, Value: v} }

// ClaimedCell returns the cell that the claims make: unknown with none, conflicted when they differ.
func ClaimedCell(claims ...Claim) Cell {
	switch {
	case len(claims) == 0:
		return Cell{}
	case slices.ContainsFunc(claims[1:], func(c Claim) bool { return !Equal(c.Value, claims[0].Value) }):
		return Cell{State: Conflicted, Claims: claims}
	case slices.ContainsFunc(claims, func(c Claim) bool { return c.Quote != "" || c.EvidenceID != "" }):
		return Cell{State: Known, Value: claims[0].Value, Claims: claims}
	}
	return KnownCell(claims[0].Value)
}

// Fact is a claim about a named cell, as evidence states it.
type Fact struct {
	CandidateID string
	AttributeID string
	Claim
}
