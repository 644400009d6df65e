// Package fault gives errors a kind for programs and a sentence for people.
// Each way in maps a kind once: to a message, an exit code or an HTTP status.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Kind says what went wrong, in terms that a caller can act on.
type Kind string

// The kinds of fault. An error that carries none is Internal.
const (
	Internal        Kind = "internal"
	NotFound        Kind = "not_found"
	Conflict        Kind = "conflict"
	Expired         Kind = "expired"
	Invalid         Kind = "invalid"
	Unauthenticated Kind = "unauthenticated"
	Forbidden       Kind = "forbidden"
	OverCap         Kind = "over_cap"
	Unavailable     Kind = "unavailable"
)

// Error is a fault whose message is one sentence that names the cause and what to do.
type Error struct {
	Kind Kind
	// Path locates the fault in a JSON document; it is empty for any other input.
	Path Path
	err  error
}

// New returns a fault of the given kind. The format is fmt.Errorf's, so %w keeps a cause.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, err: fmt.Errorf(format, args...)}
}

// Invalidf returns a fault for input that can't be accepted.
func Invalidf(format string, args ...any) error { return New(Invalid, format, args...) }

// Message is the sentence without the path.
func (e *Error) Message() string { return e.err.Error() }

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Message()
	}
	return e.Path.String() + ": " + e.Message()
}

func (e *Error) Unwrap() error { return e.err }

// KindOf returns the kind of err, or "" for nil.
func KindOf(err error) Kind {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Kind
	}
	return Internal
}

// Sentence returns the message of err without its path, for someone who wrote no JSON.
func Sentence(err error) string {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Message()
	}
	return err.Error()
}

// Is reports whether err is a fault of the given kind.
func Is(err error, kind Kind) bool { return KindOf(err) == kind }

// Path is a place in a JSON document: a string for each member, an int for each element.
type Path []any

func (p Path) String() string {
	var out strings.Builder
	for _, step := range p {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&out, "[%d]", index)
		} else {
			fmt.Fprintf(&out, ".%v", step)
		}
	}
	return strings.TrimPrefix(out.String(), ".")
}

// At puts steps in front of the path of err, so that each level of a parser adds only its own.
// An error without a kind becomes Invalid, and nil stays nil.
func At(err error, steps ...any) error {
	if err == nil {
		return nil
	}
	path := append(Path(nil), steps...)
	if known, ok := errors.AsType[*Error](err); ok {
		return &Error{Kind: known.Kind, Path: append(path, known.Path...), err: known.err}
	}
	return &Error{Kind: Invalid, Path: path, err: err}
}
