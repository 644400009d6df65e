package repl

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/session"
	"parley/engine/session/setup"
)

func (r *REPL) sessionHere(ctx context.Context, _ string) error {
	if r.Seat().Session == "" {
		return r.listSessions(ctx, "")
	}
	return r.showSession(ctx, "")
}

func (r *REPL) newSession(ctx context.Context, words string) error {
	solved, err := r.engine.Drafts.Current(ctx, r.actor, nil)
	if err != nil {
		return err
	}
	request, notes, err := setup.Read(words, setup.Start{Draft: solved.Draft, Name: r.name, Now: r.engine.Env.Now()})
	if err != nil {
		return err
	}
	created, err := r.engine.Sessions.Create(ctx, r.actor, request)
	if known, ok := errors.AsType[*fault.Error](err); ok && len(known.Path) > 0 {
		// The place is in a request that the user never wrote.
		return fault.New(known.Kind, "%s", known.Message())
	}
	if err != nil {
		return err
	}
	return r.started(ctx, created, notes)
}

func (r *REPL) started(ctx context.Context, created *session.Created, notes []string) error {
	r.enterSession(ctx, created.SessionID)
	view, err := r.engine.Sessions.View(ctx, r.Seat().pass())
	if err != nil {
		// The codes can't be shown again, so they are shown whatever else has failed.
		r.send(ctx, SessionStarted{Created: created, Notes: notes})
		return err
	}
	if len(view.History) > 0 {
		r.send(ctx, roundOf(view.Explained.Seen().Table, view.History))
	}
	r.send(ctx, SessionStarted{Created: created, Options: view.Explained.Len(), Notes: notes})
	r.send(ctx, Listed{Title: view.Explained.Headline(), Try: r.nextSteps(view)})
	return nil
}

func (r *REPL) nextSession(ctx context.Context, words string) error {
	if r.Seat().Session == "" {
		return r.nextRound(ctx, words)
	}
	round, err := setup.Round(words, r.engine.Env.Now())
	if err != nil {
		return err
	}
	created, err := r.engine.Sessions.Next(ctx, r.Seat().pass(), round)
	if err != nil {
		return err
	}
	return r.started(ctx, created, []string{"whoever joined the last round in the app needs no code, only /session open"})
}

// sessionCode finds the code in whatever was pasted, which may be a whole invitation.
var sessionCode = regexp.MustCompile(`psc_\w*`)

func (r *REPL) joinSession(ctx context.Context, args string) error {
	if args == "" {
		return fault.Invalidf("give the code from your invitation, as in /session join psc_…")
	}
	var welcome session.Welcome
	if err := r.meeting.tryCode(func() (err error) {
		welcome, err = r.engine.Sessions.Enter(ctx, r.actor, cmp.Or(sessionCode.FindString(args), args))
		return err
	}); err != nil {
		return err
	}
	r.enterSession(ctx, welcome.SessionID)
	return r.showSession(ctx, "✓ You have joined as "+welcome.You.Name()+".")
}

func (r *REPL) openSession(ctx context.Context, name string) error {
	pass, err := r.engine.Sessions.Find(ctx, r.actor, name)
	if err == nil {
		err = r.engine.Sessions.Open(ctx, pass)
	}
	if err != nil {
		return err
	}
	r.enterSession(ctx, pass.SessionID)
	return r.showSession(ctx, "")
}

func (r *REPL) closeSession(ctx context.Context, _ string) error {
	if r.Seat().Session == "" {
		r.say(ctx, "No session is open; you are in your draft.")
		return nil
	}
	r.enterSession(ctx, "")
	r.say(ctx, "✓ Back in your draft. The session carries on.", "/session open")
	return nil
}

func (r *REPL) listSessions(ctx context.Context, _ string) error {
	all, err := r.engine.Sessions.List(ctx, r.actor)
	if err == nil {
		r.send(ctx, SessionsListed{Sessions: all, OpenID: r.Seat().Session})
	}
	return err
}

func (r *REPL) sessionStatus(ctx context.Context, _ session.Pass, _ string) error {
	return r.showSession(ctx, "")
}

func (r *REPL) showSession(ctx context.Context, lead string) error {
	view, err := r.engine.Sessions.View(ctx, r.Seat().pass())
	if err == nil {
		r.send(ctx, SessionShown{Lead: lead, View: view, Try: r.nextSteps(view)})
	}
	return err
}

// nextSteps lists what the user would most likely type now.
func (r *REPL) nextSteps(view *session.View) []string {
	you := view.You
	leads, unsent := you.Role == access.Initiator, you.PartyID != "" && you.State != session.Submitted
	switch {
	case view.NextSessionID != "":
		return []string{"/session open " + ShortID(view.NextSessionID)}
	case view.Status.Over() || you.State == session.Declined:
		return nil
	case len(view.ToAnswer()) > 0:
		return []string{"/signoff"}
	case view.Explained.Len() == 0 && (leads || you.PartyID != ""):
		return []string{"/options add NAME: FACTS"}
	case len(view.Participants) == 1:
		return []string{"/session invite NAMES"}
	case len(view.Unsent) > 0:
		return nil // the headline says what to type
	case unsent && view.PriorSessionID != "":
		return []string{"/session submit"}
	case unsent:
		return []string{"/options list", "/side WHAT YOU WANT", "/session docs"}
	case view.Status == session.Decided:
		return []string{"/decide"}
	case leads && view.Status == session.Collecting && view.Deadline != nil && !r.engine.Env.Now().Before(*view.Deadline):
		return []string{"/session decide"}
	case view.Relay && view.Status == session.Collecting && you.PartyID == "" && (leads || you.Role == access.Host):
		return []string{"/side NAME WHAT THEY WANT"}
	}
	return nil
}

func (r *REPL) decideSession(ctx context.Context, pass session.Pass, _ string) error {
	view, err := r.engine.Sessions.Decide(ctx, pass)
	if err == nil {
		r.send(ctx, Decided{Board: boardOf(view)})
	}
	return err
}

func (r *REPL) showDocs(ctx context.Context, pass session.Pass, _ string) error {
	docs, err := r.engine.Sessions.Docs(ctx, pass)
	if err == nil {
		r.send(ctx, DocsShown{Docs: docs})
	}
	return err
}

func (r *REPL) showRecord(ctx context.Context, pass session.Pass, _ string) error {
	record, err := r.engine.Sessions.Record(ctx, pass)
	if err == nil {
		r.send(ctx, RecordShown{Record: record})
	}
	return err
}
