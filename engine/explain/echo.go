package explain

import (
	"cmp"
	"slices"

	"parley/engine/problem"
)

// Echo is what was understood from one side, in plain words.
type Echo struct {
	PartyID string `json:"party_id"`
	Name    string `json:"label"`
	Zone    string `json:"timezone,omitempty"`
	// Rules holds the rules that are not superseded, in the order that numbers them from 1.
	Rules []Worded `json:"rules"`
	// Wishes are the named preferences, which only selection steps read.
	Wishes      []string              `json:"wishes,omitempty"`
	Unsupported []problem.Unsupported `json:"unsupported,omitempty"`
	// Private is true when the side may have said more than the viewer is shown.
	Private bool `json:"private,omitempty"`
	// Dropped holds the rules of an earlier echo that no longer stand; see Since.
	Dropped []Worded `json:"dropped,omitempty"`
}

// Worded is one rule in plain words.
type Worded struct {
	RuleID string           `json:"rule_id"`
	Kind   problem.RuleKind `json:"kind"`
	Words  string           `json:"words"`
	Quote  string           `json:"quote,omitempty"`
	// Priority is set only when the side's preferences have more than one.
	Priority int `json:"priority,omitempty"`
	// Doubt is set for a hypothesis, and says why it is one.
	Doubt string `json:"doubt,omitempty"`
	// New marks a rule that an earlier echo lacked; see Since.
	New bool `json:"new,omitempty"`
}

// EchoOf words all that a party said. It redacts nothing: for anyone but that party, use View.Echoes.
func EchoOf(party problem.Party, table *problem.Table) Echo {
	words := Words{Attributes: table.Attributes, Zone: party.Timezone}
	if slices.ContainsFunc(party.Rules, byName) {
		words.optionNames = namesOf(table.Options)
	}
	echo := Echo{PartyID: party.ID, Name: party.Name(), Zone: party.Timezone, Rules: []Worded{}, Unsupported: party.Unsupported}
	standing := slices.DeleteFunc(slices.Clone(party.Rules), func(rule problem.Rule) bool { return rule.Status == problem.Superseded })
	ranked := slices.ContainsFunc(standing, func(rule problem.Rule) bool { return rule.Kind != problem.Limit && rule.Level() > 1 })
	for _, rule := range standing {
		worded := Worded{RuleID: rule.ID, Kind: rule.Kind, Words: words.Rule(rule), Quote: cmp.Or(rule.Quote, rule.Label)}
		if ranked && rule.Kind != problem.Limit {
			worded.Priority = rule.Level()
		}
		if rule.Status == problem.Hypothesis {
			worded.Doubt = cmp.Or(rule.Doubt, "it was not stated for certain")
		}
		echo.Rules = append(echo.Rules, worded)
	}
	for _, wish := range party.NamedPreferences {
		echo.Wishes = append(echo.Wishes, cmp.Or(wish.Label, words.Predicate(wish.Predicate)))
	}
	return echo
}

// Since marks how the echo differs from an earlier one of the same side. A side's first rules are not marked.
func (e Echo) Since(before Echo) Echo {
	lacks := func(rules []Worded, rule Worded) bool {
		return !slices.ContainsFunc(rules, func(other Worded) bool { return other.Words == rule.Words })
	}
	e.Rules, e.Dropped = slices.Clone(e.Rules), nil
	for i, rule := range e.Rules {
		e.Rules[i].New = len(before.Rules) > 0 && lacks(before.Rules, rule)
	}
	for _, rule := range before.Rules {
		if lacks(e.Rules, rule) {
			e.Dropped = append(e.Dropped, rule)
		}
	}
	return e
}
