package repl

import (
	"context"
	"embed"
	"strings"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/phrase"
)

// Sandbox starts an engine on an empty database that discard throws away.
type Sandbox func(ctx context.Context) (started *engine.Engine, discard func(), err error)

// Played is a line that a demo typed, or with Narration set, what it says of the lines to come.
type Played struct {
	event
	Line      string
	Narration bool
}

// A demo is a script of lines for the real REPL. One that starts with "# " is narration, and one with "> " is left in
// the input for the visitor to send.
//
//go:embed demos/*.txt
var demoScripts embed.FS

// Demos lists the demos, the default first.
func Demos() []Completion {
	return []Completion{
		{"dinner", "four people, a missing fact and an allergy that Parley remembered"},
		{"preferences", "from a learned preference to a blocked tool call"},
		{"rent", "three flatmates, three unlike rooms"},
		{"rota", "chores kept fair over three weeks"},
		{"car", "a ceiling, a floor, and the nearest deal"},
		{"meeting", "three time zones, in a week when one has changed its clocks"},
	}
}

func demoCommand() command {
	return command{
		name: "demo", args: "[NAME | end]", summary: "watch an example, in a database that is thrown away", example: "/demo rent",
		run: (*REPL).runDemo,
		complete: func(*REPL, context.Context, string) []Completion {
			return append(Demos(), Completion{"end", "go back"})
		},
	}
}

// playing is a demo in progress: a REPL of its own, which gets every line but /demo.
type playing struct {
	*REPL
	discard func()
}

func (r *REPL) runDemo(ctx context.Context, name string) error {
	if name = strings.ToLower(name); name == "end" {
		r.Close()
		r.send(ctx, Moved{Seat: r.Seat()})
		return nil
	}
	if name == "" {
		name = Demos()[0].Text
	}
	script, err := demoScripts.ReadFile("demos/" + name + ".txt")
	if err != nil {
		var names []string
		for _, demo := range Demos() {
			names = append(names, demo.Text)
		}
		return fault.New(fault.NotFound, "there is no demo called %q; the demos are %s", name, phrase.And(names))
	}
	if r.sandbox == nil {
		return fault.New(fault.Forbidden, "demos can't be run from here")
	}
	started, discard, err := r.sandbox(ctx)
	if err != nil {
		return err
	}
	demo, err := New(ctx, Config{
		Engine: started, Actor: access.Actor{UserID: access.DefaultUser, Remote: r.actor.Remote}, Frontend: agreeing{r.frontend},
		Files: r.files, Exporter: r.exporter, Scribe: r.scribe, Themes: r.themes,
	})
	if err != nil {
		discard()
		return err
	}
	r.Close()
	demo.demoName = name
	r.demo.Store(&playing{REPL: demo, discard: discard})
	defer func() { demo.frontend = r.frontend }()
	return demo.play(ctx, string(script))
}

func (r *REPL) play(ctx context.Context, script string) error {
	r.send(ctx, Moved{Seat: r.Seat(), Fresh: true})
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		if narration, ok := strings.CutPrefix(line, "# "); ok {
			r.send(ctx, Played{Line: narration, Narration: true})
		} else if next, ok := strings.CutPrefix(line, "> "); ok {
			r.send(ctx, Suggestion{Line: next})
		} else if line != "" {
			r.send(ctx, Played{Line: line})
			if err := r.handle(ctx, Input{Text: line}); err != nil {
				return err
			}
		}
	}
	return nil
}

// agreeing is the front end of a script, which says yes to every question.
type agreeing struct{ Frontend }

func (a agreeing) Confirm(_ context.Context, question string) (bool, error) {
	a.Send(Notice{Text: "? " + question + " Yes."})
	return true, nil
}

// Close throws away the demo, if one is open. Call it when the connection ends.
func (r *REPL) Close() {
	if demo := r.demo.Swap(nil); demo != nil {
		demo.discard()
	}
}
