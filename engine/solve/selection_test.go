package solve_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parley/engine/problem"
	"parley/engine/solve"
)

// rota has no keys, so every option is kept.
func rota(t *testing.T) *problem.Problem {
	hope := func(name, day string) []problem.NamedPreference {
		return []problem.NamedPreference{{Name: name, Predicate: problem.Comparison("day", problem.Eq, problem.Text(day))}}
	}
	return &problem.Problem{
		Table: table(t, "load_ana integer | load_bo integer | day categorical",
			"light | 2 | 4 | mon", "even | 5 | 5 | tue", "heavy | 9 | 6 | wed", "blank | 0 | ? | ?"),
		Parties: []problem.Party{{ID: "ana", NamedPreferences: hope("day", "mon")}, {ID: "bo", NamedPreferences: hope("day", "tue")}},
		Decision: problem.Decision{History: []problem.Outcome{
			{Lost: []string{"ana"}, SelectedFacts: map[string]problem.Value{"load_ana": number("1"), "load_bo": number("2")}},
			{Lost: []string{"bo"}, Won: []string{"ana"}, SelectedFacts: map[string]problem.Value{
				"load_ana": number("2"), "load_bo": number("4"), "day": problem.Text("WED"),
			}},
		}},
	}
}

func TestEachStep(t *testing.T) {
	wednesday := []problem.NamedPreference{{Predicate: problem.Comparison("day", problem.Eq, problem.Text("wed"))}}
	friday := []problem.NamedPreference{{Predicate: problem.Comparison("day", problem.Eq, problem.Text("fri"))}}
	order := problem.Rule{Kind: problem.Preference, AttributeID: "day", Order: []problem.Value{problem.Text("wed"), problem.Text("tue")}}
	notMonday := problem.Rule{Kind: problem.Preference, Predicate: new(problem.Comparison("day", problem.Ne, problem.Text("mon")))}
	for name, test := range map[string]struct {
		step problem.Step
		want string
	}{
		"lightest heaviest load":       {problem.Step{Kind: problem.MinimizeMax, Measure: "load"}, "light"},
		"best-off worst-off":           {problem.Step{Kind: problem.MaximizeMin, Attributes: []string{"load_ana", "load_bo"}}, "heavy"},
		"smallest spread":              {problem.Step{Kind: problem.Equalize, Measure: "load"}, "even"},
		"smallest spread so far":       {problem.Step{Kind: problem.Equalize, Measure: "load", Cumulative: true}, "heavy"},
		"a blank counts as missed":     {problem.Step{Kind: problem.FewestViolations, Name: "day"}, "light even"},
		"a miss is worse than a blank": {problem.Step{Kind: problem.FewestViolations, Preferences: friday}, "blank"},
		"every hope met":               {problem.Step{Kind: problem.FewestViolations, Preferences: wednesday}, "heavy"},
		"last loser's turn":            {problem.Step{Kind: problem.PriorityByHistory, Name: "day"}, "even"},
		"last winner's load":           {problem.Step{Kind: problem.PriorityByHistory, Measure: "load"}, "heavy"},
		"fewest changes":               {problem.Step{Kind: problem.FewestChanges}, "light"},
		"the same day":                 {problem.Step{Kind: problem.FewestChanges, Attributes: []string{"day"}}, "heavy"},
		"a direction":                  {problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{prefer("load_bo", problem.Min, 1)}}, "light"},
		"an order":                     {problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{order}}, "heavy"},
		"a tie is returned":            {problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{notMonday}}, "even heavy"},
		"one party's order": {
			problem.Step{Kind: problem.PartyPriority, PartyID: "ana", Keys: []problem.Rule{notMonday, prefer("load_ana", problem.Min, 1)}}, "even"},
		"smallest id": {problem.Step{Kind: problem.StableID}, "blank"},
	} {
		t.Run(name, func(t *testing.T) {
			p := rota(t)
			p.Decision.Steps = []problem.Step{test.step}
			selection := solved(t, p, solve.Options{}).Report().Selection
			if got := strings.Join(selection.Remaining, " "); got != test.want || selection.Tie != strings.Contains(got, " ") {
				t.Errorf("got %q with tie %t, want %q", got, selection.Tie, test.want)
			}
		})
	}
}

func TestBalancedIsNotHelpedByABlank(t *testing.T) {
	p := among(table(t, "x integer", "low | 1", "lowish | 2", "middle | 50", "highish | 51", "high | 52", "blank | ?"),
		[]problem.Rule{prefer("x", problem.Min, 1)}, []problem.Rule{prefer("x", problem.Max, 1)})
	p.Decision.Steps = []problem.Step{{Kind: problem.Balanced}}
	if result := solved(t, p, solve.Options{}); result.Selection.Selected != 2 {
		t.Errorf("remaining are %v", result.Report().Selection.Remaining)
	}
}

func TestAllStayWhenNoValueIsKnown(t *testing.T) {
	result := solved(t, alone(table(t, "x integer", "a | ?", "b | 1 or 2")), solve.Options{})
	step := result.Try(problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{prefer("x", problem.Min, 1)}}, result.Kept)
	if len(step.Kept) != 2 {
		t.Errorf("kept %v", step.Kept)
	}
}

func TestOutcomeRecordsWhoLost(t *testing.T) {
	byHopes, byLoad := rota(t), rota(t)
	byLoad.Parties = []problem.Party{{ID: "ana"}, {ID: "bo"}}
	ana, bo := []string{"ana"}, []string{"bo"}
	for _, test := range []struct {
		problem     *problem.Problem
		option      int
		want        problem.Outcome
		knownValues int
	}{
		{byHopes, 1, problem.Outcome{Lost: ana, Won: bo}, 3},
		{byLoad, 0, problem.Outcome{Lost: bo, Won: ana}, 3},
		{byLoad, 1, problem.Outcome{}, 3},
		{byLoad, 3, problem.Outcome{}, 1},
	} {
		got := solved(t, test.problem, solve.Options{}).Outcome(test.option)
		diff := cmp.Diff(test.want, got, cmpopts.IgnoreFields(got, "SelectedFacts"))
		if diff != "" || len(got.SelectedFacts) != test.knownValues {
			t.Errorf("option %d has facts %v\n%s", test.option, got.SelectedFacts, diff)
		}
	}
}
