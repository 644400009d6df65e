package session

import (
	"context"
	"strings"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
)

// List returns the sessions that a user is remembered in, the one that they last opened first.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Listing, error) {
	return s.parts.Store.List(ctx, actor.UserID)
}

// Find returns the pass to the user's session whose id starts with the text, or else the latest whose context holds it.
// With no text it is the one that they last opened.
func (s *Service) Find(ctx context.Context, actor access.Actor, text string) (Pass, error) {
	all, err := s.List(ctx, actor)
	if err != nil {
		return Pass{}, err
	}
	if len(all) == 0 {
		return Pass{}, fault.New(fault.NotFound, "you are in no session yet; start one with /session new, or /session join CODE")
	}
	byID := func(l Listing) bool { return strings.HasPrefix(l.SessionID, "ses_"+strings.TrimPrefix(text, "ses_")) }
	byName := func(l Listing) bool { return strings.Contains(problem.Fold(l.Context), problem.Fold(text)) }
	for _, fits := range []func(Listing) bool{byID, byName} {
		for _, listing := range all {
			if fits(listing) {
				return Pass{SessionID: listing.SessionID, Actor: actor}, nil
			}
		}
	}
	return Pass{}, fault.New(fault.NotFound, "none of your sessions has the name or id %q; /session list shows them", problem.Excerpt(text))
}

// Open makes a session the one that the pass's user last opened.
func (s *Service) Open(ctx context.Context, pass Pass) error {
	holder, err := s.holder(ctx, pass)
	if err != nil {
		return err
	}
	return s.parts.Store.Remember(ctx, pass.Actor.UserID, holder)
}
