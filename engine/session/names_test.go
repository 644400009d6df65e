package session_test

import (
	"testing"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/session"
)

func TestANameThatIsBothAParticipantAndAGroupIsRefused(t *testing.T) {
	const sides = `"parties": ["host", "all", "guest"], "host": "mediator"`
	r := open(t, bikes, sides)
	for _, member := range []string{
		`"visibility": {"grants": [{"to": "all", "see": ["limits"]}]}`,
		`"visibility": {"raw_inputs": ["host"]}`,
		`"options": {"who_can_add": ["host"]}`,
	} {
		_, err := r.Sessions.Create(t.Context(), access.User("mia"), request(t, bikes, sides, member))
		refused(t, err, fault.Invalid, "both a participant and a group")
	}
	forOne := decode[session.Submission](t,
		`{"evidence": [{"kind": "explicit", "text": "at most $400", "visibility": "named", "visible_to": ["all"]}]}`)
	refused(t, failure(r.Sessions.Submit(t.Context(), r.as("guest"), "guest", forOne)), fault.Invalid, "evidence[0].visible_to[0]")

	open(t, bikes, `"parties": ["ana"], "host": {}, "visibility": {"record": ["host", "initiator"]}`)
}

func TestAnApproverCalledAllOpensNothingToOthers(t *testing.T) {
	r := open(t, bikes, twoSides, lightest, `"approvers": ["all"], "approvals": [{"party_id": "bo", "approver": "all"}]`)
	r.settle()
	if asked := r.report("all").Approval.Requests; len(asked) != 1 || len(asked[0].Near) != 1 {
		t.Errorf("the approver was not told the limit: %+v", asked)
	}
	if told := must(r.Sessions.Record(t.Context(), r.as("mia")))(t).Approvals; len(told) != 1 || told[0].Reason != "" {
		t.Errorf("the initiator was told %+v", told)
	}
}
