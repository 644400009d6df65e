package solve

import (
	"strconv"
	"testing"
)

func TestCacheKeepsOnlyTheLatestOfManySmallParties(t *testing.T) {
	cache := NewCache(1 << 30)
	key := func(i int) cacheKey { return cacheKey{party: strconv.Itoa(i)} }
	for i := range mostCached + 1 {
		cache.put(key(i), &model{})
	}
	if cache.get(key(0)) != nil || cache.get(key(1)) == nil {
		t.Error("only the oldest party should have been dropped")
	}
}
