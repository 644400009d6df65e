package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"parley/engine/access"
	"parley/ui/httpapi"
)

func TestAKeyIsTakenFromEitherHeader(t *testing.T) {
	a := start(t)
	key := a.key.secret()
	for _, sent := range []header{{"Authorization", "Bearer " + key}, {"Authorization", "bearer  " + key}, {"X-API-Key", key}} {
		a.ok("GET /v1/preferences", "", sent)
	}
	a.do("POST /v1/decide", oneCall()).is(401).says("missing")
	a.do("POST /v1/decide", oneCall(), header{"Authorization", key}).is(401).says("Bearer")
	a.do("POST /v1/decide", oneCall(), header{"X-API-Key", key + "0"}).is(401).says("invalid").hides(key)
}

func keyless(c *httpapi.Config) { c.Keyless = new(access.User("host")) }

func TestWithoutKeysOnlyLocalProgramsAreServed(t *testing.T) {
	a := start(t, keyless)
	a.ok("GET /v1/health", "").with("auth", "none")
	for _, sent := range []header{
		{}, {"Host", "localhost:8080"}, {"Host", "[::1]:8080"}, {"Origin", a.url}, {"Sec-Fetch-Site", "none"},
	} {
		a.ok("POST /v1/decide", oneCall(), sent)
	}
	for _, sent := range []header{
		{"Host", "rebound.example"}, {"Host", "localhost.example"}, {"Host", "127.0.0.1.example"}, {"Origin", "https://page.example"},
		{"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
		{"X-Forwarded-For", "192.0.2.1"}, {"Forwarded", "for=192.0.2.1"},
	} {
		a.do("POST /v1/decide", oneCall(), sent).is(403)
		a.do("GET /v1/preferences", "", sent).is(403)
	}
}

func TestWithoutKeysAKeyAndACodeStillCount(t *testing.T) {
	a := start(t, keyless)
	a.learn(access.User("host"))
	a.ok("GET /v1/preferences", "").with("data.items.0.user_id", "host")
	a.ok("GET /v1/preferences", "", a.key).with("data.total", "0")
	a.do("GET /v1/preferences", "", header{"X-API-Key", "psk_0"}).is(401)

	r := room{a, a.ok("POST /v1/sessions", object(vans, invited))}
	a.do(r.line("GET /record"), "").is(401)
	a.ok(r.line("GET /docs"), "").hides("You are")
	r.submitBoth()
}

func TestWrongCodesAreThrottled(t *testing.T) {
	a := start(t)
	r, other := a.open(invited), a.open(invited)
	held := a.ok("POST /v1/decide", oneCall(cheapest, signedOff), a.key)
	for line, right := range map[string]header{
		r.line("GET /result"): r.code("buyer"),
		"GET /v1/approvals/" + held.at("approval.decision_id"): {"X-Approval-Code", held.at("approval.approver_codes.manager")},
	} {
		for range httpapi.MissBurst {
			a.do(line, "", header{right[0], "wrong"}).is(403)
		}
		wait := a.do(line, "", right).is(429).header.Get("Retry-After")
		other.view("buyer")
		a.World.Advance(must(time.ParseDuration(wait + "s"))(t))
		a.ok(line, "", right)
	}
}

func TestBeingRefusedWithTheRightCodeIsNoMiss(t *testing.T) {
	r := start(t).open(invited)
	for range httpapi.MissBurst + 1 {
		r.as("buyer", "GET /record", "").is(403)
	}
}

func TestTheLogHoldsNoKeyCodeOrText(t *testing.T) {
	a := start(t)
	r := a.open(invited)
	code := r.code("buyer").secret()
	r.submitBoth()
	a.ok(r.line("GET /result?code="+code), "")
	a.do("GET /v1/sessions/"+code, "", r.code("buyer")).is(404)
	a.do("GET /"+code, "").is(404)
	a.do(code+" /v1/health", "").is(405)
	a.do("GET /v1/preferences?state=hush", "", a.key).is(422).says("hush")
	a.do("POST /v1/decide", `{"hush": 1}`, a.key).is(422).says("hush")
	if err := a.stop(); err != nil {
		t.Fatal(err)
	}
	log := reply{t: t, line: "the log", body: a.log.String()}
	log.hides("psk_", "psc_", "hush", "31,777", "van", "buyer").says(`route="GET /v1/sessions/{id}/result" status=200`, "key_id=key_")
	if lines := strings.Count(log.body, "msg=request"); lines != 9 {
		t.Errorf("%d requests are logged, want 9:\n%s", lines, log.body)
	}
}
