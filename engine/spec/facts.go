package spec

import (
	"bytes"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// Facts is a JSON object from attribute id to fact. It stays raw, since a map for each of 250,000 options would take
// many times the memory of the table that they become.
type Facts []byte

// MarshalJSON writes the object as it is.
func (f Facts) MarshalJSON() ([]byte, error) { return Literal(f).MarshalJSON() }

// mostFacts leaves room for the facts that no type fits, which are left out and so take no column.
const mostFacts = 10 * problem.MaxAttributes

// UnmarshalJSON is for encoding/json.
func (f *Facts) UnmarshalJSON(encoded []byte) error { return wire.Unmarshal(encoded, f) }

// UnmarshalJSONFrom keeps the object, and stops at the first fact past the bound.
func (f *Facts) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	kind := decoder.PeekKind()
	if kind != '{' {
		*f = nil
		if err := decoder.SkipValue(); err != nil || kind == 'n' {
			return err
		}
		return fault.Invalidf(`facts are an object such as {"price": 28}, not %s`, wire.Describe(kind))
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	out := append(make([]byte, 0, 512), '{')
	for count := 0; decoder.PeekKind() != '}'; count++ {
		if count == mostFacts {
			return fault.Invalidf("an option may have facts about at most %d attributes", problem.MaxAttributes)
		}
		for _, after := range []byte{':', ','} {
			part, err := decoder.ReadValue()
			if err != nil {
				return err
			}
			out = append(append(out, part...), after)
		}
	}
	*f = bytes.Clone(append(bytes.TrimSuffix(out, []byte{','}), '}'))
	_, err := decoder.ReadToken()
	return err
}

// All yields each attribute id with its fact, in the order written. A literal is valid only until the next.
func (f Facts) All() iter.Seq2[string, Literal] {
	return func(yield func(string, Literal) bool) {
		for name, literal := range new(FactScanner).Scan(f) {
			if !yield(string(name), literal) {
				return
			}
		}
	}
}

// With returns the facts with one of them added or replaced.
func (f Facts) With(attributeID string, fact Literal) Facts {
	var out []byte
	for id, literal := range f.All() {
		if id != attributeID {
			out = append(appendName(out, id), literal...)
		}
	}
	return append(append(appendName(out, attributeID), fact...), '}')
}

// appendName starts the next member of an object, and the object itself if out is empty.
func appendName(out []byte, name string) []byte {
	if len(out) == 0 {
		out = append(out, '{')
	} else {
		out = append(out, ',')
	}
	return append(appendText(out, name), ':')
}

// FactScanner walks the facts of many options with one set of buffers.
type FactScanner struct {
	source  bytes.Buffer
	decoder jsontext.Decoder
	name    []byte
}

// Scan yields each attribute id with its fact. Both are valid only until the next.
func (s *FactScanner) Scan(facts Facts) iter.Seq2[[]byte, Literal] {
	return func(yield func([]byte, Literal) bool) {
		s.source = *bytes.NewBuffer(facts)
		s.decoder.Reset(&s.source, jsontext.AllowDuplicateNames(true))
		// Facts were checked when they were decoded, so the only error is the end of the object.
		if _, err := s.decoder.ReadToken(); err != nil {
			return
		}
		for s.decoder.PeekKind() == '"' {
			name, _ := s.decoder.ReadValue()
			s.name, _ = jsontext.AppendUnquote(s.name[:0], name)
			if literal, err := s.decoder.ReadValue(); err != nil || !yield(s.name, literal) {
				return
			}
		}
	}
}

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
	return stated.Cell(func(literal Literal) (problem.Value, error) {
		if blank(literal) {
			return nil, nil
		}
		return s.Value(a, literal)
	})
}

// FromCell writes a cell back. Inside a compiled problem every cell names its state.
func (s Schema) FromCell(a problem.Attribute, cell problem.Cell) Literal {
	return s.appendCell(nil, a, cell)
}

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
