package repl

import (
	"context"
	"strings"

	"parley/engine/draft"
	"parley/engine/stance"
)

// declare changes what binds everyone, in a draft or a session, and returns the board after it.
func (r *REPL) declare(ctx context.Context, edit draft.Edit) (Board, error) {
	if err := r.desk().declare(ctx, edit); err != nil {
		return Board{}, err
	}
	return r.board(ctx)
}

func (r *REPL) rule(ctx context.Context, words string) error {
	board, err := r.withOptions(ctx)
	if err == nil && words != "" {
		board, err = r.declare(ctx, ruleEdit(words))
	}
	if err != nil {
		return err
	}
	if len(board.Rules) == 0 {
		r.send(ctx, Listed{Title: "There is no house rule.", Try: []string{"/rule TEXT"}})
	} else {
		r.send(ctx, Listed{Title: "House rules, which bind everyone and which everyone sees:", Items: board.Rules})
	}
	if words != "" {
		r.stand(ctx, board)
	}
	return nil
}

func ruleEdit(words string) draft.Edit {
	return func(e *draft.Editor) error {
		if change := stance.ParseChange(words); change.Verb == stance.Drop && len(change.Numbers) == 1 {
			return e.DropRule(change.Numbers[0])
		}
		return e.AddRule(words)
	}
}

func (r *REPL) pick(ctx context.Context, words string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	_, picked := board.View.Pick()
	if words != "" {
		// Where a further step could change nothing, the words must mean another way to pick.
		if board, err = r.declare(ctx, pickEdit(words, picked || board.View.Decisive())); err != nil {
			return err
		}
	}
	steps := Listed{Title: "Picking, in this order:", Items: board.View.Steps()}
	if len(steps.Items) == 0 {
		steps = Listed{Title: "No step is declared, so nothing is picked.", Try: []string{"/pick most balanced"}}
	}
	// The sentence of a pick that one step made has said what that step is.
	if _, picked := board.View.Pick(); words == "" || len(steps.Items) != 1 || !picked {
		r.send(ctx, steps)
	}
	if words != "" && len(steps.Items) > 0 {
		r.send(ctx, Decided{Board: board})
	}
	return nil
}

// pickEdit declares steps. "then …" always adds to those declared so far, and "instead …" always replaces them.
func pickEdit(words string, replace bool) draft.Edit {
	switch first, rest := cutWord(words); strings.ToLower(first) {
	case "none", "clear":
		words, replace = "", true
	case "then":
		words, replace = rest, false
	case "instead":
		words, replace = rest, true
	}
	return func(e *draft.Editor) error { return e.Pick(words, replace) }
}
