package table

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/unit"
)

var (
	compoundTime = regexp.MustCompile(`^(?i)(?:PT?)?(?:\d+ ?\pL+\.?,? ?(?:and )?)+\d* ?\pL*$`)
	timePart     = regexp.MustCompile(`(\d+) ?(\pL*)`)
	clockTime    = regexp.MustCompile(`^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$`)
)

var (
	// roughly and footnoted match what stands around an amount and leaves it as it is: "~$40", "$999*", "$5[2]", "512GB SSD".
	roughly   = regexp.MustCompile(`^(?i)(?:[~≈]|about |approx\.? |approximately |around |ca\. ) ?`)
	footnoted = regexp.MustCompile(`(?i)(?:[*†‡]+|(?:\[\w{1,2}\])+|( ?[GT]B) (?:SSD|HDD|NVMe|eMMC|RAM|(?:LP)?DDR\dX?))$`)
	// explained matches "✅ Yes" and "No (street only)".
	explained = regexp.MustCompile(`^(?i)(?:[✓✔✅✗✘❌]\x{fe0f}? ?)?(yes|no)(?: ?\(.*\)|[*†‡]+)?$`)
)

// withoutRemark spares most cells the patterns.
func withoutRemark(cell string) string {
	if cell != "" && !isDigit(rune(cell[0])) && cell[0] != '$' {
		cell = cell[len(roughly.FindString(cell)):]
	}
	if strings.ContainsAny(cell, "*†‡]Bb") {
		cell = footnoted.ReplaceAllString(cell, "$1")
	}
	return cell
}

var (
	feetAndInches   = regexp.MustCompile(`^(\d\d?) ?(?:['’′]|ft) ?(\d\d?) ?(?:["”″]|''|in)?$`)
	poundsAndOunces = regexp.MustCompile(`^(\d{1,3}) ?lbs?\.? (\d\d?) ?oz\.?$`)
	// A lone 1/2 is a fraction only before a word, since it may be a date or a score.
	commonFraction = regexp.MustCompile(`^(?:(\d+)[ -](1/2|1/4|3/4)( \pL.*)?|(1/2|1/4|3/4)( \pL.*))$`)
)

// inOneUnit rewrites an amount that has a whole and a part: 5'10", "3 lb 4 oz", "2 1/2".
func inOneUnit(cell string) string {
	if !strings.ContainsAny(cell, "'’′fz/") || digitRuns(cell) < 2 {
		return cell
	}
	if parts := feetAndInches.FindStringSubmatch(cell); parts != nil {
		return strconv.Itoa(atoi(parts[1])*12+atoi(parts[2])) + " in"
	}
	if parts := poundsAndOunces.FindStringSubmatch(cell); parts != nil {
		ounces := decimal.NewFromInt(int64(atoi(parts[1])*16 + atoi(parts[2])))
		return unmistakable(ounces.Div(decimal.NewFromInt(16))) + " lb"
	}
	if parts := commonFraction.FindStringSubmatch(cell); parts != nil {
		sign := map[string]string{"1/2": "½", "1/4": "¼", "3/4": "¾"}[parts[2]+parts[4]]
		return parts[1] + sign + parts[3] + parts[5]
	}
	return cell
}

// pictured returns the amount that a cell with no digit shows: the stars of "★★★☆☆", or the zero of an accountant's "$ -".
func pictured(cell string) (amount, bool) {
	stars := strings.Count(cell, "★") + strings.Count(cell, "⭐")
	if stars > 0 && strings.Trim(cell, "★⭐☆\ufe0f ") == "" {
		return amount{digits: strconv.Itoa(stars), unit: "stars"}, true
	}
	if sign := strings.Trim(cell, "- "); sign != cell && strings.Count(cell, "-") == 1 && strings.ContainsFunc(sign, isCurrencySign) {
		return amount{digits: "0", currency: sign}, isCurrency(sign)
	}
	return amount{}, false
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
	cell = inOneUnit(withoutRemark(cell))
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

// scanBracketed reads an amount that brackets follow. They hold its unit or basis, as in "$40 (per night)", or else a remark,
// as in "272 mi (438 km)".
func scanBracketed(cell string) (found amount, remarked, ok bool) {
	before, rest, _ := strings.Cut(cell, " (")
	inside, closed := strings.CutSuffix(rest, ")")
	// A second amount, or one that adds to the first, is no remark.
	if !closed || strings.Contains(inside, "(") || strings.HasPrefix(inside, "+") {
		return amount{}, false, false
	}
	if found, ok := scanAmount(before + " " + inside); ok && (found.basis != "" || isUnit(inside) || isCurrency(inside)) {
		return found, false, true
	}
	found, ok = scanAmount(before)
	return found, true, ok
}
