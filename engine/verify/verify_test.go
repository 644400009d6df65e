package verify_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/problem/problemtest"
	"parley/engine/solve"
	"parley/engine/verify"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

func saved(t rapid.TB, p *problem.Problem) []byte {
	result, err := solve.Solve(context.Background(), p, solve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(result.Report())
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func loaded(t rapid.TB, text []byte) *solve.Report {
	var report solve.Report
	if err := json.Unmarshal(text, &report); err != nil {
		t.Fatal(err)
	}
	return &report
}

// tampering makes one false claim in a report, and reports false if this report gives it nothing to change.
// The checker must reject it at the path.
type tampering struct {
	path  string
	apply func(p *problem.Problem, r *solve.Report) bool
}

func last[T any](items []T, change func(*T)) bool {
	if len(items) > 0 {
		change(&items[len(items)-1])
	}
	return len(items) > 0
}

func dropLast[T any](items *[]T) bool {
	return last(*items, func(*T) { *items = (*items)[:len(*items)-1] })
}

func insert(p *problem.Problem, ids *[]string, id string) {
	index := p.Table.OptionIndex()
	*ids = append(*ids, id)
	slices.SortFunc(*ids, func(a, b string) int { return index[a] - index[b] })
}

func move(p *problem.Problem, from, to *[]string) bool {
	return last(*from, func(id *string) { insert(p, to, *id) }) && dropLast(from)
}

func tamperings() map[string]tampering {
	type P = *problem.Problem
	type R = *solve.Report
	return map[string]tampering{
		"pass a crossed-out option": {"feasibility.", func(p P, r R) bool { return move(p, &r.Feasibility.Infeasible, &r.Feasibility.Feasible) }},
		"cross out an unknown one":  {"feasibility.", func(p P, r R) bool { return move(p, &r.Feasibility.Unknown, &r.Feasibility.Infeasible) }},
		"lose a feasible option":    {"feasibility.", func(_ P, r R) bool { return dropLast(&r.Feasibility.Feasible) }},
		"drop a limit's witness":    {"feasibility_witnesses", func(_ P, r R) bool { return dropLast(&r.FeasibilityWitnesses) }},
		"blame another rule": {"feasibility_witnesses", func(_ P, r R) bool {
			return last(r.FeasibilityWitnesses, func(w *solve.LimitWitness) { w.RuleID = "another" })
		}},
		"lose a kept option": {"known_nondominated", func(_ P, r R) bool { return dropLast(&r.KnownNondominated) }},
		"invent an option": {"known_nondominated", func(_ P, r R) bool {
			r.KnownNondominated = append(r.KnownNondominated, "invented")
			return true
		}},
		"spare a beaten option": {"dominated", func(p P, r R) bool {
			return last(r.Dominated, func(d *solve.Domination) {
				if slices.Contains(r.Feasibility.Feasible, d.CandidateID) {
					insert(p, &r.KnownNondominated, d.CandidateID)
				}
			}) && dropLast(&r.Dominated)
		}},
		"beat a kept option": {"dominated", func(_ P, r R) bool {
			return len(r.KnownNondominated) > 1 && last(r.KnownNondominated, func(id *string) {
				r.Dominated = []solve.Domination{{CandidateID: *id, By: r.KnownNondominated[0]}}
			})
		}},
		"cite a beaten witness": {"dominated", func(_ P, r R) bool {
			return last(r.Dominated, func(d *solve.Domination) { d.By = r.Dominated[0].CandidateID })
		}},
		"change a proof": {"dominated", func(_ P, r R) bool {
			return last(r.Proofs, func(proof *solve.Proof) { proof.Parties[0].Priority++ })
		}},
		"change an acceptance": {"acceptance", func(_ P, r R) bool {
			return last(r.Acceptance, func(a *solve.Acceptance) { a.Parties[0].Relation = solve.Worse })
		}},
		"hide a partial model": {"party_model_status", func(_ P, r R) bool {
			partial := slices.IndexFunc(r.PartyModels, func(m solve.PartyModel) bool { return m.Status == solve.ModelPartial })
			return last(r.PartyModels[:partial+1], func(m *solve.PartyModel) { m.Status = solve.ModelComplete })
		}},
		"skip a step": {"selection.steps", func(_ P, r R) bool { return dropLast(&r.Selection.Steps) }},
		"keep what a step sets aside": {"selection.steps", func(p P, r R) bool {
			return len(r.Selection.Steps) > 0 && move(p, &r.Selection.Steps[0].SetAside, &r.Selection.Steps[0].Kept)
		}},
		"change a compared value": {"selection.steps", func(_ P, r R) bool {
			return len(r.Selection.Steps) > 0 && last(r.Selection.Steps[0].Values[0], func(value **string) { *value = new("12345") })
		}},
		"pick another option": {"selection.selected", func(_ P, r R) bool {
			picked := r.Selection.SelectedCandidateID
			return last(r.KnownNondominated, func(id *string) { r.Selection.SelectedCandidateID = id }) &&
				(picked == nil || *picked != *r.Selection.SelectedCandidateID)
		}},
		"hide or claim a tie": {"selection.tie", func(_ P, r R) bool { r.Selection.Tie = !r.Selection.Tie; return true }},
		"change the status":   {"status", func(_ P, r R) bool { r.Status = solve.BudgetExhausted; return true }},
		"plead a budget that was never set": {"completeness", func(p P, r R) bool {
			applies := r.Status == solve.SetReturned && len(p.Decision.Steps) == 0
			r.Status, r.Completeness.Dominance = solve.BudgetExhausted, false
			return applies
		}},
	}
}

func TestEachKindOfTamperingIsRejected(t *testing.T) {
	tried := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(rapid.SampledFrom([]int{20, 20, 150}).Draw(t, "size")).Draw(t, "problem")
		honest := saved(t, p)
		if err := verify.Check(p, loaded(t, honest)); err != nil {
			t.Fatalf("an honest result is rejected: %v", err)
		}
		for name, tamper := range tamperings() {
			report := loaded(t, honest)
			if !tamper.apply(p, report) {
				continue
			}
			tried[name] = true
			if err := verify.Check(p, report); !fault.Is(err, fault.Invalid) || !strings.HasPrefix(err.Error(), tamper.path) {
				t.Fatalf("%s: got %v, want a fault at %s", name, err, tamper.path)
			}
		}
	})
	for name := range tamperings() {
		if !tried[name] {
			t.Errorf("no problem gave a chance to %s", name)
		}
	}
}

func TestAnEmptyReportIsRejected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := verify.Check(problemtest.Problem(3).Draw(t, "problem"), &solve.Report{}); !fault.Is(err, fault.Invalid) {
			t.Fatalf("got %v", err)
		}
	})
}
