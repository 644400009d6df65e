package httpapi_test

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"parley/ui/httpapi"
)

func TestBadJSONIsLocated(t *testing.T) {
	a := start(t)
	deep := func(open, shut string) string {
		return strings.Repeat(open, 50_000) + "1" + strings.Repeat(shut, 50_000)
	}
	for body, want := range map[string][2]string{
		``:                                 {`["body"]`, "empty"},
		`[]`:                               {`["body"]`, "expected an object"},
		`context=van`:                      {`["body"]`, "not valid JSON"},
		`{} {}`:                            {`["body"]`, "not valid JSON"},
		`{"context": "van"`:                {`["body"]`, "ends too soon"},
		"{\"context\": \"\xff\"}":          {`["body","context"]`, "UTF-8"},
		`{"kind": "plan", "kind": "deal"}`: {`["body","kind"]`, "twice"},
		`{"parties": [{"party_id": 7}]}`:   {`["body","parties",0,"party_id"]`, "text in quotes"},
		`{"visibilty": {}}`:                {`["body","visibilty"]`, "did you mean"},
		`{"type": "plan", "prefs": []}`:    {`["body","type"]`, "legacy"},
		`{"candidates": [{"facts": {"price": ` + deep("[", "]") + `}}]}`:   {`["body"]`, "nested too deeply"},
		`{"outcome_rules": [{"predicate": ` + deep(`{"not":`, "}") + `}]}`: {"", "nest"},
	} {
		got := a.do("POST /v1/decide", body, a.key).is(422).with("detail.0.loc.0", "body").says(want[1])
		if want[0] != "" {
			got.with("detail.0.loc", want[0])
		}
	}
	a.ok("POST /v1/decide", "\ufeff"+oneCall(), a.key, header{"Content-Type", "application/x-www-form-urlencoded"})
	a.do("POST /v1/decide", oneCall(), a.key, header{"Content-Encoding", "gzip"}).is(415)
}

// spaces is a body that never ends.
type spaces struct{ sent int }

func (s *spaces) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = ' '
	}
	s.sent += len(into)
	return len(into), nil
}

func TestABodyIsReadNoFurtherThanItHasToBe(t *testing.T) {
	a := start(t)
	r := a.open(invited)
	for name, tt := range map[string]struct {
		start, code        string
		declared           int64
		status, mostIsRead int
	}{
		"declared too large": {"", r.code("buyer").secret(), 16<<20 + 1, 413, 0},
		"endless":            {"", r.code("buyer").secret(), -1, 413, 16<<20 + 1},
		"malformed":          {"{]", r.code("buyer").secret(), -1, 422, 1 << 20},
		"from a stranger":    {"", "psc_0", -1, 403, 0},
	} {
		rest, recorder := &spaces{}, httptest.NewRecorder()
		body := io.MultiReader(strings.NewReader(tt.start), rest)
		request := httptest.NewRequest("PUT", "/v1/sessions/"+r.id()+"/parties/buyer?code="+tt.code, body)
		request.ContentLength = tt.declared
		a.server.ServeHTTP(recorder, request)
		got := reply{t: t, line: name, status: recorder.Code, header: recorder.Header(), body: recorder.Body.String()}.is(tt.status)
		if tt.status != 403 {
			got.with("detail.0.loc", `["body"]`)
		}
		if rest.sent > tt.mostIsRead {
			t.Errorf("%s: %d bytes were read", name, rest.sent)
		}
	}
}

func TestTheRouterAnswersInJSON(t *testing.T) {
	a := start(t)
	for _, path := range []string{"/", "/v1", "/v2/health", "/v1/sessions/", "/v1/preferences/1/pause"} {
		a.do("GET "+path, "").is(404)
	}
	if allowed := a.do("GET /v1/decide", "").is(405).header.Get("Allow"); allowed != "POST" {
		t.Errorf("Allow is %q", allowed)
	}
}

func TestAFailureOfTheServerIsLoggedAndNotShown(t *testing.T) {
	a := start(t)
	a.server.Mount("GET /panic", func(*http.Request) (any, error) { panic(fmt.Sprintf("no cell for %q", "my ceiling")) })
	a.server.Mount("GET /error", func(*http.Request) (any, error) { return nil, errors.New("the driver broke") })
	a.do("GET /panic", "").is(500).hides("no cell")
	a.do("GET /error", "").is(500).hides("driver")
	a.ok("GET /v1/health", "")
	eventually(t, "the log", func() bool { return strings.Count(a.log.String(), "level=ERROR") == 2 })
	reply{t: t, line: "the log", body: a.log.String()}.says("panic: no cell for", "server_test.go", "the driver broke").hides("my ceiling")
}

func TestSmallCallsPassWhileHeavyOnesWait(t *testing.T) {
	a := start(t)
	compiled := a.ok("POST /v1/compile", oneCall(), a.key)
	large := oneCall() + strings.Repeat(" ", 256<<10)
	freeOne := a.server.FillHeavyLane()

	a.do("POST /v1/solve", compiled.body, a.key).is(503)
	if a.do("POST /v1/decide", large, a.key).is(503).header.Get("Retry-After") == "" {
		t.Error("a busy server does not say when to try again")
	}
	a.ok("POST /v1/decide", oneCall(), a.key)

	freeOne()
	a.ok("POST /v1/solve", compiled.body, a.key)
	a.ok("POST /v1/decide", large, a.key)
}

func TestStoppingLetsACallInProgressFinish(t *testing.T) {
	a := start(t)
	entered, release := make(chan struct{}), make(chan struct{})
	a.server.Mount("GET /slow", func(r *http.Request) (any, error) {
		close(entered)
		<-release
		return "finished", r.Context().Err()
	})
	stopped := make(chan error, 1)
	go func() {
		<-entered
		go func() { stopped <- a.stop() }()
		for err := error(nil); err == nil; {
			_, err = a.try("GET /v1/health", nil)
		}
		close(release)
	}()
	a.ok("GET /slow", "").with("", "finished")
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestTLS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer lender.Close()
	a := start(t, func(c *httpapi.Config) { c.TLS = &tls.Config{Certificates: lender.TLS.Certificates} })
	a.client = lender.Client()
	if docs := a.open(invited).created.at("participant_docs_url"); !strings.HasPrefix(docs, "https://127.0.0.1:") {
		t.Errorf("the docs are at %s", docs)
	}
}
