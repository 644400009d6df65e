package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/unit"
)

// column holds each different text of a column once, since most columns repeat a few.
type column struct {
	header
	entries []entry
	// cells holds the index in entries of each row.
	cells []int32
	index map[string]int32

	hint     ColumnHint
	declared *problem.Attribute
	// exact says that the numbers were sent as numbers: they are no codes, no flags and no printed floats.
	exact bool
	// kind is the shape that most cells have.
	kind shape
}

// entry is one text, with how often and where first it occurs. Line 0 is no line of a file.
type entry struct {
	text        string
	count, line int
	shape       shape
	amount      *amount
	span        *span
}

func newColumn(head header, rows int) *column {
	return &column{header: head, cells: make([]int32, 0, rows), index: map[string]int32{}}
}

func (c *column) add(text string, line int) {
	at, seen := c.index[text]
	if !seen {
		at = int32(len(c.entries))
		c.index[text] = at
		c.entries = append(c.entries, entry{text: text, line: line})
	}
	c.entries[at].count++
	c.cells = append(c.cells, at)
}

func (c *column) text(row int) string { return c.entry(row).text }

func (e entry) where() string {
	if e.line == 0 {
		return strconv.Quote(problem.Excerpt(e.text))
	}
	return strconv.Quote(problem.Excerpt(e.text)) + " on line " + strconv.Itoa(e.line)
}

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

// votes counts choices in the order first met. The zero choice is an abstention.
type votes[T comparable] struct {
	choices []T
	counts  map[T]int
}

func (v *votes[T]) add(choice T, count int) {
	var none T
	if choice == none {
		return
	}
	if v.counts == nil {
		v.counts = map[T]int{}
	}
	if v.counts[choice] == 0 {
		v.choices = append(v.choices, choice)
	}
	v.counts[choice] += count
}

func (v *votes[T]) merge(other votes[T]) {
	for _, choice := range other.choices {
		v.add(choice, other.counts[choice])
	}
}

// sole returns the choice if there is only one.
func (v votes[T]) sole() (choice T) {
	if len(v.choices) == 1 {
		return v.choices[0]
	}
	return choice
}

func (v votes[T]) winner() (choice T) {
	if len(v.choices) == 0 {
		return choice
	}
	return slices.MaxFunc(v.choices, func(a, b T) int { return v.counts[a] - v.counts[b] })
}

// poll counts what the amounts of a column of amounts say.
func poll[T comparable](c *column, choice func(*amount) T) (found votes[T]) {
	for _, e := range c.entries {
		if e.amount != nil && c.kind == amounts {
			found.add(choice(e.amount), e.count)
		}
	}
	return found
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
	doubts := poll(c, func(a *amount) bool { return a.doubtful }).counts[true]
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

// read returns the column's attribute and the value of each entry, nil where it is unknown.
func (c *column) read(file customs, notes *warnings) (problem.Attribute, []problem.Value, error) {
	cells, err := c.reader(file)
	if err != nil {
		return problem.Attribute{}, nil, err
	}
	values := make([]problem.Value, len(c.entries))
	var odd []string
	var unread int
	var cause error
	for i, e := range c.entries {
		if e.shape == absent {
			continue
		}
		if values[i], err = cells.value(e); err != nil {
			values[i], odd, unread, cause = nil, append(odd, e.where()), unread+e.count, cmp.Or(cause, err)
		}
	}
	if unread > 0 {
		notes.add(CellUnread, c.id, "%s of %s %s left unknown (%s): %v",
			phrase.Count(unread, "cell"), c.id, phrase.Agree(unread, "is", "are"), phrase.Some(odd), cause)
	}
	for _, assumption := range cells.assumed.choices {
		notes.add(Assumed, c.id, "in %s, %s", c.id, assumption)
	}
	if c.declared == nil && c.hint.Type == "" && cells.attribute.Type == problem.TypeDecimal && allWhole(values) {
		cells.attribute.Type = problem.TypeInteger
	}
	return cells.attribute, values, nil
}

func allWhole(values []problem.Value) bool {
	return !slices.ContainsFunc(values, func(value problem.Value) bool {
		number, ok := value.(problem.Number)
		return ok && !number.IsInteger()
	})
}
