package mine

import (
	"embed"
	"slices"
	"strings"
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
	return vocab.Parse(lexiconFile("clause"), lexiconFile("stance"), lexiconFile("verbs"), lexiconFile("style"))
})

// words is a run of tokens. Its methods take the names of classes in the grammar's files.
type words []text.Token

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
	return slices.IndexFunc(w, func(t text.Token) bool { return t.Word == word })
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

func isPause(token text.Token) bool {
	return token.Kind == text.Symbol && strings.Contains(",;:…", token.Word) || token.Word == "-" && !token.Glued
}

func (w words) isPast() bool {
	word := w.at(0)
	return w.starts("irregular past") || len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") && !w.starts("act")
}

func (w words) isGerund() bool {
	return strings.HasSuffix(w.at(0), "ing") && len(w.at(0)) > 4 && !w.starts("act", "nothing in particular")
}

func isPlural(token text.Token) bool {
	word := token.Word
	return len(word) > 3 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "is") && token.Stem != word
}

func (w words) hasPlural() bool { return slices.ContainsFunc(w, isPlural) }

func (w words) hasNumber() bool {
	return slices.ContainsFunc(w, func(t token) bool { return t.Kind == text.Clock }) ||
		slices.ContainsFunc(text.Quantities(w), func(q text.Quantity) bool { return !q.Spelled || !q.Bare() })
}

var plainForms = sync.OnceValue(func() map[string]string {
	forms := map[string]string{"doing": "do", "going": "go", "being": "be"}
	for class, verbs := range vocab.Classes(lexiconFile("verbs")) {
		for _, verb := range verbs {
			if class == "act" {
				forms[text.Stem(verb)] = verb
			}
		}
	}
	return forms
})

// plainVerb returns "use" for words that begin with "using".
func (w words) plainVerb() (string, bool) {
	if !w.isGerund() {
		return "", false
	}
	verb, ok := plainForms()[w[0].Stem]
	return verb, ok
}

var slips = sync.OnceValue(func() map[string]string {
	meant := map[string]string{}
	for class, spellings := range vocab.Classes(lexiconFile("clause")) {
		if word, ok := strings.CutPrefix(class, "slip:"); ok {
			for _, spelling := range spellings {
				meant[spelling] = word
			}
		}
	}
	return meant
})

// withoutAsides drops the ", you know," of speech, and the commas of "never, ever," so that neither cuts a clause.
func withoutAsides(tokens words) words {
	kept := make(words, 0, len(tokens))
	for at := 0; at < len(tokens); at++ {
		if tokens.at(at) == "," {
			inner, _ := grammar().At(tokens, at+1, "aside", "strict", "for good")
			closed := inner.To > inner.From && tokens.at(inner.To) == ","
			if negated := tokens.at(at-1) == "never" || tokens.at(at-1) == "not"; negated && inner.To > inner.From && !inner.Is("aside") {
				kept, at = append(kept, tokens[inner.From:inner.To]...), inner.To-pick(closed, 0, 1)
				continue
			}
			if closed && inner.Is("aside") && !tokens[inner.To+1:].starts("subject") {
				at = inner.To
				continue
			}
		}
		kept = append(kept, tokens[at])
	}
	return kept
}

// beforeNoon stands for the "am" of a time, which would read as a verb.
const beforeNoon = "a.m"

// respell mends slips of the words that carry a stance, and the "id" and "ill" that lack an apostrophe.
func respell(tokens words) words {
	tokens = withoutAsides(tokens)
	mended := make(words, 0, len(tokens))
	for i, token := range tokens {
		word := slips()[token.Word]
		if (token.Word == "id" || token.Word == "ill") && tokens[i+1:].starts("rather", "prefer", "never", "like") {
			word = pick(token.Word == "id", "would", "will")
			token.Word, token.Stem = "i", "i"
			mended = append(mended, token)
		}
		if token.Word == "am" && i > 0 && (tokens[i-1].Kind == text.Number || tokens[i-1].Kind == text.Clock) {
			word = beforeNoon
		}
		if word != "" {
			token.Word, token.Stem = word, text.Stem(word)
		}
		mended = append(mended, token)
	}
	return mended
}
