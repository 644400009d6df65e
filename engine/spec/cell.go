package spec

import (
	"bytes"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// Claim is one source's word on a fact, before its value is bound.
type Claim struct {
	Value      Literal `json:"value"`
	Quote      string  `json:"quote"`
	EvidenceID string  `json:"evidence_id"`
}

// cellLiteral is any object that a fact may be.
type cellLiteral struct {
	Claim
	Status string      `json:"status"`
	Claims List[Claim] `json:"claims"`
	Start  Literal     `json:"start"`
	End    Literal     `json:"end"`
}

// Stated is a fact taken apart.
type Stated struct {
	NotApplicable bool
	// Claims holds what is said of the fact: nothing when it is unknown.
	Claims []Claim
	// listed is true when the claims were written as a list, and wrapped when the one claim was written as an object.
	listed, wrapped bool
}

// State takes a fact apart: a bare value, null, {"value", "quote"}, {"claims"} or {"status"}.
func State(fact Literal) (Stated, error) {
	if fact.Kind() != '{' {
		return Stated{Claims: claimOf(Claim{Value: fact})}, nil
	}
	var given cellLiteral
	if err := wire.Unmarshal(fact, &given); err != nil {
		return Stated{}, err
	}
	if given.Start != nil || given.End != nil {
		return Stated{Claims: []Claim{{Value: fact}}}, nil
	}
	if err := wire.OneOf(given.Status, "known", "unknown", "conflicted", "not_applicable"); err != nil {
		return Stated{}, fault.At(err, "status")
	}
	stated := Stated{NotApplicable: given.Status == "not_applicable", Claims: claimOf(given.Claim), wrapped: true}
	if len(given.Claims) > 0 {
		if len(stated.Claims) > 0 {
			return Stated{}, fault.Invalidf("give a value or claims, not both")
		}
		stated.Claims, stated.listed = given.Claims, true
	}
	if valued := given.Status == "known" || given.Status == "conflicted"; given.Status != "" && valued != (len(stated.Claims) > 0) {
		return Stated{}, fault.At(fault.Invalidf("the status %s does not fit what else is said of this fact", given.Status), "status")
	}
	return stated, nil
}

// claimOf returns the claim alone, or none if it says nothing.
func claimOf(claim Claim) []Claim {
	if blank(claim.Value) {
		return nil
	}
	return []Claim{claim}
}

func blank(literal Literal) bool {
	return absent(literal) || literal.Kind() == '"' && len(bytes.TrimSpace(literal[1:len(literal)-1])) == 0
}

// Cell returns the cell that the fact makes, with each value bound by bind. A value that binds to nil says nothing.
func (s Stated) Cell(bind func(Literal) (problem.Value, error)) (problem.Cell, error) {
	if s.NotApplicable {
		return problem.Cell{State: problem.NotApplicable}, nil
	}
	var claims []problem.Claim
	for i, claim := range s.Claims {
		value, err := bind(claim.Value)
		switch {
		case err != nil && s.listed:
			return problem.Cell{}, fault.At(err, "claims", i, "value")
		case err != nil && s.wrapped:
			return problem.Cell{}, fault.At(err, "value")
		case err != nil:
			return problem.Cell{}, err
		case value != nil:
			claims = append(claims, problem.Claim{Value: value, Quote: claim.Quote, EvidenceID: claim.EvidenceID})
		}
	}
	return problem.ClaimedCell(claims...), nil
}

// Cell binds a fact in any of its forms.
func (s Schema) Cell(a problem.Attribute, fact Literal) (problem.Cell, error) {
	stated, err := State(fact)
	if err != nil {
		return problem.Cell{}, err
	}
	return stated.Cell(func(literal Literal) (problem.Value, error) { return s.claimed(a, literal) })
}

// appendCell writes a cell back. Inside a compiled problem every cell names its state.
func (s Schema) appendCell(out []byte, a problem.Attribute, cell problem.Cell) []byte {
	if cell.State == problem.Known && len(cell.Claims) == 0 && !s.minor {
		return s.appendValue(out, a, cell.Value)
	}
	out = appendText(append(out, `{"status":`...), cell.State.String())
	appendClaim := func(out []byte, claim problem.Claim) []byte {
		out = s.appendValue(append(out, `"value":`...), a, claim.Value)
		if claim.Quote != "" {
			out = appendText(append(out, `,"quote":`...), claim.Quote)
		}
		if claim.EvidenceID != "" {
			out = appendText(append(out, `,"evidence_id":`...), claim.EvidenceID)
		}
		return out
	}
	switch {
	case len(cell.Claims) > 1:
		out = appendList(append(out, `,"claims":`...), cell.Claims, func(out []byte, claim problem.Claim) []byte {
			return append(appendClaim(append(out, '{'), claim), '}')
		})
	case len(cell.Claims) == 1:
		out = appendClaim(append(out, ','), cell.Claims[0])
	case cell.State == problem.Known:
		out = appendClaim(append(out, ','), problem.Claim{Value: cell.Value})
	}
	return append(out, '}')
}

// FromFact writes a fact back.
func (s Schema) FromFact(fact problem.Fact) Fact {
	return Fact{
		CandidateID: fact.CandidateID, AttributeID: fact.AttributeID, Value: s.literalOf(fact.AttributeID, fact.Value),
		Quote: fact.Quote, EvidenceID: fact.EvidenceID,
	}
}

// Wraps reports whether an object has any member of a fact's forms, and so was meant as one.
func Wraps(object Literal) bool {
	for name := range Facts(object).All() {
		if slices.Contains([]string{"value", "quote", "status", "claims", "start", "end"}, name) {
			return true
		}
	}
	return false
}
