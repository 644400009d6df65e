package table

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/unit"
)

// customs is what the whole file shows of how it was written.
type customs struct {
	mark  DecimalMark
	order DateOrder
	// semicolons says that the file comes from where the comma may be the decimal mark.
	semicolons bool
	currency   string
	zone       string
}

func customsOf(columns []*column, separator rune, zone string) customs {
	file := customs{semicolons: separator == ';', zone: zone}
	var marks votes[DecimalMark]
	var orders votes[DateOrder]
	var currencies votes[string]
	for _, c := range columns {
		marks.merge(c.marks())
		orders.merge(c.orders())
		currencies.merge(c.currencies())
		currencies.add(c.currency, 1)
	}
	file.mark, file.order, file.currency = marks.sole(), orders.sole(), currencies.sole()
	return file
}

func (c *column) marks() votes[DecimalMark] {
	return poll(c, func(a *amount) DecimalMark { return a.mark })
}

func (c *column) currencies() votes[string] {
	return poll(c, func(a *amount) string { return a.currency })
}

func (c *column) orders() (found votes[DateOrder]) {
	for _, e := range c.entries {
		if e.span != nil && c.kind == dates {
			found.add(e.span.order(), e.count)
		}
	}
	return found
}

// decimalMark settles what "1,234" and "1.234" mean here: by a hint, by the column's other numbers, by the file's, or by custom.
func (c *column) decimalMark(file customs) (DecimalMark, error) {
	first := slices.IndexFunc(c.entries, func(e entry) bool { return e.amount != nil && e.amount.doubtful })
	if first < 0 || c.kind != amounts || c.hint.DecimalMark != 0 {
		return cmp.Or(c.hint.DecimalMark, DecimalPoint), nil
	}
	own, doubted := c.marks(), c.entries[first].amount
	// One "12,5" among many "1,234" is as likely a slip as a sign, except where decimal commas are expected.
	doubts := count(c, func(a *amount) bool { return a.doubtful })
	lone := own.counts[DecimalComma] == 1 && doubts > 2 && !file.semicolons && strings.Contains(doubted.digits, ",")
	currency, marked := unit.LookupCurrency(cmp.Or(doubted.currency, c.currency))
	pointed := marked && slices.Contains([]unit.Currency{"USD", "GBP", "INR", "JPY", "CAD", "AUD"}, currency)
	switch {
	case own.sole() != 0 && !lone:
		return own.sole(), nil
	case len(own.choices) > 0:
	case pointed && doubted.currency != "" && strings.Contains(doubted.digits, ","):
		return DecimalPoint, nil
	case file.mark != 0:
		return file.mark, nil
	case !file.semicolons && (!marked || pointed || doubted.shift != 0 || strings.Contains(doubted.digits, ",")):
		return DecimalPoint, nil
	}
	point, _ := doubted.number(DecimalPoint)
	comma, _ := doubted.number(DecimalComma)
	return 0, fault.Invalidf("%s in %s could be %s or %s; %s", c.entries[first].where(), c.id, point, comma,
		c.entries[first].fix(`"decimal point" for the first or "decimal comma" for the second`, "write it without a thousands mark"))
}

// dateOrder settles what 03/04/2027 means here: by a hint, by the column's other dates, or by the file's.
func (c *column) dateOrder(file customs) (DateOrder, error) {
	first := slices.IndexFunc(c.entries, func(e entry) bool { return e.span != nil && e.span.doubtful() })
	order := cmp.Or(c.hint.DateOrder, c.orders().sole(), file.order)
	if first < 0 || c.kind != dates || order != "" {
		return order, nil
	}
	day, _ := c.entries[first].span.start.instant(DayFirst, problem.Zone())
	month, _ := c.entries[first].span.start.instant(MonthFirst, problem.Zone())
	return "", fault.Invalidf("%s in %s could be %s or %s; %s", c.entries[first].where(), c.id,
		day.Time.Format("2 January"), month.Time.Format("2 January"),
		c.entries[first].fix(`"day-first" or "month-first"`, "write it year first, as in "+day.Time.Format("2006-01-02")))
}

// fix says how to settle a doubt: with a hint for a file, and by spelling for a value that came alone.
func (e entry) fix(hints, spelling string) string {
	if e.line == 0 {
		return spelling
	}
	return "read it as " + hints
}
