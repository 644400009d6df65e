package httpapi_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"parley/engine/access"
)

// stage is everything that a route can be tried on: a preference of each state, a stored problem, a decision that waits
// for sign-off, and a session with one participant of each role.
type stage struct {
	room
	ids     *strings.Replacer
	callers map[string]header
}

// The columns of the matrix. The first five have no part in the session; "other" is another user's key.
const roles = "nobody badkey badcode key other initiator buyer seller host observer manager signer"

// TestEveryRouteAsEveryRole has a row for each route and a status for each of the roles.
func TestEveryRouteAsEveryRole(t *testing.T) {
	const (
		approve  = `{"decision": "approve", "note": "fine"}`
		option   = `"candidates": [{"candidate_id": "panel", "facts": {"price": 40000}}]`
		revision = `{"content_hash": "{hash}", "revision": {"base_version": 1, "ops": [{"op": "remove_candidate", "candidate_id": "basic"}]}}`

		anyKey       = "401 401 401 200 200 401 401 401 401 401 401 401"
		ownKey       = "401 401 401 200 404 401 401 401 401 401 401 401"
		signerOnly   = "401 401 403 401 401 403 403 403 403 403 403 200"
		participants = "401 401 403 401 401 200 200 200 200 200 200 403"
		adders       = "401 401 403 401 401 200 200 200 403 403 403 403"
		initiator    = "401 401 403 401 401 200 403 403 403 403 403 403"
	)
	matrix := []struct{ pattern, id, body, want string }{
		{"GET /v1/health", "", "", "200 200 200 200 200 200 200 200 200 200 200 200"},
		{"GET /v1/preferences", "", "", anyKey},
		{"GET /v1/preferences/{id}", "{proposed}", "", ownKey},
		{"POST /v1/preferences/{id}/approve", "{proposed}", "", ownKey},
		{"POST /v1/preferences/{id}/reject", "{proposed}", "", ownKey},
		{"POST /v1/preferences/{id}/deprecate", "{active}", "", ownKey},
		{"POST /v1/preferences/{id}/undo", "{active}", "", ownKey},
		{"POST /v1/decide", "", oneCall(), anyKey},
		{"POST /v1/compile", "", oneCall(), anyKey},
		{"POST /v1/solve", "", `{"content_hash": "{hash}"}`, ownKey},
		{"POST /v1/revise", "", revision, ownKey},
		{"GET /v1/problems/{content_hash}", "", "", ownKey},
		{"GET /v1/approvals/{decision_id}", "", "", signerOnly},
		{"POST /v1/approvals/{decision_id}/{approval_id}", "", approve, signerOnly},
		{"POST /v1/sessions", "", object(vans, invited), anyKey},
		{"GET /v1/sessions/{id}", "{session}", "", participants},
		{"POST /v1/sessions/{id}/join", "{session}", "", participants},
		{"POST /v1/sessions/{id}/decline", "{session}", `{"reason": "sold"}`, participants},
		{"PUT /v1/sessions/{id}/parties/{party_id}", "{session}", object(evidence(buyerSays)), "401 401 403 401 401 200 200 403 200 403 403 403"},
		{"POST /v1/sessions/{id}/candidates", "{session}", object(option), adders},
		{"POST /v1/sessions/{id}/search-results", "{session}", object(`"search_request_id": "{search}"`, option), adders},
		{"POST /v1/sessions/{id}/decide", "{session}", "", initiator},
		{"GET /v1/sessions/{id}/result", "{session}", "", participants},
		{"GET /v1/sessions/{id}/record", "{session}", "", "401 401 403 401 401 200 403 403 403 200 403 403"},
		{"GET /v1/sessions/{id}/docs", "{session}", "", "200 200 403 200 200 200 200 200 200 200 200 403"},
		{"POST /v1/sessions/{id}/approvals/{approval_id}", "{session}", approve, "401 401 403 401 401 403 403 403 403 403 200 403"},
		{"POST /v1/sessions/{id}/next", "{session}", "", initiator},
	}
	a := start(t)
	var patterns []string
	for _, row := range matrix {
		patterns = append(patterns, row.pattern)
		t.Run(row.pattern, func(t *testing.T) {
			s := a.on(t).stage(row.pattern)
			for column, role := range strings.Fields(roles) {
				want := must(strconv.Atoi(strings.Fields(row.want)[column]))(t)
				caller := s.callers[role]
				if strings.Contains(row.pattern, " /v1/approvals") && caller[0] == "X-Session-Code" {
					caller[0] = "X-Approval-Code"
				}
				got := s.do(s.ids.Replace(strings.Replace(row.pattern, "{id}", row.id, 1)), s.ids.Replace(row.body), caller)
				got.line += " as " + role
				if got.is(want); want == 200 && !strings.HasPrefix(row.pattern, "GET") {
					s = a.on(t).stage(row.pattern)
				}
			}
		})
	}
	if served := a.server.Patterns(); !slices.Equal(served, patterns) {
		t.Errorf("the server's routes are\n%s", strings.Join(served, "\n"))
	}
}

// stage sets up afresh, under users of its own, so that no row depends on another.
func (a *api) stage(pattern string) stage {
	user := a.Env.ID("user_")
	a.key = a.newKey(user, user)
	r := a.open(invited, cheapest, signedOff, `"relay": true, "options": {"sources": ["supplied", "harness_search"]}`,
		`"host": {"participant_id": "host"}, "observers": [{"participant_id": "observer"}], "approvers": [{"participant_id": "manager"}]`)
	r.submitBoth()
	held := a.ok("POST /v1/decide", oneCall(cheapest, signedOff), a.key)
	approval := held.at("approval.requests.0.approval_id")
	if strings.Contains(pattern, "/sessions/") {
		approval = r.view("manager").at("approval.requests.0.approval_id")
	}
	if strings.HasSuffix(pattern, "/next") {
		r.as("manager", "POST /approvals/"+approval, `{"decision": "approve"}`).is(200)
	}
	active, proposed := a.learn(access.User(user))
	s := stage{room: r, callers: map[string]header{
		"badkey": {"X-API-Key", "psk_0"}, "badcode": {"X-Session-Code", "psc_0"}, "key": a.key, "other": a.newKey("bo", "other "+user),
		"signer": {"X-Session-Code", held.at("approval.approver_codes.manager")},
	}}
	for _, participant := range []string{"initiator", "buyer", "seller", "host", "observer", "manager"} {
		s.callers[participant] = r.code(participant)
	}
	hash := held.at("compile.content_hash")
	s.ids = strings.NewReplacer("{active}", active, "{proposed}", proposed, "{hash}", hash, "{content_hash}", hash, "{session}", r.id(),
		"{decision_id}", held.at("approval.decision_id"), "{approval_id}", approval, "{party_id}", "buyer",
		"{search}", r.created.at("search_requests.0.search_request_id"))
	return s
}
