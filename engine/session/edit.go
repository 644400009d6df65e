package session

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"

	"parley/engine/fault"
	"parley/engine/problem"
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
		switch err := apply(e); {
		case errors.Is(err, errUnchanged):
			return base, nil
		case err != nil:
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
	e.me.Arrived = true
	if e.me.State == Invited {
		e.me.State = Joined
	}
}
