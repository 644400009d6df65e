// Package prefs keeps what a user wants: the rows, the states that they move through, the gate that tells a new
// preference from one already known, and the bridge that carries active rows to the stores where they take effect.
package prefs

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/guard"
	"parley/engine/playbook"
	"parley/engine/problem"
	"parley/engine/read/mine"
)

// DefaultUndoWindow is how long a constraint that became active by itself can be undone, unless the host says otherwise.
const DefaultUndoWindow = 24 * time.Hour

// Config is what the service is built from.
type Config struct {
	Store      Store
	Env        env.Env
	Vocabulary *guard.Vocabulary
	// Extensions is the user's config folder, or nil.
	Extensions fs.FS
	UndoWindow time.Duration
}

// Service is the use cases of preferences. Wherever one takes an id, any unique prefix will do, with or without "pref_".
type Service struct {
	store      Store
	env        env.Env
	vocabulary *guard.Vocabulary
	playbooks  *playbook.Library
	undoWindow time.Duration
}

// New returns the service.
func New(config Config) *Service {
	return &Service{
		store: config.Store, env: config.Env, vocabulary: config.Vocabulary,
		playbooks:  playbook.Open(config.Extensions),
		undoWindow: cmp.Or(config.UndoWindow, DefaultUndoWindow),
	}
}

func (s *Service) now() Moment { return Moment{s.env.Now().UTC().Truncate(time.Millisecond)} }

// view runs work on one snapshot of the actor's rows.
func view[T any](ctx context.Context, s *Service, actor access.Actor, work func(Reader) (T, error)) (result T, err error) {
	err = s.store.Read(ctx, actor.UserID, func(r Reader) error {
		result, err = work(r)
		return err
	})
	return result, err
}

// update is one writing transaction.
type update struct {
	Writer
	service *Service
	userID  string
	at      Moment
	// message is the Seq of the message being mined, or 0.
	message int64
}

// apply runs work in a transaction and then, in another that can't undo the first, lets the bridge catch up.
func apply[T any](ctx context.Context, s *Service, actor access.Actor, work func(*update) (T, error)) (T, error) {
	var result, none T
	err := s.store.Write(ctx, actor.UserID, func(w Writer) (err error) {
		result, err = work(&update{Writer: w, service: s, userID: actor.UserID, at: s.now()})
		return err
	})
	if err != nil {
		return none, err
	}
	s.reconcile(context.WithoutCancel(ctx), actor.UserID)
	return result, nil
}

// applyTo is apply for work on the one row that an id names, which becomes the one just mentioned.
func (s *Service) applyTo(ctx context.Context, actor access.Actor, id string, work func(*update, Row) (Outcome, error)) (Outcome, error) {
	return apply(ctx, s, actor, func(u *update) (Outcome, error) {
		row, err := resolve(u, id)
		if err != nil {
			return Outcome{}, err
		}
		outcome, err := work(u, row)
		if err != nil {
			return Outcome{}, err
		}
		return outcome, bringUp(u, outcome.Row.ID)
	})
}

// resolve returns the row that an id or a unique prefix of one names.
func resolve(r Reader, id string) (Row, error) {
	var rows []Row
	if digits := strings.TrimPrefix(strings.ToLower(id), idPrefix); digits != "" {
		var err error
		if rows, err = r.WithPrefix(idPrefix+digits, 2); err != nil {
			return Row{}, err
		}
	}
	switch len(rows) {
	case 0:
		return Row{}, noSuchRow(r, id)
	case 1:
		return rows[0], nil
	}
	return Row{}, fault.Invalidf("more than one id starts with %q, such as %s and %s; type more of it", id, rows[0].ID, rows[1].ID)
}

// noSuchRow offers the one row that has a word which was typed in place of an id.
func noSuchRow(r Reader, id string) error {
	advice := "list the preferences to see their ids"
	if terms := mine.Terms(id); len(terms) == 1 {
		rows, err := r.List(Filter{Search: id, Limit: 2})
		if err == nil && len(rows) == 1 && slices.Contains(mine.Terms(rows[0].Statement), terms[0]) {
			advice = "did you mean " + rows[0].name() + "?"
		}
	}
	return fault.New(fault.NotFound, "no preference has the id %q; %s", problem.Excerpt(id), advice)
}

// lookup returns the row with a whole id, or nil when there is none.
func lookup(r Reader, id string) (*Row, error) {
	if id == "" {
		return nil, nil
	}
	rows, err := r.WithPrefix(id, 1)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

func keysOf(row Row) Keys {
	keys := Keys{GistKey: mine.GistOf(row.Statement).Keys()}
	if row.State == Active {
		keys[TermKey] = subjectsOf(row.Statement)
		if row.Hard() && row.Structured != nil {
			keys[RuleKey] = row.Structured.Keys()
		}
	}
	return keys
}
