package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/env/envtest"
	"parley/repl/repltest"
	"parley/store/storetest"
)

// restored starts an engine on a database made from the dump of a schema version.
func restored(t *testing.T, version int) *engine.Engine {
	t.Helper()
	dump, err := os.ReadFile(fmt.Sprintf("../testdata/schemas/%d.sql", version))
	if err != nil {
		t.Fatalf("each migration needs a dump: %v", err)
	}
	path := filepath.Join(t.TempDir(), "parley.db")
	raw, err := sql.Open("sqlite3", path)
	if err == nil {
		_, err = raw.Exec(string(dump))
	}
	if err != nil || raw.Close() != nil {
		t.Fatal(err)
	}
	world := envtest.New().Env()
	started, err := engine.New(t.Context(), storetest.Open(t, path, world).Stores(), world, engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return started
}

// Every dump holds the same story, so that each is held to the same checks.
func TestADatabaseOfEachSchemaVersionOpensWhole(t *testing.T) {
	migrations, err := os.ReadDir("migrations")
	if err != nil {
		t.Fatal(err)
	}
	for version := 1; version <= len(migrations); version++ {
		started := restored(t, version)
		user := repltest.New(t, started, access.DefaultUser)
		user.Type("/preferences list", "Never eat peanuts", "Reply concisely", "proposed")
		user.Type("/check order_food satay with peanut sauce", "block")
		user.Type("/memories concise", "Reply concisely")
		user.Type("/profile", "high")
		user.Type("/conversations", "I never eat peanuts")
		user.Type("/decide", "Go with Forno", "which you rule out", "Ana's $25 limit")
		user.Type("/undo", "Took back /pick cheapest")
		user.Type("/session open", "Go with Forno")
		user.Type("/record", "submitted")

		side := repltest.New(t, started, "bo")
		side.Type("/session open")
		side.Type("/decide", "over your $40 limit", "doesn't fit Cy")
		side.Type("/side at most $20", "No option")

		actor := access.User(access.DefaultUser)
		if _, err := started.Decisions.Problem(t.Context(), actor, decide.Reference{ContentHash: "f393d7c2de6f"}); err != nil {
			t.Errorf("version %d, the stored problem: %v", version, err)
		}
		if accounts, err := started.Accounts.List(t.Context(), actor); err != nil || len(accounts) == 0 {
			t.Errorf("version %d, the key: %v (%v)", version, accounts, err)
		}
	}
}
