// Package throttle bounds how often a caller may get a code wrong.
package throttle

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// mostKeys bounds the memory that callers can make a Limiter use.
const mostKeys = 10_000

// Limiter counts misses by key. It is safe for concurrent use.
type Limiter struct {
	burst int
	every time.Duration
	now   func() time.Time

	mu     sync.Mutex
	misses map[string]*rate.Limiter
}

// New returns a limiter that allows each key a burst of misses, and then one more in every period.
func New(burst int, every time.Duration, now func() time.Time) *Limiter {
	return &Limiter{burst: burst, every: every, now: now, misses: map[string]*rate.Limiter{}}
}

// Blocked reports whether the key has used up its misses. Its code should then go unchecked, right or wrong.
func (l *Limiter) Blocked(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	misses := l.misses[key]
	return misses != nil && misses.TokensAt(l.now()) < 1
}

// Miss counts a wrong code. Misses that were in flight together all count, and lengthen the wait.
func (l *Limiter) Miss(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.misses[key] == nil {
		l.makeRoom()
		l.misses[key] = rate.NewLimiter(rate.Every(l.every), l.burst)
	}
	l.misses[key].ReserveN(l.now(), 1)
}

// makeRoom forgets a key at random, so that a caller can't choose which.
func (l *Limiter) makeRoom() {
	for key := range l.misses {
		if len(l.misses) < mostKeys {
			return
		}
		delete(l.misses, key)
	}
}

// Source returns the key for a remote "host:port". All of an IPv6 /64 is one source, since one machine may hold it.
func Source(remote string) string {
	parsed, err := netip.ParseAddrPort(remote)
	if err != nil {
		return remote
	}
	address := parsed.Addr().Unmap()
	if address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
