package render

import (
	"fmt"

	"parley/engine/explain"
)

// Questions lays out what is worth asking, the most decisive first.
func Questions(view *explain.View, layout Layout) Doc {
	const shown = 10
	var doc Doc
	switch {
	case len(view.Questions()) > 0:
		return questionList(view, shown, layout)
	case view.Count(explain.Pending) > 0:
		return Summary(view)
	case len(view.NearestDeals()) > 0:
		doc.Para(Text("No fact is missing, and no option fits. Ask whether a limit can move:"))
		for _, deal := range view.NearestDeals() {
			doc.Bullet(Text(Sentence(deal.Text)))
		}
	default:
		doc.Para(Text("There is nothing to ask: no missing fact or open doubt would change the result."))
	}
	return doc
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
		return l.hint(factCommand(question)+"VALUE", "")
	}
	side, ok := sideAsked(view, question)
	if !ok {
		return ""
	}
	words := "WHAT THEY SAY"
	if question.Form == explain.OrderKeys {
		words = question.Choices[0] + " matters most"
	}
	slash := SideCommand(side) + words
	if question.Form == explain.ConfirmRule {
		slash = fmt.Sprintf("%sconfirm %d", SideCommand(side), ruleNumber(side, question.RuleIDs[0]))
	}
	return l.hint(slash, "--side "+shellWord(side.Name+": "+words))
}

// questionsFor lists what to put to a side that is not there. The view is that side's own, so it gives away nobody's limit.
func questionsFor(view *explain.View, side explain.Echo) Doc {
	var doc Doc
	doc.Para(Strong("To put to "+side.Name), Quiet(" (worded to show no other side's limits)"))
	asked := 0
	for _, question := range view.Questions() {
		if asked < spelledOut && (question.Ask == nil || *question.Ask == side.PartyID) {
			doc.Numbered(Text(question.Text))
			asked++
		}
	}
	if deals := view.NearestDeals(); len(deals) > 0 {
		doc.Numbered(Text("Is there room to move? " + Sentence(deals[0].Text)))
		asked++
	}
	if asked == 0 {
		doc.Line(Text("Nothing: no answer of theirs is missing."))
		return doc
	}
	doc.Try("/answer " + sideName(side) + " WHAT THEY SAY")
	return doc
}
