package session

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/signoff"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/webhook"
)

// edit is one attempt at a change, on its own copy of the session. It carries the call's context, which it never outlives.
type edit struct {
	seat
	ctx     context.Context
	service *Service
	pass    Pass
	commit  Commit
	// spent is shared by the attempts of one call.
	spent *spending
	// result is set once the attempt has solved the session as it now is.
	result *solve.Result
}

// errUnchanged is what a change returns when there is nothing to save.
var errUnchanged = errors.New("unchanged")

// attempts bounds the retries of a change. Each loss is another call's success, so few are ever needed.
const attempts = 500

// change applies one call to the latest version of a session, and returns the caller's seat at the version that it made.
func (s *Service) change(ctx context.Context, pass Pass, apply func(*edit) error) (seat, error) {
	spent := newSpending()
	for attempt := 1; ; attempt++ {
		base, err := s.sit(ctx, pass)
		if err != nil {
			return seat{}, err
		}
		e := &edit{seat: seat{snapshot: &snapshot{stored: base.stored, table: base.table}}, ctx: ctx, service: s, pass: pass, spent: spent}
		if err := json.Unmarshal(base.stored.Body, &e.state); err != nil {
			return seat{}, err
		}
		e.me = e.member(base.me.ID)
		if err := apply(e); errors.Is(err, errUnchanged) {
			return base, nil
		} else if err != nil {
			return seat{}, err
		}
		if err := e.save(base.table); !fault.Is(err, fault.Conflict) || attempt == attempts {
			return e.seat, err
		}
		if attempt == 1 {
			// Whatever was slow to read has been read by now, so nobody in the queue waits on a model.
			queue := &s.queues[int(crc32.ChecksumIEEE([]byte(base.stored.ID)))%len(s.queues)]
			queue.Lock()
			defer queue.Unlock()
		}
	}
}

// save commits the edit. stored is the table that the store has already.
func (e *edit) save(stored *problem.Table) (err error) {
	e.Ledger = append(e.Ledger, e.spent.charges...)
	e.stored.Version, e.stored.Context, e.stored.Status = e.stored.Version+1, problem.Excerpt(e.Context), e.Status
	if e.stored.Body, err = json.Marshal(e.state); err != nil {
		return err
	}
	var table []byte
	if e.table != stored {
		if table, err = (spec.Problem{Problem: &problem.Problem{Table: e.table}}).MarshalJSON(); err != nil {
			return err
		}
		e.stored.TableID = e.service.parts.Env.ID("table_")
	}
	e.commit.Stored, e.commit.Readings = e.stored, e.spent.readings
	e.commit.Table = table
	for _, event := range e.commit.Events {
		e.commit.Notices = append(e.commit.Notices, e.Hook.Notices(webhook.Payload{
			Event: event.Kind, SessionID: e.stored.ID, Status: string(e.Status), At: event.At, Actor: event.Actor,
		})...)
	}
	if err := e.service.parts.Store.Save(e.ctx, e.commit); err != nil {
		return err
	}
	e.service.snapshots.Put(e.key(), e.snapshot)
	e.service.tables.Put(e.stored.TableID, e.table)
	if e.result != nil {
		e.service.results.Put(e.key(), e.result)
	}
	return nil
}

// log adds an event by the caller to the record.
func (e *edit) log(event Event) {
	event.At, event.Actor = e.service.parts.Env.Now().UTC(), e.me.ID
	e.commit.Events = append(e.commit.Events, event)
}

// arrive notes that the caller has turned up, which anything that they do shows.
func (e *edit) arrive() {
	if e.me.Arrived = true; e.me.State == Invited {
		e.me.State = Joined
	}
}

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
		if e.Status = AwaitingApproval; raised {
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
		if answer.Decision == signoff.Approve {
			e.log(Event{Kind: webhook.Approved})
		} else {
			e.log(Event{Kind: webhook.Rejected})
		}
		return e.decide()
	})
	if err != nil {
		return nil, err
	}
	return s.view(ctx, at)
}
