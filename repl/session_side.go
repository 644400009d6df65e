package repl

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/stance"
)

// submitSide shows a side as it was read, and sends it once the user agrees. Words that name a side are a host's
// sending that one; any others are first added to the user's own.
func (r *REPL) submitSide(ctx context.Context, pass session.Pass, words string) error {
	board, err := r.board(ctx)
	if err != nil {
		return err
	}
	side, named := board.side(words)
	switch {
	case named:
	case words != "":
		err = r.engine.Sessions.Amend(ctx, pass, "", stance.Change{Verb: stance.Say, Words: words})
	default:
		err = r.engine.Sessions.Recall(ctx, pass)
	}
	if err != nil {
		return err
	}
	view, err := r.engine.Sessions.View(ctx, pass)
	if err != nil {
		return err
	}
	board = boardOf(view)
	side, ok := board.side(cmp.Or(side.PartyID, board.Own))
	if !ok {
		return fault.New(fault.Forbidden, "you have no side in this session; to send one that you relay, name it")
	}
	r.send(ctx, SidesRead{Echoes: []explain.Echo{side.Echo}})
	if counted := side.PartyID == board.Own && view.You.State == session.Submitted; !counted {
		if yes, err := r.frontend.Confirm(ctx, submitQuestion(side, view.Sealed)); err != nil || !yes {
			r.say(ctx, "Nothing was submitted.")
			return err
		}
		if err := r.engine.Sessions.Send(ctx, pass, side.PartyID); err != nil {
			return err
		}
	}
	if board, err = r.board(ctx); err == nil {
		r.say(ctx, "✓ Submitted.")
		r.send(ctx, Standing{Board: board})
	}
	return err
}

func submitQuestion(side Side, sealed bool) string {
	question := "Submit this side?"
	switch wants := slices.ContainsFunc(side.Rules, func(rule explain.Worded) bool { return rule.Kind != problem.Limit }); {
	case len(side.Rules) == 0:
		question = "Submit a side with no limit or preference?"
	case sealed && !wants:
		question = "With no preference, the pick may be right at your limit. Submit this side?"
	}
	if sealed {
		question += " It can't be changed."
	}
	return question
}

// declineSession also takes a code, so that an invitation can be turned down without joining.
func (r *REPL) declineSession(ctx context.Context, args string) error {
	pass, code := r.Seat().pass(), sessionCode.FindString(args)
	if code != "" && !r.meeting.guest {
		pass = session.Pass{Code: code}
	} else if pass.SessionID == "" {
		return fault.New(fault.Conflict, "no session is open; to turn an invitation down, give its code: /session decline CODE")
	}
	var overview session.Overview
	if err := r.meeting.tryCode(func() (err error) {
		overview, err = r.engine.Sessions.Status(ctx, pass)
		return err
	}); err != nil {
		return err
	}
	question := "Leave this session for good?"
	if overview.You.Required || overview.You.Role == access.Initiator {
		question = "Decline? That ends the session for everyone."
	}
	// One who has nothing left to decline is told why by the engine, and is not asked first.
	if !overview.Status.Over() && overview.You.State != session.Declined {
		if yes, err := r.frontend.Confirm(ctx, question); err != nil || !yes {
			return err
		}
	}
	overview, err := r.engine.Sessions.Decline(ctx, pass, session.Declining{Reason: strings.TrimSpace(strings.Replace(args, code, "", 1))})
	if err == nil {
		r.send(ctx, Listed{Title: "✓ " + overview.Standing})
	}
	return err
}
