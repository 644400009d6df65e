package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"parley/engine/fault"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrate brings the schema up to date. It looks through a read-only connection first, so that a database that is
// current costs one query, and one that is not ours to change is left untouched.
func (db *DB) migrate(ctx context.Context) (err error) {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version
	if current, err := db.isCurrent(ctx, latest); current || err != nil {
		return err
	}

	// goose has no lock of its own for SQLite, and two first runs would both create the tables.
	lock := flock.New(db.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fault.New(fault.Unavailable, "the database can't be brought up to date (%w)", err)
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("bringing the database up to date: %w", err)
	}
	// Whoever still waits on the lock, or makes a new one, now finds nothing left to do.
	_ = os.Remove(lock.Path())
	return nil
}

func (db *DB) isCurrent(ctx context.Context, latest int64) (bool, error) {
	var tables, ours int
	err := db.readers.QueryRowContext(ctx, `
		SELECT count(*) FILTER (WHERE name NOT IN ('goose_db_version', 'sqlite_sequence')),
		       count(*) FILTER (WHERE name IN ('goose_db_version', 'changes'))
		FROM sqlite_schema WHERE type = 'table'`).Scan(&tables, &ours)
	switch {
	case err != nil || tables == 0:
		return false, err
	case ours < 2:
		return false, fault.Invalidf("%s is another program's database and was left untouched; name another with --db", db.path)
	}
	var version int64
	if err := db.readers.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version); err != nil {
		return false, err
	}
	if version > latest {
		return false, fault.New(fault.Unavailable,
			"%s was written by a newer Parley (schema %d, and this one knows %d) and was left untouched; upgrade Parley",
			db.path, version, latest)
	}
	return version == latest, nil
}
