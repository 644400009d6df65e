package mine

import (
	"slices"
	"strings"
	"sync"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

func isWord(t token) bool { return t.Kind == text.Word }

func (w words) isWords() bool {
	return !slices.ContainsFunc(w, func(t token) bool { return !isWord(t) })
}

func (w words) isPast() bool {
	word := w.at(0)
	return w.starts("irregular past") || len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") && !w.starts("act")
}

func (w words) isGerund() bool {
	return strings.HasSuffix(w.at(0), "ing") && len(w.at(0)) > 4 && !w.starts("act", "nothing in particular")
}

// endsInAdjective goes by the suffix of the last word.
func (w words) endsInAdjective() bool {
	last := w.at(len(w) - 1)
	return len(last) > 5 && slices.ContainsFunc([]string{"ing", "ful", "ive", "ous", "less", "able", "ible", "some"},
		func(suffix string) bool { return strings.HasSuffix(last, suffix) })
}

func isPlural(t token) bool {
	word := t.Word
	acronyms := len(word) > 3 && t.Text == strings.ToUpper(word[:len(word)-1])+"s"
	return acronyms || len(word) > 3 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && t.Stem != word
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
