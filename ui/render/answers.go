package render

import (
	"fmt"
	"slices"

	"parley/engine/explain"
	"parley/engine/problem"
)

// Answer is one way to answer a question with a key.
type Answer struct {
	Key, Label string
	// Line is the command that gives the answer. Unless it is Whole, the user has to finish it.
	Line  string
	Whole bool
}

// SideCommand is the start of a command that speaks for a side.
func SideCommand(echo explain.Echo) string { return "/side " + sideName(echo) + " " }

// Answers lists the ways to answer a question in place.
func Answers(view *explain.View, question explain.Question) []Answer {
	if question.Form == explain.FillCells {
		line := factCommand(question)
		answers := []Answer{{Key: "enter", Label: "answer", Line: line}}
		if slices.ContainsFunc(view.AllColumns(), func(column explain.Column) bool {
			return column.Attribute.ID == question.AttributeIDs[0] && column.Attribute.Type == problem.TypeBoolean
		}) {
			answers = append(answers, Answer{"y", "yes", line + "yes", true}, Answer{"n", "no", line + "no", true})
		}
		return answers
	}
	side, ok := sideAsked(view, question)
	if !ok {
		return nil
	}
	command := SideCommand(side)
	answers := []Answer{{Key: "enter", Label: "answer", Line: command}}
	for i, id := range question.RuleIDs {
		switch number := ruleNumber(side, id); {
		case number == 0:
		case question.Form == explain.ConfirmRule:
			answers = append(answers,
				Answer{"y", "yes", fmt.Sprintf("%sconfirm %d", command, number), true},
				Answer{"n", "no", fmt.Sprintf("%sdrop %d", command, number), true})
		case question.Form == explain.OrderKeys:
			answers = append(answers, Answer{fmt.Sprint(i + 1), question.Choices[i] + " first", fmt.Sprintf("%sfirst %d", command, number), true})
		}
	}
	return answers
}

// factCommand is the start of the command that fills in the first fact that a question asks for.
func factCommand(question explain.Question) string {
	return "/fact " + question.CandidateIDs[0] + " " + question.AttributeIDs[0] + " "
}

func sideAsked(view *explain.View, question explain.Question) (explain.Echo, bool) {
	for _, side := range view.Echoes() {
		if question.About != nil && side.PartyID == *question.About {
			return side, true
		}
	}
	return explain.Echo{}, false
}

// ruleNumber is a rule's number in the side's echo, or 0 if it is not there.
func ruleNumber(side explain.Echo, id string) int {
	return slices.IndexFunc(side.Rules, func(rule explain.Worded) bool { return rule.RuleID == id }) + 1
}
