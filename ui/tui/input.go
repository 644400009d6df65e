package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"parley/engine/secret"
	"parley/repl"
)

const (
	inputRows = 6
	// mostInputLines is as many as the textarea takes without dropping the rest.
	mostInputLines = 10_000
	historyLength  = 500
)

// input is where the user types, with its history.
type input struct {
	area textarea.Model
	line line

	history []line
	// back is how many steps into the history the input is, and unsent what it held before the first.
	back   int
	unsent line
}

func newInput() *input {
	area := textarea.New()
	area.ShowLineNumbers, area.MaxWidth = false, 0
	area.DynamicHeight, area.MinHeight, area.MaxHeight, area.MaxContentHeight = true, 1, inputRows, repl.MaxInput
	area.SetPromptFunc(3, func(at textarea.PromptInfo) string {
		if at.LineNumber == 0 {
			return " > "
		}
		return "   "
	})
	area.SetVirtualCursor(false)
	area.KeyMap.InsertNewline.SetKeys("alt+enter", "shift+enter", "ctrl+j")
	// These two use the clipboard of the machine that runs the program: over SSH, the host's.
	area.KeyMap.Paste.Unbind()
	area.KeyMap.CopySelection.Unbind()
	area.Focus()
	return &input{area: area}
}

func (in *input) setBrush(b *brush) {
	state := textarea.StyleState{Prompt: b.Accent, Placeholder: b.Quiet, Selection: b.Selected}
	in.area.SetStyles(textarea.Styles{Focused: state, Blurred: state, Cursor: textarea.CursorStyle{Shape: tea.CursorBar}})
}

func (in *input) empty() bool { return in.line.text == "" }

func (in *input) set(l line) {
	in.area.SetValue(l.text)
	in.line = l.edited(in.area.Value(), false)
}

// offer puts a line in the input, selected: Enter sends it, an arrow key edits it, and typing replaces it.
func (in *input) offer(l line) {
	if in.empty() {
		in.set(l)
		in.area.SelectAll()
	}
}

func (in *input) edit(msg tea.Msg) {
	_, pasted := msg.(tea.PasteMsg)
	selected := in.area.SelectedText()
	in.area, _ = in.area.Update(msg) // its only commands blink a cursor and use the clipboard
	if text := in.area.Value(); text != in.line.text {
		if selected == in.line.text {
			in.line = line{}
		}
		in.line, in.back = in.line.edited(text, pasted), 0
	}
}

// paste inserts text as plain text, or says why it can't.
func (in *input) paste(text string) (refusal string) {
	pasted := lineOf(text, true)
	if len(text)+len(in.line.text) > repl.MaxInput || in.area.LineCount()+unfoldedLines > mostInputLines {
		return "Not pasted: one message may hold 1 MB. /options load FILE reads more."
	}
	in.edit(tea.PasteMsg{Content: pasted.text})
	in.line.folds = slices.Concat(in.line.folds, pasted.folds)
	return ""
}

// take empties the input into the history.
func (in *input) take() line {
	taken := in.line
	kept := taken
	if masked := secret.Redact(taken.text); masked != taken.text {
		kept = taken.edited(masked, true)
	}
	kept.folds = slices.Clone(kept.folds)
	for i, fold := range kept.folds {
		kept.folds[i].text = secret.Redact(fold.text)
	}
	if last := len(in.history) - 1; strings.TrimSpace(kept.text) != "" && (last < 0 || in.history[last].text != kept.text) {
		in.history = append(in.history[max(0, last+2-historyLength):], kept)
	}
	in.back = 0
	in.set(line{})
	return taken
}

// restore offers again what was sent and failed.
func (in *input) restore(sent repl.Input) {
	restored := lineOf(sent.Text, len(sent.Pasted) > 0)
	if last := len(in.history) - 1; last >= 0 && in.history[last].input().Text == sent.Text {
		restored = in.history[last]
	}
	in.offer(restored)
}

// setHistory replaces the history with the saved lines. What was pasted in them is no longer known, so one of several
// lines is taken for a paste.
func (in *input) setHistory(saved []string) {
	in.history, in.back = nil, 0
	for _, text := range slices.Compact(slices.Clone(saved)) {
		in.history = append(in.history, lineOf(text, strings.Contains(text, "\n")))
	}
}

// recall steps through the history, and reports false when the cursor should move within the text instead.
func (in *input) recall(older bool) bool {
	row := in.area.LineInfo()
	atTop := in.area.Line() == 0 && row.RowOffset == 0
	atBottom := in.area.Line() == in.area.LineCount()-1 && row.RowOffset >= row.Height-1
	switch {
	case older && (atTop || in.back > 0) && in.back < len(in.history):
		if in.back == 0 {
			in.unsent = in.line
		}
		in.back++
	case !older && atBottom && in.back > 0:
		in.back--
	default:
		return false
	}
	if in.back == 0 {
		in.set(in.unsent)
	} else {
		in.set(in.history[len(in.history)-in.back])
	}
	return true
}
