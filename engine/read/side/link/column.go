package link

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// Column is an attribute with what its name and its cells say about it.
type Column struct {
	problem.Attribute
	Index int
	// Better is the end that most people want, or "".
	Better problem.Direction
	// Counted is the unit of the column's numbers, declared or found in its name. A duration's is the second.
	Counted unit.Unit
	// Per is the period that an amount is for, as in "monthly rent" and "hours per week".
	Per unit.Unit
	// Burden marks a yes-or-no column whose yes is unwelcome.
	Burden bool
	// Values are the categories or set members. Ranks gives the place of each when they have an order, and Numbered
	// says that the places are numbers written in the values, as in "2 Stars".
	Values   []string
	Ranks    []decimal.Decimal
	Numbered bool

	concepts []*concept
	// titles are the id and a short label. A long label is a description, whose words only support the titles.
	titles      [][]text.Token
	description []text.Token
	cells       *problem.Column
	extent      func() (low, high float64)
}

// longestTitle is the most words that a label has before it reads as a description.
const longestTitle = 4

func newColumn(table *problem.Table, index int) *Column {
	c := &Column{Attribute: table.Attributes[index], Index: index, cells: table.Columns[index]}
	c.titles = [][]text.Token{wordsOf(problem.Slug(c.ID))}
	c.description = wordsOf(c.Description)
	if label := wordsOf(problem.Slug(c.Label)); len(label) > longestTitle {
		c.description = append(c.description, label...)
	} else if len(label) > 0 {
		c.titles = append(c.titles, label)
	}
	if c.Measure != "" {
		c.titles = append(c.titles, wordsOf(c.Measure))
	}
	c.extent = sync.OnceValues(c.findExtent)
	c.findUnit()
	c.findValues()
	c.findRanks()
	c.findConcepts()
	return c
}

// wordsOf cuts a name or a value into tokens, without its punctuation.
func wordsOf(name string) []text.Token {
	return slices.DeleteFunc(text.Tokenize(name), func(token text.Token) bool {
		return token.Kind == text.Symbol && strings.ContainsAny(token.Word, `_,.()/-:;"'?!`)
	})
}

func (c *Column) titleParts() []phrase {
	var all []phrase
	for _, title := range c.titles {
		all = append(all, parts(title)...)
	}
	return all
}

func (c *Column) findUnit() {
	c.Counted, _ = unit.Lookup(c.Unit)
	words := slices.Concat(slices.Concat(c.titles...), wordsOf(c.PriceBasis))
	if n := len(c.description); n > 1 && c.description[n-2].Word == "in" {
		words = append(words, c.description[n-1])
	}
	for i, word := range words {
		switch found, _, ok := text.UnitAt(words, i); {
		case c.Type == problem.TypeMoney || text.WordAt(words, i-1) == "per":
			if period, ok := Period(word.Word); ok {
				c.Per = period
			}
		case word.Word == "nights" && c.Counted.Measure == "":
			c.Counted, _ = Period("night")
		case word.Word == "year" || word.Word == "min" && i == 0, word.Word == "in" && i+1 < len(words) && words[i+1].Start > word.Start:
			// These are a date, a minimum and a preposition.
		case ok && c.Unit == "" && c.Counted.Measure == "":
			c.Counted = found
		}
	}
	if first, _, _ := strings.Cut(strings.ReplaceAll(c.Unit, "/", " "), " "); c.Counted.Measure == "" {
		c.Counted, _ = unit.Lookup(first)
	}
	if c.Type == problem.TypeDuration {
		c.Counted, _ = unit.Lookup("s")
	}
}

// Period reads the period in "a month", "monthly" or "per night".
func Period(word string) (unit.Unit, bool) {
	switch word {
	case "night", "nightly", "daily":
		word = "day"
	case "annual", "annually", "annum":
		word = "year"
	case "pcm":
		word = "month"
	}
	period, ok := unit.Lookup(strings.TrimSuffix(word, "ly"))
	return period, ok && period.Measure == unit.Time && len(word) > 1
}

func (c *Column) findValues() {
	if c.Type != problem.TypeCategorical && c.Type != problem.TypeSet {
		return
	}
	if c.Values = c.Domain; len(c.Domain) > 0 {
		return
	}
	seen := map[string]bool{}
	add := func(value string) {
		if key := problem.Fold(value); !seen[key] {
			seen[key], c.Values = true, append(c.Values, value)
		}
	}
	for option := range c.cells.States() {
		switch value := c.cells.Cell(option).Value.(type) {
		case problem.Text:
			add(string(value))
		case problem.Set:
			for _, member := range value {
				add(member)
			}
		}
	}
}

// longestScale is the most values that an ordered category has.
const longestScale = 24

func (c *Column) findRanks() {
	if c.Type != problem.TypeCategorical || len(c.Values) < 2 || len(c.Values) > longestScale {
		return
	}
	if c.rankBy(len(c.Values), repeatedSign) {
		return
	}
	for _, scale := range known().scales {
		if c.rankBy(len(c.Values), func(value string) (decimal.Decimal, bool) {
			spelled := phraseOf(wordsOf(value))
			step := slices.IndexFunc(scale, func(names []phrase) bool { return holds(names, spelled) })
			return decimal.NewFromInt(int64(step)), step >= 0
		}) {
			return
		}
	}
	c.Numbered = c.rankBy(max(2, len(c.Values)/2), func(value string) (decimal.Decimal, bool) {
		quantity, ok := text.QuantityAt(text.Tokenize(value), 0)
		return quantity.Amount, ok
	})
}

