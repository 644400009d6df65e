package act

import (
	"regexp"
	"slices"
	"strings"

	"parley/engine/guard/shell"
	"parley/engine/guard/terms"
)

var (
	shellTool  = regexp.MustCompile(`(?i)\b(bash|shell|sh|zsh|terminal|exec|execute|run|command|cmd|powershell|ssh|console|process)\b`)
	hookSwitch = regexp.MustCompile(`^(HUSKY=0|LEFTHOOK=0|HUSKY_SKIP_HOOKS=|SKIP=)`)
	// programTool is a tool that is one program, and whose arguments may leave its name out.
	programTool = regexp.MustCompile(`(?i)\b(git|kubectl|docker|npm|terraform|helm|aws|gh)\b`)
)

// shell reads the commands among the fields, and reports whether the call is one to a shell.
func (r reader) shell(fields []field) ([]*Act, bool) {
	tool := spaced(r.tool)
	if slices.ContainsFunc(fields, func(f field) bool { return f.is("device") }) && !slices.ContainsFunc(fields, isScript) {
		return nil, false // "open" is an order to the device
	}
	var commands []shell.Command
	lists := map[*key][]string{}
	var listOrder []*key
	dir, context := "", []string(nil)
	for _, f := range fields {
		switch {
		case f.is("folder"):
			dir = f.value
		case r.holdsCommand(f, tool) || f.is("arguments") && (shellTool.MatchString(tool) || programTool.MatchString(tool)):
			if lists[f.key] == nil {
				listOrder = append(listOrder, f.key)
			}
			lists[f.key] = append(lists[f.key], f.value)
		case f.is("environment") || slices.Contains(f.words, "host"):
			context = append(context, f.value)
		}
	}
	// A program comes before its "args", in whichever order the two were written.
	slices.SortStableFunc(listOrder, func(a, b *key) int { return int(terms.Sure(a.is("arguments"))) - int(terms.Sure(b.is("arguments"))) })
	for at, k := range listOrder {
		words := lists[k]
		if at+1 < len(listOrder) && listOrder[at+1].is("arguments") {
			words = slices.Concat(strings.Fields(strings.Join(words, " ")), lists[listOrder[at+1]])
			return r.remote(r.commands(append(commands, parseWords(words, tool)...), dir, context), tool, context), true
		}
		commands = append(commands, parseWords(words, tool)...)
	}
	return r.remote(r.commands(commands, dir, context), tool, context), len(listOrder) > 0
}

// remote adds to the commands of a tool for SSH the logging in that it does to run them.
func (r reader) remote(acts []*Act, tool string, hosts []string) []*Act {
	if len(acts) == 0 || !slices.Contains(strings.Fields(strings.ToLower(tool)), "ssh") {
		return acts
	}
	return append(acts, r.commands(shell.ParseArgs(append([]string{"ssh"}, hosts[:min(1, len(hosts))]...)), "", nil)...)
}

func isScript(f field) bool { return f.is("command") && (f.listed || strings.Contains(f.value, " ")) }

func (r reader) holdsCommand(f field, tool string) bool {
	switch {
	case isBoolean(f.value) || f.is("description") || slices.Contains(f.words, "id"):
		return false
	case f.is("command"):
		// An editor's "command": "create" names an action, and a store's FLUSHDB one of its own, not a program.
		inShell := shellTool.MatchString(tool) && f.value != strings.ToUpper(f.value)
		return inShell || programTool.MatchString(tool) || f.listed || strings.Contains(f.value, " ")
	}
	unnamed := len(f.words) == 0 || slices.Equal(f.words, []string{"input"}) || f.is("code") || f.is("prose") && f.words[0] == "text"
	return unnamed && shellTool.MatchString(tool) && !sqlStart.MatchString(f.value) && !codeTool.MatchString(tool)
}

var codeTool = regexp.MustCompile(`(?i)\b(python|javascript|js|node|code|sql|query|trade|order|swap)\b`)

