package repl

import (
	"context"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/signoff"
)

func signOffCommand() command {
	const which = "[ID | OPTION | all] [: NOTE]"
	return command{
		name: "signoff", summary: "show what waits for sign-off, and approve or reject it", run: inSession((*REPL).showSignOff),
		subcommands: []command{
			{name: "approve", args: which, summary: "let the result go out", run: answering(signoff.Approve)},
			{
				name: "reject", args: which, summary: "take the option out, and decide again",
				example: "/signoff reject Lotus: too close to our floor", run: answering(signoff.Reject),
			},
		},
	}
}

func (r *REPL) showSignOff(ctx context.Context, pass session.Pass, _ string) error {
	view, err := r.engine.Sessions.View(ctx, pass)
	if err != nil {
		return err
	}
	if view.Approval == nil {
		r.say(ctx, "Nothing in this session needs sign-off.")
	} else {
		r.send(ctx, SignOffShown{Overview: view.Overview, Requests: view.Approval.Requests})
	}
	return nil
}

func answering(verdict signoff.Verdict) func(*REPL, context.Context, string) error {
	return inSession(func(r *REPL, ctx context.Context, pass session.Pass, args string) error {
		view, err := r.engine.Sessions.View(ctx, pass)
		if err != nil {
			return err
		}
		which, note := cutNote(args)
		chosen, err := choose(view, which)
		if err != nil {
			return err
		}
		// The result may have changed since the user last looked, so a request that they did not name is put to them.
		if which == "" || strings.EqualFold(which, "all") {
			if yes, err := r.frontend.Confirm(ctx, signOffQuestion(chosen, verdict)); err != nil || !yes {
				return err
			}
		}
		for _, request := range chosen {
			if view, err = r.engine.Sessions.Answer(ctx, pass, request.ID, signoff.Answer{Decision: verdict, Note: note}); err != nil {
				return err
			}
		}
		r.send(ctx, SignOffShown{Overview: view.Overview, Requests: view.Approval.Requests})
		r.send(ctx, Standing{Board: boardOf(view)})
		return nil
	})
}

func signOffQuestion(requests []signoff.Request, verdict signoff.Verdict) string {
	which := " it?"
	if len(requests) > 1 {
		which = " it and " + phrase.Count(len(requests)-1, "other") + "?"
	}
	return requests[0].Reason + " " + phrase.Capital(string(verdict)) + which
}

// cutNote splits at a colon that is not inside a time of day.
func cutNote(args string) (which, note string) {
	which, note, _ = strings.Cut(args+" ", ": ")
	return strings.TrimSpace(which), strings.TrimSpace(note)
}

func choose(view *session.View, which string) ([]signoff.Request, error) {
	pending := view.ToAnswer()
	switch {
	case len(pending) == 0:
		return nil, fault.New(fault.Conflict, "nothing is waiting for your sign-off")
	case strings.EqualFold(which, "all"), which == "" && len(pending) == 1:
		return pending, nil
	case which == "":
		return nil, fault.Invalidf("%d requests are waiting; give an id, an option or all, as /signoff lists them", len(pending))
	}
	isNamed := func(request signoff.Request) bool { return request.ID == which || ShortID(request.ID) == which }
	if option, err := view.Explained.Find(which); err == nil && !slices.ContainsFunc(pending, isNamed) {
		isNamed = func(request signoff.Request) bool { return request.CandidateID == view.Explained.Option(option).ID }
	}
	pending = slices.DeleteFunc(pending, func(request signoff.Request) bool { return !isNamed(request) })
	if len(pending) == 0 {
		return nil, fault.New(fault.NotFound, "no request that waits for you is %q; /signoff lists them, and a note goes after a colon",
			problem.Excerpt(which))
	}
	return pending, nil
}
