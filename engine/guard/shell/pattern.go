package shell

import (
	"path"
	"slices"
	"strings"

	"parley/engine/guard/terms"
)

// Line is a command's arguments, sorted for matching.
type Line struct {
	Program string
	// Flags are the arguments that begin with a dash, and Operands the others.
	Flags, Operands []string
	// Settings are the values of the flags that say where a command acts, as in git -C or kubectl --context.
	Settings []string
}

// Line sorts the arguments. A message or a search pattern is left out: it is text, whatever it says.
func (c Command) Line() Line {
	if c.Args[0] == "docker-compose" {
		c.Args = slices.Concat([]string{"docker", "compose"}, c.Args[1:])
	}
	line := Line{Program: c.Args[0]}
	messages, settings := valuedFlags(line.Program)
	for at := 1; at < len(c.Args); at++ {
		arg := c.Args[at]
		name, _, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			line.Flags, line.Operands = append(line.Flags, arg), append(line.Operands, c.Args[at+1:]...)
			at = len(c.Args)
		case len(arg) < 2 || arg[0] != '-':
			line.Operands = append(line.Operands, arg)
		case hasFlag([]string{arg}, messages):
			line.Flags = append(line.Flags, name)
			if !joined && (arg[1] == '-' || slices.Contains(messages, "-"+arg[len(arg)-1:])) {
				at++
			}
		case slices.Contains(settings, arg) && at+1 < len(c.Args) && (line.Program != "git" || len(line.Operands) == 0 || arg == "-o"):
			at++
			line.Flags, line.Settings = append(line.Flags, arg), append(line.Settings, c.Args[at])
		default:
			line.Flags = append(line.Flags, arg)
		}
	}
	switch line.Program {
	case "echo", "printf":
		line.Operands = nil
	case "grep", "egrep", "fgrep", "rg", "ag", "ack", "sed", "awk", "jq":
		line.Operands = line.Operands[min(1, len(line.Operands)):]
	}
	return line
}

func valuedFlags(program string) (messages, settings []string) {
	switch program {
	case "git":
		return []string{"-m", "--message", "--grep"}, []string{"-C", "-c", "-o", "--git-dir", "--work-tree"}
	case "gh", "glab":
		return []string{"-t", "-b", "--title", "--body", "--notes"}, []string{"-R", "--repo"}
	case "kubectl", "oc", "helm":
		return nil, []string{"-n", "--namespace", "--context", "--kube-context", "--kubeconfig"}
	case "npm", "pnpm", "yarn":
		return nil, []string{"--prefix", "--filter", "--cwd", "-C", "--workspace"}
	}
	return nil, nil
}

// Matches tells whether the line fits a pattern such as "git push -f|--force": the program, then words that must come
// in order and flags that may come anywhere. An argument that is unknown may be any one of them.
func (l Line) Matches(pattern string) terms.Truth {
	program, rest, _ := strings.Cut(pattern, " ")
	if !fits(l.Program, program) {
		return terms.No
	}
	truth, operands := terms.Yes, l.Operands
	// The first word of a git command is its subcommand, so that "git stash push" is no push.
	anchored := l.Program == "git"
	for part := range strings.FieldsSeq(rest) {
		flags := slices.DeleteFunc(strings.Split(part, "|"), func(choice string) bool { return !strings.HasPrefix(choice, "-") })
		at := slices.IndexFunc(operands, func(operand string) bool { return fits(operand, part) })
		switch {
		case hasFlag(l.Flags, flags), slices.ContainsFunc(l.Settings, func(s string) bool { return strings.Contains(s, "=") && fits(s, part) }):
		case at == 0, at > 0 && !anchored:
			operands, anchored = operands[at+1:], false
		case len(operands) > 0 && operands[0] == Unknown, len(flags) > 0 && slices.Contains(operands, Unknown):
			truth = terms.Maybe
		default:
			return terms.No
		}
	}
	return truth
}

// fits matches a word with any of the choices in "a|b*".
func fits(word, choices string) bool {
	for choice := range strings.SplitSeq(choices, "|") {
		prefix, open := strings.CutSuffix(choice, "*")
		if word == choice || open && strings.HasPrefix(word, prefix) || path.Base(word) == choice && strings.Contains(choice, ".") {
			return true
		}
	}
	return false
}

// hasFlag finds a flag however it is written: -f in -rf, and --force in --force=yes.
func hasFlag(given, wanted []string) bool {
	for _, flag := range given {
		name, _, _ := strings.Cut(flag, "=")
		for _, want := range wanted {
			short := len(want) == 2 && want != "--" && !strings.HasPrefix(flag, "--")
			cluster := len(want) > 2 && want[1] != '-' && len(want) <= longestCluster
			// Some programs take a long flag with one dash or two.
			same := name == want || len(want) > longestCluster && strings.TrimLeft(name, "-") == strings.TrimLeft(want, "-")
			switch {
			case flag == want, same && !strings.HasSuffix(flag, "=false"), short && strings.Contains(name, want[1:]),
				cluster && hasLetters(given, want[1:]):
				return true
			}
		}
	}
	return false
}

// longestCluster tells short flags that are written together, such as -fdx, from a long one such as -delete.
const longestCluster = 4

func hasLetters(given []string, letters string) bool {
	return !strings.ContainsFunc(letters, func(letter rune) bool { return !hasFlag(given, []string{"-" + string(letter)}) })
}
