package table

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"parley/engine/read/vocab"
)

//go:embed words.txt
var wordFile string

// headerWords finds words within a header.
var headerWords = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(wordFile) })

// wholeWords gives the classes of a whole cell. There are too many cells to cut each into tokens.
var wholeWords = sync.OnceValue(func() map[string][]string {
	classes := map[string][]string{}
	for class, phrases := range vocab.Classes(wordFile) {
		for _, phrase := range phrases {
			classes[phrase] = append(classes[phrase], class)
		}
	}
	return classes
})

const longestWord = 24

// is reports whether the whole text is a phrase of the class, in any letter case and with or without a closing stop.
func is(text, class string) bool {
	if len(text) > longestWord {
		return false
	}
	text = strings.ToLower(text)
	return slices.Contains(wholeWords()[text], class) || slices.Contains(wholeWords()[strings.TrimRight(text, ".:")], class)
}

func missing(text string) bool { return text == "" || is(text, "missing") }

// tidy gives a cell single plain spaces and one spelling of each letter, and drops what is invisible.
func tidy(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r < ' ' }) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	text = strings.Map(func(r rune) rune {
		if r == '\u200b' || r == '\ufeff' || r == '\u00ad' || r == '\u200e' || r == '\u200f' || r == '\u2060' {
			return -1
		}
		return r
	}, norm.NFC.String(width.Fold.String(text)))
	return strings.Join(strings.Fields(text), " ")
}
