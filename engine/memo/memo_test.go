package memo_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"parley/engine/memo"
)

func TestCallersShareOnePieceOfWork(t *testing.T) {
	cache := memo.New[int](2)
	var runs atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got, _ := cache.Get(t.Context(), "a", func() (int, error) { return int(runs.Add(1)), nil }); got != 1 {
				t.Errorf("got run %d", got)
			}
		})
	}
	callers.Wait()
}

func TestFailuresAndTheLeastRecentlyUsedAreForgotten(t *testing.T) {
	cache := memo.New[string](2)
	get := func(key, value string, err error) string {
		got, _ := cache.Get(t.Context(), key, func() (string, error) { return value, err })
		return got
	}
	get("a", "", errors.New("failed"))
	get("a", "first", nil)
	cache.Put("b", "first")
	get("a", "second", nil)
	get("c", "first", nil)
	if a, b := get("a", "second", nil), get("b", "second", nil); a != "first" || b != "second" {
		t.Errorf("a is %q and b is %q", a, b)
	}
}

func TestWorkThatPanicsKeepsNobodyWaiting(t *testing.T) {
	cache := memo.New[int](1)
	func() {
		defer func() { _ = recover() }()
		_, _ = cache.Get(t.Context(), "a", func() (int, error) { panic("broken") })
	}()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if got, err := cache.Get(ctx, "a", func() (int, error) { return 7, nil }); got != 7 {
		t.Errorf("got %d, %v", got, err)
	}
}
