package repl

import (
	"context"
	"strings"
)

// Completion is one way to go on with a line.
type Completion struct {
	// Text is what a command's completer offers for all of its arguments; Complete makes it the whole line.
	Text string
	Note string
}

// mostCompletions bounds a list that could otherwise name every option of a large table.
const mostCompletions = 50

// Complete returns the lines that a partly typed slash command could become. It is safe to call while Handle runs.
func (r *REPL) Complete(ctx context.Context, line string) []Completion {
	if demo := r.demo.Load(); demo != nil {
		return demo.Complete(ctx, line)
	}
	if !IsCommand(line) || strings.Contains(line, "\n") {
		return nil
	}
	return r.completeAmong(ctx, r.commands(), "/", strings.TrimLeft(line, " ")[1:])
}

func (r *REPL) completeAmong(ctx context.Context, commands []command, head, tail string) []Completion {
	name, args, named := strings.Cut(tail, " ")
	if !named {
		offers := make([]Completion, len(commands))
		for i, c := range commands {
			offers[i] = Completion{Text: c.name, Note: c.summary}
		}
		return matching(offers, head, name)
	}
	chosen, ok := find(commands, name)
	head, args = head+chosen.name+" ", strings.TrimLeft(args, " ")
	switch {
	case ok && len(chosen.subcommands) > 0:
		return r.completeAmong(ctx, chosen.subcommands, head, args)
	case ok && chosen.complete != nil:
		return matching(chosen.complete(r, ctx, args), head, args)
	}
	return nil
}

func matching(offers []Completion, head, typed string) []Completion {
	var found []Completion
	for _, offer := range offers {
		if len(found) < mostCompletions && strings.HasPrefix(strings.ToLower(offer.Text), strings.ToLower(typed)) {
			found = append(found, Completion{Text: head + offer.Text, Note: offer.Note})
		}
	}
	return found
}

// completions offers plain words.
func completions(words []string) []Completion {
	offers := make([]Completion, len(words))
	for i, word := range words {
		offers[i].Text = word
	}
	return offers
}

// completePath offers the host's files, to a user who may read them.
func (r *REPL) completePath(_ context.Context, args string) []Completion {
	if r.files == nil {
		return nil
	}
	return completions(r.files.Complete(args))
}
