package httpapi_test

import (
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/llm/llmtest"
	"parley/engine/session"
	"parley/engine/wire"
)

func TestAKeyAtItsCapReadsNothingMore(t *testing.T) {
	a := start(t)
	r := a.open(invited)
	hash := a.ok("POST /v1/compile", oneCall(), a.key).at("content_hash")
	must(a.Accounts.SetCap(t.Context(), access.User("ana"), "main", billing.Dollars{}))(t)

	a.do("POST /v1/decide", oneCall(), a.key).is(402)
	a.do("POST /v1/compile", oneCall(), a.key).is(402)
	r.as("buyer", "PUT /parties/buyer", object(evidence(buyerSays))).is(402)
	a.ok("POST /v1/solve", `{"content_hash": "`+hash+`"}`, a.key)
}

func TestARevokedKeyIsInvalidAndItsSessionsReadNothingMore(t *testing.T) {
	a := start(t)
	r := a.open(invited)
	must(a.Accounts.Revoke(t.Context(), access.User("ana"), "main"))(t)

	a.do("POST /v1/decide", oneCall(), a.key).is(401)
	a.do(r.line("PUT /parties/buyer"), object(evidence(buyerSays)), r.code("buyer"), a.key).is(402).says("revoked")
	r.view("buyer").with("status", "collecting")
}

func TestAFailingModelIsUnavailableAndOnlyTheHostIsToldWhy(t *testing.T) {
	mock := llmtest.New(t)
	mock.On("side", llmtest.Status(400, `{"error": {"message": "the organisation acme is suspended"}}`))
	a := startWith(t, engine.ModelConfig{Config: mock.Config()})
	r := a.open(invited)
	r.as("buyer", "PUT /parties/buyer", object(evidence(buyerSays))).is(503).hides("acme", "127.0.0.1")
	r.view("buyer").with("waiting_for", `["buyer","seller"]`)
	eventually(t, "the reason in the log", func() bool { return strings.Contains(a.log.String(), "acme is suspended") })
}

func TestAGuestSpendsNothingInASessionThatNoKeyPaysFor(t *testing.T) {
	mock := llmtest.New(t)
	a := startWith(t, engine.ModelConfig{Config: mock.Config()})
	var request session.Request
	if err := wire.Unmarshal([]byte(object(vans, invited)), &request); err != nil {
		t.Fatal(err)
	}
	made := must(a.Sessions.Create(t.Context(), access.User("host"), &request))(t)
	a.ok("PUT /v1/sessions/"+made.SessionID+"/parties/buyer", object(evidence(buyerSays)), header{"X-Session-Code", made.Codes["buyer"]}).
		with("billed.calls", "0").has("compiled.rules.0", "predicate")
}
