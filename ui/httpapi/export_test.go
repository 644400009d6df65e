package httpapi

import (
	"net/http"
	"time"
)

// MissBurst is the number of wrong codes that are answered before an address is throttled.
const MissBurst = missBurst

// Patterns lists the server's routes.
func (s *Server) Patterns() (patterns []string) {
	for _, route := range s.routes() {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}

// Mount adds a route that anyone may call.
func (s *Server) Mount(pattern string, handle func(*http.Request) (any, error)) {
	s.mux.Handle(pattern, s.handler(route{pattern: pattern, handle: func(c *call) (any, error) { return handle(c.request) }}))
}

// FillHeavyLane takes every place in the heavy lane, for which calls then wait only a moment.
func (s *Server) FillHeavyLane() (freeOne func()) {
	s.lanes.patience = 50 * time.Millisecond
	for range cap(s.lanes.heavy) {
		s.lanes.heavy <- struct{}{}
	}
	return func() { <-s.lanes.heavy }
}
