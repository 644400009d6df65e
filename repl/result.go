package repl

import (
	"context"
	"io"
	"path"
	"strings"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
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

// Format is a kind of file that a decision can be exported as, named by its ending.
type Format string

// The formats.
const (
	Markdown Format = ".md"
	CSV      Format = ".csv"
	JSON     Format = ".json"
)

// Exporter writes a decision to a file. data is the decision for programs, and is set only for JSON.
type Exporter func(out io.Writer, format Format, board Board, data any) error

func (r *REPL) export(ctx context.Context, name string) error {
	format := Format(strings.ToLower(path.Ext(strings.Trim(name, `"'`))))
	if format != Markdown && format != CSV && format != JSON {
		return fault.Invalidf("name a file that ends in .md, .csv or .json, as in /export result.md")
	}
	files, err := r.hostFiles()
	if err != nil {
		return err
	}
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	if files.Exists(name) {
		if yes, err := r.frontend.Confirm(ctx, name+" exists. Replace it?"); err != nil || !yes {
			return err
		}
	}
	var data any
	if format == JSON {
		if data, err = r.desk().data(ctx); err != nil {
			return err
		}
	}
	if err := files.Write(name, func(out io.Writer) error { return r.exporter(out, format, board, data) }); err != nil {
		return err
	}
	wrote := "✓ Wrote " + name + "."
	if board.Own != "" {
		wrote += " It shows your limits, so it is not for the other sides."
	}
	r.say(ctx, wrote)
	return nil
}
