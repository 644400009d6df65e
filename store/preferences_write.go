package store

import (
	"strings"

	"parley/engine/change"
	"parley/engine/prefs"
)

func (u userRows) Insert(row prefs.Row) error {
	fields := rowFields(&row)
	return u.exec(`INSERT INTO preferences (`+rowColumns+`, bridged) VALUES (`+strings.Repeat("?, ", len(fields))+`iif(?, '', NULL))`,
		append(fields, row.State == prefs.Active)...)
}

func (u userRows) Swap(row prefs.Row, from prefs.State) (bool, error) {
	return u.changed(`
		UPDATE preferences SET state = ?4, bridged = iif(?3 = ?4, bridged, ''), confidence = ?5, times_observed = ?6,
			approved_at = ?7, paused_until = ?8, last_ask_at = ?9, updated_at = ?10
		WHERE user_id = ?1 AND id = ?2 AND state = ?3`,
		u.user, row.ID, from, row.State, row.Confidence, row.TimesObserved,
		stamp{&row.ApprovedAt.Time}, stamp{&row.PausedUntil.Time}, stamp{&row.LastAskAt.Time}, stamp{&row.UpdatedAt.Time})
}

func (u userRows) Index(id string, keys prefs.Keys) error {
	if err := u.exec(`DELETE FROM preference_keys WHERE preference = `+seqOf, u.user, id); err != nil {
		return err
	}
	return u.exec(`
		INSERT OR IGNORE INTO preference_keys (user_id, purpose, key, preference)
		SELECT ?1, purpose.key, listed.value, `+seqOf+` FROM json_each(?3) purpose, json_each(purpose.value) listed`,
		u.user, id, asJSON{keys})
}

func (u userRows) Record(id string, event prefs.Event) error {
	err := u.exec(`
		INSERT INTO preference_events (preference, name, from_state, to_state, quote, message, at)
		VALUES (`+seqOf+`, ?3, ?4, ?5, ?6, ?7, ?8)`,
		u.user, id, event.Name, event.From, event.To, event.Quote, event.Message, stamp{&event.At.Time})
	if err != nil {
		return err
	}
	return u.announce(change.Preference, u.user, id, string(event.Name))
}

func (u userRows) Mention(ids []string) error {
	return u.exec(`INSERT OR REPLACE INTO preference_mentions (user_id, ids) VALUES (?1, ?2)`, u.user, asJSON{ids})
}
