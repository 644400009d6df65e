package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/repl"
	"parley/ui/hostfiles"
	"parley/ui/line"
	"parley/ui/render"
)

// envelope is what `parley preferences` prints under --json. When only some of several ids fail, it has both parts.
type envelope struct {
	OK    bool           `json:"ok"`
	Data  any            `json:"data,omitempty"`
	Error *envelopeError `json:"error,omitempty"`
}

type envelopeError struct {
	Code    fault.Kind `json:"code"`
	Message string     `json:"message"`
}

func envelopeOf(data any, err error) envelope {
	if err == nil {
		return envelope{OK: true, Data: data}
	}
	return envelope{Data: data, Error: &envelopeError{Code: fault.KindOf(err), Message: err.Error()}}
}

// enveloped returns err, having also put it on stdout under --json.
func (a *app) enveloped(err error) error {
	if err != nil && a.flags.json {
		return errors.Join(err, render.JSON(a.parts.Stdout, envelopeOf(nil, err)))
	}
	return err
}

// printEvents prints data in its envelope under --json, and otherwise the events.
func (a *app) printEvents(data any, events ...repl.Event) error {
	return a.print(envelopeOf(data, nil), func() render.Doc { return shellDoc(events) })
}

// shellDoc lays events out with the commands that they suggest written for the shell.
func shellDoc(events []repl.Event) render.Doc {
	var doc render.Doc
	for _, event := range events {
		doc.Append(render.Event(event))
	}
	for _, block := range doc.Blocks {
		for _, spans := range block.Lines {
			for i, span := range spans {
				if span.Style == render.CodeStyle && strings.HasPrefix(span.Text, "/preferences") {
					spans[i].Text = "parley " + span.Text[1:]
				}
			}
		}
	}
	return doc
}

// gatherer is a front end that keeps events for one envelope, and reports failures as they come.
type gatherer struct {
	*line.Frontend
	events []repl.Event
}

func (g *gatherer) Send(event repl.Event) {
	if failure, failed := event.(repl.Failure); failed {
		fmt.Fprintln(g.Err, "parley:", render.Clean(failure.Err.Error()))
	} else {
		g.events = append(g.events, event)
	}
}

// relay runs the slash command of the same name, so that the shell and the app can't come to differ. It keeps no transcript.
func (a *app) relay(cmd *cobra.Command, args ...string) error {
	frontend := &gatherer{Frontend: a.lineFrontend()}
	r, err := a.relayTo(cmd.Context(), frontend)
	if err != nil {
		return a.enveloped(err)
	}
	failure := r.Handle(cmd.Context(), repl.Input{Text: "/preferences " + cmd.Name() + " " + strings.Join(args, " ")})
	err = a.print(envelopeOf(dataOf(frontend.events), failure), func() render.Doc { return shellDoc(frontend.events) })
	if failure != nil {
		return line.ErrReported
	}
	return err
}

func (a *app) relayTo(ctx context.Context, frontend repl.Frontend) (*repl.REPL, error) {
	started, err := a.engine(ctx)
	if err != nil {
		return nil, err
	}
	return repl.New(ctx, repl.Config{Engine: started, Actor: a.actor(), Frontend: frontend, Files: hostfiles.Files{}})
}

// dataOf returns the data of the first event that has any.
func dataOf(events []repl.Event) any {
	for _, event := range events {
		switch event := event.(type) {
		case repl.PreferencesChanged:
			rows := make([]prefs.Row, len(event.Outcomes))
			for i, outcome := range event.Outcomes {
				rows[i] = outcome.Row
			}
			return oneOrItems(rows)
		case repl.PreferencesShown:
			return oneOrItems(event.Details)
		case repl.PreferencesForgotten:
			return struct {
				IDs []string `json:"forgotten"`
			}{event.IDs}
		case repl.PreferencesExported:
			return struct {
				File string `json:"file"`
			}{event.File}
		}
	}
	return nil
}

func oneOrItems[T any](items []T) any {
	if len(items) == 1 {
		return items[0]
	}
	return struct {
		Items []T `json:"items"`
	}{items}
}
