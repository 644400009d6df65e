package explain

import (
	"cmp"
	"slices"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// MaxQuestions bounds the questions of a view. Those that are left out come up as the first are answered.
const MaxQuestions = 100

// QuestionKind says what a question is after.
type QuestionKind string

// The kinds of question.
const (
	FactQuestion       QuestionKind = "fact"
	LimitsQuestion     QuestionKind = "limits"
	PreferenceQuestion QuestionKind = "preference"
)

// Form says how a question is answered in place.
type Form string

// The forms.
const (
	// FillCells wants a value for each of AttributeIDs, of the one option in CandidateIDs.
	FillCells Form = "fill_cells"
	// StateSide wants the limits and preferences of the side that it is about.
	StateSide Form = "state_side"
	// ConfirmRule wants a yes or a no for the one hypothesis in RuleIDs.
	ConfirmRule Form = "confirm_rule"
	// OrderKeys wants to know which of the two rules in RuleIDs comes first; Choices names them.
	OrderKeys Form = "order_keys"
)

// Question is something worth asking, because its answer could change the kept options or the pick.
type Question struct {
	ID   string       `json:"question_id"`
	Kind QuestionKind `json:"kind"`
	Text string       `json:"text"`
	// Ask is who should answer; nil is whoever knows the option's facts.
	Ask *string `json:"ask"`
	// About is the side whose rule depends on the answer; nil when that is hidden, or a house rule.
	About        *string  `json:"about"`
	AttributeIDs []string `json:"attribute_ids"`
	CandidateIDs []string `json:"candidate_ids"`
	AnswerWith   Answer   `json:"answer_with"`
	ForYou       bool     `json:"for_you"`

	Form    Form     `json:"form"`
	RuleIDs []string `json:"rule_ids,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// Weight is a cheap count of the options whose verdict the answer could change.
	Weight int `json:"weight"`
}

// Answer is the evidence to send back, with a placeholder in angle brackets for each thing to fill in.
type Answer struct {
	Kind      problem.EvidenceKind `json:"kind"`
	Text      string               `json:"text,omitempty"`
	Facts     []Blank              `json:"facts,omitempty"`
	SaidBy    string               `json:"said_by,omitempty"`
	Authority string               `json:"authority,omitempty"`
}

// Blank is a fact to fill in.
type Blank struct {
	CandidateID string `json:"candidate_id"`
	AttributeID string `json:"attribute_id"`
	Value       string `json:"value"`
}

// Questions lists what is worth asking, the most decisive first. The slice is for reading only.
func (v *View) Questions() []Question { return v.questions() }

func (v *View) rankQuestions() []Question {
	questions := []Question{}
	for side := range v.sides {
		if v.sealed && !v.sides[side].you {
			continue
		}
		if v.sides[side].silent {
			questions = append(questions, v.silentQuestion(side))
		}
		for _, rule := range v.sides[side].party.Rules {
			if rule.Status == problem.Hypothesis {
				questions = append(questions, v.doubtQuestion(side, rule))
			}
		}
	}
	questions = append(append(questions, v.factQuestions()...), v.orderQuestions()...)
	// Among a handful of options a person can choose unaided, so what is missing matters more than what would narrow them.
	urgent := func(q Question) bool { return q.Form != OrderKeys || len(v.remaining) > manyKept }
	slices.SortStableFunc(questions, func(a, b Question) int { return cmp.Or(trueFirst(urgent(a), urgent(b)), b.Weight-a.Weight) })
	return questions[:min(len(questions), MaxQuestions)]
}

// ofSide starts a question that a side answers in words. Another side's answer comes back as a third party's claim.
func (v *View) ofSide(side int, form Form, kind QuestionKind, answer string) Question {
	s := &v.sides[side]
	id := s.party.ID
	question := Question{
		ID: string(form) + ":" + id, Kind: kind, Form: form, Ask: &id, About: &id, ForYou: s.you,
		AttributeIDs: []string{}, CandidateIDs: []string{}, AnswerWith: Answer{Kind: problem.PrincipalQuote, Text: "<" + answer + ">"},
	}
	if !s.you {
		question.AnswerWith.SaidBy, question.AnswerWith.Authority = "counterparty", "third_party_claim"
	}
	return question
}

func (v *View) silentQuestion(side int) Question {
	question := v.ofSide(side, StateSide, LimitsQuestion, "their limits and preferences")
	question.Text = "What are " + v.owner(side).whose + " limits and preferences? Nothing has been said yet."
	question.Weight = v.Len() - v.counts[CrossedOut] + 1
	return question
}

func (v *View) doubtQuestion(side int, rule problem.Rule) Question {
	s, who := &v.sides[side], v.owner(side)
	kind, noun := PreferenceQuestion, "preference"
	if rule.Kind == problem.Limit {
		kind, noun = LimitsQuestion, "firm limit"
	}
	words := s.words.Rule(rule)
	question := v.ofSide(side, ConfirmRule, kind, "the "+noun+" in their own words, if it holds")
	question.ID += ":" + rule.ID
	question.RuleIDs, question.AttributeIDs = []string{rule.ID}, append(question.AttributeIDs, rule.Attributes()...)
	question.Text = "Is “" + words + "” a " + noun + " for " + who.name + "?"

	standing := v.With(Picked, Kept, CantTell)
	switch {
	case rule.Counts(v.policy):
	case rule.Kind == problem.Limit:
		for _, option := range standing {
			if v.table.Holds(rule, option, s.words.Zone) == problem.False {
				question.Weight++
			}
		}
		if question.Weight > 0 {
			question.Text += " It would cross out " + phrase.Number(question.Weight) + " of the " + phrase.Number(len(standing)) + " left."
		}
	default:
		key := newKey(rule, v.table, s.words)
		for _, option := range standing {
			if order, _ := key.compare(option, standing[0]); order != 0 {
				question.Weight++
			}
		}
	}
	return question
}
