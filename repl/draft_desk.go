package repl

import (
	"context"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/stance"
)

// draftDesk is the user's saved draft, in which they hold every side.
type draftDesk struct {
	seat Seat
	line string
}

func (d draftDesk) solved(ctx context.Context, progress func(done, total int)) (*draft.Solved, error) {
	return d.seat.Engine.Drafts.Current(ctx, d.seat.Actor, progress)
}

func (d draftDesk) board(ctx context.Context, progress func(done, total int)) (Board, error) {
	solved, err := d.solved(ctx, progress)
	if err != nil {
		return Board{}, err
	}
	p := solved.Decision.Result.Problem
	board := Board{
		Title: solved.Draft.Context, Table: p.Table, View: solved.View, Rules: solved.View.HouseRules(), Unchecked: solved.Unchecked,
	}
	for _, echo := range solved.View.Echoes() {
		side := Side{Echo: echo}
		if echo.PartyID == solved.Draft.Own && echo.PartyID != draft.Me {
			side.Note = "you"
		}
		board.Sides = append(board.Sides, side)
	}
	return board, nil
}

func (d draftDesk) edit(ctx context.Context, edit draft.Edit) error {
	return d.seat.Engine.Drafts.Apply(ctx, d.seat.Actor, problem.Excerpt(secret.Redact(d.line)), edit)
}

func (d draftDesk) changeOptions(ctx context.Context, afresh bool, change func(*problem.Table) (*problem.Table, error)) error {
	return d.edit(ctx, func(e *draft.Editor) error {
		table, err := change(e.Table)
		if err != nil {
			return err
		}
		return e.SetOptions(table, afresh)
	})
}

func (d draftDesk) changeSide(ctx context.Context, name string, change stance.Change) error {
	return d.edit(ctx, func(e *draft.Editor) error { return e.ChangeSide(name, change) })
}

func (d draftDesk) declare(ctx context.Context, edit draft.Edit) error { return d.edit(ctx, edit) }

func (d draftDesk) suppose(ctx context.Context, edit draft.Edit) (_, _ *explain.View, err error) {
	before, err := d.solved(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	after, err := d.seat.Engine.Drafts.Try(ctx, d.seat.Actor, edit)
	if err != nil {
		return nil, nil, err
	}
	return before.View, after.View, nil
}

func (d draftDesk) offer(ctx context.Context) (stance.Stance, stance.Learned, error) {
	solved, err := d.solved(ctx, nil)
	if err != nil {
		return stance.Stance{}, stance.Learned{}, err
	}
	learned, err := d.seat.Engine.Drafts.Learned(ctx, d.seat.Actor, solved.Draft)
	return solved.Draft.OwnSide(d.seat.Actor), learned, err
}

func (d draftDesk) data(ctx context.Context) (any, error) {
	solved, err := d.solved(ctx, nil)
	if err != nil {
		return nil, err
	}
	return solved.Decision.Report(), nil
}
