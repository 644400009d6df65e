package render

import (
	"slices"
	"strings"

	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/problem"
)

// Proof lays out why one option has its verdict: each limit tried on it, and each preference against its rival.
func Proof(view *explain.View, option int) Doc {
	var doc Doc
	proof := view.Proof(option)
	doc.Line(Text(proof.Verdict.Sign()+" "), Strong(proof.Name))
	doc.Line(Text("  " + proof.Sentence))
	if proof.Beats > 0 {
		doc.Line(Text("  It beats " + proof.Beaten + "."))
	}

	var checks Doc
	for _, check := range proof.Checks {
		holds := [...]string{"✗ breaks ", "? can't check ", "✓ meets "}[check.Holds-problem.False]
		checks.Line(Text(holds+check.Whose+" limit, "+check.Limit), Quiet(strings.TrimSuffix(" · "+check.Facts, " · ")))
	}
	doc.Append(checks)

	header := []string{"preference", "of", "it has"}
	if proof.Against != "" {
		header = append(header, problem.Excerpt(proof.Against)+" has", "so it is")
	}
	var contrasts [][]string
	for _, c := range proof.Contrasts {
		contrasts = append(contrasts, []string{c.Preference, c.Side, c.Own, c.Other, c.Relation}[:len(header)])
	}
	if proof.Verdict != explain.CrossedOut {
		doc.Table(header, contrasts)
	}
	if proof.Verdict == explain.Picked || proof.Verdict == explain.Kept {
		for _, line := range view.Selection() {
			doc.Numbered(Text(line))
		}
	}
	return doc
}

// Questions lays out what is worth asking, the most decisive first.
func Questions(view *explain.View, layout Layout) Doc {
	const shown = 10
	if len(view.Questions()) == 0 {
		var doc Doc
		if view.Count(explain.Pending) > 0 {
			return Summary(view)
		}
		doc.Para(Text("There is nothing to ask: no missing fact or open doubt would change the result."))
		return doc
	}
	return questionList(view, shown, layout)
}

func questionList(view *explain.View, most int, layout Layout) Doc {
	var doc Doc
	questions := view.Questions()
	for _, question := range questions[:min(most, len(questions))] {
		line := Line{Text("? " + question.Text)}
		if question.Kind == explain.FactQuestion && question.Ask != nil && !question.ForYou {
			line = append(line, Quiet(" (ask "+askee(view, *question.Ask)+")"))
		}
		doc.Line(line...)
		if hint := layout.answer(view, question); hint != "" {
			doc.Line(Text("  "), Code(hint))
		}
	}
	if rest := len(questions) - most; rest > 0 {
		doc.Line(Quiet("… and more once these are answered"))
	}
	return doc
}

// askee names who knows a fact: a side, or else the participant who added the option.
func askee(view *explain.View, id string) string {
	for _, side := range view.Echoes() {
		if side.PartyID == id {
			return side.Name
		}
	}
	return "whoever added it"
}

// answer is the line that would answer a question, with what is to be filled in left in capitals.
func (l Layout) answer(view *explain.View, question explain.Question) string {
	if question.Form == explain.FillCells {
		return l.hint("/fact "+question.CandidateIDs[0]+" "+question.AttributeIDs[0]+" VALUE", "")
	}
	words := "WHAT THEY SAY"
	if question.Form == explain.OrderKeys {
		words = question.Choices[0] + " matters most"
	}
	sides := view.Echoes()
	side := sides[slices.IndexFunc(sides, func(side explain.Echo) bool { return side.PartyID == *question.About })]
	return l.hint("/side "+sideName(side)+" "+words, "--side "+shellWord(side.Name+": "+words))
}

// WhatIf lays out the verdicts that a revision would change.
func WhatIf(whatIf explain.WhatIf) Doc {
	const shown = 12
	var doc Doc
	for _, change := range whatIf.Changes[:min(shown, len(whatIf.Changes))] {
		if change.After == nil {
			doc.Line(Text("– "), Strong(change.Name), Text(" · "+change.Before.Word()+" → removed"))
			continue
		}
		before := "new"
		if change.Before != nil {
			before = change.Before.Word()
		}
		line := Line{Text(change.After.Sign() + " "), Strong(change.Name), Text(" · " + before + " → " + change.After.Word())}
		switch *change.After {
		case explain.Picked, explain.Kept:
		case explain.Beaten:
			line = append(line, Quiet(" "+change.Reason))
		default:
			line = append(line, Quiet(": "+change.Reason))
		}
		doc.Line(line...)
	}
	doc.Para(Quiet("Then: "), Strong(whatIf.Summary))
	changed := "No verdict would change."
	if count := len(whatIf.Changes); count > 0 {
		changed = phrase.Count(count, "verdict") + " would change."
	}
	doc.Line(Quiet(changed + " Nothing was saved."))
	return doc
}
