package prefs_test

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/engine/problem/problemtest"
	"parley/store"
)

const contenderVariable = "PARLEY_TEST_CONTENDER"

// TestMain lets the test binary also be one of the processes that contend for a row.
func TestMain(m *testing.M) {
	if os.Getenv(contenderVariable) == "" {
		_ = flag.Set("rapid.checks", "30") // each is 25 steps on a real file
		problemtest.Seed(m)
		return
	}
	err := contend(context.Background(), os.Args[1], os.Args[2], os.Args[3])
	fmt.Println(cmp.Or(fault.KindOf(err), "won"), err)
}

// contend opens the database, says so, and acts the moment that its stdin closes.
func contend(ctx context.Context, path, action, id string) error {
	db, err := store.Open(ctx, path, env.System())
	if err != nil {
		return err
	}
	defer db.Close()
	e, err := engine.New(ctx, db.Stores(), env.System(), engine.Config{})
	if err != nil {
		return err
	}
	fmt.Println("ready")
	_, _ = io.ReadAll(os.Stdin)
	act := e.Prefs.Approve
	if action == "reject" {
		act = e.Prefs.Reject
	}
	_, err = act(ctx, ana, id)
	return err
}

func TestTwentyProcessesContendForOneRow(t *testing.T) {
	for _, rejecters := range []int{0, 6} {
		w := newWorld(t)
		id := w.rowIn(prefs.Proposed).ID
		actions := slices.Concat(slices.Repeat([]string{"approve"}, 20-rejecters), slices.Repeat([]string{"reject"}, rejecters))
		wins := map[prefs.State]int{}
		for i, result := range race(t, w.Path, id, actions) {
			if strings.HasPrefix(result, "won") {
				wins[map[string]prefs.State{"approve": prefs.Active, "reject": prefs.Rejected}[actions[i]]]++
			} else if !strings.HasPrefix(result, string(fault.Conflict)) {
				t.Errorf("a process got %s", result)
			}
		}
		var path []prefs.State
		for _, event := range w.get(id).History {
			path = append(path, event.To)
		}
		want := slices.Concat([]prefs.State{prefs.Proposed},
			slices.Repeat([]prefs.State{prefs.Active}, wins[prefs.Active]), slices.Repeat([]prefs.State{prefs.Rejected}, wins[prefs.Rejected]))
		if wins[prefs.Active] > 1 || wins[prefs.Rejected] != min(rejecters, 1) || len(path) < 2 || !slices.Equal(path, want) {
			t.Errorf("with %d rejecting, the wins are %v and the audit trail is %v", rejecters, wins, path)
		}
	}
}

// race returns what each process printed.
func race(t *testing.T, path, id string, actions []string) (results []string) {
	start, release, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer start.Close()
	var outputs []*bufio.Reader
	for _, action := range actions {
		process := exec.CommandContext(t.Context(), os.Args[0], path, action, id)
		process.Env, process.Stdin = append(os.Environ(), contenderVariable+"=1"), start
		output := bufio.NewReader(must(process.StdoutPipe())(t))
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = process.Wait() })
		if line := must(output.ReadString('\n'))(t); line != "ready\n" {
			t.Fatalf("a process could not start: %s", line)
		}
		outputs = append(outputs, output)
	}
	_ = release.Close()
	for _, output := range outputs {
		results = append(results, string(must(io.ReadAll(output))(t)))
	}
	return results
}
