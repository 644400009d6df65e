// Package memo remembers the last few results of costly work, and lets callers who want the same one share the work.
package memo

import (
	"context"
	"slices"
	"sync"
)

// Cache is safe for concurrent use. Its values are shared, so nobody may change one.
type Cache[T any] struct {
	size int
	mu   sync.Mutex
	// entries runs from the least recently used.
	entries []*entry[T]
}

type entry[T any] struct {
	key   string
	ready chan struct{}
	value T
	// filled says, once ready is closed, that the work succeeded.
	filled bool
}

// New returns a cache that holds size results.
func New[T any](size int) *Cache[T] { return &Cache[T]{size: size} }

// Get returns the value under the key, doing the work if nobody has. A failure is neither remembered nor shared: one
// caller's cancelling must not fail another.
func (c *Cache[T]) Get(ctx context.Context, key string, work func() (T, error)) (T, error) {
	for {
		found, mine := c.claim(key)
		if mine {
			return c.fill(found, work)
		}
		select {
		case <-found.ready:
			if found.filled {
				return found.value, nil
			}
		case <-ctx.Done():
			var none T
			return none, ctx.Err()
		}
	}
}

// fill releases those who wait even if the work panics, which a server outlives.
func (c *Cache[T]) fill(claimed *entry[T], work func() (T, error)) (T, error) {
	defer func() {
		if !claimed.filled {
			c.forget(claimed)
		}
		close(claimed.ready)
	}()
	value, err := work()
	claimed.value, claimed.filled = value, err == nil
	return value, err
}

// Put remembers a value that is already at hand.
func (c *Cache[T]) Put(key string, value T) {
	if found, mine := c.claim(key); mine {
		found.value, found.filled = value, true
		close(found.ready)
	}
}

func (c *Cache[T]) claim(key string) (found *entry[T], mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := slices.IndexFunc(c.entries, func(e *entry[T]) bool { return e.key == key }); at >= 0 {
		found = c.entries[at]
		c.entries = append(slices.Delete(c.entries, at, at+1), found)
		return found, false
	}
	found = &entry[T]{key: key, ready: make(chan struct{})}
	c.entries = append(slices.Delete(c.entries, 0, max(len(c.entries)+1-c.size, 0)), found)
	return found, true
}

func (c *Cache[T]) forget(failed *entry[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e *entry[T]) bool { return e == failed })
}
