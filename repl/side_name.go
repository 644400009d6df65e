package repl

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fullName is a name of several words, each with a capital, and then a colon.
var fullName = regexp.MustCompile(`(?s)^((\p{Lu}\pL*)(?: \p{Lu}\pL*){1,2}):\s(.*)$`)

// cutName splits a side's name from its words. A name is one word, unless it is quoted, is a side's already or ends at a colon.
func cutName(board Board, args string) (name, words string) {
	if quoted, opened := strings.CutPrefix(args, `"`); opened {
		if name, words, closed := strings.Cut(quoted, `"`); closed {
			return name, strings.TrimLeft(words, ": ")
		}
	}
	for _, side := range board.Sides {
		if strings.Contains(side.Name, " ") && len(side.Name) > len(name) && opensWith(args, side.Name) {
			name = side.Name
		}
	}
	if name != "" {
		return name, strings.TrimLeft(args[len(name):], ":, ")
	}
	if found := fullName.FindStringSubmatch(args); found != nil {
		if _, known := board.side(found[2]); !known {
			return found[1], strings.TrimSpace(found[3])
		}
	}
	name, words = cutWord(args)
	return strings.TrimRight(name, ":,"), words
}

// opensWith reports whether the text starts with the whole of a name, in any letter case.
func opensWith(text, name string) bool {
	if len(text) < len(name) || !strings.EqualFold(text[:len(name)], name) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[len(name):])
	return !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

// opensWish reports whether a word starts a wish, so that "/side not over $30" is not taken for a side called "not".
func opensWish(word string) bool {
	const openers = "i i'm im i'd id we my our it a an the at no not nothing never only must can't cant don't dont under over below " +
		"above less more max min maximum minimum between up any anything ideally prefer needs need has have if cheaper cheapest closer"
	return slices.Contains(strings.Fields(openers), word) ||
		slices.Contains([]string{"I", "I'm", "I'd", "We", "At", "No", "Not", "Must"}, word) || strings.ContainsAny(word, "$€£<>")
}
