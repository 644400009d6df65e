package front

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel hands out the numbers below total, a chunk at a time, to every core, and returns how many were done.
// The calling goroutine works too. Before each of its chunks it asks proceed, and on a no all stop at their chunk's end.
func inParallel(total, chunk int, proceed func(done int) bool, work func(from, to int)) int {
	if !proceed(0) {
		return 0
	}
	var next, done atomic.Int64
	workOnce := func() bool {
		from := int(next.Add(int64(chunk))) - chunk
		if from >= total {
			return false
		}
		to := min(from+chunk, total)
		work(from, to)
		done.Add(int64(to - from))
		return true
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), total/chunk) - 1 {
		helpers.Go(func() {
			for more := true; more; {
				more = workOnce()
			}
		})
	}
	for workOnce() {
		if !proceed(int(done.Load())) {
			next.Store(int64(total))
		}
	}
	helpers.Wait()
	return int(done.Load())
}
