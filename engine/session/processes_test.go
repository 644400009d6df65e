package session_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"parley/engine"
	"parley/engine/env"
	"parley/engine/session"
	"parley/store"
)

const submitterVariable = "PARLEY_TEST_SUBMITTER"

// TestMain lets the test binary also be a process that submits.
func TestMain(m *testing.M) {
	if os.Getenv(submitterVariable) == "" {
		os.Exit(m.Run())
	}
	first, _ := strconv.Atoi(os.Args[4])
	last, _ := strconv.Atoi(os.Args[5])
	if err := submitMany(context.Background(), os.Args[1], os.Args[2], os.Args[3], first, last); err != nil {
		fmt.Println(err)
	}
}

// submitMany waits for its stdin to close, then sends a side with each ceiling in turn and prints it once acknowledged.
func submitMany(ctx context.Context, path, code, side string, first, last int) error {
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
	for ceiling := first; ceiling <= last; ceiling++ {
		if _, err := e.Sessions.Submit(ctx, session.Pass{Code: code}, side, saying(fmt.Sprintf("price at most $%d", ceiling))); err != nil {
			return err
		}
		fmt.Println(ceiling)
	}
	return nil
}

func (r room) submitter(start io.Reader, side string, first, last int) (*os.Process, *bufio.Reader) {
	process := exec.CommandContext(r.t.Context(), os.Args[0], r.Path, r.Codes[side], side, strconv.Itoa(first), strconv.Itoa(last))
	process.Env, process.Stdin = append(os.Environ(), submitterVariable+"=1"), start
	output := bufio.NewReader(must(process.StdoutPipe())(r.t))
	must(0, process.Start())(r.t)
	r.t.Cleanup(func() { _ = process.Wait() })
	equal(r.t, "the first line", must(output.ReadString('\n'))(r.t), "ready\n")
	return process.Process, output
}

func (r room) ceiling(side string) int {
	return must(strconv.Atoi(string(r.report(side).Limits[side][0].Predicate.Value)))(r.t)
}

func TestSimultaneousSubmissionsFromSeveralProcessesLoseNothing(t *testing.T) {
	const sides, each = 6, 10
	var parties []string
	for i := range sides {
		parties = append(parties, fmt.Sprintf(`{"party_id": "p%d"}`, i))
	}
	r := open(t, bikes, lightest, `"initiator": {"participant_id": "mia"}, "parties": [`+strings.Join(parties, ",")+`]`)
	start, release, err := os.Pipe()
	defer must(start, err)(t).Close()
	var outputs []*bufio.Reader
	for i := range sides {
		_, output := r.submitter(start, fmt.Sprint("p", i), 501+100*i, 500+100*i+each)
		outputs = append(outputs, output)
	}
	_ = release.Close()
	for _, output := range outputs {
		equal(t, "the acknowledgements", len(strings.Fields(string(must(io.ReadAll(output))(t)))), each)
	}
	for i := range sides {
		equal(t, "a side's ceiling", r.ceiling(fmt.Sprint("p", i)), 500+100*i+each)
	}
	equal(t, "the submissions on record", strings.Count(r.events(), "submitted"), sides*each)
	equal(t, "the pick", r.pick("mia"), "alloy")
}

func TestAKilledProcessLeavesEveryAcknowledgedSubmission(t *testing.T) {
	r := open(t, bikes, twoSides, lightest)
	r.say("ana")
	random, saved := rand.New(rand.NewPCG(1, 2)), 500
	for range 8 {
		process, output := r.submitter(nil, "bo", saved+1, saved+10_000)
		printed := must(output.ReadString('\n'))(t)
		time.Sleep(time.Duration(random.IntN(8_000)) * time.Microsecond)
		must(0, process.Kill())(t)
		lines := strings.Fields(printed + string(must(io.ReadAll(output))(t)))
		acknowledged := must(strconv.Atoi(lines[len(lines)-1]))(t)
		r.Restart(t)
		// The one in flight is either whole or absent.
		if saved = r.ceiling("bo"); saved != acknowledged && saved != acknowledged+1 {
			t.Fatalf("%d was acknowledged, and %d is saved", acknowledged, saved)
		}
		equal(t, "Bo's submissions on record", strings.Count(r.events(), "submitted")-1, saved-500)
		equal(t, "the decisions on record", strings.Count(r.events(), "decided"), saved-500)
	}
}
