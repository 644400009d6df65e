package repl

import (
	"cmp"
	"context"

	"parley/engine/draft"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/solve"
)

func draftCommand() command {
	return command{
		name: "draft", aliases: []string{"drafts"}, summary: "your saved decisions: new, list, open, name, next, delete", run: (*REPL).listDrafts,
		subcommands: []command{
			{
				name: "new", args: "[NAME]", summary: "start another decision; this one is kept",
				example: "/draft new Friday dinner", run: (*REPL).newDraft,
			},
			{name: "list", summary: "list your drafts", run: (*REPL).listDrafts},
			{name: "open", args: "NAME", summary: "go back to a draft", run: (*REPL).openDraft, complete: (*REPL).completeDraft},
			{name: "name", args: "NAME", summary: "say what is being decided", run: (*REPL).nameDraft},
			{name: "next", summary: "remember the pick and decide again for the next round, as for a rota", run: (*REPL).nextRound},
			{name: "delete", args: "NAME", summary: "delete a draft for good", run: (*REPL).deleteDraft, complete: (*REPL).completeDraft},
		},
	}
}

func (r *REPL) newDraft(ctx context.Context, name string) error {
	if _, err := r.draftDesk(); err != nil {
		return err
	}
	if err := r.engine.Drafts.Start(ctx, r.actor, secret.Redact(name)); err != nil {
		return err
	}
	r.send(ctx, Listed{Title: "✓ New draft: " + cmp.Or(name, "unnamed") + ".", Try: []string{"/options add NAME: FACTS"}})
	return nil
}

func (r *REPL) listDrafts(ctx context.Context, _ string) error {
	drafts, err := r.engine.Drafts.List(ctx, r.actor)
	if err == nil {
		r.send(ctx, DraftsListed{Drafts: drafts})
	}
	return err
}

func (r *REPL) findDraft(ctx context.Context, name string) (draft.Revision, error) {
	if _, err := r.draftDesk(); err != nil {
		return draft.Revision{}, err
	}
	if name == "" {
		return draft.Revision{}, fault.Invalidf("give a draft's name or id; /draft list shows them")
	}
	return r.engine.Drafts.Find(ctx, r.actor, name)
}

func (r *REPL) openDraft(ctx context.Context, name string) error {
	found, err := r.findDraft(ctx, name)
	if err == nil {
		err = r.engine.Drafts.Open(ctx, r.actor, found.Draft.ID)
	}
	if err != nil {
		return err
	}
	board, err := r.board(ctx)
	if err == nil {
		r.send(ctx, Listed{Title: "✓ Opened " + found.Draft.Name() + "."})
		r.stand(ctx, board)
	}
	return err
}

func (r *REPL) deleteDraft(ctx context.Context, name string) error {
	found, err := r.findDraft(ctx, name)
	if err != nil {
		return err
	}
	if yes, err := r.frontend.Confirm(ctx, "Delete "+found.Draft.Name()+" for good?"); err != nil || !yes {
		return err
	}
	if err = r.engine.Drafts.Delete(ctx, r.actor, found.Draft.ID); err == nil {
		r.say(ctx, "✓ Deleted "+found.Draft.Name()+".")
	}
	return err
}

func (r *REPL) nameDraft(ctx context.Context, name string) error {
	board, err := r.editDraft(ctx, func(e *draft.Editor) error {
		e.Context = secret.Redact(name)
		return nil
	})
	if err == nil {
		r.say(ctx, "✓ This draft is now "+cmp.Or(board.Title, "unnamed")+".")
	}
	return err
}

func (r *REPL) undoStep(ctx context.Context, _ string) error {
	if _, err := r.draftDesk(); err != nil {
		return err
	}
	board, err := r.changing(ctx, func() error {
		did, err := r.engine.Drafts.Undo(ctx, r.actor)
		if err == nil {
			r.send(ctx, Listed{Title: "✓ Took back " + did})
		}
		return err
	})
	if err == nil {
		r.stand(ctx, board)
	}
	return err
}

func (r *REPL) nextRound(ctx context.Context, _ string) error {
	board, err := r.editDraft(ctx, (*draft.Editor).Next)
	if err != nil {
		return err
	}
	solved, err := r.engine.Drafts.Current(ctx, r.actor, nil)
	if err != nil {
		return err
	}
	r.send(ctx, roundOf(board.Table, solved.Decision.Result.Problem.Decision.History))
	r.stand(ctx, board)
	return nil
}

// roundOf adds up each per-party quantity over the rounds so far.
func roundOf(table *problem.Table, history []problem.Outcome) RoundStarted {
	round := RoundStarted{Round: len(history) + 1}
	for _, attribute := range table.Attributes {
		if attribute.BelongsTo != "" && attribute.Type.Numeric() {
			round.Totals = append(round.Totals, Total{Name: attribute.Name(), Amount: attribute.Format(solve.Total(history, attribute.ID), "")})
		}
	}
	return round
}

func (r *REPL) completeDraft(ctx context.Context, _ string) []Completion {
	drafts, _ := r.engine.Drafts.List(ctx, r.actor) // with nothing to offer, the command itself reports the fault
	offers := make([]Completion, len(drafts))
	for i, saved := range drafts {
		offers[i].Text = saved.Draft.Name()
	}
	return offers
}
