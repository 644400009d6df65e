// Package secret finds what looks like a credential, so that it reaches no row, transcript, log or export.
//
// A secret is known by its shape (an issuer's prefix, a card's check digit, a run of seed words) or by a cue beside it
// ("password", "API_KEY="). The text is scanned once, and ordinary text comes back as it is, without being copied.
package secret

import (
	"slices"
	"strings"

	plain "parley/engine/read/text"
)

// Mask stands where a secret was.
const Mask = "[secret]"

// Span is a secret's place in a text, in bytes.
type Span struct{ Start, End int }

// Redact returns the text with each secret masked.
func Redact(text string) string {
	spans := Find(text)
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range spans {
		out.WriteString(text[done:span.Start])
		out.WriteString(Mask)
		done = span.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// Contains reports whether the text holds a secret.
func Contains(text string) bool { return len(Find(text)) > 0 }

// Find returns the secrets of a text, in order and apart from one another.
func Find(text string) []Span {
	text = plain.BlankEscapes(text)
	var spans []Span
	var seed seedRun
	var before Span
	covered := 0
	for word := nextWord(text, 0); word.Start < len(text); before, word = word, nextWord(text, word.End) {
		spans = seed.step(text, word, spans)
		if word.Start < covered {
			continue
		}
		span, ok := byShape(text, word)
		if !ok {
			span, ok = byCue(text, before, word)
		}
		if ok {
			spans = append(spans, span)
			if span.Start <= word.End {
				covered = span.End
			}
		}
	}
	return merge(seed.end(spans))
}

func merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

func (s Span) in(text string) string { return text[s.Start:s.End] }

// nextWord returns the next run of ASCII letters, digits, hyphens and underscores.
func nextWord(text string, from int) Span {
	for from < len(text) && !isWordByte(text[from]) {
		from++
	}
	return Span{from, skip(text, from, isWordByte)}
}

// skip returns where the run of bytes that starts at from ends.
func skip(text string, from int, in func(byte) bool) int {
	for from < len(text) && in(text[from]) {
		from++
	}
	return from
}

func isDigit(b byte) bool    { return '0' <= b && b <= '9' }
func isLower(b byte) bool    { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool    { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool   { return isLower(b) || isUpper(b) }
func isHex(b byte) bool      { return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'f' }
func isBlank(b byte) bool    { return b == ' ' || b == '\t' }
func isWordByte(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' || b == '-' }

func all(text string, in func(byte) bool) bool { return text != "" && skip(text, 0, in) == len(text) }

func count(text string, in func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if in(text[i]) {
			n++
		}
	}
	return n
}
