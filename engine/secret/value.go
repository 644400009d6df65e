package secret

import (
	"strings"
	"sync"
)

// reach is how far after its cue a secret may end, in bytes.
const reach = 1024

var quoteMarks = [...][2]string{{`"`, `"`}, {`'`, `'`}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}

// valueAt returns what stands in quotes at a place, or else the word there without the punctuation that ends it.
func valueAt(text string, at int) (value Span, quoted bool) {
	for _, marks := range quoteMarks {
		if rest, ok := strings.CutPrefix(text[at:], marks[0]); ok {
			at += len(marks[0])
			if inner, _, closed := strings.Cut(rest, marks[1]); closed && !strings.Contains(inner, "\n") {
				return Span{at, at + len(inner)}, true
			}
			break
		}
	}
	word := text[at:skip(text, at, func(b byte) bool { return b > ' ' && b != '"' })]
	if pair := strings.LastIndexByte(word, '='); pair > 0 && strings.Contains(word[:pair], "&") {
		word, _, _ = strings.Cut(word, "&") // the rest of a query string
	}
	return Span{at, at + len(strings.TrimRight(word, ".,;:?)}'`"))}, false
}

// fit judges whether a value is what its cue promises, and extends it over the words or digits that belong to it.
func fit(text string, value Span, kind cue, joined link, quoted bool) (Span, bool) {
	word := value.in(text)
	if isPlaceholder(word) {
		return Span{}, false
	}
	switch kind {
	case digitsCue:
		return digitGroups(text, value)
	case vagueCue:
		return value, looksGenerated(word)
	case keyCue:
		chosen := joined != beside && looksChosen(word) && (!isAmount(word) || all(word, isDigit))
		return value, looksGenerated(word) || chosen || joined == assigned && !isProse(word) && len(word) >= 8
	default:
		if quoted || looksChosen(word) {
			return value, true
		}
		if joined == assigned {
			return value, !isProse(word)
		}
		words, n := plainWords(text, value)
		if joined == beside {
			return words, kind == phraseCue && n >= 4
		}
		return words, n > 0
	}
}

// digitGroups takes a number of three digits or more, which may be written in groups.
func digitGroups(text string, value Span) (Span, bool) {
	groups := text[value.Start:skip(text, value.Start, func(b byte) bool { return isDigit(b) || b == ' ' || b == '-' })]
	number := strings.TrimRight(groups, " -")
	end := value.Start + len(number)
	return Span{value.Start, end}, count(number, isDigit) >= 3 && (end == len(text) || !isLetter(text[end]))
}

// plainWords extends a value over the words that follow it, up to punctuation or a word that prose would use.
func plainWords(text string, word Span) (words Span, n int) {
	words = Span{word.Start, word.Start}
	for ; word.Start < word.End && !isProse(word.in(text)) && !isPlaceholder(word.in(text)); n++ {
		words.End = word.End
		if !strings.HasPrefix(text[word.End:], " ") {
			return words, n + 1
		}
		word, _ = valueAt(text, word.End+1)
	}
	return words, n
}

// prose holds what people say about a password, as against the password itself.
var prose = sync.OnceValue(func() map[string]bool {
	return setOf(`a an the my your our his her their its it this that these those i you we they and or but so if then please thanks
		in on at of for with from by under over inside about like also not no never always only too very really pretty quite way
		what which where when how why who something anything nothing none null nil true false yes ok okay fine good bad
		wrong right incorrect invalid valid weak strong long short old new same different empty blank safe secure insecure unsafe
		private secret sensitive important easy hard simple optional mandatory necessary unknown hidden kept sent set reset lost
		stolen forgotten written shown known gone there here case at least longer shorter more less one string str text
		required needed stored saved hashed encrypted salted expired changed rotated leaked compromised protected masked redacted
		used locked rejected accepted printed logged checked generated shared exposed being missing working going expiring getting case-sensitive
		don't doesn't isn't can't won't is are was has have must should can will would`)
})

func isProse(word string) bool { return lookUp(prose(), word) }

// isPlaceholder reports whether a value only stands for a secret: a mask, a variable or a blank to fill in.
func isPlaceholder(word string) bool {
	if word == "" || strings.Trim(word, "*x.…•") == "" || strings.ContainsAny(word[:1], "[<{}(") {
		return true
	}
	variable, ok := strings.CutPrefix(word, "$")
	return ok && (strings.HasPrefix(variable, "{") || all(variable, func(b byte) bool { return isUpper(b) || b == '_' }))
}

// looksChosen reports whether a word is unlike any in a dictionary, in the way that passwords are.
func looksChosen(word string) bool {
	if len(word) < 5 || isPlaceholder(word) || isPath(word) || strings.HasPrefix(word, "pref_") {
		return false
	}
	letters, digits := count(word, isLetter), count(word, isDigit)
	return digits == len(word) || letters > 1 && (digits > 0 || strings.ContainsAny(word[:len(word)-1], "!@#$%^&*+"))
}

// looksInvented is looksChosen for a word that is only near a cue, so it rules out amounts, addresses and the names of code.
func looksInvented(word string) bool {
	named := strings.ContainsAny(word, "./=([") || all(word, func(b byte) bool { return !isLower(b) }) && strings.Contains(word, "_")
	return len(word) >= 7 && looksChosen(word) && count(word, isLetter) >= 3 && !named && !isAmount(word) && !lookUp(algorithms(), word)
}

// algorithms are named beside passwords all the time.
var algorithms = sync.OnceValue(func() map[string]bool {
	return setOf("argon2i argon2d argon2id sha-256 sha-512 aes-256 base64url 1password")
})

// isAmount reports whether a word is a price or a number with its unit: "$120/year", "3-day".
func isAmount(word string) bool {
	word = strings.TrimLeft(word, "$€£")
	number := skip(word, 0, func(b byte) bool { return isDigit(b) || b == '.' || b == ',' })
	unit := word[number:]
	return number > 0 && (unit == "" || unit[0] == '-' || unit[0] == '/' || len(unit) <= 3) && count(unit, isDigit) == 0
}

// looksGenerated reports whether a word is long, with digits strewn among its letters.
func looksGenerated(word string) bool {
	if len(word) < 16 || isPath(word) || isAddress(word) || strings.HasPrefix(word, "pref_") || strings.ContainsAny(word, " ()") {
		return false
	}
	runs := 0
	for i := range len(word) {
		if isDigit(word[i]) && (i == 0 || !isDigit(word[i-1])) {
			runs++
		}
	}
	return count(word, isLetter) > 1 && (runs >= 3 || count(word, isDigit) >= 6)
}

func isPath(word string) bool {
	return strings.ContainsAny(word[:1], "/~.") || strings.Contains(word, "://")
}
