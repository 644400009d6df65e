// Package shell lists the commands that a shell script would run, without running any of it.
package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands in a word for text that is only known when the script runs.
const Unknown = "\uFFFC"

const (
	mostDepth    = 8
	mostCommands = 2000
	mostBytes    = 256 << 10
	// mostBrackets bounds the parser's recursion, which has no limit of its own.
	mostBrackets = 10_000
)

// Command is one program with its arguments. A wrapper such as sudo and the command that it runs are two commands.
type Command struct {
	// Args begins with the program's name, without its folder. It is Unknown for a command that can't be resolved.
	Args []string
	// Dir is the folder that an earlier cd moved to.
	Dir string
	// Env holds the assignments in front of the command, as NAME=value.
	Env []string
	// Reads and Writes are the files that it is redirected from and to.
	Reads, Writes []string
	// Input is the text of a here-document, or of an echo that is piped in.
	Input string
	// RunsDownload says that the command is an interpreter that is fed by curl or wget.
	RunsDownload bool
	// Doubtful says that the command was found in a string of another language, and may never run.
	Doubtful bool
}

// Opaque reports whether the program itself is unknown.
func (c Command) Opaque() bool { return strings.Contains(c.Args[0], Unknown) }

// Parse returns the commands of a script. What can't be parsed is one opaque command.
func Parse(script string) []Command {
	r := &reader{variables: map[string]string{"HOME": "~"}}
	r.script(script, Command{})
	return r.commands
}

// ParseArgs is Parse for a command that is already split into words.
func ParseArgs(args []string) []Command {
	r := &reader{variables: map[string]string{"HOME": "~"}}
	r.run(Command{Args: args})
	return r.commands
}

type reader struct {
	commands  []Command
	variables map[string]string
	dir       string
	depth     int
}

func (r *reader) giveUp(within Command) {
	if !within.Doubtful && (len(r.commands) == 0 || !r.commands[len(r.commands)-1].Opaque()) {
		r.commands = append(r.commands, Command{Args: []string{Unknown}})
	}
}

// script reads the source that the command within runs.
func (r *reader) script(source string, within Command) {
	if len(source) > mostBytes || strings.Count(source, "(")+strings.Count(source, "{") > mostBrackets {
		r.giveUp(within)
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		r.giveUp(within)
		return
	}
	feeds := map[*syntax.Stmt]*syntax.Stmt{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
				feeds[node.Y] = node.X
			}
		case *syntax.DeclClause:
			r.assign(node.Args)
		case *syntax.WordIter:
			r.variables[node.Name.Value] = Unknown
		case *syntax.Stmt:
			r.statement(node, feeds[node], within)
		}
		return true
	})
}

func (r *reader) statement(stmt, feed *syntax.Stmt, within Command) {
	command := Command{Doubtful: within.Doubtful, Env: slices.Clone(within.Env)}
	r.redirect(&command, stmt.Redirs)
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		command.Args = r.fields(call.Args)
		if assigned := r.assign(call.Assigns); len(call.Args) > 0 {
			command.Env = append(command.Env, assigned...)
		}
		command.RunsDownload = downloads(call) || feed != nil && downloads(feed)
	}
	if feed != nil {
		command.Input = r.output(feed)
	}
	if len(command.Args) == 0 && len(command.Reads)+len(command.Writes) > 0 {
		command.Args = []string{"true"}
	}
	r.run(command)
}

func (r *reader) redirect(command *Command, redirects []*syntax.Redirect) {
	for _, redirect := range redirects {
		switch target := r.word(redirect.Word); redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			command.Input = r.word(redirect.Hdoc)
		case syntax.WordHdoc:
			command.Input = target
		case syntax.RdrIn:
			command.Reads = append(command.Reads, target)
		default:
			if target != "/dev/null" && strings.Trim(target, "0123456789-") != "" {
				command.Writes = append(command.Writes, target)
			}
		}
	}
}

// assign records variables. One that is given two values is unknown, since either branch may have run.
func (r *reader) assign(assigns []*syntax.Assign) (assigned []string) {
	for _, assign := range assigns {
		if assign.Name == nil || assign.Naked {
			continue
		}
		name, value := assign.Name.Value, r.word(assign.Value)
		assigned = append(assigned, name+"="+value)
		if earlier, set := r.variables[name]; set && earlier != value || assign.Append || assign.Array != nil || len(value) > longestValue {
			value = Unknown
		}
		r.variables[name] = value
	}
	return assigned
}

// output is what a statement prints, as far as its text shows.
func (r *reader) output(stmt *syntax.Stmt) string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return Unknown
	}
	var printed Command
	r.redirect(&printed, stmt.Redirs)
	switch program := call.Args[0].Lit(); {
	case program == "echo", program == "printf":
		words := slices.DeleteFunc(r.fields(call.Args[1:]), func(word string) bool { return word == "-n" || word == "-e" })
		return strings.ReplaceAll(strings.Join(words, " "), `\n`, "\n")
	case program == "cat" && printed.Input != "":
		return printed.Input
	}
	return Unknown
}

func downloads(node syntax.Node) (found bool) {
	syntax.Walk(node, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			program := path.Base(call.Args[0].Lit())
			found = found || program == "curl" || program == "wget"
		}
		return !found
	})
	return found
}

// run records a command, and then whatever it runs in turn.
func (r *reader) run(command Command) {
	if len(command.Args) == 0 {
		return
	}
	if r.depth >= mostDepth || len(r.commands) >= mostCommands {
		r.giveUp(command)
		return
	}
	r.depth++
	defer func() { r.depth-- }()

	program := strings.TrimSuffix(strings.ToLower(path.Base(command.Args[0])), ".exe")
	command.Args, command.Dir = append([]string{program}, command.Args[1:]...), r.dir
	if (program == "cd" || program == "pushd") && len(command.Args) > 1 {
		r.dir = Resolve(r.dir, command.Args[len(command.Args)-1])
	}
	r.unwrap(command)
}

// Resolve returns the path that name has from dir.
func Resolve(dir, name string) string {
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
