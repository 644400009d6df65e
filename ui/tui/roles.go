package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"parley/engine"
	"parley/engine/change"
)

// roles is who reads and chats for the user. For a remote user that changes with their allowance.
type roles struct {
	engine.Roles
	source  source
	loading fetcher
}

func newRoles(source source) *roles {
	r := &roles{source: source}
	if !source.Actor.Remote {
		r.Roles = source.Engine.Models.Offered
	}
	return r
}

func (r *roles) concerns(event change.Event) bool {
	return event.Topic == change.Account && event.SubjectID == r.source.Actor.KeyID && r.source.Actor.Remote
}

func (r *roles) load() tea.Cmd {
	return fetch(r.source.ctx, &r.loading, func(ctx context.Context) (engine.ModelStatus, error) {
		return r.source.Engine.Models.Status(ctx, r.source.Actor)
	}, func(status engine.ModelStatus) tea.Cmd {
		r.Roles = status.Roles
		return nil
	})
}
