package stance

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/spec"
)

// folded is a stance as it stands against one table.
type folded struct {
	schema spec.Schema
	party  problem.Party
	// origins runs parallel to party.Rules, and unread to party.Unsupported.
	origins, unread []origin
}

// origin is where a rule or an unread wish came from.
type origin struct {
	statement int
	mark      string
}

// Side returns the stance as one compiled side. Later statements supersede the rules that they restate, and a rule
// whose column has gone is listed as not read.
func (s Stance) Side(table *problem.Table) decide.Side {
	f := s.fold(table)
	side := decide.Side{Party: f.schema.FromParty(f.party)}
	for _, statement := range s.Said {
		read := statement.Read
		side.Evidence = append(side.Evidence, read.Evidence...)
		side.Diagnostics, side.Coverage = append(side.Diagnostics, read.Diagnostics...), append(side.Coverage, read.Coverage...)
		for _, fact := range read.Facts {
			_, hasOption := table.Option(fact.CandidateID)
			if _, hasColumn := table.Attribute(fact.AttributeID); hasOption && hasColumn {
				// One party saying two things of a cell has changed its mind, and is not in conflict with itself.
				side.Facts = append(slices.DeleteFunc(side.Facts, func(earlier spec.Fact) bool {
					return earlier.CandidateID == fact.CandidateID && earlier.AttributeID == fact.AttributeID && earlier.EvidenceID != fact.EvidenceID
				}), fact)
			}
		}
	}
	return side
}

func (s Stance) fold(table *problem.Table) *folded {
	speaker := s.party(len(s.Said), nil)
	f := &folded{schema: decide.RuleSchema(table), party: problem.Party{ID: s.ID, Label: s.Label, Timezone: speaker.Timezone}}
	for i, statement := range s.Said {
		f.add(i, statement)
	}
	return f
}

func (f *folded) add(index int, statement Statement) {
	earlier := len(f.party.Rules)
	for _, given := range statement.Read.Party.Rules {
		from := origin{statement: index, mark: markOf(given)}
		rule, err := f.schema.Rule(given)
		if err != nil {
			words := cmp.Or(given.Quote, given.Label, given.ID)
			f.addUnread(from, statement, problem.Unsupported{Text: words, Reason: "the options no longer have its column"})
			continue
		}
		if slices.Contains(statement.Confirmed, from.mark) {
			rule.Status, rule.Doubt = problem.Active, ""
		}
		f.party.Rules, f.origins = append(f.party.Rules, rule), append(f.origins, from)
	}
	rules := f.party.Rules
	decide.Stress(rules[:earlier], rules[earlier:], statement.Read.Foremost, statement.Read.Indifferent)
	if statement.First != "" {
		decide.PutFirst(rules, 1, func(i int) bool { return f.origins[i].mark == statement.First })
	}
	for i := earlier; i < len(rules); i++ {
		// A rule that was dropped still supersedes: taking back a new ceiling does not bring back the old one.
		if rules[i].Status == problem.Active {
			f.supersede(earlier, rules[i])
		}
		if slices.Contains(statement.Dropped, f.origins[i].mark) {
			rules[i].Status = problem.Superseded
		}
	}
	for _, wish := range statement.Read.Party.Unsupported {
		f.addUnread(origin{statement: index, mark: hashed([]byte(wish.Text))}, statement, wish)
	}
	for _, given := range statement.Read.Party.NamedPreferences {
		if preference, err := f.schema.NamedPreference(given); err == nil {
			f.party.NamedPreferences = append(f.party.NamedPreferences, preference)
		}
	}
}

func (f *folded) addUnread(from origin, statement Statement, wish problem.Unsupported) {
	said := func(other problem.Unsupported) bool { return other.Text == wish.Text }
	if !slices.Contains(statement.Dropped, from.mark) && !slices.ContainsFunc(f.party.Unsupported, said) {
		f.party.Unsupported, f.unread = append(f.party.Unsupported, wish), append(f.unread, from)
	}
}

// markOf names a rule by what it means.
func markOf(rule spec.Rule) string {
	meaning, _ := json.Marshal(spec.Rule{ // its literals are JSON already
		Kind: rule.Kind, Predicate: rule.Predicate, When: rule.When, AttributeID: rule.AttributeID,
		Direction: rule.Direction, Target: rule.Target, Order: rule.Order, Terms: rule.Terms,
	})
	return hashed(meaning)
}

func hashed(meaning []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(meaning)) }
