package explain

import (
	"context"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/solve"
)

// manyKept is the most options that a person is left to choose among unaided.
const manyKept = 5

// The bounds on a shortlist's groups and entries.
const (
	maxGroups  = 8
	maxEntries = 8
)

// Shortlist helps to get from many kept options to one. It rests only on the preferences that the viewer may see.
type Shortlist struct {
	// Groups holds the largest groups of options that every side finds equal. When a rule is hidden that can't be said,
	// and the options in the running make one group if they are time slots.
	Groups  []Group `json:"groups"`
	Entries []Entry `json:"entries"`
	// Narrow is the step to suggest, if one would help.
	Narrow *Narrowing `json:"narrow,omitempty"`
}

// Group is two or more options with nothing to choose between them.
type Group struct {
	// Text names them, and a run of time slots by its ends: "Tuesday 14:00 to 17:00".
	Text string `json:"text"`
	// Equal is false when the options are only known to be all kept.
	Equal        bool     `json:"equal"`
	CandidateIDs []string `json:"candidate_ids"`
}

// Entry is an option that stands out, and for what.
type Entry struct {
	Option      int      `json:"-"`
	CandidateID string   `json:"candidate_id"`
	Labels      []string `json:"labels"`
}

// Narrowing is a selection step that nobody has declared yet.
type Narrowing struct {
	// Words is how to declare it: "lowest price".
	Words  string `json:"words"`
	Leaves int    `json:"leaves"`
}

// Shortlist returns nil unless more than five options are in the running. The value is for reading only.
func (v *View) Shortlist() *Shortlist { return v.shortlist() }

func (v *View) drawShortlist() *Shortlist {
	if len(v.remaining) <= manyKept {
		return nil
	}
	// With no budget the solver compares nothing, and only readies the visible keys for Groups and Try.
	parties, sides := v.keyedParties()
	visible := &problem.Problem{Table: v.table, Parties: parties}
	visible.Decision.InferencePolicy, visible.Decision.Budget.MaxComparisons = v.policy, new(int64)
	ranking, _ := solve.Solve(context.Background(), visible, solve.Options{}) // it has no outside option, and nothing ends it

	list := &Shortlist{Groups: v.groups(ranking), Entries: []Entry{}}
	var balanced []int
	if len(parties) > 1 {
		balanced = ranking.Try(problem.Step{Kind: problem.Balanced}, v.remaining).Kept
	}
	if len(balanced) > 0 && len(balanced) < len(v.remaining) {
		v.enter(list, balanced[0], "most balanced")
	}
	for side := range v.sides {
		v.enterBest(list, &v.sides[side])
	}
	if sides > 1 && v.complete {
		list.consider("most balanced", len(balanced), len(v.remaining))
	}
	v.narrow(list, ranking)
	return list
}

// keyedParties returns a party for each side with keys that the viewer may list, and their number. A lone side becomes a
// party for each of its first-priority keys, so that "balanced" weighs those against each other.
func (v *View) keyedParties() (parties []problem.Party, sides int) {
	for i := range v.sides {
		if party := v.sides[i].party; len(party.Keys(v.policy)) > 0 {
			parties = append(parties, problem.Party{ID: party.ID, Timezone: party.Timezone, Rules: party.Keys(v.policy)})
		}
	}
	if len(parties) != 1 {
		return parties, len(parties)
	}
	lone := parties[0]
	first := 0
	for first < len(lone.Rules) && lone.Rules[first].Level() == lone.Rules[0].Level() {
		first++
	}
	parties = nil
	for i := range first {
		parties = append(parties, problem.Party{Timezone: lone.Timezone, Rules: slices.Concat(lone.Rules[i:i+1], lone.Rules[first:])})
	}
	return parties, 1
}

