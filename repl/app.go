package repl

import (
	"context"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/setting"
)

func appCommands() []command {
	return []command{
		{
			name: "help", aliases: []string{"?"}, args: "[COMMAND]", summary: "list the commands, or explain one",
			example: "/help options", run: (*REPL).help, complete: (*REPL).completeCommand,
		},
		{
			name: "theme", args: "[NAME]", summary: "choose the colours", example: "/theme light", run: (*REPL).theme,
			complete: func(r *REPL, _ context.Context, _ string) []Completion { return completions(r.themes) },
		},
		demoCommand(),
		{name: "conversations", summary: "list your conversations", run: (*REPL).listConversations},
		{name: "resume", args: "ID", summary: "go back to a conversation", run: (*REPL).resume, complete: (*REPL).completeConversation},
		{name: "clear", aliases: []string{"new"}, summary: "start a new conversation; the old one is kept", run: (*REPL).clear},
		{name: "copy", summary: "copy the last output to your clipboard", run: sending(Copy{})},
		{name: "quit", aliases: []string{"exit"}, summary: "leave", run: sending(Quit{})},
	}
}

// sending returns a command that leaves all of its work to the front end.
func sending(event Event) func(*REPL, context.Context, string) error {
	return func(r *REPL, ctx context.Context, _ string) error {
		r.send(ctx, event)
		return nil
	}
}

func (r *REPL) theme(ctx context.Context, args string) error {
	name := strings.Join(strings.Fields(strings.ToLower(args)), "-")
	choices := strings.Join(r.themes, ", ")
	if name == "" {
		r.say(ctx, "The themes are "+choices+".", "/theme NAME")
		return nil
	}
	if !slices.Contains(r.themes, name) {
		return fault.Invalidf("there is no theme called %q; the themes are %s", name, choices)
	}
	if err := r.engine.Settings.Set(ctx, r.actor, setting.Theme, name); err != nil {
		return err
	}
	r.send(ctx, ThemeChanged{Name: name})
	return nil
}

func (r *REPL) listConversations(ctx context.Context, _ string) error {
	items, err := r.engine.Transcript.List(ctx, r.actor)
	if err == nil {
		r.send(ctx, Conversations{Items: items, CurrentID: r.conversation})
	}
	return err
}

func (r *REPL) resume(ctx context.Context, args string) error {
	if args == "" {
		return r.listConversations(ctx, "")
	}
	resumed, err := r.engine.Transcript.Resume(ctx, r.actor, args)
	if err == nil {
		r.enterConversation(ctx, resumed.ID)
	}
	return err
}

func (r *REPL) clear(ctx context.Context, _ string) error {
	id, err := r.engine.Transcript.Start(ctx, r.actor)
	if err == nil {
		r.enterConversation(ctx, id)
	}
	return err
}

func (r *REPL) enterConversation(ctx context.Context, id string) {
	r.conversation = id
	r.send(ctx, Moved{Seat: r.Seat()})
}

func (r *REPL) completeConversation(ctx context.Context, _ string) []Completion {
	items, _ := r.engine.Transcript.List(ctx, r.actor) // with nothing to offer, the command itself reports the fault
	offers := make([]Completion, len(items))
	for i, item := range items {
		offers[i] = Completion{Text: strings.TrimPrefix(item.ID, "conv_"), Note: item.Title}
	}
	return offers
}
