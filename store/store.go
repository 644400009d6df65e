// Package store holds all of the SQL: it implements, over one SQLite file, the small interfaces that the engine's
// packages declare.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	_ "github.com/mattn/go-sqlite3" // registers the driver

	"parley/engine"
	"parley/engine/env"
	"parley/engine/fault"
)

// Pragmas hold for one connection only, so they go in the DSN. secure_delete lets "forget" mean it, and a full sync
// makes a write that was acknowledged survive a power cut.
const (
	commonOptions = "_busy_timeout=30000&_foreign_keys=on"
	writerOptions = commonOptions + "&_journal_mode=WAL&_synchronous=FULL&_secure_delete=on&_txlock=immediate"
	readerOptions = commonOptions + "&_query_only=on"
	mostReaders   = 8
)

// DB is an open database. It is safe for concurrent use, also by several processes.
type DB struct {
	path string
	env  env.Env
	// writer has one connection, so that this process's writers queue here and not in SQLite's busy loop.
	writer  *sql.DB
	readers *sql.DB
	watcher *watcher
}

// Open opens the database at path, creating it private to its owner or bringing it up to date as need be.
func Open(ctx context.Context, path string, env env.Env) (*DB, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = createPrivate(path)
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, "the database can't be opened (%w); name another with --db", err)
	}
	db := &DB{path: path, env: env, writer: pool(path, writerOptions, 1), readers: pool(path, readerOptions, mostReaders)}
	db.watcher = newWatcher(db)
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(db.translate(err), db.Close())
	}
	return db, nil
}

// createPrivate makes the file before SQLite does, which gives its journals the same mode. It never opens a file that
// exists: closing one would drop every lock that this process holds on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func pool(path, options string, size int) *sql.DB {
	dsn := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?" + options
	connections, _ := sql.Open("sqlite3", dsn) // fails only for an unknown driver; connecting comes later
	connections.SetMaxOpenConns(size)
	connections.SetMaxIdleConns(size)
	return connections
}

// Close closes the database.
func (db *DB) Close() error {
	db.watcher.stop()
	return errors.Join(db.readers.Close(), db.writer.Close())
}

// Stores returns the database as the engine takes it.
func (db *DB) Stores() engine.Stores {
	return engine.Stores{
		Changes:    db.watcher,
		Settings:   settings{db},
		Transcript: transcripts{db},
		Answers:    answers{db},
		Accounts:   accounts{db},
		Prefs:      preferences{db},
		Rules:      rules{db},
		Problems:   problems{db},
		Drafts:     drafts{db},
		Sessions:   sessions{db},
		Approvals:  heldDecisions{db},
		Webhooks:   outbox{db},
	}
}
