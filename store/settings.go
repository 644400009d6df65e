package store

import (
	"context"

	"parley/engine/access"
	"parley/engine/change"
	"parley/engine/setting"
)

type settings struct{ db *DB }

func (s settings) Get(ctx context.Context, actor access.Actor, name setting.Name) (string, error) {
	return fetch(ctx, s.db, func(t *tx) (string, error) {
		return single[string](t.row(`SELECT coalesce(max(value), '') FROM settings WHERE user_id = ? AND name = ?`, actor.UserID, name))
	})
}

func (s settings) Set(ctx context.Context, actor access.Actor, name setting.Name, value string) error {
	return s.db.write(ctx, func(t *tx) error {
		if err := t.exec(`INSERT OR REPLACE INTO settings (user_id, name, value) VALUES (?, ?, ?)`, actor.UserID, name, value); err != nil {
			return err
		}
		return t.announce(change.Setting, actor.UserID, string(name), "set")
	})
}
