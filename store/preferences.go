package store

import (
	"context"
	"strings"
	"time"

	"parley/engine/prefs"
	"parley/engine/read/mine"
)

type preferences struct{ db *DB }

// userRows is a transaction that sees one user's preferences. In its queries, ?1 is the user.
type userRows struct {
	*tx
	user string
}

func (s preferences) Read(ctx context.Context, userID string, work func(prefs.Reader) error) error {
	return s.db.read(ctx, func(t *tx) error { return work(userRows{t, userID}) })
}

func (s preferences) Write(ctx context.Context, userID string, work func(prefs.Writer) error) error {
	return s.db.write(ctx, func(t *tx) error { return work(userRows{t, userID}) })
}

func (s preferences) DirtyUsers(ctx context.Context, edition string) ([]string, error) {
	return fetch(ctx, s.db, func(t *tx) ([]string, error) {
		return collect(t, single[string], `SELECT DISTINCT user_id FROM `+dirtyRows, nil, edition)
	})
}

// seqOf is the key by which other tables refer to the preference whose id is ?2.
const seqOf = `(SELECT seq FROM preferences WHERE user_id = ?1 AND id = ?2)`

// dirtyRows is the preferences not bridged from the edition ?2. Two ranges, unlike <>, skip the clean ones in the index.
const dirtyRows = `(
	SELECT * FROM preferences INDEXED BY preferences_by_edition WHERE bridged < ?2 UNION ALL
	SELECT * FROM preferences INDEXED BY preferences_by_edition WHERE bridged > ?2)`

// inEffect holds for a preference p that acts at the time ?2.
const inEffect = `p.state = 'active' AND (p.paused_until IS NULL OR p.paused_until <= ?2)`

const rowColumns = `user_id, id, dimension, kind, statement, structured, evidence, source, state, confidence, times_observed,
	times_violated, dedup_key, bridges_user_tag, replaces, approved_at, auto_activated_at, paused_until, last_ask_at,
	created_at, updated_at`

// rowFields serves for both scanning and storing, in the order of rowColumns.
func rowFields(r *prefs.Row) []any {
	return []any{
		&r.UserID, &r.ID, &r.Dimension, &r.Kind, &r.Statement, asJSON{&r.Structured}, &r.Evidence, &r.Source, &r.State, &r.Confidence,
		&r.TimesObserved, &r.TimesViolated, &r.DedupKey, &r.BridgesUserTag, &r.Replaces, stamp{&r.ApprovedAt.Time},
		stamp{&r.AutoActivatedAt.Time}, stamp{&r.PausedUntil.Time}, stamp{&r.LastAskAt.Time}, stamp{&r.CreatedAt.Time}, stamp{&r.UpdatedAt.Time},
	}
}

// rows selects whole rows; from is the rest of the query after FROM.
func (u userRows) rows(from string, args ...any) ([]prefs.Row, error) {
	return collect(u.tx, func(scanned scanner) (row prefs.Row, err error) {
		err = scanned.Scan(rowFields(&row)...)
		return row, err
	}, `SELECT `+rowColumns+` FROM `+from, append([]any{u.user}, args...)...)
}

func (u userRows) WithPrefix(prefix string, limit int) ([]prefs.Row, error) {
	// "g" sorts after every hex digit.
	return u.rows(`preferences WHERE user_id = ?1 AND id >= ?2 AND id < ?2 || 'g' ORDER BY id LIMIT ?3`, prefix, limit)
}

func (u userRows) WithWording(dedupKey string, limit int) ([]prefs.Row, error) {
	return u.rows(`preferences WHERE user_id = ?1 AND dedup_key = ?2 ORDER BY seq DESC LIMIT ?3`, dedupKey, limit)
}

// rowsPerKey is how many of the rows that have one key are looked at.
const rowsPerKey = 64

