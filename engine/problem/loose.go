package problem

import (
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Listed is text that may be sent as a list, whose items are then joined with commas.
type Listed string

// UnmarshalJSONFrom takes either form.
func (l *Listed) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, (*string)(l))
	}
	var items []string
	err := json.UnmarshalDecode(decoder, &items)
	*l = Listed(strings.Join(items, ", "))
	return err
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
