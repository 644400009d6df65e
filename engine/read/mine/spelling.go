package mine

import (
	"strings"
	"sync"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

var slips = sync.OnceValue(func() map[string]string {
	meant := map[string]string{}
	for class, spellings := range vocab.Classes(lexiconFile("clause")) {
		if word, ok := strings.CutPrefix(class, "slip:"); ok {
			for _, spelling := range spellings {
				meant[spelling] = word
			}
			for i := 1; i+1 < len(word); i++ { // two letters swapped
				meant[word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:]] = word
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
