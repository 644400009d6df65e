package store

import (
	"context"

	"parley/engine/change"
	"parley/engine/guard"
	"parley/engine/prefs"
)

// rules gives the guard the active rows themselves, so that enforcement never waits on the bridge.
type rules struct{ db *DB }

func (s rules) Rules(ctx context.Context, userID string, keys []string) ([]guard.Rule, error) {
	return fetch(ctx, s.db, func(t *tx) ([]guard.Rule, error) {
		return collect(t, func(row scanner) (rule guard.Rule, err error) {
			err = row.Scan(&rule.ID, &rule.Statement, asJSON{&rule.Structure})
			return rule, err
		}, `
			SELECT p.id, p.statement, p.structured FROM preferences p
			WHERE `+inEffect+` AND p.seq IN (
				SELECT k.preference FROM json_each(?4) wanted CROSS JOIN preference_keys k
				WHERE k.user_id = ?1 AND k.purpose = ?3 AND k.key = wanted.value)
			ORDER BY p.seq`, userID, stamp{&t.now}, prefs.RuleKey, asJSON{keys})
	})
}

func (s rules) CountViolations(ctx context.Context, userID string, ids []string) error {
	return s.db.write(ctx, func(t *tx) error {
		for _, id := range ids {
			if err := t.exec(`UPDATE preferences SET times_violated = times_violated + 1 WHERE user_id = ? AND id = ?`, userID, id); err != nil {
				return err
			}
			if err := t.announce(change.Preference, userID, id, "violated"); err != nil {
				return err
			}
		}
		return nil
	})
}
