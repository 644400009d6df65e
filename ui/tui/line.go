package tui

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/repl"
	"parley/ui/render"
)

// tabStandIn stands for a tab in the input, which would otherwise turn a pasted spreadsheet's tabs into spaces.
const tabStandIn = "⇥"

// The textarea lays out all of its text on each key, so longer text than this is folded into a label.
const (
	unfoldedLines = 200
	unfoldedBytes = 20_000
)

// line is the text of the input, with a mark on each byte that was pasted and not typed.
type line struct {
	text   string
	pasted []bool
	folds  []fold
}

// fold is long text, and the label that stands for it in a line.
type fold struct{ label, text string }

// lineOf makes any text fit for the input.
func lineOf(text string, pasted bool) line {
	made := line{text: render.Clean(strings.ReplaceAll(text, "\t", tabStandIn))}
	if lines := strings.Count(made.text, "\n") + 1; lines > unfoldedLines || len(made.text) > unfoldedBytes {
		label := fmt.Sprintf("[%s pasted, #%04x]", phrase.Count(lines, "line"), crc32.ChecksumIEEE([]byte(made.text))>>16)
		made, pasted = line{text: label, folds: []fold{{label, made.text}}}, true
	}
	made.pasted = slices.Repeat([]bool{pasted}, len(made.text))
	return made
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
	return line{text: text, pasted: slices.Concat(l.pasted[:head], inserted, l.pasted[len(l.text)-tail:]), folds: l.folds}
}

// input returns the line as it is sent: unfolded, and with its tabs.
func (l line) input() repl.Input {
	var text strings.Builder
	var spans []repl.Span
	next := 0
	for at, r := range l.text {
		if at < next {
			continue
		}
		piece := string(r)
		for _, fold := range l.folds {
			if strings.HasPrefix(l.text[at:], fold.label) {
				piece, next = fold.text, at+len(fold.label)
			}
		}
		start := text.Len()
		text.WriteString(strings.ReplaceAll(piece, tabStandIn, "\t"))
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
