package billing

import (
	"context"
	"errors"
	"time"

	"parley/engine/access"
	"parley/engine/fault"
)

// holdPoll is how often a call that waits for others to settle looks again. They may be in another process.
const holdPoll = 50 * time.Millisecond

func (a *Accounts) month() string { return a.env.Now().UTC().Format("2006-01") }

// Statement returns what the actor has spent this month, and under what cap.
func (a *Accounts) Statement(ctx context.Context, actor access.Actor) (statement Statement, err error) {
	err = a.store.Read(ctx, func(books Books) error {
		statement, err = a.statement(books, actor)
		return err
	})
	return statement, err
}

// statement gives an account that was never saved a cap of 0.
func (a *Accounts) statement(books Books, actor access.Actor) (statement Statement, err error) {
	id := accountID(actor)
	if statement.Account, err = books.Account(id); err != nil {
		return Statement{}, err
	}
	if statement.ID == "" && onAllowance(actor) {
		statement.Account = allowanceOf(actor.UserID)
	}
	statement.ID = id
	statement.Month, err = books.Spent(id, actor.UserID, a.month())
	return statement, err
}

// Check fails with fault.OverCap when the actor's API key is revoked or has reached its cap. It never fails for the
// host, nor for a remote user, who is served without the model instead.
func (a *Accounts) Check(ctx context.Context, actor access.Actor) error {
	if accountID(actor) == "" || onAllowance(actor) {
		return nil
	}
	statement, err := a.Statement(ctx, actor)
	if err == nil && statement.Left().IsZero() {
		return statement.overCap()
	}
	return err
}

// Withheld reports whether the actor is a remote user who has less than the given amount left of an allowance, or has
// none, and so is to be served without the model.
func (a *Accounts) Withheld(ctx context.Context, actor access.Actor, least Dollars) (bool, error) {
	if !onAllowance(actor) {
		return false, nil
	}
	statement, err := a.Statement(ctx, actor)
	return statement.Left().IsZero() || statement.Left().LessThan(least.Decimal), err
}

// overCap names no amount, since in a session it is told to parties who do not pay.
func (s Statement) overCap() error {
	switch {
	case s.Revoked():
		return fault.New(fault.OverCap, "the API key that pays for this has been revoked; ask its owner to start again with another")
	case s.Kind == Allowance:
		return fault.New(fault.OverCap, "too little is left of this month's allowance to pay for this; ask the host to raise it")
	}
	return fault.New(fault.OverCap,
		"the API key that pays for this has reached its monthly spend cap; ask the host to raise it, or wait for the month to turn")
}

// Estimate is the range of what a call may cost: it is useless with less than Least, and can be held to Most.
type Estimate struct{ Least, Most Dollars }

// Hold is money set aside for one call.
type Hold struct {
	// Amount is the most that the call may spend.
	Amount Dollars
	id     string
	actor  access.Actor
}

var errHeld = errors.New("held by other calls")

// Reserve sets money aside for a call, so that calls at the same time, in any process, can't together pass a cap. Where
// only the holds of others are in the way, it waits for them. A hold that is never settled lapses after its lifetime.
func (a *Accounts) Reserve(ctx context.Context, actor access.Actor, estimate Estimate, lifetime time.Duration) (Hold, error) {
	hold := Hold{Amount: estimate.Most, actor: actor}
	if accountID(actor) == "" {
		return hold, nil
	}
	hold.id = a.env.ID("hold_")
	for {
		err := a.store.Write(ctx, func(books Books) (err error) {
			if hold.Amount, err = a.grant(books, actor, estimate); err != nil {
				return err
			}
			return books.Hold(hold.id, accountID(actor), hold.Amount, a.env.Now().Add(lifetime))
		})
		if !errors.Is(err, errHeld) {
			return hold, err
		}
		select {
		case <-ctx.Done():
			return Hold{}, ctx.Err()
		case <-time.After(holdPoll):
		}
	}
}

func (a *Accounts) grant(books Books, actor access.Actor, estimate Estimate) (Dollars, error) {
	statement, err := a.statement(books, actor)
	if err != nil {
		return Dollars{}, err
	}
	left := statement.Left()
	if left.IsZero() || left.LessThan(estimate.Least.Decimal) {
		return Dollars{}, statement.overCap()
	}
	held, err := books.Held(statement.ID)
	switch {
	case err != nil:
		return Dollars{}, err
	case held.Plus(estimate.Most).LessThanOrEqual(left.Decimal):
		return estimate.Most, nil
	case held.IsZero():
		return left, nil
	}
	return Dollars{}, errHeld
}

// Settle frees a hold and counts what the call really took, even if it was cancelled.
func (a *Accounts) Settle(ctx context.Context, hold Hold, usage Usage) error {
	if hold.id == "" && usage.Calls == 0 {
		return nil
	}
	return a.store.Write(context.WithoutCancel(ctx), func(books Books) error {
		if err := books.Release(hold.id); err != nil || usage.Calls == 0 {
			return err
		}
		return books.Spend(accountID(hold.actor), hold.actor.UserID, a.month(), usage)
	})
}

// Sharer returns the actor for a remote user who spends their own allowance if they have one, and else the shared one.
func (a *Accounts) Sharer(ctx context.Context, userID string) (access.Actor, error) {
	actor := RemoteUser(userID)
	own, err := a.Statement(ctx, actor)
	if own.Cap.IsZero() {
		actor.KeyID = allowanceOf(SharedAllowance).ID
	}
	return actor, err
}
