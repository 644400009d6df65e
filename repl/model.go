package repl

import (
	"context"
	"fmt"
	"strings"

	"parley/engine"
	"parley/engine/chat"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/secret"
	"parley/engine/tools"
)

// ModelShown is who reads and chats, and what that has cost.
type ModelShown struct {
	learningEvent
	engine.ModelStatus
}

// ToolsShown is what a model may call.
type ToolsShown struct {
	learningEvent
	Tools []tools.Tool
	// Unused is true when no model is there to call them, and Remote for a user who gets none of the host's.
	Unused, Remote bool
}

// ToolUsed is a call of the model's, and what became of it.
type ToolUsed struct {
	learningEvent
	tools.Use
}

// Warning is something that is not working, though the command goes on.
type Warning struct {
	learningEvent
	Err error
}

func (r *REPL) showModel(ctx context.Context, args string) error {
	if args != "" {
		return fault.Invalidf("/model only shows the model; choose one at the start, with --model or PARLEY_MODEL")
	}
	status, err := r.engine.Models.Status(ctx, r.actor)
	if err == nil {
		r.send(ctx, ModelShown{ModelStatus: status})
	}
	return err
}

func (r *REPL) showTools(ctx context.Context, _ string) error {
	hasModel, err := r.engine.Chat.HasModel(ctx, r.actor)
	if err != nil {
		return err
	}
	offered, failures := r.engine.Chat.Tools(ctx, r.actor)
	if err := ctx.Err(); err != nil {
		return err
	}
	r.send(ctx, ToolsShown{Tools: offered, Unused: !hasModel, Remote: r.actor.Remote})
	for _, failure := range failures {
		r.send(ctx, Warning{Err: failure})
	}
	return nil
}

// converse runs a turn with a model.
func (r *REPL) converse(ctx context.Context, message chat.Message) error {
	user := &listener{repl: r, ctx: ctx}
	r.send(ctx, Progress{Text: "Waiting for " + r.engine.Models.Offered.Chats})
	learned, err := r.engine.Chat.Converse(ctx, r.actor, r.conversation, message, user)
	if err != nil && learned.FellBack != nil && learned.FellBack.Error() == err.Error() {
		learned.FellBack = errAsBelow
	}
	r.tell(ctx, learned)
	if user.asked {
		// A yes may be meant for the model, and must then approve nothing.
		r.learning.question = ""
	}
	return err
}

// errAsBelow stands for a reason that the turn's failure is about to give in full.
var errAsBelow = fault.New(fault.Unavailable, "the model failed")

// listener shows a turn as events. It lasts for one call of Converse, whose context it carries.
type listener struct {
	repl *REPL
	ctx  context.Context
	// asked is true when the model's last words hold a question.
	asked bool
}

func (l *listener) Text(part string) { l.repl.send(l.ctx, ReplyDelta{Text: part}) }

func (l *listener) Said(text string, interrupted bool) {
	l.asked = strings.Contains(text, "?")
	l.repl.send(l.ctx, Reply{Text: text, Interrupted: interrupted})
}

func (l *listener) Running(call llm.ToolCall) {
	l.repl.send(l.ctx, Progress{Text: "Running " + call.Name})
}

func (l *listener) Used(use tools.Use) {
	use.Call.Arguments = secret.Redact(use.Call.Arguments)
	l.repl.send(l.ctx, ToolUsed{Use: use})
}

func (l *listener) Warn(err error) { l.repl.send(l.ctx, Warning{Err: l.repl.shown(err)}) }

// Permit shows the whole call first, since a question has room for only one line.
func (l *listener) Permit(ctx context.Context, call llm.ToolCall, reason string) (bool, error) {
	l.repl.say(ctx, fmt.Sprintf("? The model asks to run %s %s. %s", call.Name, secret.Redact(call.Arguments), reason))
	return l.repl.frontend.Confirm(ctx, "Run "+call.Name+"?")
}
