// Package solve turns a compiled problem into verdicts with witnesses, and runs the declared selection steps.
// It is pure: it does no I/O and writes no text for people. docs/semantics.md defines what it computes.
//
// Limits become bitsets and keys become columns of integers. Each party's priorities and unknowns are then folded into
// axes on which "beats" is plain Pareto dominance, and package front does the rest.
package solve

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve/front"
)

// Options is what a caller may bring to Solve. The zero value is ready to use.
type Options struct {
	// Cache is used only together with Hashes.
	Cache  *Cache
	Hashes Hashes
	// Now is the clock for the time budget and the timing; nil is the system's.
	Now func() time.Time
	// Progress is told how many of the options that have to be compared are settled, on the caller's goroutine.
	Progress func(done, total int)
}

// Solve gives every option its verdict. It fails only if the context ends or the problem names an outside option that it lacks.
func Solve(ctx context.Context, p *problem.Problem, options Options) (*Result, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	start := options.Now()
	r := &Result{Problem: p, Outside: None, Selection: Selection{Selected: None}}
	r.rivals = sync.OnceValue(r.indexRivals)
	if id := p.Decision.OutsideOptionID; id != "" {
		var ok bool
		if r.Outside, ok = p.Table.Option(id); !ok {
			return nil, fault.Invalidf("the outside option %q is not one of the options", problem.Excerpt(id))
		}
	}

	if err := r.readParties(ctx, options); err != nil {
		return nil, err
	}
	if err := r.checkLimits(ctx); err != nil {
		return nil, err
	}
	r.giveVerdicts(front.Find(r.axes(), r.roles(), searchBudget(ctx, p.Decision.Budget, options, start)))
	r.runSteps(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.Status = r.status()
	r.Elapsed = options.Now().Sub(start)
	return r, nil
}

func (r *Result) readParties(ctx context.Context, options Options) error {
	p := r.Problem
	r.parties = make([]party, len(p.Parties))
	for i, side := range p.Parties {
		if err := ctx.Err(); err != nil {
			return err
		}
		keys := side.Keys(p.Decision.InferencePolicy)
		build := func() *model { return newModel(p.Table, keys, side.Timezone) }
		r.parties[i] = party{keys: keys, model: options.cached(p, i, &r.Counters, build)}
		for a := range p.Table.Attributes {
			attribute := &p.Table.Attributes[a]
			if rules := side.Contradiction(attribute, p.Decision.InferencePolicy); rules != nil {
				r.Inconsistent = append(r.Inconsistent, Inconsistency{i, attribute.ID, rules})
			}
		}
		if len(side.Unsupported) > 0 {
			r.Partial = append(r.Partial, i)
		}
	}
	r.Complete.Models = len(r.Partial) == 0
	return nil
}

func (r *Result) axes() front.Points {
	var axes front.Points
	for _, side := range r.parties {
		axes = append(axes, side.axes...)
	}
	return axes
}

// roles lets a feasible option beat others, and an undecided one only be beaten.
func (r *Result) roles() []front.Role {
	roles := slices.Repeat([]front.Role{front.Contender}, len(r.Feasible))
	for option := range r.open.all() {
		roles[option] = front.Target
	}
	for option := range r.broken.all() {
		roles[option] = front.Absent
	}
	for _, side := range r.parties {
		for option := range side.blind.all() {
			roles[option] = front.Absent
		}
	}
	if r.Outside != None {
		roles[r.Outside] = front.Absent
	}
	return roles
}

func searchBudget(ctx context.Context, budget problem.Budget, options Options, start time.Time) front.Budget {
	comparisons := int64(math.MaxInt64)
	if budget.MaxComparisons != nil {
		comparisons = *budget.MaxComparisons
	}
	return front.Budget{Comparisons: comparisons, Continue: func(settled, total int) bool {
		if options.Progress != nil {
			options.Progress(settled, total)
		}
		return ctx.Err() == nil && (budget.MaxMS == nil || options.Now().Sub(start).Milliseconds() < *budget.MaxMS)
	}}
}

func (r *Result) giveVerdicts(found front.Found) {
	r.witnesses, r.Complete.Dominance, r.Counters.Comparisons = found.Witnesses, found.Complete, found.Comparisons
	r.kernel = KernelUsage{Method: found.Method, Axes: found.Axes}
	verdicts := slices.Repeat([]Verdict{Beaten}, len(r.Feasible))
	for option, witness := range found.Witnesses {
		switch {
		case witness >= 0:
		case option == r.Outside:
			verdicts[option] = NoDeal
		case r.Feasible[option] == problem.False:
			verdicts[option] = CrossedOut
		case r.Feasible[option] == problem.Maybe:
			verdicts[option] = CantTell
		case witness == front.Unsettled:
			verdicts[option] = Unexamined
		default:
			verdicts[option], r.Kept = Kept, append(r.Kept, option)
		}
	}
	r.Verdicts = verdicts
}

func (r *Result) status() Status {
	switch {
	case len(r.Inconsistent) > 0:
		return InconsistentModel
	case len(r.Verdicts) == 0 || len(r.Verdicts) == 1 && r.Outside != None:
		return NeedsCandidates
	case !r.Complete.Dominance:
		return BudgetExhausted
	case len(r.Kept) == 0:
		return NoKnownFeasible
	case r.Selection.Selected != None:
		return ProposalSelected
	}
	return SetReturned
}
