package sshd_test

import (
	"bytes"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"parley/ui/sshd"
)

func TestConnectionsAreBounded(t *testing.T) {
	for reason, limits := range map[string]sshd.Limits{"server is full": {Connections: 2}, "from your address": {PerAddress: 2}} {
		h := serve(t, withLimits(limits))
		ana := h.admit("ana")
		held := []*gossh.Client{h.dial(ana), h.dial(ana)}
		refused(t, h.pipe(ana, ""), reason)

		for client, err := h.tryDial(ana); err == nil; client, err = h.tryDial(ana) {
			if held = append(held, client); len(held) > 6 {
				t.Fatalf("%d connections are held", len(held))
			}
		}
		for _, client := range held {
			must(t, client.Close())
		}
		eventually(t, "room", func() bool {
			client, err := h.tryDial(ana)
			if err != nil {
				return false
			}
			defer client.Close()
			session, err := client.NewSession()
			return err == nil && session.Run("") == nil
		})
	}
}

func TestSessionsOnAConnectionAreBounded(t *testing.T) {
	h := serve(t)
	connection := h.dial(h.admit("ana"))
	first, err := connection.NewSession()
	must(t, err)
	_, err = connection.NewSession()
	must(t, err)
	if _, err = connection.NewSession(); err == nil {
		t.Fatal("a third session opened")
	}
	must(t, first.Close())
	eventually(t, "room", func() bool {
		_, err := connection.NewSession()
		return err == nil
	})
}

func TestAConnectionWithNoSessionIsClosed(t *testing.T) {
	h := serve(t, withLimits(sshd.Limits{Handshake: 3 * time.Second}))
	ana := h.admit("ana")
	working := h.open(client{key: ana})
	silent, err := net.Dial("tcp", h.address)
	must(t, err)
	defer silent.Close()
	lingering := h.dial(ana)

	if greeting, _ := io.ReadAll(silent); !bytes.HasPrefix(greeting, []byte("SSH-2.0-Parley")) {
		t.Errorf("got %q", greeting)
	}
	_ = lingering.Wait()
	working.send("I never trade meme coins", "Active (1)")
}

// outlasts reports whether a session with a typist is still open when one that only sends keep-alives has been closed.
func outlasts(t *testing.T, idle time.Duration) bool {
	h := serve(t, withLimits(sshd.Limits{Idle: idle}))
	small := client{key: h.admit("ana"), width: 60, height: 12}
	typing := h.open(small)
	alive := func(s *screen) bool {
		_, err := s.session.SendRequest("keepalive@openssh.com", true, nil)
		return err == nil
	}
	quiet := h.open(small)
	for alive(quiet) {
		_, _ = io.WriteString(typing.input, "x") // a failure shows below
		time.Sleep(idle / 10)
	}
	if !alive(typing) {
		return false
	}
	quiet.ends(1, "without input")
	return true
}

func TestOnlyInputKeepsASessionOpen(t *testing.T) {
	// A machine that stalls for the whole idle time rightly closes both sessions, so it is given a longer one.
	if !outlasts(t, time.Second) && !outlasts(t, 15*time.Second) {
		t.Error("typing did not keep the session open")
	}

	h := serve(t, withLimits(sshd.Limits{Idle: time.Second}))
	ana := h.admit("ana")
	lines, err := h.dial(ana).NewSession()
	must(t, err)
	_, err = lines.StdinPipe()
	must(t, err)
	said, _ := lines.CombinedOutput("")
	has(t, string(said), "without input")
}

func TestAPasteThatNeverEndsIsBounded(t *testing.T) {
	h := serve(t)
	ana := h.open(client{key: h.admit("ana")})
	ana.Sees("ana")
	_, _ = io.WriteString(ana.input, "\x1b[200~"+strings.Repeat("a line of a paste\n", 1<<18)) // the server may hang up first
	ana.ends(1, "at most 4 MB")
}

func TestShuttingDownRestoresEveryTerminal(t *testing.T) {
	h := serve(t, withDemo)
	ana := h.admit("ana")
	screens := []*screen{h.open(client{key: ana}), h.open(client{command: "demo rent"})}
	for _, s := range screens {
		s.Sees("parley")
	}
	// This client asks for more than its window of the channel holds, and reads none of it.
	stalled, err := h.dial(ana).NewSession()
	must(t, err)
	_, err = stalled.StdoutPipe()
	must(t, err)
	stalled.Stdin = strings.NewReader(strings.Repeat("/help\n", 2000))
	must(t, stalled.Start(""))

	h.stop()
	for _, s := range screens {
		s.ends(1, "shutting down")
	}
	if left := h.sandboxes.Load(); left != 0 {
		t.Errorf("%d sandboxes are left", left)
	}
	if _, err := h.tryDial(ana); err == nil {
		t.Error("the server still listens")
	}
}

func TestAHundredVisitsLeaveNoGoroutine(t *testing.T) {
	h := serve(t, withDemo)
	ana := h.admit("ana")
	ways := []func(*typist){
		func(v *typist) { v.press("/quit\r"); _ = v.session.Wait() },
		func(v *typist) { _ = v.session.Close(); _ = v.session.Wait() },
		func(v *typist) { v.press("/help\r") },
		func(v *typist) {
			v.press("\x03")
			for size := range 30 {
				_ = v.session.WindowChange(20+size, 80)
			}
		},
	}
	visit := func(number int) {
		switch number % 10 {
		case 7:
			h.pipe(ana, "", "/help")
		case 8:
			h.pipe(nil, "join psc_wrong")
		case 9:
			visitor := h.sit(nil)
			must(t, visitor.client.Close())
		default:
			member := h.sit(ana)
			ways[number%len(ways)](member)
			must(t, member.client.Close())
		}
	}
	// The first visit starts the database's one watcher, which stays.
	warm := h.open(client{key: ana})
	warm.send("I never trade meme coins", "Active (1)")
	must(t, warm.client.Close())
	before := goleak.IgnoreCurrent()
	for number := range 100 {
		visit(number)
	}
	eventually(t, "every session to end", func() bool { return strings.Count(h.log.String(), "msg=left") == 91 })
	goleak.VerifyNone(t, before)
}
