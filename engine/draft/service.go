package draft

import (
	"context"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/memo"
	"parley/engine/prefs"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/wire"
)

// Service is the use cases of drafts. It is safe for concurrent use.
type Service struct {
	store     Store
	decisions *decide.Service
	prefs     *prefs.Service
	env       env.Env
	// A command and the panes beside it all want the same table and the same result.
	tables  *memo.Cache[*problem.Table]
	results *memo.Cache[*decide.Decision]
}

// remembered is how many tables and results are kept in memory.
const remembered = 8

// New returns the service.
func New(store Store, decisions *decide.Service, prefs *prefs.Service, env env.Env) *Service {
	return &Service{
		store: store, decisions: decisions, prefs: prefs, env: env,
		tables: memo.New[*problem.Table](remembered), results: memo.New[*decide.Decision](remembered),
	}
}

// open returns the user's open draft with its table; it is empty if they have none yet.
func (s *Service) open(ctx context.Context, actor access.Actor) (Revision, error) {
	open, err := s.store.Open(ctx, actor.UserID)
	if err != nil || open.TableID == "" {
		open.Draft.Table = problem.NewTable()
		return open, err
	}
	open.Draft.Table, err = s.tables.Get(ctx, open.TableID, func() (*problem.Table, error) {
		encoded, err := s.store.Table(ctx, actor.UserID, open.TableID)
		if err != nil {
			return nil, err
		}
		var stored spec.Problem
		if err := wire.Unmarshal(encoded, &stored); err != nil {
			return nil, fault.New(fault.Unavailable, "the options of this draft are damaged (%v); /draft new starts another", err)
		}
		return stored.Table, nil
	})
	return open, err
}

// Edit is one step. It changes a copy of the draft, and may be run again if another process got there first.
type Edit func(*Editor) error

// attempts bounds the retries of a step that keeps losing to another process.
const attempts = 5

// Apply takes one step in the open draft and saves it. did names the step for Undo.
func (s *Service) Apply(ctx context.Context, actor access.Actor, did string, edit Edit) (err error) {
	for range attempts {
		var base Revision
		if base, err = s.open(ctx, actor); err != nil {
			return err
		}
		var next Draft
		if next, err = s.Edited(ctx, actor, base.Draft, edit); err != nil {
			return err
		}
		if err = s.save(ctx, actor, base, next, did); !fault.Is(err, fault.Conflict) {
			return err
		}
	}
	return err
}

// Edited returns a draft after a step, if it still makes a sound problem. It saves nothing.
func (s *Service) Edited(ctx context.Context, actor access.Actor, base Draft, edit Edit) (Draft, error) {
	editor := &Editor{Draft: base.clone(), ctx: ctx, service: s, actor: actor}
	if err := edit(editor); err != nil {
		return Draft{}, err
	}
	_, err := editor.Problem()
	return editor.Draft, err
}

func (s *Service) save(ctx context.Context, actor access.Actor, base Revision, next Draft, did string) error {
	if next.ID == "" {
		next.ID = s.env.ID(idPrefix)
	}
	revision := Revision{Draft: next.stored(), TableID: base.TableID, Did: did, Options: len(next.Table.Options)}
	var table []byte
	if next.Table != base.Draft.Table {
		var err error
		if table, err = (spec.Problem{Problem: &problem.Problem{Table: next.Table}}).MarshalJSON(); err != nil {
			return err
		}
		revision.TableID = s.env.ID("table_")
		s.tables.Put(revision.TableID, next.Table)
	}
	return s.store.Save(ctx, actor.UserID, base.Seq, revision, table)
}

// Try returns the open draft as it would be after a step, and saves nothing.
func (s *Service) Try(ctx context.Context, actor access.Actor, edit Edit) (*Solved, error) {
	base, err := s.open(ctx, actor)
	if err != nil {
		return nil, err
	}
	changed, err := s.Edited(ctx, actor, base.Draft, edit)
	if err != nil {
		return nil, err
	}
	return s.solve(ctx, actor, changed, 0, nil)
}

// Undo takes back the latest step of the open draft, and names it.
func (s *Service) Undo(ctx context.Context, actor access.Actor) (did string, err error) {
	latest, err := s.store.Open(ctx, actor.UserID)
	if err == nil {
		err = s.store.Undo(ctx, actor.UserID, latest)
	}
	if fault.Is(err, fault.NotFound) {
		err = fault.New(fault.NotFound, "this draft has no step left to undo; for a preference, use /preferences undo")
	}
	return latest.Did, err
}

// Start opens a new, empty draft.
func (s *Service) Start(ctx context.Context, actor access.Actor, about string) error {
	return s.store.Save(ctx, actor.UserID, 0, Revision{Draft: Draft{ID: s.env.ID(idPrefix), Context: about}}, nil)
}

// List returns the latest revision of each draft, the open one first.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Revision, error) {
	return s.store.List(ctx, actor.UserID)
}

// Find returns the one draft that has the text as its name, or else as the start of its id, or else in its name.
func (s *Service) Find(ctx context.Context, actor access.Actor, text string) (Revision, error) {
	all, err := s.List(ctx, actor)
	if err != nil {
		return Revision{}, err
	}
	for _, fits := range []func(Draft) bool{
		func(d Draft) bool { return problem.Fold(d.Name()) == problem.Fold(text) },
		func(d Draft) bool { return strings.HasPrefix(d.ID, idPrefix+strings.TrimPrefix(text, idPrefix)) },
		func(d Draft) bool { return strings.Contains(problem.Fold(d.Context), problem.Fold(text)) },
	} {
		found := slices.DeleteFunc(slices.Clone(all), func(saved Revision) bool { return !fits(saved.Draft) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return Revision{}, fault.Invalidf("%d drafts fit %q; use an id from /draft list", len(found), text)
		}
	}
	return Revision{}, fault.New(fault.NotFound, "no draft has the name or id %q; /draft list shows them", text)
}

// Open makes a draft the one that is worked on.
func (s *Service) Open(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Use(ctx, actor.UserID, id)
}

// Delete removes a draft for good.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Delete(ctx, actor.UserID, id)
}
