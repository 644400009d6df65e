package solve_test

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"parley/engine/problem"
	"parley/engine/problem/problemtest"
	"parley/engine/solve"
	"parley/engine/verify"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

// solved also has the checker read the result back from its JSON, so that every test of the solver tests that too.
func solved(t rapid.TB, p *problem.Problem, options solve.Options) *solve.Result {
	t.Helper()
	result, err := solve.Solve(context.Background(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	saved, err := json.Marshal(result.Report())
	if err != nil {
		t.Fatal(err)
	}
	var report solve.Report
	if err := json.Unmarshal(saved, &report); err != nil {
		t.Fatal(err)
	}
	if err := verify.Check(p, &report); err != nil {
		t.Fatalf("the checker rejects an honest result: %v", err)
	}
	return result
}

func checkVerdicts(t *rapid.T, p *problem.Problem) {
	result, want := solved(t, p, solve.Options{}), newNaive(p)
	for option, verdict := range result.Verdicts {
		if verdict != want.verdict(option) {
			t.Fatalf("option %d is %s, want %s", option, verdict, want.verdict(option))
		}
		if by := result.BeatenBy(option); verdict == solve.Beaten && (result.Verdicts[by] != solve.Kept || !want.beats(by, option)) {
			t.Fatalf("option %d is no witness for option %d", by, option)
		}
	}
}

func TestVerdictsMatchAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			checkVerdicts(t, problemtest.Problem(25).Draw(t, "problem"))
		}
	})
}

// The filters and the index's upper levels only come into play from a few hundred options.
func TestVerdictsMatchAllPairsOnLargerProblems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(320).Draw(t, "problem")
		p.Decision.Steps = nil
		checkVerdicts(t, p)
	})
}

func TestComparisonsAndRanksMatchAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(40).Draw(t, "problem")
		result, want := solved(t, p, solve.Options{}), newNaive(p)
		options := rapid.Permutation(everyOption(p)).Draw(t, "options")
		for party := range p.Parties {
			ranks := make([]int, len(options))
			for place, b := range options {
				for _, a := range options {
					relation := want.compare(party, a, b)
					if got := result.Compare(party, a, b); got.Relation != relation || (len(got.Keys) == 0) != (relation == solve.Equal) {
						t.Fatalf("party %d finds %d against %d %+v, want %s", party, a, b, got, relation)
					}
					if relation == solve.Better {
						ranks[place]++
					}
				}
			}
			if got := result.Ranks(party, options); !slices.Equal(got, ranks) {
				t.Fatalf("party %d gives ranks %v, want %v", party, got, ranks)
			}
		}
	})
}

func TestGroupsMatchAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(40).Draw(t, "problem")
		options, want := rapid.Permutation(everyOption(p)).Draw(t, "options"), newNaive(p)
		var groups [][]int
		for _, option := range options {
			if group := slices.IndexFunc(groups, func(group []int) bool { return want.equal(group[0], option) }); group >= 0 {
				groups[group] = append(groups[group], option)
			} else {
				groups = append(groups, []int{option})
			}
		}
		if diff := cmp.Diff(groups, solved(t, p, solve.Options{}).Groups(options)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func everyOption(p *problem.Problem) []int {
	options := make([]int, len(p.Table.Options))
	for option := range options {
		options[option] = option
	}
	return options
}

func TestRivalsMatchAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(80).Draw(t, "problem")
		result, want := solved(t, p, solve.Options{}), newNaive(p)
		for _, option := range result.Kept {
			rival := result.Rival(option)
			if rival != solve.None && !want.mightBeat(rival, option) {
				t.Fatalf("option %d is no rival of option %d", rival, option)
			}
			if rival == solve.None && want.anyOption(func(other int) bool { return want.mightBeat(other, option) }) {
				t.Fatalf("option %d has a rival, and none was found", option)
			}
		}
	})
}

// outcome is what must not depend on any order.
func outcome(result *solve.Result) map[string]string {
	byID := map[string]string{"status": string(result.Status)}
	for option, verdict := range result.Verdicts {
		byID[result.Problem.Table.Options[option].ID] = verdict.String()
	}
	for _, option := range result.Selection.Remaining {
		byID[result.Problem.Table.Options[option].ID] += " and remaining"
	}
	return byID
}

