package session

import (
	"context"
	"slices"

	"parley/engine/fault"
	"parley/engine/signoff"
	"parley/engine/solve"
	"parley/engine/webhook"
)

// reconsider checks that the session still makes a sound problem, and decides it if every side that it waits for is in.
func (e *edit) reconsider() error {
	if e.Status == Collecting && (len(e.missing()) > 0 || !e.anySubmitted()) {
		_, err := e.problem("")
		return err
	}
	return e.decide()
}

// decide solves the session, and either sends the result out or holds it for sign-off.
func (e *edit) decide() (err error) {
	if e.result, err = e.service.solve(e.ctx, e.snapshot, ""); err != nil {
		return err
	}
	outgoing := signoff.Outgoing(e.result)
	if e.Visibility.Sealed && e.result.Selection.Selected == solve.None {
		outgoing = nil
	}
	raised := e.Book.Review(e.Approvals, e.result.Problem, outgoing, e.service.parts.Env)
	switch gone := e.find(func(m member) bool { return m.State == Declined && e.Book.Awaits(m.ID) }); {
	case gone != nil:
		e.end(Ended, gone)
	case e.Book.Status() == signoff.Pending:
		e.Status = AwaitingApproval
		if raised {
			e.log(Event{Kind: webhook.AwaitingApproval})
		}
	case e.Released:
		e.Status = Decided
		e.log(Event{Kind: webhook.Redecided})
	default:
		e.Status, e.Released = Decided, true
		e.log(Event{Kind: webhook.Decided})
	}
	return nil
}

func (e *edit) end(status Status, by *member) {
	e.Status, e.EndedBy = status, by.ID
	e.Book.Supersede()
	e.log(Event{Kind: webhook.Ended})
}

// Decide is the initiator's call to go ahead. Until the deadline it needs every required side; after it, it does without.
func (s *Service) Decide(ctx context.Context, pass Pass) (*View, error) {
	at, err := s.change(ctx, pass, func(e *edit) error {
		if err := e.leading("call the decision"); err != nil {
			return err
		}
		switch missing := e.missing(); {
		case e.Status != Collecting:
			return errUnchanged
		case len(missing) == 0:
		case e.Deadline.IsZero():
			return fault.New(fault.Conflict, "still waiting for %s, and there is no deadline after which to decide without them", e.names(missing))
		case s.parts.Env.Now().Before(e.Deadline):
			return fault.New(fault.Conflict, "still waiting for %s; you can decide without them after the deadline, %s",
				e.names(missing), Moment(e.Deadline))
		default:
			e.log(Event{Kind: afterDeadline, Without: slices.Clone(missing)})
		}
		return e.decide()
	})
	if err != nil {
		return nil, err
	}
	return s.view(ctx, at)
}

// Answer records an approver's reply. A reject removes the option and decides again, which can raise a new request.
func (s *Service) Answer(ctx context.Context, pass Pass, approvalID string, answer signoff.Answer) (*View, error) {
	at, err := s.change(ctx, pass, func(e *edit) error {
		if err := e.active(); err != nil {
			return err
		}
		if err := e.Book.Answer(approvalID, e.me.ID, answer, s.parts.Env.Now()); err != nil {
			return err
		}
		e.arrive()
		e.log(Event{Kind: answer.Event()})
		return e.decide()
	})
	if err != nil {
		return nil, err
	}
	return s.view(ctx, at)
}
