package sshd

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"parley/engine/fault"
	"parley/ui/line"
	"parley/ui/tui"
)

// The renderer keeps every cell several times over, so a larger window is drawn at this size.
const mostColumns, mostRows = 400, 120

var errDumbTerminal = fault.Invalidf("a terminal of type dumb can't show the app; set TERM, or use ssh -T to go a line at a time")

// converse seats whoever has come and runs the app, or with no terminal the REPL a line at a time.
func (s *server) converse(sess attended) {
	pty, windows, hasTerminal := sess.Pty()
	if pty.Term == "dumb" {
		s.refuse(sess, errDumbTerminal)
		return
	}
	seat, err := s.seat(sess)
	if err != nil {
		s.refuse(sess, err)
		return
	}
	defer seat.leave()
	log, since := s.Log.With("from", sess.RemoteAddr(), "as", seat.role, "user", seat.repl.Actor.UserID), time.Now()
	log.Info("connected")
	defer func() { log.Info("left", "after", time.Since(since).Round(time.Second)) }()
	if seat.role == member {
		go func() {
			if s.Keys.awaitRemoval(sess.Context(), fingerprintOf(sess)) {
				log.Info("the key is no longer listed")
				sess.end(errKeyRemoved)
			}
		}()
	}

	if hasTerminal {
		err = s.showApp(sess, seat, pty, windows)
	} else {
		err = readLines(sess, seat)
	}
	switch {
	case err == nil, sess.Context().Err() != nil, errors.Is(err, io.EOF):
	case errors.Is(err, line.ErrReported):
		_ = sess.Exit(1)
	default:
		log.Warn("a session failed", "kind", fault.KindOf(err))
		turnAway(sess, err)
	}
}

// showApp takes all that it knows of the terminal from the client, and nothing from the host's environment.
func (s *server) showApp(sess ssh.Session, seat seat, pty ssh.Pty, windows <-chan ssh.Window) error {
	ctx, end := context.WithCancelCause(sess.Context())
	defer end(nil)
	model, err := tui.New(ctx, tui.Config{REPL: seat.repl, Opening: seat.opening})
	if err != nil {
		return err
	}
	defer model.Close()
	environment := append(sess.Environ(), "TERM="+cmp.Or(pty.Term, "xterm"))
	size := sizeOf(pty.Window)
	program := tea.NewProgram(model,
		tea.WithContext(ctx), tea.WithInput(strings.NewReader("")), tea.WithOutput(sess), tea.WithoutSignalHandler(),
		tea.WithEnvironment(environment), tea.WithColorProfile(profileOf(environment)), tea.WithWindowSize(size.Width, size.Height),
	)
	go func() {
		defer end(nil) // the client has closed the channel
		for window := range windows {
			program.Send(sizeOf(window))
		}
	}()
	// Bubble Tea's own reader is left with nothing to read: it blocks for good on a key that comes as the program ends,
	// and a panic in it would end the process.
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		defer s.catch(sess, func() { end(errPanic) })
		_ = uv.NewTerminalReader(sess, pty.Term).StreamEvents(ctx, events) // fails only as the session ends
	}()
	go func() {
		for event := range events {
			program.Send(event)
		}
	}()

	_, err = program.Run()
	switch {
	case errors.Is(err, tea.ErrProgramPanic), errors.Is(context.Cause(ctx), errPanic):
		return errPanic
	case ctx.Err() != nil:
		return nil
	}
	return err
}

// sizeOf takes a size of 0, which a client sends when it does not know, for the usual one.
func sizeOf(window ssh.Window) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{Width: min(cmp.Or(window.Width, 80), mostColumns), Height: min(cmp.Or(window.Height, 24), mostRows)}
}

// profileOf honours NO_COLOR with any value, where the library wants one that reads as true.
func profileOf(environment []string) colorprofile.Profile {
	if slices.ContainsFunc(environment, func(entry string) bool { return strings.HasPrefix(entry, "NO_COLOR=") && entry != "NO_COLOR=" }) {
		return colorprofile.ASCII
	}
	return colorprofile.Env(environment)
}

func readLines(sess ssh.Session, seat seat) error {
	var input io.Reader = strings.NewReader(strings.Join(seat.opening, "\n") + "\n")
	if !seat.demo {
		wish.Errorln(sess, "No terminal, so this goes a line at a time; ssh -t opens the app.")
		input = io.MultiReader(input, sess)
	}
	return line.Run(sess.Context(), seat.repl, &line.Frontend{Out: sess, Err: sess.Stderr(), Yes: seat.yes}, input)
}
