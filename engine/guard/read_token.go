package guard

import (
	"slices"
	"strings"
	"unicode"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

type (
	tokens = []text.Token
	match  = vocab.Match
)

// tokensOf cuts a statement into tokens, keeping a path, an address or a flag in one piece.
func tokensOf(statement string) tokens {
	var out tokens
	all := text.Tokenize(statement)
	for from := 0; from < len(all); {
		to := from + 1
		for to < len(all) && (all[to].Glued || all[to].Hyphen) {
			to++
		}
		field := all[from:to]
		written := text.Quote(statement, field)
		literal := strings.TrimRight(strings.TrimLeft(written, "`'\"“‘("), "`'\"”’).,;:!?")
		if start := field[0].Start + strings.Index(written, literal); isLiteral(literal) {
			end := start + len(literal)
			out = append(out, text.Token{Kind: text.Word, Text: literal, Word: literal, Stem: literal, Start: start, End: end})
			field = slices.DeleteFunc(slices.Clone(field), func(t text.Token) bool { return t.Start < end })
		}
		out, from = append(out, field...), to
	}
	return slices.DeleteFunc(out, func(t text.Token) bool {
		return t.Word == "'s" || t.Kind == text.Symbol && strings.ContainsAny(t.Text, "`'\"“”‘’")
	})
}

func isFlag(word string) bool { return commandPattern.MatchString("a " + word) }

func isLiteral(word string) bool {
	if !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	lower := strings.ToLower(word)
	if slices.Contains([]string{"and/or", "w/o", "e.g", "i.e", "u.s", "pump.fun"}, lower) || strings.HasSuffix(lower, ".m") ||
		word == "/" || strings.ContainsAny(word[:min(1, len(word))], "$€£0123456789") {
		return false
	}
	// Two bare words with a slash are a choice, as in DOGE/SHIB.
	choice := strings.Count(word, "/") == 1 && !strings.ContainsAny(word, ".*~_") && word[0] != '/' && !strings.HasSuffix(word, "/") &&
		(word != lower || !slices.Contains([]string{"src", "origin", "release", "config", "docs", "lib", "app", "db"},
			strings.Split(word, "/")[0]))
	return isFlag(word) || shapeOf(word) != phraseShape && !choice || strings.Contains(strings.Trim(word, "_"), "_") ||
		strings.HasPrefix(word, "__")
}

func stemsOf(words tokens) []string {
	stems := make([]string, len(words))
	for i, token := range words {
		stems[i] = terms.Stem(token)
	}
	return stems
}

// skip drops the phrases of the classes, and any marks, from the front of words.
func skip(words tokens, classes ...string) tokens {
	for len(words) > 0 {
		phrase, ok := grammar().At(words, 0, classes...)
		if !ok && words[0].Text != "," && words[0].Text != ":" || words[0].Word == "be" {
			break
		}
		words = words[max(phrase.To, 1):]
	}
	return words
}

func without(words tokens, matches []match) tokens {
	words = slices.Clone(words)
	for _, m := range slices.Backward(matches) {
		words = slices.Delete(words, m.From, m.To)
	}
	return words
}

func lastClause(words tokens) tokens {
	if last := len(words) - 1; last >= 0 && words[last].Text == "," {
		words = words[:last]
	}
	for i, token := range slices.Backward(words) {
		if token.Kind == text.Symbol && strings.ContainsAny(token.Text, ",.;:") || token.Word == "so" {
			return words[i+1:]
		}
	}
	return words
}

func unique(items []string) (kept []string) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func startsWith(words tokens, classes ...string) bool {
	_, ok := grammar().At(words, 0, classes...)
	return ok
}

// blank drops every word that is in a phrase of the classes, also where two phrases overlap.
func blank(words tokens, classes ...string) (kept tokens) {
	until := 0
	for at, token := range words {
		phrase, _ := grammar().At(words, at, classes...)
		if until = max(until, phrase.To); at >= until {
			kept = append(kept, token)
		}
	}
	return kept
}

// said makes tokens of words that the statement only implies. Their offsets are before its start.
func said(words string) tokens {
	made := tokensOf(words)
	for i := range made {
		made[i].Start, made[i].End = made[i].Start-longestStatement, made[i].End-longestStatement
	}
	return made
}
