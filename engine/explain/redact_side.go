package explain

import (
	"cmp"
	"slices"

	"parley/engine/problem"
)

func (r *redactor) side(index int) {
	party, v := &r.problem.Parties[index], r.view
	s := side{
		party: problem.Party{ID: party.ID, Label: party.Label}, name: party.Name(), you: party.ID == v.viewer.PartyID,
		alias: cmp.Or(r.sight.RedactedAs(party.ID), party.Name()), open: r.sight.Limits(party.ID), partial: len(party.Unsupported) > 0,
	}
	said := len(party.Rules)+len(party.Unsupported)+len(party.NamedPreferences) > 0
	s.silent = !said && (s.open || !r.sight.Sealed() && len(r.evidence(party.ID)) == 0)
	rules := r.rules(index)
	if s.open || len(rules) > 0 {
		s.party.Timezone = party.Timezone
	}
	s.words = v.wordsIn(s.party.Timezone)
	for _, rule := range rules {
		if rule.listed {
			s.party.Rules = append(s.party.Rules, rule.Rule)
		}
		if rule.Kind == problem.Limit {
			r.limit(rule, s.words)
		} else if rule.Counts(v.policy) {
			key := newKey(rule.Rule, v.table, s.words)
			key.side, key.listed = index, rule.listed
			s.keys = append(s.keys, key)
		}
	}
	slices.SortStableFunc(s.keys, func(a, b key) int { return cmp.Compare(a.rule.Level(), b.rule.Level()) })
	r.wishes(party, &s)

	standing := 0
	for _, rule := range party.Rules {
		if rule.Status != problem.Superseded {
			standing++
		}
	}
	s.open = s.open && len(s.party.Rules) == standing && len(s.party.NamedPreferences) == len(party.NamedPreferences)
	switch {
	case s.you:
		s.name, s.alias = "you", "you"
	case len(rules) == 0 && !s.open:
		s.name = s.alias
	}
	v.complete = v.complete && s.open
	v.sides = append(v.sides, s)
}

// seenRule is a rule that a reason may name, with no more in it than the viewer may see.
type seenRule struct {
	problem.Rule
	original limitID
	// listed is true when it may be shown outside a reason too.
	listed bool
}

// rules returns the party's standing rules that a reason may name.
func (r *redactor) rules(index int) (rules []seenRule) {
	party := &r.problem.Parties[index]
	for _, rule := range party.Rules {
		from := r.evidence(party.ID, rule.EvidenceIDs...)
		if rule.Status == problem.Superseded || !r.sight.Reasons(party.ID, from...) {
			continue
		}
		if !r.sight.RawInputs(party.ID, from...) {
			// A quote often runs on into what the viewer may not see, and a doubt may repeat it.
			rule.Quote, rule.Doubt, rule.EvidenceIDs = "", "", nil
		}
		rules = append(rules, seenRule{r.withoutHiddenOptions(rule), identify(index, &rule), r.sight.Limits(party.ID, from...)})
	}
	return rules
}

func (r *redactor) wishes(party *problem.Party, s *side) {
	for _, wish := range party.NamedPreferences {
		if r.sight.Limits(party.ID, r.evidence(party.ID, wish.EvidenceID)...) {
			s.party.NamedPreferences = append(s.party.NamedPreferences, wish)
		}
	}
	for _, unread := range party.Unsupported {
		if r.sight.RawInputs(party.ID, r.evidence(party.ID, unread.EvidenceID)...) {
			s.party.Unsupported = append(s.party.Unsupported, unread)
		}
	}
}

// evidence returns a party's items with the given ids. What can't be traced to an item is as private as all of them.
func (r *redactor) evidence(partyID string, ids ...string) []problem.Evidence {
	var all, named []problem.Evidence
	for _, item := range r.problem.Evidence {
		if item.PartyID == partyID {
			all = append(all, item)
			if slices.Contains(ids, item.ID) {
				named = append(named, item)
			}
		}
	}
	if len(named) == 0 || len(named) < len(ids) {
		return all
	}
	return named
}

func (r *redactor) limit(rule seenRule, words Words) {
	if rule.Counts(r.view.policy) {
		r.named[rule.original] = len(r.view.limits)
		r.view.limits = append(r.view.limits, limit{rule: rule.Rule, side: rule.original.party, listed: rule.listed, words: words})
	}
}
