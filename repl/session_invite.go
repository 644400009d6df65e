package repl

import (
	"context"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/session"
	"parley/engine/session/setup"
)

// invite adds each name that is new, and gives a new code to each that is not. With no name it lists who has yet to join.
func (r *REPL) invite(ctx context.Context, pass session.Pass, names string) error {
	overview, err := r.engine.Sessions.Status(ctx, pass)
	if err != nil {
		return err
	}
	if names == "" {
		r.listInvited(ctx, overview)
		return nil
	}
	first, rest := cutWord(names)
	observer := slices.Contains([]string{"observer", "observers"}, strings.TrimSuffix(strings.ToLower(first), ":"))
	if observer {
		names = rest
	}
	people, err := setup.People(names)
	if err != nil {
		return err
	}
	var sent Invited
	for _, person := range people {
		var invitation session.Invitation
		if invitation, err = r.inviteOne(ctx, overview, person, observer); err != nil {
			break
		}
		sent.Invitations = append(sent.Invitations, invitation)
		sent.Own = len(people) == 1 && invitation.ParticipantID == overview.You.ID
	}
	// Those that were made before a failure can't be shown again.
	if len(sent.Invitations) > 0 {
		r.send(ctx, sent)
	}
	return err
}

func (r *REPL) inviteOne(ctx context.Context, overview session.Overview, person session.Person, observer bool) (session.Invitation, error) {
	known := person.ID == "me" || slices.ContainsFunc(overview.Participants, func(p session.Participant) bool {
		return p.ID == person.ID || p.ID == person.Label || problem.Fold(p.Name()) == problem.Fold(person.Label)
	})
	if known {
		return r.engine.Sessions.Reinvite(ctx, r.Seat().pass(), person.Label)
	}
	return r.engine.Sessions.Invite(ctx, r.Seat().pass(), person, observer)
}

func (r *REPL) listInvited(ctx context.Context, overview session.Overview) {
	var waiting []string
	for _, participant := range overview.Participants {
		if participant.State == session.Invited {
			waiting = append(waiting, participant.Name())
		}
	}
	if len(waiting) == 0 {
		r.send(ctx, Listed{Title: "No invitation is unanswered.", Try: []string{"/session invite NAME"}})
		return
	}
	r.send(ctx, Listed{
		Title: phrase.And(waiting) + " " + phrase.Agree(len(waiting), "has", "have") + " not joined yet. " +
			"Codes are not kept, so a lost one is replaced, and then no longer works.",
		Try: []string{"/session invite " + strings.Join(waiting, ", ")},
	})
}
