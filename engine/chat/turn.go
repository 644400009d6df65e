package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/prefs"
	"parley/engine/tools"
)

// The most times that the model is called in one turn, and the most tool calls that one of its replies may make.
const (
	MostRounds = 8
	mostCalls  = 16
)

// Listener is the user in a turn with a model. It is called only from the goroutine that called Converse.
type Listener interface {
	tools.Asker
	// Text gives the next part of a reply, and Said then gives the whole of it.
	Text(part string)
	Said(text string, interrupted bool)
	Used(use tools.Use)
	// Warn tells of something that is not working, though the turn goes on.
	Warn(err error)
}

// HasModel reports whether a model replies to the actor.
func (s *Service) HasModel(ctx context.Context, actor access.Actor) (bool, error) {
	if s.config.Model == nil {
		return false, nil
	}
	return s.config.Model.Serves(ctx, actor)
}

// turn is one message and all that the model does about it.
type turn struct {
	*Service
	actor    access.Actor
	message  Message
	listener Listener
	// learned waits for the mining of the message.
	learned func() (Learned, error)
	// proposed is what the model's own proposals came to.
	proposed []prefs.Outcome
}

// Converse has the model reply to a message of a conversation. The message is mined meanwhile, so the reply's text does
// not wait for that, but every tool call does. What was learned is returned even if the reply fails or is cancelled.
func (s *Service) Converse(ctx context.Context, actor access.Actor, conversation string, m Message, listener Listener) (Learned, error) {
	t := &turn{Service: s, actor: actor, message: m, listener: listener}
	t.learned = sync.OnceValues(func() (Learned, error) { return s.Learn(ctx, actor, m) })
	go func() {
		// The result is taken below. So is a panic, which only the caller's goroutine can contain.
		defer func() { _ = recover() }()
		_, _ = t.learned()
	}()

	replyErr := t.reply(ctx, conversation)
	learned, err := t.learned()
	learned.Outcomes = append(slices.Clip(learned.Outcomes), t.proposed...)
	return learned, cmp.Or(replyErr, err)
}

func (t *turn) reply(ctx context.Context, conversation string) error {
	messages, err := t.history(ctx, t.actor, conversation, t.message)
	if err != nil {
		return err
	}
	box, failures := t.box(ctx, false)
	for _, failure := range failures {
		t.listener.Warn(failure)
	}
	for round := 1; ; round++ {
		reply, err := t.speak(ctx, messages, box)
		if err != nil || len(reply.Calls) == 0 {
			return err
		}
		if round == MostRounds || len(reply.Calls) > mostCalls {
			return fault.New(fault.Unavailable, "the model asked for more tools than one turn allows (%d rounds of %d), so the last "+
				"were not run; ask for less at a time", MostRounds-1, mostCalls)
		}
		results, err := t.run(ctx, box, reply.Calls)
		if err != nil {
			return err
		}
		messages = slices.Concat(messages, []llm.Message{{Role: llm.Assistant, Text: reply.Text, Calls: reply.Calls}}, results)
	}
}

// speak builds the prompt afresh each round, so that it has whatever the message itself has just made active.
func (t *turn) speak(ctx context.Context, messages []llm.Message, box *tools.Box) (llm.Reply, error) {
	prompt, err := t.Prompt(ctx, t.actor, t.message.Text)
	if err != nil {
		return llm.Reply{}, err
	}
	messages = slices.Concat([]llm.Message{{Role: llm.System, Text: prompt.System}}, messages)
	var offer []llm.Tool
	if !t.toolless.Load() {
		offer = box.Offer()
	}
	reply, err := t.config.Model.Chat(ctx, t.actor, messages, offer, t.listener.Text)
	if errors.Is(err, llm.ErrNoTools) && offer != nil {
		t.toolless.Store(true)
		t.listener.Warn(fault.New(fault.Unavailable, "%w. The chat goes on without them", err))
		reply, err = t.config.Model.Chat(ctx, t.actor, messages, nil, t.listener.Text)
	}
	if reply.Text != "" {
		t.listener.Said(t.config.Model.Mask(reply.Text), err != nil)
	}
	return reply, err
}

// run runs nothing if mining failed, since the guard might then lack a ban that the message made.
func (t *turn) run(ctx context.Context, box *tools.Box, calls []llm.ToolCall) (results []llm.Message, _ error) {
	if _, err := t.learned(); err != nil {
		return nil, err
	}
	for _, call := range calls {
		use, err := box.Run(ctx, call, t.listener)
		if err != nil {
			return nil, err
		}
		use.Text = t.config.Model.Mask(use.Text)
		t.listener.Used(use)
		results = append(results, llm.Message{Role: llm.ToolResult, CallID: call.ID, Text: use.ForModel()})
	}
	return results, ctx.Err()
}