func (u userRows) WithKeys(purpose prefs.Purpose, keys []string, limit int) ([]prefs.Row, error) {
	// Every key that a row shares counts for something, and a rare one for up to twice as much as a common one.
	return u.rows(`(
		SELECT preference, sum(weight) AS score FROM (
			SELECT hit.preference, 1 + 1.0 / count(*) OVER (PARTITION BY wanted.value) AS weight
			FROM json_each(?3) wanted CROSS JOIN preference_keys hit
			WHERE hit.user_id = ?1 AND hit.purpose = ?2 AND hit.key = wanted.value AND hit.preference >= coalesce((
				SELECT preference FROM preference_keys WHERE user_id = ?1 AND purpose = ?2 AND key = wanted.value
				ORDER BY preference DESC LIMIT 1 OFFSET ?4), 0))
		GROUP BY preference ORDER BY score DESC, preference DESC LIMIT ?5
	) CROSS JOIN preferences ON seq = preference ORDER BY score DESC, seq DESC`, purpose, asJSON{keys}, rowsPerKey-1, limit)
}

// matching returns the condition of a filter, with its arguments after the user. Only a search needs a column that
// preference_counts lacks.
func matching(filter prefs.Filter) (condition string, args []any) {
	condition = `user_id = ?1`
	add := func(test string, value string) {
		if value != "" {
			condition, args = condition+" AND "+test, append(args, value)
		}
	}
	add(`state = ?`, string(filter.State))
	add(`kind = ?`, string(filter.Kind))
	add(`dimension = ?`, string(filter.Dimension))
	if filter.State == "" && !filter.WithRejected {
		add(`state <> ?`, string(prefs.Rejected))
	}
	for word := range strings.FieldsSeq(strings.ToLower(filter.Search)) {
		add(`instr(dedup_key || ' ' || id, ?)`, word)
	}
	return condition, args
}

func (u userRows) List(filter prefs.Filter) ([]prefs.Row, error) {
	condition, args := matching(filter)
	return u.rows(`preferences WHERE `+condition+` ORDER BY seq DESC LIMIT ? OFFSET ?`, append(args, filter.Limit, filter.Offset)...)
}

func (u userRows) Count(filter prefs.Filter) (int, error) {
	condition, args := matching(filter)
	query := `SELECT coalesce(sum(total), 0) FROM preference_counts WHERE `
	if filter.Search != "" {
		query = `SELECT count(*) FROM preferences WHERE `
	}
	return single[int](u.row(query+condition, append([]any{u.user}, args...)...))
}

func (u userRows) InEffect(kind mine.Kind, now time.Time, limit int) ([]prefs.Row, error) {
	return u.rows(`preferences p INDEXED BY preferences_in_effect WHERE user_id = ?1 AND `+inEffect+` AND kind = ?3
		ORDER BY approved_at DESC, seq DESC LIMIT ?4`, stamp{&now}, kind, limit)
}

func (u userRows) Unasked(since time.Time, limit int) ([]prefs.Row, error) {
	return u.rows(`(
		SELECT * FROM preferences INDEXED BY preferences_to_ask WHERE user_id = ?1 AND state = 'proposed' ORDER BY last_ask_at, seq LIMIT ?3
	) WHERE last_ask_at IS NULL OR last_ask_at <= ?2`, stamp{&since}, limit)
}

func (u userRows) Paused(now time.Time, limit int) ([]prefs.Row, error) {
	return u.rows(`preferences WHERE user_id = ?1 AND paused_until > ?2 AND +state = 'active' ORDER BY paused_until LIMIT ?3`,
		stamp{&now}, limit)
}

func (u userRows) Dirty(edition string) ([]prefs.Row, error) {
	return u.rows(dirtyRows+` WHERE user_id = ?1 ORDER BY approved_at, seq`, edition)
}

func (u userRows) History(id string) ([]prefs.Event, error) {
	return collect(u.tx, func(row scanner) (e prefs.Event, err error) {
		err = row.Scan(&e.Name, &e.From, &e.To, &e.Quote, &e.Message, stamp{&e.At.Time})
		return e, err
	}, `SELECT name, from_state, to_state, quote, message, at FROM preference_events WHERE preference = `+seqOf+` ORDER BY seq`, u.user, id)
}

func (u userRows) WasMined(message int64) (bool, error) {
	return single[bool](u.row(`SELECT EXISTS (SELECT 1 FROM preference_events WHERE message > 0 AND message = ?)`, message))
}

func (u userRows) Mentioned() (ids []string, err error) {
	err = u.row(`SELECT max(ids) FROM preference_mentions WHERE user_id = ?1`, u.user).Scan(asJSON{&ids})
	return ids, err
}
