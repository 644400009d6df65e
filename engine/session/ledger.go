package session

import (
	"context"
	"time"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/problem"
)

// Charge is one entry of the ledger. It has no count of tokens, which would say how much a side wrote.
type Charge struct {
	At      time.Time       `json:"at"`
	Payer   string          `json:"payer"`
	For     Expense         `json:"kind"`
	PartyID string          `json:"party_id,omitempty"`
	Dollars billing.Dollars `json:"usd"`
}

// Expense is what a charge was for.
type Expense string

// The expenses.
const (
	ForReading Expense = "reading"
	ForSearch  Expense = "search"
)

// Bill enters in the ledger what the caller has spent on the session from their own account.
func (s *Service) Bill(ctx context.Context, pass Pass, expense Expense, usage billing.Usage) error {
	if usage.Calls == 0 {
		return nil
	}
	_, err := s.change(ctx, pass, func(e *edit) error {
		if len(e.spent.charges) == 0 {
			e.charge(Charge{Payer: e.me.ID, For: expense}, usage)
		}
		return nil
	})
	return err
}

// spending is what one call has paid for, kept so that another attempt pays for none of it again.
type spending struct {
	readings  map[string][]byte
	documents map[string]*problem.Table
	charges   []Charge
	usage     billing.Usage
}

func newSpending() *spending {
	return &spending{readings: map[string][]byte{}, documents: map[string]*problem.Table{}}
}

// charge notes what the reader has already taken from the account. The built-in reader makes no calls, and no entry.
func (e *edit) charge(charge Charge, usage billing.Usage) {
	if usage.Calls > 0 {
		charge.At, charge.Dollars = e.service.parts.Env.Now().UTC(), usage.Dollars
		e.spent.charges, e.spent.usage = append(e.spent.charges, charge), e.spent.usage.Plus(usage)
	}
}

func (e *edit) chargeReading(side *member, usage billing.Usage) {
	e.charge(Charge{Payer: e.payerOf(side), For: ForReading, PartyID: side.PartyID}, usage)
}

// payerOf is the participant to whom the ledger puts down the reading of a side.
func (s *state) payerOf(side *member) string {
	if side.PaysOwnReading {
		return side.ID
	}
	return s.Payer
}

// account is whose money reads a side: the creator's, since an invited party needs none. A caller who has an account
// uses it for a side that pays its own way, and in the session of a creator who has no cap.
func (e *edit) account(side *member) access.Actor {
	caller := e.pass.Actor
	if side == e.me && side.PaysOwnReading && caller.UserID != "" || caller.Remote && !e.Account.Remote {
		return caller
	}
	return e.Account
}

// Billing is what the viewer pays. Only the payer is given the ledger and its total.
type Billing struct {
	Payer  string           `json:"payer"`
	YouPay billing.Dollars  `json:"you_pay_usd"`
	Total  *billing.Dollars `json:"total_usd,omitempty"`
	Ledger []Charge         `json:"ledger,omitzero"`
}

func (s seat) billing() Billing {
	bill, total := Billing{Payer: s.Payer}, billing.Dollars{}
	for _, charge := range s.Ledger {
		total = total.Plus(charge.Dollars)
		if charge.Payer == s.me.ID {
			bill.YouPay = bill.YouPay.Plus(charge.Dollars)
		}
	}
	if s.me.ID == s.Payer {
		bill.Ledger, bill.Total = orEmpty(s.Ledger), &total
	}
	return bill
}
