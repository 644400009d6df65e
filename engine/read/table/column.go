package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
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
	// amount is set too where bounds is.
	amount *amount
	bounds *bounds
	span   *span
	// remarked says that words in brackets were passed over.
	remarked bool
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
	if c.declared == nil && c.hint.Type == "" && c.mayHoldSerials(cells.attribute) {
		notes.add(Assumed, c.id, "the numbers in %s may be a spreadsheet's dates; if they are, read it as \"%[1]s as date\"", c.id)
	}
	noteRanges(values, notes)
	for _, assumption := range cells.assumed.choices {
		notes.add(Assumed, c.id, "in %s, %s", c.id, assumption)
	}
	if c.declared == nil && c.hint.Type == "" && cells.attribute.Type == problem.TypeDecimal && allWhole(values) {
		cells.attribute.Type = problem.TypeInteger
	}
	return cells.attribute, values, nil
}

// The days that a spreadsheet counts to the first of January 2020 and 2040.
const firstSerial, lastSerial = 43_831, 51_136

// mayHoldSerials reports whether the cells are plain numbers that would all be dates of about now.
func (c *column) mayHoldSerials(attribute problem.Attribute) bool {
	return attribute.Type == problem.TypeDecimal && attribute.Unit == "" && !c.exact && c.variety() > 1 && c.all(func(e entry) bool {
		days, _, _ := strings.Cut(e.text, ".")
		return atoi(days) >= firstSerial && atoi(days) <= lastSerial
	})
}

func allWhole(values []problem.Value) bool {
	return !slices.ContainsFunc(values, func(value problem.Value) bool {
		number, ok := value.(problem.Number)
		ends, ranged := value.(problem.Range)
		return ok && !number.IsInteger() || ranged && !allWhole([]problem.Value{ends.Low, ends.High})
	})
}
