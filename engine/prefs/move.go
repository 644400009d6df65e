package prefs

import (
	"context"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
)

// Approve makes a proposal active, and in the same transaction retires the row that it replaces.
func (s *Service) Approve(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, (*update).approve)
}

// Reject retires a proposed or active row for good.
func (s *Service) Reject(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, row Row) (Outcome, error) { return u.move(row, Rejected, WasRejected) })
}

// Deprecate retires an active row, which can be restored.
func (s *Service) Deprecate(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, row Row) (Outcome, error) { return u.move(row, Deprecated, WasDeprecated) })
}

// Undo deprecates a constraint that became active by itself. Its faults, in the order checked, are NotFound, Conflict
// for a row that is not active, Invalid for one approved by hand, and Expired.
func (s *Service) Undo(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, row Row) (Outcome, error) {
		switch {
		case row.State != Active:
			return Outcome{}, refusal(row, WasUndone)
		case row.AutoActivatedAt.IsZero():
			return Outcome{}, fault.Invalidf("%s was approved by hand, so it can't be undone; deprecate it instead", row.name())
		case s.undoFor(row) == 0:
			return Outcome{}, fault.New(fault.Expired, "the time to undo %s has run out; deprecate it instead", row.name())
		}
		return u.move(row, Deprecated, WasUndone)
	})
}

func (s *Service) undoFor(row Row) time.Duration {
	if row.State != Active || row.AutoActivatedAt.IsZero() {
		return 0
	}
	return max(0, row.AutoActivatedAt.Add(s.undoWindow).Sub(s.now().Time))
}

// Pause suspends an active row's effect until a time. Nothing has to run then: every reader compares it with the clock.
func (s *Service) Pause(ctx context.Context, actor access.Actor, id string, until time.Time) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, row Row) (Outcome, error) {
		switch {
		case row.State != Active:
			return Outcome{}, refusal(row, WasPaused)
		case !until.After(u.at.Time):
			return Outcome{}, fault.Invalidf("that time has passed; a pause must end in the future")
		}
		row.PausedUntil = Moment{until.UTC().Truncate(time.Millisecond)}
		return u.save(row, Event{Name: WasPaused, From: Active})
	})
}

// Resume ends a pause early.
func (s *Service) Resume(ctx context.Context, actor access.Actor, id string) (Outcome, error) {
	return s.applyTo(ctx, actor, id, func(u *update, row Row) (Outcome, error) {
		if !row.Paused(u.at.Time) {
			return Outcome{}, fault.New(fault.Conflict, "%s is not paused, so there is nothing to resume", row.name())
		}
		row.PausedUntil = Moment{}
		return u.save(row, Event{Name: WasResumed, From: Active})
	})
}

func (u *update) approve(row Row) (Outcome, error) {
	outcome, err := u.move(row, Active, WasApproved)
	if err != nil {
		return outcome, err
	}
	return u.takeOver(outcome)
}

// move is the only way in which a row changes state.
func (u *update) move(row Row, to State, name EventName) (Outcome, error) {
	if !row.State.leadsTo(to) {
		return Outcome{}, refusal(row, name)
	}
	from := row.State
	row.State, row.PausedUntil = to, Moment{}
	if to == Active {
		row.ApprovedAt = u.at
	}
	outcome, err := u.save(row, Event{Name: name, From: from})
	if err != nil {
		return outcome, err
	}
	return outcome, u.Index(row.ID, keysOf(row))
}

// save stores a changed row, provided that it is still in event.From, with the event that changed it.
func (u *update) save(row Row, event Event) (Outcome, error) {
	row.UpdatedAt = u.at
	swapped, err := u.Swap(row, event.From)
	if err != nil {
		return Outcome{}, err
	}
	if !swapped {
		return Outcome{}, fault.New(fault.Conflict, "someone else changed %s first; look at it again", row.name())
	}
	event.To, event.Message, event.At = row.State, u.message, u.at
	return Outcome{Event: event.Name, Row: row}, u.Record(row.ID, event)
}

// retire takes a row that has been replaced out of the way.
func (u *update) retire(row Row) (Row, error) {
	if row.State.Retired() {
		return row, nil
	}
	to := Deprecated
	if row.State == Proposed {
		to = Rejected
	}
	outcome, err := u.move(row, to, WasReplaced)
	return outcome.Row, err
}

// takeOver finishes the outcome of a row that became active: it retires the row that was named as replaced, and points
// out any other that says otherwise.
func (u *update) takeOver(outcome Outcome) (_ Outcome, err error) {
	if outcome.Replaced, err = lookup(u, string(outcome.Row.Replaces)); err != nil {
		return outcome, err
	}
	if outcome.Replaced != nil {
		if *outcome.Replaced, err = u.retire(*outcome.Replaced); err != nil {
			return outcome, err
		}
	}
	known, err := compare(u, outcome.Row)
	if err != nil {
		return outcome, err
	}
	outcome.Clashes = known.opposed[Active]
	outcome.Enforcement, err = u.service.enforcement(outcome.Row)
	return outcome, err
}

func refusal(row Row, attempt EventName) error {
	advice := map[State]string{
		Proposed:   "approve or reject it",
		Active:     "deprecate it to turn it off",
		Deprecated: "restore it to bring it back",
		Rejected:   "add it anew if you want it",
	}
	return fault.New(fault.Conflict, "%s is %s, so it can't be %s; %s", row.name(), row.State, attempt, advice[row.State])
}

// name is how a message refers to the row.
func (r Row) name() string { return ShortID(r.ID) + " (" + problem.Excerpt(r.Statement) + ")" }
