package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/session"
	"parley/store/storetest"
)

func (r room) options(id string) string {
	var ids []string
	for _, option := range r.report(id).Options {
		ids = append(ids, option.ID)
	}
	return strings.Join(ids, " ")
}

func TestOnlyWhoeverAddedAnOptionReplacesIt(t *testing.T) {
	r := open(t, bikes, twoSides, `"observers": ["oz"]`)
	refused(t, failure(r.add("oz", `{"candidate_id": "ti"}`)), fault.Forbidden, "Mia, Ana and Bo may")
	refused(t, failure(r.add("ana", `{"candidate_id": "ti", "facts": {"prize": 1}}`)), fault.Invalid, "candidates[0].facts.prize")
	must(r.add("ana", `{"candidate_id": "ti", "added_by": "bo", "facts": {"price": 950}}, {"candidate_id": "wood"}`))(t)
	again := must(r.add("ana", `{"candidate_id": "ti", "facts": {"price": 800}}, {"candidate_id": "steel", "facts": {"price": 300}}`))(t)
	equal(t, "what became of them", fmt.Sprint(again.IDs, again.Updated, again.Merged), "[] [ti] [{steel steel}]")
	equal(t, "another side's clash", fmt.Sprint(must(r.add("bo", `{"candidate_id": "ti", "facts": {"price": 1}}`))(t).IDs), "[ti_2]")
	equal(t, "the options", r.options("oz"), "steel alloy carbon ti wood ti_2")
	holds(t, asJSON(t, r.report("oz").Options[3]), `"price":800`, `"added_by":"ana"`)
}

func TestAHiddenOptionIsNeitherMergedIntoNorNamed(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, `"visibility": {"options": "own"}`)
	added := must(r.add("bo", `{"candidate_id": "mine", "label": "Steel", "facts": {"price": 300, "weight": 14}}`))(t)
	equal(t, "what was added", fmt.Sprint(added.IDs, added.Merged), "[mine] []")
	r.settle()
	report := r.report("bo")
	equal(t, "whether another option was picked", report.Result.PickedAnotherOption, true)
	lacks(t, strings.ToLower(asJSON(t, report)), "alloy", "carbon")
	refused(t, failure(r.Sessions.Create(t.Context(), access.User("bo"), request(t, bikes, twoSides,
		fmt.Sprintf(`"prior_session_id": %q, "prior_session_code": %q`, r.SessionID, r.Codes["bo"])))), fault.Forbidden, "history")
}

func TestOptionsComeFromDocumentsAndSearches(t *testing.T) {
	r := open(t, bikes, twoSides, `"options": {"sources": ["supplied", "corpus", "harness_search"], "who_can_add": ["ana"]}`)
	send := func(list string) *session.Receipt {
		return must(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", decode[session.Submission](t,
			fmt.Sprintf(`{"evidence": [{"evidence_id": "list", "kind": "system_record", "text": %q}]}`, list))))(t)
	}
	equal(t, "the options found", fmt.Sprint(send("Folding: $350\nTandem: $700").Found), "[folding tandem]")
	holds(t, asJSON(t, r.report("ana").Options[3]), `"origin":"discovered"`, `"added_by":"bo"`, `"source_refs":["list"]`)
	send("Folding: $340\nCargo: $990")
	equal(t, "the options after a new list", r.options("ana"), "steel alloy carbon folding cargo")

	equal(t, "the searches offered to Bo", len(r.report("bo").SearchRequests), 0)
	results := decode[session.SearchResults](t, `{"search_request_id": "x", "candidates": [{"candidate_id": "bmx"}]}`)
	refused(t, failure(r.Sessions.AddSearchResults(t.Context(), r.as("ana"), results)), fault.Invalid, "search_request_id")
	results.SearchRequestID = r.report("ana").SearchRequests[0].ID
	must(r.Sessions.AddSearchResults(t.Context(), r.as("ana"), results))(t)
	equal(t, "its origin", r.report("ana").Options[5].Origin, "discovered")
}

func TestWordsArePaidForOnceAndByTheRightPayer(t *testing.T) {
	f := storetest.New(t)
	reader := paying(f)
	r := openIn(t, f, bikes, `"initiator": {"participant_id": "mia"},
		"parties": [{"party_id": "ana"}, {"party_id": "bo", "pays_own_reading": true}]`)
	r.say("ana", "cheaper is better")
	equal(t, "whether a repeat is cached", r.say("ana", "cheaper is better").Billed.Cached, true)
	equal(t, "the cost of one more item", r.say("ana", "cheaper is better", "it must have a bell").Billed.Dollars.String(), "0.01")
	must(r.add("mia", `{"candidate_id": "ti"}`))(t)
	must(r.Sessions.Submit(t.Context(), session.Pass{Code: r.Codes["bo"], Actor: access.User("bo")}, "bo", saying("lower weight")))(t)
	equal(t, "what was read", strings.Join(reader.reads, "|"), "mia: cheaper is better|mia: it must have a bell|bo: lower weight")

	equal(t, "the payer's ledger", len(r.report("mia").Billing.Ledger), 3)
	equal(t, "a side's bill", asJSON(t, r.report("ana").Billing), `{"payer":"mia","you_pay_usd":0}`)
	equal(t, "the bill of one who pays", asJSON(t, r.report("bo").Billing), `{"payer":"mia","you_pay_usd":0.01}`)
}

func TestASubmissionIsRefusedWhenThePayingKeyCannotPay(t *testing.T) {
	f, host := storetest.New(t), access.User("mia")
	account, _, err := f.Accounts.CreateKey(t.Context(), host, "agent", billing.Dollars{Decimal: decimal.New(5, 0)})
	r := room{f, must(f.Sessions.Create(t.Context(), must(account, err)(t).Actor(), request(t, bikes, twoSides)))(t), t}
	r.say("ana", "cheaper is better")
	must(f.Accounts.SetCap(t.Context(), host, "agent", billing.Dollars{}))(t)
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", saying("lower weight"))), fault.OverCap, "cap")
	must(f.Accounts.Revoke(t.Context(), host, "agent"))(t)
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", saying())), fault.OverCap, "revoked")
	equal(t, "who is awaited", fmt.Sprint(r.report("ana").WaitingFor), "[bo]")
}

func TestHashesDifferBetweenSessionsWithTheSameSides(t *testing.T) {
	a := open(t, bikes, twoSides)
	b := openIn(t, a.Fixture, bikes, twoSides)
	var hashes []string
	for _, r := range []room{a, b} {
		r.settle()
		hashes = append(hashes, r.report("ana").Result.ContentHash+" "+must(r.Sessions.Record(t.Context(), r.as("mia")))(t).Events[2].SHA256)
	}
	lacks(t, hashes[0], strings.Fields(hashes[1])...)
}

func TestTheWholeProblemIsInTheRecordOnlyWithEveryGrant(t *testing.T) {
	r := open(t, bikes, twoSides, `"observers": ["oz", "pat"],
		"visibility": {"grants": [{"to": "oz", "see": ["limits", "raw_inputs"]}, {"to": "pat", "see": ["limits"]}]}`)
	r.settle()
	for id, want := range map[string]bool{"oz": true, "pat": false, "mia": false} {
		equal(t, "whether "+id+" gets it", must(r.Sessions.Record(t.Context(), r.as(id)))(t).FullResult != nil, want)
	}
}
