package main

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"parley/engine/llm/llmtest"
)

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
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
			env.Setenv("PARLEY_DB", filepath.Join(env.WorkDir, "parley.db"))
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
