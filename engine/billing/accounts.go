package billing

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/fault"
)

// DefaultKeyCap is a key's monthly cap in dollars, unless another is asked for.
const DefaultKeyCap = "10"

const (
	keyPrefix   = "psk_"
	longestName = 64
)

// Accounts is the use cases of keys, allowances and caps. Only the host's own user can list or change an account.
type Accounts struct {
	store Store
	env   env.Env
}

// NewAccounts returns the service.
func NewAccounts(store Store, env env.Env) *Accounts { return &Accounts{store: store, env: env} }

// CreateKey makes an API key for the actor's user. The key is returned this once.
func (a *Accounts) CreateKey(ctx context.Context, actor access.Actor, name string, limit Dollars) (Account, string, error) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return Account{}, "", fault.Invalidf("a key needs a name of 1 to %d characters on one line", longestName)
	}
	key := a.env.Secret(keyPrefix)
	account := Account{
		ID: a.env.ID("key_"), Kind: Key, Name: name, UserID: actor.UserID, Hash: access.Digest(key), Cap: limit, CreatedAt: a.env.Now().UTC(),
	}
	err := a.manage(ctx, actor, func(books Books) error {
		all, err := books.Accounts()
		if err != nil {
			return err
		}
		if slices.ContainsFunc(all, func(other Account) bool { return other.Kind == Key && other.Name == name && !other.Revoked() }) {
			return fault.New(fault.Conflict, "there is already a key called %q; revoke it first, or choose another name", name)
		}
		return books.Save(account)
	})
	if err != nil {
		return Account{}, "", err
	}
	return account, key, nil
}

// Allow sets what a remote user may spend in a month. A cap of 0 takes the model away again.
func (a *Accounts) Allow(ctx context.Context, actor access.Actor, userID string, limit Dollars) (statement Statement, err error) {
	if strings.TrimSpace(userID) == "" {
		return Statement{}, fault.Invalidf("an allowance needs the name of a user")
	}
	account := allowanceOf(userID)
	account.Cap, account.CreatedAt = limit, a.env.Now().UTC()
	err = a.manage(ctx, actor, func(books Books) error {
		if err := books.Save(account); err != nil {
			return err
		}
		statement, err = a.statement(books, account.Actor())
		return err
	})
	return statement, err
}

// SetCap changes the cap of the key with that name or id.
func (a *Accounts) SetCap(ctx context.Context, actor access.Actor, name string, limit Dollars) (Statement, error) {
	return a.changeKey(ctx, actor, name, func(account *Account) { account.Cap = limit })
}

// Revoke ends the key with that name or id, for good.
func (a *Accounts) Revoke(ctx context.Context, actor access.Actor, name string) (Statement, error) {
	return a.changeKey(ctx, actor, name, func(account *Account) { account.RevokedAt = a.env.Now().UTC() })
}

func (a *Accounts) changeKey(ctx context.Context, actor access.Actor, name string, change func(*Account)) (changed Statement, err error) {
	err = a.manage(ctx, actor, func(books Books) error {
		account, err := liveKey(books, strings.TrimSpace(name))
		if err != nil {
			return err
		}
		change(&account)
		if err := books.Save(account); err != nil {
			return err
		}
		changed, err = a.statement(books, account.Actor())
		return err
	})
	return changed, err
}

// liveKey also takes the key itself, which may be all that is known of one that has leaked.
func liveKey(books Books, name string) (Account, error) {
	all, err := books.Accounts()
	if err != nil {
		return Account{}, err
	}
	missing := fault.New(fault.NotFound, "there is no such key; parley keys list shows their names")
	for _, account := range all {
		if account.Kind != Key || account.Name != name && account.ID != name && account.Hash != access.Digest(name) {
			continue
		}
		if !account.Revoked() {
			return account, nil
		}
		missing = fault.New(fault.Conflict, "the key %q has been revoked; parley keys create makes a new one", account.Name)
	}
	return Account{}, missing
}

// List returns every account, the oldest first.
func (a *Accounts) List(ctx context.Context, actor access.Actor) ([]Statement, error) {
	if actor.Remote {
		return nil, hostOnly()
	}
	statements := []Statement{}
	err := a.store.Read(ctx, func(books Books) error {
		all, err := books.Accounts()
		if err != nil {
			return err
		}
		for _, account := range all {
			spent, err := books.Spent(account.ID, account.UserID, a.month())
			if err != nil {
				return err
			}
			statements = append(statements, Statement{Account: account, Month: spent})
		}
		return nil
	})
	return statements, err
}

// Authenticate returns the actor of an API key. A missing key and a wrong one each have their own message.
func (a *Accounts) Authenticate(ctx context.Context, key string) (access.Actor, error) {
	if key == "" {
		return access.Actor{}, fault.New(fault.Unauthenticated, "an API key is missing; send it as Authorization: Bearer psk_… or X-API-Key")
	}
	var account Account
	err := a.store.Read(ctx, func(books Books) (err error) {
		account, err = books.AccountWithHash(access.Digest(key))
		return err
	})
	switch {
	case err != nil:
		return access.Actor{}, err
	case account.ID == "" || account.Revoked():
		return access.Actor{}, fault.New(fault.Unauthenticated, "the API key is invalid or has been revoked; ask the host for a new one")
	}
	return account.Actor(), nil
}

func (a *Accounts) manage(ctx context.Context, actor access.Actor, work func(Books) error) error {
	if actor.Remote {
		return hostOnly()
	}
	return a.store.Write(ctx, work)
}

func hostOnly() error {
	return fault.New(fault.Forbidden, "only the host can see or change keys and caps")
}
