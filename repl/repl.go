// Package repl runs what a user types: a slash command from one table, or else a turn of chat. It knows no terminal;
// it sends typed events to a front end, and asks it questions.
package repl

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/transcript"
)

// MaxInput is the most bytes that one input may hold.
const MaxInput = 1 << 20

// Config is what one connection gives its REPL.
type Config struct {
	Engine   *engine.Engine
	Actor    access.Actor
	Frontend Frontend
	// Name is what to call the user, where their id is not fit to show.
	Name string
	// Files is nil for a user who may not touch the host's files.
	Files Files
	// Exporter is needed with Files.
	Exporter Exporter
	// Scribe is nil when nothing is to be kept in the transcript.
	Scribe Scribe
	// Themes names the themes that /theme may choose.
	Themes []string
	// Sandbox is nil where no demo can be run.
	Sandbox Sandbox
	// Session is the id of a session of the Actor's to start in, or "". A Guest can do nothing outside it and its next rounds.
	Session string
	Guest   bool
	// TryCode runs each attempt to join with a code, so that a server can bound the wrong ones. It may be nil.
	TryCode func(try func() error) error
}

// REPL is the state of one connection. It handles one input at a time.
type REPL struct {
	engine   *engine.Engine
	actor    access.Actor
	name     string
	frontend Frontend
	files    Files
	scribe   Scribe
	exporter Exporter
	themes   []string
	sandbox  Sandbox
	groups   []group

	conversation string
	// inputSeq is the transcript's Seq of the input being handled.
	inputSeq int64
	// line is the command being handled.
	line     string
	learning learningState
	deciding decidingState
	meeting  meetingState
	// demo is the demo that this REPL has open, and demoName the one that it is itself.
	demo     atomic.Pointer[playing]
	demoName string
}

// New returns a REPL in the user's current conversation.
func New(ctx context.Context, config Config) (*REPL, error) {
	r := &REPL{
		engine: config.Engine, actor: config.Actor, name: cmp.Or(config.Name, config.Actor.UserID), frontend: config.Frontend,
		files: config.Files, exporter: config.Exporter, scribe: config.Scribe, themes: config.Themes,
		sandbox: config.Sandbox, groups: commandTable(),
	}
	r.seatInSession(config)
	var err error
	r.conversation, err = r.engine.Transcript.Current(ctx, r.actor)
	return r, err
}

// Seat is where a REPL works from, and so what a front end's panes should show.
type Seat struct {
	Engine       *engine.Engine
	Actor        access.Actor
	Name         string
	Conversation string
	// Demo names the demo that the seat is in, or is "".
	Demo string
	// Session is the id of the session that is open, or "" for the user's draft.
	Session string
	Guest   bool
}

// Seat returns the REPL's seat. A Moved event says when it changes.
func (r *REPL) Seat() Seat {
	return Seat{
		Engine: r.engine, Actor: r.actor, Name: r.name, Conversation: r.conversation, Demo: r.demoName,
		Session: *r.meeting.open.Load(), Guest: r.meeting.guest,
	}
}

// Handle runs one input. An error has already been sent to the front end as a Failure; it is returned as well so that
// the front end can give the line back, or set an exit code.
func (r *REPL) Handle(ctx context.Context, input Input) error {
	if strings.TrimSpace(input.Text) == "" {
		return nil
	}
	if word, _ := cutWord(input.Text); r.demo.Load() != nil && !strings.EqualFold(word, "/demo") {
		return r.demo.Load().Handle(ctx, input)
	}
	err := r.contained(ctx, input)
	switch {
	case errors.Is(err, context.Canceled):
		r.say(ctx, "Stopped.")
	case err != nil:
		r.send(ctx, Failure{Err: err})
	}
	return err
}

func (r *REPL) handle(ctx context.Context, input Input) error {
	if len(input.Text) > MaxInput {
		return fault.Invalidf("one message may hold at most 1 MB; load a large table with /options load FILE")
	}
	if r.deciding.pasting != nil {
		if taken, err := r.collectPaste(ctx, input.Text); taken || err != nil {
			return err
		}
	}
	line := strings.TrimSpace(input.Text)
	if !IsCommand(line) && r.meeting.guest {
		return r.guestChat(ctx, line)
	}
	if !IsCommand(line) {
		if err := r.record(ctx, transcript.User, input.Text); err != nil {
			return err
		}
		return r.chat(ctx, input)
	}
	// A command that only reads must still work when nothing can be saved, and one that writes fails by itself.
	_ = r.record(ctx, transcript.Command, line)
	r.line = line
	return r.dispatch(ctx, line)
}

// IsCommand reports whether a line is a slash command. One that opens with a path, such as /etc/hosts, is chat.
func IsCommand(line string) bool {
	word, _ := cutWord(line)
	return strings.HasPrefix(word, "/") && !strings.Contains(word[1:], "/")
}

func (r *REPL) record(ctx context.Context, role transcript.Role, text string) (err error) {
	if r.scribe != nil {
		r.inputSeq, err = r.engine.Transcript.Append(ctx, r.actor, r.conversation, transcript.Entry{Role: role, Text: text})
	}
	return err
}

// send shows an event and keeps it in the transcript, even when the command was cancelled.
func (r *REPL) send(ctx context.Context, event Event) {
	r.frontend.Send(event)
	if r.scribe == nil {
		return
	}
	if entry, keep := r.scribe(event); keep {
		if _, err := r.engine.Transcript.Append(context.WithoutCancel(ctx), r.actor, r.conversation, entry); err != nil {
			r.engine.Env.Log.WarnContext(ctx, "an output was shown but not kept in the transcript", "error", err)
		}
	}
}

// say sends a Notice.
func (r *REPL) say(ctx context.Context, text string, try ...string) {
	r.send(ctx, Notice{Text: text, Try: try})
}

// hostFiles returns the file capability, or the reason that this user has none.
func (r *REPL) hostFiles() (Files, error) {
	if r.files == nil {
		return nil, fault.New(fault.Forbidden, "the host's files can't be reached from here; paste the text instead")
	}
	return r.files, nil
}
