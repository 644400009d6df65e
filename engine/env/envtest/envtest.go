// Package envtest gives tests a clock that they move and ids that repeat from run to run.
package envtest

import (
	"math/rand/v2"
	"sync"
	"time"

	"parley/engine/env"
)

// World is a fixed clock and a seeded random source. It is safe for concurrent use.
type World struct {
	mu     sync.Mutex
	now    time.Time
	random *rand.ChaCha8
}

// New returns a world in which it is noon UTC on Monday 1 March 2027.
func New() *World {
	return &World{now: time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC), random: rand.NewChaCha8([32]byte{})}
}

// Env returns the world as the engine takes it.
func (w *World) Env() env.Env {
	fixed := env.System()
	fixed.Now = func() time.Time {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.now
	}
	fixed.Random = func(into []byte) {
		w.mu.Lock()
		defer w.mu.Unlock()
		_, _ = w.random.Read(into) // ChaCha8 always fills its argument
	}
	return fixed
}

// Advance moves the clock forward.
func (w *World) Advance(by time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.now = w.now.Add(by)
}
