package repl

import (
	"context"
	"strings"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
)

func (r *REPL) decide(ctx context.Context, _ string) error {
	board, err := r.withOptions(ctx)
	if err == nil {
		r.send(ctx, Decided{Board: board})
	}
	return err
}

func (r *REPL) why(ctx context.Context, name string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	option, picked := board.View.Pick()
	if kept := board.View.With(explain.Kept); !picked && len(kept) == 1 {
		option, picked = kept[0], true
	}
	switch {
	case name != "":
		if option, err = board.View.Find(strings.Trim(name, `"`)); err != nil {
			return err
		}
	case !picked:
		return fault.Invalidf("name an option, as in /why %s", board.View.Name(board.View.Ranked()[0]))
	}
	r.send(ctx, Proved{View: board.View, Option: option})
	return nil
}

func (r *REPL) questions(ctx context.Context, name string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	if name == "" {
		r.send(ctx, Asked{View: board.View})
		return nil
	}
	name, _ = cutName(board, name)
	return r.questionsFor(ctx, name)
}

// questionsFor lists what to put to an absent side, which joins the draft if it is new.
func (r *REPL) questionsFor(ctx context.Context, name string) error {
	desk, err := r.draftDesk()
	if err != nil {
		return err
	}
	solved, err := desk.solved(ctx, nil)
	if err != nil {
		return err
	}
	index, known := solved.Draft.Side(name)
	if !known {
		if err := desk.edit(ctx, func(e *draft.Editor) (err error) {
			index, err = e.Join(name)
			return err
		}); err != nil {
			return err
		}
		r.say(ctx, "✓ Added the side "+name+"; /undo takes that back.")
		if solved, err = desk.solved(ctx, nil); err != nil {
			return err
		}
	}
	side := solved.Draft.Sides[index]
	r.send(ctx, Asked{View: solved.SeenBy(side.ID), Side: &explain.Echo{PartyID: side.ID, Name: side.Name()}})
	return nil
}

// previewAs in a draft shows what a side would be told if every other side were private.
func (r *REPL) previewAs(ctx context.Context, name string) error {
	if name == "" {
		return fault.Invalidf("name a participant, as in /as Ana")
	}
	if r.Seat().Session != "" {
		participant, view, err := r.engine.Sessions.Preview(ctx, r.Seat().pass(), name)
		if err == nil {
			r.send(ctx, Previewed{Name: participant.Name(), View: view})
		}
		return err
	}
	solved, err := r.engine.Drafts.Current(ctx, r.actor, nil)
	if err != nil {
		return err
	}
	index, ok := solved.Draft.Side(name)
	if !ok {
		return fault.New(fault.NotFound, "no side is called %q; /side shows them", problem.Excerpt(name))
	}
	side := solved.Draft.Sides[index]
	r.send(ctx, Previewed{Name: side.Name(), View: solved.SeenBy(side.ID)})
	return nil
}
