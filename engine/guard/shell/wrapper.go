package shell

import (
	"regexp"
	"slices"
	"strings"
)

var (
	shells       = regexp.MustCompile(`^((ba|z|da|k|a|fi|c|tc)?sh|su|pwsh|powershell|cmd)$`)
	interpreters = regexp.MustCompile(`^(python[\d.]*|node|deno|ruby|perl|php)$`)
	scriptFlag   = regexp.MustCompile(`^(?i)(-[a-z]{0,3}c[a-z]?|--?command|/c)$`)
	assignment   = regexp.MustCompile(`^\w+=`)
	quotedString = regexp.MustCompile("'([^']*)'|\"([^\"]*)\"|`([^`]*)`")
	runsProgram  = regexp.MustCompile(`system|exec|spawn|subprocess|popen`)
	removesTree  = regexp.MustCompile(`rmtree|rmSync|rm_rf`)
)

// wrapper is a program whose arguments end in another command.
type wrapper struct {
	// valued are its flags that take a value, and operands is the number of other words before the command.
	valued   string
	operands int
}

func wrapperOf(program string) (wrapper, bool) {
	switch program {
	case "sudo", "doas", "pkexec":
		return wrapper{valued: "-u -g -h -p -C -D -R -T -U --user --group"}, true
	case "env":
		return wrapper{valued: "-u -C --unset --chdir"}, true
	case "xargs", "parallel":
		return wrapper{valued: "-I -n -P -L -d -E -s -a -j"}, true
	case "nice", "ionice", "watch", "stdbuf":
		return wrapper{valued: "-n -c"}, true
	case "timeout", "flock", "chroot":
		return wrapper{valued: "-s -k -w --signal", operands: 1}, true
	case "ssh":
		return wrapper{valued: "-i -p -l -o -F -J -L -R -D", operands: 1}, true
	case "nohup", "time", "command", "builtin", "exec", "setsid", "busybox", "caffeinate", "npx", "bunx", "uvx", "strace":
		return wrapper{}, true
	}
	return wrapper{}, false
}

// rest returns the command after the wrapper's own arguments, and the assignments among them.
func (w wrapper) rest(args []string) (rest, env []string) {
	for at := 0; at < len(args); at++ {
		switch arg := args[at]; {
		case slices.Contains(strings.Fields(w.valued), arg):
			at++
		case strings.HasPrefix(arg, "-"):
		case assignment.MatchString(arg):
			env = append(env, arg)
		case w.operands > 0:
			w.operands--
		default:
			return args[at:], env
		}
	}
	return nil, env
}

// unwrap records a command and reads the commands in its arguments.
func (r *reader) unwrap(command Command) {
	program, args := command.Args[0], command.Args[1:]
	if wraps, ok := wrapperOf(program); ok && (program != "command" || !slices.Contains(args, "-v")) {
		r.wrapped(command, wraps)
		return
	}
	switch {
	case shells.MatchString(program):
		r.shell(command)
	case program == "eval", program == "trap":
		r.record(command, 1)
		r.script(strings.Join(args, " "), command)
	case program == "alias":
		for _, arg := range args {
			r.script(assignment.ReplaceAllString(arg, ""), Command{Doubtful: true})
		}
	case interpreters.MatchString(program):
		r.interpreter(command)
	case program == "find":
		r.find(command)
	default:
		command.RunsDownload = command.RunsDownload && program == "source"
		r.record(command, len(command.Args))
		r.subcommand(command)
	}
}

// record keeps a command with its first words.
func (r *reader) record(command Command, words int) {
	command.Args = command.Args[:words]
	r.commands = append(r.commands, command)
}

func (r *reader) wrapped(outer Command, wraps wrapper) {
	rest, env := wraps.rest(outer.Args[1:])
	inner := outer
	inner.Args, inner.Env = rest, slices.Concat(outer.Env, env)
	outer.RunsDownload = false
	r.record(outer, len(outer.Args)-len(rest))
	switch program := outer.Args[0]; {
	case len(rest) == 0:
	case program == "ssh":
		inner.Env = append(inner.Env, "HOST="+outer.Args[len(outer.Args)-len(rest)-1])
		r.script(strings.Join(rest, " "), inner)
	case strings.Contains(rest[0], " "):
		r.script(strings.Join(rest, " "), inner)
	case program == "xargs", program == "parallel":
		piped := strings.Fields(strings.ReplaceAll(outer.Input, Unknown, "./"+Unknown))
		inner.Args = slices.Concat(rest, piped)
		r.run(inner)
	default:
		r.run(inner)
	}
}

