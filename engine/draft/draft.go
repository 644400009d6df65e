// Package draft is a decision at one keyboard: one user holds every side, and changes it a step at a time. Every step
// is saved as a revision, so it can be undone and the draft reopened.
package draft

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

// Draft is a decision being worked on. Its table is shared between revisions, and so is never changed in place.
type Draft struct {
	ID string `json:"-"`
	// Context says what is being decided, and names the draft.
	Context string          `json:"context,omitempty"`
	Table   *problem.Table  `json:"-"`
	Sides   []stance.Stance `json:"sides,omitempty"`
	// Own is the id of the user's own side, or "".
	Own string `json:"own,omitempty"`
	// Rules are the house rules.
	Rules    []spec.Rule   `json:"rules,omitempty"`
	Decision spec.Decision `json:"decision,omitzero"`
}

const idPrefix = "draft_"

// ShortID is as much of the draft's id as someone needs to type.
func (d Draft) ShortID() string { return strings.TrimPrefix(d.ID, idPrefix)[:6] }

// Name is how the draft is called in a sentence: by what it decides, or else by its id.
func (d Draft) Name() string { return cmp.Or(d.Context, d.ShortID()) }

// clone returns a draft whose lists can be changed without changing d's.
func (d Draft) clone() Draft {
	d.Sides, d.Rules = slices.Clone(d.Sides), slices.Clone(d.Rules)
	d.Decision.SelectionPolicy.Steps, d.Decision.History = slices.Clone(d.Decision.SelectionPolicy.Steps), slices.Clone(d.Decision.History)
	return d
}

// Side returns the index of the side with an id, or else with a name in any letter case.
func (d Draft) Side(name string) (int, bool) {
	id := stance.IDOf(name)
	if id == Me && d.Own != "" {
		id = d.Own
	}
	index := slices.IndexFunc(d.Sides, func(side stance.Stance) bool { return side.ID == id })
	if index < 0 && id != Me {
		index = slices.IndexFunc(d.Sides, func(side stance.Stance) bool { return stance.IDOf(side.Name()) == id })
	}
	return index, index >= 0
}

// Me is what the user calls their own side.
const Me = "me"

// Revision is a draft as it is stored after one step.
type Revision struct {
	// Seq is unique among all revisions, and 0 for a draft that has none.
	Seq int64
	// Draft has no Table: that is stored once under TableID, since most steps leave it as it is.
	Draft   Draft
	TableID string
	// Did names the step, for undo.
	Did     string
	Options int
	At      time.Time
}

// Store keeps each user's drafts, and which of them is open.
type Store interface {
	// Open returns the latest revision of the open draft, or the zero Revision.
	Open(ctx context.Context, userID string) (Revision, error)
	// List returns the latest revision of each draft, the open one first.
	List(ctx context.Context, userID string) ([]Revision, error)
	Table(ctx context.Context, userID, tableID string) ([]byte, error)
	// Save adds a revision and opens its draft, or fails with fault.Conflict if the latest is no longer base.
	// table is nil when the store has it already.
	Save(ctx context.Context, userID string, base int64, revision Revision, table []byte) error
	// Undo removes the revision, or fails with fault.NotFound if it is the only one left.
	Undo(ctx context.Context, userID string, latest Revision) error
	Use(ctx context.Context, userID, draftID string) error
	Delete(ctx context.Context, userID, draftID string) error
}
