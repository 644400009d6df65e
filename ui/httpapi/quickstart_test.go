package httpapi_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"parley/engine"
	"parley/engine/env"
	"parley/store"
	"parley/ui/cli"
)

// TestMain puts the command line on the PATH as parley.
func TestMain(m *testing.M) {
	open := func(ctx context.Context, path string, config engine.Config) (*engine.Engine, cli.Database, error) {
		db, err := store.Open(ctx, path, env.System())
		if err != nil {
			return nil, nil, err
		}
		started, err := engine.New(ctx, db.Stores(), env.System(), config)
		return started, db, err
	}
	testscript.Main(m, map[string]func(){"parley": func() {
		os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Parts{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Open: open}))
	}})
}

// TestQuickstart runs the manual's own lines, but on a free port. Its first block starts the server, the other sh blocks
// are one script, and its text blocks are what that prints.
func TestQuickstart(t *testing.T) {
	for _, program := range []string{"bash", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	_, page, _ := strings.Cut(string(must(os.ReadFile(filepath.Join("..", "..", "docs", "http.md")))(t)), "## Quickstart")
	page, _, _ = strings.Cut(page, "\n## ")
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(page, -1)
	joined := map[string]string{}
	for _, block := range blocks[1:] {
		joined[block[1]] += block[2]
	}
	home, log := t.TempDir(), &lockedBuffer{}
	bash := func(script string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
		cmd.Dir, cmd.Stderr = home, log
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "PARLEY_DB=" + filepath.Join(home, "parley.db")}
		return cmd
	}

	server := bash("exec " + strings.Replace(blocks[0][2], ":8080", ":0", 1))
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	loopback := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	eventually(t, "the server's address", func() bool { return loopback.MatchString(log.String()) })
	printed, err := bash(loopback.ReplaceAllString(joined["sh"], loopback.FindString(log.String()))).Output()
	if diff := cmp.Diff(joined["text"], string(printed)); err != nil || diff != "" || len(printed) == 0 {
		t.Errorf("%v; the page (-) and the run (+):\n%s\n%s", err, diff, log)
	}

	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); err != nil {
		t.Errorf("after an interrupt: %v", err)
	}
	reply{t: t, line: "stderr", body: log.String()}.says("no API key yet", `route="POST /v1/decide" status=200`, "stopped").
		hides("psk_", "psc_")
}
