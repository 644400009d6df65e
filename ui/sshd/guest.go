package sshd

import (
	"errors"
	"time"

	"charm.land/ssh"

	"parley/engine/fault"
	"parley/engine/session"
	"parley/repl"
)

// An address may get this many codes wrong at once, and then one more in each wrongCodeWait.
const (
	wrongCodesAtOnce = 10
	wrongCodeWait    = time.Minute
)

var errTooManyCodes = fault.New(fault.Forbidden, "too many wrong codes have come from your address; wait a minute and try again")

// seatGuest goes by the code alone, so a guest comes back to the same seat with any key or none.
func (s *server) seatGuest(sess ssh.Session, code string) (seated seat, err error) {
	err = s.tryCode(sess)(func() error {
		pass, welcome, err := s.Engine.Sessions.Guest(sess.Context(), code)
		if err != nil {
			return err
		}
		config := repl.Config{
			Engine: s.Engine, Actor: pass.Actor, Name: welcome.You.Name() + ", guest",
			Session: pass.SessionID, Guest: true, TryCode: s.tryCode(sess),
		}
		seated = seat{role: guest, repl: config, opening: []string{"/session status"}, leave: func() {}}
		return nil
	})
	return seated, err
}

// tryCode returns what runs each check of a code, unless the session's address has used up its attempts.
func (s *server) tryCode(sess ssh.Session) func(try func() error) error {
	origin := connectionOf(sess.Context()).origin
	return func(try func() error) error {
		if s.wrongCodes.Blocked(origin) {
			return errTooManyCodes
		}
		err := try()
		if errors.Is(err, session.ErrWrongCode) {
			s.wrongCodes.Miss(origin)
		}
		return err
	}
}
