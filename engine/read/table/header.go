package table

import (
	"regexp"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// header is what a column's title says of its cells.
type header struct {
	id string
	// name is the title in lower case, without its unit.
	name    string
	unnamed bool
	tokens  []text.Token

	// unit and currency are what a bare number counts, and shift is its power of ten: 3 for "in thousands".
	unit     string
	currency string
	shift    int32
	basis    quote.Basis
	// dated says that a large number is a date, and elapsed that "1:30" is a length of time.
	dated, elapsed bool
}

const (
	longestUnit   = 12
	longestHeader = 200
)

var (
	bracketed = regexp.MustCompile(`\s*[(\[]([^)\]]*)[)\]]`)
	footnote  = regexp.MustCompile(`(?:\[\d\d?\])+$`)
)

func readHeader(title string) header {
	title = footnote.ReplaceAllString(title, "")
	head := header{id: problem.Slug(title)}
	if title == "#" {
		head.id = "number"
	}
	if len(title) > longestHeader {
		return head
	}
	head.basis = quote.BasisIn(title)
	head.tokens = text.Tokenize(strings.ReplaceAll(head.id, "_", " "))
	rest := bracketed.ReplaceAllStringFunc(title, func(group string) string {
		if head.readUnit(strings.Trim(group, " ()[]"), true) {
			return ""
		}
		return group
	})
	for _, r := range rest {
		if r == '%' || isCurrencySign(r) {
			head.readUnit(string(r), true)
		}
	}
	words := strings.Split(problem.Slug(rest), "_")
	head.name = strings.Join(head.withoutUnit(words), " ")
	_, timed := unit.LookupTime(head.unit)
	head.dated = head.says("dated") && !head.says("money") && head.unit == "" && head.currency == ""
	head.elapsed = timed || head.says("elapsed")
	return head
}

// withoutUnit reads the unit that ends or begins the words, as in "walk min", "weight in kg" and "hours per week".
func (h *header) withoutUnit(words []string) []string {
	if h.unit != "" || h.currency != "" {
		return words
	}
	for from := max(1, len(words)-2); from < len(words); from++ {
		if last := strings.Join(words[from:], " "); words[from-1] != "per" && h.endsInUnit(last) && h.readUnit(last, false) {
			if from > 1 && words[from-1] == "in" {
				from--
			}
			return words[:from]
		}
	}
	if _, ok := unit.LookupTime(words[0]); ok && len(words[0]) > 3 && strings.HasSuffix(words[0], "s") {
		h.unit = words[0]
	}
	return words
}

// endsInUnit leaves out the units that are also the last word of a name: "check in", "model year", "price min", "plan d".
func (h *header) endsInUnit(last string) bool {
	if slices.Contains([]string{"in", "d", "w", "y", "s", "day", "week", "month", "year", "hour", "second", "won", "cc"}, last) {
		return false
	}
	return !isUnit(last) || !h.says("money") || last == "pct" || last == "percent" || strings.HasSuffix(last, "s")
}

// readUnit reads "kg", "USD", "€/month" or "$ thousands". Where the words stand apart from the name, as in brackets,
// any short word is a unit too.
func (h *header) readUnit(words string, apart bool) bool {
	words = strings.TrimPrefix(strings.TrimSpace(words), "in ")
	if isUnit(words) && (!h.says("money") || !strings.EqualFold(words, "m") && !strings.EqualFold(words, "pounds")) {
		h.unit = words
		return true
	}
	found := false
	for _, word := range strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || r == '/' || r == ',' }) {
		scale := strings.TrimLeftFunc(word, isCurrencySign)
		for _, spelling := range []string{strings.TrimSuffix(word, scale), word, strings.ToUpper(word)} {
			if code, ok := unit.LookupCurrency(spelling); ok && (spelling == word || scale != word || h.says("money") && code != "ALL") {
				h.currency, found = spelling, true
			}
		}
		switch {
		case is(scale, "thousands"):
			h.shift, found = 3, true
		case is(scale, "millions") || strings.EqualFold(scale, "m") && (h.currency != "" || h.says("money")):
			h.shift, found = 6, true
		}
	}
	if !found && apart && len(words) <= longestUnit && plainUnit.MatchString(words) && !h.says("money") && !strings.EqualFold(words, "y/n") {
		h.unit, found = words, true
	}
	return found
}

// countIn takes a unit that was stated apart from the title. Of a price it may be the basis, as "month" is.
func (h *header) countIn(name string) {
	if h.saysMoney() && !isCurrency(name) {
		return
	}
	h.readUnit(name, true)
	if _, timed := unit.LookupTime(h.unit); timed {
		h.dated, h.elapsed = false, true
	}
}

func (h header) says(class string) bool { return headerWords().Has(h.tokens, class) }

// is reports whether the whole title is a phrase of the class.
func (h header) is(class string) bool { return is(strings.ReplaceAll(h.id, "_", " "), class) }

// headsColumn reports whether a cell is a word that usually heads a column.
func headsColumn(cell string) bool {
	h := readHeader(cell)
	return h.is("name") || h.is("id") || h.is("thing") || h.says("money")
}

// saysMoney reports whether bare numbers under this header are amounts of money: "monthly fee" but not "price rank".
func (h header) saysMoney() bool {
	if h.currency != "" || h.unit != "" {
		return h.currency != ""
	}
	last := len(h.tokens) - 1
	_, endsOtherwise := headerWords().At(h.tokens, last, "not_money")
	return h.says("money") && (!endsOtherwise || h.basis != "")
}

// attribute returns the attribute of the given type. It has a label only where its id holds more than its name.
func (h header) attribute(kind problem.Type) problem.Attribute {
	attribute := problem.Attribute{ID: h.id, Type: kind}
	if kind.Numeric() && h.name != attribute.Name() {
		attribute.Label = h.name
	}
	return attribute
}
