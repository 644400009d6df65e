package store

import (
	"context"

	"parley/engine/access"
	"parley/engine/change"
)

// keptProblems is how many problems stay for one user and key; storing another drops the oldest.
const keptProblems = 5_000

type problems struct{ db *DB }

func (s problems) SaveProblem(ctx context.Context, actor access.Actor, hash string, version int, encoded []byte) error {
	return s.db.write(ctx, func(t *tx) error {
		if err := t.exec(`INSERT OR REPLACE INTO problems (user_id, key_id, hash, version, stored_at, body) VALUES (?, ?, ?, ?, ?, ?)`,
			actor.UserID, actor.KeyID, hash, version, stamp{&t.now}, encoded); err != nil {
			return err
		}
		if err := t.exec(`DELETE FROM problems WHERE seq IN (
			SELECT seq FROM problems WHERE user_id = ? AND key_id = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`,
			actor.UserID, actor.KeyID, keptProblems); err != nil {
			return err
		}
		return t.announce(change.Problem, actor.UserID, hash, "stored")
	})
}

func (s problems) LoadProblem(ctx context.Context, actor access.Actor, hashPrefix string, version int) ([]byte, error) {
	return fetch(ctx, s.db, func(t *tx) ([]byte, error) {
		// No hex digit sorts after "g".
		return single[[]byte](t.row(`SELECT (SELECT body FROM problems WHERE seq = (
			SELECT seq FROM problems WHERE user_id = ?1 AND key_id = ?2 AND hash >= ?3 AND hash < ?3 || 'g'
			ORDER BY version = ?4 DESC, seq DESC LIMIT 1))`, actor.UserID, actor.KeyID, hashPrefix, version))
	})
}
