// Package stance is one party's position as it changes over time: each thing that they said with what was read from it,
// and their corrections. The side that gets solved is folded from these, so a statement can be read again, when the
// table gains a column, without losing a correction.
package stance

import (
	"context"
	"fmt"
	"slices"

	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Stance is plain data, and its methods never change what an earlier copy of it holds.
type Stance struct {
	ID       string `json:"party_id"`
	Label    string `json:"label,omitempty"`
	Timezone string `json:"timezone,omitempty"`
	// Said holds the statements, oldest first.
	Said []Statement `json:"said,omitempty"`
}

// Statement is what a party said at one time.
type Statement struct {
	Evidence spec.Dossier `json:"evidence,omitempty"`
	Read     decide.Side  `json:"read,omitzero"`
	// PreferenceID is set for a learned preference, which is looked up and read each time so that it is never out of date.
	PreferenceID string `json:"preference_id,omitempty"`
	// Dropped and Confirmed name rules and unread wishes by their marks, which survive a new reading.
	Dropped   []string `json:"dropped,omitempty"`
	Confirmed []string `json:"confirmed,omitempty"`
	// First is the mark of a preference of any earlier statement that is now to come before all others.
	First string `json:"first,omitempty"`
}

// Reader reads a party's evidence against the table of the moment.
type Reader func(ctx context.Context, party spec.Party) (decide.Side, error)

// New returns the stance of someone who has said nothing yet.
func New(name string) Stance { return Stance{ID: IDOf(name), Label: name} }

// IDOf is the id of the party with a name, which is the same in any letter case.
func IDOf(name string) string { return problem.Slug(problem.Fold(name)) }

// Name is how the party is called in a sentence.
func (s Stance) Name() string { return problem.Party{ID: s.ID, Label: s.Label}.Name() }

// Say reads some evidence and adds it to what was said.
func (s Stance) Say(ctx context.Context, read Reader, evidence ...spec.Evidence) (Stance, error) {
	var taken []string
	for _, earlier := range s.Said {
		for _, item := range earlier.Evidence {
			taken = append(taken, item.ID)
		}
	}
	party := decide.Identified(s.party(len(s.Said), evidence), taken...)
	reading, err := read(ctx, party)
	s.Said = append(slices.Clone(s.Said), Statement{Evidence: party.Evidence, Read: reading})
	return s, err
}

// party is the speaker of a statement, in the time zone that they were in by then.
func (s Stance) party(statement int, evidence spec.Dossier) spec.Party {
	party := spec.Party{ID: s.ID, Label: s.Label, Timezone: s.Timezone, Evidence: evidence}
	for _, earlier := range s.Said[:statement] {
		if zone := earlier.Read.Party.Timezone; zone != "" {
			party.Timezone = zone
		}
	}
	return party
}

// Reread reads again the statements in words that were not wholly understood, or with all set, every one of them.
func (s Stance) Reread(ctx context.Context, read Reader, all bool) (Stance, error) {
	s.Said = slices.Clone(s.Said)
	for i, statement := range s.Said {
		inWords := !slices.ContainsFunc(statement.Evidence, func(item spec.Evidence) bool { return item.Kind == problem.Structured })
		if statement.PreferenceID != "" || !inWords || !all && statement.whole() {
			continue
		}
		var err error
		if s.Said[i].Read, err = read(ctx, s.party(i, statement.Evidence)); err != nil {
			return s, fmt.Errorf("reading %s again: %w", s.Name(), err)
		}
	}
	return s, nil
}

func (st Statement) whole() bool {
	party := st.Read.Party
	return len(party.Unsupported) == 0 && len(party.Rules) > 0 &&
		!slices.ContainsFunc(party.Rules, func(rule spec.Rule) bool { return rule.Status == problem.Hypothesis })
}
