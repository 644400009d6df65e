package sshd_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"parley/engine"
	"parley/store"
	"parley/store/storetest"
	"parley/ui/sshd"
	"parley/ui/tui/tuitest"
)

// host is a running server on loopback.
type host struct {
	*storetest.Fixture
	t         testing.TB
	address   string
	hostKey   gossh.PublicKey
	keysFile  string
	log       *logBuffer
	sandboxes atomic.Int32
	// stop shuts the server down, and returns when it has.
	stop func()
}

func serve(t testing.TB, adjust ...func(*sshd.Config)) *host {
	t.Helper()
	return serveFrom(t, storetest.New(t), adjust...)
}

func serveFrom(t testing.TB, fixture *storetest.Fixture, adjust ...func(*sshd.Config)) *host {
	t.Helper()
	h := &host{Fixture: fixture, t: t, keysFile: filepath.Join(t.TempDir(), "authorized_keys"), log: &logBuffer{}}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	key, log := newKey(t), slog.New(slog.NewTextHandler(h.log, nil))
	h.address, h.hostKey, h.Env.Log = listener.Addr().String(), key.PublicKey(), log
	config := sshd.Config{
		Engine: h.Engine, Sandbox: h.sandbox, HostKey: key, Keys: sshd.NewAuthorizedKeys(h.keysFile, log), PublicAddress: h.address, Log: log,
	}
	for _, change := range adjust {
		change(&config)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- sshd.Serve(ctx, listener, config) }()
	h.stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-served)
	})
	t.Cleanup(h.stop)
	return h
}

func withDemo(config *sshd.Config) { config.Demo = true }

func withLimits(limits sshd.Limits) func(*sshd.Config) {
	return func(config *sshd.Config) { config.Limits = limits }
}

func (h *host) sandbox(ctx context.Context) (*engine.Engine, func(), error) {
	db, err := store.Open(ctx, filepath.Join(h.t.TempDir(), "demo.db"), h.World.Env())
	if err != nil {
		return nil, nil, err
	}
	started, err := engine.New(ctx, db.Stores(), h.World.Env(), engine.Config{})
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	h.sandboxes.Add(1)
	return started, func() {
		_ = db.Close()
		h.sandboxes.Add(-1)
	}, nil
}

// admit adds a new key to the authorized keys.
func (h *host) admit(comment string) gossh.Signer {
	key := newKey(h.t)
	before, _ := os.ReadFile(h.keysFile)
	h.list(string(before) + keyLine(key) + " " + comment + "\n")
	return key
}

func (h *host) list(text string) { must(h.t, os.WriteFile(h.keysFile, []byte(text), 0o600)) }

func newKey(t testing.TB) gossh.Signer {
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	key, err := gossh.NewSignerFromKey(private)
	must(t, err)
	return key
}

func keyLine(key gossh.Signer) string {
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key.PublicKey())))
}

func userOf(key gossh.Signer) string { return "ssh:" + gossh.FingerprintSHA256(key.PublicKey()) }

// tryDial connects with a key, or with nil as a client that has none. Every client has the host's own user name.
func (h *host) tryDial(key gossh.Signer) (*gossh.Client, error) {
	method := gossh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	if key != nil {
		method = gossh.PublicKeys(key)
	}
	client, err := gossh.Dial("tcp", h.address, &gossh.ClientConfig{
		User: "default", Auth: []gossh.AuthMethod{method}, HostKeyCallback: gossh.FixedHostKey(h.hostKey),
	})
	if err == nil {
		h.t.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

func (h *host) dial(key gossh.Signer) *gossh.Client {
	h.t.Helper()
	client, err := h.tryDial(key)
	must(h.t, err)
	return client
}

// outcome is how a session with no terminal went.
type outcome struct {
	stdout, stderr string
	status         int
}

// pipe runs a session with no terminal on a connection of its own.
func (h *host) pipe(key gossh.Signer, command string, lines ...string) outcome {
	h.t.Helper()
	client := h.dial(key)
	defer client.Close()
	session, err := client.NewSession()
	must(h.t, err)
	var stdout, stderr bytes.Buffer
	session.Stdin, session.Stdout, session.Stderr = strings.NewReader(strings.Join(lines, "\n")), &stdout, &stderr
	must(h.t, session.Start(command))
	status := statusOf(session.Wait())
	return outcome{stdout.String(), stderr.String(), status}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*gossh.ExitError](err); ok {
		return exit.ExitStatus()
	}
	if err != nil {
		return -1
	}
	return 0
}

// refused checks that a session got one sentence, and nothing else.
func refused(t testing.TB, got outcome, reason string) {
	t.Helper()
	if got.status != 1 || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, reason) {
		t.Errorf("want one line with %q and status 1, got %+v", reason, got)
	}
}

// client is what a user connects with. The zero client has a large xterm and no key.
type client struct {
	key           gossh.Signer
	command, term string
	width, height int
	environment   map[string]string
	// prepare sets the terminal up before the app starts.
	prepare func(*tuitest.Terminal)
}

// screen is one user's terminal.
type screen struct {
	*tuitest.Terminal
	t       testing.TB
	client  *gossh.Client
	session *gossh.Session
	input   io.Writer
	stderr  logBuffer
}

func (h *host) open(c client) *screen {
	h.t.Helper()
	if c.width == 0 {
		c.width, c.height = 200, 60
	}
	if c.term == "" {
		c.term = "xterm-256color"
	}
	s := &screen{t: h.t, client: h.dial(c.key)}
	var err error
	s.session, err = s.client.NewSession()
	must(h.t, err)
	for name, value := range c.environment {
		must(h.t, s.session.Setenv(name, value))
	}
	input, err := s.session.StdinPipe()
	must(h.t, err)
	s.input = &oneAtATime{Writer: input}
	s.Terminal = tuitest.New(h.t, c.width, c.height, s.input)
	if c.prepare != nil {
		c.prepare(s.Terminal)
	}
	s.session.Stdout, s.session.Stderr = s.Terminal, &s.stderr
	must(h.t, s.session.RequestPty(c.term, c.height, c.width, nil))
	must(h.t, s.session.Start(c.command))
	return s
}

// oneAtATime lets a terminal's answers and its user's keys share a channel.
type oneAtATime struct {
	sync.Mutex
	io.Writer
}

func (w *oneAtATime) Write(data []byte) (int, error) {
	w.Lock()
	defer w.Unlock()
	return w.Writer.Write(data)
}

func (s *screen) press(keys string) {
	s.t.Helper()
	_, err := io.WriteString(s.input, keys)
	must(s.t, err)
}

// send types a line, and waits until the screen shows each of the texts.
func (s *screen) send(line string, texts ...string) string {
	s.t.Helper()
	s.press(line + "\r")
	return s.Sees(texts...)
}

// ends waits for the server to end the session, and checks its last words and that it gave the terminal back.
func (s *screen) ends(status int, words string) {
	s.t.Helper()
	if got := statusOf(s.session.Wait()); got != status || !strings.Contains(s.stderr.String(), words) {
		s.t.Errorf("ended with %d and %q, want %d and %q", got, s.stderr.String(), status, words)
	}
	raw := s.Raw()
	for _, mode := range []string{"1049", "1002", "2004"} { // the other screen, the mouse and bracketed paste
		if strings.LastIndex(raw, "\x1b[?"+mode+"h") > strings.LastIndex(raw, "\x1b[?"+mode+"l") {
			s.t.Errorf("the terminal was left in mode %s", mode)
		}
	}
}

// logBuffer may be read while it is written.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func has(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}
