package explain

import (
	"cmp"
	"slices"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// factQuestions asks once for each option whose missing facts matter, those that could beat the most first.
func (v *View) factQuestions() []Question {
	threats := map[int]int{}
	var lacking []int
	for _, option := range v.With(Picked, Kept, CantTell) {
		if v.verdicts[option].kept() {
			threats[int(v.rivals[option])]++
		}
		if slices.ContainsFunc(v.marksOf(option), func(m mark) bool { return v.askable(option, m) }) {
			lacking = append(lacking, option)
		}
	}
	slices.SortStableFunc(lacking, func(a, b int) int {
		return cmp.Or(threats[b]-threats[a], len(v.marksOf(a))-len(v.marksOf(b)))
	})
	questions := make([]Question, min(len(lacking), MaxQuestions))
	for i := range questions {
		questions[i] = v.factQuestion(lacking[i])
		questions[i].Weight = 1 + threats[lacking[i]]
	}
	return questions
}

// askable is false for a fact that was stated not to apply.
func (v *View) askable(option int, m mark) bool {
	return m.attribute != none && v.table.Columns[m.attribute].State(option) != problem.NotApplicable
}

func (v *View) factQuestion(option int) Question {
	o := v.Option(option)
	question := Question{
		ID: string(FillCells) + ":" + o.ID, Kind: FactQuestion, Form: FillCells, CandidateIDs: []string{o.ID},
		AnswerWith: Answer{Kind: problem.Structured},
	}
	var attributes []int
	for _, m := range v.marksOf(option) {
		if !v.askable(option, m) {
			continue
		}
		attributes = appendNew(attributes, int(m.attribute))
		if id := m.side; id >= 0 && question.About == nil {
			about := v.sides[id].party.ID
			question.About = &about
		}
	}
	slices.Sort(attributes)
	var names []string
	disputes := ""
	for _, index := range attributes {
		attribute := v.table.Attributes[index]
		names, question.AttributeIDs = append(names, attribute.Name()), append(question.AttributeIDs, attribute.ID)
		question.AnswerWith.Facts = append(question.AnswerWith.Facts, Blank{o.ID, attribute.ID, "<" + placeholder(attribute) + ">"})
		switch cell := v.table.Cell(option, index); {
		case cell.Ranged():
			disputes += " Its " + attribute.Name() + " " + be(attribute.Name()) + " only given as " + stated(attribute, cell, "") + "."
		case cell.State == problem.Conflicted:
			disputes += " Sources give its " + attribute.Name() + " as " + stated(attribute, cell, v.words().Zone) + "."
		}
	}
	switch first := v.table.Attributes[attributes[0]]; {
	case len(names) == 1 && first.Type == problem.TypeBoolean:
		question.Text = "For " + o.Name() + ", is “" + names[0] + "” a yes or a no?"
	case len(names) == 1 && first.Type == problem.TypeInteger && be(names...) == "are":
		question.Text = "How many " + names[0] + " does " + o.Name() + " have?"
	default:
		question.Text = "What " + be(names...) + " the " + phrase.And(names) + " of " + o.Name() + "?"
	}
	question.Text += disputes
	if o.AddedBy != "" {
		question.Ask, question.ForYou = &o.AddedBy, o.AddedBy == v.viewer.ParticipantID || o.AddedBy == v.viewer.PartyID
	}
	return question
}

func placeholder(attribute problem.Attribute) string {
	switch attribute.Type {
	case problem.TypeMoney:
		return "amount in " + string(attribute.Money())
	case problem.TypeDuration:
		return "duration in " + attribute.TimeUnit().Symbol
	case problem.TypeBoolean:
		return "true or false"
	default:
		return string(attribute.Type)
	}
}
