// Package env is what the engine takes from the outside world, passed in so that tests can fix it.
package env

import (
	"crypto/rand"
	"encoding/hex"
	"log/slog"
	"time"
)

// Env holds the clock, the source of ids and the log.
type Env struct {
	Now func() time.Time
	// Random fills its argument. It is called from many goroutines.
	Random func([]byte)
	// Log never receives a key, a code or anyone's text.
	Log *slog.Logger
}

// System returns the real clock and random source, with a log that discards.
func System() Env {
	return Env{
		Now:    time.Now,
		Random: func(into []byte) { _, _ = rand.Read(into) }, // documented never to fail
		Log:    slog.New(slog.DiscardHandler),
	}
}

// ID returns the prefix and 12 hex digits: a name, not a secret.
func (e Env) ID(prefix string) string { return e.hex(prefix, 6) }

// Secret returns the prefix and 32 hex digits, too many to guess.
func (e Env) Secret(prefix string) string { return e.hex(prefix, 16) }

func (e Env) hex(prefix string, size int) string {
	random := make([]byte, size)
	e.Random(random)
	return prefix + hex.EncodeToString(random)
}