// rankBy orders the values if enough of them have a rank; the others come lowest.
func (c *Column) rankBy(enough int, rank func(value string) (decimal.Decimal, bool)) bool {
	ranks := make([]decimal.Decimal, len(c.Values))
	for i, value := range c.Values {
		if found, ok := rank(value); ok {
			ranks[i] = found
			enough--
		}
	}
	if enough <= 0 {
		c.Ranks = ranks
	}
	return enough <= 0
}

// repeatedSign ranks "€€€" by its length.
func repeatedSign(value string) (decimal.Decimal, bool) {
	sign, _ := utf8.DecodeRuneInString(value)
	_, isCurrency := unit.LookupCurrency(string(sign))
	length := decimal.NewFromInt(int64(utf8.RuneCountInString(value)))
	return length, (isCurrency || sign == '★') && strings.Trim(value, string(sign)) == ""
}

func (c *Column) findConcepts() {
	if !c.Type.Ordered() && c.Ranks == nil {
		return
	}
	titles := c.titleParts()
	if c.isPace() {
		titles = parts(wordsOf("speed"))
	}
	if c.Numbered {
		titles = append(titles, parts(wordsOf(strings.Join(c.Values, " ")))...)
	}
	for _, names := range [][]phrase{titles, parts(wordsOf(c.Unit)), parts(c.description)} {
		for _, candidate := range known().concepts {
			if c.canMeasure(candidate) && share(names, candidate.names) && !c.narrowerThan(candidate) {
				c.adopt(candidate)
			}
		}
		if len(c.concepts) > 0 {
			break
		}
	}
	for _, candidate := range known().concepts {
		if c.implies(candidate) && !slices.Contains(c.concepts, candidate) {
			c.adopt(candidate)
		}
	}
}

// isPace finds "pages per minute", of which more is faster.
func (c *Column) isPace() bool {
	return c.Type != problem.TypeMoney && c.Counted.Measure == "" && slices.Contains([]string{"s", "min", "h"}, c.Per.Symbol)
}

func (c *Column) adopt(found *concept) {
	if len(c.concepts) == 0 {
		c.Better = found.better
	}
	c.concepts = append(c.concepts, found)
}

// narrowerThan keeps "engine size" from being a floor area and "walk time" from being a meeting's length.
func (c *Column) narrowerThan(candidate *concept) bool {
	if len(c.concepts) > 0 && (candidate.id == "capacity" || candidate.id == "party") && !c.Is("party") && !c.Is("group size") {
		// A "guest rating" counts no guests.
		return true
	}
	return candidate.broad && len(c.concepts) > 0 && !c.Type.Temporal() && !c.Is("workload")
}

// implies reports whether the column has the concept by its type alone.
func (c *Column) implies(candidate *concept) bool {
	switch {
	case c.Type == problem.TypeMoney:
		return candidate.id == "price" && c.Better != problem.Max
	case c.Type.Temporal():
		return candidate.id == "time"
	}
	return len(c.concepts) == 0 &&
		(candidate.id == "duration" && c.Type == problem.TypeDuration || candidate.id == string(c.Counted.Measure))
}

func (c *Column) canMeasure(candidate *concept) bool {
	switch {
	case c.Type == problem.TypeMoney:
		return slices.Contains(candidate.measures, "money")
	case c.Type.Temporal():
		return slices.Contains(candidate.measures, "calendar")
	case c.Counted.Measure != "" && (len(candidate.measures) > 0 || candidate.id == "year"):
		return slices.Contains(candidate.measures, string(c.Counted.Measure))
	case c.Per.Measure != "" && slices.Contains(candidate.measures, "length"):
		// "Walks per day" are counted, and are no distance.
		return false
	}
	return candidate.id != "time"
}

// Is reports whether the column measures the concept with this heading in concepts.txt.
func (c *Column) Is(id string) bool {
	return slices.ContainsFunc(c.concepts, func(held *concept) bool { return held.id == id })
}

// Suggests reports whether a column with no unit is likely to be in "money" or in a measure of the units table.
func (c *Column) Suggests(measure string) bool {
	return len(c.concepts) > 0 && slices.Contains(c.concepts[0].measures, measure)
}

// Plausible reports whether a number is of the size of the column's own. Any number is, in a column that has none.
func (c *Column) Plausible(number decimal.Decimal) bool {
	const leeway, century = 3, 100
	low, high := c.extent()
	size := number.InexactFloat64()
	if c.Is("year") && low > 1000 {
		return size >= low-century && size <= high+century
	}
	return low > high || size >= min(low, low/leeway) && size <= high*leeway
}

// Spans reports whether a number lies between the least and the greatest of the column's own.
func (c *Column) Spans(number decimal.Decimal) bool {
	low, high := c.extent()
	return low <= number.InexactFloat64() && number.InexactFloat64() <= high
}

// Exceeds reports whether a number is larger than every one of the column's own, of which there are some.
func (c *Column) Exceeds(number decimal.Decimal) bool {
	_, high := c.extent()
	return high > 0 && number.InexactFloat64() > high
}

func (c *Column) findExtent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	values, scale, _ := c.cells.Fixed()
	for option, value := range values {
		if c.cells.State(option) == problem.Known {
			low, high = min(low, float64(value)), max(high, float64(value))
		}
	}
	return low / math.Pow10(int(scale)), high / math.Pow10(int(scale))
}
