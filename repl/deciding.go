package repl

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/phrase"
)

// decidingState is what a connection remembers between deciding commands.
type decidingState struct {
	// source is the table last loaded or pasted, which /options read-as reads again.
	source []byte
	// pasting holds the lines of a table that is arriving a line at a time; it is nil when none is.
	pasting []string
}

func decidingCommands() []command {
	return []command{
		optionsCommand(),
		{
			name: "fact", args: "OPTION COLUMN VALUE", summary: "set one fact about an option", example: "/fact Lotus parking yes",
			run: (*REPL).fact, complete: (*REPL).completeFact,
		},
		sideCommand(),
		{
			name: "rule", args: "[TEXT | drop N]", summary: "declare a limit that binds everyone", example: "/rule must be step-free",
			run: (*REPL).rule,
		},
		{
			name: "pick", args: "[TEXT | none]", summary: "declare how to pick among the kept options",
			example: "/pick fairest hours, then cheapest",
			run:     (*REPL).pick,
		},
		{name: "decide", summary: "cross out, beat or keep each option", run: (*REPL).decide},
		{name: "why", args: "OPTION", summary: "show the proof of one option's verdict", run: (*REPL).why, complete: (*REPL).completeOption},
		{
			name: "whatif", args: "TEXT", summary: "try a change without saving it", example: "/whatif Ana can go up to $35",
			run: (*REPL).whatIf, complete: (*REPL).completeSide,
		},
		{
			name: "questions", args: "[NAME]", summary: "list what is worth asking, or what to put to one absent side",
			run: (*REPL).questions, complete: (*REPL).completeSide,
		},
		{
			name: "answer", args: "NAME TEXT", summary: "pass on what an absent side answered, as a third party's claim",
			example: "/answer Bo no less than $420", run: (*REPL).answer, complete: (*REPL).completeSide,
		},
		{
			name: "export", args: "FILE", summary: "write the result as .md, .csv or .json", example: "/export dinner.md",
			run: (*REPL).export, complete: (*REPL).completePath,
		},
		{name: "undo", summary: "take back the last change to the draft", run: (*REPL).undoStep},
		draftCommand(),
	}
}

func (r *REPL) desk() desk { return r.Seat().desk(r.line) }

// draftDesk returns the desk for a command that only a draft has.
func (r *REPL) draftDesk() (draftDesk, error) {
	if desk, ok := r.desk().(draftDesk); ok {
		return desk, nil
	}
	return draftDesk{}, fault.New(fault.Conflict, "that works in a draft, not in a session; /session close goes back to your draft")
}

// editDraft takes one step in the draft, and reports it.
func (r *REPL) editDraft(ctx context.Context, edit draft.Edit) (Board, error) {
	desk, err := r.draftDesk()
	if err != nil {
		return Board{}, err
	}
	if err := desk.edit(ctx, edit); err != nil {
		return Board{}, err
	}
	return r.board(ctx)
}

func (r *REPL) board(ctx context.Context) (Board, error) {
	return r.desk().board(ctx, func(done, total int) {
		r.frontend.Send(Progress{Text: fmt.Sprintf("comparing options: %s of %s", phrase.Number(done), phrase.Number(total))})
	})
}

// changing runs a change and then shows what else it moved: the sides that now read otherwise, and what no longer applies.
func (r *REPL) changing(ctx context.Context, change func() error) (Board, error) {
	before, err := r.board(ctx)
	if err == nil {
		err = change()
	}
	if err != nil {
		return Board{}, err
	}
	after, err := r.board(ctx)
	if err != nil {
		return Board{}, err
	}
	if echoes := changedEchoes(before.View, after.View); len(echoes) > 0 {
		r.send(ctx, SidesRead{Echoes: echoes})
	}
	still := slices.Concat(after.Rules, after.View.Steps())
	lost := slices.DeleteFunc(slices.Concat(before.Rules, before.View.Steps()), func(words string) bool {
		return slices.Contains(still, words)
	})
	if len(lost) > 0 {
		r.say(ctx, "! No longer applies: "+phrase.And(lost)+".")
	}
	return after, nil
}

func changedEchoes(before, after *explain.View) []explain.Echo {
	earlier := map[string]explain.Echo{}
	for _, echo := range before.Echoes() {
		earlier[echo.PartyID] = echo
	}
	var changed []explain.Echo
	for _, echo := range after.Echoes() {
		was, known := earlier[echo.PartyID]
		if silent := len(echo.Rules)+len(echo.Unsupported) == 0 && echo.Zone == ""; !reflect.DeepEqual(was, echo) && (known || !silent) {
			changed = append(changed, echo.Since(was))
		}
	}
	return changed
}

// stand says how the decision stands, once there is one.
func (r *REPL) stand(ctx context.Context, board Board) {
	if board.ready() {
		r.send(ctx, Standing{Board: board})
	}
}
