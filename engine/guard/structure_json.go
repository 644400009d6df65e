package guard

import (
	jsonv1 "encoding/json"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// UnmarshalJSONFrom reads Value as the number that MarshalJSON writes. The strict decoder would take it for text.
func (s *Structure) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type plain Structure
	return json.UnmarshalDecode(decoder, (*plain)(s), json.WithUnmarshalers(json.UnmarshalFromFunc(readNumber)))
}

func readNumber(decoder *jsontext.Decoder, number *jsonv1.Number) error {
	if decoder.PeekKind() != '0' {
		return json.UnmarshalDecode(decoder, new(float64)) // null is no number, and anything else gets the decoder's own error
	}
	digits, err := decoder.ReadValue()
	*number = jsonv1.Number(digits)
	return err
}
