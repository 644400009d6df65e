package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// DecimalMark is what stands before a number's fraction. 0 is not known.
type DecimalMark byte

// The marks.
const (
	DecimalPoint DecimalMark = '.'
	DecimalComma DecimalMark = ','
)

// amount is a number as it is written in a cell, before the column says what its marks mean.
type amount struct {
	negative bool
	// digits may hold points and commas.
	digits string
	// mark is the decimal mark that the digits prove. With none proved, doubtful says that it matters: "1,234".
	mark     DecimalMark
	doubtful bool
	// shift is a power of ten, from an exponent or "k".
	shift    int32
	currency string
	unit     string
	basis    quote.Basis
}

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }

func isUnit(spelling string) bool {
	_, known := unit.Lookup(spelling)
	return known
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

var (
	exponent  = regexp.MustCompile(`^[eE][-+]?\d\d?\b`)
	plainUnit = regexp.MustCompile(`^(°?\pL+[²³]?(/(100)?\pL+)?|°)$`)
	outOf     = regexp.MustCompile(`^(?:/|out of) ?(5|10|20|100)$`)
	fractions = strings.NewReplacer("−", "-", "’", "'", " ½", ".5", "½", ".5", " ¼", ".25", "¼", ".25", " ¾", ".75", "¾", ".75")
)

// scanAmount reads "1,234.5", "-$20", "(20)", "1.234,50 €", "512 GB", "$70/mo" or "1.2e3".
func scanAmount(cell string) (amount, bool) {
	if len(cell) > 2*problem.MaxDigits {
		return amount{}, false
	}
	if strings.ContainsAny(cell, "−’½¼¾") {
		cell = fractions.Replace(cell)
	}
	var found amount
	// An accountant's negative has its currency inside the brackets or before them.
	if sign, inner, ok := strings.Cut(cell, "("); ok && strings.HasSuffix(inner, ")") && (sign == "" || isCurrency(sign)) {
		found.negative, cell = true, sign+inner[:len(inner)-1]
	}
	start := strings.IndexFunc(cell, isDigit)
	if start < 0 {
		return amount{}, false
	}
	if start > 0 && cell[start-1] == '.' && (start == 1 || !unicode.IsLetter(rune(cell[start-2]))) {
		start--
	}
	end := endOfDigits(cell, start)
	ok := found.readPrefix(cell[:start]) && found.readDigits(cell[start:end]) && found.readSuffix(cell[end:])
	return found, ok
}

// endOfDigits passes over points and commas between digits, and spaces and apostrophes before groups of three.
func endOfDigits(cell string, at int) int {
	for ; at < len(cell); at++ {
		if isDigit(rune(cell[at])) {
			continue
		}
		next := len(cell) - at - 1 - len(strings.TrimLeftFunc(cell[at+1:], isDigit))
		marks, groups := cell[at] == '.' || cell[at] == ',', cell[at] == ' ' || cell[at] == '\''
		if (!marks || next == 0) && (!groups || next != 3) {
			break
		}
	}
	return at
}

func (a *amount) readPrefix(prefix string) bool {
	if prefix == "" {
		return true
	}
	a.negative = a.negative || strings.HasPrefix(prefix, "-") || strings.HasPrefix(prefix, "–") || strings.HasSuffix(prefix, "-")
	a.currency = strings.Trim(prefix, "-–+ ")
	if code, sign, ok := strings.Cut(a.currency, " "); ok && unit.Currency(code).WrittenAs(sign) {
		a.currency = code
	}
	return a.currency == "" || isCurrency(a.currency)
}

// isCurrency leaves out the codes that more often name a model or a room: "TOP 10", "CUP 2".
func isCurrency(spelling string) bool {
	_, ok := unit.LookupCurrency(spelling)
	return ok && !slices.Contains([]string{"ALL", "TOP", "CUP", "PEN", "BOB", "GEL", "SOS", "AMD", "won"}, spelling)
}

func (a *amount) readDigits(digits string) bool {
	a.digits = digits
	last := strings.LastIndexAny(digits, ".,")
	whole := digits
	if last >= 0 {
		mark := DecimalMark(digits[last])
		switch first := strings.IndexAny(digits, "., '"); {
		case strings.IndexByte(digits, byte(mark)) < last:
			a.mark = DecimalPoint + DecimalComma - mark
		case first == last && len(digits)-last == 4 && last >= 1 && last <= 3 && digits[0] != '0':
			a.doubtful = true
		default:
			a.mark, whole = mark, digits[:last]
		}
	}
	if !strings.ContainsAny(whole, "., '") {
		return true
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return !isDigit(r) })
	for i, group := range groups {
		// Lakhs and crores are grouped in twos.
		if size := len(group); size > 3 || i > 0 && size < 2 || i == len(groups)-1 && size != 3 {
			return false
		}
	}
	return isDigit(rune(whole[0])) && whole[0] != '0' && (a.mark == 0 || !strings.Contains(whole, string(rune(a.mark))))
}

