package solve

import (
	"time"

	"parley/engine/problem"
)

// Status is how a decision came out.
type Status string

// The statuses. A result has the first that applies.
const (
	InconsistentModel Status = "inconsistent_model"
	NeedsCandidates   Status = "needs_candidates"
	BudgetExhausted   Status = "budget_exhausted"
	NoKnownFeasible   Status = "no_known_feasible_candidate"
	ProposalSelected  Status = "proposal_selected"
	SetReturned       Status = "set_returned"
)

// Verdict is what became of one option.
type Verdict uint8

// The verdicts. NoDeal marks the outside option, and Unexamined a feasible option that the budget did not reach.
const (
	Kept Verdict = iota
	Beaten
	CrossedOut
	CantTell
	NoDeal
	Unexamined
)

func (v Verdict) String() string {
	return [...]string{"kept", "beaten", "crossed_out", "cant_tell", "outside_option", "unexamined"}[v]
}

// None stands in for the index of an option or a party when there is none.
const None = -1

// Result is a solved problem. It names options and parties by their index in Problem, takes space linear in the
// options, and is safe for concurrent use.
type Result struct {
	Problem *problem.Problem
	Status  Status
	// Verdicts and Feasible have an entry for each option. Feasible is True for the outside option.
	Verdicts []Verdict
	Feasible []problem.Truth
	// Kept lists the kept options in order.
	Kept []int
	// Outside is the option that stands for no deal, or None.
	Outside   int
	Selection Selection
	// Inconsistent lists the limits that no value could meet, and Partial the parties with wishes that are not rules.
	Inconsistent []Inconsistency
	Partial      []int
	Complete     Completeness
	Counters     Counters
	Elapsed      time.Duration

	witnesses []int32
	limits    []checkedLimit
	// broken and open are the unions over all limits.
	broken, open bitset
	parties      []party
	kernel       KernelUsage
	// rivals is built when it is first asked for, since no verdict depends on it.
	rivals func() *rivalIndex
}

// Completeness says which parts of a result are the whole truth.
type Completeness struct {
	// Feasibility is false when a missing fact leaves some option's limits undecided.
	Feasibility bool `json:"feasibility"`
	// Dominance is false when the budget ran out before every option was compared.
	Dominance bool `json:"dominance"`
	// Selection is false when steps were declared and could not be run.
	Selection bool `json:"selection"`
	// Models is false when a party has wishes that could not become rules.
	Models bool `json:"party_models"`
}

// Counters measure the work that was done.
type Counters struct {
	LimitChecks int64 `json:"limit_checks"`
	// Comparisons counts tests of one option against another, or against a summary of many.
	Comparisons int64 `json:"comparisons"`
	CacheHits   int   `json:"cache_hits"`
	CacheMisses int   `json:"cache_misses"`
}

// Inconsistency is a set of one party's limits that no value of the attribute meets. None of them can be left out.
type Inconsistency struct {
	Party       int
	AttributeID string
	Rules       []problem.Rule
}

// Selection is what the declared steps made of the kept options.
type Selection struct {
	// Selected is the pick, or None.
	Selected int
	// Tie reports that several options came through every step.
	Tie       bool
	Remaining []int
	Steps     []StepResult
}

// StepResult records one selection step.
type StepResult struct {
	Step                       problem.Step
	Considered, Kept, SetAside []int
	// Values runs parallel to Considered, and holds what was compared; nil is unknown.
	//
	//	minimize_max, maximize_min, equalize   the largest value, the smallest or the spread; then each party's value
	//	fewest_violations                      definite misses and unknowns
	//	priority_by_history                    losers who lost last time, then losers who won
	//	fewest_changes                         the number of changes
	//	prefer, party_priority                 the value on each key
	//	balanced                               the parties' ranks, worst first
	//	stable_id                              the id
	Values [][]problem.Value
	// Units runs parallel to each entry of Values, and is the attribute that formats it.
	Units []problem.Attribute
}

// BeatenBy returns an option that beats the given one, or None. It is a kept option unless the budget ran out.
func (r *Result) BeatenBy(option int) int {
	if r.Verdicts[option] != Beaten {
		return None
	}
	return int(r.witnesses[option])
}

// With lists the options that have the verdict, in order.
func (r *Result) With(verdict Verdict) []int {
	var options []int
	for option, own := range r.Verdicts {
		if own == verdict {
			options = append(options, option)
		}
	}
	return options
}
