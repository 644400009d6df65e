package decide

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Request is one decision with every side in it. It has no JSON methods, so a way in can embed it and add fields.
type Request struct {
	Context      string               `json:"context,omitempty"`
	Kind         string               `json:"kind,omitempty"`
	Attributes   spec.Attributes      `json:"attributes,omitempty"`
	Candidates   spec.Candidates      `json:"candidates,omitempty"`
	Parties      spec.Parties         `json:"parties,omitempty"`
	OutcomeRules spec.List[spec.Rule] `json:"outcome_rules,omitempty"`
	Decision     spec.Decision        `json:"decision,omitzero"`
	// SelectionRules is short for steps declared in Decision.
	SelectionRules spec.List[spec.Step] `json:"selection_rules,omitempty"`
	Coverage       problem.Coverage     `json:"coverage,omitzero"`
	Options        *Options             `json:"options,omitempty"`
	MemoryGate     MemoryGate           `json:"memory_gate,omitempty"`
	// WebSearchCandidates and WebSearchFacts are the older way to ask for the source WebSearch.
	WebSearchCandidates bool `json:"web_search_candidates,omitempty"`
	WebSearchFacts      bool `json:"web_search_facts,omitempty"`

	// Viewer and Visibility redact the explanation, and nothing else.
	Viewer     *access.Viewer     `json:"viewer,omitempty"`
	Visibility *access.Visibility `json:"visibility,omitempty"`

	// Typed is what came from a command line and not from JSON.
	Typed Typed `json:"-"`
}

// Typed is the parts of a request that are given as a table or in words.
type Typed struct {
	// Table holds options that come before the candidates, and Warnings what reading it noticed.
	Table    *problem.Table
	Warnings []problem.Diagnostic
	// Rules are outcome rules in words, and Picks selection steps in words.
	Rules, Picks []string
}

// AdviseOn shows the right shape to a caller who sends the legacy one.
func (Request) AdviseOn(member string) string {
	if member != "type" && member != "prefs" {
		return ""
	}
	return `the legacy type/prefs/candidates shape is not accepted; send ` +
		`{"attributes": [{"attribute_id": "price", "type": "money"}], ` +
		`"candidates": [{"candidate_id": "lotus", "facts": {"price": 28}}], ` +
		`"parties": [{"party_id": "ana", "evidence": [{"kind": "principal_quote", "text": "at most $40"}]}]}`
}

// Say adds someone's own words to the party that has that name or id, which joins the request if it is new.
func (r *Request) Say(name, words string) {
	name, words = strings.ToValidUTF8(name, "\uFFFD"), strings.ToValidUTF8(words, "\uFFFD")
	index, ok := r.Party(name)
	if !ok {
		index = len(r.Parties)
		r.Parties = append(r.Parties, spec.Party{ID: cmp.Or(problem.Slug(name), name), Label: name})
	}
	r.Parties[index].Evidence = append(r.Parties[index].Evidence, spec.Evidence{Kind: problem.PrincipalQuote, Text: words})
}

// Party finds a party by its id or else by its name, in any letter case.
func (r *Request) Party(name string) (int, bool) {
	index := slices.IndexFunc(r.Parties, func(party spec.Party) bool { return party.ID == name })
	if index < 0 {
		index = slices.IndexFunc(r.Parties, func(party spec.Party) bool {
			return strings.EqualFold(party.ID, name) || strings.EqualFold(party.Label, name) || party.ID == problem.Slug(name)
		})
	}
	return index, index >= 0
}

// check refuses what it can before anything is read, since reading may cost money.
func (r *Request) check() error {
	var partyIDs []string
	ruleIDs := map[string]bool{}
	for i, party := range r.Parties {
		if err := cmp.Or(spec.CheckPartyID(party.ID, partyIDs), checkParty(party, ruleIDs)); err != nil {
			return fault.At(err, "parties", i)
		}
		partyIDs = append(partyIDs, party.ID)
	}
	if len(r.SelectionRules) > 0 && len(r.Decision.SelectionPolicy.Steps) > 0 {
		return fault.At(fault.Invalidf("give steps here or in decision.selection_policy, not in both"), "selection_rules")
	}
	if r.Viewer != nil {
		if err := r.Viewer.Validate(partyIDs); err != nil {
			return fault.At(err, "viewer")
		}
	}
	return cmp.Or(fault.At(r.MemoryGate.Check(), "memory_gate"), fault.At(r.options().Check(), "options"), r.CheckAudiences())
}

func (r *Request) options() Options {
	var options Options
	if r.Options != nil {
		options = *r.Options
	}
	if r.WebSearchCandidates || r.WebSearchFacts {
		options.Sources = append(slices.Clone(options.Sources), WebSearch)
	}
	return options
}

func (r *Request) sight() access.Sight {
	var table access.Visibility
	if r.Visibility != nil {
		table = *r.Visibility
	}
	switch {
	case r.Viewer != nil:
		return table.For(*r.Viewer, nil)
	case r.Visibility != nil:
		// A table with no viewer asks for what can be shown to someone who has no side.
		return table.For(access.Viewer{Role: access.Initiator}, nil)
	}
	return access.Everything()
}
