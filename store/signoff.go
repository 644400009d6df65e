package store

import (
	"context"

	"parley/engine/change"
	"parley/engine/fault"
	"parley/engine/signoff"
	"parley/engine/webhook"
)

type heldDecisions struct{ db *DB }

func (s heldDecisions) LoadDecision(ctx context.Context, id string) (signoff.Stored, error) {
	return fetch(ctx, s.db, func(t *tx) (found signoff.Stored, err error) {
		err = optional(t.row(`SELECT id, user_id, version, body, problem FROM held_decisions WHERE id = ?`, id).
			Scan(&found.ID, &found.UserID, &found.Version, &found.Body, &found.Problem))
		return found, err
	})
}

func (s heldDecisions) SaveDecision(ctx context.Context, d signoff.Stored, events []webhook.Payload, notices []webhook.Notice) error {
	return s.db.write(ctx, func(t *tx) error {
		won, err := t.changed(`
			INSERT INTO held_decisions (id, user_id, version, body, problem) VALUES (?1, ?2, ?3, ?4, ?5)
			ON CONFLICT DO UPDATE SET version = ?3, body = ?4 WHERE version = ?3 - 1`, d.ID, d.UserID, d.Version, d.Body, d.Problem)
		if err != nil {
			return err
		}
		if !won {
			return fault.New(fault.Conflict, "another request of this decision was answered at the same moment; try again")
		}
		for _, event := range events {
			if err := t.announce(change.Approval, d.UserID, d.ID, string(event.Event)); err != nil {
				return err
			}
		}
		return t.post(notices)
	})
}
