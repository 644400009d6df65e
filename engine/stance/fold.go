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
	f := &folded{schema: spec.SchemaOf(table), party: problem.Party{ID: s.ID, Label: s.Label, Timezone: speaker.Timezone}}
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
		if f.onlyStresses(earlier, rule, statement) {
			continue
		}
		// A rule that was dropped still supersedes: taking back a new ceiling does not bring back the old one.
		if rule.Status == problem.Active {
			f.supersede(earlier, rule)
		}
		if slices.Contains(statement.Dropped, from.mark) {
			rule.Status = problem.Superseded
		}
		f.party.Rules, f.origins = append(f.party.Rules, rule), append(f.origins, from)
	}
	for _, wish := range statement.Read.Party.Unsupported {
		f.addUnread(origin{statement: index, mark: hashed([]byte(wish.Text))}, statement, wish)
	}
	for _, given := range statement.Read.Party.NamedPreferences {
		if preference, err := f.schema.NamedPreference(given); err == nil {
			f.party.NamedPreferences = append(f.party.NamedPreferences, preference)
		}
	}
	for i := range earlier {
		if only(f.party.Rules[i], statement.Read.Indifferent) {
			f.party.Rules[i].Status = problem.Superseded
		}
	}
	f.rank(earlier, statement)
}

func (f *folded) addUnread(from origin, statement Statement, wish problem.Unsupported) {
	said := func(other problem.Unsupported) bool { return other.Text == wish.Text }
	if !slices.Contains(statement.Dropped, from.mark) && !slices.ContainsFunc(f.party.Unsupported, said) {
		f.party.Unsupported, f.unread = append(f.party.Unsupported, wish), append(f.unread, from)
	}
}

// onlyStresses reports whether a rule was read from "price matters most" when an earlier one already says which price
// is better. The reader's guess at a direction must not turn a seller's wish around.
func (f *folded) onlyStresses(earlier int, rule problem.Rule, statement Statement) bool {
	stressed := func(key problem.Rule) bool {
		return key.Kind != problem.Limit && key.Status == problem.Active && only(key, statement.Read.Foremost)
	}
	return len(statement.Read.Party.Rules) == 1 && stressed(rule) && slices.ContainsFunc(f.party.Rules[:earlier], stressed)
}

// rank puts what a statement says matters most before the keys of earlier statements.
func (f *folded) rank(earlier int, statement Statement) {
	if len(statement.Read.Foremost) == 0 && statement.First == "" {
		return
	}
	levels := 1
	for _, rule := range f.party.Rules[earlier:] {
		levels = max(levels, rule.Level())
	}
	for i := range earlier {
		switch key := &f.party.Rules[i]; {
		case key.Kind == problem.Limit:
		case f.origins[i].mark == statement.First || only(*key, statement.Read.Foremost):
			key.Priority = 1
		default:
			key.Priority = key.Level() + levels
		}
	}
}

// only reports whether the rule is about some of the attributes and no other.
func only(rule problem.Rule, attributeIDs []string) bool {
	named := rule.Attributes()
	return len(named) > 0 && !slices.ContainsFunc(named, func(id string) bool { return !slices.Contains(attributeIDs, id) })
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
