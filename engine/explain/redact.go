package explain

import (
	"cmp"
	"slices"
	"sync"

	"parley/engine/access"
	"parley/engine/problem"
	"parley/engine/solve"
)

// redactor builds a View. It is the only thing here that holds the whole problem, and the View keeps no way back to it.
type redactor struct {
	result  *solve.Result
	problem *problem.Problem
	sight   access.Sight
	view    *View
	// shown maps an option of the problem to its number in the view, or hidden.
	shown []int32
	// named maps each limit that a reason may name to its place in the view.
	named map[limitID]int
	// mightBeat is rivalsOfKept, worked out once.
	mightBeat func() map[int]bool
}

// limitID tells limits apart even when they have no id.
type limitID struct {
	party           int
	id              string
	predicate, when *problem.Predicate
}

func identify(party int, rule *problem.Rule) limitID {
	return limitID{party, rule.ID, rule.Predicate, rule.When}
}

// New returns the result as it may be seen with the given sight.
func New(result *solve.Result, sight access.Sight) *View {
	p := result.Problem
	v := &View{
		viewer: sight.Viewer(), context: p.Context, anonymous: sight.Anonymous(), withheld: !sight.Result(),
		policy: p.Decision.InferencePolicy, scope: p.Coverage.CandidateScope, house: p.OutcomeRules,
		complete: true, pick: none,
	}
	v.questions, v.shortlist, v.deals = sync.OnceValue(v.rankQuestions), sync.OnceValue(v.drawShortlist), sync.OnceValue(v.findDeals)
	r := redactor{result: result, problem: p, sight: sight, view: v, named: map[limitID]int{}}
	r.mightBeat = sync.OnceValue(r.rivalsOfKept)
	r.options()
	for i := range p.OutcomeRules {
		r.limit(none, &p.OutcomeRules[i], true, Words{Attributes: p.Table.Attributes})
	}
	for party := range p.Parties {
		r.side(party)
	}
	for _, item := range p.Evidence {
		if sight.RawInputs(item.PartyID, item) {
			v.evidence = append(v.evidence, item)
		}
	}
	v.sealed = v.withheld || sight.Sealed() && !v.complete
	r.status()
	r.verdicts()
	r.selection()
	return v
}

func (r *redactor) options() {
	table, count := r.problem.Table, int32(0)
	r.shown = make([]int32, len(table.Options))
	for option := range table.Options {
		r.shown[option] = hidden
		if r.sight.Option(table.Options[option].AddedBy) {
			r.shown[option] = count
			count++
		}
	}
	if r.view.allOptions = int(count) == len(table.Options); !r.view.allOptions {
		table = table.Filter(func(option int) bool { return r.shown[option] != hidden })
	}
	r.view.table = table.WithoutSources()
}

// option returns an option's number in the view, keeping none.
func (r *redactor) option(option int) int {
	if option == solve.None {
		return none
	}
	return int(r.shown[option])
}

func (r *redactor) visible(options []int) []int {
	visible := make([]int, 0, len(options))
	for _, option := range options {
		if shown := r.option(option); shown != hidden {
			visible = append(visible, shown)
		}
	}
	return visible
}

