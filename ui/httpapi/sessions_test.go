package httpapi_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/ui/httpapi"
)

func TestModeCAHostRelaysBothSides(t *testing.T) {
	r := start(t).open(invited, cheapest, `"relay": true, "initiator": {"participant_id": "market"}`)
	r.as("market", "PUT /parties/buyer", object(evidence(buyerSays))).is(200).with("waiting_for", `["seller"]`)
	r.as("market", "PUT /parties/seller", object(evidence(sellerSays))).is(200).with("status", "decided")
	r.view("market").with("result.selected_candidate_id", "crew").has("billing", "ledger")
	r.view("seller").with("result.selected_candidate_id", "crew").hides("31,777", "31777")

	r.do("POST /v1/sessions", object(vans, `"relay": true, "initiator": {"party_id": "buyer"}, "parties": [{"party_id": "seller"}]`), r.key).
		is(422).with("detail.0.loc", `["body","relay"]`)
}

func TestModeDEachSideSendsItsOwnLimits(t *testing.T) {
	r := start(t).open(cheapest, `"kind": "deal", "parties": [{"party_id": "seller", "label": "Sam", "redacted_as": "the seller"}]`,
		`"initiator": `+object(`"participant_id": "ana"`, `"party": `+object(`"party_id": "buyer"`, evidence(buyerSays))))
	r.created.has("", "session_id codes search search_requests").has("invitations.seller", "code docs_url invitation").
		with("participant_docs_url", r.url+"/v1/sessions/"+r.id()+"/docs")

	r.as("seller", "POST /join", "").is(200).has("", "you next")
	r.ok(r.line("GET ?code="+r.code("seller").secret()), "").with("waiting_for", `["seller"]`).has("", "status participants")
	r.as("ana", "PUT /parties/seller", object(evidence("any price"))).is(403)
	r.as("seller", "PUT /parties/nobody", object(evidence("any price"))).is(404)
	r.as("seller", "PUT /parties/seller", `{"evidence": [{"kind": "rumour", "text": "x"}]}`).is(422).
		with("detail.0.loc", `["body","evidence",0,"kind"]`)
	r.submit("seller", sellerSays).with("status", "decided", "waiting_for", "[]").has("", "compiled.rules unsupported billed")

	r.view("seller").says("$28,444").hides("31,777", "31777", `"ledger"`).
		with("result.selected_candidate_id", "crew", "options.0.origin", "supplied").
		has("", `status you waiting_for deadline declared_rules options coverage limits outcome_rules raw_inputs explanation search_requests
			billing.you_pay_usd links`).has("options.0", "facts origin added_by source_refs").
		has("result", "status known_nondominated tie remaining feasibility candidate_scope content_hash timing")
	r.view("ana").says("$31,777", "the seller").hides("28,444", "28444")
	r.as("ana", "GET /record", "").is(200).hides("28,444", "28444", "psc_").has("", "participants visibility history deadline payer events")
	r.do("GET /v1/sessions/ses_0/result", "", r.code("ana")).is(404)
}

func TestOptionsAreAddedAndFound(t *testing.T) {
	r := start(t).open(invited, cheapest, `"options": {"sources": ["supplied", "harness_search"]}`)
	r.submitBoth()
	offer := func(id string, price int) string {
		return fmt.Sprintf(`"candidates": [{"candidate_id": %q, "facts": {"price": %d}}]`, id, price)
	}
	r.as("seller", "POST /candidates", object(offer("panel", 28900))).is(200).with("added", `["panel"]`, "updated", "[]", "merged", "[]")
	r.as("seller", "POST /candidates", object(offer("panel", 28800))).is(200).with("added", "[]", "updated", `["panel"]`)
	r.view("buyer").with("result.selected_candidate_id", "panel")

	search := r.view("buyer")
	found := object(`"search_request_id": "`+search.at("search_requests.0.search_request_id")+`"`, offer("luton", 28500))
	r.ok("POST "+strings.TrimPrefix(search.at("search_requests.0.post_to"), r.url), found, r.code("buyer")).with("added", `["luton"]`)
	r.view("seller").with("result.selected_candidate_id", "luton", "options.5.origin", "discovered",
		"coverage.candidate_scope", "discovered_nonexhaustive")
}

