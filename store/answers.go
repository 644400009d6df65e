package store

import "context"

// keptAnswers is how many of a model's answers stay for one user; saving another drops the oldest.
const keptAnswers = 2_000

// answers announces no change, since no screen shows the cache.
type answers struct{ db *DB }

func (s answers) Answer(ctx context.Context, userID, hash string) ([]byte, error) {
	return fetch(ctx, s.db, func(t *tx) ([]byte, error) {
		return single[[]byte](t.row(`SELECT (SELECT answer FROM model_answers WHERE user_id = ? AND hash = ?)`, userID, hash))
	})
}

func (s answers) SaveAnswer(ctx context.Context, userID, hash string, answer []byte) error {
	return s.db.write(ctx, func(t *tx) error {
		if err := t.exec(`INSERT OR REPLACE INTO model_answers (user_id, hash, answer) VALUES (?, ?, ?)`,
			userID, hash, string(answer)); err != nil {
			return err
		}
		return t.exec(`DELETE FROM model_answers WHERE seq IN (
			SELECT seq FROM model_answers WHERE user_id = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`, userID, keptAnswers)
	})
}
