package session

import (
	"parley/engine/access"
	"parley/engine/fault"
)

// ending says why the session is over, or "" if it is not.
func (s *state) ending() string {
	switch s.Status {
	case Ended:
		return "this session has ended, because " + s.member(s.EndedBy).Name() + " declined"
	case Closed:
		return "this session has ended, because " + s.initiator().Name() + " closed it"
	default:
		return ""
	}
}

// active refuses a change to a session that is over, or by a participant who has left it.
func (s seat) active() error {
	switch {
	case s.Status.Over():
		return fault.New(fault.Conflict, "%s; start a new one", s.ending())
	case s.me.State == Declined:
		return fault.New(fault.Conflict, "you declined this session, so you can do nothing more in it")
	}
	return nil
}

// current refuses to go on working in a round whose outcome is already in the next one's history.
func (s seat) current() error {
	if s.NextID != "" {
		return fault.New(fault.Conflict, "the next round has started, so this one is over; /session open goes to it")
	}
	return nil
}

// leading is active for what only the initiator may do.
func (s seat) leading(what string) error {
	if s.me.Role != access.Initiator {
		return fault.New(fault.Forbidden, "only %s, who started this session, may %s", s.initiator().Name(), what)
	}
	return s.active()
}

// unfrozen refuses a change to the options or the rules of a sealed session once a side is in, since each such change
// would measure that side's limits.
func (s *state) unfrozen() error {
	if s.Visibility.Sealed && s.anySubmitted() {
		return fault.New(fault.Conflict, "this session is sealed and a side is in, so its options and rules can no longer change")
	}
	return nil
}

func (s seat) mayAdd() error {
	if !s.Options.WhoCanAdd.Includes(s.me.viewer()) {
		return fault.New(fault.Forbidden, "you may not add options in this session; %s may", s.audience(s.Options.WhoCanAdd))
	}
	return nil
}

// speaksFor refuses a caller who may not send the side now.
func (e *edit) speaksFor(side *member) error {
	switch {
	case side.PartyID == "":
		return fault.New(fault.Forbidden, "%s has no side in this session, and is %s", side.Name(), side.part())
	case side != e.me && (!e.Relay || !e.me.neutral()):
		return fault.New(fault.Forbidden, "only %s may send that side; a neutral host can do it for them only in a session with relay on",
			side.Name())
	case side != e.me && side.State == Declined && !e.Status.Over():
		return fault.New(fault.Conflict, "%s declined this session, so their side can't be sent", side.Name())
	}
	return e.active()
}

func errSealed() error {
	return fault.New(fault.Conflict, "this session is sealed, so a side is submitted once and can't be changed")
}