func (r *redactor) side(index int) {
	party, v := &r.problem.Parties[index], r.view
	s := side{
		party: problem.Party{ID: party.ID, Label: party.Label}, name: party.Name(), you: party.ID == v.viewer.PartyID,
		alias: cmp.Or(r.sight.RedactedAs(party.ID), party.Name()), open: r.sight.Limits(party.ID), partial: len(party.Unsupported) > 0,
	}
	said := len(party.Rules)+len(party.Unsupported)+len(party.NamedPreferences) > 0
	s.silent = !said && (s.open || !r.sight.Sealed() && len(r.evidence(party.ID)) == 0)
	rules, listed := r.rules(party)
	if s.open || len(rules) > 0 {
		s.party.Timezone = party.Timezone
	}
	s.words = Words{Attributes: v.table.Attributes, Zone: s.party.Timezone}
	for i, rule := range rules {
		if listed[i] {
			s.party.Rules = append(s.party.Rules, rule)
		}
		if rule.Kind == problem.Limit {
			r.limit(index, &rule, listed[i], s.words)
		} else if rule.Counts(v.policy) {
			key := newKey(rule, v.table, s.words)
			key.side, key.listed = index, listed[i]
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

// rules returns the party's standing rules that a reason may name, and for each whether it may be listed too.
func (r *redactor) rules(party *problem.Party) (rules []problem.Rule, listed []bool) {
	for _, rule := range party.Rules {
		from := r.evidence(party.ID, rule.EvidenceIDs...)
		if rule.Status == problem.Superseded || !r.sight.Reasons(party.ID, from...) {
			continue
		}
		if !r.sight.RawInputs(party.ID, from...) {
			// A quote often runs on into what the viewer may not see, and a doubt may repeat it.
			rule.Quote, rule.Doubt, rule.EvidenceIDs = "", "", nil
		}
		rules, listed = append(rules, rule), append(listed, r.sight.Limits(party.ID, from...))
	}
	return rules, listed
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

func (r *redactor) limit(side int, rule *problem.Rule, listed bool, words Words) {
	if rule.Counts(r.view.policy) {
		r.named[identify(side, rule)] = len(r.view.limits)
		r.view.limits = append(r.view.limits, limit{rule: *rule, side: side, listed: listed, words: words})
	}
}

// status tells only its owner of an inconsistent model. To anyone else it is a side that nothing fits.
func (r *redactor) status() {
	v := r.view
	v.status = r.result.Status
	for _, found := range r.result.Inconsistent {
		if r.sight.Owns(r.problem.Parties[found.Party].ID) {
			v.conflicts = append(v.conflicts, conflict{found.Party, found.Rules})
		}
	}
	switch {
	case v.status == solve.InconsistentModel && len(v.conflicts) > 0:
	case v.withheld:
		v.status = ""
	case len(r.shown) == 0:
		v.status = solve.NeedsCandidates
	case v.status == solve.InconsistentModel && len(r.result.Kept) > 0:
		v.status = solve.SetReturned
	case v.status == solve.InconsistentModel:
		v.status = solve.NoKnownFeasible
	}
}

func (r *redactor) verdicts() {
	v := r.view
	count := len(v.table.Options)
	v.verdicts, v.feasible = make([]Verdict, count), make([]problem.Truth, count)
	v.rivals, v.markEnds = make([]int32, count), make([]int32, count)
	told := [...]Verdict{
		solve.Kept: Kept, solve.Beaten: Beaten, solve.CrossedOut: CrossedOut,
		solve.CantTell: CantTell, solve.NoDeal: NoDeal, solve.Unexamined: Unexamined,
	}
	for option, shown := range r.shown {
		if shown == hidden {
			continue
		}
		verdict, feasible, rival := told[r.result.Verdicts[option]], r.result.Feasible[option], r.option(r.result.BeatenBy(option))
		switch {
		case verdict == NoDeal:
		case v.sealed:
			verdict, feasible, rival = r.seal(option), problem.Maybe, none
		case verdict == Kept:
			rival = r.markGaps(option)
		case verdict == CrossedOut:
			r.markLimits(option, broken, r.result.Broken(option))
		case feasible == problem.Maybe:
			r.markLimits(option, undecided, r.result.Open(option))
		}
		if option == r.result.Selection.Selected && !v.withheld {
			verdict, feasible = Picked, problem.True
		} else if verdict == CrossedOut {
			feasible = problem.False
		}
		v.verdicts[shown], v.feasible[shown], v.rivals[shown], v.markEnds[shown] = verdict, feasible, int32(rival), int32(len(v.marks))
		v.counts[verdict]++
	}
}

// seal judges an option by the limits that the viewer may see, and by nothing of the result.
func (r *redactor) seal(option int) Verdict {
	verdict := Sealed
	for i := range r.view.limits {
		if limit := &r.view.limits[i]; r.problem.Table.Holds(limit.rule, option, limit.words.Zone) == problem.False {
			verdict = CrossedOut
			r.view.marks = append(r.view.marks, mark{kind: broken, side: int16(limit.side), limit: int32(i), attribute: none})
		}
	}
	return verdict
}
