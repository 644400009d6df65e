// Package chat runs a turn: it learns from what the user typed, and then either streams a model's reply and runs the
// tools that it asks for, or with no model answers from the active rows.
package chat

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/llm"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/engine/secret"
	"parley/engine/tools"
	"parley/engine/transcript"
)

// Miner finds the durable preferences in what a user typed, at the actor's expense.
type Miner interface {
	Mine(ctx context.Context, actor access.Actor, typed string) ([]mine.Found, error)
}

// Config is what the service is built from.
type Config struct {
	Prefs   *prefs.Service
	Builtin mine.Miner
	// Miner is nil when the built-in reader mines, and Model when there is none to chat with.
	Miner Miner
	Model *llm.Client

	Transcript *transcript.Service
	// HistoryBytes is the room for earlier messages; 0 is DefaultHistoryBytes.
	HistoryBytes int

	Guard     tools.Guard
	Servers   *tools.Servers
	Decisions *decide.Service
}

// Service is the steps of a turn. It is safe for concurrent use.
type Service struct {
	config Config
	// toolless is set once the model's server has refused a request for offering tools.
	toolless atomic.Bool
}

// New returns the service.
func New(config Config) *Service { return &Service{config: config} }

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
	// FellBack is why the model could not mine the message, so that the built-in reader did.
	FellBack error
}

// Empty reports whether there is nothing to tell the user.
func (l Learned) Empty() bool {
	return len(l.Outcomes) == 0 && !l.Secret && !l.Pasted && l.FellBack == nil
}

// FromMessage reports whether the message itself gave cause to say anything, as against only a question left over from
// an earlier turn.
func (l Learned) FromMessage() bool {
	return l.Secret || l.Pasted || len(l.Outcomes) > 0 && l.Outcomes[0].Event != prefs.WasAsked
}

// Learn mines the typed part of a message. The miner never sees a secret, nor anything that was pasted. A ban must not be
// lost because a model failed or the user stopped its reply, so the built-in reader then mines in its place.
func (s *Service) Learn(ctx context.Context, actor access.Actor, message Message) (learned Learned, err error) {
	typed := minable(message)
	var finds []mine.Found
	if s.config.Miner != nil {
		finds, err = s.config.Miner.Mine(ctx, actor, typed)
		if ctx.Err() == nil {
			learned.FellBack = err
		}
	}
	ctx = context.WithoutCancel(ctx)
	if s.config.Miner == nil || err != nil {
		if finds, err = s.config.Builtin.Mine(ctx, typed); err != nil {
			return Learned{}, err
		}
	}
	learned.Secret = secret.Contains(message.Text)
	if message.Typed != message.Text {
		unmined, err := s.config.Builtin.Mine(ctx, message.Text)
		if err != nil {
			return Learned{}, err
		}
		learned.Pasted = slices.ContainsFunc(unmined, func(found mine.Found) bool { return !strings.Contains(message.Typed, found.Quote) })
	}
	learned.Lesson, err = s.config.Prefs.Learn(ctx, actor, prefs.Message{Seq: message.Seq, Text: typed}, finds)
	return learned, err
}

// minable is the part of a message that a preference may come from.
func minable(message Message) string { return withoutRecall(secret.Redact(message.Typed)) }
