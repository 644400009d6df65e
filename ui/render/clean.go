package render

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Clean returns text that can do nothing to a terminal: no escape sequence, control character or override of the
// writing direction. Line breaks stay, and a tab becomes spaces.
func Clean(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ").Replace(text)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		// A sequence that never ends swallows the rest of its line only.
		lines[i] = strings.Map(dropUnsafe, ansi.Strip(line))
	}
	return strings.Join(lines, "\n")
}

// CleanLine is Clean for text that must stay on one line.
func CleanLine(text string) string { return strings.ReplaceAll(Clean(text), "\n", " ") }

func unsafe(r rune) bool {
	return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029')
}

func dropUnsafe(r rune) rune {
	if unsafe(r) {
		return -1
	}
	return r
}
