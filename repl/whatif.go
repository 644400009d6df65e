package repl

import (
	"context"
	"strings"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/stance"
)

func (r *REPL) whatIf(ctx context.Context, words string) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	before, after, err := r.desk().suppose(ctx, supposing(board, strings.TrimRight(words, "? ")))
	if err != nil {
		return err
	}
	whatIf, err := explain.Compare(before, after)
	if err == nil {
		r.send(ctx, Tried{Echoes: changedEchoes(before, after), WhatIf: whatIf})
	}
	return err
}

// supposing reads a change in words: a side's new word, a fact, a step, or doing without a side or an option.
func supposing(board Board, words string) draft.Edit {
	name, rest := cutName(board, words)
	name = strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s")
	_, isSide := board.side(name)
	switch lower := strings.ToLower(name); {
	case words == "":
	case isSide || lower == draft.Me:
		return func(e *draft.Editor) error { return e.ChangeSide(name, stance.ParseChange(rest)) }
	case lower == "i" || lower == "my":
		return func(e *draft.Editor) error { return e.ChangeSide(draft.Me, stance.ParseChange(words)) }
	case lower == "pick":
		return pickEdit(rest, true)
	case lower == "rule":
		return ruleEdit(rest)
	case lower == "without":
		return without(board, rest)
	}
	return func(e *draft.Editor) error { return e.Suppose(words) }
}

func without(board Board, name string) draft.Edit {
	return func(e *draft.Editor) error {
		if _, isSide := board.side(name); isSide {
			return e.RemoveSide(name)
		}
		gone, err := board.View.Find(name)
		if err != nil {
			return fault.New(fault.NotFound, "no side or single option is called %q", problem.Excerpt(name))
		}
		return e.SetOptions(e.Table.Filter(func(option int) bool { return option != gone }), false)
	}
}
