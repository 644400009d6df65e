package prefs

import (
	"encoding/json"
	"strings"
	"time"

	"parley/engine/fault"
	"parley/engine/guard"
	"parley/engine/problem"
	"parley/engine/read/mine"
)

// State is where a row is in its life.
type State string

// The states. A proposed row becomes active or rejected, and an active one deprecated or rejected.
const (
	Proposed   State = "proposed"
	Active     State = "active"
	Deprecated State = "deprecated"
	Rejected   State = "rejected"
)

// States lists every state.
func States() []State { return []State{Proposed, Active, Deprecated, Rejected} }

func (s State) leadsTo(next State) bool {
	return s == Proposed && (next == Active || next == Rejected) || s == Active && (next == Deprecated || next == Rejected)
}

// Retired reports whether no state can follow.
func (s State) Retired() bool { return s == Deprecated || s == Rejected }

// Source says how a row came to be.
type Source string

// The sources.
const (
	Mined  Source = "mined"
	Manual Source = "manual"
)

// Row is one preference. Its words never change: an edit makes a new row.
type Row struct {
	ID        string         `json:"id"`
	UserID    string         `json:"user_id"`
	Dimension mine.Dimension `json:"dimension"`
	Kind      mine.Kind      `json:"kind"`
	Statement string         `json:"statement"`
	// Structured is what the guard enforces, when the row is an active hard constraint.
	Structured *guard.Structure `json:"structured"`
	// Evidence is the user's own words, verbatim.
	Evidence       Optional `json:"evidence"`
	Source         Source   `json:"source"`
	State          State    `json:"state"`
	Confidence     float64  `json:"confidence"`
	TimesObserved  int      `json:"times_observed"`
	TimesViolated  int      `json:"times_violated"`
	DedupKey       string   `json:"dedup_key"`
	BridgesUserTag Optional `json:"bridges_user_tag"`
	// Replaces is the id of the row that this one retires on becoming active.
	Replaces        Optional `json:"replaces"`
	ApprovedAt      Moment   `json:"approved_at"`
	AutoActivatedAt Moment   `json:"auto_activated_at"`
	PausedUntil     Moment   `json:"paused_until"`
	LastAskAt       Moment   `json:"last_ask_at"`
	CreatedAt       Moment   `json:"created_at"`
	UpdatedAt       Moment   `json:"updated_at"`
}

// Hard reports whether the row is a hard constraint.
func (r Row) Hard() bool { return r.Kind == mine.HardConstraint }

// Paused reports whether the row is active but has no effect for now.
func (r Row) Paused(now time.Time) bool { return r.State == Active && r.PausedUntil.After(now) }

func (r Row) dedupKey() string {
	return string(r.Dimension) + ":" + string(r.Kind) + ":" + strings.TrimRight(strings.ToLower(r.Statement), ".!")
}

// Optional is text that JSON shows as null when it is empty.
type Optional string

// MarshalJSON implements json.Marshaler.
func (o Optional) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(o))
}

// Moment is a time that JSON shows as null when it is zero.
type Moment struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (m Moment) MarshalJSON() ([]byte, error) {
	if m.IsZero() {
		return []byte("null"), nil
	}
	return m.UTC().MarshalJSON()
}

// UnmarshalJSON reads RFC 3339, also as databases print it. A time with no offset could be anyone's, and is refused.
func (m *Moment) UnmarshalJSON(encoded []byte) error {
	written := strings.Replace(strings.Trim(string(encoded), `"`), " ", "T", 1)
	if written == "null" {
		return nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if moment, err := time.Parse(layout, written); err == nil {
			m.Time = moment.UTC()
			return nil
		}
	}
	return fault.Invalidf("%s is not a time with its offset, such as 2027-03-09T14:00:00Z", problem.Excerpt(string(encoded)))
}

const idPrefix = "pref_"

// ShortID returns enough of an id to name its row among many thousands.
func ShortID(id string) string {
	digits := strings.TrimPrefix(id, idPrefix)
	return digits[:min(len(digits), 6)]
}

// EventName says what happened to a row.
type EventName string

// The events that make a row.
const (
	WasProposed      EventName = "proposed"
	WasAutoActivated EventName = "auto_activated"
	WasAdded         EventName = "added"
	WasEdited        EventName = "edited"
	WasRestored      EventName = "restored"
	WasImported      EventName = "imported"
)

// The events that move a row.
const (
	WasApproved   EventName = "approved"
	WasRejected   EventName = "rejected"
	WasDeprecated EventName = "deprecated"
	WasUndone     EventName = "undone"
	WasReplaced   EventName = "replaced"
)

// The events that leave a row in its state. The last two are outcomes that no audit trail holds.
const (
	WasObserved  EventName = "observed"
	WasPaused    EventName = "paused"
	WasResumed   EventName = "resumed"
	WasAsked     EventName = "asked"
	WasForgotten EventName = "forgotten"
)

// Event is one line of a row's audit trail.
type Event struct {
	Name EventName `json:"name"`
	// From is empty for the event that made the row.
	From State `json:"from,omitempty"`
	To   State `json:"to"`
	// Quote holds the words in which the user said it again.
	Quote string `json:"quote,omitempty"`
	// Message is the transcript's Seq of the message that was mined, or 0.
	Message int64  `json:"-"`
	At      Moment `json:"at"`
}

// Outcome is what a use case did to one row.
type Outcome struct {
	Event EventName
	Row   Row
	// Replaced is the row that Row.Replaces names, as it is now.
	Replaced *Row
	// Clashes are active rows that say otherwise than a row that became active. Only the user can retire them.
	Clashes []Row
	// Enforcement is set for a hard constraint that became active.
	Enforcement *Enforcement
}

// Enforcement says what the guard does about a hard constraint.
type Enforcement struct {
	// Rule is what is enforced, in plain words, or "" when the constraint is only advice to the model.
	Rule string `json:"rule"`
	// Advice is the part of the statement that the rule does not hold, such as an exception.
	Advice string `json:"advice,omitempty"`
	// Example is a /check line that the rule blocks.
	Example string `json:"example,omitempty"`
	// UndoFor is how much longer the constraint can be undone.
	UndoFor time.Duration `json:"-"`
}
