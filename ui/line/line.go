// Package line is the REPL for a pipe: a line at a time in, plain text out.
package line

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"parley/engine/fault"
	"parley/repl"
	"parley/ui/render"
)

// ErrReported says that a line failed and that its reason has been printed already.
var ErrReported = errors.New("a line failed")

// Frontend prints events: results to Out, and failures, progress and questions to Err.
type Frontend struct {
	Out, Err io.Writer
	// Yes is the answer to every confirmation.
	Yes bool

	printed bool
	quit    bool
}

// Send prints an event.
func (f *Frontend) Send(event repl.Event) {
	text := render.Event(event).Plain()
	switch event := event.(type) {
	case repl.Quit:
		f.quit = true
	case repl.Failure:
		fmt.Fprint(f.Err, text)
		return
	case repl.Played:
		if !event.Narration {
			text = "> " + event.Line + "\n"
		}
	case repl.Suggestion:
		text = "try " + render.CleanLine(event.Line) + "\n"
	}
	if text == "" {
		return
	}
	if f.printed {
		text = "\n" + text
	}
	f.printed = true
	fmt.Fprint(f.Out, text)
}

// Confirm answers without waiting, since the next line of a script was not written as an answer.
func (f *Frontend) Confirm(_ context.Context, question string) (bool, error) {
	answer := "no (pass --yes to agree)"
	if f.Yes {
		answer = "yes"
	}
	fmt.Fprintln(f.Err, render.CleanLine(question), answer)
	return f.Yes, nil
}

// Run handles each line of in until it ends or says /quit. A line that fails does not stop the rest.
func Run(ctx context.Context, config repl.Config, f *Frontend, in io.Reader) error {
	config.Frontend = f
	r, err := repl.New(ctx, config)
	if err != nil {
		return err
	}
	defer r.Close()
	lines := NewScanner(in, repl.MaxInput)
	var failed error
	for !f.quit && ctx.Err() == nil && lines.Scan() {
		if r.Handle(ctx, repl.Input{Text: lines.Text()}) != nil {
			failed = ErrReported
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fault.Invalidf("a line may hold at most 1 MB")
	}
	if r.EndInput(ctx) != nil {
		failed = ErrReported
	}
	return errors.Join(failed, lines.Err())
}