// parseWords reads a script, a list of scripts, or a command that is split into words.
func parseWords(words []string, tool string) []shell.Command {
	if program := strings.ToLower(programTool.FindString(tool)); program != "" && !shellTool.MatchString(words[0]) &&
		!strings.HasPrefix(words[0], program) {
		if len(words) == 1 {
			return append(shell.Parse(program+" "+words[0]), shell.Parse(words[0])...)
		}
		words = append([]string{program}, words...)
	}
	if len(words) == 1 || slices.ContainsFunc(words, func(word string) bool { return word == "&&" || word == "|" }) {
		return shell.Parse(strings.Join(words, " "))
	}
	if strings.Contains(words[0], " ") {
		return shell.Parse(strings.Join(words, "\n"))
	}
	commands := shell.ParseArgs(words)
	if len(commands) == 1 && len(words) > 1 && strings.Contains(words[1], " ") && commands[0].Line().Operands != nil {
		for _, doubtful := range shell.Parse(strings.Join(words[1:], "\n")) {
			doubtful.Doubtful = true
			commands = append(commands, doubtful)
		}
	}
	return commands
}

// code reads the commands that a program among the fields may run.
func (r reader) code(fields []field) (acts []*Act) {
	for _, f := range fields {
		if f.is("code") {
			acts = append(acts, r.commands(shell.ParseCode(f.value), "", nil)...)
		}
	}
	return acts
}

func (r reader) commands(commands []shell.Command, dir string, context []string) (acts []*Act) {
	branch, asRoot := "", false
	for _, command := range commands {
		command.Dir = shell.Resolve(dir, command.Dir)
		command.Env = slices.Concat(command.Env, context)
		a := r.command(command)
		if asRoot && a.Does("install") && strings.HasPrefix(a.Line.Program, "pip") {
			a.do(terms.Yes, "global_install")
		}
		asRoot = a.Does("sudo")
		if a.Line.Program == "git" {
			branch = a.readBranches(branch)
		} else if base := slices.Index(command.Args, "--base"); base > 0 && base+1 < len(command.Args) {
			a.nameBranch(command.Args[base+1])
		}
		a.leaveOpen()
		acts = slices.Concat(acts, []*Act{a}, r.redirects(command), r.sqlArguments(command, a))
	}
	return acts
}

func (r reader) command(command shell.Command) *Act {
	a, line := r.blank(), command.Line()
	a.Line, a.Opaque = &line, command.Opaque()
	if command.Doubtful {
		a.Certainty = terms.Maybe
	}
	a.matchPatterns(terms.Action, a.Actions)
	a.matchPatterns(terms.Item, a.Things)
	if a.Does("commit", "push") && slices.ContainsFunc(command.Env, hookSwitch.MatchString) {
		a.do(terms.Yes, "skip_hooks")
	}
	if command.RunsDownload {
		a.do(terms.Yes, "pipe_to_shell")
	}
	changes := slices.ContainsFunc(r.graph.OfKind(terms.Action), func(t *terms.Term) bool {
		return t.ID != "read" && a.Actions[t] == terms.Yes
	})
	rehearses := slices.ContainsFunc(line.Flags, func(flag string) bool {
		return flag == "--help" || flag == "--version" || flag == "--dry-run" || flag == "--dry-run=client" || flag == "--dry-run=server"
	})
	if rehearses && !a.Does("rm_rf", "sudo") {
		a.Actions, changes = terms.Set{}, false
		a.do(terms.Yes, "read")
	}
	a.Look = a.Does("read") && !changes && !slices.Contains(line.Operands, shell.Unknown) || a.Does("read") && len(a.Actions) == 1
	a.Vague = !a.Look && !changes
	a.do(terms.Yes, "run")
	if programs := r.graph.Exactly(terms.Stems(line.Program), terms.Program); programs != nil {
		a.name(terms.Program, line.Program, programs)
	}
	a.readOperands(command)
	if line.Program == "git" && len(line.Operands) > 1 && line.Operands[0] == "config" && !a.Look {
		a.namePath(".gitconfig")
		a.do(terms.Sure(len(line.Operands) > 2 || a.option("unset")), "write")
	}
	a.readFlagValues(command.Args)
	return a
}

func (a *Act) matchPatterns(kind terms.Kind, into terms.Set) {
	for _, term := range a.graph.OfKind(kind) {
		for _, pattern := range term.Patterns {
			truth := a.Line.Matches(pattern)
			if a.Opaque {
				truth = terms.Maybe
			}
			into.Add(term, truth)
		}
	}
}

