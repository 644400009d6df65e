package shell_test

import (
	"strings"
	"testing"

	"parley/engine/guard/shell"
)

func TestParse(t *testing.T) {
	for script, want := range map[string]string{
		`a 1 && (b "2 3" | c) ; echo $(d)`:    "a 1; b 2 3; c; echo ?; d",
		`sudo -u bo env A=1 /bin/rm x`:        "sudo -u bo; env A=1; rm x",
		`bash -lc 'F=-f; git push $F'`:        "bash; git push -f",
		`F=-n; true || F=-f; git push $F`:     "true; git push ?",
		`find logs -exec rm {} \; -print`:     "find logs; rm logs/?",
		`kubectl exec web -- sh -c 'rm a'`:    "kubectl exec web -- sh -c rm a; sh; rm a",
		`rm {a,b} $'\x2df'`:                   "rm a b -f",
		"sh <<END\nrm a\nEND":                 "sh; rm a",
		"cat <<END\nrm a\nEND":                "cat",
		`rm "a`:                               "?",
		strings.Repeat("(", 50_000) + "rm a":  "?",
		strings.Repeat("nohup ", 20) + "rm a": strings.Repeat("nohup; ", 8) + "?",
	} {
		var lines []string
		for _, command := range shell.Parse(script) {
			lines = append(lines, strings.ReplaceAll(strings.Join(command.Args, " "), shell.Unknown, "?"))
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf("%.60s: got %q, want %q", script, got, want)
		}
	}
}
