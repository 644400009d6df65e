package stance

import (
	"fmt"
	"slices"
	"strings"

	"parley/engine/decide"
	"parley/engine/prefs"
	"parley/engine/problem"
	"parley/engine/read/mine"
	"parley/engine/read/side"
)

// Matter is what is being decided, as far as a learned preference needs to know.
type Matter struct {
	Context string
	Table   *problem.Table
}

// Learned is what a user's preferences come to in one decision.
type Learned struct {
	// Readings holds, by preference id, the rules of each preference that a column can check.
	Readings map[string]decide.Side
	// IDs lists those preferences in the order given.
	IDs []string
	// Unchecked holds the hard constraints on the decision's topic that no column can check.
	Unchecked []prefs.Row
}

// Learn reads preferences as the party's private rules: a hard constraint gives limits, and any other only preferences.
// It always uses the built-in reader, so a user's whole list of preferences is never sent to a model for this.
func (s Stance) Learn(rows []prefs.Row, matter Matter) Learned {
	learned := Learned{Readings: map[string]decide.Side{}}
	topics := mine.Topics(matter.words())
	for _, row := range rows {
		if row.Kind == mine.PersonalStyle {
			continue
		}
		own := mine.Topics(row.Statement)
		onTopic := slices.ContainsFunc(own, func(topic mine.Topic) bool { return slices.Contains(topics, topic) })
		// "At most $500 a trade" says nothing of the price of a dinner.
		elsewhere := !onTopic && len(own) > 0 && len(topics) > 0
		if reading := s.readLearned(row, matter); len(reading.Party.Rules) > 0 && !elsewhere {
			learned.Readings[row.ID], learned.IDs = reading, append(learned.IDs, row.ID)
		} else if row.Hard() && onTopic {
			learned.Unchecked = append(learned.Unchecked, row)
		}
	}
	return learned
}

func (s Stance) readLearned(row prefs.Row, matter Matter) decide.Side {
	read := decide.Side{Evidence: []problem.Evidence{{
		ID: row.ID, PartyID: s.ID, Kind: problem.InferredMemory, Source: row.ID, Visibility: problem.VisiblePrivate,
	}}}
	speaker := problem.Party{ID: s.ID, Label: s.Label}
	for _, rule := range side.Read(side.Request{Text: row.Statement, Table: matter.Table, Context: matter.Context, Party: speaker}).Rules {
		switch {
		case rule.Status == problem.Hypothesis && !row.Hard():
			continue
		case row.Hard() && rule.Predicate != nil:
			rule.Kind, rule.Priority = problem.Limit, 0
		case rule.When != nil:
			rule.Kind, rule.Predicate, rule.When = problem.Preference, new(problem.AnyOf(problem.Negation(*rule.When), *rule.Predicate)), nil
		case rule.Kind == problem.Limit:
			rule.Kind = problem.Preference
		}
		rule.ID = fmt.Sprintf("%s.%s.r%d", s.ID, row.ID, len(read.Party.Rules)+1)
		rule.Basis, rule.EvidenceIDs, rule.Quote = problem.BasisInferred, []string{row.ID}, row.Statement
		read.Party.Rules = append(read.Party.Rules, decide.RuleSchema(matter.Table).FromRule(rule))
	}
	return read
}

// sampledOptions is how many options' words are enough to tell a table's topic.
const sampledOptions = 20

func (m Matter) words() string {
	words := []string{m.Context}
	for column, attribute := range m.Table.Attributes {
		if attribute.Type != problem.TypeMoney {
			words = append(words, attribute.Name())
		}
		for option := range min(len(m.Table.Options), sampledOptions) {
			if category, ok := m.Table.Cell(option, column).Value.(problem.Text); ok {
				words = append(words, string(category))
			}
		}
	}
	return strings.Join(words, ", ")
}

// With returns the stance with its learned preferences read in. One that is no longer in effect says nothing, so
// With(Learned{}) is the stance with none of their words, as it should be stored.
func (s Stance) With(learned Learned) Stance {
	s.Said = slices.Clone(s.Said)
	for i, statement := range s.Said {
		if statement.PreferenceID != "" {
			s.Said[i].Read = learned.Readings[statement.PreferenceID]
		}
	}
	return s
}

// Unadopted lists the learned preferences that apply and are not yet part of the stance.
func (s Stance) Unadopted(learned Learned) []string {
	return slices.DeleteFunc(slices.Clone(learned.IDs), func(id string) bool {
		return slices.ContainsFunc(s.Said, func(said Statement) bool { return said.PreferenceID == id })
	})
}
