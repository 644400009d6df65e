package repl

import (
	"context"
	"strings"
)

func (r *REPL) help(ctx context.Context, args string) error {
	if args == "" {
		r.send(ctx, r.Overview())
		return nil
	}
	name, _ := cutWord(strings.TrimPrefix(args, "/"))
	chosen, ok := find(r.commands(), name)
	if !ok {
		return r.noSuchCommand(name)
	}
	var lines []HelpLine
	if chosen.run != nil {
		lines = append(lines, helpLine("/", chosen))
	}
	for _, sub := range chosen.subcommands {
		lines = append(lines, helpLine("/"+chosen.name+" ", sub))
	}
	lines = append(lines, chosen.forms...)
	r.send(ctx, Help{Topic: chosen.name, Groups: []HelpGroup{{Title: "/" + chosen.name, Lines: lines}}})
	return nil
}

// Overview lists every command on one line each.
func (r *REPL) Overview() Help {
	var help Help
	for _, group := range r.groups {
		listed := HelpGroup{Title: group.title}
		for _, c := range group.commands {
			line := helpLine("/", c)
			if len(c.subcommands) > 0 {
				line.Usage = "/" + c.name + " …"
			}
			listed.Lines = append(listed.Lines, line)
		}
		help.Groups = append(help.Groups, listed)
	}
	return help
}

func helpLine(prefix string, c command) HelpLine {
	return HelpLine{Usage: strings.TrimSpace(prefix + c.name + " " + c.args), Summary: c.summary, Example: c.example}
}

func (r *REPL) completeCommand(context.Context, string) []Completion {
	return completions(names(r.commands()))
}
