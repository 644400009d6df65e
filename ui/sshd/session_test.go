package sshd_test

import (
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

var dinnerOptions = []string{
	"/options add Lotus: thai, $28, 12 min walk", "/options add Forno: pizza, $19, 20 min walk", "/options add Kiln: grill, 5 min walk",
}

// commandsIn returns what follows the host in each invitation's line for ssh, in the order shown.
func (h *host) commandsIn(text string) (commands []string) {
	address, port, _ := net.SplitHostPort(h.address)
	for _, match := range regexp.MustCompile(`ssh -t -p `+port+` `+address+` (join psc_[0-9a-f]{32})`).FindAllStringSubmatch(text, -1) {
		commands = append(commands, match[1])
	}
	return slices.Compact(commands)
}

// invitations waits for two invitations that are not among the old ones.
func (h *host) invitations(s *screen, old ...string) (fresh []string) {
	h.t.Helper()
	s.Until("two invitations", func(text string) bool {
		fresh = slices.DeleteFunc(h.commandsIn(text), func(command string) bool { return slices.Contains(old, command) })
		return len(fresh) == 2
	})
	return fresh
}

// shows waits for a row of a pane that starts with the name and ends with the state.
func (s *screen) shows(name, state string) {
	s.t.Helper()
	s.Until(name+" to be "+state, regexp.MustCompile(`│ (\S )?`+name+` +`+state+` │`).MatchString)
}

func TestAMediatorAndTwoSidesDecide(t *testing.T) {
	h := serve(t)
	mia := h.open(client{key: h.admit("mia@laptop")})
	mia.send(strings.Join(dinnerOptions, "\r"), "Options (3)")
	mia.send("/session new Friday dinner with Ana and Bo; I mediate; Bo signs off for Bo always", "Mia invites you, Ana")
	invited := h.invitations(mia)

	ana, bo := h.open(client{key: newKey(t), command: invited[0]}), h.open(client{command: invited[1]})
	ana.Sees("Ana, guest", "Friday dinner", "shown to nobody else")
	bo.Sees("Bo, guest", "Friday dinner")
	mia.shows("Bo", "awaited")

	ana.send("/side no pizza, a short walk is best", "Waiting for Bo")
	mia.shows("Ana", "submitted")
	bo.shows("Ana", "submitted")
	bo.send("/side at most $31.75", "waiting for your sign-off")

	bo.send("/questions", "What is the price of Kiln?")
	bo.send("/fact Kiln price $26", "Kiln is the best choice")
	lacks(t, ana.send("/decide", "waiting for sign-off"), "best choice")

	bo.send("/signoff approve", "(y/n)")
	bo.send("y", "Approved by Bo")
	for _, s := range []*screen{mia, ana, bo} {
		s.shows("Kiln", "kept")
		s.send("/decide", "Kiln is the best choice")
	}

	mia.send("/session next")
	again := h.invitations(mia, invited...)
	mia.Sees("· Kiln")
	ana.send("/session open")
	ana.Sees("· Kiln")
	ana.send("/side no grill")
	mia.shows("Ana", "submitted")
	h.open(client{command: again[1]}).shows("Ana", "submitted")

	lacks(t, mia.Raw()+ana.Raw(), "31.75")
	lacks(t, mia.Raw()+bo.Raw(), "not pizza", "no pizza")
	lacks(t, h.log.String(), "psc_", "31.75", "pizza", "Friday")
}

// dinner starts a session with Ana and Bo, and returns the mediator's key and the commands that they join with.
func (h *host) dinner(topic string) (mediator gossh.Signer, ana, bo string) {
	h.t.Helper()
	mediator = h.admit("mia")
	made := h.pipe(mediator, "", append(slices.Clone(dinnerOptions), "/session new "+topic+" with Ana and Bo; I mediate")...)
	commands := h.commandsIn(made.stdout)
	if len(commands) != 2 {
		h.t.Fatalf("got %+v", made)
	}
	return mediator, commands[0], commands[1]
}

func TestAGuestHasThatSessionAndNothingElse(t *testing.T) {
	h := serve(t, withDemo)
	mediator, ana, _ := h.dinner("Friday dinner")
	_, elsewhere, _ := h.dinner("Board lunch")
	h.pipe(mediator, "", "I never trade meme coins")

	for _, line := range []string{
		"/preferences", "/context", "/tools", "/model", "/demo", "/export out.md", "/options load flats.csv",
		"/session new", "/session close", "/session open Board", "/session " + elsewhere, "/conversations",
	} {
		// A listed key makes no difference to what a code opens.
		got := h.pipe(mediator, ana, line)
		if got.status != 1 {
			t.Errorf("a guest could run %q:\n%s", line, got.stdout)
		}
		lacks(t, got.stdout, "meme", "Board lunch")
	}
	has(t, h.pipe(nil, ana, "I never short ETH").stdout, "A guest has no chat")
	lacks(t, h.pipe(nil, ana, "/session list").stdout, "Board lunch")

	h.pipe(newKey(t), ana, "/side no pizza")
	h.open(client{command: ana}).Sees("/side no pizza", "not pizza")
}

func TestEachCodeThatOpensNothingHasItsOwnSentence(t *testing.T) {
	h := serve(t)
	_, ana, bo := h.dinner("Friday dinner")
	h.pipe(nil, ana+" --yes", "/session decline")
	refused(t, h.pipe(nil, "join psc_0123"), "wrong")
	refused(t, h.pipe(nil, ana), "declined")
	refused(t, h.pipe(nil, bo), "ended")
}

func TestWrongCodesAreBounded(t *testing.T) {
	h := serve(t)
	mediator, ana, _ := h.dinner("Friday dinner")
	for range 5 {
		refused(t, h.pipe(newKey(t), "join psc_0123"), "code is wrong")
		has(t, h.pipe(mediator, "", "/session join psc_0123").stderr, "code is wrong")
		if h.pipe(nil, "join psc_0123 psc_4567").status != 1 {
			t.Error("two codes were tried at once")
		}
	}
	refused(t, h.pipe(nil, ana), "wrong codes")
	has(t, h.pipe(mediator, "", "/session "+ana).stderr, "wrong codes")
	has(t, h.pipe(mediator, "", "/session decline psc_0123").stderr, "wrong codes")

	h.World.Advance(time.Minute)
	for range 3 {
		has(t, h.pipe(nil, ana).stdout, "Friday dinner")
	}
}
