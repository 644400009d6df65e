// Package change describes the events that every write appends, from which open screens and the webhook sender learn of it.
package change

import (
	"context"
	"time"
)

// Topic is the kind of thing that changed.
type Topic string

// The topics.
const (
	Preference Topic = "preference"
	Message    Topic = "message"
	Draft      Topic = "draft"
	Problem    Topic = "problem"
	Session    Topic = "session"
	Approval   Topic = "approval"
	Account    Topic = "account"
	Setting    Topic = "setting"
)

// Event holds ids only, never anyone's words: whoever receives one fetches their own view again.
type Event struct {
	// Seq orders the events of a database; the store assigns it.
	Seq   int64
	Topic Topic
	// UserID is whose data changed, or "" when several users share it.
	UserID string
	// SubjectID is the id of the thing that changed.
	SubjectID string
	// Name says what happened to it, such as "approved".
	Name string
	At   time.Time
}

// Feed tells of the events that any process appends to the database.
type Feed interface {
	// Watch signals after each event that matches, until ctx ends. Signals that the receiver has not taken are merged.
	Watch(ctx context.Context, matches func(Event) bool) (<-chan struct{}, error)
}
