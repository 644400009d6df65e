package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"parley/engine/fault"
	"parley/engine/phrase"
)

// command is one row of the table that gives dispatch, help and completion.
type command struct {
	name    string
	aliases []string
	// args shows what follows the name, such as "ID…".
	args    string
	summary string
	example string
	// forms holds more lines for the command's help, which follow those of its subcommands.
	forms []HelpLine
	// run gets the rest of the line as it was typed. A command with subcommands runs it when none is named.
	run func(r *REPL, ctx context.Context, args string) error
	// complete offers values for the argument being typed. It may run while a command does, so it reads only the
	// engine and what never changes in the REPL.
	complete    func(r *REPL, ctx context.Context, args string) []Completion
	subcommands []command
}

func (c command) isCalled(name string) bool {
	name = strings.ToLower(name)
	return c.name == name || slices.Contains(c.aliases, name)
}

// group is the commands under one heading of /help.
type group struct {
	title    string
	half     Half
	commands []command
}

// Half is one of the product's two jobs.
type Half int

// The halves. The app's own commands belong to neither.
const (
	NeitherHalf Half = iota
	LearningHalf
	DecidingHalf
)

func commandTable() []group {
	return []group{
		{"Preferences", LearningHalf, learningCommands()},
		{"Deciding", DecidingHalf, decidingCommands()},
		{"Sessions", DecidingHalf, sessionCommands()},
		{"The app", NeitherHalf, appCommands()},
	}
}

func (r *REPL) commands() []command {
	var all []command
	for _, group := range r.groups {
		all = append(all, group.commands...)
	}
	return all
}

// HalfOf returns the half that a line speaks of. It is safe to call while Handle runs.
func (r *REPL) HalfOf(line string) Half {
	if !IsCommand(line) {
		return LearningHalf
	}
	name, _ := cutWord(line)
	for _, group := range r.groups {
		if _, ok := find(group.commands, name[1:]); ok {
			return group.half
		}
	}
	return NeitherHalf
}

func (r *REPL) dispatch(ctx context.Context, line string) error {
	name, args := cutWord(strings.TrimPrefix(line, "/"))
	chosen, ok := find(r.commands(), name)
	if !ok {
		return r.noSuchCommand(name)
	}
	if len(chosen.subcommands) == 0 || args == "" && chosen.run != nil {
		return chosen.run(r, ctx, args)
	}
	name, args = cutWord(args)
	sub, ok := find(chosen.subcommands, name)
	if !ok && slices.Contains([]string{"help", "--help", "?"}, name) {
		return r.help(ctx, chosen.name)
	}
	if !ok {
		return unknownCommand("/"+chosen.name+" ", name, chosen.subcommands, "it takes "+strings.Join(names(chosen.subcommands), ", "))
	}
	return sub.run(r, ctx, args)
}

func (r *REPL) noSuchCommand(name string) error {
	if meant := r.commandsCalled(name); len(meant) > 0 {
		return fault.Invalidf("/%s is not a command; did you mean %s?", name, phrase.Or(meant))
	}
	return unknownCommand("/", name, r.commands(), "/help lists them")
}

// commandsCalled returns each command and subcommand of that name, as it is typed.
func (r *REPL) commandsCalled(name string) (lines []string) {
	for _, c := range r.commands() {
		if c.isCalled(name) {
			lines = append(lines, "/"+c.name)
		}
		if sub, ok := find(c.subcommands, name); ok {
			lines = append(lines, "/"+c.name+" "+sub.name)
		}
	}
	return lines
}

func unknownCommand(prefix, name string, known []command, otherwise string) error {
	if nearest, near := fault.Nearest(name, names(known)); near && name != "" {
		otherwise = fmt.Sprintf("did you mean %s%s?", prefix, nearest)
	}
	return fault.Invalidf("%s is not a command; %s", strings.TrimSpace(prefix+name), otherwise)
}

func find(commands []command, name string) (command, bool) {
	for _, c := range commands {
		if c.isCalled(name) {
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
