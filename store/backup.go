package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"parley/engine/fault"
)

// Backup writes a consistent copy of the database to a new file, private to its owner, while others go on writing.
func (db *DB) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fault.New(fault.Conflict, "%s exists already; a backup never replaces a file, so name a new one", path)
	}
	// The copy gets its name only once it is whole.
	partial, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return fault.Invalidf("%s can't be written: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	// The readers' query_only pragma would refuse even a write to another file.
	source := pool(db.path, commonOptions, 1)
	defer source.Close()
	if _, err := source.ExecContext(ctx, `VACUUM INTO ?`, partial.Name()); err != nil {
		return fault.New(fault.Unavailable, "no backup was made at %s: %w", path, err)
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return fault.New(fault.Unavailable, "no backup was made at %s: %w", path, err)
	}
	return os.Rename(partial.Name(), path)
}
