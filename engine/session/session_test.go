package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/session"
	"parley/store/storetest"
)

func TestASessionDecidesOnceEverySideIsInAndAfterEachChange(t *testing.T) {
	r := open(t, bikes, twoSides, lightest)
	welcome := must(r.Sessions.Join(t.Context(), session.Pass{Code: r.Codes["ana"]}))(t)
	equal(t, "the session that the code alone finds", welcome.SessionID, r.SessionID)
	holds(t, fmt.Sprint(welcome.Next), "PUT /v1/sessions/"+r.SessionID+"/parties/ana")

	equal(t, "who is awaited", fmt.Sprint(r.say("ana", "lower weight is better").WaitingFor), "[bo]")
	equal(t, "the early pick", r.pick("ana"), "no result")
	receipt := r.say("bo", "price at most $500, cheaper is better", "it must have a bell")
	equal(t, "the status", receipt.Status, session.Decided)
	equal(t, "the rules read", len(receipt.Compiled.Rules), 2)
	equal(t, "what was not read", len(receipt.Unsupported), 1)
	equal(t, "the pick", r.pick("mia"), "alloy")
	holds(t, asJSON(t, r.report("bo")), "$900 is over your $500 limit")
	holds(t, asJSON(t, r.report("ana")), "doesn't fit the buyer")

	r.say("bo", "price at most $1000")
	equal(t, "the pick after a resubmission", r.pick("ana"), "carbon")
	must(r.add("ana", `{"candidate_id": "ti", "facts": {"price": 950, "weight": 7}}`))(t)
	r.Restart(t)
	equal(t, "the pick after a new option and a restart", r.pick("bo"), "ti")
	equal(t, "the record", r.events(), "created joined submitted submitted decided resubmitted redecided added_options redecided")
}

func TestEachWrongPassHasItsOwnFault(t *testing.T) {
	r := open(t, bikes, twoSides)
	other := openIn(t, r.Fixture, bikes, twoSides)
	status := func(pass session.Pass) error { return failure(r.Sessions.Status(t.Context(), pass)) }
	refused(t, status(session.Pass{SessionID: "ses_none", Code: r.Codes["ana"]}), fault.NotFound, "no session")
	refused(t, status(session.Pass{SessionID: r.SessionID}), fault.Unauthenticated, "session code")
	refused(t, status(session.Pass{SessionID: r.SessionID, Code: "psc_0000"}), fault.Forbidden, "code is wrong")
	refused(t, status(session.Pass{SessionID: r.SessionID, Code: other.Codes["ana"]}), fault.Forbidden, "code is wrong")
	refused(t, status(session.Pass{SessionID: r.SessionID, Actor: access.User("eve")}), fault.Forbidden, "not in that session")

	submit := func(by, side string) error {
		return failure(r.Sessions.Submit(t.Context(), r.as(by), side, saying("cheap")))
	}
	refused(t, submit("ana", "bo"), fault.Forbidden, "only Bo")
	refused(t, submit("mia", "bo"), fault.Forbidden, "relay")
	refused(t, submit("ana", "cy"), fault.NotFound, `no side "cy"`)
	refused(t, failure(r.Sessions.Decide(t.Context(), r.as("ana"))), fault.Forbidden, "only Mia")
	refused(t, failure(r.Sessions.Record(t.Context(), r.as("ana"))), fault.Forbidden, "not open to you")
	refused(t, failure(r.Sessions.Next(t.Context(), r.as("mia"), session.Round{})), fault.Conflict, "not decided")
}

func TestNoCodeOrSecretIsStored(t *testing.T) {
	r := open(t, bikes, twoSides, `"webhook": {"url": "https://hooks.example/in"}`)
	r.settle()
	for _, file := range must(filepath.Glob(r.Path + "*"))(t) {
		lacks(t, string(must(os.ReadFile(file))(t)), "psc_", "whsec_")
	}
}

func TestARequestIsRefusedAtItsFault(t *testing.T) {
	f := storetest.New(t)
	const side = `"initiator": {"party_id": "mia"}, "parties": [{"party_id": "bo"}]`
	for members, want := range map[string]string{
		`"kind": "plan"`:                                                      "parties: a session needs at least one side",
		side + `, "relay": true`:                                              "relay: relaying is refused",
		side + `, "observers": ["bo"]`:                                        "observers[0]",
		side + `, "required_parties": ["bob"]`:                                "required_parties[0]",
		side + `, "deadline": "2027-03-05T17:00:00"`:                          "deadline: ",
		side + `, "payer": "cy"`:                                              "payer: ",
		side + `, "kind": "auction"`:                                          "kind: ",
		side + `, "visibility": {"result": ["observer"]}`:                     "visibility.result[0]",
		side + `, "options": {"who_can_add": ["party"]}`:                      "options.who_can_add[0]",
		side + `, "webhook": {"url": "http://hooks.example"}`:                 "webhook.url",
		side + `, "prior_session_id": "ses_1"`:                                "prior_session_code",
		side + `, "selection_rules": [{"step": "prefer"}]`:                    "selection_rules[0]",
		side + `, "approvals": [{"party_id": "bo", "approver": "dee"}]`:       "approvals[0].approver",
		side + `, "approvals": [{"party_id": "bo", "approver": "initiator"}]`: "is another side",
		`"initiator": {"party": {"party_id": "mia", "evidence": [{"kind": "explicit"}, {"kind": "quote"}]}}`: "initiator.party.evidence[1].kind",
	} {
		refused(t, failure(f.Sessions.Create(t.Context(), access.User("mia"), request(t, bikes, members))), fault.Invalid, want)
	}
	equal(t, "the sessions made", len(must(f.Sessions.List(t.Context(), access.User("mia")))(t)), 0)
}

