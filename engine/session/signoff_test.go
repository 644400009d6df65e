package session_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"parley/engine/fault"
	"parley/engine/session"
	"parley/engine/signoff"
)

const deeForBo = `"approvers": [{"participant_id": "dee", "label": "Dee"}], "approvals": [{"party_id": "bo", "approver": "dee"}]`

func (r room) pending() signoff.Request {
	r.t.Helper()
	requests := r.report("dee").Approval.Requests
	return requests[len(requests)-1]
}

func (r room) answer(by, id string, verdict signoff.Verdict) error {
	return failure(r.Sessions.Answer(r.t.Context(), r.as(by), id, signoff.Answer{Decision: verdict}))
}

func TestAResultNearALimitWaitsForSignOff(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, deeForBo)
	r.settle()
	first := r.pending()
	equal(t, "the reason", first.Reason, "Alloy: $490 is 2% from the limit (at most $500).")
	equal(t, "what each is told", fmt.Sprint(r.pick("dee"), "|", r.pick("bo"), "|", r.pick("ana")), "alloy|alloy|no result")
	equal(t, "the requests shown to another side", len(r.report("ana").Approval.Requests), 0)
	lacks(t, asJSON(t, must(r.Sessions.Record(t.Context(), r.as("mia")))(t).Approvals), "alloy", "Alloy", "500")
	refused(t, r.answer("bo", first.ID, signoff.Approve), fault.Forbidden, "another approver")
	refused(t, r.answer("dee", "apr_0", signoff.Approve), fault.NotFound, "no request")
	refused(t, r.answer("dee", first.ID, "maybe"), fault.Invalid, "decision")

	r.say("bo", "price at most $505")
	refused(t, r.answer("dee", first.ID, signoff.Approve), fault.Conflict, "superseded")
	second := r.pending()
	must(0, r.answer("dee", second.ID, signoff.Approve))(t)
	refused(t, r.answer("dee", second.ID, signoff.Reject), fault.Conflict, "already approved")
	equal(t, "the pick", r.pick("ana"), "alloy")

	r.say("ana", "weight at most 20")
	equal(t, "sign-off after a change that leaves the pick", r.report("ana").Approval.Status, signoff.SignedOff)
}

func TestARejectedOptionStaysOutUntilItsTermsChange(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, deeForBo)
	r.settle()
	must(0, r.answer("dee", r.pending().ID, signoff.Reject))(t)
	equal(t, "the pick", r.pick("ana"), "steel")
	equal(t, "sign-off", r.report("ana").Approval.Status, signoff.NotNeeded)
	r.say("bo", "price at most $800")
	equal(t, "the pick under a looser limit", r.pick("ana"), "steel")
	must(r.add("mia", `{"candidate_id": "alloy", "facts": {"price": 450, "weight": 11}}`))(t)
	equal(t, "the pick after a new offer", r.pick("ana"), "alloy")
}

func TestASessionEndsIfItsApproverLeavesARequestOpen(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, deeForBo)
	must(r.Sessions.Decline(t.Context(), r.as("dee"), session.Declining{}))(t)
	r.settle()
	equal(t, "the status", r.report("ana").Status, session.Ended)
}

func TestASealedSideSubmitsOnceAndSeesOnlyThePick(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, deeForBo, `"visibility": {"sealed": true, "limits": "all"}`)
	r.say("bo", "price at most $800")
	refused(t, failure(r.add("ana", `{"candidate_id": "probe", "facts": {"price": 700}}`)), fault.Conflict, "sealed")
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", saying("price at most $700"))), fault.Conflict, "once")
	equal(t, "whether a repeat was read", r.say("bo", "price at most $800").Billed.Cached, true)
	r.say("ana", "lower weight is better")
	equal(t, "the reason", r.pending().Reason, "Alloy: every result needs sign-off.")
	must(0, r.answer("dee", r.pending().ID, signoff.Approve))(t)
	result := r.report("ana").Result
	equal(t, "what Ana learns", fmt.Sprint(result.KnownNondominated, result.Feasibility), "[alloy] {[alloy] [] [steel carbon]}")
}

func TestEachWebhookEventIsHandedOutOnce(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, deeForBo, `"webhook": {"url": "https://hooks.example/in"}`)
	must(r.Sessions.Join(t.Context(), r.as("ana")))(t)
	r.settle()
	must(0, r.answer("dee", r.pending().ID, signoff.Approve))(t)
	r.say("bo", "price at most $905")
	must(0, r.answer("dee", r.pending().ID, signoff.Reject))(t)
	must(r.Sessions.Decline(t.Context(), r.as("bo"), session.Declining{Reason: "away"}))(t)

	lost := must(r.Webhooks.Claim(t.Context(), 1, time.Minute))(t)[0]
	r.Restart(t)
	var told []string
	for range 2 {
		for _, notice := range must(r.Webhooks.Claim(t.Context(), 100, time.Minute))(t) {
			told = append(told, fmt.Sprint(notice.Payload.Event, "/", notice.Payload.Status))
			must(0, r.Webhooks.Done(t.Context(), notice.Seq))(t)
		}
		r.World.Advance(time.Minute)
	}
	equal(t, "the notices", strings.Join(told, " "), "submitted/collecting submitted/awaiting_approval awaiting_approval/awaiting_approval "+
		"approved/decided decided/decided resubmitted/awaiting_approval awaiting_approval/awaiting_approval rejected/decided "+
		"redecided/decided declined/ended ended/ended joined/collecting")

	mac := hmac.New(sha256.New, []byte(r.WebhookSecret))
	mac.Write([]byte("60.{}"))
	equal(t, "the signature", lost.Signature(time.Unix(60, 0), []byte("{}")), fmt.Sprintf("t=60,v1=%x", mac.Sum(nil)))
}
