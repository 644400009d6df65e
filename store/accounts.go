package store

import (
	"context"
	"time"

	"parley/engine/billing"
	"parley/engine/change"
)

type accounts struct{ db *DB }

func (s accounts) Read(ctx context.Context, work func(billing.Books) error) error {
	return s.db.read(ctx, func(t *tx) error { return work(books{t}) })
}

func (s accounts) Write(ctx context.Context, work func(billing.Books) error) error {
	return s.db.write(ctx, func(t *tx) error { return work(books{t}) })
}

type books struct{ *tx }

func (b books) accountsWhere(condition string, args ...any) ([]billing.Account, error) {
	return collect(b.tx, func(row scanner) (a billing.Account, err error) {
		var limit int64
		err = row.Scan(&a.ID, &a.Kind, &a.Name, &a.UserID, &a.Hash, &limit, stamp{&a.CreatedAt}, stamp{&a.RevokedAt})
		a.Cap = billing.FromBillionths(limit)
		return a, err
	}, `SELECT id, kind, name, user_id, coalesce(hash, ''), cap, created_at, revoked_at
		FROM accounts WHERE `+condition+` ORDER BY seq`, args...)
}

func (b books) accountWhere(condition string, arg string) (billing.Account, error) {
	found, err := b.accountsWhere(condition, arg)
	if len(found) == 0 {
		return billing.Account{}, err
	}
	return found[0], err
}

func (b books) Account(id string) (billing.Account, error) { return b.accountWhere(`id = ?`, id) }

func (b books) AccountWithHash(hash string) (billing.Account, error) {
	return b.accountWhere(`hash = ?`, hash)
}

func (b books) Accounts() ([]billing.Account, error) { return b.accountsWhere(`true`) }

func (b books) Save(a billing.Account) error {
	if err := b.exec(`INSERT INTO accounts (id, kind, name, user_id, hash, cap, created_at, revoked_at)
		VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?, ?) ON CONFLICT (id) DO UPDATE SET cap = excluded.cap, revoked_at = excluded.revoked_at`,
		a.ID, a.Kind, a.Name, a.UserID, a.Hash, a.Cap.Billionths(), stamp{&a.CreatedAt}, stamp{&a.RevokedAt}); err != nil {
		return err
	}
	return b.announce(change.Account, a.UserID, a.ID, "saved")
}

// Spent sums over users for an account, so that its cap holds whoever is named beside it.
func (b books) Spent(accountID, userID, month string) (usage billing.Usage, err error) {
	var amount int64
	err = b.row(`SELECT coalesce(sum(calls), 0), coalesce(sum(input_tokens), 0), coalesce(sum(output_tokens), 0),
		coalesce(min(counted), 0), coalesce(sum(amount), 0)
		FROM spending WHERE account_id = ?1 AND month = ?3 AND (?1 <> '' OR user_id = ?2)`, accountID, userID, month).
		Scan(&usage.Calls, &usage.InputTokens, &usage.OutputTokens, &usage.TokensAvailable, &amount)
	usage.Dollars = billing.FromBillionths(amount)
	return usage, err
}

func (b books) Spend(accountID, userID, month string, usage billing.Usage) error {
	if err := b.exec(`INSERT INTO spending (account_id, user_id, month, calls, input_tokens, output_tokens, counted, amount)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET calls = calls + excluded.calls,
		input_tokens = input_tokens + excluded.input_tokens, output_tokens = output_tokens + excluded.output_tokens,
		counted = min(counted, excluded.counted), amount = amount + excluded.amount`,
		accountID, userID, month, usage.Calls, usage.InputTokens, usage.OutputTokens, usage.TokensAvailable,
		usage.Dollars.Billionths()); err != nil {
		return err
	}
	return b.announce(change.Account, userID, accountID, "charged")
}

func (b books) Held(accountID string) (billing.Dollars, error) {
	amount, err := single[int64](b.row(`SELECT coalesce(sum(amount), 0) FROM holds WHERE account_id = ? AND expires_at > ?`,
		accountID, stamp{&b.now}))
	return billing.FromBillionths(amount), err
}

func (b books) Hold(id, accountID string, amount billing.Dollars, expires time.Time) error {
	if err := b.exec(`DELETE FROM holds WHERE expires_at <= ?`, stamp{&b.now}); err != nil {
		return err
	}
	return b.exec(`INSERT INTO holds (id, account_id, amount, expires_at) VALUES (?, ?, ?, ?)`,
		id, accountID, amount.Billionths(), stamp{&expires})
}

func (b books) Release(id string) error { return b.exec(`DELETE FROM holds WHERE id = ?`, id) }
