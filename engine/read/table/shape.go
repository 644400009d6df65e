package table

import (
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/unit"
)

// shape is what a cell looks like on its own.
type shape uint8

const (
	absent shape = iota
	prose
	flags
	amounts
	levels
	dates
	// broken is a spreadsheet's error, such as #DIV/0!. It is odd in every column and says nothing of the type.
	broken
)

// survey gives each entry its shape, and the column the shape that most have.
func (c *column) survey() {
	stated := c.statedType()
	literal := stated == problem.TypeCategorical || stated == problem.TypeSet
	for i := range c.entries {
		c.entries[i].scan(c, literal)
	}
	c.keepRanges()
	switch {
	case stated.Numeric() && !slices.ContainsFunc(c.entries, func(e entry) bool { return e.shape == levels }):
		c.kind = amounts
	case stated.Temporal():
		c.kind = dates
	case literal, stated == "" && !c.exact && c.holdsCodes():
		c.kind = prose
	default:
		c.kind = c.commonShape()
	}
	c.keepCodeNA()
	c.readDashes()
	c.doubtUnit()
}

func (c *column) statedType() problem.Type {
	if c.declared != nil {
		return c.declared.Type
	}
	return c.hint.Type
}

func (e *entry) scan(c *column, literal bool) {
	if !literal && e.scanValue(c) {
		return
	}
	_, isLevel := priceLevel(e.text)
	switch answer := answerIn(e.text); {
	case missing(e.text):
		e.shape = absent
	case is(e.text, "error"):
		e.shape = broken
	case isLevel:
		e.shape = levels
	case is(answer, "true") || is(answer, "false") || strings.EqualFold(e.text, "x"):
		e.shape = flags
	default:
		e.shape = prose
	}
}

// scanValue reports whether the cell is an amount, a range of amounts or a date.
func (e *entry) scanValue(c *column) bool {
	if !strings.ContainsAny(e.text, "0123456789½") {
		found, ok := pictured(e.text)
		if ok {
			e.shape, e.amount = amounts, &found
		}
		return ok
	}
	cell := c.respelled(e.text)
	if found, ok := scanAmount(cell); ok {
		e.shape, e.amount = amounts, &found
	} else if found, ok := scanSpan(cell); ok {
		e.shape, e.span = dates, &found
	} else if found, ok := scanBounds(cell); ok {
		e.shape, e.amount, e.bounds = amounts, found.stated(), &found
	} else if found, remarked, ok := scanBracketed(cell); ok {
		e.shape, e.amount, e.remarked = amounts, &found, remarked
	}
	return e.amount != nil || e.span != nil
}

// holdsCodes reports whether the digits here are not amounts: zip codes, phone numbers, ids.
func (c *column) holdsCodes() bool {
	_, endsInCode := headerWords().At(c.tokens, len(c.tokens)-1, "code")
	whole, begins := headerWords().At(c.tokens, 0, "code")
	numbered := begins && (whole.To == len(c.tokens) || c.tokens[whole.To].Word == "number" || c.tokens[whole.To].Word == "no")
	if (endsInCode || numbered) && !slices.ContainsFunc(c.entries, func(e entry) bool { return e.shape == flags }) {
		return true
	}
	return !c.saysMoney() && c.unit == "" && slices.ContainsFunc(c.entries, func(e entry) bool { return e.amount != nil && isCode(e.text) })
}

// commonShape returns the shape of most cells, if the others are few or are a word or two that repeat. Otherwise it is prose.
func (c *column) commonShape() shape {
	var shapes votes[shape]
	// Numbers with different words after them, such as "4 Elm" and "12B", are text.
	words := poll(&column{entries: c.entries, kind: amounts}, func(a *amount) string { return unknownUnit(a.unit) })
	word := words.winner()
	if words.counts[word] == 1 && len(c.entries) > 1 && len(word) < 3 {
		word = ""
	}
	fits := func(e entry) shape {
		switch {
		case e.amount != nil && unknownUnit(e.amount.unit) != "" && unknownUnit(e.amount.unit) != word:
			return prose
		case e.shape == broken, is(e.text, "unlimited"):
			return absent
		}
		return e.shape
	}
	total := 0
	for _, e := range c.entries {
		if found := fits(e); found != absent {
			total += e.count
			if found != prose {
				shapes.add(found, e.count)
			}
		}
	}
	best := shapes.winner()
	odd, spellings := total-shapes.counts[best], 0
	for _, e := range c.entries {
		if found := fits(e); found != absent && found != best {
			spellings++
		}
	}
	expected := best == amounts && (c.saysMoney() || c.unit != "")
	switch {
	case total == 0 && (c.saysMoney() || c.unit != ""):
		return amounts
	case best == flags && (c.holdsLetters() || odd*3 > total):
		return prose
	case best != absent && (odd*3 <= total || odd*2 <= total && spellings <= 2 || expected && odd*4 <= total*3):
		return best
	}
	return prose
}

// unknownUnit returns the singular of a word that follows a number and is no unit of measure.
func unknownUnit(word string) string {
	if word == "" || isUnit(word) {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(word), "s")
}

// holdsLetters tells grades, sexes and compass points from Y/N and T/F.
func (c *column) holdsLetters() bool {
	var letters string
	for _, e := range c.entries {
		if e.shape != absent && len(e.text) > 1 && e.shape == flags {
			return false
		}
		if len(e.text) == 1 && e.shape != absent {
			letters += strings.ToLower(e.text)
		}
	}
	return strings.Trim(letters, "ynx") != "" && (strings.Trim(letters, "tf") != "" || !strings.Contains(letters, "t"))
}

// keepCodeNA reads NA as North America or Namibia where the other cells are codes of two capitals too.
func (c *column) keepCodeNA() {
	at, ok := c.index["NA"]
	isCode := func(e entry) bool { return e.shape == absent || len(e.text) == 2 && e.text == strings.ToUpper(e.text) }
	if ok && c.kind == prose && len(c.entries) > 2 && !slices.ContainsFunc(c.entries, func(e entry) bool { return !isCode(e) }) {
		c.entries[at].shape = prose
	}
}

// readDashes takes a dash for a no in a column that has nothing else but ticks, as a chart of features does.
func (c *column) readDashes() {
	if c.kind != flags || !c.all(func(e entry) bool { return is(e.text, "tick") }) {
		return
	}
	for i, e := range c.entries {
		if is(e.text, "dash") {
			c.entries[i].shape = flags
		}
	}
}

// doubtUnit drops a unit of the header that no cell could be in, as under "0-60 mph" where each cell is in seconds, and
// under "Range (EPA)" where each is in miles. An "m" proves nothing, since it may be a metre or a minute.
func (c *column) doubtUnit() {
	own, _ := unit.Lookup(c.unit)
	if c.unit == "" || own.Symbol == "m" || c.hint.Unit != "" {
		return
	}
	mayBeOwn := func(a *amount) bool {
		written, known := unit.Lookup(a.unit)
		return !known || written.Symbol == "m" || written.Measure == own.Measure
	}
	if count(c, mayBeOwn) == 0 && count(c, func(*amount) bool { return true }) > 0 {
		c.unit, c.name = "", strings.ReplaceAll(c.id, "_", " ")
	}
}
