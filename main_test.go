package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"parley/engine/access"
	"parley/engine/guard"
	"parley/engine/llm/llmtest"
	"parley/store/storetest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parley": main})
}

// isolate gives a script a home and a database of its own.
func isolate(env *testscript.Env) {
	env.Setenv("HOME", env.WorkDir)
	env.Setenv("PARLEY_DB", filepath.Join(env.WorkDir, "parley.db"))
}

// TestScripts runs the real binary. A script starts with an empty environment, so it can reach no model by accident.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "scripts"),
		Setup: func(env *testscript.Env) error {
			isolate(env)
			env.Setenv("TZ", "UTC")
			return nil
		},
	})
}

// TestModelScripts gives each script a mock model at $MOCK. "requests N" checks how many calls it has had.
func TestModelScripts(t *testing.T) {
	type mockKey struct{}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "scripts", "model"),
		Setup: func(env *testscript.Env) error {
			mock := llmtest.New(t)
			mock.On(llmtest.Chat, llmtest.Say("A **mock** reply."))
			mock.On("preferences", llmtest.Answer(`{"preferences": [
				{"quote": "aisle seats for life", "statement": "Prefer aisle seats", "kind": "behavioral_preference", "dimension": "constraint"}]}`))
			env.Values[mockKey{}] = mock
			env.Setenv("MOCK", mock.URL)
			isolate(env)
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"requests": func(script *testscript.TestScript, _ bool, args []string) {
				if got := len(script.Value(mockKey{}).(*llmtest.Server).Requests()); strconv.Itoa(got) != args[0] {
					script.Fatalf("the mock has had %d requests", got)
				}
			},
		},
	})
}

// BenchmarkGuardCheck is a check over SQLite of a call that one rule blocks and of one that no rule concerns.
func BenchmarkGuardCheck(b *testing.B) {
	calls := map[guard.Decision]guard.Call{
		guard.Block: {Tool: "place_order", Input: []byte(`{"symbol": "ZQF/USDT", "side": "buy", "amount": 5}`)},
		guard.Allow: {Tool: "Bash", Input: []byte(`{"command": "git commit -am wip && git push origin topic"}`)},
	}
	for _, rows := range []int{1_000, 10_000} {
		f, ana := storetest.New(b), access.User("ana")
		if _, err := f.Prefs.Import(b.Context(), ana, strings.NewReader(exportOfRules(rows))); err != nil {
			b.Fatal(err)
		}
		for want, call := range calls {
			b.Run(fmt.Sprintf("rows=%d/%s", rows, want), func(b *testing.B) {
				for b.Loop() {
					if got := f.Guard.Check(b.Context(), ana, call); got.Decision != want {
						b.Fatal(got.Reason)
					}
				}
			})
		}
	}
}

// BenchmarkGuardProcess is the whole of parley guard, as an agent's hook runs it.
func BenchmarkGuardProcess(b *testing.B) {
	for _, rows := range []int{0, 10_000} {
		b.Run(fmt.Sprint("rows=", rows), func(b *testing.B) {
			home := b.TempDir()
			parley := func(stdin string, args ...string) {
				cmd := exec.CommandContext(b.Context(), "parley", args...) // TestMain puts it on the PATH
				cmd.Env, cmd.Stdin = []string{"HOME=" + home, "PARLEY_DB=" + filepath.Join(home, "parley.db")}, strings.NewReader(stdin)
				if output, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, output)
				}
			}
			export := filepath.Join(home, "rules.json")
			if err := os.WriteFile(export, []byte(exportOfRules(rows)), 0o600); err != nil {
				b.Fatal(err)
			}
			parley("", "preferences", "import", export)
			for b.Loop() {
				parley(`{"tool_name": "place_order", "tool_input": {"symbol": "BTC/USDT", "side": "buy", "amount": 5}}`, "guard")
			}
		})
	}
}

// exportOfRules makes every row an active hard constraint, of the sorts that are indexed in different ways.
func exportOfRules(rows int) string {
	forms := []string{
		"Never trade %s", "Never edit /srv/%s", "Never email %s@example.com", "Never use more than 3x leverage on %s",
		"Never spend more than $50 at %s", "Never run %s --force", "Never order from %s",
	}
	items := make([]string, rows)
	for i := range items {
		name := "ZQ" + strings.Map(func(digit rune) rune { return digit - '0' + 'F' }, fmt.Sprint(i))
		items[i] = fmt.Sprintf(`{"state": "active", "statement": "`+forms[i%len(forms)]+`"}`, name)
	}
	return `{"items": [` + strings.Join(items, ",") + `]}`
}
