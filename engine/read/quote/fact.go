package quote

import (
	"slices"
	"strconv"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// contradicts reports whether the tokens say something else than the value, for any type but money.
func contradicts(attribute problem.Attribute, value problem.Value, tokens []text.Token) bool {
	switch value := value.(type) {
	case problem.Number:
		return otherNumber(attribute, value.Decimal, tokens)
	case problem.Bool:
		holds, said := stance(tokens, nameTokens(attribute))
		if !said && (len(tokens) == 1 || tokens[1].Kind == text.Symbol) {
			holds, said = after(tokens, 0, "yes"), after(tokens, 0, "yes", "no")
		}
		return said && holds != bool(value)
	case problem.Text:
		if holds, said := stance(tokens, text.Tokenize(string(value))); said {
			return !holds
		}
		return slices.ContainsFunc(attribute.Domain, func(other string) bool {
			holds, _ := stance(tokens, text.Tokenize(other))
			return holds
		})
	case problem.Set:
		return slices.ContainsFunc(value, func(member string) bool {
			holds, said := stance(tokens, text.Tokenize(member))
			return said && !holds
		})
	case problem.Instant, problem.Interval:
		return otherTime(attribute, problem.StartOf(value), tokens)
	}
	return false
}

// stance reports whether the tokens mention the phrase, and if so whether any mention affirms it.
func stance(tokens, phrase []text.Token) (holds, said bool) {
	sameStem := func(a, b text.Token) bool { return a.Stem == b.Stem }
	for from := 0; len(phrase) > 0 && from+len(phrase) <= len(tokens); from++ {
		if to := from + len(phrase); slices.EqualFunc(tokens[from:to], phrase, sameStem) {
			holds, said = holds || !denied(tokens, from, to), true
		}
	}
	return holds, said
}

// denied reports whether tokens[from:to] are said not to be so: "no valet parking", "pets are not allowed", "nut-free".
func denied(tokens []text.Token, from, to int) bool {
	free := text.WordAt(tokens, to) == "free" && (tokens[to].Hyphen || text.WordAt(tokens, to+1) != "of" && text.WordAt(tokens, to+1) != "for")
	if free || after(tokens, to, "denial_after") {
		return true
	}
	for at := from - 1; at >= max(0, from-longestCue) && tokens[at].Kind != text.Symbol && !after(tokens, at, "pause"); at-- {
		if after(tokens, at, "denial_before") {
			return true
		}
	}
	return false
}

// otherNumber reports whether the tokens hold numbers that could be the attribute's, and none is the value.
func otherNumber(attribute problem.Attribute, value decimal.Decimal, tokens []text.Token) bool {
	own, _ := unit.Lookup(attribute.Unit)
	if attribute.Type == problem.TypeDuration {
		own = attribute.TimeUnit()
		value, _ = own.FromBase(value)
	}
	comparable := false
	quantities := text.Quantities(tokens)
	for i, quantity := range quantities {
		amount, ok := inUnit(quantity, own, value)
		if ok && amount.Equal(value) || quantity.Unit.Symbol == "%" && quantity.Amount.Shift(-2).Equal(value) {
			return false
		}
		if ok && i > 0 && spans(tokens, quantities[i-1], quantity) && quantities[i-1].Amount.LessThan(value) && value.LessThan(amount) {
			return false
		}
		comparable = comparable || ok && (!quantity.Spelled || quantity.Unit.Measure != "" || tokens[quantity.From].Word != "one")
	}
	return comparable
}

// inUnit restates a quantity in the unit, to as many places as the value has where the conversion is not exact.
func inUnit(quantity text.Quantity, own unit.Unit, value decimal.Decimal) (decimal.Decimal, bool) {
	from := quantity.Unit
	if own.Measure == unit.Time && from.Symbol == "m" {
		from, _ = unit.LookupTime("m")
	}
	switch {
	case from.Measure == "" && quantity.Currency != "":
		return quantity.Amount, own.Measure == ""
	case from.Measure == "" || own.Measure == "":
		return quantity.Amount, true
	case from.Measure != own.Measure:
		return decimal.Zero, false
	}
	amount, _ := from.Convert(quantity.Amount, own)
	if own.Measure != unit.Time && from.Symbol != own.Symbol {
		amount = amount.Round(max(0, -value.Exponent()))
	}
	return amount, true
}

// otherTime reports whether the tokens name a date, a weekday or a time of day, and none of that sort is the instant's.
func otherTime(attribute problem.Attribute, instant problem.Instant, tokens []text.Token) bool {
	differs := func(moment time.Time) bool {
		return otherDay(moment, tokens) || !instant.DateOnly && otherClock(moment, tokens)
	}
	return differs(instant.Time) && (attribute.Timezone == "" || differs(instant.In(problem.Zone(attribute.Timezone))))
}

func otherDay(moment time.Time, tokens []text.Token) bool {
	var dates, weekdays []bool
	for i, token := range tokens {
		if date, err := time.Parse(time.DateOnly, token.Word); err == nil {
			dates = append(dates, date.Format(time.DateOnly) == moment.Format(time.DateOnly))
		}
		if day, ok := text.Weekday(token.Word); ok && token.Capital() {
			weekdays = append(weekdays, day == moment.Weekday())
		}
		month, isMonth := text.Month(token.Word)
		for _, near := range []int{i - 1, i + 1, i - 2} {
			if day, err := strconv.Atoi(text.WordAt(tokens, near)); isMonth && err == nil && day <= 31 {
				dates = append(dates, month == moment.Month() && day == moment.Day())
			}
		}
	}
	return noneAgree(dates) || noneAgree(weekdays)
}

func otherClock(moment time.Time, tokens []text.Token) bool {
	since := time.Duration(moment.Hour())*time.Hour + time.Duration(moment.Minute())*time.Minute
	var agree []bool
	stated := false
	for i := range tokens {
		if clock, ok := text.ClockAt(tokens, i); ok {
			agree = append(agree, clock.Since%(24*time.Hour) == since || !clock.Settled && clock.Since+12*time.Hour == since)
			stated = stated || !clock.Bare
		}
	}
	return stated && noneAgree(agree)
}

func noneAgree(agree []bool) bool { return len(agree) > 0 && !slices.Contains(agree, true) }