// enterBest enters the side's favourite on each of its first-priority keys, its other keys breaking ties.
func (v *View) enterBest(list *Shortlist, s *side) {
	keys := s.listedKeys()
	for i, first := range keys {
		if first.rule.Level() != keys[0].rule.Level() {
			break
		}
		order := slices.Concat(keys[i:i+1], keys)
		byOrder := func(a, b int) int { return byKeys(order, a, b) }
		best := slices.MinFunc(v.remaining, byOrder)
		if byOrder(best, slices.MaxFunc(v.remaining, byOrder)) == 0 {
			continue
		}
		label := "best for " + s.name
		if len(keys) > 1 && keys[1].rule.Level() == first.rule.Level() {
			label += " on " + first.words.topic(first.rule)
		}
		v.enter(list, best, label)
	}
}

func (v *View) enter(list *Shortlist, option int, label string) {
	if at := slices.IndexFunc(list.Entries, func(entry Entry) bool { return entry.Option == option }); at >= 0 {
		list.Entries[at].Labels = appendNew(list.Entries[at].Labels, label)
	} else if len(list.Entries) < maxEntries {
		list.Entries = append(list.Entries, Entry{Option: option, CandidateID: v.Option(option).ID, Labels: []string{label}})
	}
}

// consider takes the step that leaves the fewest. Even-handed steps are offered first, and stand once they leave a handful.
func (list *Shortlist) consider(words string, leaves, of int) {
	if leaves < of && (list.Narrow == nil || leaves < list.Narrow.Leaves && list.Narrow.Leaves > manyKept) {
		list.Narrow = &Narrowing{Words: words, Leaves: leaves}
	}
}

func (v *View) narrow(list *Shortlist, ranking *solve.Result) {
	try := func(words string, step problem.Step) {
		if list.Narrow == nil || list.Narrow.Leaves > manyKept {
			list.consider(words, len(ranking.Try(step, v.remaining).Kept), len(v.remaining))
		}
	}
	var measures []string
	var keys []problem.Rule
	for _, key := range v.listedKeys() {
		keys = append(keys, key.rule)
	}
	for _, attribute := range v.table.Attributes {
		switch {
		case attribute.Measure != "" && attribute.Type.Numeric():
			measures = appendNew(measures, attribute.Measure)
		case attribute.Type.Temporal() || attribute.IsPrimaryPrice:
			keys = append(keys, problem.Rule{Kind: problem.Preference, AttributeID: attribute.ID, Direction: problem.Min})
		}
	}
	for _, measure := range measures {
		try("most even "+strings.ReplaceAll(measure, "_", " "), problem.Step{Kind: problem.Equalize, Measure: measure})
	}
	for _, key := range keys {
		if directed(key) && v.words().attribute(key.AttributeID).Type.Ordered() {
			try(v.pickWords(key), problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{key}})
		}
	}
}

func (v *View) groups(ranking *solve.Result) []Group {
	equal := [][]int{v.remaining}
	if v.complete {
		equal = slices.DeleteFunc(ranking.Groups(v.remaining), func(members []int) bool { return len(members) < 2 })
		slices.SortStableFunc(equal, func(a, b []int) int { return len(b) - len(a) })
	}
	groups := []Group{}
	for _, members := range equal[:min(len(equal), maxGroups)] {
		group := Group{Text: v.some(members, 3), Equal: v.complete, CandidateIDs: v.ids(members)}
		if runs := v.runs(members); len(runs) > 0 && len(runs) < len(members) {
			group.Text = v.wordRuns(runs)
		} else if !v.complete {
			continue
		}
		groups = append(groups, group)
	}
	return groups
}

// WaysToPick words steps that would tell apart a handful of options in the running, one for each side that has one.
// With more than a handful, the Shortlist has a step to suggest.
func (v *View) WaysToPick() (ways []string) {
	if len(v.remaining) < 2 || len(v.remaining) > manyKept {
		return nil
	}
	for i := range v.sides {
		keys := v.sides[i].listedKeys()
		at := slices.IndexFunc(keys, func(k *key) bool { return directed(k.rule) && k.attribute.Type.Ordered() && k.varies(v.remaining) })
		if at >= 0 {
			ways = appendNew(ways, v.pickWords(keys[at].rule))
		}
	}
	return ways
}

// pickWords is how to declare the step that follows a key: "lowest price".
func (v *View) pickWords(key problem.Rule) string {
	return strings.TrimPrefix(v.words().best(key), "the ")
}
