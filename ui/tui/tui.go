// Package tui is the terminal app: one root model over a REPL, with panes that are plain structs drawn at a size.
// Update does no I/O; whatever reads or writes runs in a command and comes back as a message.
package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"parley/repl"
	"parley/themes"
	"parley/ui/render"
)

// Config is what one connection gives its app.
type Config struct {
	// REPL needs an engine and an actor; the app fills in the front end, the scribe and the themes.
	REPL repl.Config
	// Theme is used until the user chooses their own.
	Theme string
	// Opening holds lines to run at the start, as if the user had typed them.
	Opening []string
}

// Run shows the app until the user leaves or ctx ends.
func Run(ctx context.Context, config Config, options ...tea.ProgramOption) error {
	model, err := New(ctx, config)
	if err != nil {
		return err
	}
	defer model.Close()
	_, err = tea.NewProgram(model, append(options, tea.WithContext(ctx))...).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		return nil
	}
	return err
}

// New returns the app as a model for Bubble Tea. Close it when its program has ended.
func New(ctx context.Context, config Config) (*Model, error) {
	runner := newRunner(ctx)
	config.REPL.Frontend, config.REPL.Scribe, config.REPL.Themes = runner, render.Scribe, themes.Names()
	var err error
	if runner.repl, err = repl.New(ctx, config.REPL); err != nil {
		runner.end()
		return nil, err
	}
	for _, line := range config.Opening {
		runner.queue = append(runner.queue, job{input: repl.Input{Text: line}, quiet: true})
	}
	m := &Model{runner: runner, themeName: config.Theme, input: newInput()}
	m.sit(runner.repl.Seat())
	m.applyTheme()
	return m, nil
}
