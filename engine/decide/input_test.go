package decide_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

func repeated(item string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func nested(depth int) string {
	comparison := `{"attribute_id": "x", "op": "le", "value": 1}`
	return `{"kind": "limit", "predicate": ` + strings.Repeat(`{"not": `, depth) + comparison + strings.Repeat("}", depth+1)
}

func TestBadInputIsRefusedWithItsPlaceAndCause(t *testing.T) {
	const rule = "parties[0].evidence[0].rules[0]"
	const step = "decision.selection_policy.steps[0]"
	money, text, when := column(`"type": "money"`, "5"), column(`"type": "categorical"`, `"thai"`), column(`"type": "timestamp"`)
	evidence := func(item string) string { return `"parties": [{"party_id": "p", "evidence": [` + item + `]}]` }
	steps := func(step string) string { return `"decision": {"selection_policy": {"steps": [` + step + `]}}` }
	s := service(t)
	for _, c := range []struct{ request, place, cause string }{
		{object(evidence(`{"kind": "instruction", "visiblity": "private"}`)), "parties[0].evidence[0].visiblity", `did you mean "visibility"`},
		{object(evidence(`{"kind": "instruction", "visibility": "privat"}`)), "parties[0].evidence[0].visibility", `did you mean "private"`},
		{object(evidence(`{"kind": "instruction", "visible_to": ["q"]}`)), "parties[0].evidence[0].visible_to", `"named"`},
		{object(evidence(`{"text": "hi"}`)), "parties[0].evidence[0].kind", "principal_quote"},
		{object(evidence(`{"kind": "structured", "text": "at most $5"}`)), "parties[0].evidence[0].text", "not read"},
		{object(evidence(`{"kind": "instruction", "rules": [{}]}`)), "parties[0].evidence[0].kind", "only structured"},
		{object(evidence(`{"kind": "inferred_memory", "matter_relevance": "prior_mater"}`)),
			"parties[0].evidence[0].matter_relevance", "prior_matter"},
		{object(money, evidence(`{"kind": "structured", "facts": [{"candidate_id": "z", "attribute_id": "x", "value": 1}]}`)),
			"parties[0].evidence[0].facts[0].candidate_id", `unknown option "z"`},
		{`{"type": "plan", "prefs": [], "candidates": []}`, "type", `"parties": [{"party_id"`},
		{`{"visibility": {"limts": "all"}}`, "visibility.limts", `"limits"`},
		{`{"viewer": "nobody"}`, "viewer", "no side"},
		{`{"memory_gate": "yes"}`, "memory_gate", "auto, on, off"},
		{`{"options": {"sources": ["web"]}}`, "options.sources[0]", "prefsift_search"},
		{`{"options": {"sources": ["harness_search"]}}`, "options.search.query_hint", "context"},
		{`{"parties": [{"party_id": "p"}, {"party_id": "p"}]}`, "parties[1].party_id", "used twice"},
		{`{"parties": [{"party_id": "p", "timezone": "Mars/Olympus"}]}`, "parties[0].timezone", "not a time zone"},
		{`{"attributes": [{"attribute_id": "x"}, {"attribute_id": "x"}]}`, "attributes[1].attribute_id", "used twice"},
		{object(column(`"type": "mony"`)), "attributes[0].type", `did you mean "money"`},
		{object(column(`"type": "money", "currency": "ZZZ"`)), "attributes[0].currency", "not a currency"},
		{object(column(`"type": "duration", "unit": "km"`)), "attributes[0].unit", "unit of time"},
		{object(column(`"type": "money"`, `"€5"`)), "candidates[0].facts.x", "two currencies never compare"},
		{object(column(`"type": "money"`, `1`, `5.001`)), "candidates[1].facts.x", "smallest unit"},
		{object(column(`"type": "integer"`, `2.5`)), "candidates[0].facts.x", "whole number"},
		{object(column(`"type": "integer"`, `true`)), "candidates[0].facts.x", "takes a number, not true"},
		{object(column(`"type": "integer"`, `{"claims": [{"value": 1}, {"value": []}]}`)), "candidates[0].facts.x.claims[1].value", "not a list"},
		{object(column(`"type": "integer"`, `{"valeu": 1}`)), "candidates[0].facts.x.valeu", `did you mean "value"`},
		{object(column(`"type": "integer"`, `{"status": "unknown", "value": 1}`)), "candidates[0].facts.x.status", "does not fit"},
		{object(column(`"type": "decimal"`, `1e999999999`)), "candidates[0].facts.x", "exponent"},
		{object(column(`"type": "decimal"`, strings.Repeat("9", 5000))), "candidates[0].facts.x", "at most 60 digits"},
		{object(column(`"type": "timestamp"`, `"2027-03-09T14:00"`)), "candidates[0].facts.x", "offset"},
		{object(column(`"type": "interval"`, `{"start": "2027-01-01", "end": "9027-01-01"}`)), "candidates[0].facts.x", "10 years"},
		{object(column(`"type": "categorical", "domain": ["thai"]`, `"Thai"`, `"thia"`)), "candidates[1].facts.x", `did you mean "thai"`},
		{`{"attributes": [{"attribute_id": "price", "type": "money"}], "candidates": [{"facts": {"prize": 1}}]}`,
			"candidates[0].facts.prize", `did you mean "price"`},
		{`{"candidates": [{"facts": {"x": 1, "x": 2}}]}`, "candidates[0].facts.x", "given twice"},
		{`{"candidates": [{"facts": [1]}]}`, "candidates[0].facts", "not a list"},
		{object(money, sides(limit("y", "le", "1"))), rule + ".predicate.attribute_id", `unknown attribute "y"`},
		{object(money, sides(limit("x", "le", `"£1"`))), rule + ".predicate.value", "two currencies"},
		{object(money, sides(limit("x", "le", "null"))), rule + ".predicate.value", "needs a value"},
		{object(money, sides(limit("x", "between", "[9, 1]"))), rule + ".predicate.value", "other way round"},
		{object(money, sides(limit("x", "in", "1"))), rule + ".predicate.value", "expected a list"},
		{object(text, sides(limit("x", "lt", `"thai"`))), rule + ".predicate.op", "categorical"},
		{object(when, sides(limit("x", "lt", `{"time_of_day": ["09:00", "10:00"]}`))), rule + ".predicate.value", "goes with within"},
		{object(when, sides(limit("x", "within", `{"time_of_day": ["9am", "10:00"]}`))), rule + ".predicate.value.time_of_day[0]", "09:00"},
		{object(when, sides(limit("x", "in", `{"weekday": [0]}`))), rule + ".predicate.value.weekday[0]", "1 for Monday"},
		{object(text, sides(prefer("x", "min"))), rule + ".direction", "give an order"},
		{object(money, sides(`{"kind": "preference", "attribute_id": "x"}`)), rule, "needs a direction"},
		{object(money, sides(`{"kind": "preference", "attribute_id": "x", "direction": "min", "target": 1}`)), rule + ".target", "takes no"},
		{object(money, sides(`{"kind": "preference", "attribute_id": "x", "direction": "min", "priority": 0}`)), rule + ".priority", "1 or more"},
		{object(text, sides(`{"kind": "score", "terms": [{"attribute_id": "x", "weight": 1}]}`)), rule + ".terms[0].values", "worth"},
		{object(money, sides(`{"rule_id": "r"}`, `{"rule_id": "r"}`)), "parties[1].evidence[0].rules[0].rule_id", "used twice"},
		{object(money, sides(nested(problem.MaxNesting+1))), rule + ".predicate" + strings.Repeat(".not", problem.MaxNesting), "32 deep"},
		{object(money, `"outcome_rules": [`+prefer("x", "min")+`]`), "outcome_rules[0].kind", "is a limit"},
		{object(money, `"decision": {"outside_option_id": "z"}`), "decision.outside_option_id", "unknown option"},
		{`{"decision": {"budget": {"max_ms": -1}}}`, "decision.budget.max_ms", "negative"},
		{object(steps(`{"step": "stable"}`)), step + ".step", `did you mean "stable_id"`},
		{object(money, steps(`{"step": "equalize", "measure": "hours"}`)), step + ".measure", "unknown measure"},
		{object(steps(`{"step": "party_priority", "party_id": "z"}`)), step + ".party_id", "unknown party"},
		{object(`"attributes": [{"attribute_id": "x", "currency": "USD"}, {"attribute_id": "y", "currency": "EUR"}]`,
			steps(`{"step": "equalize", "attributes": ["x", "y"]}`)), step + ".attributes", "USD but y is in EUR"},
		{`{"parties": [` + repeated(`{"party_id": "p#"}`, problem.MaxParties+1) + `]}`, "parties", "at most 100 parties"},
		{`{"attributes": [` + repeated(`{}`, problem.MaxAttributes+1) + `]}`, "attributes", "at most 200 attributes"},
		{`{"candidates": [{"facts": {` + repeated(`"x#": 1`, problem.MaxAttributes+1) + `}}]}`, "candidates[0].facts", "at most 200"},
		{`{"candidates": [` + strings.Repeat(`{},`, problem.MaxOptions) + `{}]}`, "candidates", "at most 250,000 options"},
	} {
		_, err := try(t, s, c.request)
		if !fault.Is(err, fault.Invalid) || !strings.HasPrefix(err.Error(), c.place+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.200s\n got %v\nwant %s: …%s…", c.request, err, c.place, c.cause)
		}
	}
}

func TestInputAtEachLimitIsAccepted(t *testing.T) {
	s := service(t)
	decided(t, s, object(column(`"type": "decimal"`, strings.Repeat("9", problem.MaxDigits), "9e60", "1e-60"),
		sides(nested(problem.MaxNesting))))
	decided(t, s, object(`"parties": [`+repeated(`{"party_id": "p#"}`, problem.MaxParties)+`]`,
		`"candidates": [{"facts": {`+repeated(`"x#": 1`, problem.MaxAttributes)+`}}]`))
}

// FuzzRequest holds that any input is either refused as invalid, or decided in a way that survives JSON and the checker.
func FuzzRequest(f *testing.F) {
	f.Add(sample(f, "dinner.json"))
	f.Add(sample(f, "everything.json"))
	f.Add(`{"candidates": [{"label": "A", "facts": {"x": {"claims": [{"value": "$3"}, {}]}, "y": [1]}}, {"label": "a", "facts": {"y": {}}}]}`)
	f.Add(object(column(`"type": "duration", "unit": "days"`, `"-7 min"`, "1.5e2"), sides(limit("x", "in", `[1, "2 h"]`))))
	s := service(f)
	f.Fuzz(func(t *testing.T, request string) {
		var given decide.Request
		err := wire.Unmarshal([]byte(request), &given)
		var decision *decide.Decision
		if err == nil {
			decision, err = s.Decide(t.Context(), ana, &given, decide.Run{})
		}
		if err != nil {
			if kind := fault.KindOf(err); kind != fault.Invalid && kind != fault.Unavailable {
				t.Fatalf("%s: %v", kind, err)
			}
			return
		}
		if _, err := decoded[decide.Saved](t, encoded(t, decision.Report())).Verify(); err != nil {
			t.Fatal(err)
		}
	})
}
