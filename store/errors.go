package store

import (
	"database/sql"
	"errors"

	"github.com/mattn/go-sqlite3"

	"parley/engine/fault"
)

// translate is the one place where a driver's error becomes a fault.
func (db *DB) translate(err error) error {
	if fault.KindOf(err) != fault.Internal {
		return err
	}
	if errors.Is(err, sql.ErrNoRows) {
		return fault.New(fault.NotFound, "nothing has that id")
	}
	driver, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	if driver.Code == sqlite3.ErrConstraint {
		return fault.New(fault.Conflict, "that clashes with what is already saved (%w)", driver)
	}
	return fault.ForHost(db.explain(driver, err), unusable)
}

// unusable is what a remote user is told in place of a sentence with the database's path.
const unusable = "the server can't use its database just now; try again, or tell the host"

func (db *DB) explain(driver sqlite3.Error, err error) error {
	switch driver.Code {
	case sqlite3.ErrFull:
		return fault.New(fault.Unavailable, "the disk that holds %s is full, so this was not saved; free some space and try again", db.path)
	case sqlite3.ErrIoErr:
		return fault.New(fault.Unavailable, "%s could not be read or written (%w), so this was not saved; check the disk and its free space",
			db.path, driver)
	case sqlite3.ErrReadonly, sqlite3.ErrPerm:
		return fault.New(fault.Unavailable,
			"%s is read-only, and nothing was changed; make it, its -wal and -shm files and its folder writable, or name another with --db", db.path)
	case sqlite3.ErrCantOpen:
		return fault.New(fault.Unavailable, "%s can't be opened; check that it is a file and that you may write in its folder", db.path)
	case sqlite3.ErrCorrupt, sqlite3.ErrNotADB:
		return fault.New(fault.Unavailable, "%s is damaged or not a database, and was left as it is; restore a backup, or name another with --db",
			db.path)
	case sqlite3.ErrBusy, sqlite3.ErrLocked:
		return fault.New(fault.Unavailable, "another program has held %s for too long, so this was not saved; try again", db.path)
	}
	return err
}
