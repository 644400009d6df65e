package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"parley/engine/fault"
	"parley/ui/render"
)

// mostInput bounds a session's input in all, since a paste is held in memory until it ends.
const mostInput = 4 << 20

var (
	errTooMuchInput = fault.Invalidf("one connection may send at most 4 MB; connect again to go on")
	errKeyRemoved   = fault.New(fault.Forbidden, "your key is no longer admitted here; ask the host")
	errPanic        = errors.New("a panic")
)

// turnAway ends a session with one sentence.
func turnAway(sess ssh.Session, err error) {
	wish.Errorln(sess, render.Sentence(render.CleanLine(fault.Public(err).Error())))
	_ = sess.Exit(1)
}

// contain keeps a panic to its session, and leaves nothing of a session blocked.
func (s *server) contain(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		_, windows, hasTerminal := sess.Pty()
		if hasTerminal {
			defer func() { go drain(windows) }()
		}
		defer s.catch(sess, func() { turnAway(sess, errPanic) })
		next(sess)
	}
}

// catch recovers a panic when it is deferred. The value may quote a user, so only its type is logged.
func (s *server) catch(sess ssh.Session, then func()) {
	if cause := recover(); cause != nil {
		s.Log.Error("a session panicked", "from", sess.RemoteAddr(), "type", fmt.Sprintf("%T", cause), "stack", string(debug.Stack()))
		then()
	}
}

// drain takes the resizes that come after a session's end, each of which would block its channel for good.
func drain(windows <-chan ssh.Window) {
	for open := true; open; {
		_, open = <-windows
	}
}

// admit holds sessions to the limits on connections.
func (s *server) admit(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		end, err := s.door.begin(connectionOf(sess.Context()))
		if err != nil {
			s.refuse(sess, err)
			return
		}
		defer end()
		next(sess)
	}
}

func (s *server) refuse(sess ssh.Session, err error) {
	s.Log.Info("turned away", "from", sess.RemoteAddr(), "key", fingerprintOf(sess), "kind", fault.KindOf(err))
	turnAway(sess, err)
}

// attend runs a session. It ends one whose user has gone quiet, and every one when serving ends, and then says why.
func (s *server) attend(serving context.Context) ssh.Handler {
	errIdle := fault.New(fault.Expired, "closed after %s without input; connect again to go on", briefly(s.Limits.Idle))
	return func(sess ssh.Session) {
		ctx, end := context.WithCancelCause(sess.Context())
		defer end(nil)
		defer context.AfterFunc(serving, func() { end(errStopping) })()
		idle := time.AfterFunc(s.Limits.Idle, func() { end(errIdle) })
		defer idle.Stop()

		// Input goes through a pipe, since a read of the channel itself can't be interrupted.
		input, typed := io.Pipe()
		go func() {
			count, err := io.Copy(noticing{typed, func() { idle.Reset(s.Limits.Idle) }}, io.LimitReader(sess, mostInput))
			if count == mostInput {
				end(errTooMuchInput)
			} else {
				typed.CloseWithError(err)
			}
		}()
		finished := make(chan struct{})
		defer close(finished)
		context.AfterFunc(ctx, func() {
			typed.CloseWithError(context.Canceled)
			select {
			case <-finished:
			case <-time.After(farewellTime): // a client that has stopped reading blocks every write
				connectionOf(sess.Context()).hangUp()
			}
		})

		s.converse(attended{Session: sess, input: input, ctx: narrowed{ctx, connectionContext{sess.Context()}}, end: end})
		if ctx.Err() != nil && sess.Context().Err() == nil {
			turnAway(sess, context.Cause(ctx))
		}
	}
}

// briefly writes 1h in place of 1h0m0s.
func briefly(span time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(span.String())
}

// noticing is a writer that reports each write.
type noticing struct {
	io.Writer
	notice func()
}

func (n noticing) Write(data []byte) (int, error) {
	n.notice()
	return n.Writer.Write(data)
}

// attended is a session whose context and input can end before its connection does.
type attended struct {
	ssh.Session
	input io.Reader
	ctx   ssh.Context
	// end ends the session, and its user is told the cause.
	end context.CancelCauseFunc
}

func (a attended) Read(into []byte) (int, error) { return a.input.Read(into) }
func (a attended) Context() ssh.Context          { return a.ctx }

// narrowed is a connection's context with a shorter life. The methods of the shallower field win.
type (
	narrowed struct {
		context.Context
		connectionContext
	}
	connectionContext struct{ ssh.Context }
)
