package prefs

import (
	"context"
	"time"

	"parley/engine/playbook"
	"parley/engine/read/mine"
	"parley/engine/transcript"
)

// Store keeps the rows and the four stores that the bridge writes to. A transaction sees one user's data only.
type Store interface {
	Read(ctx context.Context, userID string, work func(Reader) error) error
	// Write commits if work returns nil, and no other writer runs meanwhile.
	Write(ctx context.Context, userID string, work func(Writer) error) error
	// DirtyUsers lists the users who have a dirty row: one whose state, or the edition of the playbooks, has changed since
	// it was last bridged.
	DirtyUsers(ctx context.Context, edition string) ([]string, error)
	// Scrub rewrites the files, so that none holds a byte of what has been deleted.
	Scrub(ctx context.Context) error
}

// Purpose says which reader a key is for.
type Purpose string

// The purposes. Every row has gist keys; only an active one has the others.
const (
	GistKey Purpose = "gist"
	TermKey Purpose = "term"
	RuleKey Purpose = "rule"
)

// Keys is the index keys of one row.
type Keys map[Purpose][]string

// Reader reads rows. Apart from a search, no method's cost grows with the number of rows that it does not return.
type Reader interface {
	// WithPrefix returns rows whose id starts with prefix.
	WithPrefix(prefix string, limit int) ([]Row, error)
	// WithWording returns the latest rows with a dedup key.
	WithWording(dedupKey string, limit int) ([]Row, error)
	// WithKeys returns the rows that share the most and the rarest of the keys, the best first. Of a key that very many
	// rows have, it sees only the latest.
	WithKeys(purpose Purpose, keys []string, limit int) ([]Row, error)
	// List returns a page of rows, the latest first, and Count how many there are on all pages.
	List(filter Filter) ([]Row, error)
	Count(filter Filter) (int, error)
	// InEffect returns active rows of a kind that are not paused, the last to become active first.
	InEffect(kind mine.Kind, now time.Time, limit int) ([]Row, error)
	// Unasked returns proposals that nobody has been asked about since a time, the longest waiting first.
	Unasked(since time.Time, limit int) ([]Row, error)
	Paused(now time.Time, limit int) ([]Row, error)
	Dirty(edition string) ([]Row, error)
	History(id string) ([]Event, error)
	// WasMined reports whether a message of the transcript has left an event.
	WasMined(message int64) (bool, error)
	Mentioned() ([]string, error)
	BridgeReader
}

// BridgeReader reads the four stores. Apart from Writes, it leaves out what belongs to a row that is not in effect, so
// that neither a pause nor a bridge that has fallen behind lets such a row act.
type BridgeReader interface {
	// Writes returns what the four stores hold for a row.
	Writes(id string) (Writes, error)
	// Tag returns the value that was set by hand, or else the latest from a row. With neither, its Value is "".
	Tag(tag string, now time.Time) (TagValue, error)
	// Recall returns the latest memories that hold any of the terms, or with no terms, any memories.
	Recall(terms []string, now time.Time, limit int) ([]Memory, error)
	// Boosts and Multipliers return the latest few weights on each target.
	Boosts(scenarios []string, now time.Time, each int) ([]playbook.Weight, error)
	Multipliers(methodologies []string, now time.Time, each int) ([]playbook.Weight, error)
}

// Writer changes rows.
type Writer interface {
	Reader
	// Insert marks an active row dirty.
	Insert(row Row) error
	// Swap saves a row if its stored state is still from, and marks it dirty if its state has changed.
	Swap(row Row, from State) (swapped bool, err error)
	// Index replaces a row's keys.
	Index(id string, keys Keys) error
	// Record adds to a row's audit trail.
	Record(id string, event Event) error
	Mention(ids []string) error
	// Bridge makes the four stores hold exactly these writes for a row, and marks it clean.
	Bridge(id, edition string, writes Writes) error
	// SetTag sets a tag by hand; the value "" takes that back.
	SetTag(tag, value string) error
	Eraser
}

// Eraser is what forgetting needs.
type Eraser interface {
	// Delete removes a row with its audit trail, keys and writes.
	Delete(id string) error
	// RewriteQuotes passes every row's evidence and every quote of the audit trail through rewrite.
	RewriteQuotes(rewrite func(string) string) error
	// RewriteTranscript passes each input, followed by the entries that answered it, to rewrite, which may change their
	// text in place.
	RewriteTranscript(rewrite func(exchange []transcript.Entry)) error
}
