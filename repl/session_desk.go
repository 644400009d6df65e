package repl

import (
	"context"
	"slices"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/stance"
)

// sessionDesk is a session, in which the user has at most their own side and sees what its permissions allow.
type sessionDesk struct {
	sessions *session.Service
	pass     session.Pass
}

func (s Seat) pass() session.Pass { return session.Pass{SessionID: s.Session, Actor: s.Actor} }

func (d sessionDesk) board(ctx context.Context, _ func(done, total int)) (Board, error) {
	view, err := d.sessions.View(ctx, d.pass)
	if err != nil {
		return Board{}, err
	}
	board := boardOf(view)
	if board.Own == "" {
		return board, nil
	}
	_, learned, err := d.offer(ctx)
	for _, row := range learned.Unchecked {
		board.Unchecked = append(board.Unchecked, row.Statement)
	}
	return board, err
}

func boardOf(seen *session.View) Board {
	view := seen.Explained
	board := Board{Title: seen.Context, Table: view.Seen().Table, View: view, Rules: view.HouseRules(), Own: seen.You.PartyID, Session: seen}
	echoes := view.Echoes()
	for _, participant := range seen.Participants {
		if participant.PartyID == "" {
			continue
		}
		side := Side{Echo: explain.Echo{PartyID: participant.PartyID, Name: participant.Name()}, Note: Stage(seen.Overview, participant)}
		if at := slices.IndexFunc(echoes, func(echo explain.Echo) bool { return echo.PartyID == participant.PartyID }); at >= 0 {
			side.Echo = echoes[at]
		}
		if participant.ID == seen.You.ID {
			if len(seen.ToAnswer()) > 0 {
				side.Note = "to sign"
			}
			side.Note = "you · " + side.Note
		}
		board.Sides = append(board.Sides, side)
	}
	return board
}

// Stage says in a word how far a participant has come.
func Stage(overview session.Overview, participant session.Participant) string {
	if participant.State == session.Joined && slices.Contains(overview.WaitingFor, participant.PartyID) {
		return "awaited"
	}
	return string(participant.State)
}

func (d sessionDesk) changeOptions(ctx context.Context, afresh bool, change func(*problem.Table) (*problem.Table, error)) error {
	return d.sessions.ChangeOptions(ctx, d.pass, afresh, change)
}

func (d sessionDesk) changeSide(ctx context.Context, name string, change stance.Change) error {
	return d.sessions.Amend(ctx, d.pass, name, change)
}

func (d sessionDesk) declare(ctx context.Context, edit draft.Edit) error {
	return d.sessions.Declare(ctx, d.pass, edit)
}

func (d sessionDesk) suppose(ctx context.Context, edit draft.Edit) (before, after *explain.View, err error) {
	return d.sessions.Suppose(ctx, d.pass, edit)
}

func (d sessionDesk) offer(ctx context.Context) (stance.Stance, stance.Learned, error) {
	return d.sessions.Offer(ctx, d.pass)
}

func (d sessionDesk) data(ctx context.Context) (any, error) {
	view, err := d.sessions.View(ctx, d.pass)
	if err != nil {
		return nil, err
	}
	return view.Report(), nil
}
