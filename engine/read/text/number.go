package text

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// longestNumber bounds the digits of a number, and so the cost of arithmetic on it.
const longestNumber = 40

// ParseNumber reads digits with separators: "1,200.50", "1.200,50", "1,20,000" and "4,5". A single comma before three
// digits separates thousands, and a single point is a decimal point.
func ParseNumber(digits string) (decimal.Decimal, bool) {
	last := strings.LastIndexAny(digits, ".,")
	whole, fraction := digits, ""
	if last >= 0 {
		mark := digits[last : last+1]
		mixed := strings.Contains(digits, ".") && strings.Contains(digits, ",")
		if strings.Count(digits, mark) == 1 && (mixed || mark == "." || len(digits)-last != 4 || digits[0] == '0') {
			whole, fraction = digits[:last], digits[last+1:]
		}
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	if len(digits) > longestNumber || len(groups) > 1 && len(groups[len(groups)-1]) != 3 {
		return decimal.Zero, false
	}
	number, err := decimal.NewFromString("0" + strings.Join(groups, "") + "." + fraction)
	return number, err == nil && digits != ""
}

func smallNumber(word string) (int64, bool) {
	if n := slices.Index([]string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
		"fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}, word); n >= 0 {
		return int64(n), true
	}
	n := slices.Index([]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}, word)
	return int64(n+2) * 10, n >= 0
}

func scaleOf(word string) (int64, bool) {
	switch word {
	case "dozen":
		return 12, true
	case "hundred":
		return 100, true
	case "thousand", "grand", "k":
		return 1000, true
	case "lakh", "lakhs":
		return 100_000, true
	case "million", "mil", "mn":
		return 1_000_000, true
	case "crore", "crores":
		return 10_000_000, true
	case "billion", "bn":
		return 1_000_000_000, true
	}
	return 0, false
}

func half() decimal.Decimal { return decimal.New(5, -1) }

func follows(tokens []Token, i int, words ...string) bool {
	for offset, word := range words {
		if WordAt(tokens, i+offset) != word {
			return false
		}
	}
	return true
}

// numberAt reads the number that begins at tokens[i], in digits or in words, and returns the index after it.
func numberAt(tokens []Token, i int) (number decimal.Decimal, end int, ok bool) {
	if i >= len(tokens) {
		return number, i, false
	}
	if tokens[i].Kind == Number {
		number, ok = ParseNumber(tokens[i].Word)
		end = i + 1
	} else {
		number, end, ok = spelledAt(tokens, i)
	}
	if !ok {
		return number, i, false
	}
	switch {
	case follows(tokens, end, "and", "a", "half") && (end+3 == len(tokens) || !tokens[end+3].Hyphen || tokens[end].Hyphen),
		follows(tokens, end, "1", "/", "2"):
		number, end = number.Add(half()), end+3
	case follows(tokens, end, "½"):
		number, end = number.Add(half()), end+1
	}
	if word := WordAt(tokens, end); (word == "figure" || word == "figures") && number.IntPart() < 10 && number.IntPart() > 1 {
		return decimal.New(1, int32(number.IntPart()-1)), end + 1, true
	}
	if scale, scaled := scaleOf(WordAt(tokens, end)); scaled {
		number, end = number.Mul(decimal.NewFromInt(scale)), end+1
	}
	return number, end, true
}

// spelledAt reads "twenty-five", "a hundred and ten", "two thousand five hundred" and "four point five".
func spelledAt(tokens []Token, start int) (decimal.Decimal, int, bool) {
	var total, group int64
	i, lastScale := start, int64(0)
	if _, scaled := scaleOf(WordAt(tokens, i+1)); scaled && tokens[i].Word == "a" {
		group, i = 1, i+1
	} else if _, priced := currencyNamed(WordAt(tokens, i+1)); priced && (tokens[i].Word == "hundred" || tokens[i].Word == "thousand") {
		group = 1
	}
	for ; i < len(tokens); i++ {
		small, isSmall := smallNumber(tokens[i].Word)
		scale, isScale := scaleOf(tokens[i].Word)
		_, smallNext := smallNumber(WordAt(tokens, i+1))
		switch {
		case isSmall && (i == start || group%100 == 0 && lastScale > 0 || group%100 >= 20 && group%10 == 0 && small < 10):
			group += small
		case isScale && scale <= 100 && group > 0 && group < 100:
			group, lastScale = group*scale, scale
		case isScale && scale > 100 && group > 0 && (total == 0 || total > group*scale):
			total, group, lastScale = total+group*scale, 0, scale
		case tokens[i].Word == "and" && lastScale >= 100 && group%100 == 0 && smallNext && !scaleRepeats(tokens, i+2, lastScale):
		case tokens[i].Word == "point" && i > start && smallNext:
			tenths, _ := smallNumber(tokens[i+1].Word)
			return decimal.NewFromInt(total + group).Add(decimal.New(tenths, -1-int32(min(tenths/10, 1)))), i + 2, true
		default:
			return decimal.NewFromInt(total + group), i, i > start
		}
	}
	return decimal.NewFromInt(total + group), i, i > start
}

// scaleRepeats tells "two hundred and three hundred", which is two numbers, from "two hundred and three".
func scaleRepeats(tokens []Token, i int, last int64) bool {
	scale, _ := scaleOf(WordAt(tokens, i))
	return scale == last
}

// IsOrdinalEnding reports whether a word is the "rd" of "3rd", or one of its like.
func IsOrdinalEnding(word string) bool {
	return word == "st" || word == "nd" || word == "rd" || word == "th"
}
