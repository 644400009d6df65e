package store

import (
	"context"

	"parley/engine/change"
	"parley/engine/fault"
	"parley/engine/session"
)

type sessions struct{ db *DB }

// listedSessions bounds a user's list, which an API key's user could otherwise grow without end.
const listedSessions = 200

func (s sessions) Version(ctx context.Context, id string) (int64, error) {
	return fetch(ctx, s.db, func(t *tx) (int64, error) {
		version, err := single[int64](t.row(`SELECT version FROM sessions WHERE id = ?`, id))
		return version, optional(err)
	})
}

func (s sessions) Load(ctx context.Context, id string) (session.Stored, error) {
	return fetch(ctx, s.db, func(t *tx) (found session.Stored, err error) {
		err = t.row(`
			SELECT s.id, s.version, s.context, s.status, s.body, s.table_id, t.body
			FROM sessions s JOIN session_tables t ON t.session_id = s.id WHERE s.id = ?`, id).
			Scan(&found.ID, &found.Version, &found.Context, &found.Status, &found.Body, &found.TableID, &found.Table)
		return found, err
	})
}

func (s sessions) Save(ctx context.Context, commit session.Commit) error {
	return s.db.write(ctx, func(t *tx) error {
		won, err := t.changed(`
			INSERT INTO sessions (id, version, context, status, changed_at, table_id, body) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
			ON CONFLICT DO UPDATE SET version = ?2, context = ?3, status = ?4, changed_at = ?5, table_id = ?6, body = ?7
			WHERE version = ?2 - 1`,
			commit.ID, commit.Version, commit.Context, commit.Status, stamp{&t.now}, commit.TableID, commit.Body)
		if err != nil {
			return err
		}
		if !won {
			return fault.New(fault.Conflict, "the session was changed from somewhere else at the same moment; try again")
		}
		if commit.Table != nil {
			if err := t.exec(`INSERT OR REPLACE INTO session_tables (session_id, body) VALUES (?, ?)`, commit.ID, commit.Table); err != nil {
				return err
			}
		}
		for key, reading := range commit.Readings {
			if err := t.exec(`INSERT OR IGNORE INTO session_readings (session_id, key, body) VALUES (?, ?, ?)`,
				commit.ID, key, reading); err != nil {
				return err
			}
		}
		if err := t.admit(commit); err != nil {
			return err
		}
		return t.recordEvents(commit)
	})
}

// admit stores the codes of a commit, and then the users who are to be remembered.
func (t *tx) admit(commit session.Commit) error {
	for participantID, digest := range commit.Codes {
		err := t.exec(`INSERT OR REPLACE INTO session_codes (session_id, participant_id, digest) VALUES (?, ?, ?)`,
			commit.ID, participantID, digest)
		if err == nil {
			err = t.exec(`DELETE FROM session_users WHERE session_id = ? AND participant_id = ?`, commit.ID, participantID)
		}
		if err != nil {
			return err
		}
	}
	for userID, participantID := range commit.Users {
		if err := t.remember(userID, session.Holder{SessionID: commit.ID, ParticipantID: participantID}); err != nil {
			return err
		}
	}
	if commit.UsersOf == "" {
		return nil
	}
	return t.exec(`
		INSERT INTO session_users (user_id, session_id, participant_id)
		SELECT user_id, ?, participant_id FROM session_users WHERE session_id = ?`, commit.ID, commit.UsersOf)
}

func (t *tx) recordEvents(commit session.Commit) error {
	if len(commit.Events) == 0 {
		return t.announce(change.Session, "", commit.ID, "revised")
	}
	for _, event := range commit.Events {
		err := t.exec(`INSERT INTO session_events (session_id, body) VALUES (?, ?)`, commit.ID, asJSON{event})
		if err == nil {
			err = t.announce(change.Session, "", commit.ID, string(event.Kind))
		}
		if err != nil {
			return err
		}
	}
	return t.post(commit.Notices)
}

func (s sessions) Events(ctx context.Context, id string) ([]session.Event, error) {
	return fetch(ctx, s.db, func(t *tx) ([]session.Event, error) {
		return collect(t, func(row scanner) (event session.Event, err error) {
			err = row.Scan(asJSON{&event})
			return event, err
		}, `SELECT body FROM session_events WHERE session_id = ? ORDER BY seq`, id)
	})
}

func (s sessions) Reading(ctx context.Context, id, key string) ([]byte, error) {
	return fetch(ctx, s.db, func(t *tx) ([]byte, error) {
		return single[[]byte](t.row(`SELECT (SELECT body FROM session_readings WHERE session_id = ? AND key = ?)`, id, key))
	})
}

func (s sessions) ByCode(ctx context.Context, digest string) (session.Holder, error) {
	return s.holder(ctx, `SELECT session_id, participant_id FROM session_codes WHERE digest = ?`, digest)
}

func (s sessions) ByUser(ctx context.Context, userID, sessionID string) (session.Holder, error) {
	return s.holder(ctx, `SELECT session_id, participant_id FROM session_users WHERE user_id = ? AND session_id = ?`, userID, sessionID)
}

func (s sessions) holder(ctx context.Context, query string, args ...any) (session.Holder, error) {
	return fetch(ctx, s.db, func(t *tx) (holder session.Holder, err error) {
		err = optional(t.row(query, args...).Scan(&holder.SessionID, &holder.ParticipantID))
		return holder, err
	})
}

func (s sessions) Remember(ctx context.Context, userID string, holder session.Holder) error {
	return s.db.write(ctx, func(t *tx) error {
		if err := t.remember(userID, holder); err != nil {
			return err
		}
		return t.announce(change.Session, userID, holder.SessionID, "opened")
	})
}

func (t *tx) remember(userID string, holder session.Holder) error {
	return t.exec(`INSERT OR REPLACE INTO session_users (user_id, session_id, participant_id) VALUES (?, ?, ?)`,
		userID, holder.SessionID, holder.ParticipantID)
}

func (s sessions) List(ctx context.Context, userID string) ([]session.Listing, error) {
	return fetch(ctx, s.db, func(t *tx) ([]session.Listing, error) {
		return collect(t, func(row scanner) (l session.Listing, err error) {
			err = row.Scan(&l.SessionID, &l.Context, &l.Status, &l.ParticipantID, stamp{&l.ChangedAt})
			return l, err
		}, `
			SELECT s.id, s.context, s.status, u.participant_id, s.changed_at
			FROM session_users u JOIN sessions s ON s.id = u.session_id
			WHERE u.user_id = ? ORDER BY u.turn DESC LIMIT ?`, userID, listedSessions)
	})
}
