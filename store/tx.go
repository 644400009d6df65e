package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"parley/engine/change"
)

// tx is one transaction. It carries its context, since it never outlives the call that began it.
type tx struct {
	ctx context.Context
	sql *sql.Tx
	now time.Time
}

// write runs work in an immediate transaction, which commits if work returns nil. Calls must not nest.
func (db *DB) write(ctx context.Context, work func(*tx) error) error {
	defer db.watcher.nudge()
	return db.transact(ctx, db.writer, work)
}

// read runs work on one snapshot of the database, and blocks no writer.
func (db *DB) read(ctx context.Context, work func(*tx) error) error {
	return db.transact(ctx, db.readers, work)
}

func (db *DB) transact(ctx context.Context, pool *sql.DB, work func(*tx) error) error {
	begun, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return db.translate(err)
	}
	defer func() { _ = begun.Rollback() }() // does nothing after a commit
	if err := work(&tx{ctx: ctx, sql: begun, now: db.env.Now()}); err != nil {
		return db.translate(err)
	}
	return db.translate(begun.Commit())
}

// fetch is read for work that returns a value.
func fetch[T any](ctx context.Context, db *DB, work func(*tx) (T, error)) (found T, err error) {
	err = db.read(ctx, func(t *tx) error {
		found, err = work(t)
		return err
	})
	return found, err
}

func (t *tx) exec(query string, args ...any) error {
	_, err := t.sql.ExecContext(t.ctx, query, args...)
	return err
}

// changed runs a statement and reports whether it touched a row, which is how a compare-and-swap knows that it won.
func (t *tx) changed(query string, args ...any) (bool, error) {
	result, err := t.sql.ExecContext(t.ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

func (t *tx) row(query string, args ...any) *sql.Row {
	return t.sql.QueryRowContext(t.ctx, query, args...)
}

// scanner is one row of a result.
type scanner interface{ Scan(into ...any) error }

// collect returns what scan makes of each row of a query.
func collect[T any](t *tx, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := t.sql.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// single scans a row of one column.
func single[T any](row scanner) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// optional takes a row that is not there as the zero value.
func optional(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

// keptEvents is how many events stay behind the newest, for a reader that has fallen behind.
const keptEvents = 100_000

// announce appends the event that every write owes to the screens that are open.
func (t *tx) announce(topic change.Topic, userID, subjectID, name string) error {
	seq, err := single[int64](t.row(
		`INSERT INTO changes (topic, user_id, subject_id, name, at) VALUES (?, ?, ?, ?, ?) RETURNING seq`,
		topic, userID, subjectID, name, stamp{&t.now}))
	if err != nil || seq%1000 != 0 {
		return err
	}
	return t.exec(`DELETE FROM changes WHERE seq <= ?`, seq-keptEvents)
}

// stamp stores and scans a time as text that sorts. The zero time is NULL.
type stamp struct{ *time.Time }

func (s stamp) Value() (driver.Value, error) {
	if s.Time == nil || s.IsZero() {
		return nil, nil
	}
	return s.UTC().Format("2006-01-02T15:04:05.000000000Z"), nil
}

func (s stamp) Scan(from any) (err error) {
	*s.Time = time.Time{}
	if from != nil {
		*s.Time, err = time.Parse(time.RFC3339, fmt.Sprintf("%s", from))
	}
	return err
}

// asJSON stores and scans a value as JSON text. To scan, it must hold a pointer; NULL leaves that untouched.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.value)
	return string(encoded), err
}

func (j asJSON) Scan(from any) error {
	if from == nil {
		return nil
	}
	return json.Unmarshal(fmt.Appendf(nil, "%s", from), j.value)
}
