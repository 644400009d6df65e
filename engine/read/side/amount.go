package side

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// amount is one quantity, a range of two, or a list of alternatives. It ends before token to.
type amount struct {
	quantities []text.Quantity
	isRange    bool
	to         int
}

func (a amount) last() text.Quantity { return a.quantities[len(a.quantities)-1] }

// amountAt reads "$30", "20 to 30 minutes", "between $28k and 33k" or "2 or 3".
func amountAt(tokens []text.Token, i int) (amount, bool) {
	between := tokens[i].Word == "between"
	if between {
		i++
	}
	first, ok := text.QuantityAt(tokens, i)
	if !ok {
		return amount{}, false
	}
	found := amount{quantities: []text.Quantity{first}, to: first.To}
	if slices.Contains([]string{"st", "nd", "rd", "th"}, text.WordAt(tokens, found.to)) && tokens[found.to].Glued {
		found.to++
	}
	for {
		joint, at := text.WordAt(tokens, found.to), found.to+1
		if found.to < len(tokens) && tokens[found.to].Hyphen {
			joint, at = "-", found.to
		}
		isRange := joint == "to" || joint == "-" || joint == "through" || joint == "and" && between
		next, ok := text.QuantityAt(tokens, at)
		if !ok || !isRange && joint != "or" || found.isRange || !shareUnits(&found.quantities[len(found.quantities)-1], &next) {
			return found, !between || found.isRange
		}
		found.quantities, found.isRange, found.to = append(found.quantities, next), isRange, next.To
	}
}

// shareUnits gives each end of a range the unit and the thousands that only the other names.
func shareUnits(low, high *text.Quantity) bool {
	switch {
	case low.Bare():
		low.Currency, low.Sign, low.Unit = high.Currency, high.Sign, high.Unit
	case high.Bare() && low.Currency != "" && high.Amount.GreaterThan(low.Amount):
		high.Currency, high.Sign = low.Currency, low.Sign
	case low.Currency != high.Currency || low.Unit.Measure != high.Unit.Measure:
		return false
	}
	if thousands := low.Amount.Shift(3); high.Amount.Exponent() <= 0 && thousands.LessThan(high.Amount) && high.To-high.From > 1 &&
		low.Amount.IsPositive() && thousands.Shift(1).GreaterThan(high.Amount) {
		low.Amount = thousands
	}
	return true
}

// periodAt reads "a month", "per night", "/mo" or "weekly" after an amount, where it is no quantity of its own.
func periodAt(tokens []text.Token, i int, before marks) (*mark, bool) {
	previous := before.at(len(before) - 1)
	if !before.part(len(before)-3, len(before)).some((*mark).counts) || previous.joins() {
		return nil, false
	}
	at := i
	switch word := tokens[i].Word; {
	case word == "per", slices.Contains([]string{"a", "an", "/", "each", "every"}, word) && (!previous.compares() || previous.is(cueLoose)):
		at++
	case word != "pcm" && !strings.HasSuffix(word, "ly"):
		return nil, false
	}
	period, ok := link.Period(text.WordAt(tokens, at))
	if !ok {
		return nil, false
	}
	return &mark{tokens: tokens[i : at+1], cues: []cue{cuePer}, period: period}, true
}

// fit says how well a quantity suits a column before any name is heard.
type fit uint8

const (
	misfit  fit = iota
	ifNamed     // the column does not say what it counts
	fits
)

func fitOf(q text.Quantity, column *link.Column) fit {
	isMoney := column.Type == problem.TypeMoney
	switch {
	case !column.Type.Numeric() && !column.Numbered:
		return misfit
	case column.Role == priceLevel || q.Times && q.Sign != "":
		if column.Role == priceLevel && q.Times {
			return fits
		}
		return misfit
	case q.Bare(), isMoney && q.Currency != "", column.Counted.Measure != "" && unitIn(q, column).Measure == column.Counted.Measure:
		return fits
	case isMoney || column.Counted.Measure != "":
		return misfit
	case q.Currency != "" && column.Suggests("money"), column.Suggests(string(q.Unit.Measure)):
		return fits
	case q.Currency != "" && (column.Better != "" || column.Unit != ""):
		return misfit
	}
	return ifNamed
}

// unitIn returns the quantity's unit, where "30m" is minutes to a column of times.
func unitIn(q text.Quantity, column *link.Column) unit.Unit {
	if minutes, ok := unit.LookupTime(q.Unit.Symbol); ok && column.Counted.Measure == unit.Time {
		return minutes
	}
	return q.Unit
}

// workingDays is how many days of leave a week off takes.
const workingDays = 5

// numberIn restates a quantity as the column holds its numbers.
func numberIn(q text.Quantity, column *link.Column) decimal.Decimal {
	from := unitIn(q, column)
	if q.Bare() && column.Type == problem.TypeDuration {
		from = column.TimeUnit()
	}
	if from.Measure == "" || from.Measure != column.Counted.Measure {
		return q.Amount
	}
	if from.Symbol == "week" && column.Counted.Symbol == "day" && column.Is("leave") {
		return q.Amount.Mul(decimal.NewFromInt(workingDays))
	}
	converted, exact := from.Convert(q.Amount, column.Counted)
	if !exact {
		return converted.Round(2)
	}
	return converted
}

// priceLevel is the role of a column that counts currency signs.
const priceLevel = "price_level"

// levelAt reads "$$$" as 3, for a table that has price levels.
func (r *reader) levelAt(tokens []text.Token, i int) (amount, bool) {
	sign, _ := utf8.DecodeRuneInString(tokens[i].Text)
	level := decimal.NewFromInt(int64(utf8.RuneCountInString(tokens[i].Text)))
	q := text.Quantity{From: i, To: i + 1, Amount: level, Times: true, Sign: string(sign)}
	return amount{quantities: []text.Quantity{q}, to: i + 1},
		unicode.Is(unicode.Sc, sign) && slices.ContainsFunc(r.index.Columns, func(c *link.Column) bool { return c.Role == priceLevel })
}

// smallCountAt reads "a single" and "a couple of", which are numbers only before the name of what they count.
func (r *reader) smallCountAt(tokens []text.Token, i int) (amount, bool) {
	count, end := slices.Index([]string{"single", "couple"}, tokens[i].Word)+1, i+1
	if text.WordAt(tokens, end) == "of" {
		end++
	}
	if count == 0 {
		return amount{}, false
	}
	named, _ := r.index.At(tokens, end)
	counted := func(l link.Link) bool { return namesSurely(l) && l.Column.Type == problem.TypeInteger }
	q := text.Quantity{From: i, To: end, Amount: decimal.NewFromInt(int64(count)), Spelled: true}
	return amount{quantities: []text.Quantity{q}, to: end}, slices.ContainsFunc(named.Links, counted)
}
