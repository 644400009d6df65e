package decide_test

import (
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/store/storetest"
)

func dinner(t *testing.T, s *decide.Service) *decide.Compiled {
	t.Helper()
	compiled, err := s.Compile(t.Context(), ana, decoded[decide.Request](t, sample(t, "dinner.json")))
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func revision(t *testing.T, base *decide.Compiled, ops string) decide.ReviseRequest {
	t.Helper()
	request := decoded[decide.ReviseRequest](t, `{"revision": {"ops": [`+ops+`]}}`)
	request.ContentHash, request.Revision.BaseVersion = base.ContentHash, base.Version
	return *request
}

func revised(t *testing.T, s *decide.Service, base *decide.Compiled, ops string) *decide.Revised {
	t.Helper()
	next, err := s.Revise(t.Context(), ana, revision(t, base, ops))
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestEachOpChangesTheDecision(t *testing.T) {
	s := service(t)
	base := dinner(t, s)
	for _, c := range []struct{ op, remaining, invalidated string }{
		{`{"op": "upsert_rule", "rule_id": "budget", "rule": ` + limit("price", "le", "25") + `}`, "forno", "ana"},
		{`{"op": "upsert_rule", "party_id": "bo", "rule": ` + limit("walk", "lt", `"15 min"`) + `}`, "lotus", "bo"},
		{`{"op": "supersede_rule", "rule_id": "budget"}`, "lotus forno marea", "ana"},
		{`{"op": "set_rule_status", "party_id": "bo", "rule_id": "bo.e1.r1", "status": "hypothesis"}`, "cellar", "bo"},
		{`{"op": "set_fact", "candidate_id": "lotus", "attribute_id": "price", "value": 21}`, "lotus", "ana bo"},
		{`{"op": "set_fact", "candidate_id": "lotus", "attribute_id": "price", "value": null}`, "forno kumo", "ana bo"},
		{`{"op": "add_candidate", "candidate": {"candidate_id": "deli", "facts": {"price": 9, "walk": 2, "step_free": true}}}`, "deli", "ana bo"},
		{`{"op": "remove_candidate", "candidate_id": "lotus"}`, "forno kumo", "ana bo"},
		{`{"op": "add_evidence", "party_id": "bo", "evidence": {"kind": "structured", "rules": [` + limit("cuisine", "ne", `"thai"`) + `]}}`,
			"forno kumo", "bo"},
		{`{"op": "add_evidence", "party_id": "bo", "evidence": {"kind": "structured",
			"facts": [{"candidate_id": "cellar", "attribute_id": "step_free", "value": true}]}}`, "cellar", "ana bo"},
		{`{"op": "set_decision", "decision": {"selection_policy": {"steps": [{"step": "stable_id"}]}}}`, "forno", ""},
	} {
		next := revised(t, s, base, c.op)
		stored, err := s.Problem(t.Context(), ana, decide.Reference{ContentHash: next.ContentHash})
		if err != nil {
			t.Fatal(err)
		}
		decision, err := s.Solve(t.Context(), ana, stored, decide.Run{})
		if err != nil {
			t.Fatal(err)
		}
		same(t, c.op, decision.ResultReport().Selection.Remaining, strings.Fields(c.remaining))
		var parties []string
		for _, key := range next.Invalidated {
			parties = append(parties, strings.Split(key, ":")[0])
		}
		same(t, c.op+" invalidates", parties, strings.Fields(c.invalidated))
		if next.Version != 2 || next.ContentHash == base.ContentHash || decision.Compiled.ContentHash != next.ContentHash {
			t.Errorf("%s gave version %d and hash %s", c.op, next.Version, next.ContentHash)
		}

		whole := revision(t, base, c.op)
		whole.Problem = base.Problem
		if _, err := s.Revise(t.Context(), ana, whole); err != nil || base.Problem.Hashes().Content != base.ContentHash {
			t.Fatalf("%s changed its base, or failed with %v", c.op, err)
		}
	}
}

func TestAReplacedRuleIsKeptAndItsSuccessorStaysPrivate(t *testing.T) {
	s := service(t)
	next := revised(t, s, dinner(t, s),
		`{"op": "upsert_rule", "party_id": "ana", "rule": {"rule_id": "budget", `+limit("price", "le", "25")[1:]+`}`)
	rules := next.Problem.Parties[0].Rules
	same(t, "the old rule", []any{rules[0].ID, rules[0].Status}, []any{"budget@v1", problem.Superseded})
	same(t, "the new rule", []any{rules[2].ID, rules[2].Status, rules[2].EvidenceIDs}, []any{"budget", problem.Active, []string{"ana.e1"}})
	mentions(t, encoded(t, next.Problem), `"value":2500`)
}

func TestAnUnchangedPartyIsServedFromTheCache(t *testing.T) {
	s := service(t)
	next := revised(t, s, decided(t, s, sample(t, "dinner.json")).Compile, `{"op": "supersede_rule", "rule_id": "ana.e1.r2"}`)
	for actor, hits := range map[access.Actor]int{ana: 1, access.User("bo"): 0} {
		decision, err := s.Solve(t.Context(), actor, next.Problem.Problem, decide.Run{})
		if err != nil {
			t.Fatal(err)
		}
		same(t, "hits for "+actor.UserID, decision.Result.Counters.CacheHits, hits)
	}
}

func TestABadRevisionIsRefused(t *testing.T) {
	s := service(t)
	base := dinner(t, s)
	for _, c := range []struct{ ops, want string }{
		{`{"op": "set_facts"}`, `[0].op: "set_facts" is not one of`},
		{`{"op": "remove_candidate", "rule_id": "x"}`, `[0].candidate_id: remove_candidate takes candidate_id`},
		{`{"op": "supersede_rule", "rule_id": "budgit"}`, `[0].rule_id: unknown rule "budgit"; did you mean "budget"?`},
		{`{"op": "supersede_rule", "party_id": "bo", "rule_id": "budget"}`, `[0].rule_id: unknown rule`},
		{`{"op": "upsert_rule", "rule": ` + prefer("walk", "max") + `}`, `[0].party_id: a new rule needs`},
		{`{"op": "add_candidate", "candidate": {"candidate_id": "kumo"}}`,
			`[0].candidate.candidate_id: the option id "kumo" is used twice`},
		{`{"op": "add_candidate", "candidate": {"facts": {"walk": []}}}`, `[0].candidate.facts.walk: `},
		{`{"op": "add_evidence", "party_id": "bo", "evidence": {}}`, `[0].evidence.kind: `},
		{`{"op": "add_evidence", "party_id": "cy", "evidence": {}}`, `[0].party_id: unknown party`},
		{`{"op": "set_decision", "decision": {"outside_option_id": "kumo"}}, {"op": "remove_candidate", "candidate_id": "kumo"}`,
			`unknown option`},
	} {
		_, err := s.Revise(t.Context(), ana, revision(t, base, c.ops))
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got %v\nwant %s", c.ops, err, c.want)
		}
	}
	stale := revision(t, base, "")
	stale.Revision.BaseVersion = 2
	if _, err := s.Revise(t.Context(), ana, stale); !fault.Is(err, fault.Conflict) {
		t.Errorf("a stale base gave %v", err)
	}
}

func TestARevisionThatLeadsBackLeavesBothVersionsUsable(t *testing.T) {
	const walk = `{"op": "set_fact", "candidate_id": "lotus", "attribute_id": "walk", "value": `
	s := service(t)
	first := dinner(t, s)
	third := revised(t, s, &revised(t, s, first, walk+"1}").Compiled, walk+"12}")
	same(t, "hash", third.ContentHash, first.ContentHash)
	same(t, "versions", []int{revised(t, s, first, walk+"2}").Version, revised(t, s, &third.Compiled, walk+"2}").Version}, []int{2, 4})
}

func TestAStoredProblemOutlivesARestartAndIsItsOwnersAlone(t *testing.T) {
	fixture := storetest.New(t)
	reference := decide.Reference{ContentHash: dinner(t, fixture.Decisions).ContentHash[:decide.ShortHash]}
	fixture.Restart(t)
	for actor, want := range map[access.Actor]fault.Kind{
		ana: "", access.User("bo"): fault.NotFound, {UserID: "ana", KeyID: "key_2"}: fault.NotFound,
	} {
		_, err := fixture.Decisions.Problem(t.Context(), actor, reference)
		same(t, actor.UserID+actor.KeyID, fault.KindOf(err), want)
	}
}

func TestWhatIfListsTheChangesAndStoresNothing(t *testing.T) {
	const op = `{"op": "set_fact", "candidate_id": "marea", "attribute_id": "price", "value": 27}`
	s, elsewhere := service(t), service(t)
	tried, err := s.WhatIf(t.Context(), ana, revision(t, dinner(t, s), op))
	if err != nil {
		t.Fatal(err)
	}
	var changed []string
	for _, change := range tried.Changes {
		changed = append(changed, change.CandidateID)
	}
	same(t, "changes", changed, []string{"marea", "lotus"})
	hash := revised(t, elsewhere, dinner(t, elsewhere), op).ContentHash
	if _, err := s.Problem(t.Context(), ana, decide.Reference{ContentHash: hash}); !fault.Is(err, fault.NotFound) {
		t.Errorf("looking for the tried problem gave %v", err)
	}
}

func TestAddedEvidenceCanTakeBackWhatWasSaid(t *testing.T) {
	s := service(t)
	next := revised(t, s, dinner(t, s),
		`{"op": "add_evidence", "party_id": "ana", "evidence": {"kind": "principal_quote", "text": "I don't care about the price"}}`)
	same(t, "the status of the budget", next.Problem.Parties[0].Rules[0].Status, problem.Superseded)
}
