// Package session is a decision among several participants, each of whom sends their own side and is shown only what
// the permission table allows. Every call takes a Pass. A change is read and solved outside any transaction, committed
// with a version check, and made again if another got there first, so any number of processes may share a session.
package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/draft"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/memo"
	"parley/engine/problem"
	"parley/engine/setting"
	"parley/engine/solve"
	"parley/engine/spec"
)

// Accounts refuses, with fault.OverCap, an actor whose key is revoked or has reached its cap.
type Accounts interface {
	Check(ctx context.Context, actor access.Actor) error
}

// Parts is what the service works with.
type Parts struct {
	Store     Store
	Settings  setting.Store
	Decisions *decide.Service
	Drafts    *draft.Service
	Accounts  Accounts
	Env       env.Env
}

// Service is the use cases of sessions. It is safe for concurrent use.
type Service struct {
	parts Parts
	// Every open screen of a session wants the same version of it, and the same result.
	snapshots *memo.Cache[*snapshot]
	tables    *memo.Cache[*problem.Table]
	results   *memo.Cache[*solve.Result]
	// queues lines up the changes that have lost a race, so that they do not go on racing each other.
	queues [64]sync.Mutex
}

// remembered is how many versions, tables and results are kept in memory.
const remembered = 32

// New returns the service.
func New(parts Parts) *Service {
	return &Service{
		parts: parts, snapshots: memo.New[*snapshot](remembered),
		tables: memo.New[*problem.Table](remembered), results: memo.New[*solve.Result](remembered),
	}
}

// Pass says who is calling: whoever holds Code, or with none, the participant that the Actor's user is remembered as.
type Pass struct {
	// SessionID may be left out when there is a Code.
	SessionID string
	Code      string
	// Actor may be left out when there is a Code. It pays for a side that pays for its own reading.
	Actor access.Actor
}

// ErrWrongCode is the fault of a code that opens nothing, which a server may want to count.
var ErrWrongCode = fault.New(fault.Forbidden,
	"that session code is wrong, or has been replaced; check that it was copied whole, or ask for a new one")

// snapshot is one version of a session. It is shared, and never changed.
type snapshot struct {
	state
	// stored has no Table.
	stored Stored
	table  *problem.Table
}

func (s *snapshot) key() string { return versionKey(s.stored.ID, s.stored.Version) }

func versionKey(id string, version int64) string { return fmt.Sprint(id, "@", version) }

// seat is a snapshot and the participant who has come to it.
type seat struct {
	*snapshot
	me *member
}

func (s *Service) load(ctx context.Context, id string) (*snapshot, error) {
	version, err := s.parts.Store.Version(ctx, id)
	if err != nil {
		return nil, err
	}
	if version == 0 {
		return nil, fault.New(fault.NotFound, "no session has the id %q", problem.Excerpt(id))
	}
	return s.snapshots.Get(ctx, versionKey(id, version), func() (*snapshot, error) {
		stored, err := s.parts.Store.Load(ctx, id)
		if err != nil {
			return nil, err
		}
		loaded := &snapshot{stored: stored}
		loaded.stored.Table = nil
		loaded.table, err = s.tables.Get(ctx, stored.TableID, func() (*problem.Table, error) {
			var decoded spec.Problem
			if err := decoded.UnmarshalJSON(stored.Table); err != nil {
				return nil, err
			}
			return decoded.Table, nil
		})
		if cmp.Or(err, json.Unmarshal(stored.Body, &loaded.state)) != nil {
			// The cause would quote what could not be read, which may be someone's limit.
			return nil, cmp.Or(ctx.Err(), fault.New(fault.Unavailable, "this session is damaged; restore a backup of the database"))
		}
		return loaded, nil
	})
}

// sit checks the pass after loading the session, so that a code which has been replaced can't change a later version.
func (s *Service) sit(ctx context.Context, pass Pass) (seat, error) {
	if pass.SessionID == "" {
		holder, err := s.holder(ctx, pass)
		if err != nil {
			return seat{}, err
		}
		pass.SessionID = holder.SessionID
	}
	loaded, err := s.load(ctx, pass.SessionID)
	if err != nil {
		return seat{}, err
	}
	holder, err := s.holder(ctx, pass)
	if err != nil {
		return seat{}, err
	}
	return seat{loaded, loaded.member(holder.ParticipantID)}, nil
}

func (s *Service) holder(ctx context.Context, pass Pass) (Holder, error) {
	switch {
	case pass.Code != "":
		holder, err := s.parts.Store.ByCode(ctx, access.Digest(pass.Code))
		if err == nil && (holder.SessionID == "" || pass.SessionID != "" && holder.SessionID != pass.SessionID) {
			err = ErrWrongCode
		}
		return holder, err
	case pass.Actor.UserID != "":
		holder, err := s.parts.Store.ByUser(ctx, pass.Actor.UserID, pass.SessionID)
		if err == nil && holder.SessionID == "" {
			err = fault.New(fault.Forbidden, "you are not in that session; join it with the code in your invitation")
		}
		return holder, err
	}
	return Holder{}, fault.New(fault.Unauthenticated, "this needs a session code, which starts with psc_")
}
