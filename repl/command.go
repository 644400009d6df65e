package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"parley/engine/fault"
)

// command is one row of the table that gives dispatch, help and completion.
type command struct {
	name    string
	aliases []string
	// args shows what follows the name, such as "ID…".
	args    string
	summary string
	example string
	// forms holds other ways to use a command that has no subcommands.
	forms []HelpLine
	// run gets the rest of the line as it was typed. A command with subcommands runs it when none is named.
	run func(r *REPL, ctx context.Context, args string) error
	// complete offers values for the argument being typed. It may run while a command does, so it reads only the
	// engine and what never changes in the REPL.
	complete    func(r *REPL, ctx context.Context, args string) []Completion
	subcommands []command
}

// group is the commands under one heading of /help.
type group struct {
	title    string
	commands []command
}

func commandTable() []group {
	return []group{
		{"Preferences", learningCommands()},
		{"Deciding", decidingCommands()},
		{"Sessions", sessionCommands()},
		{"The app", appCommands()},
	}
}

func (r *REPL) commands() []command {
	var all []command
	for _, group := range r.groups {
		all = append(all, group.commands...)
	}
	return all
}

func (r *REPL) dispatch(ctx context.Context, line string) error {
	name, args := cutWord(strings.TrimPrefix(line, "/"))
	chosen, ok := find(r.commands(), name)
	if !ok {
		return unknownCommand("/", name, r.commands(), "/help lists them")
	}
	if len(chosen.subcommands) == 0 || args == "" && chosen.run != nil {
		return chosen.run(r, ctx, args)
	}
	name, args = cutWord(args)
	sub, ok := find(chosen.subcommands, name)
	if !ok {
		return unknownCommand("/"+chosen.name+" ", name, chosen.subcommands, "it takes "+strings.Join(names(chosen.subcommands), ", "))
	}
	return sub.run(r, ctx, args)
}

func unknownCommand(prefix, name string, known []command, otherwise string) error {
	if nearest, near := fault.Nearest(name, names(known)); near && name != "" {
		otherwise = fmt.Sprintf("did you mean %s%s?", prefix, nearest)
	}
	return fault.Invalidf("%s is not a command; %s", strings.TrimSpace(prefix+name), otherwise)
}

func find(commands []command, name string) (command, bool) {
	name = strings.ToLower(name)
	for _, c := range commands {
		if c.name == name || slices.Contains(c.aliases, name) {
			return c, true
		}
	}
	return command{}, false
}

func names(commands []command) []string {
	all := make([]string, len(commands))
	for i, c := range commands {
		all[i] = c.name
	}
	return all
}

// cutWord splits off the first word. The rest keeps its line breaks.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}
