package mine

import (
	"regexp"
	"strings"
	"sync"

	"parley/engine/read/text"
)

// veil is the letter that hides quoted text. A hidden span reads as one unknown word and keeps its length, so offsets
// hold, and `never say "delve"` still has its object.
const veil = "z"

var quoted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		"(?s:```.*?(?:```|$))", `(?s:~~~.*?(?:~~~|$))`, `(?s:""".*?(?:"""|$))`, // fences, closed or not
		`(?m:^[ \t]*(?:>|//|/\*|/\w|\$ ).*)`,                       // a quoted line, a comment, a command
		"`[^`\n]+`", `\B"[^"]+(?:"|$)`, `“[^”]+(?:”|$)`, `«[^»]+»`, // quotation marks
		`\B['‘]\w(?:[^'‘’\n]|\b['’]\b)*['’]\B`, // single ones, around apostrophes
	}, "|"))
})

// hideQuoted veils the parts of a message that are not the user's own words.
func hideQuoted(message string) string {
	message = strings.ReplaceAll(message, "\r", "\n")
	if !strings.ContainsAny(message, "`~\">/$“«'‘") { // spares most messages the pattern, which is slow
		return message
	}
	return quoted().ReplaceAllStringFunc(message, func(span string) string { return strings.Repeat(veil, len(span)) })
}

func isVeiled(token text.Token) bool {
	return len(token.Word) > 2 && strings.Trim(token.Word, veil) == ""
}
