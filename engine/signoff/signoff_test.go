package signoff_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/signoff"
	"parley/engine/wire"
	"parley/store/storetest"
)

// call is a sale in which the cheapest trim that the seller's limit allows is picked.
func call(t *testing.T, f *storetest.Fixture, limit, rule string) (*signoff.Ticket, error) {
	t.Helper()
	var call signoff.Call
	if err := wire.Unmarshal(fmt.Appendf(nil, `{
		"attributes": [{"attribute_id": "price", "type": "money"}, {"attribute_id": "wait", "type": "duration", "unit": "days"}],
		"candidates": [{"candidate_id": "a", "label": "Base", "facts": {"price": 20200, "wait": 9}},
			{"candidate_id": "b", "label": "Plus", "facts": {"price": 20900, "wait": 5}},
			{"candidate_id": "c", "facts": {"price": 26000, "wait": 1}}],
		"parties": [{"party_id": "seller", "evidence": [{"kind": "structured", "rules": [{"kind": "limit", %s}]}]},
			{"party_id": "buyer", "evidence": [{"kind": "explicit", "text": "at most $25,123"}]}],
		"selection_rules": [{"step": "prefer", "attribute_id": "price", "direction": "min"}],
		"approvals": [{"party_id": "seller", "approver": "boss" %s}]}`, limit, rule), &call); err != nil {
		t.Fatal(err)
	}
	_, ticket, err := f.Approvals.Decide(t.Context(), access.User("app"), &call, decide.Run{})
	return ticket, err
}

const floor = `"predicate": {"attribute_id": "price", "op": "ge", "value": 20000}`

func TestWhatCountsAsNearALimit(t *testing.T) {
	f := storetest.New(t)
	for _, c := range []struct{ limit, rule, want string }{
		{floor, ``, "Base: $20,200 is 1% from the limit (at least $20,000)."},
		{floor, `, "within_pct": 1`, "1% from"},
		{floor, `, "within_pct": 0.99`, "not_needed"},
		{floor, `, "within": 200`, "$200 from"},
		{floor, `, "within": 199.99`, "not_needed"},
		{floor, `, "within": "$250", "within_pct": 0.5`, "$200 from"},
		{floor, `, "attribute_ids": ["wait"]`, "not_needed"},
		{floor + `, "when": {"attribute_id": "wait", "op": "lt", "value": 3}`, ``, "not_needed"},
		{`"predicate": {"not": {"attribute_id": "price", "op": "lt", "value": 20200}}`, ``, "right at the limit (at least $20,200)"},
		{`"predicate": {"attribute_id": "wait", "op": "between", "value": [2, 10]}`, `, "within": 1`, "the limit (at most 10 days)"},
		{`"predicate": {"attribute_id": "wait", "op": "ge", "value": 0}`, `, "when": "always"`, "every result"},
		{floor, `, "within_pct": -1`, "approvals[0].within_pct"},
		{floor, `, "when": "often"`, "approvals[0].when"},
		{floor, `, "attribute_ids": ["prize"]`, "approvals[0].attribute_ids[0]"},
	} {
		ticket, err := call(t, f, c.limit, c.rule)
		if got := fmt.Sprint(ticket, err); !strings.Contains(got, c.want) {
			t.Errorf("%s with %s gave %s, want %q", c.limit, c.rule, got, c.want)
		}
	}
}

func TestARejectDecidesAgainAndCanRaiseANewRequest(t *testing.T) {
	f := storetest.New(t)
	ticket, err := call(t, f, floor, "")
	if err != nil {
		t.Fatal(err)
	}
	id, code := ticket.DecisionID, ticket.ApproverCodes["boss"]
	f.Restart(t)
	for kind, pass := range map[fault.Kind][2]string{
		fault.NotFound: {"dec_0", code}, fault.Unauthenticated: {id, ""}, fault.Forbidden: {id, "psa_0"},
	} {
		if _, err := f.Approvals.Get(t.Context(), pass[0], pass[1]); !fault.Is(err, kind) {
			t.Errorf("got %v, want %s", err, kind)
		}
	}
	standing, err := f.Approvals.Answer(t.Context(), id, ticket.Requests[0].ID, code, signoff.Answer{Decision: signoff.Reject})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(standing.Status, standing.RejectedOptions, *standing.Result.SelectedCandidateID); got != "pending[a]b" {
		t.Errorf("after a reject it stands at %s", got)
	}
	if text := fmt.Sprint(standing.Explanation.Options); strings.Contains(text, "25,123") {
		t.Errorf("the seller's approver is told the buyer's limit: %s", text)
	}
	approve := signoff.Answer{Decision: signoff.Approve}
	standing, err = f.Approvals.Answer(t.Context(), id, standing.Approvals[1].ID, code, approve)
	if err != nil || standing.Status != signoff.SignedOff {
		t.Fatalf("after an approval: %v, %v", standing, err)
	}
	if _, err := f.Approvals.Answer(t.Context(), id, standing.Approvals[1].ID, code, approve); !fault.Is(err, fault.Conflict) {
		t.Errorf("a second answer got %v", err)
	}
}

func TestANameThatIsAlsoAGroupIsRefusedOnlyWhereItIsUnclear(t *testing.T) {
	f := storetest.New(t)
	for _, c := range []struct{ visibleTo, more, want string }{
		{"guest", ``, "<nil>"},
		{"host", ``, "parties[0].evidence[0].visible_to[0]"},
		{"guest", `, "visibility": {"grants": [{"to": "host", "see": ["limits"]}]}`, "visibility.grants[0].to"},
		{"all", `, "approvals": [{"party_id": "guest", "approver": "all"}]`, "both a participant and a group"},
	} {
		var call signoff.Call
		if err := wire.Unmarshal(fmt.Appendf(nil, `{"candidates": [{"candidate_id": "loft", "facts": {"price": "$90"}}], "parties": [
			{"party_id": "guest", "evidence": [{"kind": "explicit", "text": "at most $95", "visibility": "named", "visible_to": [%q]}]},
			{"party_id": "host", "evidence": []}] %s}`, c.visibleTo, c.more), &call); err != nil {
			t.Fatal(err)
		}
		if _, _, err := f.Approvals.Decide(t.Context(), access.User("app"), &call, decide.Run{}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("visible to %s%s gave %v, want %q", c.visibleTo, c.more, err, c.want)
		}
	}
}
