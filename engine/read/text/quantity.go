package text

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/unit"
)

// Quantity is a number with what it counts, read from tokens[From:To].
type Quantity struct {
	From, To int
	Amount   decimal.Decimal
	// Currency is set for money, and Sign is how it was written, for Currency.WrittenAs. "Pounds" has both a Currency
	// and a Unit.
	Currency unit.Currency
	Sign     string
	// Unit has an empty Measure when the number has no unit. A percentage has the unit "%".
	Unit unit.Unit
	// Times marks a multiple: "3x".
	Times bool
	// Spelled says that the number was written in words, so "one" may be no number at all.
	Spelled bool
}

// Bare reports whether the quantity is a number and nothing more.
func (q Quantity) Bare() bool { return q.Currency == "" && q.Unit.Measure == "" && !q.Times }

// Quantities returns every quantity in the tokens, in order.
func Quantities(tokens []Token) []Quantity {
	var found []Quantity
	for i := 0; i < len(tokens); i++ {
		if quantity, ok := QuantityAt(tokens, i); ok {
			found, i = append(found, quantity), quantity.To-1
		}
	}
	return found
}

// QuantityAt reads the quantity that begins at tokens[i]: "$1.2k", "forty euros", "15%", "half an hour", "1h 30m", "3x".
func QuantityAt(tokens []Token, i int) (Quantity, bool) {
	if i >= len(tokens) {
		return Quantity{}, false
	}
	q := Quantity{From: i}
	at := q.readSign(tokens, i)
	if note := slices.Index([]string{"fiver", "tenner"}, tokens[i].Word); note >= 0 {
		return Quantity{From: i, To: i + 1, Amount: decimal.NewFromInt(int64(5 + 5*note)), Spelled: true}, true
	}
	if follows(tokens, i, "three", "quarters", "of") {
		part, ok := fractionAt(tokens, i+3)
		part.From, part.Amount = i, part.Amount.Mul(decimal.New(75, -2))
		return part, ok
	}
	negative := WordAt(tokens, at) == "-" && !tokens[at].Glued && at+1 < len(tokens) && tokens[at+1].Glued &&
		(at == 0 || tokens[at-1].Kind != Number)
	if negative {
		at++
	}
	var ok bool
	if q.Amount, q.To, ok = numberAt(tokens, at); !ok {
		return fractionAt(tokens, i)
	}
	q.Spelled = tokens[at].Kind != Number
	if negative {
		q.Amount = q.Amount.Neg()
	}
	q.readSuffix(tokens)
	if whole, groups, _ := strings.Cut(tokens[at].Word, "."); q.Currency != "" && q.Currency.Exponent() < 3 && len(groups) == 3 &&
		whole != "0" && strings.HasSuffix(groups, "0") && q.Amount.LessThan(decimal.NewFromInt(1000)) {
		// No price has a third decimal that is zero, so "50.000 euro" is in thousands.
		q.Amount = q.Amount.Shift(3)
	}
	return q, true
}

// readSign reads a currency before the number, and returns the index after it.
func (q *Quantity) readSign(tokens []Token, i int) int {
	sign, end := tokens[i].Text, i+1
	if tokens[i].Kind == Word && WordAt(tokens, end) == "$" && tokens[end].Glued {
		sign, end = sign+"$", end+1
	}
	if tokens[i].Word == "rs" && WordAt(tokens, end) == "." {
		end++
	}
	if end >= len(tokens) || tokens[end].Kind != Number || len(sign) > 3 || tokens[i].Word == "won" {
		return i
	}
	currency, ok := currencyNamed(sign)
	if !ok {
		return i
	}
	q.Currency, q.Sign = currency, sign
	return end
}

// currencyNamed leaves out the ISO codes that are English words typed in capitals.
func currencyNamed(spelling string) (unit.Currency, bool) {
	currency, ok := unit.LookupCurrency(spelling)
	return currency, ok && !slices.Contains([]string{"ALL", "TOP", "TRY", "CUP", "PEN", "MAD", "BOB", "GEL", "SOS", "MOP"}, spelling)
}

func (q *Quantity) readSuffix(tokens []Token) {
	if q.To >= len(tokens) {
		return
	}
	next := tokens[q.To]
	if next.Glued && next.Word == "m" && (q.Currency != "" || next.Text == "M") {
		q.Amount, q.To = q.Amount.Shift(6), q.To+1
		q.readSuffix(tokens)
		return
	}
	if currency, ok := currencyNamed(next.Text); ok && (next.Kind == Word || next.Glued || !startsNumber(tokens, q.To+1)) {
		q.Currency, q.Sign = currency, next.Text
		q.Unit, _ = unit.Lookup(next.Word)
		q.To++
		return
	}
	switch {
	case q.Currency != "":
	case next.Word == "cents" || next.Word == "cent":
		q.Amount, q.Currency, q.Sign, q.To = q.Amount.Shift(-2), unit.USD, "$", q.To+1
	case next.Word == "x" && !startsNumber(tokens, q.To+1):
		q.Times, q.To = true, q.To+1
	default:
		if found, end, ok := UnitAt(tokens, q.To); ok {
			q.Unit, q.To = found, end
			q.readRemainder(tokens)
		}
	}
}

