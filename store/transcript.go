package store

import (
	"context"
	"math"
	"slices"

	"parley/engine/change"
	"parley/engine/transcript"
)

type transcripts struct{ db *DB }

func (s transcripts) Use(ctx context.Context, userID, conversationID string) error {
	return s.db.write(ctx, func(t *tx) error { return t.useConversation(userID, conversationID, "resumed") })
}

func (t *tx) useConversation(userID, conversationID, event string) error {
	err := t.exec(`
		INSERT INTO conversations (user_id, id, turn, used_at)
		VALUES (?1, ?2, (SELECT coalesce(max(turn), 0) + 1 FROM conversations WHERE user_id = ?1), ?3)
		ON CONFLICT DO UPDATE SET turn = excluded.turn, used_at = excluded.used_at`,
		userID, conversationID, stamp{&t.now})
	if err != nil {
		return err
	}
	return t.announce(change.Message, userID, conversationID, event)
}

func (s transcripts) Current(ctx context.Context, userID string) (string, error) {
	return fetch(ctx, s.db, func(t *tx) (string, error) {
		return single[string](t.row(
			`SELECT coalesce((SELECT id FROM conversations WHERE user_id = ? ORDER BY turn DESC LIMIT 1), '')`, userID))
	})
}

func (s transcripts) Conversations(ctx context.Context, userID string) ([]transcript.Conversation, error) {
	return fetch(ctx, s.db, func(t *tx) ([]transcript.Conversation, error) {
		return collect(t, func(row scanner) (c transcript.Conversation, err error) {
			// Beside min(), SQLite takes a bare column from the row that has the minimum.
			err = row.Scan(&c.ID, &c.Title, new(int64), &c.Typed, stamp{&c.UsedAt})
			return c, err
		}, `
			SELECT c.id, e.text, min(e.seq), count(*), c.used_at
			FROM conversations c JOIN entries e ON e.user_id = c.user_id AND e.conversation_id = c.id
			WHERE c.user_id = ? AND e.role IN ('user', 'command')
			GROUP BY c.id ORDER BY c.turn DESC`, userID)
	})
}

func (s transcripts) Append(ctx context.Context, userID, conversationID string, entry transcript.Entry) (seq int64, err error) {
	err = s.db.write(ctx, func(t *tx) error {
		if err := t.useConversation(userID, conversationID, "appended"); err != nil {
			return err
		}
		return t.row(`INSERT INTO entries (user_id, conversation_id, role, text, layout, at) VALUES (?, ?, ?, ?, ?, ?) RETURNING seq`,
			userID, conversationID, entry.Role, entry.Text, entry.Layout, stamp{&entry.At}).Scan(&seq)
	})
	return seq, err
}

func (s transcripts) Entries(ctx context.Context, userID string, query transcript.Query) ([]transcript.Entry, error) {
	if query.Before == 0 {
		query.Before = math.MaxInt64
	}
	entries, err := fetch(ctx, s.db, func(t *tx) ([]transcript.Entry, error) {
		return collect(t, func(row scanner) (e transcript.Entry, err error) {
			err = row.Scan(&e.Seq, &e.Role, &e.Text, &e.Layout, stamp{&e.At})
			return e, err
		}, `
			SELECT seq, role, text, layout, at FROM entries
			WHERE user_id = ? AND conversation_id = ? AND seq < ? AND (? OR role IN (SELECT value FROM json_each(?)))
			ORDER BY seq DESC LIMIT ?`,
			userID, query.ConversationID, query.Before, len(query.Roles) == 0, asJSON{query.Roles}, query.Limit)
	})
	slices.Reverse(entries)
	return entries, err
}

func (s transcripts) Typed(ctx context.Context, userID string, limit int) ([]string, error) {
	lines, err := fetch(ctx, s.db, func(t *tx) ([]string, error) {
		return collect(t, single[string],
			`SELECT text FROM entries WHERE user_id = ? AND role IN ('user', 'command') ORDER BY seq DESC LIMIT ?`, userID, limit)
	})
	slices.Reverse(lines)
	return lines, err
}
