package decide_test

import (
	"strings"
	"testing"

	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/spec"
)

func TestRepeatedOptionsAreMergedOrRenamed(t *testing.T) {
	const page = `"source_refs": ["https://example.com/m"]`
	s := service(t)
	for name, c := range map[string]struct{ dedupe, candidates, want string }{
		"the same id adds its facts": {"by_identity",
			`{"candidate_id": "a", "facts": {"y": 2}}, {"candidate_id": "a", "facts": {"x": 1}}`, "a=1"},
		"an id with other content is renamed, past ids in use": {"by_identity",
			`{"candidate_id": "a", "facts": {"x": 1}}, {"candidate_id": "a", "facts": {"x": 2}}, {"candidate_id": "a_2", "facts": {"x": 3}},
			 {"candidate_id": "a", "facts": {"x": 2.0}}`, "a=1 a_3=2 a_2=3"},
		"an id with another label is renamed": {"by_identity",
			`{"candidate_id": "a", "label": "Ash", "facts": {"x": 1}}, {"candidate_id": "a", "label": "Elm", "facts": {"x": 1}}`, "a=1 a_2=1"},
		"the same name and facts": {"by_identity",
			`{"candidate_id": "a", "label": "Joe's  Diner", "facts": {"x": 1}}, {"candidate_id": "b", "label": "joes diner.", "facts": {"x": 1}},
			 {"candidate_id": "c", "label": "Joe's Diner", "facts": {"x": 2}}`, "a=1 c=2"},
		"names that differ by a sign": {"by_identity",
			`{"candidate_id": "a", "label": "C++", "facts": {"x": 1}}, {"candidate_id": "b", "label": "C#", "facts": {"x": 1}},
			 {"candidate_id": "c", "label": "-5", "facts": {"x": 1}}, {"candidate_id": "d", "label": "5", "facts": {"x": 1}}`, "a=1 b=1 c=1 d=1"},
		"the same name and page, which disagree": {"by_identity",
			`{"candidate_id": "a", "label": "M", ` + page + `, "facts": {"x": 1}},
			 {"candidate_id": "b", "label": "m", ` + page + `, "facts": {"x": 2}},
			 {"candidate_id": "c", "label": "N", ` + page + `, "facts": {"x": 1}}`, "a=1 or 2? c=1"},
		"none only renames": {"none",
			`{"candidate_id": "a", "facts": {"x": 1}}, {"candidate_id": "a", "facts": {"x": 1}}`, "a=1 a_2=1"},
		"ids come from labels": {"none", `{"label": "Blue Door", "facts": {"x": 1}}, {"facts": {"x": 2}}`, "blue_door=1 option_2=2"},
	} {
		t.Run(name, func(t *testing.T) {
			report := decided(t, s, object(`"options": {"dedupe": "`+c.dedupe+`"}`, `"candidates": [`+c.candidates+`]`))
			same(t, "options", strings.Join(cells(report.Compile.Problem.Problem, "x"), " "), c.want)
		})
	}
}

func TestAMergedOptionCanStillBeNamed(t *testing.T) {
	report := decided(t, service(t), `{
		"candidates": [{"candidate_id": "a", "label": "Home", "facts": {"x": 1}}, {"candidate_id": "b", "label": "home", "facts": {"x": 1}},
			{"candidate_id": "c", "facts": {"y": 3}}],
		"parties": [{"party_id": "p", "evidence": [{"kind": "structured", "facts": [{"candidate_id": "b", "attribute_id": "y", "value": 7}]}]}],
		"decision": {"outside_option_id": "b"}}`)
	same(t, "cells", cells(report.Compile.Problem.Problem, "y"), []string{"a=7", "c=3"})
	same(t, "outside option", report.Compile.Problem.Decision.OutsideOptionID, "a")
}

func TestAttributesAreInferredFromFacts(t *testing.T) {
	report := decided(t, service(t), `{"candidates": [
		{"candidate_id": "a", "facts": {"rent": "€1,200", "rooms": 2, "score": 1.234, "lift": true, "area": "north", "has": ["bath"],
			"walk": "12 min", "free": "2027-02-01", "visit": {"start": "2027-01-04T09:00:00Z", "end": "2027-01-04T10:00:00Z"},
			"where": {"lat": 1, "lng": 2}}},
		{"candidate_id": "b", "facts": {"rent": {"claims": [{"value": 900}, {"value": "€950"}]}, "rooms": {"status": "not_applicable"},
			"score": 2, "lift": null, "walk": {"value": "1 h"}}}]}`)
	p := report.Compile.Problem.Problem
	var types []string
	for _, a := range p.Table.Attributes {
		types = append(types, string(a.Type))
	}
	same(t, "types", strings.Join(types, " "), "money integer decimal boolean categorical set duration timestamp interval")
	same(t, "rent", cells(p, "rent"), []string{"a=€1,200", "b=€900 or €950?"})
	same(t, "rooms", cells(p, "rooms"), []string{"a=2", "b=n/a"})
	same(t, "score", cells(p, "score"), []string{"a=1.234", "b=2"})
	same(t, "diagnostics", codes(p.Diagnostics), []string{"attribute_unsupported"})
}

func TestAFactThatItsQuoteDoesNotBearOutIsUnknown(t *testing.T) {
	report := decided(t, service(t), object(column(`"type": "money"`,
		`{"value": 30, "quote": "$30 per night"}`, `{"value": 30, "quote": "$45 per night"}`, `{"value": 30, "quote": "from $30"}`,
		`{"claims": [{"value": 20, "quote": "$20 per week"}, {"value": 25, "quote": "€25"}]}`)))
	same(t, "cells", cells(report.Compile.Problem.Problem, "x"), []string{"a=$30", "b=?", "c=?", "d=$20"})
	same(t, "diagnostics", codes(report.Compile.Diagnostics),
		[]string{"quote_contradicts_value", "price_lower_bound", "price_foreign_currency", "price_basis_mixed"})
}

func TestAPoolIsUnchangedByAFailureAndItsOldTableByASuccess(t *testing.T) {
	candidates := func(text string) spec.Candidates { return *decoded[spec.Candidates](t, text) }
	pool, err := decide.CompileTable([]problem.Attribute{{ID: "x", Type: problem.TypeInteger}},
		candidates(`[{"candidate_id": "a"}]`), decide.ByIdentity)
	if err != nil {
		t.Fatal(err)
	}
	old, hash := pool.Table, pool.Table.Hash()
	if _, err := pool.Add(candidates(`[{"candidate_id": "b"}, {"facts": {"x": "many"}}]`)); err == nil || pool.Table != old {
		t.Fatalf("a bad fact gave %v", err)
	}
	added, err := pool.Add(candidates(`[{"candidate_id": "a", "facts": {"x": 4}}, {"candidate_id": "b"}]`))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "added", added, decide.Added{IDs: []string{"b"}, Merged: []decide.Moved{{From: "a", To: "a"}}})
	same(t, "the old table", old.Hash(), hash)
}
