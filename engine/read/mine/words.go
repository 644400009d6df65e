package mine

import (
	"embed"
	"slices"
	"sync"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed lexicon/*.txt
var lexiconFiles embed.FS

func lexiconFile(name string) string {
	content, err := lexiconFiles.ReadFile("lexicon/" + name + ".txt")
	if err != nil {
		panic(err) // the files are part of the binary
	}
	return string(content)
}

var grammar = sync.OnceValue(func() *vocab.Lexicon {
	var files []string
	for _, name := range []string{"clause", "stance", "verbs", "style", "opinion", "restriction", "activation"} {
		files = append(files, lexiconFile(name))
	}
	return vocab.Parse(files...)
})

type token = text.Token

// words is a run of tokens. Its methods take the names of classes in the grammar's files.
type words []token

// at returns the word at i, or "".
func (w words) at(i int) string { return text.WordAt(w, i) }

// stem returns the stem of the first word, or "".
func (w words) stem() string {
	if len(w) == 0 {
		return ""
	}
	return w[0].Stem
}

// cut returns what follows the phrase that the words begin with, if it is in one of the classes.
func (w words) cut(classes ...string) (words, bool) {
	match, ok := grammar().At(w, 0, classes...)
	return w[match.To:], ok
}

func (w words) starts(classes ...string) bool {
	_, ok := w.cut(classes...)
	return ok
}

// are reports whether the words are one phrase of the classes and no more.
func (w words) are(classes ...string) bool {
	rest, ok := w.cut(classes...)
	return ok && len(rest) == 0
}

func (w words) has(classes ...string) bool { return grammar().Has(w, classes...) }

// hasBut is has, for a class whose phrases do not count inside a phrase of another.
func (w words) hasBut(class, unless string) bool {
	return slices.ContainsFunc(grammar().All(w, class, unless), func(m vocab.Match) bool { return !m.Is(unless) })
}

func (w words) index(word string) int {
	return slices.IndexFunc(w, func(t token) bool { return t.Word == word })
}

// before returns the words in front of the first phrase of the classes, or all of them.
func (w words) before(classes ...string) words {
	if match, ok := grammar().Find(w, classes...); ok {
		return w[:match.From]
	}
	return w
}

// ends reports whether the last words are a phrase of the classes.
func (w words) ends(classes ...string) bool {
	for from := max(0, len(w)-longestPhrase); from < len(w); from++ {
		if w[from:].are(classes...) {
			return true
		}
	}
	return false
}

// first returns at most n words from the start.
func (w words) first(n int) words { return w[:min(n, len(w))] }

// skip drops the punctuation and the phrases of the classes that the words begin with.
func (w words) skip(classes ...string) words {
	for len(w) > 0 {
		rest, ok := w.cut(classes...)
		switch {
		case ok:
			w = rest
		case isPause(w[0]) || w[0].Word == "*":
			w = w[1:]
		default:
			return w
		}
	}
	return w
}

// longestPhrase is the most words in a phrase that trim drops.
const longestPhrase = 5

// trim drops the punctuation and the phrases of the classes that the words end with.
func (w words) trim(classes ...string) words {
	for len(w) > 0 {
		end := len(w)
		if last := w[end-1]; isPause(last) || last.Kind == text.Symbol && !last.Glued || last.Word == "*" {
			end--
		}
		for from := max(0, len(w)-longestPhrase); from < end; from++ {
			if w[from:].are(classes...) {
				end = from
			}
		}
		if end == len(w) {
			break
		}
		w = w[:end]
	}
	return w
}

func isPause(t token) bool {
	return slices.Contains([]string{",", ";", ":", "…"}, t.Word) || t.Word == "-" && !t.Glued
}
