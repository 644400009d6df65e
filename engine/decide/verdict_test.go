package decide_test

import (
	"strings"
	"testing"

	"parley/engine/solve"
)

func TestFaultsThatOtherToolsHaveHad(t *testing.T) {
	const pair = `"attributes": [{"attribute_id": "x", "type": "decimal"}, {"attribute_id": "y", "type": "decimal"}]`
	const sum = `{"kind": "score", "terms": [{"attribute_id": "x", "weight": 1}, {"attribute_id": "y", "weight": 1}]}`
	s := service(t)
	for name, c := range map[string]struct{ options, parties, kept, crossedOut, cantTell string }{
		"a wall clock follows daylight saving": {
			options: column(`"type": "timestamp"`, `"2027-03-23T15:00Z"`, `"2027-03-30T15:00Z"`),
			parties: sides(limit("x", "within", `{"time_of_day": ["00:00", "16:30"], "tz": "Europe/Berlin"}`)),
			kept:    "a", crossedOut: "b",
		},
		"a bare date does not shift by zone": {
			options: column(`"type": "timestamp"`, `"2027-07-02"`, `"2027-07-02T02:00Z"`),
			parties: sides(limit("x", "in", `{"weekday": ["fri"], "tz": "America/Los_Angeles"}`)),
			kept:    "a", crossedOut: "b",
		},
		"unanswered is not no": {
			options: column(`"type": "boolean"`, `true`, `false`, `null`, `""`),
			parties: sides(limit("x", "eq", "true")),
			kept:    "a", crossedOut: "b", cantTell: "c d",
		},
		"a blank does not win": {
			options: pair + `, "candidates": [{"candidate_id": "a", "facts": {"x": 1}}, {"candidate_id": "b", "facts": {"x": 2, "y": 5}}]`,
			parties: sides(prefer("x", "min") + "," + prefer("y", "min")),
			kept:    "a b",
		},
		"one number has several spellings": {
			options: column(`"type": "decimal"`, `4`, `4.0`, `"4.00"`, `40e-1`, `4.01`),
			parties: sides(limit("x", "eq", "4.0")),
			kept:    "a b c d", crossedOut: "e",
		},
		"money is exact": {
			options: column(`"type": "money"`, `19.99`, `"$19.98"`),
			parties: sides(limit("x", "ge", `"$19.99"`)),
			kept:    "a", crossedOut: "b",
		},
		"sums are exact": {
			options: pair + `, "candidates": [{"candidate_id": "a", "facts": {"x": 0.1, "y": 0.2}},
				{"candidate_id": "b", "facts": {"x": 0.3, "y": 0}}]`,
			parties: sides(sum),
			kept:    "a b",
		},
		"large integers are exact": {
			options: column(`"type": "integer"`, `9007199254740993`, `9007199254740992`),
			parties: sides(prefer("x", "max")),
			kept:    "a",
		},
		"limits come before the front": {
			options: column(`"type": "integer"`, `1`, `5`, `6`),
			parties: sides(prefer("x", "min"), limit("x", "gt", "1")),
			kept:    "b", crossedOut: "a",
		},
		"a repeat is one option, and a twin is another": {
			options: `"candidates": [{"candidate_id": "a", "label": "A", "facts": {"x": 1}},
				{"candidate_id": "a", "label": "A", "facts": {"x": 1}}, {"candidate_id": "b", "label": "B", "facts": {"x": 1}}]`,
			parties: sides(prefer("x", "min")),
			kept:    "a b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := decided(t, s, object(c.options, c.parties))
			same(t, "kept", report.Result.KnownNondominated, strings.Fields(c.kept))
			same(t, "crossed out", report.Result.Feasibility.Infeasible, strings.Fields(c.crossedOut))
			same(t, "can't tell", report.Result.Feasibility.Unknown, strings.Fields(c.cantTell))
			if c.cantTell != "" && len(report.Explanation.Questions) == 0 {
				t.Error("nothing is asked about the missing fact")
			}
		})
	}
}

func TestNoOverlapGivesAReasonForEachOptionAndTheNearestDeal(t *testing.T) {
	report := decided(t, service(t), object(column(`"type": "money"`, "390", "410", "430"),
		sides(limit("x", "le", "400"), limit("x", "ge", "420"))))
	same(t, "status", report.Result.Status, solve.NoKnownFeasible)
	for i, bound := range []string{"$420", "$400", "$400"} {
		mentions(t, report.Explanation.Options[i].Text, bound)
	}
	mentions(t, encoded(t, report.Explanation.NearestDeals), "$30")
}

func TestOnlyTheBrokenLimitIsBlamed(t *testing.T) {
	report := decided(t, service(t), object(`"candidates": [{"candidate_id": "a", "facts": {"seats": 4, "doors": 2, "age": 3}}]`,
		sides(limit("seats", "ge", "4")+","+limit("doors", "ge", "4")+","+limit("age", "le", "9"))))
	reason := report.Explanation.Options[0].Text
	if !strings.Contains(reason, "doors") || strings.Contains(reason, "seats") || strings.Contains(reason, "age") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestAViewerGetsARedactedExplanationAndAWholeResult(t *testing.T) {
	report := decided(t, service(t), `{"viewer": "bo",`+sample(t, "dinner.json")[1:])
	if explanation := encoded(t, report.Explanation); strings.Contains(explanation, "$40") || strings.Contains(explanation, "budget") {
		t.Errorf("Ana's limit is in %s", explanation)
	}
	mentions(t, encoded(t, report.Result), "budget")
}

func TestALikelySlipThatIsNoFaultGetsADiagnostic(t *testing.T) {
	report := decided(t, service(t), object(column(`"type": "categorical", "domain": ["thai"]`, `"thai"`), sides(limit("x", "ne", `"thia"`)),
		`"selection_rules": [{"step": "fewest_violations", "name": "weekends"}]`))
	same(t, "diagnostics", codes(report.Compile.Diagnostics), []string{"value_outside_domain", "named_preference_unknown"})
}
