// Package chat holds the steps of a turn: learning from what the user typed, building the prompt that a model would be
// given, and answering from the active rows when there is no model.
package chat

import (
	"context"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/engine/secret"
)

// Miner finds the durable preferences in what a user typed. The actor is who pays, if reading costs anything.
type Miner interface {
	Mine(ctx context.Context, actor access.Actor, typed string) ([]mine.Found, error)
}

// free is a reader that costs nothing, as a Miner.
type free struct{ reader mine.Reader }

func (f free) Mine(ctx context.Context, _ access.Actor, typed string) ([]mine.Found, error) {
	return f.reader.Mine(ctx, typed)
}

// Service is the steps of a turn.
type Service struct {
	prefs   *prefs.Service
	miner   Miner
	builtin mine.Reader
}

// New returns a chat that mines with the built-in reader.
func New(preferences *prefs.Service, builtin mine.Reader) *Service {
	return &Service{prefs: preferences, miner: free{builtin}, builtin: builtin}
}

// WithMiner returns the same chat with another miner.
func (s *Service) WithMiner(miner Miner) *Service {
	changed := *s
	changed.miner = miner
	return &changed
}

// Message is one thing that the user sent.
type Message struct {
	// Seq is its place in the transcript, or 0 when it is not kept there.
	Seq int64
	// Text is the whole of it, and Typed what is left without the parts that were pasted.
	Text, Typed string
}

// Learned is what came of mining a message.
type Learned struct {
	prefs.Lesson
	// Secret is true when the message held what looks like a credential, which was not kept.
	Secret bool
	// Pasted is true when a pasted part would have taught something, had it been typed.
	Pasted bool
}

// Empty reports whether there is nothing to tell the user.
func (l Learned) Empty() bool { return len(l.Outcomes) == 0 && !l.Secret && !l.Pasted }

// FromMessage reports whether the message itself gave cause to say anything, as against only a question left over from
// an earlier turn.
func (l Learned) FromMessage() bool {
	return l.Secret || l.Pasted || len(l.Outcomes) > 0 && l.Outcomes[0].Event != prefs.WasAsked
}

// Learn mines the typed part of a message. The miner never sees a secret, nor anything that was pasted. If it fails,
// nothing has been stored, and the message can be mined again.
func (s *Service) Learn(ctx context.Context, actor access.Actor, message Message) (Learned, error) {
	typed := withoutRecall(secret.Redact(message.Typed))
	finds, err := s.miner.Mine(ctx, actor, typed)
	if err != nil {
		return Learned{}, err
	}
	learned := Learned{Secret: secret.Contains(message.Text)}
	if message.Typed != message.Text {
		unmined, err := s.builtin.Mine(ctx, message.Text)
		if err != nil {
			return Learned{}, err
		}
		learned.Pasted = slices.ContainsFunc(unmined, func(found mine.Found) bool { return !strings.Contains(message.Typed, found.Quote) })
	}
	learned.Lesson, err = s.prefs.Learn(ctx, actor, prefs.Message{Seq: message.Seq, Text: typed}, finds)
	return learned, err
}
