package render

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/phrase"
	"parley/engine/session"
	"parley/repl"
)

func sessionEvent(event repl.SessionEvent) Doc {
	var doc Doc
	switch event := event.(type) {
	case repl.SessionStarted:
		return sessionStarted(event)
	case repl.Invited:
		return invited(event)
	case repl.SessionShown:
		return sessionShown(event)
	case repl.SessionsListed:
		return sessionsListed(event)
	case repl.DocsShown:
		return SessionDocs(event.Docs)
	case repl.RecordShown:
		return record(event.Record)
	case repl.SignOffShown:
		return signOff(event)
	case repl.Previewed:
		doc.Para(Strong("As "+event.Name+" sees it"), Quiet(" (less anything that you may not see)"))
		doc.Append(Result(event.View, Layout{}))
	}
	return doc
}

// sessionTitle is the name of a session, and what sets it apart.
func sessionTitle(overview session.Overview, more ...string) Line {
	traits := append([]string{repl.ShortID(overview.SessionID)}, more...)
	if overview.Kind != "unknown" {
		traits = append(traits, overview.Kind)
	}
	if overview.Sealed {
		traits = append(traits, "sealed")
	}
	if overview.Deadline != nil {
		traits = append(traits, "by "+session.Moment(*overview.Deadline))
	}
	return Line{Strong(cmp.Or(overview.Context, "Session")), Quiet(" · " + strings.Join(traits, " · "))}
}

func sessionStarted(started repl.SessionStarted) Doc {
	created := started.Created
	var doc Doc
	doc.Para(slices.Concat(Line{Text("✓ ")}, sessionTitle(created.Overview, phrase.Count(started.Options, "option")))...)
	if you := created.You; you.PartyID == "" {
		doc.Line(Text("  You mediate as " + you.Name() + ", with no side of your own."))
	} else {
		doc.Line(Text("  You take part as " + you.Name() + "."))
	}
	for _, note := range started.Notes {
		doc.Line(Text("! " + Sentence(note)))
	}
	var invitations []session.Invitation
	for _, participant := range created.Participants {
		if invitation, ok := created.Invitations[participant.ID]; ok {
			invitations = append(invitations, invitation)
		}
	}
	doc.Append(invited(repl.Invited{Invitations: invitations}))
	return doc
}

func invited(sent repl.Invited) Doc {
	var doc Doc
	for _, invitation := range sent.Invitations {
		if sent.Own {
			doc.Para(Text("✓ Your old code no longer works. Keep this one, to join from somewhere else:"))
		} else {
			doc.Para(Strong("For "+cmp.Or(invitation.Label, invitation.ParticipantID)), Quiet(" (send it to them alone; it is shown only now)"))
			doc.Line(Text(invitation.Lead + " To join, type this in Parley:"))
		}
		doc.Line(Code(invitation.JoinLine))
		if invitation.SSHLine != "" {
			doc.Line(Text("or run this in a terminal:"))
			doc.Line(Code(invitation.SSHLine))
		}
		if invitation.JoinURL != "" {
			doc.Line(Text("or POST to " + invitation.JoinURL + " with that code as X-Session-Code."))
		}
	}
	return doc
}

func sessionShown(shown repl.SessionShown) Doc {
	var doc Doc
	if shown.Lead != "" {
		doc.Line(Text(shown.Lead))
	}
	doc.Line(sessionTitle(shown.View.Overview, phrase.Count(shown.View.Explained.Len(), "option"))...)
	doc.Append(participants(shown.View.Overview))
	if you := shown.View.You; you.PartyID != "" && you.State == session.Joined && !shown.View.Status.Over() {
		doc.Para(Text(shown.View.Promise()))
	}
	doc.Append(Summary(shown.View.Explained))
	doc.Try(shown.Try...)
	return doc
}

func participants(overview session.Overview) Doc {
	rows := make([][]string, len(overview.Participants))
	for i, participant := range overview.Participants {
		name := participant.Name()
		if participant.ID == overview.You.ID {
			name += " (you)"
		}
		rows[i] = []string{name, partOf(participant), repl.Stage(overview, participant)}
	}
	var doc Doc
	doc.Table([]string{"who", "part", "state"}, rows)
	return doc
}

func partOf(participant session.Participant) string {
	switch {
	case participant.Role == access.Party && participant.Required:
		return "side"
	case participant.Role == access.Party:
		return "optional side"
	case participant.PartyID != "":
		return string(participant.Role) + ", side"
	}
	return string(participant.Role)
}

func sessionsListed(list repl.SessionsListed) Doc {
	var doc Doc
	if len(list.Sessions) == 0 {
		doc.Para(Text("You are in no session yet."))
		doc.Try("/session new TOPIC with NAMES", "/session join CODE")
		return doc
	}
	rows := make([][]string, len(list.Sessions))
	for i, listing := range list.Sessions {
		rows[i] = []string{repl.ShortID(listing.SessionID), listing.Context, spaced(listing.Status), Time(listing.ChangedAt)}
		if listing.SessionID == list.OpenID {
			rows[i][0] += " (open)"
		}
	}
	doc.Table([]string{"id", "session", "status", "changed"}, rows)
	doc.Try("/session open NAME")
	return doc
}

// nameOf finds a participant by their own id or their side's.
func nameOf(overview session.Overview, id string) string {
	for _, participant := range overview.Participants {
		if participant.ID == id || participant.PartyID == id {
			return participant.Name()
		}
	}
	return id
}
