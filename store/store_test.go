package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parley/engine/access"
	"parley/engine/change"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/setting"
)

func openAt(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path, env.System())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func newDatabase(t *testing.T) *DB {
	t.Helper()
	return openAt(t, filepath.Join(t.TempDir(), "a folder?", "parley #1.db"))
}

func setTheme(t *testing.T, db *DB, theme string) error {
	return settings{db}.Set(t.Context(), access.User("ana"), setting.Theme, theme)
}

func wantTheme(t *testing.T, db *DB, want string) {
	t.Helper()
	if got, err := (settings{db}).Get(t.Context(), access.User("ana"), setting.Theme); got != want || err != nil {
		t.Errorf("the theme is %.20q (%v), want %q", got, err, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheDatabaseAndItsJournalsArePrivate(t *testing.T) {
	db := newDatabase(t)
	must(t, setTheme(t, db, "dark"))
	for _, ending := range []string{"", "-wal", "-shm"} {
		info, err := os.Stat(db.path + ending)
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestAFileThatIsNotOursToChangeIsRefusedUntouched(t *testing.T) {
	for cause, spoil := range map[string]func(db *DB){
		"newer Parley": func(db *DB) {
			_, err := db.writer.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
			must(t, err)
		},
		"another program's": func(db *DB) {
			_, err := db.writer.Exec(`DROP TABLE goose_db_version`)
			must(t, err)
		},
		"damaged": func(db *DB) {
			must(t, db.Close())
			whole, err := os.ReadFile(db.path)
			must(t, err)
			must(t, os.WriteFile(db.path, append(whole[:100:100], bytes.Repeat([]byte{0xA5}, len(whole)-100)...), 0o600))
		},
		"not a database": func(db *DB) {
			must(t, db.Close())
			must(t, os.WriteFile(db.path, []byte(strings.Repeat("name,price\n", 100)), 0o600))
		},
	} {
		db := newDatabase(t)
		spoil(db)
		must(t, db.Close())
		before, _ := os.ReadFile(db.path)
		if _, err := Open(t.Context(), db.path, env.System()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
		if after, _ := os.ReadFile(db.path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", cause)
		}
	}
}

func TestAWriteThatCannotBeSavedSaysWhyAndLosesNothing(t *testing.T) {
	for cause, pragma := range map[string]string{"is full": "max_page_count = 1", "read-only": "query_only = on"} {
		db := newDatabase(t)
		must(t, setTheme(t, db, "dark"))
		_, err := db.writer.Exec("PRAGMA " + pragma)
		must(t, err)
		err = setTheme(t, db, strings.Repeat("x", 1<<20))
		if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
		wantTheme(t, db, "dark")
	}
}

func TestManyFirstRunsAtOnceAllGetTheSchema(t *testing.T) {
	path := filepath.Join(t.TempDir(), "parley.db")
	var runs errgroup.Group
	for i := range 12 {
		runs.Go(func() error {
			db, err := Open(t.Context(), path, env.System())
			if err != nil {
				return err
			}
			defer db.Close()
			return setTheme(t, db, fmt.Sprint(i))
		})
	}
	must(t, runs.Wait())
}

func TestAWatcherHearsAnotherConnectionButOnlyWhatItAskedFor(t *testing.T) {
	db := newDatabase(t)
	watch := func(user string) <-chan struct{} {
		signals, err := db.watcher.Watch(t.Context(), func(e change.Event) bool { return e.UserID == user })
		must(t, err)
		return signals
	}
	ana, bo := watch("ana"), watch("bo")
	must(t, setTheme(t, openAt(t, db.path), "light"))
	select {
	case <-ana:
	case <-time.After(time.Minute):
		t.Fatal("no signal came")
	}
	if len(bo) > 0 {
		t.Error("another user was told")
	}
}

func TestABackupHoldsWhatIsStillInTheJournalAndReplacesNothing(t *testing.T) {
	db := newDatabase(t)
	must(t, setTheme(t, db, "dark"))
	path := filepath.Join(t.TempDir(), "copy.db")
	must(t, db.Backup(t.Context(), path))
	must(t, setTheme(t, db, "light"))
	if err := db.Backup(t.Context(), path); !fault.Is(err, fault.Conflict) {
		t.Errorf("a second backup to the same file: %v", err)
	}
	wantTheme(t, openAt(t, path), "dark")
}
