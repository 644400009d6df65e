package repl

import (
	"context"
	"strings"

	"parley/engine/fault"
	"parley/engine/guard"
	"parley/engine/phrase"
	"parley/engine/profile"
)

func (r *REPL) showContext(ctx context.Context, message string) error {
	prompt, err := r.engine.Chat.Prompt(ctx, r.actor, message)
	if err == nil {
		r.send(ctx, ContextShown{Message: message, Prompt: prompt})
	}
	return err
}

func (r *REPL) profile(ctx context.Context, args string) error {
	if args != "" {
		if err := r.setTag(ctx, args); err != nil {
			return err
		}
	}
	tags, err := r.engine.Prefs.Profile(ctx, r.actor)
	if err == nil {
		r.send(ctx, ProfileShown{Tags: tags})
	}
	return err
}

func (r *REPL) setTag(ctx context.Context, args string) error {
	verb, rest := cutWord(args)
	switch strings.ToLower(verb) {
	case "set":
		args = rest
	case "clear":
		args = rest + " clear"
	}
	tag, value, err := profile.Cut(args)
	switch {
	case err != nil:
		return err
	case value == "":
		return fault.Invalidf("give %s a value, such as %s", tag.ID, phrase.Or(append([]string{"your own words"}, tag.Values...)))
	case strings.EqualFold(value, "clear"):
		value = ""
	}
	return r.engine.Prefs.SetTag(ctx, r.actor, tag, value)
}

func (r *REPL) completeTag(_ context.Context, args string) []Completion {
	tag, _, err := profile.Cut(args)
	if err != nil || !strings.Contains(args, " ") {
		return completions(profile.IDs())
	}
	var offers []Completion
	for _, value := range tag.Values {
		offers = append(offers, Completion{Text: tag.ID + " " + value})
	}
	return append(offers, Completion{Text: tag.ID + " clear", Note: "let your constraints set it"})
}

func (r *REPL) memories(ctx context.Context, query string) error {
	memories, err := r.engine.Prefs.Memories(ctx, r.actor, query)
	if err == nil {
		r.send(ctx, MemoriesFound{Query: query, Memories: memories})
	}
	return err
}

// check is a rehearsal, so a block is not counted as a violation.
func (r *REPL) check(ctx context.Context, args string) error {
	call, err := guard.ParseLine(args)
	if err == nil {
		r.send(ctx, Checked{Verdict: r.engine.Guard.Try(ctx, r.actor, call)})
	}
	return err
}
