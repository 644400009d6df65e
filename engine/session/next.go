package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/signoff"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Round is what differs in the next session. Candidates, if there are any, replace the options.
type Round struct {
	Deadline   string          `json:"deadline,omitempty"`
	Context    string          `json:"context,omitempty"`
	Candidates spec.Candidates `json:"candidates,omitempty"`
}

// Next makes a new session from a decided one, whose outcome joins the history. Everyone gets a new code and sends their
// side again, and whoever was remembered in the old session is remembered in the new.
func (s *Service) Next(ctx context.Context, pass Pass, round Round) (*Created, error) {
	old, err := s.sit(ctx, pass)
	if err != nil {
		return nil, err
	}
	deadline, err := parseDeadline(round.Deadline)
	if err = cmp.Or(old.leading("start the next round"), err, fault.At(within(round.Context, longestText), "context")); err != nil {
		return nil, err
	}
	history, err := s.history(ctx, old.snapshot)
	if err != nil {
		return nil, err
	}
	e := s.begin(ctx, old.following(deadline, history), old.table)
	e.Context, e.commit.UsersOf = cmp.Or(secret.Redact(round.Context), e.Context), old.stored.ID
	made := &Created{}
	if err := e.restock(round.Candidates, old.snapshot); err != nil {
		return nil, err
	}
	var hook *webhook.Hook
	if old.Hook != nil {
		hook = &old.Hook.Hook
	}
	if err := e.launch(hook, made); err != nil {
		return nil, err
	}
	// The codes must reach the caller even if the old session can't be told of the new.
	if _, err := s.change(ctx, pass, func(e *edit) error {
		e.NextID = made.SessionID
		e.log(Event{Kind: continued})
		return nil
	}); err != nil {
		s.parts.Env.Log.WarnContext(ctx, "a session does not link to its next round", "session", old.stored.ID, "kind", fault.KindOf(err))
	}
	return made, nil
}

func (s *snapshot) following(deadline time.Time, history []spec.Outcome) state {
	next := state{terms: s.terms, Deadline: deadline, Account: s.Account, Status: Collecting, PriorID: s.stored.ID}
	next.Decision.History = history
	for _, m := range s.Members {
		fresh := member{Participant: m.Participant, RedactedAs: m.RedactedAs, Side: stance.Stance{ID: m.Side.ID, Label: m.Side.Label}}
		fresh.State = Invited
		if m.Role == access.Initiator {
			fresh.State, fresh.Arrived = Joined, true
		}
		next.Members = append(next.Members, fresh)
	}
	return next
}

// restock leaves out the options that the sides' documents listed, which come again with those. Given candidates take
// the place of every option.
func (e *edit) restock(candidates []spec.Candidate, old *snapshot) error {
	var documented []string
	for _, m := range old.Members {
		for _, ids := range m.Documents {
			documented = append(documented, ids...)
		}
	}
	e.table = without(old.table, documented)
	if len(candidates) == 0 {
		return nil
	}
	pool, err := e.pool(problem.NewTable(old.table.Attributes...))
	if err != nil {
		return err
	}
	if _, err := pool.Add(ownedBy(candidates, e.me.ID)); err != nil {
		return fault.At(err, "candidates")
	}
	e.table = pool.Table
	e.dropLostOutside()
	return nil
}

// history returns a decided session's history with its own outcome at the end. With no one option left, that outcome has
// no winner, loser or facts.
func (s *Service) history(ctx context.Context, at *snapshot) ([]spec.Outcome, error) {
	if at.Status == AwaitingApproval {
		return nil, fault.New(fault.Conflict, "the result is waiting for sign-off, so it is not an outcome to remember yet")
	}
	if at.Status != Decided {
		return nil, fault.New(fault.Conflict, "that session is not decided, so it has no outcome to remember yet")
	}
	result, err := s.solved(ctx, at, "")
	if err != nil {
		return nil, err
	}
	var outcome problem.Outcome
	if outgoing := signoff.Outgoing(result); len(outgoing) == 1 && (!at.Visibility.Sealed || result.Selection.Selected != solve.None) {
		outcome = result.Outcome(outgoing[0])
		delete(outcome.SelectedFacts, problem.OptionAttribute)
	}
	outcome.Ref, outcome.At = at.stored.ID, s.parts.Env.Now().UTC().Truncate(time.Second)
	return append(slices.Clone(at.Decision.History), spec.SchemaOf(at.table).FromOutcome(outcome)), nil
}

// historyOf is history for a caller who will go on to see all of it, as the initiator of another session.
func (s *Service) historyOf(ctx context.Context, pass Pass) ([]spec.Outcome, error) {
	prior, err := s.sit(ctx, pass)
	if err != nil {
		return nil, err
	}
	if !seesHistory(prior.sight(prior.me.viewer())) {
		return nil, fault.New(fault.Forbidden, "that code may not see the prior session's result and options, so it can't bring its history")
	}
	return s.history(ctx, prior.snapshot)
}

// seesHistory reports whether the facts of earlier picks may be shown, which are of options that the viewer must see.
func seesHistory(sight access.Sight) bool {
	return sight.Result() && seesEveryOption(sight)
}

// seesEveryOption asks about an option that nobody added, which only such a viewer is shown.
func seesEveryOption(sight access.Sight) bool { return sight.Option(problem.Option{}) }
