package sshd

import (
	"slices"
	"strings"

	"charm.land/ssh"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/repl"
	"parley/themes"
	"parley/ui/render"
)

// role is the ground on which someone is let in.
type role string

const (
	member  role = "member"
	guest   role = "guest"
	visitor role = "visitor"
)

// seat is where a session works from. Its REPL never has Files, and its actor is always Remote.
type seat struct {
	role role
	repl repl.Config
	// opening holds the lines to run first.
	opening []string
	// demo is true when the opening is a demo, and yes when a line at a time says yes to every question.
	demo, yes bool
	leave     func()
}

// errUsage never repeats the command, which may hold a code.
var errUsage = fault.Invalidf("this server runs Parley and no shell; after the host's name put nothing, join CODE or demo [NAME]")

// seat reads the command that came with the session. The SSH user name means nothing.
func (s *server) seat(sess ssh.Session) (seat seat, err error) {
	typed := strings.Fields(sess.RawCommand())
	words := slices.DeleteFunc(slices.Clone(typed), func(word string) bool { return word == "--yes" })
	switch {
	case len(words) == 0:
		seat, err = s.seatByKey(sess)
	case strings.EqualFold(words[0], "demo") && len(words) <= 2:
		seat, err = s.seatByKey(sess)
		seat.demo, seat.opening = true, []string{"/" + strings.Join(words, " ")}
	case strings.EqualFold(words[0], "join") && len(words) == 2:
		seat, err = s.seatGuest(sess, words[1])
	default:
		err = errUsage
	}
	seat.yes = len(words) < len(typed)
	seat.repl.Scribe, seat.repl.Themes = render.Scribe, themes.Names()
	return seat, err
}

func (s *server) seatByKey(sess ssh.Session) (seat, error) {
	listed, fingerprint := s.Keys.current(), fingerprintOf(sess)
	if user, ok := listed.users[fingerprint]; ok {
		actor, err := s.Engine.Accounts.Sharer(sess.Context(), user.ID)
		config := repl.Config{Engine: s.Engine, Actor: actor, Name: user.Name, Sandbox: s.Sandbox, TryCode: s.tryCode(sess)}
		return seat{role: member, repl: config, leave: func() {}}, err
	}
	const invited = "if you were invited, put join CODE after the host's name"
	switch {
	case s.Demo:
		return s.seatVisitor(sess)
	case listed.refused[fingerprint] != nil:
		return seat{}, fault.New(fault.Forbidden, "the host has listed your key in a form that this server refuses; ask them to see its log")
	case fingerprint == "":
		return seat{}, fault.New(fault.Unauthenticated, "you offered no key; ask the host to add one of yours or, "+invited)
	}
	return seat{}, fault.New(fault.Forbidden, "your key (%s) is not admitted here; ask the host to add it or, "+invited, fingerprint)
}

// seatVisitor gives an engine of their own even to what is typed outside the demo, so the host's is out of reach.
func (s *server) seatVisitor(sess ssh.Session) (seat, error) {
	started, discard, err := s.Sandbox(sess.Context())
	if err != nil {
		s.Log.Error("a demo could not start", "error", err)
		return seat{}, fault.New(fault.Unavailable, "the demo can't be started just now; try again later")
	}
	config := repl.Config{
		Engine: started, Actor: billing.RemoteUser(access.SSHPrefix + string(visitor)), Name: "visitor (not kept)", Sandbox: s.Sandbox,
	}
	return seat{role: visitor, repl: config, opening: []string{"/demo"}, demo: true, leave: discard}, nil
}
