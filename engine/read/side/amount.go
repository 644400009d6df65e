package side

import (
	"slices"
	"strconv"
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
	if decade, ok := decadeAt(tokens, i); ok {
		return decade, true
	}
	between := tokens[i].Word == "between"
	if between {
		i++
	}
	// The name in "between row 5 and row 20" is said twice.
	name := ""
	if between && text.WordAt(tokens, i) == text.WordAt(tokens, i+3) && !startsAmount(tokens, i) {
		name, i = text.WordAt(tokens, i), i+1
	}
	first, ok := text.QuantityAt(tokens, i)
	if !ok {
		return amount{}, false
	}
	found := amount{quantities: []text.Quantity{first}, to: pastOrdinal(tokens, first.To)}
	for {
		joint, at := text.WordAt(tokens, found.to), found.to+1
		if found.to < len(tokens) && tokens[found.to].Hyphen {
			joint, at = "-", found.to
		}
		if name != "" && text.WordAt(tokens, at) == name ||
			joint == "to" && text.WordAt(tokens, at) == "the" && text.WordAt(tokens, i-1) == "the" {
			at++
		}
		if joint == "up" && text.WordAt(tokens, at) == "to" && text.WordAt(tokens, i-1) == "from" {
			joint, at = "to", at+1
		}
		isRange := joint == "to" || joint == "-" || joint == "through" || joint == "and" && between
		next, ok := text.QuantityAt(tokens, at)
		if !ok || !isRange && joint != "or" || found.isRange || !shareUnits(&found.quantities[len(found.quantities)-1], &next) {
			return found, !between || found.isRange
		}
		found.quantities, found.isRange, found.to = append(found.quantities, next), isRange, pastOrdinal(tokens, next.To)
	}
}

// pastOrdinal steps over the "rd" of "3rd".
func pastOrdinal(tokens []text.Token, i int) int {
	if text.IsOrdinalEnding(text.WordAt(tokens, i)) && tokens[i].Glued {
		return i + 1
	}
	return i
}

// decadeAt reads "1990s" and "nineties" as a range of years.
func decadeAt(tokens []text.Token, i int) (amount, bool) {
	first, end := int64(slices.Index([]string{"fifties", "sixties", "seventies", "eighties", "nineties"}, tokens[i].Word)*10+1950), i+1
	if year, err := strconv.ParseInt(tokens[i].Word, 10, 64); err == nil && text.WordAt(tokens, end) == "s" && year%10 == 0 && year < 2100 {
		if first, end = year, end+1; year >= 50 && year < 100 && text.WordAt(tokens, i-1) == "the" {
			first += 1900
		}
	}
	years := []text.Quantity{{From: i, To: end, Amount: decimal.NewFromInt(first)}, {From: i, To: end, Amount: decimal.NewFromInt(first + 9)}}
	return amount{quantities: years, isRange: true, to: end}, first >= 1950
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
	if hundreds := low.Amount.Shift(2); low.Spelled && high.Spelled && hundreds.LessThan(high.Amount) &&
		hundreds.Shift(1).GreaterThan(high.Amount) {
		low.Amount = hundreds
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
	case isMoney && q.Currency != "" && q.Unit.Measure != "" && !column.Money().WrittenAs(q.Sign):
		// "Pounds" are a weight, where the prices are not in them.
		return ifNamed
	case q.Bare(), isMoney && q.Currency != "", column.Counted.Measure != "" && unitIn(q, column).Measure == column.Counted.Measure:
		return fits
	case isMoney || column.Counted.Measure != "" || column.Is("year"):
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
	count, end := map[string]int{"single": 1, "couple": 2, "pair": 2}[tokens[i].Word], i+1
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

// companyAt counts the people in "just me", "my wife and I" and "me and two friends", for a table that counts people.
func (r *reader) companyAt(tokens []text.Token, i int) (*mark, bool) {
	said, ok := cues().At(tokens, i, string(cueAlone), string(cueCouple), string(cueBesidesMe))
	if !ok {
		return nil, false
	}
	column := slices.IndexFunc(r.index.Columns, func(c *link.Column) bool { return c.Is("party") || c.Is("capacity") })
	q := text.Quantity{From: i, To: said.To, Amount: decimal.NewFromInt(1)}
	switch {
	case said.Is(string(cueCouple)):
		q.Amount = decimal.NewFromInt(2)
	case said.Is(string(cueBesidesMe)):
		others, counted := text.QuantityAt(tokens, said.To)
		q.Amount, q.To, ok = q.Amount.Add(others.Amount), min(others.To+1, len(tokens)), counted && others.Bare()
	}
	if !ok || column < 0 {
		return nil, false
	}
	name := link.Link{Kind: link.Name, Column: r.index.Columns[column], Weight: link.Whole}
	return &mark{tokens: tokens[i:q.To], amount: &amount{quantities: []text.Quantity{q}, to: q.To}, links: []link.Link{name}}, true
}
