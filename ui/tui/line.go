package tui

import (
	"slices"
	"strings"

	"parley/repl"
	"parley/ui/render"
)

// tabStandIn stands for a tab in the input, which would otherwise turn a pasted spreadsheet's tabs into spaces.
const tabStandIn = "⇥"

// line is the text of the input, with a mark on each byte that was pasted and not typed.
type line struct {
	text   string
	pasted []bool
}

func lineOf(text string, pasted bool) line {
	text = cleanInput(text)
	return line{text: text, pasted: slices.Repeat([]bool{pasted}, len(text))}
}

func cleanInput(text string) string {
	return render.Clean(strings.ReplaceAll(text, "\t", tabStandIn))
}

// edited returns the line after one edit made it text. What an edit leaves at both ends keeps its marks.
func (l line) edited(text string, pasted bool) line {
	most := min(len(l.text), len(text))
	head, tail := 0, 0
	for head < most && l.text[head] == text[head] {
		head++
	}
	for head+tail < most && l.text[len(l.text)-1-tail] == text[len(text)-1-tail] {
		tail++
	}
	inserted := slices.Repeat([]bool{pasted}, len(text)-head-tail)
	return line{text: text, pasted: slices.Concat(l.pasted[:head], inserted, l.pasted[len(l.text)-tail:])}
}

func (l line) input() repl.Input {
	var text strings.Builder
	var spans []repl.Span
	for at, r := range l.text {
		start := text.Len()
		text.WriteString(strings.Replace(string(r), tabStandIn, "\t", 1))
		switch last := len(spans) - 1; {
		case !l.pasted[at]:
		case last >= 0 && spans[last].End == start:
			spans[last].End = text.Len()
		default:
			spans = append(spans, repl.Span{Start: start, End: text.Len()})
		}
	}
	return repl.Input{Text: text.String(), Pasted: spans}
}
