package billing

import (
	"context"
	"strings"
	"time"

	"parley/engine/access"
)

// Kind says what an account is for.
type Kind string

// The kinds of account. The host's own user needs neither: their spending is counted, and has no cap.
const (
	// Key is an API key. Past its cap, a call that would read more is refused.
	Key Kind = "key"
	// Allowance is what a remote user may spend of the host's model key. Without one, the built-in reader serves them.
	Allowance Kind = "allowance"
)

const allowancePrefix = "allowance:"

// SharedAllowance names the allowance that SSH users draw on together, however many of them there are.
const SharedAllowance = access.SSHPrefix + "shared"

// Account is a cap on what one caller spends in a calendar month, in UTC.
type Account struct {
	ID     string `json:"id"`
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	UserID string `json:"user"`
	// Hash is the SHA-256 of a key, in hex. The key itself is kept nowhere.
	Hash      string    `json:"-"`
	Cap       Dollars   `json:"monthly_cap_usd"`
	CreatedAt time.Time `json:"created_at"`
	RevokedAt time.Time `json:"revoked_at,omitzero"`
}

// Revoked reports whether the account has been closed for good.
func (a Account) Revoked() bool { return !a.RevokedAt.IsZero() }

// Actor is who acts under the account.
func (a Account) Actor() access.Actor {
	return access.Actor{UserID: a.UserID, KeyID: a.ID, Remote: true}
}

// RemoteUser returns the actor for a user who connects from elsewhere. They spend nothing until the host gives them an
// allowance.
func RemoteUser(userID string) access.Actor { return allowanceOf(userID).Actor() }

func allowanceOf(userID string) Account {
	return Account{ID: allowancePrefix + userID, Kind: Allowance, Name: userID, UserID: userID}
}

// accountID is "" only for the host's own user: a remote actor who names no account has their allowance.
func accountID(actor access.Actor) string {
	if actor.Remote && actor.KeyID == "" {
		return allowanceOf(actor.UserID).ID
	}
	return actor.KeyID
}

func onAllowance(actor access.Actor) bool {
	return strings.HasPrefix(accountID(actor), allowancePrefix)
}

// Statement is an account and what it has spent this month. For the host's own user, the Account is zero.
type Statement struct {
	Account
	Month Usage `json:"this_month"`
}

// Capped reports whether there is a cap at all.
func (s Statement) Capped() bool { return s.ID != "" }

// Left is what remains under the cap.
func (s Statement) Left() Dollars {
	if s.Revoked() || s.Month.Dollars.GreaterThan(s.Cap.Decimal) {
		return Dollars{}
	}
	return s.Cap.Minus(s.Month.Dollars)
}

// Store keeps the accounts and what they spend.
type Store interface {
	Read(ctx context.Context, work func(Books) error) error
	Write(ctx context.Context, work func(Books) error) error
}

// Books is one transaction on the accounts. A lookup that finds nothing returns the zero value.
type Books interface {
	Account(id string) (Account, error)
	AccountWithHash(hash string) (Account, error)
	// Accounts returns the oldest first.
	Accounts() ([]Account, error)
	// Save adds the account, or changes its cap and revocation.
	Save(account Account) error

	// Spent and Spend take a month as "2027-03".
	Spent(accountID, userID, month string) (Usage, error)
	Spend(accountID, userID, month string, usage Usage) error

	// Held sums the account's holds that have not expired.
	Held(accountID string) (Dollars, error)
	// Hold also drops the holds that have expired.
	Hold(id, accountID string, amount Dollars, expires time.Time) error
	Release(id string) error
}
