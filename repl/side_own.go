package repl

import (
	"context"
	"fmt"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/spec"
	"parley/engine/stance"
)

func (r *REPL) adoptPreferences(ctx context.Context) error {
	board, err := r.withOptions(ctx)
	if err != nil {
		return err
	}
	own, learned, err := r.desk().offer(ctx)
	if err != nil {
		return err
	}
	ids := own.Unadopted(learned)
	offered := Offered{}
	for _, row := range learned.Unchecked {
		offered.Unchecked = append(offered.Unchecked, row.Statement)
	}
	for _, id := range ids {
		party, err := spec.SchemaOf(board.Table).Party(spec.CompiledParty{ID: own.ID, Rules: learned.Readings[id].Party.Rules})
		if err != nil {
			return err
		}
		for _, rule := range explain.EchoOf(party, board.Table).Rules {
			offered.Rules = append(offered.Rules, OfferedRule{Worded: rule, PreferenceID: id})
		}
	}
	if side, joined := board.side(own.ID); joined && len(ids) == 0 && len(side.Rules) > 0 {
		r.send(ctx, SidesRead{Echoes: []explain.Echo{side.Echo}})
		return nil
	}
	r.send(ctx, offered)
	if len(ids) > 0 {
		yes, err := r.frontend.Confirm(ctx, "Bring "+phrase.Agree(len(offered.Rules), "this", "these")+" to the table as your private side?")
		if err != nil || !yes {
			return err
		}
	} else if len(offered.Unchecked) == 0 {
		return nil
	}
	if err := r.desk().changeSide(ctx, draft.Me, stance.Change{Verb: stance.Adopt, PreferenceIDs: ids}); err != nil {
		return err
	}
	if board, err = r.board(ctx); err == nil && len(ids) > 0 {
		r.say(ctx, "✓ Your preferences now speak for you.")
		r.stand(ctx, board)
	}
	return err
}

// suggestOwnSide points out that what Parley has learned bears on the options.
func (r *REPL) suggestOwnSide(ctx context.Context) error {
	own, learned, err := r.desk().offer(ctx)
	if count := len(own.Unadopted(learned)); count > 0 {
		r.say(ctx, fmt.Sprintf("♥ %d of your preferences %s on these options.", count, phrase.Agree(count, "bears", "bear")), "/side me")
	}
	return err
}
