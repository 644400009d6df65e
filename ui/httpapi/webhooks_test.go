package httpapi_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/ui/httpapi/delivery"
)

// hook names a host that is on the receiver's certificate. It is never looked up.
const hook = `"webhook": {"url": "https://example.com/in/token"}`

// receiver is a caller's server, on loopback.
type receiver struct {
	t      *testing.T
	server *httptest.Server
	got    chan reply
	// drain stops the sender, once it has finished with the notices that it holds.
	drain func()
}

// receive starts a sender whose network resolves every name to the given address, and connects only to the receiver.
func (a *api) receive(t *testing.T, resolved string, answer http.HandlerFunc) *receiver {
	r := &receiver{t: t, got: make(chan reply, 100)}
	r.server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.got <- reply{t: t, line: request.Method + " " + request.URL.Path, header: request.Header, body: string(body)}
		answer(w, request)
	}))
	t.Cleanup(r.server.Close)
	network := delivery.Network{
		Roots: x509.NewCertPool(),
		Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(resolved)}, nil
		},
		Dial: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("tcp", r.server.Listener.Addr().String())
		},
	}
	network.Roots.AddCert(r.server.Certificate())
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := delivery.New(a.Webhooks, a.Changes, a.Env, network).Run(ctx); err != nil {
			t.Error(err)
		}
	})
	r.drain = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(r.drain)
	return r
}

// public passes the check of addresses; nothing is sent to it.
const public = "11.0.0.1"

func accept(http.ResponseWriter, *http.Request) {}

// expect checks the next notices, and their signatures as a receiver would.
func (r *receiver) expect(secret, events string) (last reply) {
	r.t.Helper()
	for event := range strings.FieldsSeq(events) {
		select {
		case last = <-r.got:
		case <-time.After(time.Minute):
			r.t.Fatalf("%s never came", event)
		}
		if fields, _ := last.with("event", event).has("", "status at actor").find(""); len(fields.(map[string]any)) != 5 {
			r.t.Errorf("a notice holds more than its ids: %s", last.body)
		}
		const sentAt = 1803902400 // the fixture's clock
		mac := hmac.New(sha256.New, []byte(secret))
		fmt.Fprintf(mac, "%d.%s", sentAt, last.body)
		if got, want := last.header.Get("PrefSift-Signature"), fmt.Sprintf("t=%d,v1=%x", sentAt, mac.Sum(nil)); got != want {
			r.t.Errorf("%s is signed %s, want %s", event, got, want)
		}
	}
	return last
}

func (r *receiver) expectNoMore() {
	r.t.Helper()
	if r.drain(); len(r.got) > 0 {
		r.t.Errorf("there was also %+v", <-r.got)
	}
}

func TestASessionTellsOfAllTenEventsInOrder(t *testing.T) {
	a := start(t)
	receiver := a.receive(t, public, accept)
	r := a.open(invited, cheapest, hook, `"approvers": [{"participant_id": "manager"}]`,
		`"approvals": [{"party_id": "seller", "approver": "manager", "within_pct": 10}]`)
	secret := r.created.at("webhook_secret")
	answer := func(request, decision string) {
		id := r.view("manager").at("approval.requests." + request + ".approval_id")
		r.as("manager", "POST /approvals/"+id, `{"decision": "`+decision+`"}`).is(200)
	}

	r.as("buyer", "POST /join", "").is(200)
	receiver.expect(secret, "joined").with("session_id", r.id(), "actor", "buyer", "status", "collecting")
	r.submitBoth()
	answer("0", "reject")
	answer("1", "approve")
	receiver.expect(secret, "submitted submitted awaiting_approval rejected awaiting_approval approved decided").with("status", "decided")
	r.submit("seller", "At least $20,000")
	r.as("buyer", "POST /decline", `{"reason": "found another"}`).is(200)
	receiver.expect(secret, "resubmitted redecided declined ended").with("status", "ended")
	receiver.expectNoMore()
}

func TestADecisionTellsOfTheEventsThatWereAskedFor(t *testing.T) {
	a := start(t)
	held := a.ok("POST /v1/decide", oneCall(cheapest, signedOff,
		`"webhook": {"url": "https://example.com/in", "events": ["awaiting_approval", "decided"]}`), a.key)
	id := held.at("approval.decision_id")
	a.ok("POST /v1/approvals/"+id+"/"+held.at("approval.requests.0.approval_id"), `{"decision": "approve"}`,
		header{"X-Approval-Code", held.at("approval.approver_codes.manager")})

	// The notices were made while no sender ran.
	receiver := a.receive(t, public, accept)
	receiver.expect(held.at("approval.webhook_secret"), "awaiting_approval decided").with("decision_id", id, "actor", "manager")
	receiver.expectNoMore()
}

func TestARedirectIsAFailureAndAFailureIsTriedOnceMore(t *testing.T) {
	t.Parallel()
	a := start(t)
	receiver := a.receive(t, public, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	})
	r := a.open(invited, hook)
	r.as("buyer", "POST /join", "").is(200)
	if retry := receiver.expect(r.created.at("webhook_secret"), "joined joined"); retry.line != "POST /in/token" {
		t.Errorf("the second attempt was %s", retry.line)
	}
	receiver.expectNoMore()
	reply{t: t, line: "the log", body: a.log.String()}.says("was not delivered", "307").hides("token")
	a.World.Advance(time.Hour)
	if left := must(a.Webhooks.Claim(t.Context(), 1, time.Second))(t); len(left) > 0 {
		t.Errorf("the notice is still in the outbox: %+v", left)
	}
}

func TestAReceiverThatHangsHoldsUpNoCallAndNoOtherSession(t *testing.T) {
	a := start(t)
	release := make(chan struct{})
	defer close(release)
	receiver := a.receive(t, public, func(http.ResponseWriter, *http.Request) { <-release })
	stuck, other := a.open(invited, hook), a.open(invited, hook)
	stuck.as("buyer", "POST /join", "").is(200)
	receiver.expect(stuck.created.at("webhook_secret"), "joined")

	other.as("seller", "POST /join", "").is(200)
	receiver.expect(other.created.at("webhook_secret"), "joined").with("session_id", other.id())
	stuck.submitBoth()
}

func TestAHookMustBePublicAndHTTPS(t *testing.T) {
	a := start(t)
	for _, url := range []string{"http://example.com", "example.com", "https://localhost", "https://10.0.0.1/in", "https://[::1]:8443"} {
		a.do("POST /v1/sessions", object(vans, invited, `"webhook": {"url": "`+url+`"}`), a.key).is(422).
			with("detail.0.loc", `["body","webhook","url"]`)
	}
	receiver := a.receive(t, "127.0.0.1", accept)
	a.open(invited, hook).as("buyer", "POST /join", "").is(200)
	eventually(t, "the refusal", func() bool { return strings.Contains(a.log.String(), "private or local") })
	receiver.expectNoMore()
}
