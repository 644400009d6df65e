package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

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
}

func (c *column) statedType() problem.Type {
	if c.declared != nil {
		return c.declared.Type
	}
	return c.hint.Type
}

func (e *entry) scan(c *column, literal bool) {
	e.shape = prose
	digits := !literal && strings.ContainsAny(e.text, "0123456789½")
	if digits {
		if found, ok := scanAmount(c.respelled(e.text)); ok {
			e.shape, e.amount = amounts, &found
			return
		}
		if found, ok := scanSpan(c.respelled(e.text)); ok {
			e.shape, e.span = dates, &found
			return
		}
	}
	_, isLevel := priceLevel(e.text)
	switch {
	case missing(e.text):
		e.shape = absent
	case is(e.text, "error"):
		e.shape = broken
	case isLevel:
		e.shape = levels
	case is(answerIn(e.text), "true") || is(answerIn(e.text), "false") || strings.EqualFold(e.text, "x"):
		e.shape = flags
	}
}

var (
	compoundTime = regexp.MustCompile(`^(?i)(?:PT?)?(?:\d+ ?\pL+\.?,? ?(?:and )?)+\d* ?\pL*$`)
	timePart     = regexp.MustCompile(`(\d+) ?(\pL*)`)
	clockTime    = regexp.MustCompile(`^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$`)
)

var (
	// roughly and footnoted match what stands around an amount and leaves it as it is: "~$40", "$999*", "512GB SSD".
	roughly   = regexp.MustCompile(`^(?i)(?:[~≈]|about |approx\.? |approximately |around |ca\. ) ?`)
	footnoted = regexp.MustCompile(`(?i)(?:[*†‡]+|( ?[GT]B) (?:SSD|HDD|NVMe|eMMC|RAM|(?:LP)?DDR\dX?))$`)
	// explained matches "✅ Yes" and "No (street only)".
	explained = regexp.MustCompile(`^(?i)(?:[✓✔✅✗✘❌]\x{fe0f}? ?)?(yes|no)(?: ?\(.*\)|[*†‡]+)?$`)
)

// withoutRemark spares most cells the patterns.
func withoutRemark(cell string) string {
	if cell != "" && !isDigit(rune(cell[0])) && cell[0] != '$' {
		cell = cell[len(roughly.FindString(cell)):]
	}
	if strings.ContainsAny(cell, "*†‡Bb") {
		cell = footnoted.ReplaceAllString(cell, "$1")
	}
	return cell
}

// answerIn returns the yes or no that a cell explains or decorates, or else the cell.
func answerIn(cell string) string {
	if strings.ContainsAny(cell, "(*†‡✓✔✅✗✘❌") {
		if parts := explained.FindStringSubmatch(cell); parts != nil {
			return parts[1]
		}
	}
	return cell
}

// respelled rewrites what only the header can explain: "12 min walk" under walk, "1:30" under duration, 46455 under date.
func (c *column) respelled(cell string) string {
	cell = withoutRemark(cell)
	for _, name := range []string{c.name, strings.TrimSuffix(c.name, "s")} {
		if space := len(cell) - len(name) - 1; space > 0 && cell[space] == ' ' && strings.EqualFold(cell[space+1:], name) {
			cell = cell[:space]
		}
	}
	if c.dated && !c.exact {
		if date, ok := countedDate(cell); ok {
			return date
		}
	}
	if parts := c.elapsedClock(cell); parts != nil {
		if own, _ := unit.LookupTime(c.unit); own.Symbol == "min" && parts[3] == "" {
			parts = []string{"", "0", parts[1], parts[2]}
		}
		cell = parts[1] + "h " + parts[2] + "min 0" + parts[3] + "s"
	}
	if seconds, ok := compoundSeconds(cell); ok {
		if seconds%60 == 0 {
			return strconv.Itoa(seconds/60) + " min"
		}
		return strconv.Itoa(seconds) + " s"
	}
	return cell
}

func (c *column) elapsedClock(cell string) []string {
	if !c.elapsed || !strings.Contains(cell, ":") {
		return nil
	}
	return clockTime.FindStringSubmatch(cell)
}

// compoundSeconds reads a length of time in several units: "1h 30m", "1h30", "2 hours and 5 minutes", "PT1H30M".
func compoundSeconds(cell string) (int, bool) {
	if len(cell) > 2*longestWord || digitRuns(cell) < 2 && !strings.HasPrefix(cell, "PT") || !compoundTime.MatchString(cell) {
		return 0, false
	}
	seconds, last := 0, ""
	for _, part := range timePart.FindAllStringSubmatch(cell, -1) {
		name := part[2]
		if name == "" && last == "h" {
			name = "min"
		}
		size, ok := unit.LookupTime(name)
		if !ok || len(part[1]) > 6 || !size.Size.IsInteger() || size.Symbol == last {
			return 0, false
		}
		seconds, last = seconds+atoi(part[1])*int(size.Size.IntPart()), size.Symbol
	}
	return seconds, true
}

// countedDate reads the dates that are one number: 20270309, a spreadsheet's count of days, or Unix time.
func countedDate(cell string) (string, bool) {
	whole, _, _ := strings.Cut(cell, ".")
	count, err := strconv.ParseInt(whole, 10, 64)
	serial, serialErr := problem.ParseNumber(cell)
	if err != nil || serialErr != nil {
		return "", false
	}
	compact, compactErr := time.Parse("20060102", cell)
	switch {
	case compactErr == nil:
		return compact.Format(time.DateOnly), true
	case serial.GreaterThan(decimal.NewFromInt(25_000)) && serial.LessThan(decimal.NewFromInt(75_000)):
		return spellSerial(serial, false, false), true
	case len(whole) == 10:
		return time.Unix(count, 0).UTC().Format(time.RFC3339), true
	case len(whole) == 13:
		return time.UnixMilli(count).UTC().Format(time.RFC3339), true
	}
	return "", false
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
		case e.shape == broken:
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
	if _, known := unit.Lookup(word); known || word == "" {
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
