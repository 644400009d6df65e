package store

import (
	"context"
	"slices"

	"parley/engine/change"
	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/engine/transcript"
)

func (u userRows) Delete(id string) error {
	// A virtual table can have no foreign key to cascade along.
	for _, statement := range []string{
		`DELETE FROM memories WHERE docid = ` + seqOf,
		`UPDATE preferences SET replaces = '' WHERE user_id = ?1 AND replaces = ?2`,
		`DELETE FROM preferences WHERE user_id = ?1 AND id = ?2`,
	} {
		if err := u.exec(statement, u.user, id); err != nil {
			return err
		}
	}
	// Any of a model's cached answers may quote the row.
	if err := u.exec(`DELETE FROM model_answers WHERE user_id = ?`, u.user); err != nil {
		return err
	}
	return u.announce(change.Preference, u.user, id, string(prefs.WasForgotten))
}

func (u userRows) RewriteQuotes(rewrite func(string) string) error {
	type quote struct {
		seq  int64
		text string
	}
	for _, column := range []struct{ read, write string }{
		{`SELECT seq, evidence FROM preferences WHERE user_id = ?`, `UPDATE preferences SET evidence = ? WHERE seq = ?`},
		{
			`SELECT e.seq, e.quote FROM preferences p JOIN preference_events e ON e.preference = p.seq WHERE p.user_id = ? AND e.quote <> ''`,
			`UPDATE preference_events SET quote = ? WHERE seq = ?`,
		},
	} {
		quotes, err := collect(u.tx, func(row scanner) (q quote, err error) {
			err = row.Scan(&q.seq, &q.text)
			return q, err
		}, column.read, u.user)
		if err != nil {
			return err
		}
		for _, q := range quotes {
			if rewritten := rewrite(q.text); rewritten != q.text {
				if err := u.exec(column.write, rewritten, q.seq); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (u userRows) RewriteTranscript(rewrite func([]transcript.Entry)) error {
	entries, err := collect(u.tx, func(row scanner) (e transcript.Entry, err error) {
		err = row.Scan(&e.Seq, &e.Role, &e.Text)
		return e, err
	}, `SELECT seq, role, text FROM entries WHERE user_id = ? ORDER BY conversation_id, seq`, u.user)
	if err != nil {
		return err
	}
	rewritten := slices.Clone(entries)
	for from, to := 0, 1; to <= len(entries); to++ {
		if to == len(entries) || entries[to].Role == transcript.User || entries[to].Role == transcript.Command {
			rewrite(rewritten[from:to])
			from = to
		}
	}
	for i, entry := range rewritten {
		if entry.Text != entries[i].Text {
			if err := u.exec(`UPDATE entries SET text = ?, layout = NULL WHERE seq = ?`, entry.Text, entry.Seq); err != nil {
				return err
			}
		}
	}
	return u.announce(change.Message, u.user, "", string(prefs.WasForgotten))
}

// Scrub deals with the three places that secure_delete does not reach: a full-text index keeps a deleted term in its old
// segments, a page that was split can keep a stale copy of a row that moved, and the WAL keeps every earlier page.
func (s preferences) Scrub(ctx context.Context) error {
	if _, err := s.db.writer.ExecContext(ctx, `INSERT INTO memories (memories) VALUES ('rebuild'); VACUUM`); err != nil {
		return s.db.translate(err)
	}
	var busy bool
	if err := s.db.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int)); err != nil {
		return s.db.translate(err)
	}
	if busy {
		return fault.New(fault.Unavailable, "another program is still reading the database")
	}
	return nil
}
