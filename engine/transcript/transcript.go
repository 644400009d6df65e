// Package transcript keeps what a user typed and was shown, conversation by conversation, with secrets masked.
package transcript

import (
	"context"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/secret"
)

// Role says who an entry is from.
type Role string

// The roles. Only User and Assistant entries are ever shown to a model.
const (
	User      Role = "user"
	Command   Role = "command"
	Assistant Role = "assistant"
	Output    Role = "output"
)

// Entry is one item of a conversation.
type Entry struct {
	// Seq orders entries; the store assigns it.
	Seq  int64
	Role Role
	Text string
	// Layout is how the front end laid Text out, in its own encoding. It is dropped when Text had to be masked.
	Layout []byte
	At     time.Time
}

// Conversation is a run of entries that can be resumed.
type Conversation struct {
	ID string
	// Title is the first thing that the user typed in it.
	Title  string
	Typed  int
	UsedAt time.Time
}

// Query picks the latest entries of a conversation.
type Query struct {
	ConversationID string
	// Before, when not 0, leaves out the entry with that Seq and all later ones.
	Before int64
	// Roles, when not empty, leaves out the others.
	Roles []Role
	Limit int
}

// Store keeps each user's conversations.
type Store interface {
	// Use creates the conversation if need be, and makes it the user's current one.
	Use(ctx context.Context, userID, conversationID string) error
	// Current returns the id of the conversation last used, or "".
	Current(ctx context.Context, userID string) (string, error)
	// Conversations lists those in which something was typed, the latest first.
	Conversations(ctx context.Context, userID string) ([]Conversation, error)
	Append(ctx context.Context, userID, conversationID string, entry Entry) (seq int64, err error)
	// Entries returns the oldest first.
	Entries(ctx context.Context, userID string, query Query) ([]Entry, error)
	// Typed returns the user's latest lines from every conversation, the oldest first.
	Typed(ctx context.Context, userID string, limit int) ([]string, error)
}

// Service is the use cases of the transcript.
type Service struct {
	store Store
	env   env.Env
}

// New returns the service.
func New(store Store, env env.Env) *Service { return &Service{store: store, env: env} }

// Current returns the conversation that the user was last in, or the id of a new one. It writes nothing.
func (s *Service) Current(ctx context.Context, actor access.Actor) (string, error) {
	id, err := s.store.Current(ctx, actor.UserID)
	if id == "" {
		id = s.env.ID("conv_")
	}
	return id, err
}

// Start begins an empty conversation.
func (s *Service) Start(ctx context.Context, actor access.Actor) (string, error) {
	id := s.env.ID("conv_")
	return id, s.store.Use(ctx, actor.UserID, id)
}

// List returns the user's conversations, the latest first.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Conversation, error) {
	return s.store.Conversations(ctx, actor.UserID)
}

// Resume makes current the conversation whose id starts with prefix.
func (s *Service) Resume(ctx context.Context, actor access.Actor, prefix string) (Conversation, error) {
	all, err := s.List(ctx, actor)
	if err != nil {
		return Conversation{}, err
	}
	var found []Conversation
	for _, conversation := range all {
		if strings.HasPrefix(conversation.ID, "conv_"+strings.TrimPrefix(prefix, "conv_")) {
			found = append(found, conversation)
		}
	}
	switch len(found) {
	case 0:
		return Conversation{}, fault.New(fault.NotFound, "no conversation has the id %q; /conversations lists them", prefix)
	case 1:
		return found[0], s.store.Use(ctx, actor.UserID, found[0].ID)
	}
	return Conversation{}, fault.Invalidf("%d conversations have an id that starts with %q; type more of it", len(found), prefix)
}

// Append saves an entry and returns its Seq.
func (s *Service) Append(ctx context.Context, actor access.Actor, conversationID string, entry Entry) (int64, error) {
	if masked := secret.Redact(entry.Text); masked != entry.Text {
		entry.Text, entry.Layout = masked, nil
	}
	entry.At = s.env.Now()
	return s.store.Append(ctx, actor.UserID, conversationID, entry)
}

// Entries returns the latest entries that the query picks, the oldest first.
func (s *Service) Entries(ctx context.Context, actor access.Actor, query Query) ([]Entry, error) {
	return s.store.Entries(ctx, actor.UserID, query)
}

// Typed returns the user's input history, the oldest first.
func (s *Service) Typed(ctx context.Context, actor access.Actor, limit int) ([]string, error) {
	return s.store.Typed(ctx, actor.UserID, limit)
}
