package spec

import (
	"bytes"
	"iter"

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