func TestTheInitiatorDecidesAfterTheDeadline(t *testing.T) {
	r := start(t).open(invited, cheapest, `"deadline": "2027-03-02T09:00:00+01:00"`)
	r.submit("buyer", buyerSays)
	r.as("initiator", "POST /decide", "").is(409)
	r.World.Advance(24 * time.Hour)
	r.as("initiator", "POST /decide", "{}").is(200).with("status", "decided", "result.selected_candidate_id", "basic")
}

func TestDecliningEndsASessionOrWithdrawsASide(t *testing.T) {
	r := start(t).open(`"parties": [{"party_id": "buyer"}, {"party_id": "seller"}, {"party_id": "lender", "required": false}]`)
	r.as("lender", "POST /decline", "").is(200).with("status", "collecting")
	r.as("lender", "PUT /parties/lender", object(evidence(buyerSays))).is(409)
	r.as("seller", "POST /decline", `{"reason": "sold"}`).is(200).with("status", "ended")
	r.as("buyer", "PUT /parties/buyer", object(evidence(buyerSays))).is(409)
}

func TestSignOffInASession(t *testing.T) {
	r := start(t).open(invited, cheapest, signedOff, `"approvers": [{"participant_id": "manager", "label": "Mo"}]`)
	r.submitBoth()
	r.view("buyer").with("status", "awaiting_approval", "result", "null", "approval.status", "pending").has("approval", "note").hides("28,444")
	answer := "POST /approvals/" + r.view("manager").says("$28,444").at("approval.requests.0.approval_id")

	r.as("manager", "POST /approvals/apr_0", `{"decision": "approve"}`).is(404)
	r.as("manager", answer, `{"decision": "approve"}`).is(200).with("status", "decided")
	r.as("manager", answer, `{"decision": "reject"}`).is(409)
	r.view("buyer").with("approval.status", "signed_off", "result.selected_candidate_id", "crew")
}

func TestTheNextSessionRemembersThisOne(t *testing.T) {
	r := start(t).open(invited, cheapest)
	r.submitBoth()
	next := room{r.api, r.as("initiator", "POST /next", `{"context": "A second van"}`).is(200)}
	next.as("initiator", "GET /record", "").is(200).with("context", "A second van", "history.0.ref", r.id())
	next.do(next.line("GET /result"), "", r.code("buyer")).is(403)

	r.open(invited, `"prior_session_id": "`+r.id()+`", "prior_session_code": "`+r.code("initiator").secret()+`"`).
		as("initiator", "GET /record", "").is(200).with("history.0.ref", r.id())
}

func TestDocsAreMarkdownInWhichALabelIsOnlyText(t *testing.T) {
	r := start(t, func(c *httpapi.Config) { c.PublicURL = "https://parley.example/api/" }).
		open(`"parties": [{"party_id": "buyer", "label": "[Bo](https://example.com) <b>"}]`)
	r.created.with("invitations.buyer.docs_url", "https://parley.example/api/v1/sessions/"+r.id()+"/docs")

	docs := r.ok(r.line("GET /docs"), "").says("X-Session-Code", "/parties/{party_id}").hides("[Bo](", " <b>", "You are")
	if kind := docs.header.Get("Content-Type"); kind != "text/markdown; charset=utf-8" {
		t.Errorf("the docs are %s", kind)
	}
	r.as("buyer", "GET /docs", "").is(200).says("You are", "/parties/buyer")
	r.do("GET /v1/sessions/ses_0/docs", "").is(404)
}

func TestWritesAtTheSameTimeAreAllKept(t *testing.T) {
	r := start(t).open(invited)
	line, code := r.line("POST /candidates"), r.code("seller")
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() {
			got, err := r.try(line, strings.NewReader(fmt.Sprintf(`{"candidates": [{"candidate_id": "van_%d", "facts": {}}]}`, i)), code)
			if err != nil || got.status != 200 {
				t.Errorf("write %d: %v, %d %s", i, err, got.status, got.body)
			}
		})
	}
	writers.Wait()
	view := r.view("seller")
	for i := range 16 {
		view.says(fmt.Sprintf(`"van_%d"`, i))
	}
}
