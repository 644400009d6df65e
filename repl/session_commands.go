package repl

import (
	"context"
	"strings"
	"sync/atomic"

	"parley/engine/fault"
	"parley/engine/session"
)

// meetingState is a connection's place among sessions.
type meetingState struct {
	// open is the id of the open session, or "". Completion reads it while a command runs.
	open    atomic.Pointer[string]
	guest   bool
	tryCode func(try func() error) error
}

func (r *REPL) seatInSession(config Config) {
	r.meeting.open.Store(&config.Session)
	r.meeting.guest, r.meeting.tryCode = config.Guest, config.TryCode
	if config.TryCode == nil {
		r.meeting.tryCode = func(try func() error) error { return try() }
	}
	if config.Guest {
		r.groups = forGuests(r.groups)
	}
}

func sessionCommands() []command {
	return []command{
		{
			name: "session", aliases: []string{"sessions"}, summary: "decide with others, who keep their limits to themselves: new, join, status, …",
			run: (*REPL).sessionHere, subcommands: sessionSubcommands(), forms: settingForms(),
		},
		{
			name: "as", args: "NAME", summary: "preview the result as a participant gets it, less what you may not see",
			run: (*REPL).previewAs, complete: (*REPL).completeParticipant,
		},
		signOffCommand(),
		{name: "record", summary: "show the session's audit record", run: inSession((*REPL).showRecord)},
	}
}

func sessionSubcommands() []command {
	return []command{
		{
			name: "new", args: "[TOPIC] [with NAMES] [; SETTING]…", summary: "start a session from your draft's options, rules and your own side",
			example: "/session new Friday dinner with Ana and Bo; by thursday 5pm", run: (*REPL).newSession,
		},
		{
			name: "invite", args: "[NAMES | observer NAMES | me]", summary: "add someone, replace a lost invitation, or replace your own code",
			run: inSession((*REPL).invite), complete: (*REPL).completeParticipant,
		},
		{name: "join", args: "CODE", summary: "accept an invitation; the code is needed only once", run: (*REPL).joinSession},
		{name: "status", summary: "show who is in and who is awaited", run: inSession((*REPL).sessionStatus)},
		{
			name: "submit", args: "[TEXT]", summary: "confirm a sealed side, send last round's again, or send one with no limits",
			run: inSession((*REPL).submitSide),
		},
		{name: "decide", summary: "go ahead without the missing sides, after the deadline", run: inSession((*REPL).decideSession)},
		{name: "next", args: "[TOPIC] [; by DEADLINE]", summary: "remember the outcome and start the next round", run: (*REPL).nextSession},
		{name: "docs", summary: "show how this session works, and who sees what", run: inSession((*REPL).showDocs)},
		{name: "decline", args: "[CODE] [REASON]", summary: "leave for good; for a required side this ends it", run: (*REPL).declineSession},
		{name: "list", summary: "list your sessions", run: (*REPL).listSessions},
		{name: "open", args: "[NAME]", summary: "go back to a session", run: (*REPL).openSession, complete: (*REPL).completeSession},
		{name: "close", summary: "go back to your draft; the session carries on", run: (*REPL).closeSession},
	}
}

func settingForms() []HelpLine {
	return []HelpLine{
		{Usage: "; plan | split | deal", Summary: "the kind; a deal is sealed unless you add ; not sealed"},
		{Usage: "; by friday 5pm | due in 2 days", Summary: "the deadline"},
		{Usage: "; optional NAMES | observer NAMES | host NAME", Summary: "others who take part"},
		{Usage: "; I take part | I mediate | as NAME", Summary: "your own part, and what you are called"},
		{Usage: "; NAME signs off for SIDE [always | within 5% | within $500]", Summary: "hold a result for sign-off"},
		{Usage: "; open limits | full reasons | anonymous | own options | open record", Summary: "what everyone sees"},
		{Usage: "; NAME sees [SIDE's] limits", Summary: "what one person sees"},
		{Usage: "; relay | only I add options | NAME pays own", Summary: "who may send sides and options, and who pays"},
	}
}

// inSession returns a command that needs a session to be open.
func inSession(run func(*REPL, context.Context, session.Pass, string) error) func(*REPL, context.Context, string) error {
	return func(r *REPL, ctx context.Context, args string) error {
		if r.Seat().Session == "" {
			return fault.New(fault.Conflict, "no session is open; use /session open, /session join CODE or /session new")
		}
		return run(r, ctx, r.Seat().pass(), args)
	}
}

// enterSession opens a session, or with "" the draft. It comes before any output, since a front end starts afresh on it.
func (r *REPL) enterSession(ctx context.Context, id string) {
	if *r.meeting.open.Swap(&id) != id {
		r.send(ctx, Moved{Seat: r.Seat()})
	}
}

func (r *REPL) completeSession(ctx context.Context, _ string) []Completion {
	all, _ := r.engine.Sessions.List(ctx, r.actor) // with nothing to offer, the command itself reports the fault
	offers := make([]Completion, len(all))
	for i, listing := range all {
		offers[i] = Completion{Text: ShortID(listing.SessionID), Note: listing.Context}
	}
	return offers
}

// ShortID is as much of the id of a session or a request as someone needs to type.
func ShortID(id string) string {
	_, digits, _ := strings.Cut(id, "_")
	return digits[:min(len(digits), 6)]
}

func (r *REPL) completeParticipant(ctx context.Context, typed string) []Completion {
	if r.Seat().Session == "" {
		return r.completeSide(ctx, typed)
	}
	overview, _ := r.engine.Sessions.Status(ctx, r.Seat().pass()) // as above
	offers := make([]Completion, len(overview.Participants))
	for i, participant := range overview.Participants {
		offers[i] = Completion{Text: participant.Name(), Note: string(participant.Role)}
	}
	return offers
}