// readFlagValues keeps the numbers and chains that long flags are given, so that --replicas=20 counts as an argument would.
func (a *Act) readFlagValues(args []string) {
	for at, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		if !joined && at+1 < len(args) {
			value = args[at+1]
		}
		if name == "--network" || name == "--chain" {
			a.readChain(value)
		}
		if strings.HasPrefix(name, "--") && numberShape.MatchString(value) {
			a.fields = append(a.fields, field{key: new(key).child(name[2:]), value: value})
		}
	}
}

func (a *Act) readOperands(command shell.Command) {
	line := a.Line
	note(a.Words, terms.Stems(line.Program))
	for _, flag := range line.Flags {
		note(a.Options, terms.Stems(flag))
	}
	words := slices.Concat(line.Flags, line.Settings, command.Env)
	onFiles := a.Has(terms.Item, "file") || a.Look && !a.Things.HasKind(terms.Item) || a.Does("write")
	for at, operand := range line.Operands {
		isFile := onFiles && (line.Program != "git" || at > 0) || !strings.ContainsAny(operand, " :") && strings.ContainsAny(operand, "./")
		switch {
		case line.Program == "git" && !onFiles && at > 0:
		case strings.Contains(operand, "://") || addressPattern.MatchString(operand):
			a.name(Address, operand, nil)
			words = append(words, operand)
		case (line.Program == "cp" || line.Program == "rsync") && at < len(line.Operands)-1:
			// What is copied is read and not changed; redirects makes that act.
		case isFile:
			a.namePath(shell.Resolve(command.Dir, strings.TrimPrefix(strings.TrimPrefix(operand, "@"), "of=")))
			a.Opaque = a.Opaque || strings.Contains(operand, shell.Unknown) && !strings.Contains(operand, "/")
		default:
			words = append(words, operand)
		}
	}
	for _, word := range words {
		a.readRegion(word)
		a.hear(terms.Stems(word[:min(len(word), longestRead)]))
	}
}

// redirects returns the acts on the files that a command reads and writes through the shell, or copies from.
func (r reader) redirects(command shell.Command) (acts []*Act) {
	reads := command.Reads
	if line := command.Line(); (line.Program == "cp" || line.Program == "rsync") && len(line.Operands) > 1 {
		reads = slices.Concat(reads, line.Operands[:len(line.Operands)-1])
	}
	for at, name := range slices.Concat(reads, command.Writes) {
		a := r.blank()
		a.Opaque = name == shell.Unknown
		if a.Look = at < len(reads); a.Look {
			a.do(terms.Yes, "read")
		} else {
			a.do(terms.Yes, "write")
		}
		a.namePath(shell.Resolve(command.Dir, name))
		acts = append(acts, a)
	}
	return acts
}

// readBranches names the branches that a git command changes, given the one that the script has switched to, and
// returns the one that it is on afterwards.
func (a *Act) readBranches(current string) string {
	operands := a.Line.Operands
	if len(operands) == 0 {
		return current
	}
	var changed []string
	switch operands[0] {
	case "checkout", "switch":
		if len(operands) > 1 && !slices.Contains(a.Line.Flags, "--") {
			return operands[1]
		}
	case "branch":
		changed = operands[1:]
	case "push":
		if len(operands) > 1 {
			a.hear(terms.Stems(operands[1]))
		}
		if changed = operands[min(2, len(operands)):]; a.option("all") || a.option("mirror") {
			changed = []string{"main", "master", "develop"}
		} else if len(changed) == 0 && a.option("tags") {
			changed = []string{"tags"}
		} else if len(changed) == 0 {
			changed = []string{"HEAD"}
		}
	case "commit", "merge", "rebase", "reset":
		changed = []string{"HEAD"}
	}
	for _, refspec := range changed {
		branch := strings.TrimPrefix(refspec[strings.LastIndex(refspec, ":")+1:], "+")
		if branch == "HEAD" || branch == "@" {
			branch = current
		}
		if branch == "" || strings.ContainsAny(branch, "*"+shell.Unknown) {
			a.Things.AddAll(a.graph.OfKind(terms.Branch), terms.Maybe)
		} else {
			a.nameBranch(branch)
		}
	}
	return current
}
