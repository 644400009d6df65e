package engine

import (
	"parley/engine/session"
	"parley/engine/signoff"
	"parley/engine/webhook"
)

// MeetingStores is what is kept of decisions that several people act on.
type MeetingStores struct {
	Sessions  session.Store
	Approvals signoff.Store
	Webhooks  webhook.Outbox
}

// Meeting is deciding among people who each act for themselves.
type Meeting struct {
	Sessions *session.Service
	// Approvals is sign-off for a decision that is made in one call.
	Approvals *signoff.Service
	Webhooks  webhook.Outbox
}

func (e *Engine) startMeeting(stores MeetingStores) {
	e.Sessions = session.New(session.Parts{
		Store: stores.Sessions, Settings: e.Settings, Decisions: e.Decisions, Drafts: e.Drafts, Accounts: e.Accounts, Env: e.Env,
	})
	e.Approvals, e.Webhooks = signoff.New(stores.Approvals, e.Decisions, e.Env), stores.Webhooks
}
