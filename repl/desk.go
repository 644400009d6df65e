package repl

import (
	"context"

	"parley/engine/access"
	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/stance"
)

// desk is where the deciding commands work: the user's draft, or the session that is open. Each change is named by the
// line that asked for it.
type desk interface {
	// board returns the decision as it stands. progress may be nil.
	board(ctx context.Context, progress func(done, total int)) (Board, error)
	// changeOptions replaces the table with what change makes of it; afresh says that it owes nothing to the old one.
	changeOptions(ctx context.Context, afresh bool, change func(*problem.Table) (*problem.Table, error)) error
	changeSide(ctx context.Context, name string, change stance.Change) error
	// declare changes the house rules, the selection steps or the outside option.
	declare(ctx context.Context, edit draft.Edit) error
	// suppose returns the result as it is and as it would be after a step, and saves nothing.
	suppose(ctx context.Context, edit draft.Edit) (before, after *explain.View, err error)
	// offer returns the user's own side, and what their learned preferences would come to in it.
	offer(ctx context.Context) (stance.Stance, stance.Learned, error)
	// data returns the whole decision for programs, as far as the user may see it.
	data(ctx context.Context) (any, error)
}

// Board is a decision as the user may see it.
type Board struct {
	Title string
	// Table holds the options that View numbers.
	Table *problem.Table
	View  *explain.View
	Sides []Side
	// Own is the user's side in a session, where words that name no side are theirs.
	Own string
	// Rules holds the house rules in words.
	Rules []string
	// Unchecked holds the user's own hard constraints that bear on the decision and that no column can check.
	Unchecked []string
	// Session is nil for a draft.
	Session *session.View
}

// MayPick reports whether the user is the one to declare how to pick.
func (b Board) MayPick() bool { return b.Session == nil || b.Session.You.Role == access.Initiator }

// Side is what the user may see of one party.
type Side struct {
	explain.Echo
	// Note says how the side stands, such as "you" or "awaited".
	Note string
}

func (s Seat) desk(line string) desk {
	if s.Session != "" {
		return sessionDesk{sessions: s.Engine.Sessions, pass: s.pass()}
	}
	return draftDesk{seat: s, line: line}
}

// Board returns the decision that is open at the seat. It is safe to call while the REPL handles a line.
func (s Seat) Board(ctx context.Context) (Board, error) { return s.desk("").board(ctx, nil) }

// side finds a side by its id, or by its name in any letter case.
func (b Board) side(name string) (Side, bool) {
	for _, side := range b.Sides {
		if side.PartyID == name || problem.Fold(side.Name) == problem.Fold(name) {
			return side, true
		}
	}
	return Side{}, false
}

// ready reports whether there is anything to decide yet.
func (b Board) ready() bool {
	for _, side := range b.Sides {
		if len(side.Rules) > 0 {
			return b.View.Len() > 0
		}
	}
	return b.View.Len() > 0 && len(b.Rules)+len(b.View.Steps()) > 0
}
