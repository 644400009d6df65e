package session

import (
	"context"
	"time"

	"parley/engine/webhook"
)

// Store keeps sessions. A look-up that finds nothing returns a zero value.
type Store interface {
	Version(ctx context.Context, id string) (int64, error)
	Load(ctx context.Context, id string) (Stored, error)
	// Save writes all of a commit or none. It fails with fault.Conflict unless the stored version is the one before.
	Save(ctx context.Context, commit Commit) error
	Events(ctx context.Context, id string) ([]Event, error)
	// Reading returns what was made of some words that cost money to read.
	Reading(ctx context.Context, id, key string) ([]byte, error)

	ByCode(ctx context.Context, digest string) (Holder, error)
	ByUser(ctx context.Context, userID, sessionID string) (Holder, error)
	// Remember ties a user to a participant, and makes that session the first of their List.
	Remember(ctx context.Context, userID string, holder Holder) error
	List(ctx context.Context, userID string) ([]Listing, error)
}

// Stored is one version of a session as the store keeps it.
type Stored struct {
	ID      string
	Version int64
	// Context and Status are copies from the Body, for lists.
	Context string
	Status  Status
	Body    []byte
	// Table is stored apart, since most changes leave it as it is; it is nil in a commit that does.
	TableID string
	Table   []byte
}

// Commit is everything that one call changes.
type Commit struct {
	Stored
	// Codes holds new digests by participant id. Whoever was remembered as such a participant is forgotten.
	Codes map[string]string
	// Users holds, by user id, the participant that each is to be remembered as.
	Users map[string]string
	// UsersOf names an earlier session whose users are remembered in this one too.
	UsersOf  string
	Events   []Event
	Notices  []webhook.Notice
	Readings map[string][]byte
}

// Holder is one participant of one session.
type Holder struct{ SessionID, ParticipantID string }

// Listing is a session in a user's list.
type Listing struct {
	SessionID     string    `json:"session_id"`
	Context       string    `json:"context"`
	Status        Status    `json:"status"`
	ParticipantID string    `json:"participant_id"`
	ChangedAt     time.Time `json:"changed_at"`
}

// Event is one line of the record. It holds no limit and names no option.
type Event struct {
	Kind    webhook.Event `json:"event"`
	At      time.Time     `json:"at"`
	Actor   string        `json:"actor"`
	PartyID string        `json:"party_id,omitempty"`
	// SHA256 is the hash of a submitted side, keyed so that a short limit can't be guessed from it.
	SHA256 string `json:"sha256,omitempty"`
	// Without lists the sides that a decision after the deadline did not wait for.
	Without []string `json:"without,omitempty"`
	// Reason is what someone who declined chose to tell the others.
	Reason string `json:"reason,omitempty"`
}

// The events that are in the record, besides those that a webhook is told of.
const (
	created        webhook.Event = "created"
	addedOptions   webhook.Event = "added_options"
	changedOptions webhook.Event = "changed_options"
	searched       webhook.Event = "searched"
	changedRules   webhook.Event = "changed_rules"
	afterDeadline  webhook.Event = "decided_after_deadline"
	invited        webhook.Event = "invited"
	reinvited      webhook.Event = "reissued_code"
	continued      webhook.Event = "started_next"
)
