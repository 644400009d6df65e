// Package storetest gives a test the real engine over a real SQLite file.
package storetest

import (
	"path/filepath"
	"testing"

	"parley/engine"
	"parley/engine/env"
	"parley/engine/env/envtest"
	"parley/store"
)

// Fixture is an engine with a fixed clock, over a database that lasts as long as the test.
type Fixture struct {
	*engine.Engine
	DB    *store.DB
	World *envtest.World
	Path  string

	config engine.Config
}

// New returns a fixture with the default config and an empty database.
func New(t testing.TB) *Fixture { return With(t, engine.Config{}) }

// With is New with a config.
func With(t testing.TB, config engine.Config) *Fixture {
	t.Helper()
	f := &Fixture{World: envtest.New(), Path: filepath.Join(t.TempDir(), "parley.db"), config: config}
	f.start(t)
	return f
}

// Restart closes the database and starts a new engine on the same file.
func (f *Fixture) Restart(t testing.TB) {
	t.Helper()
	if err := f.DB.Close(); err != nil {
		t.Fatal(err)
	}
	f.start(t)
}

func (f *Fixture) start(t testing.TB) {
	t.Helper()
	f.DB = Open(t, f.Path, f.World.Env())
	var err error
	if f.Engine, err = engine.New(t.Context(), f.DB.Stores(), f.World.Env(), f.config); err != nil {
		t.Fatal(err)
	}
}

// Open opens a database that is closed when the test ends.
func Open(t testing.TB, path string, env env.Env) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), path, env)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}