func startsNumber(tokens []Token, i int) bool { return i < len(tokens) && tokens[i].Kind == Number }

// longestUnit is the most tokens that a unit's name has: "miles per hour".
const longestUnit = 3

// UnitAt reads the unit that begins at tokens[i], and returns the index after it.
func UnitAt(tokens []Token, i int) (unit.Unit, int, bool) {
	for end := min(i+longestUnit, len(tokens)); end > i; end-- {
		name := strings.NewReplacer(" / ", "/", " . ", " ", " 2", "2").Replace(strings.Join(Words(tokens[i:end]), " "))
		found, ok := unit.Lookup(name)
		// On their own these are words or initials: "4 in the car", "the 2 s".
		loose := !tokens[i].Glued && (name == "in" || name == "s" || name == "d" || name == "w" || name == "y" || name == "second")
		if ok && !loose && (tokens[end-1].Kind != Number || tokens[end-1].Glued) {
			return found, end, true
		}
	}
	return unit.Unit{}, i, false
}

// readRemainder adds the "and a half" of "an hour and a half", and the smaller part of "1h30" and "2 hours and 15 minutes".
func (q *Quantity) readRemainder(tokens []Token) {
	for quarters, words := range [][]string{{"and", "a", "quarter"}, {"and", "a", "half"}, {"and", "three", "quarters"}} {
		if follows(tokens, q.To, words...) {
			q.Amount, q.To = q.Amount.Add(decimal.New(int64(25*(quarters+1)), -2)), q.To+len(words)
			return
		}
	}
	at := q.To
	if WordAt(tokens, at) == "and" {
		at++
	}
	amount, end, ok := numberAt(tokens, at)
	if inch, _ := unit.Lookup("in"); ok && q.Unit.Symbol == "ft" && at == q.To && amount.LessThan(decimal.NewFromInt(12)) {
		whole, _ := q.Unit.Convert(q.Amount, inch)
		if q.Amount, q.Unit, q.To = whole.Add(amount), inch, end; strings.HasPrefix(WordAt(tokens, end), "inch") {
			q.To++
		}
		return
	}
	if !ok || q.Unit.Measure != unit.Time {
		return
	}
	smaller, named := unit.LookupTime(WordAt(tokens, end))
	if named {
		end++
	} else if q.Unit.Symbol == "h" && tokens[at].Glued {
		smaller, named = unit.LookupTime("min")
	}
	if named && amount.Mul(smaller.Size).LessThan(q.Unit.Size) && smaller.Size.LessThan(q.Unit.Size) && q.Unit.Symbol != "week" {
		whole, _ := q.Unit.Convert(q.Amount, smaller)
		q.Amount, q.Unit, q.To = whole.Add(amount), smaller, end
	}
}

// fractionAt reads an amount that has no numeral and so needs its unit: "an hour", "half a mile", "a couple of days".
func fractionAt(tokens []Token, i int) (Quantity, bool) {
	at, amount := i, decimal.NewFromInt(1)
	article := func() {
		if word := WordAt(tokens, at); word == "a" || word == "an" {
			at++
		}
	}
	article()
	if part, ok := partNamed(WordAt(tokens, at)); ok {
		amount, at = part, at+1
		if WordAt(tokens, at) == "of" {
			at++
		}
		article()
	}
	if at == i {
		return Quantity{}, false
	}
	if word := WordAt(tokens, at); word == "full" || word == "whole" || word == "single" {
		at++
	}
	if scale, ok := scaleOf(WordAt(tokens, at)); ok {
		q := Quantity{From: i, To: at + 1, Amount: amount.Mul(decimal.NewFromInt(scale)), Spelled: true}
		q.readSuffix(tokens)
		return q, true
	}
	found, end, ok := UnitAt(tokens, at)
	q := Quantity{From: i, To: end, Amount: amount, Unit: found, Spelled: true}
	if ok {
		q.readRemainder(tokens)
	}
	return q, ok
}

func partNamed(word string) (decimal.Decimal, bool) {
	switch word {
	case "half", "½":
		return half(), true
	case "quarter":
		return decimal.New(25, -2), true
	case "couple":
		return decimal.NewFromInt(2), true
	}
	return decimal.Zero, false
}