func TestDeclining(t *testing.T) {
	const three = `"initiator": {"participant_id": "mia"}, "observers": ["oz"],
		"parties": [{"party_id": "ana"}, {"party_id": "bo", "required": false}]`
	decline := func(r room, id string) session.Status {
		return must(r.Sessions.Decline(t.Context(), r.as(id), session.Declining{Reason: "away"}))(t).Status
	}
	r := open(t, bikes, three, lightest)
	r.settle()
	equal(t, "the status without an observer", decline(r, "oz"), session.Decided)
	equal(t, "the status without an optional side", decline(r, "bo"), session.Decided)
	equal(t, "the pick without its limit", r.pick("ana"), "carbon")
	equal(t, "the pick for one who left", r.pick("bo"), "no result")
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("bo"), "bo", saying())), fault.Conflict, "you declined")
	equal(t, "the status without a required side", decline(r, "ana"), session.Ended)
	refused(t, failure(r.add("mia", `{"candidate_id": "x"}`)), fault.Conflict, "ended, because ana declined")
	equal(t, "the pick of an ended session", r.pick("mia"), "no result")

	r = openIn(t, r.Fixture, bikes, three)
	equal(t, "the status without the initiator", decline(r, "mia"), session.Closed)
	refused(t, failure(r.Sessions.Join(t.Context(), r.as("ana"))), fault.Conflict, "closed it")
}

func TestTheInitiatorDecidesWithoutASideOnlyAfterTheDeadline(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, `"deadline": "2027-03-01T06:00:00-08:00"`)
	r.say("ana", "lower weight is better")
	refused(t, failure(r.Sessions.Decide(t.Context(), r.as("mia"))), fault.Conflict, "still waiting for Bo")
	r.World.Advance(2 * time.Hour)
	view := must(r.Sessions.Decide(t.Context(), r.as("mia")))(t)
	holds(t, view.Explained.Summary(), "without Bo", "Go with Carbon")
	equal(t, "the record", r.events(), "created submitted decided_after_deadline decided")
	r.say("bo", "price at most $500")
	equal(t, "the pick once the late side is in", r.pick("ana"), "alloy")

	r = openIn(t, r.Fixture, bikes, twoSides)
	refused(t, failure(r.Sessions.Decide(t.Context(), r.as("mia"))), fault.Conflict, "no deadline")
}

func TestAHostRelaysWithoutBeingShownTheSides(t *testing.T) {
	r := open(t, bikes, lightest, `"relay": true, "host": "hal", "parties": [{"party_id": "bo"}],
		"initiator": {"participant_id": "mia", "party": {"party_id": "ana", "evidence": [{"kind": "explicit", "text": "lower weight"}]}}`)
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("mia"), "bo", saying("cheap"))), fault.Forbidden, "only bo")
	must(r.Sessions.Submit(t.Context(), r.as("hal"), "bo", saying("price at most $512")))(t)
	equal(t, "the pick", r.pick("hal"), "alloy")
	lacks(t, asJSON(t, r.report("hal").Limits)+asJSON(t, r.report("mia").Explanation), "512")
	holds(t, asJSON(t, r.report("bo").Limits), "512")
}

func TestTwoSidesMayUseOneRuleID(t *testing.T) {
	r := open(t, bikes, twoSides, lightest)
	for id, most := range map[string]int{"ana": 950, "bo": 500} {
		must(r.Sessions.Submit(t.Context(), r.as(id), id, decode[session.Submission](t, fmt.Sprintf(`{"evidence": [{"kind": "structured",
			"rules": [{"rule_id": "budget", "kind": "limit", "predicate": {"attribute_id": "price", "op": "le", "value": %d}}]}]}`, most))))(t)
	}
	equal(t, "the pick", r.pick("ana"), "alloy")
	equal(t, "the rule's id", r.report("bo").Limits["bo"][0].ID, "budget")
}

