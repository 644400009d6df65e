package repl

import (
	"context"
	"slices"
	"strings"
)

// forGuests keeps only the commands that are named here, so that one added later is not a guest's by accident.
func forGuests(groups []group) (kept []group) {
	allowed := map[string]string{
		"session": "status submit decline docs decide next invite list open",
		"options": "add paste grid assign split list columns remove outside",
		"fact":    "", "side": "", "rule": "", "pick": "", "decide": "", "why": "", "whatif": "", "questions": "",
		"as": "", "signoff": "approve reject", "record": "", "help": "", "theme": "", "copy": "", "quit": "",
	}
	for _, g := range groups {
		g.commands = slices.DeleteFunc(g.commands, func(c command) bool { _, ok := allowed[c.name]; return !ok })
		for i, c := range g.commands {
			g.commands[i].subcommands = slices.DeleteFunc(c.subcommands, func(sub command) bool {
				return !slices.Contains(strings.Fields(allowed[c.name]), sub.name)
			})
			if len(c.subcommands) > 0 {
				g.commands[i].forms, g.commands[i].summary = nil, strings.Join(names(g.commands[i].subcommands), ", ")
			}
		}
		if len(g.commands) > 0 {
			kept = append(kept, g)
		}
	}
	return kept
}

// guestChat takes plain words for a wish, which they most often are, and offers the line that would send it.
func (r *REPL) guestChat(ctx context.Context, words string) error {
	r.say(ctx, "A guest has no chat. If that is what you want from this decision, send it as your side.")
	r.send(ctx, Suggestion{Line: "/side " + words})
	return nil
}
