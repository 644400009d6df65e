package session

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/draft"
	"parley/engine/fault"
	"parley/engine/secret"
	"parley/engine/spec"
	"parley/engine/stance"
)

// Amend changes a side by one step, where Submit replaces it. The name is "" or "me" for the caller's own. The side
// counts at once, except in a sealed session, where it waits for Send.
func (s *Service) Amend(ctx context.Context, pass Pass, name string, change stance.Change) error {
	change.Words = secret.Redact(change.Words)
	_, err := s.change(ctx, pass, func(e *edit) error {
		side, err := e.writable(name)
		if err != nil {
			return err
		}
		if len(side.Side.Said) >= spec.MaxEvidence && change.Verb != stance.Clear {
			return fault.Invalidf("a side may hold at most %d statements; clear it and say what still holds", spec.MaxEvidence)
		}
		before, err := e.meaning(side.Side)
		if err != nil {
			return err
		}
		if side.Side, err = side.Side.Apply(ctx, e.reader(side), e.tableOf(side), change); err != nil {
			return err
		}
		if change.Verb == stance.Adopt {
			learned, err := e.learned(ctx, s.parts.Drafts, pass)
			if err != nil {
				return err
			}
			e.adopt(side.Side.With(learned))
		}
		after, err := e.meaning(side.Side)
		switch {
		case err != nil:
			return err
		case after == before && len(e.spent.charges) == 0:
			return errUnchanged
		case after == before || e.Visibility.Sealed:
			side.Author = e.me.ID
			e.arrive()
			return nil
		}
		e.count(side, after)
		return e.reconsider()
	})
	return err
}

// writable returns a side that the caller may change in steps. The echo of each step shows the whole side, so a host
// needs to be allowed to read it.
func (e *edit) writable(name string) (*member, error) {
	side, err := e.meOr(name)
	if err = cmp.Or(e.current(), err); err != nil {
		return nil, err
	}
	if side == e.me && e.mayTakeSide() {
		side.Side, side.PartyID, side.Required = e.ownSide(), side.ID, true
	}
	switch err := e.speaksFor(side); {
	case err != nil:
		return nil, err
	case side != e.me && (!e.reads(side) || side.unsent(side.ID)):
		return nil, fault.New(fault.Forbidden, "%s's side is not shown to you, so only they can add to it", side.Name())
	case e.Visibility.Sealed && side.State == Submitted:
		return nil, errSealed()
	}
	return side, e.service.parts.Accounts.Check(e.ctx, e.account(side))
}

// mayTakeSide reports whether the caller is an initiator who can still become a side: nobody has yet relied on their
// being neutral.
func (s seat) mayTakeSide() bool {
	return s.me.Role == access.Initiator && s.me.PartyID == "" && !s.Relay && !s.approves(s.me) && !s.anySubmitted()
}

// ownSide is the caller's side, or the one that they would take.
func (s seat) ownSide() stance.Stance {
	if s.me.PartyID == "" {
		return stance.Stance{ID: s.me.ID, Label: s.me.Label}
	}
	return s.me.Side
}

// meaning is the keyed hash of what a side comes to, whatever was said on the way.
func (s *snapshot) meaning(side stance.Stance) (string, error) {
	read := side.Side(s.table)
	return s.hash(read.Party, read.Facts)
}

// Send submits a side as it has been written, which may be with no limits at all.
func (s *Service) Send(ctx context.Context, pass Pass, name string) error {
	_, err := s.change(ctx, pass, func(e *edit) error {
		side, err := e.writable(name)
		if err != nil {
			return err
		}
		if side.State == Submitted {
			return fault.New(fault.Conflict, "that side is submitted already, and each change to it counts at once")
		}
		if len(e.table.Options) == 0 && e.Visibility.Sealed {
			return fault.New(fault.Conflict, "this sealed session has no options yet, and none could be added once a side is in")
		}
		sent, err := e.meaning(side.Side)
		if err != nil {
			return err
		}
		e.count(side, sent)
		return e.reconsider()
	})
	return err
}

// Recall writes the caller's side of the round before as their side in this one, not yet submitted. It does nothing if
// they have written one already, or were not remembered as the same participant then.
func (s *Service) Recall(ctx context.Context, pass Pass) error {
	_, err := s.change(ctx, pass, func(e *edit) error {
		if err := cmp.Or(e.active(), e.current()); err != nil {
			return err
		}
		if e.PriorID == "" || e.me.State == Submitted || len(e.me.Side.Said) > 0 {
			return errUnchanged
		}
		prior, err := s.sit(ctx, Pass{SessionID: e.PriorID, Actor: pass.Actor})
		if err != nil || prior.me.ID != e.me.ID || len(prior.me.Side.Said) == 0 {
			return cmp.Or(ctx.Err(), errUnchanged)
		}
		e.adopt(prior.me.Side)
		return nil
	})
	return err
}

// adopt makes a stance the caller's own side, not yet counted. A learned preference in it is cited by its id: its words
// stay with the user's preferences, where forgetting it removes them.
func (e *edit) adopt(side stance.Stance) {
	side.ID, side.Label, side.Said = e.me.PartyID, e.me.Side.Label, slices.Clone(side.Said)
	for i := range side.Said {
		read := &side.Said[i].Read
		read.Evidence, read.Party.Rules = slices.Clone(read.Evidence), slices.Clone(read.Party.Rules)
		for j := range read.Evidence {
			read.Evidence[j].PartyID = side.ID
		}
		if id := side.Said[i].PreferenceID; id != "" {
			for j := range read.Party.Rules {
				read.Party.Rules[j].Quote, read.Party.Rules[j].Label = id, ""
			}
		}
	}
	e.me.Side, e.me.Author = side, e.me.ID
	e.arrive()
}

// Offer returns the caller's own side, and what the learned preferences of the pass's user would come to in it.
func (s *Service) Offer(ctx context.Context, pass Pass) (stance.Stance, stance.Learned, error) {
	at, err := s.sit(ctx, pass)
	if err != nil || at.me.PartyID == "" && !at.mayTakeSide() {
		return stance.Stance{}, stance.Learned{}, err
	}
	learned, err := at.learned(ctx, s.parts.Drafts, pass)
	return at.ownSide(), learned, err
}

func (s seat) learned(ctx context.Context, drafts *draft.Service, pass Pass) (stance.Learned, error) {
	own := draft.Draft{Context: s.Context, Table: s.tableOf(s.me), Sides: []stance.Stance{s.ownSide()}, Own: s.ownSide().ID}
	return drafts.Learned(ctx, pass.Actor, own)
}
