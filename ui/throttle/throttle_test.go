package throttle

import (
	"strconv"
	"testing"
	"time"

	"parley/engine/env/envtest"
)

func TestAKeyIsBlockedAfterItsBurstUntilTimePasses(t *testing.T) {
	world := envtest.New()
	limiter := New(3, time.Minute, world.Env().Now)
	for miss := range 3 {
		if limiter.Blocked("ana") {
			t.Fatalf("blocked after %d misses", miss)
		}
		limiter.Miss("ana")
	}
	if !limiter.Blocked("ana") || limiter.Blocked("bo") {
		t.Fatal("only the key that missed should be blocked")
	}
	limiter.Miss("ana")
	if world.Advance(time.Minute); !limiter.Blocked("ana") {
		t.Error("a miss that was in flight did not count")
	}
	if world.Advance(time.Minute); limiter.Blocked("ana") {
		t.Error("still blocked when its misses have been waited out")
	}
}

func TestMemoryIsBounded(t *testing.T) {
	limiter := New(1, time.Minute, envtest.New().Env().Now)
	for i := range mostKeys + 100 {
		limiter.Miss(strconv.Itoa(i))
	}
	if len(limiter.misses) != mostKeys {
		t.Errorf("%d keys are kept, want %d", len(limiter.misses), mostKeys)
	}
}

func TestSource(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.7:5000":            "192.0.2.7",
		"[::ffff:192.0.2.7]:6000":   "192.0.2.7",
		"[2001:db8:1:2:3:4:5:6]:22": "2001:db8:1:2::/64",
		"[fe80::1%eth0]:22":         "fe80::/64",
		"pipe":                      "pipe",
	} {
		if got := Source(remote); got != want {
			t.Errorf("Source(%q) = %q, want %q", remote, got, want)
		}
	}
}
