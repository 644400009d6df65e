package render

import (
	"parley/engine/decide"
	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// mostNotes bounds the diagnostics that are laid out; the JSON has them all.
const mostNotes = 10

// Decision lays out a one-call decision: how the input was read, and then the result.
func Decision(decision *decide.Decision, withColumns bool) Doc {
	var doc Doc
	if withColumns {
		doc.Append(Columns(decision.Compiled.Problem.Table))
	}
	doc.Append(Notes(decision.Notes()))
	view := decision.View()
	for _, echo := range view.Echoes() {
		doc.Append(Echo(echo, Layout{}))
	}
	doc.Append(Result(view, Layout{Hints: ShellHints}))
	return doc
}

// Compiled lays out a compiled problem for a caller who holds every side.
func Compiled(compiled *decide.Compiled) Doc {
	p := compiled.Problem
	doc := Columns(p.Table)
	doc.Append(Notes(p.Diagnostics))
	for _, party := range p.Parties {
		doc.Append(Echo(explain.EchoOf(party, p.Table), Layout{}))
	}
	short := compiled.ContentHash[:decide.ShortHash]
	doc.Para(Textf("Stored as %s, version %d.", short, compiled.Version))
	doc.Try("parley solve " + short)
	return doc
}

// Notes lays out what reading the input noticed.
func Notes(diagnostics []problem.Diagnostic) Doc {
	messages := make([]string, len(diagnostics))
	for i, diagnostic := range diagnostics {
		messages[i] = diagnostic.Message
	}
	return warnings(messages)
}

func warnings(messages []string) Doc {
	var doc Doc
	for _, message := range messages[:min(len(messages), mostNotes)] {
		doc.Line(Text("! " + Sentence(message)))
	}
	if more := len(messages) - mostNotes; more > 0 {
		doc.Line(Quiet("  and " + phrase.Count(more, "more note")))
	}
	return doc
}

// Verified lays out what the checker found true.
func Verified(verified decide.Verified) Doc {
	var doc Doc
	doc.Para(Textf("✓ The decision holds: %d kept, %d beaten and %d crossed out of %s, and %s.", verified.Kept, verified.Beaten,
		verified.CrossedOut, phrase.Count(verified.Options, "option"), phrase.Count(verified.Steps, "selection step")))
	return doc
}
