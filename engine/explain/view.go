// Package explain turns a result into what one viewer may be told: a redacted View, and from it sentences, questions,
// the nearest deal and a shortlist. Only New sees the whole problem, so nothing built from a View can give away a rule
// or an option that is hidden from its viewer.
package explain

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

// none and hidden stand in for an index: there is no such thing, or the viewer may not see it.
const (
	none   = -1
	hidden = -2
)

// View is a result as one viewer may see it. Its options are numbered from 0 in the order they came in, without those
// that are hidden. It words an option only when asked to, and is safe for concurrent use.
type View struct {
	viewer  access.Viewer
	context string
	table   *problem.Table
	// names is namesOf the options, and nil unless the table has problem.OptionAttribute.
	names  map[string]string
	status solve.Status
	policy problem.InferencePolicy
	scope  problem.Scope

	// complete is true when no rule is hidden, and allOptions when no option is.
	complete, allOptions bool
	anonymous            bool
	// sealed hides every verdict that the viewer's own limits do not give; withheld hides the pick too.
	sealed, withheld bool
	// pending says why the result is withheld, when that is only for now.
	pending  string
	cautions []string

	sides    []side
	house    []problem.Rule
	evidence []problem.Evidence
	// limits holds the limits that count and may be named in a reason, house rules first.
	limits    []limit
	conflicts []conflict

	verdicts []Verdict
	counts   [verdictCount]int
	feasible []problem.Truth
	// rivals holds the option that beats a beaten one, or that might beat a kept one once missing facts are in.
	rivals []int32
	// marks[markEnds[i-1]:markEnds[i]] are the marks of option i.
	marks    []mark
	markEnds []int32

	pick      int
	tie       bool
	remaining []int
	steps     []step

	questions func() []Question
	shortlist func() *Shortlist
	deals     func() []Deal
}

// side is one party, with only what the viewer may see of it.
type side struct {
	// party has the rules that the viewer may list; keys may hold more, which only a reason may name.
	party problem.Party
	keys  []key
	// name is "you" for the viewer's own side, and alias is how a redacted reason calls it.
	name, alias string
	// open is true when the viewer may see the side by the table and none of its rules is hidden.
	open            bool
	you             bool
	partial, silent bool
	words           Words
}

// limit is one limit that a reason may name.
type limit struct {
	rule problem.Rule
	// side is none for a house rule.
	side int
	// listed is false for a limit that only a reason may name.
	listed bool
	words  Words
}

// conflict is a set of the viewer's own limits that no value meets.
type conflict struct {
	side  int
	rules []problem.Rule
}

// Len is the number of options.
func (v *View) Len() int { return len(v.verdicts) }

// Option returns an option's id, label and origin.
func (v *View) Option(option int) problem.Option { return v.table.Options[option] }

// Name is how an option is called.
func (v *View) Name(option int) string {
	if option == hidden {
		return anotherOption
	}
	return v.table.Options[option].Name()
}

// Verdict is what became of an option.
func (v *View) Verdict(option int) Verdict { return v.verdicts[option] }

// Count is the number of options with a verdict.
func (v *View) Count(verdict Verdict) int { return v.counts[verdict] }

// Status is how the decision came out, as far as the viewer may know.
func (v *View) Status() solve.Status { return v.status }

// Complete reports whether the viewer may see every rule of every side.
func (v *View) Complete() bool { return v.complete }

// Pick returns the option that was picked, if there is one that the viewer may see.
func (v *View) Pick() (option int, ok bool) { return v.pick, v.pick >= 0 }

// With lists the options that have any of the verdicts, in order.
func (v *View) With(verdicts ...Verdict) []int {
	var options []int
	for option, verdict := range v.verdicts {
		if slices.Contains(verdicts, verdict) {
			options = append(options, option)
		}
	}
	return options
}

// Ranked lists every option by verdict. The kept ones run along the first preference that the viewer may see, those
// that are still in the running first.
func (v *View) Ranked() []int {
	options := make([]int, 0, v.Len())
	for _, verdict := range Verdicts() {
		group := v.With(verdict)
		if verdict == Kept {
			keys := v.listedKeys()
			slices.SortStableFunc(group, func(a, b int) int {
				return cmp.Or(trueFirst(v.inRunning(a), v.inRunning(b)), byKeys(keys[:min(len(keys), 1)], a, b))
			})
		}
		options = append(options, group...)
	}
	return options
}

func (v *View) inRunning(option int) bool {
	_, found := slices.BinarySearch(v.remaining, option)
	return found
}

// Find returns the option with the given id or name, or the only one whose name holds the text.
func (v *View) Find(text string) (int, error) {
	if option, ok := v.table.Option(text); ok {
		return option, nil
	}
	wanted := problem.Fold(text)
	if wanted == "" {
		return none, fault.Invalidf("name an option; /options list shows them")
	}
	var matches []int
	names := make([]string, v.Len())
	for option := range names {
		names[option] = v.Name(option)
		name := problem.Fold(names[option])
		if name == wanted || strings.EqualFold(v.Option(option).ID, wanted) {
			return option, nil
		}
		if strings.Contains(name, wanted) {
			matches = append(matches, option)
		}
	}
	switch len(matches) {
	case 0:
		return none, fault.New(fault.NotFound, "there is no option %q%s", problem.Excerpt(text), fault.DidYouMean(text, names))
	case 1:
		return matches[0], nil
	}
	return none, fault.Invalidf("%q fits %s; give more of the name", problem.Excerpt(text), v.some(matches, 3))
}

// Echoes returns each side with the rules that the viewer may see of it, which may be none.
func (v *View) Echoes() []Echo {
	echoes := make([]Echo, len(v.sides))
	for i := range v.sides {
		echoes[i] = EchoOf(v.sides[i].party, v.table)
		echoes[i].Private = !v.sides[i].open && !v.sides[i].silent
	}
	return echoes
}

// HouseRules words the limits that bind everyone.
func (v *View) HouseRules() []string {
	words := make([]string, len(v.house))
	for i, rule := range v.house {
		words[i] = v.wordsIn("").Rule(rule)
	}
	return words
}

// Seen returns the options, rules and evidence that the viewer may see, as data. It is for reading only.
func (v *View) Seen() *problem.Problem {
	seen := &problem.Problem{Context: v.context, Table: withoutOptionColumn(v.table), OutcomeRules: v.house, Evidence: v.evidence}
	for i := range v.sides {
		seen.Parties = append(seen.Parties, v.sides[i].party)
	}
	return seen
}

// words is the wording for what belongs to no side, in the viewer's own zone.
func (v *View) words() Words {
	for i := range v.sides {
		if v.sides[i].you {
			return v.sides[i].words
		}
	}
	return v.wordsIn("")
}

func (v *View) wordsIn(zone string) Words {
	return Words{Attributes: v.table.Attributes, Zone: zone, optionNames: v.names}
}
