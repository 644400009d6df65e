package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"parley/engine/webhook"
)

type outbox struct{ db *DB }

// post adds notices in the transaction of their event, so that neither is kept without the other.
func (t *tx) post(notices []webhook.Notice) error {
	for _, notice := range notices {
		if err := t.exec(`INSERT INTO webhook_notices (url, key, payload) VALUES (?, ?, ?)`,
			notice.URL, notice.Key, asJSON{notice.Payload}); err != nil {
			return err
		}
	}
	return nil
}

func (o outbox) Claim(ctx context.Context, most int, lease time.Duration) (claimed []webhook.Notice, err error) {
	const free = `FROM webhook_notices WHERE leased_until IS NULL OR leased_until <= ?1`
	// Most changes have no hook, and looking first keeps those from queueing behind a writer.
	waiting, err := fetch(ctx, o.db, func(t *tx) (bool, error) {
		return single[bool](t.row(`SELECT EXISTS (SELECT 1 `+free+`)`, stamp{&t.now}))
	})
	if !waiting {
		return nil, err
	}
	err = o.db.write(ctx, func(t *tx) (err error) {
		claimed, err = collect(t, func(row scanner) (n webhook.Notice, err error) {
			err = row.Scan(&n.Seq, &n.URL, &n.Key, asJSON{&n.Payload})
			return n, err
		}, `UPDATE webhook_notices SET leased_until = ?2 WHERE seq IN (SELECT seq `+free+` ORDER BY seq LIMIT ?3)
			RETURNING seq, url, key, payload`, stamp{&t.now}, stamp{new(t.now.Add(lease))}, most)
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(claimed, func(a, b webhook.Notice) int { return cmp.Compare(a.Seq, b.Seq) })
	return claimed, nil
}

func (o outbox) Done(ctx context.Context, seq int64) error {
	return o.db.write(ctx, func(t *tx) error { return t.exec(`DELETE FROM webhook_notices WHERE seq = ?`, seq) })
}
