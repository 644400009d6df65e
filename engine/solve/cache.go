package solve

import (
	"container/list"
	"sync"

	"parley/engine/problem"
)

// Hashes identify what a party's key columns are made from. The caller brings them, as it has hashed the problem already.
type Hashes struct {
	// Domain covers the attributes, the options in order, and their cells.
	Domain string
	// Parties runs parallel to the problem's. Each covers the party's rules in order, and its time zone.
	Parties []string
}

// Cache keeps parties' key columns between solves, so that a change to one party costs nothing for the others.
// It drops the least recently used to stay within its size, and is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	room    int
	entries map[cacheKey]*list.Element
	// recent holds cacheEntry values, the most recently used first.
	recent list.List
	limit  int
}

// mostCached keeps a server that sees many small problems from filling the cache with columns that cost nothing to make.
const mostCached = 2048

type cacheKey struct {
	domain, party string
	hypotheses    bool
}

type cacheEntry struct {
	key   cacheKey
	model *model
}

// NewCache returns a cache that holds at most maxBytes of columns.
func NewCache(maxBytes int) *Cache {
	return &Cache{limit: maxBytes, room: maxBytes, entries: map[cacheKey]*list.Element{}}
}

// cached returns the party's model from the cache if there is one, and builds it otherwise.
func (o Options) cached(p *problem.Problem, party int, counters *Counters, build func() *model) *model {
	if o.Cache == nil || o.Hashes.Domain == "" || len(o.Hashes.Parties) != len(p.Parties) {
		return build()
	}
	key := cacheKey{o.Hashes.Domain, o.Hashes.Parties[party], p.Decision.InferencePolicy == problem.IncludeHypotheses}
	if found := o.Cache.get(key); found != nil {
		counters.CacheHits++
		return found
	}
	counters.CacheMisses++
	built := build()
	o.Cache.put(key, built)
	return built
}

func (c *Cache) get(key cacheKey) *model {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.entries[key]
	if !ok {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(cacheEntry).model
}

func (c *Cache) put(key cacheKey, m *model) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, held := c.entries[key]; held || m.size() > c.limit {
		return
	}
	c.entries[key] = c.recent.PushFront(cacheEntry{key, m})
	for c.room -= m.size(); c.room < 0 || len(c.entries) > mostCached; {
		oldest := c.recent.Remove(c.recent.Back()).(cacheEntry)
		delete(c.entries, oldest.key)
		c.room += oldest.model.size()
	}
}
