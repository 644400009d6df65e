package explain

import (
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

// New returns the result as it may be seen with the given sight. Any cautions are sentences that go before it.
func New(result *solve.Result, sight access.Sight, cautions ...string) *View {
	p := result.Problem
	v := &View{
		viewer: sight.Viewer(), context: p.Context, anonymous: sight.Anonymous(), withheld: !sight.Result(), pending: sight.Pending(),
		policy: p.Decision.InferencePolicy, scope: p.Coverage.CandidateScope,
		complete: true, pick: none, cautions: cautions,
	}
	v.questions, v.shortlist, v.deals = sync.OnceValue(v.rankQuestions), sync.OnceValue(v.drawShortlist), sync.OnceValue(v.findDeals)
	r := redactor{result: result, problem: p, sight: sight, view: v, named: map[limitID]int{}}
	r.mightBeat = sync.OnceValue(r.rivalsOfKept)
	r.options()
	for _, rule := range p.OutcomeRules {
		house := seenRule{r.withoutHiddenOptions(rule), identify(none, &rule), true}
		v.house = append(v.house, house.Rule)
		r.limit(house, v.wordsIn(""))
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
		if r.sight.Option(table.Options[option]) {
			r.shown[option] = count
			count++
		}
	}
	r.view.allOptions = int(count) == len(table.Options)
	if !r.view.allOptions {
		table = r.sight.Options(table)
	}
	r.view.table = table.WithoutSources()
	if _, ok := table.Attribute(problem.OptionAttribute); ok {
		r.view.names = namesOf(table.Options)
	}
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
	if r.view.pending != "" {
		verdict = Pending
	}
	for i := range r.view.limits {
		if limit := &r.view.limits[i]; r.problem.Table.Holds(limit.rule, option, limit.words.Zone) == problem.False {
			verdict = CrossedOut
			r.view.marks = append(r.view.marks, mark{kind: broken, side: int16(limit.side), limit: int32(i), attribute: none})
		}
	}
	return verdict
}
