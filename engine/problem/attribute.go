package problem

import (
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/unit"
)

// Type is the type of an attribute's values.
type Type string

// The nine types. Integer, decimal, money and duration attributes all hold a Number.
const (
	TypeBoolean     Type = "boolean"
	TypeCategorical Type = "categorical"
	TypeInteger     Type = "integer"
	TypeDecimal     Type = "decimal"
	TypeMoney       Type = "money"
	TypeDuration    Type = "duration"
	TypeTimestamp   Type = "timestamp"
	TypeInterval    Type = "interval"
	TypeSet         Type = "set"
)

// Types lists every type.
func Types() []Type {
	return []Type{
		TypeBoolean, TypeCategorical, TypeInteger, TypeDecimal, TypeMoney, TypeDuration, TypeTimestamp, TypeInterval, TypeSet,
	}
}

// Numeric reports whether the type's values are Numbers.
func (t Type) Numeric() bool {
	return t == TypeInteger || t == TypeDecimal || t == TypeMoney || t == TypeDuration
}

// Temporal reports whether the type's values lie on the calendar.
func (t Type) Temporal() bool { return t == TypeTimestamp || t == TypeInterval }

// Ordered reports whether one value can be less than another.
func (t Type) Ordered() bool { return t.Numeric() || t.Temporal() }

// Attribute is a column of the table of options.
type Attribute struct {
	ID       string        `json:"attribute_id"`
	Type     Type          `json:"type"`
	Label    string        `json:"label,omitempty"`
	Unit     string        `json:"unit,omitempty"`
	Currency unit.Currency `json:"currency,omitempty"`
	Domain   []string      `json:"domain,omitempty"`
	Timezone string        `json:"timezone,omitempty"`

	Description    string `json:"description,omitempty"`
	PriceBasis     string `json:"price_basis,omitempty"`
	PriceStatistic string `json:"price_statistic,omitempty"`
	IsPrimaryPrice bool   `json:"is_primary_price,omitzero"`
	AppliesTo      Listed `json:"applies_to,omitempty"`
	Role           string `json:"role,omitempty"`
	// BelongsTo and Measure tag a per-party quantity, such as the hours of one party.
	BelongsTo string `json:"belongs_to,omitempty"`
	Measure   string `json:"measure,omitempty"`
}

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

// PriceLevel is the Role of an integer attribute that counts currency signs: "$$$" is 3.
const PriceLevel = "price_level"

// OptionAttribute is the column that holds each option's own id, so that a rule can want or refuse an option by name.
// A table has it only when a rule needs it, and it is never shown.
const OptionAttribute = "option_id"

// Name is how the attribute is called in a sentence.
func (a Attribute) Name() string {
	if a.Label != "" {
		return a.Label
	}
	return strings.ReplaceAll(a.ID, "_", " ")
}

// Money is the attribute's currency, dollars unless it names another.
func (a Attribute) Money() unit.Currency {
	if a.Currency == "" {
		return unit.USD
	}
	return a.Currency
}

// TimeUnit is what a bare number for a duration counts, minutes unless the attribute names another unit.
func (a Attribute) TimeUnit() unit.Unit {
	if named, ok := unit.LookupTime(a.Unit); ok {
		return named
	}
	minute, _ := unit.Lookup("min")
	return minute
}

// Slug turns a header or a name into an id in lower snake case: "Price (USD)" and "priceUSD" give "price_usd".
func Slug(name string) string {
	var out strings.Builder
	previous, gap := rune(0), false
	for _, r := range name {
		switch {
		case r == '\'' || r == '’':
			continue
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			if out.Len() > 0 && (gap || unicode.IsLower(previous) && unicode.IsUpper(r)) {
				out.WriteByte('_')
			}
			out.WriteRune(unicode.ToLower(r))
			gap = false
		default:
			gap = true
		}
		previous = r
	}
	return out.String()
}
