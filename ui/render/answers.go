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
		line := "/fact " + question.CandidateIDs[0] + " " + question.AttributeIDs[0] + " "
		answers := []Answer{{Key: "enter", Label: "answer", Line: line}}
		if slices.ContainsFunc(view.AllColumns(), func(column explain.Column) bool {
			return column.Attribute.ID == question.AttributeIDs[0] && column.Attribute.Type == problem.TypeBoolean
		}) {
			answers = append(answers, Answer{"y", "yes", line + "yes", true}, Answer{"n", "no", line + "no", true})
		}
		return answers
	}
	sides := view.Echoes()
	at := slices.IndexFunc(sides, func(side explain.Echo) bool { return question.About != nil && side.PartyID == *question.About })
	if at < 0 {
		return nil
	}
	command := SideCommand(sides[at])
	answers := []Answer{{Key: "enter", Label: "answer", Line: command}}
	for i, id := range question.RuleIDs {
		number := slices.IndexFunc(sides[at].Rules, func(rule explain.Worded) bool { return rule.RuleID == id }) + 1
		switch {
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
