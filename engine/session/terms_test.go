package session_test

import (
	"testing"

	"parley/engine/draft"
	"parley/engine/fault"
	"parley/engine/session"
	"parley/store/storetest"
)

func TestARelayingHostCannotTestGuessesAtASide(t *testing.T) {
	r := open(t, bikes, twoSides, `"relay": true, "visibility": {"sealed": true}`)
	r.say("bo", "price at most $500")
	for _, guess := range []string{"price at most $400", "price at most $500"} {
		refused(t, failure(r.Sessions.Submit(t.Context(), r.as("mia"), "bo", saying(guess))), fault.Conflict, "sealed")
	}
	equal(t, "the author's repeat is cached", r.say("bo", "price at most $500").Billed.Cached, true)
}

func TestACopyCannotPutAnothersOptionInDoubt(t *testing.T) {
	r := open(t, bikes, twoSides)
	const tandem = `{"label": "Tandem", "source_refs": ["https://bikes.example/tandem"], "facts": `
	must(r.add("ana", tandem+`{"price": 450}}`))(t)
	holds(t, asJSON(t, must(r.add("bo", tandem+`{"price": 999, "weight": 20}}`))(t)), `"into":"tandem"`, "fact_not_changed")
	equal(t, "the facts", string(r.report("ana").Options[3].Facts), `{"price":450,"weight":20}`)
}

func TestLinksHaveTheAddressOfTheServer(t *testing.T) {
	f := storetest.New(t)
	if err := f.Sessions.Advertise(t.Context(), session.HTTPAddress, "https://parley.example/"); err != nil {
		t.Fatal(err)
	}
	r := openIn(t, f, bikes, twoSides, `"options": {"sources": ["harness_search"]}`)
	base, report := "https://parley.example/v1/sessions/"+r.SessionID, r.report("ana")
	equal(t, "the status link", report.Links["status"], base)
	equal(t, "the submit link", report.Links["submit"], base+"/parties/ana")
	equal(t, "post_to at creation", r.SearchRequests[0].PostTo, base+"/search-results")
	equal(t, "post_to in a view", report.SearchRequests[0].PostTo, base+"/search-results")
}

func TestShortFormsOfASession(t *testing.T) {
	r := open(t, bikes, `"initiator": {"participant_id": "mia", "party": {"evidence": []}}, "parties": ["bo"]`,
		`"coverage": {"candidate_scope": "exhaustive"}`,
		`"selection_rules": [{"step": "prefer", "attribute_id": "option_id", "order": ["carbon"]}]`)
	side := saying()
	side.PartyID = "mia"
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", side)), fault.Invalid, "give that id or none")
	side.PartyID = "bo"
	must(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", side))(t)
	equal(t, "the pick", r.pick("bo"), "carbon")
	equal(t, "the scope", r.report("bo").Coverage.CandidateScope, "exhaustive")

	r = open(t, bikes, `"initiator": {"participant_id": "mia", "party_id": "buyer"}, "parties": ["bo"], "payer": "buyer"`)
	equal(t, "the payer", r.report("mia").Billing.Payer, "mia")
}

func TestRulesAndTrialsAreInTheLedger(t *testing.T) {
	f := storetest.New(t)
	paying(f)
	r := openIn(t, f, bikes, twoSides, `"visibility": {"limits": "all"}`)
	r.say("ana")
	r.say("bo")
	rule := func(e *draft.Editor) error { return e.AddRule("price at most $500") }
	if err := r.Sessions.Declare(t.Context(), r.as("mia"), rule); err != nil {
		t.Fatal(err)
	}
	if _, _, err := r.Sessions.Suppose(t.Context(), r.as("bo"), rule); err != nil {
		t.Fatal(err)
	}
	equal(t, "the total", r.report("mia").Billing.Total.String(), "0.02")
	equal(t, "Bo's part", r.report("bo").Billing.YouPay.String(), "0.01")
}
