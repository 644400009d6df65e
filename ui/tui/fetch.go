package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"parley/repl"
)

// source is what panes read from. Its context ends when the app moves to another seat.
type source struct {
	repl.Seat
	ctx context.Context
}

// fetcher runs one kind of read off the screen's goroutine. A newer read cancels the one before, whose result is dropped.
type fetcher struct {
	serial  int
	waiting bool
	cancel  context.CancelFunc
}

// fetchedMsg brings a read's result back to Update.
type fetchedMsg struct {
	fetcher *fetcher
	serial  int
	apply   func() tea.Cmd
	err     error
}

// fetch returns the command that runs read. Only apply, which Update calls, may touch the model.
func fetch[T any](ctx context.Context, f *fetcher, read func(context.Context) (T, error), apply func(T) tea.Cmd) tea.Cmd {
	if f.waiting {
		f.cancel()
	}
	ctx, cancel := context.WithCancel(ctx)
	*f = fetcher{serial: f.serial + 1, waiting: true, cancel: cancel}
	serial := f.serial
	return func() tea.Msg {
		defer cancel()
		found, err := read(ctx)
		if ctx.Err() != nil {
			return nil
		}
		return fetchedMsg{fetcher: f, serial: serial, apply: func() tea.Cmd { return apply(found) }, err: err}
	}
}

// finish applies the result if it is still the one awaited.
func (msg fetchedMsg) finish() tea.Cmd {
	if msg.serial != msg.fetcher.serial {
		return nil
	}
	msg.fetcher.waiting = false
	if msg.err != nil {
		return ask(failedMsg{msg.err})
	}
	return msg.apply()
}

// failedMsg is a read that did not work.
type failedMsg struct{ err error }
