package hostfiles_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"parley/ui/hostfiles"
)

func TestANameIsTakenAsATerminalGivesIt(t *testing.T) {
	t.Setenv("HOME", "/home/ana")
	for _, name := range []string{`~/my flats.csv`, `'/home/ana/my flats.csv'`, `"~/my flats.csv"`, `/home/ana/my\ flats.csv`} {
		if got := hostfiles.Resolve(name); got != "/home/ana/my flats.csv" {
			t.Errorf("%s is taken for %s", name, got)
		}
	}
}

func TestAWriteThatFailsLeavesOnlyTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "AGENTS.md")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := hostfiles.Files{}.Write(path, func(out io.Writer) error {
		_, _ = io.WriteString(out, "half")
		return io.ErrUnexpectedEOF
	})
	kept, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, io.ErrUnexpectedEOF) || string(kept) != "old" || len(files) != 1 {
		t.Errorf("the write gave %v, and left %q among %v", err, kept, files)
	}
}
