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

// KnownCell returns the cell that holds v. A Range is no one value, so its cell is conflicted.
func KnownCell(v Value) Cell {
	if _, ranged := v.(Range); ranged {
		return Cell{State: Conflicted, Claims: []Claim{{Value: v}}}
	}
	return Cell{State: Known, Value: v}
}

// ClaimedCell returns the cell that the claims make: unknown with none, conflicted when they differ or give a Range.
func ClaimedCell(claims ...Claim) Cell {
	switch {
	case len(claims) == 0:
		return Cell{}
	case Cell{Claims: claims}.Ranged(), slices.ContainsFunc(claims[1:], func(c Claim) bool { return !Equal(c.Value, claims[0].Value) }):
		return Cell{State: Conflicted, Claims: claims}
	case slices.ContainsFunc(claims, func(c Claim) bool { return c.Quote != "" || c.EvidenceID != "" }):
		return Cell{State: Known, Value: claims[0].Value, Claims: claims}
	}
	return KnownCell(claims[0].Value)
}

// Ranged reports whether the cell's first claim is a Range.
func (c Cell) Ranged() bool {
	if len(c.Claims) == 0 {
		return false
	}
	_, ranged := c.Claims[0].Value.(Range)
	return ranged
}

// Values lists the cell's value, or those of its claims. A Range gives both of its ends.
func (c Cell) Values() []Value {
	if c.State == Known {
		return []Value{c.Value}
	}
	var values []Value
	for _, claim := range c.Claims {
		if r, ranged := claim.Value.(Range); ranged {
			values = append(values, r.Low, r.High)
		} else {
			values = append(values, claim.Value)
		}
	}
	return values
}

// Fact is a claim about a named cell, as evidence states it.
type Fact struct {
	CandidateID string
	AttributeID string
	Claim
}
