package httpapi_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/store/storetest"
	"parley/ui/httpapi"
)

// api is a server on loopback over a real engine, with a key for the user ana.
type api struct {
	*storetest.Fixture
	t      testing.TB
	server *httpapi.Server
	client *http.Client
	url    string
	key    header
	log    *lockedBuffer
	// stop shuts the server down, and returns what Serve did.
	stop func() error
}

func start(t testing.TB, options ...func(*httpapi.Config)) *api {
	t.Helper()
	return startWith(t, engine.ModelConfig{}, options...)
}

func startWith(t testing.TB, model engine.ModelConfig, options ...func(*httpapi.Config)) *api {
	t.Helper()
	a := &api{t: t, log: &lockedBuffer{}, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	a.Fixture = storetest.With(t, engine.Config{Model: model, Log: slog.New(slog.NewTextHandler(a.log, nil))})
	a.key = a.newKey("ana", "main")
	config := httpapi.Config{Engine: a.Engine, Version: "v1.2.3"}
	for _, option := range options {
		option(&config)
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	a.server, a.url = httpapi.New(config), config.URL(listener)
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- a.server.Serve(ctx, listener, time.Minute) }()
	a.stop = sync.OnceValue(func() error {
		cancel()
		return <-served
	})
	t.Cleanup(func() {
		a.client.CloseIdleConnections()
		if err := a.stop(); err != nil {
			t.Error(err)
		}
	})
	return a
}

// on returns the same server for a subtest.
func (a *api) on(t testing.TB) *api {
	same := *a
	same.t = t
	return &same
}

// must unwraps a result, as in must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// header is a name and a value. The zero header is none.
type header [2]string

func (h header) secret() string { return strings.TrimPrefix(h[1], "Bearer ") }

func (a *api) newKey(user, name string) header {
	a.t.Helper()
	_, key, err := a.Accounts.CreateKey(a.t.Context(), access.User(user), name, must(billing.ParseDollars(billing.DefaultKeyCap))(a.t))
	return header{"Authorization", "Bearer " + must(key, err)(a.t)}
}

// do makes a call such as "GET /v1/health".
func (a *api) do(line, body string, headers ...header) reply {
	a.t.Helper()
	return must(a.try(line, strings.NewReader(body), headers...))(a.t)
}

func (a *api) try(line string, body io.Reader, headers ...header) (reply, error) {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, a.url+path, body)
	if err != nil {
		return reply{}, err
	}
	for _, h := range headers {
		if h[0] == "Host" {
			request.Host = h[1]
		} else if h[0] != "" {
			request.Header.Set(h[0], h[1])
		}
	}
	response, err := a.client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return reply{t: a.t, line: line, status: response.StatusCode, header: response.Header, body: string(content)}, err
}

func (a *api) ok(line, body string, headers ...header) reply {
	a.t.Helper()
	return a.do(line, body, headers...).is(http.StatusOK)
}

// reply is read as a client that knows only the JSON would read it.
type reply struct {
	t          testing.TB
	line, body string
	status     int
	header     http.Header
}

// is also holds every error to its documented shape.
func (r reply) is(status int) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d: %.600s", r.line, r.status, status, r.body)
	}
	if status == http.StatusOK {
		return r
	}
	if kind := r.header.Get("Content-Type"); kind != "application/json" {
		r.t.Errorf("%s: the error is %s", r.line, kind)
	}
	if _, listed := r.find("detail.0"); listed {
		return r.has("detail.0", "loc msg type")
	}
	if detail, _ := r.find("detail"); detail == nil || detail == "" {
		r.t.Errorf("%s: the error has no detail: %s", r.line, r.body)
	}
	return r
}

// find follows a path such as "result.remaining.0".
func (r reply) find(path string) (value any, found bool) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.body), &value); err != nil {
		r.t.Fatalf("%s: %v in %.600s", r.line, err, r.body)
	}
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		switch parent := value.(type) {
		case map[string]any:
			value, found = parent[step]
		case []any:
			index, err := strconv.Atoi(step)
			if found = err == nil && index < len(parent); found {
				value = parent[index]
			}
		default:
			found = false
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}

// at returns text as it is, and any other value as JSON.
func (r reply) at(path string) string {
	r.t.Helper()
	value, found := r.find(path)
	if !found {
		r.t.Fatalf("%s: there is no %s in %.2000s", r.line, path, r.body)
	}
	if text, ok := value.(string); ok {
		return text
	}
	return string(must(json.Marshal(value))(r.t))
}

// with checks pairs of a path and its value.
func (r reply) with(pairs ...string) reply {
	r.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := r.at(pairs[i]); got != pairs[i+1] {
			r.t.Errorf("%s: %s is %.600s, want %s", r.line, pairs[i], got, pairs[i+1])
		}
	}
	return r
}

// has checks that the object at a path has each of the fields.
func (r reply) has(path, fields string) reply {
	r.t.Helper()
	for field := range strings.FieldsSeq(fields) {
		if _, found := r.find(path + "." + field); !found {
			r.t.Errorf("%s: there is no %s in %q: %.600s", r.line, field, path, r.at(path))
		}
	}
	return r
}

func (r reply) says(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Errorf("%s does not say %q: %.2000s", r.line, text, r.body)
		}
	}
	return r
}

func (r reply) hides(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.body, text) {
			r.t.Errorf("%s gives away %q: %.4000s", r.line, text, r.body)
		}
	}
	return r
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
	full   bool
}

// discard drops whatever is written from now on.
func (b *lockedBuffer) discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.full = true
}

func (b *lockedBuffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.full {
		return len(text), nil
	}
	return b.buffer.Write(text)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// eventually waits for something that another goroutine does.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
