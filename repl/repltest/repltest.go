// Package repltest lets a test type into a REPL and read what it prints.
package repltest

import (
	"context"
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/repl"
	"parley/ui/hostfiles"
	"parley/ui/render"
)

// User is someone at a REPL.
type User struct {
	*repl.REPL
	// Agrees is their answer to every confirmation.
	Agrees bool
	// Events holds what the latest line sent.
	Events []repl.Event

	t       testing.TB
	printed strings.Builder
}

// New seats the named user at a REPL over the engine, with the host's files, agreeing to everything.
func New(t testing.TB, e *engine.Engine, name string) *User {
	t.Helper()
	return With(t, repl.Config{Engine: e, Actor: access.User(name), Files: hostfiles.Files{}})
}

// With is New for any config; the front end and the scribe are filled in.
func With(t testing.TB, config repl.Config) *User {
	t.Helper()
	user := &User{t: t, Agrees: true}
	config.Frontend, config.Scribe, config.Exporter = user, render.Scribe, render.Export
	var err error
	if user.REPL, err = repl.New(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return user
}

// Send implements repl.Frontend.
func (u *User) Send(event repl.Event) {
	u.Events = append(u.Events, event)
	u.printed.WriteString(render.Event(event).Plain())
}

// Confirm implements repl.Frontend.
func (u *User) Confirm(_ context.Context, question string) (bool, error) {
	u.printed.WriteString(question + "\n")
	return u.Agrees, nil
}

// Type sends a line that must work and print each of want, and returns what it printed.
func (u *User) Type(line string, want ...string) string {
	u.t.Helper()
	return u.expect(line, false, want)
}

// Fail is Type for a line that must fail.
func (u *User) Fail(line string, want ...string) string {
	u.t.Helper()
	return u.expect(line, true, want)
}

func (u *User) expect(line string, fails bool, want []string) string {
	u.t.Helper()
	u.Events = nil
	u.printed.Reset()
	err := u.Handle(u.t.Context(), repl.Input{Text: line})
	printed := u.printed.String()
	if (err != nil) != fails {
		u.t.Fatalf("%s\nfailed: %v, but should be %v; it printed:\n%s", line, err != nil, fails, printed)
	}
	for _, text := range want {
		if !strings.Contains(printed, text) {
			u.t.Errorf("%s\ndid not print %q, but:\n%s", line, text, printed)
		}
	}
	return printed
}