func TestAUserNeedsTheCodeOnce(t *testing.T) {
	r := open(t, bikes, twoSides)
	ana := access.User("ana")
	must(r.Sessions.Enter(t.Context(), ana, r.Codes["ana"]))(t)
	pass := must(r.Sessions.Find(t.Context(), ana, "shared BIKE"))(t)
	equal(t, "who the user is", must(r.Sessions.Status(t.Context(), pass))(t).You.ID, "ana")
	refused(t, failure(r.Sessions.Enter(t.Context(), access.User("mia"), r.Codes["bo"])), fault.Conflict, "you are in this session as Mia")

	refused(t, failure(r.Sessions.Reinvite(t.Context(), r.as("mia"), "Ana")), fault.Conflict, "only they")
	refused(t, failure(r.Sessions.Reinvite(t.Context(), pass, "Bo")), fault.Forbidden, "only Mia")
	fresh := must(r.Sessions.Reinvite(t.Context(), r.as("mia"), "Bo"))(t)
	refused(t, failure(r.Sessions.Join(t.Context(), r.as("bo"))), fault.Forbidden, "replaced")
	must(r.Sessions.Join(t.Context(), session.Pass{Code: fresh.Code}))(t)

	// Someone else who had the code is shut out when its owner replaces it.
	thief, _, err := r.Sessions.Guest(t.Context(), r.Codes["ana"])
	must(thief, err)(t)
	must(r.Sessions.Reinvite(t.Context(), pass, "me"))(t)
	refused(t, failure(r.Sessions.Status(t.Context(), thief)), fault.Forbidden, "not in that session")
	must(r.Sessions.Status(t.Context(), pass))(t)
}

func TestAnInvitationIsThreeSentencesWithTheLinesToPaste(t *testing.T) {
	f := storetest.New(t)
	must(0, f.Sessions.Advertise(t.Context(), session.SSHAddress, "parley.example:2222"))(t)
	must(0, f.Sessions.Advertise(t.Context(), session.HTTPAddress, "https://parley.example/"))(t)
	r := openIn(t, f, bikes, twoSides)
	invitation, code := r.Invitations["bo"], r.Codes["bo"]
	equal(t, "the invitations", len(r.Invitations), 2)
	equal(t, "the SSH line", invitation.SSHLine, "ssh -t -p 2222 parley.example join "+code)
	equal(t, "the docs", invitation.DocsURL, "https://parley.example/v1/sessions/"+r.SessionID+"/docs")
	equal(t, "the text", invitation.Text, "Mia invites you, Bo, to take part in a decision on “A shared bike”. "+
		"You state your own limits, which are shown to nobody else, and Parley finds the options that fit everyone. "+
		"To join, type /session join "+code+" in Parley, or run "+invitation.SSHLine+" in a terminal, "+
		"or POST to https://parley.example/v1/sessions/"+r.SessionID+"/join with that code as X-Session-Code.")
}

func TestNextRemembersWhoLost(t *testing.T) {
	const rota = `"attributes": [
			{"attribute_id": "hours_ana", "type": "integer", "belongs_to": "ana", "measure": "hours"},
			{"attribute_id": "hours_bo", "type": "integer", "belongs_to": "bo", "measure": "hours"}],
		"candidates": [{"candidate_id": "ana_cooks", "facts": {"hours_ana": 3, "hours_bo": 1}},
			{"candidate_id": "bo_cooks", "facts": {"hours_ana": 1, "hours_bo": 3}}],
		"selection_rules": [{"step": "priority_by_history", "measure": "hours"}, {"step": "stable_id"}]`
	decided := func(r room) string {
		r.say("ana")
		r.say("bo")
		return r.pick("ana")
	}
	first := open(t, rota, twoSides)
	must(first.Sessions.Enter(t.Context(), access.User("bo"), first.Codes["bo"]))(t)
	equal(t, "the first pick", decided(first), "ana_cooks")

	second := room{first.Fixture, must(first.Sessions.Next(t.Context(), first.as("mia"), session.Round{Context: "Week 2"}))(t), t}
	refused(t, failure(first.Sessions.Join(t.Context(), session.Pass{SessionID: second.SessionID, Code: first.Codes["bo"]})),
		fault.Forbidden, "wrong")
	equal(t, "the second pick", decided(second), "bo_cooks")
	equal(t, "the link", first.report("bo").NextSessionID, second.SessionID)
	equal(t, "the session that Bo comes back to", must(first.Sessions.Find(t.Context(), access.User("bo"), ""))(t).SessionID, second.SessionID)
	holds(t, asJSON(t, must(second.Sessions.Record(t.Context(), second.as("mia")))(t).History), `"lost":["ana"]`, `"hours_ana":3`)

	third := openIn(t, first.Fixture, rota, twoSides,
		fmt.Sprintf(`"prior_session_id": %q, "prior_session_code": %q`, second.SessionID, second.Codes["bo"]))
	equal(t, "the third pick", decided(third), "ana_cooks")
	equal(t, "the rounds before it", len(must(third.Sessions.View(t.Context(), third.as("ana")))(t).History), 2)
}