func (a *amount) readSuffix(suffix string) bool {
	if suffix == "" {
		return true
	}
	if power := exponent.FindString(suffix); power != "" {
		a.shift, suffix = decimal.RequireFromString("1"+power).Exponent(), suffix[len(power):]
	}
	for _, noCents := range []string{",-", ".-", "/-", ",–", ".–"} {
		suffix = strings.TrimPrefix(suffix, noCents)
	}
	suffix = strings.TrimSuffix(strings.TrimSpace(suffix), ".")
	if spelled := strings.ReplaceAll(suffix, ".", ""); isUnit(spelled) && a.currency == "" && suffix != "M" {
		// "5G" is a network.
		a.unit = spelled
		return suffix != "G"
	}
	if scale := outOf.FindStringSubmatch(suffix); scale != nil {
		a.unit = "out of " + scale[1]
		return true
	}
	switch suffix {
	case "", "st", "nd", "rd", "th":
	case "am", "pm", "AM", "PM":
		return false
	case "-":
		a.negative = true
	case `"`, "”", "″":
		a.unit = "in"
	case "★", "⭐":
		a.unit = "stars"
	default:
		if !a.readMoney(suffix) {
			a.unit = suffix
			return a.currency == "" && a.shift == 0 && len(suffix) <= longestUnit && plainUnit.MatchString(suffix)
		}
	}
	return true
}

// readMoney reads what may follow an amount of money, in this order: a scale, a currency and a basis.
func (a *amount) readMoney(suffix string) bool {
	end := strings.IndexFunc(suffix+" ", func(r rune) bool { return !unicode.IsLetter(r) })
	switch scale := suffix[:end]; {
	case is(scale, "thousands"):
		a.shift, suffix = a.shift+3, suffix[end:]
	case scale == "M", scale == "m" && a.currency != "", is(scale, "millions"):
		a.shift, suffix = a.shift+6, suffix[end:]
	case is(scale, "lakhs"):
		a.shift, suffix = a.shift+5, suffix[end:]
	case is(scale, "crores") && a.currency != "":
		a.shift, suffix = a.shift+7, suffix[end:]
	}
	suffix = strings.TrimSpace(suffix)
	if end := strings.IndexAny(suffix+" ", " /"); end > 0 && isCurrency(suffix[:end]) {
		a.currency, suffix = suffix[:end], suffix[end:]
	}
	if suffix == "" {
		return true
	}
	if isUnit(suffix) && a.currency == "" {
		a.unit = suffix
		return true
	}
	if a.currency == "" && !strings.HasPrefix(suffix, "/") && !strings.Contains(suffix, " ") {
		return false
	}
	return a.readBasis(text.Tokenize(suffix))
}

// readBasis reads "a night" or "/user/month".
func (a *amount) readBasis(tokens []text.Token) bool {
	for at := 0; at < len(tokens); {
		basis, end, ok := quote.BasisAt(tokens, at)
		if ok {
			a.basis, ok = a.basis.With(basis)
		}
		if !ok {
			return false
		}
		at = end
	}
	return true
}

func (a amount) has(mark DecimalMark) bool { return strings.IndexByte(a.digits, byte(mark)) >= 0 }

// number returns the amount, given the decimal mark to assume where the digits prove none.
func (a amount) number(assumed DecimalMark) (decimal.Decimal, error) {
	if a.mark != 0 {
		assumed = a.mark
	}
	number, err := problem.ParseNumber(strings.Map(func(r rune) rune {
		switch {
		case isDigit(r):
			return r
		case r == rune(assumed):
			return '.'
		}
		return -1
	}, a.digits))
	if a.shift != 0 {
		number = number.Shift(a.shift)
	}
	if a.negative {
		number = number.Neg()
	}
	return number, err
}

// isCode reports whether the digits are a code, which a number would spoil: "02134", or a phone number after its "+".
func isCode(cell string) bool {
	digits := strings.TrimPrefix(cell, "+")
	if strings.ContainsFunc(digits, func(r rune) bool { return !isDigit(r) && r != ' ' }) {
		return false
	}
	return digits != cell && len(digits) > 7 || len(digits) > 2 && digits[0] == '0'
}

// priceLevel counts the signs of "$$$" or "€€".
func priceLevel(cell string) (int64, bool) {
	signs := []rune(cell[:min(len(cell), longestWord)])
	ok := len(signs) > 0 && len(signs) <= 5 && isCurrencySign(signs[0]) && strings.Trim(cell, string(signs[0])) == ""
	return int64(len(signs)), ok
}
