package render

import (
	"strings"
	"time"
	"unicode"

	"parley/engine/phrase"
)

// Sentence gives an error's message a full stop, and a capital if it opens with a plain word and not a name or a path.
func Sentence(message string) string {
	first, _, _ := strings.Cut(message, " ")
	if !strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) && r != '\'' }) {
		message = phrase.Capital(message)
	}
	if strings.HasSuffix(message, ".") || strings.HasSuffix(message, "?") {
		return message
	}
	return message + "."
}

// Time writes a moment in the machine's own zone.
func Time(moment time.Time) string { return moment.Local().Format("2 Jan 2006 15:04") }
