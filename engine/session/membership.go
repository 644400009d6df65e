package session

import (
	"cmp"
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/secret"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Welcome is a session as someone finds it on joining.
type Welcome struct {
	Overview
	// Next lists the calls that they would make next.
	Next []string `json:"next"`
}

// Join accepts an invitation. Joining twice changes nothing.
func (s *Service) Join(ctx context.Context, pass Pass) (Welcome, error) {
	at, err := s.change(ctx, pass, (*edit).join)
	if err != nil {
		return Welcome{}, err
	}
	where, err := s.addresses(ctx)
	if err != nil {
		return Welcome{}, err
	}
	welcome := Welcome{Overview: at.overview()}
	for _, call := range at.calls(at.me) {
		welcome.Next = append(welcome.Next, call.method+" "+where.http+call.Path)
	}
	return welcome, nil
}

func (e *edit) join() error {
	if err := e.active(); err != nil {
		return err
	}
	if e.me.Arrived {
		return errUnchanged
	}
	e.arrive()
	e.log(Event{Kind: webhook.Joined})
	return nil
}

// Enter is Join for a user, who is remembered as that participant and so needs the code only once.
func (s *Service) Enter(ctx context.Context, actor access.Actor, code string) (Welcome, error) {
	if code == "" {
		return Welcome{}, ErrWrongCode
	}
	at, err := s.sit(ctx, Pass{Code: code})
	if err != nil {
		return Welcome{}, err
	}
	known, err := s.parts.Store.ByUser(ctx, actor.UserID, at.stored.ID)
	if err != nil {
		return Welcome{}, err
	}
	if known.ParticipantID != "" && known.ParticipantID != at.me.ID {
		return Welcome{}, fault.New(fault.Conflict,
			"that code is for %s, and you are in this session as %s; each participant joins as their own user",
			at.me.Name(), at.member(known.ParticipantID).Name())
	}
	welcome, err := s.Join(ctx, Pass{Code: code})
	if err != nil {
		return Welcome{}, err
	}
	return welcome, s.parts.Store.Remember(ctx, actor.UserID, Holder{at.stored.ID, at.me.ID})
}

// Guest enters a session as a remote user who exists for that code alone, and returns their pass. The same code always
// gives the same user.
func (s *Service) Guest(ctx context.Context, code string) (Pass, Welcome, error) {
	actor := billing.RemoteUser(GuestPrefix + access.Digest(code)[:16])
	welcome, err := s.Enter(ctx, actor, code)
	return Pass{SessionID: welcome.SessionID, Actor: actor}, welcome, err
}

// GuestPrefix starts the user id of every guest.
const GuestPrefix = "ssh:guest:"

// Declining is what may be said on leaving a session. The reason goes in the record.
type Declining struct {
	Reason string `json:"reason,omitempty"`
}

// Decline leaves a session for good. A required party's doing so ends it, and the initiator's closes it; any other
// side is withdrawn, and the session decided again without it.
func (s *Service) Decline(ctx context.Context, pass Pass, declining Declining) (Overview, error) {
	at, err := s.change(ctx, pass, func(e *edit) error {
		if err := cmp.Or(e.active(), fault.At(within(declining.Reason, longestText), "reason")); err != nil {
			return err
		}
		counted := e.me.State == Submitted
		e.me.State, e.me.Side = Declined, stance.Stance{ID: e.me.Side.ID, Label: e.me.Side.Label}
		e.log(Event{Kind: webhook.Declined, Reason: secret.Redact(declining.Reason)})
		switch {
		case e.me.Role == access.Initiator:
			e.end(Closed, e.me)
		case e.me.Required || e.Book.Awaits(e.me.ID):
			e.end(Ended, e.me)
		case counted:
			return e.reconsider()
		}
		return nil
	})
	if err != nil {
		return Overview{}, err
	}
	return at.overview(), nil
}

// Invite adds a required side or an observer, for whom the session then waits if it must. Nobody can be added who
// would be shown what a side has already sent, since it was sent to those who were there.
func (s *Service) Invite(ctx context.Context, pass Pass, person Person, observer bool) (invitation Invitation, err error) {
	where, err := s.addresses(ctx)
	if err != nil {
		return Invitation{}, err
	}
	_, err = s.change(ctx, pass, func(e *edit) error {
		joining := Participant{ID: person.ID, Label: person.Label, Role: access.Party, PartyID: person.ID, Required: true}
		if observer {
			joining.Role, joining.PartyID, joining.Required = access.Observer, "", false
		}
		if err := cmp.Or(e.leading("invite others"), e.unfrozen(), e.unexposedBy(joining)); err != nil {
			return err
		}
		if err := e.admit(member{Participant: joining}, person.Label); err != nil {
			return err
		}
		e.me = e.initiator() // admit may have moved the members
		if joining.Required {
			e.Status = Collecting
			e.Book.Supersede()
		}
		invitation = e.invite(e.member(person.ID), where)
		e.log(Event{Kind: invited, PartyID: joining.PartyID})
		return nil
	})
	return invitation, err
}

func (s seat) unexposedBy(newcomer Participant) error {
	sight := s.sight(newcomer.viewer())
	for _, m := range s.Members {
		for _, item := range m.Side.Side(s.table).Evidence {
			if m.ID != s.me.ID && (sight.Reasons(m.PartyID, item) || sight.RawInputs(m.PartyID, item)) {
				return fault.New(fault.Conflict, "%s would be shown what %s has already sent; start a new session with them in it",
					newcomer.Name(), m.Name())
			}
		}
	}
	return nil
}

// Reinvite gives a participant a new code, and the old one stops working. Anyone may replace their own, which is how a
// side shuts out the initiator, who handed it over. The initiator may replace one only while it would open nothing new.
func (s *Service) Reinvite(ctx context.Context, pass Pass, name string) (invitation Invitation, err error) {
	where, err := s.addresses(ctx)
	if err != nil {
		return Invitation{}, err
	}
	_, err = s.change(ctx, pass, func(e *edit) error {
		target, err := e.meOr(name)
		if err = cmp.Or(e.active(), err); err != nil {
			return err
		}
		if target == e.me && pass.Code == "" {
			e.commit.Users = map[string]string{pass.Actor.UserID: e.me.ID}
		}
		if target != e.me {
			if err := e.leading("invite others"); err != nil {
				return err
			}
			if target.Arrived || target.State == Declined || len(target.Side.Said) > 0 && !e.reads(target) {
				return fault.New(fault.Conflict, "%s has already answered the invitation, so only they can ask for a new code", target.Name())
			}
		}
		invitation = e.invite(target, where)
		e.log(Event{Kind: reinvited, PartyID: target.PartyID})
		return nil
	})
	return invitation, err
}
