package repl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/stance"
)

func sideCommand() command {
	return command{
		name: "side", aliases: []string{"sides"}, args: "NAME TEXT", summary: "add to what one party says; /side me brings in your preferences",
		example: "/side Ana at most $30, closer is better", run: (*REPL).side, complete: (*REPL).completeSide,
		forms: []HelpLine{
			{Usage: "/side me", Summary: "make your learned preferences your private side"},
			{Usage: "/side [NAME]", Summary: "show what was read, with its numbers"},
			{Usage: "/side NAME drop N", Summary: "take a rule back; drop unread gives up what could not be read"},
			{Usage: "/side NAME confirm N", Summary: "count a rule that was in doubt"},
			{Usage: "/side NAME first N", Summary: "put a preference before the others"},
			{Usage: "/side NAME clear", Summary: "start that side again; remove takes it out"},
		},
	}
}

func (r *REPL) side(ctx context.Context, args string) error {
	board, err := r.board(ctx)
	if err != nil {
		return err
	}
	name, words := cutName(board, args)
	if _, known := board.side(name); board.Own != "" && name != "" && !known && !strings.EqualFold(name, draft.Me) {
		name, words = draft.Me, args
	}
	switch side, known := board.side(name); {
	case name == "" && len(board.Sides) > 0:
		r.send(ctx, SidesRead{Echoes: board.View.Echoes()})
		return nil
	case words == "" && strings.EqualFold(name, draft.Me):
		return r.adoptPreferences(ctx)
	case words == "" && known:
		r.send(ctx, SidesRead{Echoes: []explain.Echo{side.Echo}})
		return nil
	case words == "":
		return fault.Invalidf("give a name and what they want, as in /side Ana at most $30, closer is better")
	case strings.EqualFold(words, "remove"):
		board, err := r.editDraft(ctx, func(e *draft.Editor) error { return e.RemoveSide(name) })
		if err == nil {
			r.say(ctx, "✓ Took out the side "+cmp.Or(side.Name, name)+".")
			r.stand(ctx, board)
		}
		return err
	case !known && name != draft.Me && opensWish(name):
		return fault.Invalidf("start with whose side this is, as in /side Ana %s, or /side me %[1]s", problem.Excerpt(args))
	}
	return r.changeSide(ctx, name, stance.ParseChange(words))
}

func (r *REPL) answer(ctx context.Context, args string) error {
	board, err := r.board(ctx)
	if err != nil {
		return err
	}
	name, words := cutName(board, args)
	if words == "" {
		return fault.Invalidf("give a name and what they answered, as in /answer Bo no less than $420")
	}
	return r.changeSide(ctx, name, stance.Change{Verb: stance.Relay, Words: words})
}

func (r *REPL) changeSide(ctx context.Context, name string, change stance.Change) error {
	before, err := r.board(ctx)
	if err != nil {
		return err
	}
	after, err := r.changing(ctx, func() error { return r.desk().changeSide(ctx, name, change) })
	if err != nil {
		return err
	}
	facts, echoes := changedFacts(before, after), changedEchoes(before.View, after.View)
	switch {
	case len(facts) > 0:
		r.say(ctx, "✓ Noted: "+strings.Join(facts, "; ")+".")
	case len(echoes) == 0:
		r.say(ctx, "! That changes nothing: it holds no new limit or wish. A fact that is known already is changed with /fact.")
		return nil
	}
	for _, echo := range echoes {
		if after, err = r.offerColumns(ctx, before, after, echo); err != nil {
			return err
		}
	}
	r.stand(ctx, after)
	return nil
}

// mostFactsNoted bounds the facts that one statement is reported to have filled in.
const mostFactsNoted = 12

// changedFacts words the cells that differ between two boards over the same options.
func changedFacts(before, after Board) []string {
	var facts []string
	if before.Table == after.Table || len(before.Table.Options) != len(after.Table.Options) {
		return nil
	}
	for column, attribute := range after.Table.Attributes[:min(len(before.Table.Attributes), len(after.Table.Attributes))] {
		for option := 0; option < len(after.Table.Options) && len(facts) < mostFactsNoted; option++ {
			if before.Table.Columns[column].State(option) != after.Table.Columns[column].State(option) {
				facts = append(facts, after.View.Name(option)+" · "+attribute.Name()+": "+attribute.FormatCell(after.Table.Cell(option, column), ""))
			}
		}
	}
	return facts
}

// offerColumns offers to add each column that a side has just asked about and the table lacks.
func (r *REPL) offerColumns(ctx context.Context, before, board Board, echo explain.Echo) (Board, error) {
	earlier, _ := before.side(echo.PartyID)
	for _, wish := range echo.Unsupported {
		old := slices.ContainsFunc(earlier.Unsupported, func(other problem.Unsupported) bool { return other.Text == wish.Text })
		if wish.Column == nil || old || board.View.Len() == 0 || slices.Contains(board.Table.AttributeIDs(), wish.Column.ID) {
			continue
		}
		yes, err := r.frontend.Confirm(ctx, fmt.Sprintf("Add a column for %q, and ask for it about each option?", wish.Column.Name()))
		if err != nil {
			return board, err
		}
		if !yes {
			continue
		}
		board, err = r.changing(ctx, func() error {
			return r.desk().changeOptions(ctx, false, func(current *problem.Table) (*problem.Table, error) {
				return options.AddColumn(current, *wish.Column)
			})
		})
		if err != nil {
			return board, err
		}
		r.say(ctx, "Added the column "+wish.Column.Name()+". Its facts are unknown for now.", "/questions")
	}
	return board, nil
}

func (r *REPL) completeSide(ctx context.Context, _ string) []Completion {
	board, err := r.Seat().Board(ctx)
	if err != nil {
		return nil
	}
	offers := []Completion{{Text: draft.Me, Note: "your own side"}}
	for _, side := range board.Sides {
		if side.PartyID != draft.Me {
			offers = append(offers, Completion{Text: side.Name, Note: phrase.Count(len(side.Rules), "rule")})
		}
	}
	return offers
}