func TestOrderNeverMatters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(40).Draw(t, "problem")
		// A party's own keys, used as a declared order, are the one place where the order of rules means something.
		p.Decision.Steps = slices.DeleteFunc(p.Decision.Steps, func(step problem.Step) bool {
			return step.Kind == problem.PartyPriority && len(step.Keys) == 0
		})
		shuffled := *p
		shuffled.Table = problem.NewTable(p.Table.Attributes...)
		for _, option := range rapid.Permutation(everyOption(p)).Draw(t, "options") {
			row := shuffled.Table.AddOption(p.Table.Options[option])
			for attribute := range p.Table.Attributes {
				shuffled.Table.Set(row, attribute, p.Table.Cell(option, attribute))
			}
		}
		shuffled.Parties = rapid.Permutation(p.Parties).Draw(t, "parties")
		for i := range shuffled.Parties {
			shuffled.Parties[i].Rules = rapid.Permutation(shuffled.Parties[i].Rules).Draw(t, "rules")
		}
		if diff := cmp.Diff(outcome(solved(t, p, solve.Options{})), outcome(solved(t, &shuffled, solve.Options{}))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func cached(p *problem.Problem, cache *solve.Cache) solve.Options {
	hashes := p.Hashes()
	return solve.Options{Cache: cache, Hashes: solve.Hashes{Domain: hashes.Domain, Parties: hashes.Parties}}
}

func diffReports(a, b *solve.Result) string {
	return cmp.Diff(a.Report(), b.Report(), cmpopts.IgnoreFields(solve.Report{}, "Timing", "Counters"))
}

func TestCachedEqualsFresh(t *testing.T) {
	cache := solve.NewCache(1 << 16)
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(30).Draw(t, "problem")
		solved(t, p, cached(p, cache))

		revised := *p
		revised.Parties = slices.Clone(p.Parties)
		revised.Parties[0].Rules = problemtest.Problem(0).Draw(t, "other").Parties[0].Rules
		result := solved(t, &revised, cached(&revised, cache))
		if diff := diffReports(solved(t, &revised, solve.Options{}), result); diff != "" {
			t.Fatal(diff)
		}
		if result.Counters.CacheHits < len(p.Parties)-1 {
			t.Fatalf("only %d of %d parties came from the cache, and one changed", result.Counters.CacheHits, len(p.Parties))
		}
	})
}

func TestCacheIsSharedSafely(t *testing.T) {
	cache := solve.NewCache(1 << 13)
	var wg sync.WaitGroup
	for worker := range 8 {
		p := problemtest.Problem(30).Example(worker % 4)
		fresh := solved(t, p, solve.Options{})
		wg.Go(func() {
			for range 10 {
				result, err := solve.Solve(t.Context(), p, cached(p, cache))
				if err != nil || diffReports(fresh, result) != "" {
					t.Errorf("a solve through the shared cache differs from a fresh one: %v", err)
				}
			}
		})
	}
	wg.Wait()
}

func TestWhatABudgetProvesIsTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(300).Draw(t, "problem")
		p.Decision.Steps = []problem.Step{{Kind: problem.StableID}}
		whole := solved(t, p, solve.Options{})
		budget := rapid.Int64Range(0, whole.Counters.Comparisons).Draw(t, "budget")
		p.Decision.Budget.MaxComparisons = &budget
		partial := solved(t, p, solve.Options{})
		if partial.Counters.Comparisons > budget || budget == whole.Counters.Comparisons && !partial.Complete.Dominance {
			t.Fatalf("spent %d of %d, and complete is %t", partial.Counters.Comparisons, budget, partial.Complete.Dominance)
		}
		for option, verdict := range partial.Verdicts {
			unproved := !partial.Complete.Dominance && (verdict == solve.Unexamined || verdict == solve.CantTell)
			if verdict != whole.Verdicts[option] && !unproved {
				t.Fatalf("option %d is %s under the budget, and %s without", option, verdict, whole.Verdicts[option])
			}
		}
	})
}

func TestLimitsThatAnOptionMeetsAreNeverCalledInconsistent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(40).Draw(t, "problem")
		for range 12 {
			for _, party := range problemtest.Problem(0).Draw(t, "more limits").Parties {
				p.Parties[0].Rules = append(p.Parties[0].Rules, party.Rules...)
			}
		}
		party := p.Parties[0]
		for a := range p.Table.Attributes {
			rules := party.Contradiction(&p.Table.Attributes[a], p.Decision.InferencePolicy)
			for option := range p.Table.Options {
				if rules != nil && !slices.ContainsFunc(rules, func(rule problem.Rule) bool {
					return p.Table.Evaluate(*rule.Predicate, option, party.Timezone) != problem.True
				}) {
					t.Fatalf("option %d meets all of %+v", option, rules)
				}
			}
		}
	})
}