func (r *reader) shell(command Command) {
	args := command.Args[1:]
	if at := slices.IndexFunc(args, scriptFlag.MatchString); at >= 0 {
		r.record(command, 1)
		script, _ := wrapper{}.rest(args[at+1:])
		if len(args) > at+1 && assignment.MatchString(args[at+1]) {
			script = args[at+1:]
		}
		r.script(strings.Join(script, " "), command)
		return
	}
	r.record(command, 1)
	if file, _ := (wrapper{valued: "-o"}).rest(args); len(file) > 0 && command.Args[0] != "su" && !slices.Contains(args, "-s") {
		command.Args = file
		r.run(command)
	} else if command.Input != "" {
		r.script(command.Input, command)
	}
}

// interpreter reads another language only as far as the strings that it may hand to a shell.
func (r *reader) interpreter(command Command) {
	args := command.Args[1:]
	command.RunsDownload = command.RunsDownload && (len(args) == 0 || args[0] == "-")
	r.record(command, len(command.Args))
	switch {
	case len(args) > 1 && args[0] == "-m":
		command.Args = args[1:]
		r.run(command)
	case len(args) > 0 && !strings.HasPrefix(args[0], "-"):
		command.Args = args
		r.run(command)
	default:
		r.code(strings.Join(args, "\n") + "\n" + command.Input)
	}
}

// ParseCode returns the commands that a program in another language may run. Each is Doubtful.
func ParseCode(code string) []Command {
	r := &reader{variables: map[string]string{}}
	r.code(code)
	return r.commands
}

func (r *reader) code(code string) {
	for line := range strings.Lines(code) {
		var quoted []string
		for _, match := range quotedString.FindAllStringSubmatch(line, -1) {
			if literal := match[1] + match[2] + match[3]; literal != "child_process" {
				quoted = append(quoted, literal)
			}
		}
		if removesTree.MatchString(line) {
			r.run(Command{Args: append([]string{"rm", "-rf"}, quoted...), Doubtful: true})
		} else if runsProgram.MatchString(line) {
			r.script(strings.Join(quoted, " "), Command{Doubtful: true})
		}
	}
}

// find runs each -exec on the files under its first operand.
func (r *reader) find(command Command) {
	starts := func(arg string) bool { return slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, arg) }
	args, own := command.Args, len(command.Args)
	if at := slices.IndexFunc(args, starts); at >= 0 {
		own = at
	}
	command.RunsDownload = false
	r.record(command, own)
	for at := own; at < len(args); at++ {
		if !starts(args[at]) {
			continue
		}
		inner := Command{Doubtful: command.Doubtful}
		for at++; at < len(args) && args[at] != ";" && args[at] != "+"; at++ {
			inner.Args = append(inner.Args, strings.ReplaceAll(args[at], "{}", Resolve(args[1], "./"+Unknown)))
		}
		r.run(inner)
	}
}

// subcommand reads what docker exec, kubectl exec, uv run and their like are given to run.
func (r *reader) subcommand(command Command) {
	args := command.Args
	at := slices.IndexFunc(args, func(arg string) bool { return arg == "exec" || arg == "run" || arg == "foreach" || arg == "dlx" })
	if at < 0 {
		return
	}
	wraps := wrapper{valued: "-e -v -w -u -p -n -c --name --env --user --workdir --namespace --container"}
	switch args[0] {
	case "docker", "podman", "docker-compose", "kubectl", "oc":
		wraps.operands = 1
	case "uv", "poetry", "pipenv", "bundle", "conda", "git":
	case "npm", "pnpm", "yarn":
		if args[at] == "run" {
			return
		}
	default:
		return
	}
	rest, _ := wraps.rest(args[at+1:])
	command.Env = append(slices.Clone(command.Env), "HOST="+strings.Join(args[1:len(args)-len(rest)], " "))
	if command.Args = rest; len(rest) == 1 {
		r.script(rest[0], command)
	} else {
		r.run(command)
	}
}
