package prefs

import (
	"cmp"
	"context"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/read/mine"
)

// The size of a page, unless the filter says otherwise, and the most that it may say.
const (
	DefaultLimit = 100
	MaxLimit     = 10_000
)

// Filter picks rows. Its zero value is the first page of all but the rejected, which are listed only when asked for.
type Filter struct {
	State     State
	Kind      mine.Kind
	Dimension mine.Dimension
	// Search keeps the rows that have each of its words somewhere in their statement, kind, dimension or id.
	Search string
	// WithRejected adds the rejected rows when no State is named.
	WithRejected  bool
	Limit, Offset int
}

func (f Filter) validate() error {
	switch {
	case f.Limit < 0 || f.Limit > MaxLimit:
		return fault.Invalidf("the limit must be between 1 and %s", phrase.Number(MaxLimit))
	case f.Offset < 0:
		return fault.Invalidf("the offset can't be negative")
	case len(f.Search) > MaxStatement:
		return fault.Invalidf("a search may have at most %d characters", MaxStatement)
	}
	return cmp.Or(
		oneOf("state", cmp.Or(f.State, Active), States()),
		oneOf("kind", cmp.Or(f.Kind, mine.HardConstraint), mine.Kinds()),
		oneOf("dimension", cmp.Or(f.Dimension, mine.Constraint), mine.Dimensions()))
}

// Page is some of the rows that a filter picks, the latest first.
type Page struct {
	Items []Row `json:"items"`
	// Count is the number of Items, and Total the number on all pages.
	Count int `json:"count"`
	Total int `json:"total"`
}

// List returns a page of rows.
func (s *Service) List(ctx context.Context, actor access.Actor, filter Filter) (Page, error) {
	if err := filter.validate(); err != nil {
		return Page{}, err
	}
	filter.Limit = cmp.Or(filter.Limit, DefaultLimit)
	return view(ctx, s, actor, func(r Reader) (Page, error) {
		rows, err := r.List(filter)
		if err != nil {
			return Page{}, err
		}
		total, err := r.Count(filter)
		return Page{Items: append([]Row{}, rows...), Count: len(rows), Total: total}, err
	})
}

// Get returns one row.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (Row, error) {
	return view(ctx, s, actor, func(r Reader) (Row, error) { return resolve(r, id) })
}

// Detail is a row with everything that can be said of it.
type Detail struct {
	Row
	History []Event `json:"history"`
	// Writes is what the row has changed in the four stores.
	Writes Writes `json:"writes"`
	// Enforcement is nil unless the row is a hard constraint.
	Enforcement *Enforcement `json:"enforcement"`
	// Replaced is the row that Replaces names.
	Replaced *Row `json:"-"`
	// At is when this was read, by which to tell whether a pause is over.
	At Moment `json:"-"`
}

// Detail returns a row's detail.
func (s *Service) Detail(ctx context.Context, actor access.Actor, id string) (Detail, error) {
	return view(ctx, s, actor, func(r Reader) (detail Detail, err error) {
		detail.At = s.now()
		if detail.Row, err = resolve(r, id); err != nil {
			return detail, err
		}
		if detail.History, err = r.History(detail.ID); err != nil {
			return detail, err
		}
		if detail.Writes, err = r.Writes(detail.ID); err != nil {
			return detail, err
		}
		if detail.Replaced, err = lookup(r, string(detail.Replaces)); err != nil {
			return detail, err
		}
		detail.Enforcement, err = s.enforcement(detail.Row)
		return detail, err
	})
}

func (s *Service) enforcement(row Row) (*Enforcement, error) {
	if !row.Hard() {
		return nil, nil
	}
	enforcement := &Enforcement{UndoFor: s.undoFor(row)}
	if row.Structured == nil {
		return enforcement, nil
	}
	reading, err := s.vocabulary.Read(row.Statement)
	if err != nil {
		return nil, err
	}
	enforcement.Rule, enforcement.Example = s.vocabulary.Describe(*row.Structured), s.vocabulary.Example(*row.Structured)
	enforcement.Advice = reading.Advice
	return enforcement, nil
}
