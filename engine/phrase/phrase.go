// Package phrase holds the few pieces of English that sentences all over the product are built from.
package phrase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// And joins items as "a, b and c".
func And(items []string) string { return joined(items, " and ") }

// Or joins items as "a, b or c".
func Or(items []string) string { return joined(items, " or ") }

// Some names the first few items and counts the rest: "4, 9, 12 and 20 more".
func Some(items []string) string {
	const most = 3
	if len(items) > most+1 {
		items = append(items[:most:most], Number(len(items)-most)+" more")
	}
	return And(items)
}

func joined(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Number writes a count with commas: "250,000".
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes "1 option" or "1,200 options", for a noun whose plural adds an s.
func Count(n int, noun string) string { return Number(n) + " " + Agree(n, noun, noun+"s") }

// Agree picks the form that agrees with n.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Capital gives text a capital first letter.
func Capital(text string) string {
	initial, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(initial)) + text[size:]
}
