package spec

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// TextLiteral returns text as a literal, which any attribute reads as it would be typed: "$28", "12 min", "yes".
func TextLiteral(text string) Literal { return appendText(nil, text) }

func appendText(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // bad UTF-8 is replaced, which is all that the error says
	return out
}

// TextOf returns the text of a string literal, or the digits of a number.
func TextOf(literal Literal) string {
	if literal.Kind() != '"' {
		return string(literal)
	}
	text, _ := jsontext.AppendUnquote(nil, literal) // the decoder has checked it
	return string(text)
}

// absent reports whether a literal was left out or is null.
func absent(literal Literal) bool { return len(literal) == 0 || literal.Kind() == 'n' }

type intervalLiteral struct {
	Start string `json:"start"`
	End   string `json:"end"`
}

// Value binds a literal to a value of the attribute's type.
func (s Schema) Value(a problem.Attribute, literal Literal) (problem.Value, error) {
	switch kind := literal.Kind(); {
	case kind == '"':
		return a.Parse(TextOf(literal))
	case kind == '0' && a.Type.Numeric():
		number, err := s.number(a, literal)
		if err != nil {
			return nil, err
		}
		return a.FromNumber(number)
	case kind == '0' && a.Type == problem.TypeCategorical:
		return problem.Text(literal), nil
	case (kind == 't' || kind == 'f') && a.Type == problem.TypeBoolean:
		return problem.Bool(kind == 't'), nil
	case kind == '[' && a.Type == problem.TypeSet:
		return SetOf(literal)
	case kind == '{' && a.Type == problem.TypeInterval:
		return IntervalOf(literal)
	}
	return nil, fault.Invalidf("%s is of type %s, so it takes %s, not %s", a.ID, a.Type, example(a.Type), wire.Describe(literal.Kind()))
}

// rangeJoint stands between the ends of a range.
const rangeJoint = " to "

// claimed is Value for what is said of a fact, which may also be a range: "80 to 100".
func (s Schema) claimed(a problem.Attribute, literal Literal) (problem.Value, error) {
	if blank(literal) {
		return nil, nil
	}
	if !a.Type.Numeric() || literal.Kind() != '"' || !bytes.Contains(literal, []byte(rangeJoint)) {
		return s.Value(a, literal)
	}
	from, to, _ := strings.Cut(TextOf(literal), rangeJoint)
	low, lowErr := a.Parse(from)
	high, highErr := a.Parse(to)
	if err := cmp.Or(lowErr, highErr); err != nil {
		return nil, err
	}
	return problem.NewRange(low, high)
}

// number reads a bare number, and brings money to major units.
func (s Schema) number(a problem.Attribute, literal Literal) (decimal.Decimal, error) {
	number, err := problem.ParseNumber(string(literal))
	if s.minor && a.Type == problem.TypeMoney {
		number = number.Shift(-a.Money().Exponent())
	}
	return number, err
}

func example(t problem.Type) string {
	switch t {
	case problem.TypeBoolean:
		return "true or false"
	case problem.TypeCategorical:
		return "text"
	case problem.TypeTimestamp:
		return `a time such as "2027-03-09T14:00:00Z"`
	case problem.TypeInterval:
		return `{"start", "end"}`
	case problem.TypeSet:
		return "a list"
	default:
		return "a number"
	}
}

// SetOf reads a list of members, and drops repeats.
func SetOf(literal Literal) (problem.Set, error) {
	var members List[Literal]
	if err := wire.Unmarshal(literal, &members); err != nil {
		return nil, err
	}
	texts := make([]string, len(members))
	for i, member := range members {
		if kind := member.Kind(); kind != '"' && kind != '0' {
			return nil, fault.At(fault.Invalidf("a member of a set is text, not %s", wire.Describe(kind)), i)
		}
		texts[i] = TextOf(member)
	}
	return problem.NewSet(texts), nil
}

// IntervalOf reads {"start", "end"}.
func IntervalOf(literal Literal) (problem.Interval, error) {
	var ends intervalLiteral
	if err := wire.Unmarshal(literal, &ends); err != nil {
		return problem.Interval{}, err
	}
	start, err := problem.ParseInstant(strings.TrimSpace(ends.Start))
	if err != nil {
		return problem.Interval{}, fault.At(err, "start")
	}
	end, err := problem.ParseInstant(strings.TrimSpace(ends.End))
	if err != nil {
		return problem.Interval{}, fault.At(err, "end")
	}
	return problem.NewInterval(start, end)
}

// Literal writes a value of the attribute, or an operand of a comparison with it.
func (s Schema) Literal(a problem.Attribute, v problem.Value) Literal {
	return s.appendValue(nil, a, v)
}

func (s Schema) appendValue(out []byte, a problem.Attribute, v problem.Value) []byte {
	switch v := v.(type) {
	case problem.Bool:
		return strconv.AppendBool(out, bool(v))
	case problem.Text:
		return appendText(out, string(v))
	case problem.Number:
		return s.appendNumber(out, a, v.Decimal)
	case problem.Range:
		// An amount of money in a text is always in major units.
		return appendText(out, TextOf(Schema{}.Literal(a, v.Low))+rangeJoint+TextOf(Schema{}.Literal(a, v.High)))
	case problem.Instant:
		return appendText(out, v.String())
	case problem.Interval:
		out = appendText(append(out, `{"start":`...), v.Start.String())
		return append(appendText(append(out, `,"end":`...), v.End.String()), '}')
	case problem.Set:
		return appendList(out, v, appendText)
	case problem.List:
		return appendList(out, v, func(out []byte, item problem.Value) []byte { return s.appendValue(out, a, item) })
	case problem.TimeOfDay:
		out = appendList(append(out, `{"time_of_day":`...), []string{clockText(v.From), clockText(v.To)}, appendText)
		return appendZone(out, v.Zone)
	case problem.Weekdays:
		out = appendList(append(out, `{"weekday":`...), mapped(v.Days, dayText), appendText)
		return appendZone(out, v.Zone)
	}
	return out
}

func (s Schema) appendNumber(out []byte, a problem.Attribute, number decimal.Decimal) []byte {
	switch {
	case problem.Number{Decimal: number}.IsUnlimited():
		return appendText(out, problem.UnlimitedWord)
	case a.Type == problem.TypeMoney && s.minor:
		number = number.Shift(a.Money().Exponent())
	case a.Type == problem.TypeDuration:
		count, exact := problem.CountOf(number, a.TimeUnit())
		if !exact {
			return appendText(out, number.String()+" s")
		}
		number = count
	}
	return append(out, numberLiteral(number)...)
}

// numberLiteral spells a number out, unless that would take more digits than can be read back.
func numberLiteral(number decimal.Decimal) Literal {
	digits := problem.Digits(number)
	if len(digits) > problem.MaxDigits && number.Exponent() > 0 {
		digits = number.Coefficient().String() + "e" + strconv.Itoa(int(number.Exponent()))
	}
	return Literal(digits)
}

func appendList[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

func appendZone(out []byte, zone string) []byte {
	if zone != "" {
		out = appendText(append(out, `,"tz":`...), zone)
	}
	return append(out, '}')
}
