package store

import (
	"context"

	"parley/engine/change"
	"parley/engine/draft"
	"parley/engine/fault"
)

type drafts struct{ db *DB }

// keptRevisions is how many steps of a draft can be undone.
const keptRevisions = 50

func (t *tx) latestRevisions(userID string, limit int) ([]draft.Revision, error) {
	return collect(t, func(row scanner) (r draft.Revision, err error) {
		err = row.Scan(&r.Seq, asJSON{&r.Draft}, &r.Draft.ID, &r.TableID, &r.Did, &r.Options, stamp{&r.At})
		return r, err
	}, `
		SELECT r.seq, r.body, r.draft_id, r.table_id, r.did, r.options, r.at
		FROM (SELECT * FROM drafts WHERE user_id = ? ORDER BY turn DESC LIMIT ?) d
		JOIN draft_revisions r ON r.seq = (SELECT max(seq) FROM draft_revisions WHERE user_id = d.user_id AND draft_id = d.id)
		ORDER BY d.turn DESC`, userID, limit)
}

func (s drafts) Open(ctx context.Context, userID string) (draft.Revision, error) {
	latest, err := fetch(ctx, s.db, func(t *tx) ([]draft.Revision, error) { return t.latestRevisions(userID, 1) })
	if len(latest) == 0 {
		return draft.Revision{}, err
	}
	return latest[0], nil
}

func (s drafts) List(ctx context.Context, userID string) ([]draft.Revision, error) {
	return fetch(ctx, s.db, func(t *tx) ([]draft.Revision, error) { return t.latestRevisions(userID, -1) })
}

func (s drafts) Table(ctx context.Context, userID, tableID string) ([]byte, error) {
	return fetch(ctx, s.db, func(t *tx) ([]byte, error) {
		return single[[]byte](t.row(`SELECT body FROM draft_tables WHERE user_id = ? AND id = ?`, userID, tableID))
	})
}

func (s drafts) Save(ctx context.Context, userID string, base int64, revision draft.Revision, table []byte) error {
	id := revision.Draft.ID
	return s.db.write(ctx, func(t *tx) error {
		if err := t.checkLatest(userID, id, base); err != nil {
			return err
		}
		err := t.exec(`
			INSERT INTO drafts (user_id, id, turn) VALUES (?1, ?2, (SELECT coalesce(max(turn), 0) + 1 FROM drafts WHERE user_id = ?1))
			ON CONFLICT DO UPDATE SET turn = excluded.turn`, userID, id)
		if err != nil {
			return err
		}
		if base == 0 && revision.Did != "" {
			// A first step needs an empty draft to be undone to.
			if err := t.addRevision(userID, draft.Revision{Draft: draft.Draft{ID: id}}); err != nil {
				return err
			}
		}
		if table != nil {
			err := t.exec(`INSERT INTO draft_tables (user_id, id, draft_id, body) VALUES (?, ?, ?, ?)`, userID, revision.TableID, id, table)
			if err != nil {
				return err
			}
		}
		if err := t.addRevision(userID, revision); err != nil {
			return err
		}
		return t.tidyDraft(userID, id, "revised")
	})
}

func (t *tx) checkLatest(userID, draftID string, seq int64) error {
	latest, err := single[int64](t.row(
		`SELECT coalesce(max(seq), 0) FROM draft_revisions WHERE user_id = ? AND draft_id = ?`, userID, draftID))
	if err == nil && latest != seq {
		return fault.New(fault.Conflict, "the draft was changed from somewhere else at the same moment; try again")
	}
	return err
}

func (t *tx) addRevision(userID string, r draft.Revision) error {
	return t.exec(`INSERT INTO draft_revisions (user_id, draft_id, did, table_id, options, at, body) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		userID, r.Draft.ID, r.Did, r.TableID, r.Options, stamp{&t.now}, asJSON{r.Draft})
}

// tidyDraft removes the revisions that are too old to undo to, and the tables that none refers to.
func (t *tx) tidyDraft(userID, draftID, event string) error {
	err := t.exec(`
		DELETE FROM draft_revisions WHERE seq IN (
			SELECT seq FROM draft_revisions WHERE user_id = ? AND draft_id = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`,
		userID, draftID, keptRevisions+1)
	if err == nil {
		err = t.exec(`
			DELETE FROM draft_tables WHERE user_id = ?1 AND draft_id = ?2
			AND id NOT IN (SELECT table_id FROM draft_revisions WHERE user_id = ?1 AND draft_id = ?2)`, userID, draftID)
	}
	if err != nil {
		return err
	}
	return t.announce(change.Draft, userID, draftID, event)
}

func (s drafts) Undo(ctx context.Context, userID string, latest draft.Revision) error {
	id := latest.Draft.ID
	return s.db.write(ctx, func(t *tx) error {
		if err := t.checkLatest(userID, id, latest.Seq); err != nil {
			return err
		}
		_, err := single[int64](t.row(`
			DELETE FROM draft_revisions WHERE seq = ?3
			AND EXISTS (SELECT 1 FROM draft_revisions WHERE user_id = ?1 AND draft_id = ?2 AND seq < ?3) RETURNING seq`, userID, id, latest.Seq))
		if err != nil {
			return err
		}
		return t.tidyDraft(userID, id, "undone")
	})
}

func (s drafts) Use(ctx context.Context, userID, draftID string) error {
	return s.change(ctx, userID, draftID, "opened",
		`UPDATE drafts SET turn = (SELECT max(turn) + 1 FROM drafts WHERE user_id = ?1) WHERE user_id = ?1 AND id = ?2 RETURNING id`)
}

func (s drafts) Delete(ctx context.Context, userID, draftID string) error {
	return s.change(ctx, userID, draftID, "deleted", `DELETE FROM drafts WHERE user_id = ?1 AND id = ?2 RETURNING id`)
}

func (s drafts) change(ctx context.Context, userID, draftID, event, statement string) error {
	return s.db.write(ctx, func(t *tx) error {
		if _, err := single[string](t.row(statement, userID, draftID)); err != nil {
			return err
		}
		return t.announce(change.Draft, userID, draftID, event)
	})
}
