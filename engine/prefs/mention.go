package prefs

import (
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/read/mine"
)

// Mention makes rows the ones just mentioned, the likeliest first. Every use case that changes a row does so itself.
func (s *Service) Mention(ctx context.Context, actor access.Actor, ids ...string) error {
	return s.store.Write(ctx, actor.UserID, func(w Writer) error { return w.Mention(ids) })
}

// bringUp puts a row before the others just mentioned. They stay, so that each of a turn's rows can be answered in turn.
func bringUp(w Writer, id string) error {
	ids, err := w.Mentioned()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(ids, func(other string) bool { return other == id })
	if len(others) == len(ids) {
		others = nil // the talk has moved on
	}
	return w.Mention(slices.Insert(others, 0, id))
}

// Meant returns the row that an action with no id is meant for: the one just mentioned that fits it. An empty action
// is looking at a row, which any fits.
func (s *Service) Meant(ctx context.Context, actor access.Actor, action EventName) (Row, error) {
	return view(ctx, s, actor, func(r Reader) (Row, error) {
		rows, err := mentioned(r)
		if err != nil {
			return Row{}, err
		}
		if at := slices.IndexFunc(rows, func(row Row) bool { return s.fits(row, action) }); at >= 0 {
			return rows[at], nil
		}
		// Rejecting an active row is for good, and undoing one approved by hand is refused, so only the very last will do.
		if len(rows) > 0 && rows[0].State == Active && (action == WasRejected || action == WasUndone) {
			return rows[0], nil
		}
		if rows, err = s.unmentioned(r, action); err != nil {
			return Row{}, err
		}
		if at := slices.IndexFunc(rows, func(row Row) bool { return s.fits(row, action) }); at >= 0 {
			return rows[at], nil
		}
		if action == "" {
			action = "shown"
		}
		return Row{}, fault.New(fault.NotFound, "no preference that was just mentioned can be %s; name one by its id from the list", action)
	})
}

func mentioned(r Reader) ([]Row, error) {
	ids, err := r.Mentioned()
	var rows []Row
	for _, id := range ids {
		row, err := lookup(r, id)
		if err != nil {
			return nil, err
		}
		if row != nil {
			rows = append(rows, *row)
		}
	}
	return rows, err
}

// unmentioned returns the rows of earlier turns that still await an answer: the latest proposal, the pause that ends
// first, and the latest constraint, which may have become active by itself.
func (s *Service) unmentioned(r Reader, action EventName) ([]Row, error) {
	switch action {
	case WasApproved, WasRejected:
		return r.List(Filter{State: Proposed, Limit: 1})
	case WasResumed:
		return r.Paused(s.now().Time, 1)
	case WasUndone:
		return r.InEffect(mine.HardConstraint, s.now().Time, 1)
	default:
		return nil, nil
	}
}

func (s *Service) fits(row Row, action EventName) bool {
	switch action {
	case WasApproved, WasRejected:
		return row.State == Proposed
	case WasUndone:
		return row.State == Active && !row.AutoActivatedAt.IsZero()
	case WasDeprecated, WasPaused:
		return row.State == Active
	case WasResumed:
		return row.Paused(s.now().Time)
	case WasRestored:
		return row.State == Deprecated
	case WasEdited:
		return !row.State.Retired()
	default:
		return true
	}
}
