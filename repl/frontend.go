package repl

import (
	"context"
	"io"

	"parley/engine/transcript"
)

// Frontend is whatever the user sits at: the app, the app over SSH, or a pipe.
type Frontend interface {
	// Send shows an event. It is called from the goroutine that runs the command.
	Send(Event)
	// Confirm asks a yes-or-no question and waits for the answer.
	Confirm(ctx context.Context, question string) (bool, error)
}

// Files is the capability to read and write the host's files. A remote user's REPL has none.
type Files interface {
	Open(name string) (io.ReadCloser, error)
	// Write replaces the file with what fill writes, or leaves it as it was if fill fails.
	Write(name string, fill func(io.Writer) error) error
	Exists(name string) bool
	// Complete returns the paths that start with prefix; those of folders end in a slash.
	Complete(prefix string) []string
}

// Scribe turns an event into the entry that the transcript keeps of it, or reports that it leaves none.
type Scribe func(Event) (transcript.Entry, bool)

// Input is one thing that the user sent.
type Input struct {
	Text string
	// Pasted holds the parts of Text that were pasted and not typed, in order. They are never mined.
	Pasted []Span
}

// Span is a range of bytes, end excluded.
type Span struct{ Start, End int }

// Typed returns the text with a line break in place of each pasted part.
func (in Input) Typed() string {
	typed, from := "", 0
	for _, span := range in.Pasted {
		typed += in.Text[from:span.Start] + "\n"
		from = span.End
	}
	return typed + in.Text[from:]
}
