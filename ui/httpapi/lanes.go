package httpapi

import (
	"context"
	"runtime"
	"time"

	"parley/engine/fault"
)

// weight says which lane a route's calls wait in.
type weight int

const (
	// free calls solve nothing, and never wait.
	free weight = iota
	// light calls are small or spend their time waiting for a model. A large body makes one heavy.
	light
	// heavy calls may keep a core busy with a large problem.
	heavy
)

const (
	lightAtOnce = 64
	longestWait = 30 * time.Second
)

// lanes bounds the calls that work at one time, and so the memory in use. Small calls never queue behind large ones.
type lanes struct {
	light, heavy chan struct{}
	patience     time.Duration
}

func newLanes() lanes {
	return lanes{
		light: make(chan struct{}, lightAtOnce), heavy: make(chan struct{}, max(2, runtime.GOMAXPROCS(0))), patience: longestWait,
	}
}

// enter waits for a place, which the caller gives back with leave.
func (l lanes) enter(ctx context.Context, w weight, largeBody bool) (leave func(), err error) {
	lane := l.light
	switch {
	case w == heavy || largeBody:
		lane = l.heavy
	case w == free:
		return func() {}, nil
	}
	select {
	case lane <- struct{}{}:
		return func() { <-lane }, nil
	case <-time.After(l.patience):
		return nil, fault.New(busy, "the server is busy with other decisions, and did not start this one; try again shortly")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
