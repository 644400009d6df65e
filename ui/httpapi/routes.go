package httpapi

import (
	"net/http"
	"strings"

	"parley/engine/fault"
)

// The largest bodies that routes take.
const (
	emptyBody   = 4 << 10
	noteBody    = 64 << 10
	sessionBody = 16 << 20
	problemBody = 64 << 20
)

// route is one method on one path.
type route struct {
	pattern string
	// admit establishes who is calling, before the body is read. It is nil where anyone may call.
	admit func(*call) error
	// mostBytes bounds the body. Zero is for a route that takes none, and ignores one of up to emptyBody.
	mostBytes int64
	weight    weight
	// handle returns the reply, which is sent as JSON unless it is markdown.
	handle func(*call) (any, error)
}

func (s *Server) routes() []route {
	prefs := s.engine.Prefs
	return []route{
		{"GET /v1/health", nil, 0, free, s.health},

		{"GET /v1/preferences", s.byKey, 0, free, s.listPreferences},
		{"GET /v1/preferences/{id}", s.byKey, 0, free, s.getPreference},
		{"POST /v1/preferences/{id}/approve", s.byKey, 0, free, movePreference(prefs.Approve)},
		{"POST /v1/preferences/{id}/reject", s.byKey, 0, free, movePreference(prefs.Reject)},
		{"POST /v1/preferences/{id}/deprecate", s.byKey, 0, free, movePreference(prefs.Deprecate)},
		{"POST /v1/preferences/{id}/undo", s.byKey, 0, free, movePreference(prefs.Undo)},

		{"POST /v1/decide", s.byKey, problemBody, light, withBody(s.decide)},
		{"POST /v1/compile", s.byKey, problemBody, light, withBody(s.compile)},
		{"POST /v1/solve", s.byKey, problemBody, heavy, withBody(s.solve)},
		{"POST /v1/revise", s.byKey, problemBody, heavy, withBody(s.revise)},
		{"GET /v1/problems/{content_hash}", s.byKey, 0, heavy, s.getProblem},
		{"GET /v1/approvals/{decision_id}", byApprovalCode, 0, light, s.getApprovals},
		{"POST /v1/approvals/{decision_id}/{approval_id}", byApprovalCode, noteBody, light, withBody(s.signOff)},

		{"POST /v1/sessions", s.byKey, sessionBody, light, withBody(s.createSession)},
		{"GET /v1/sessions/{id}", s.byCode, 0, free, s.sessionStatus},
		{"POST /v1/sessions/{id}/join", s.byCode, 0, free, s.join},
		{"POST /v1/sessions/{id}/decline", s.byCode, noteBody, light, withOptionalBody(s.decline)},
		{"PUT /v1/sessions/{id}/parties/{party_id}", s.byCode, sessionBody, light, withBody(s.submit)},
		{"POST /v1/sessions/{id}/candidates", s.byCode, sessionBody, light, withBody(s.addCandidates)},
		{"POST /v1/sessions/{id}/search-results", s.byCode, sessionBody, light, withBody(s.addSearchResults)},
		{"POST /v1/sessions/{id}/decide", s.byCode, 0, light, s.decideSession},
		{"GET /v1/sessions/{id}/result", s.byCode, 0, light, s.result},
		{"GET /v1/sessions/{id}/record", s.byCode, 0, light, s.sessionRecord},
		{"GET /v1/sessions/{id}/docs", s.bySessionID, 0, light, s.sessionDocs},
		{"POST /v1/sessions/{id}/approvals/{approval_id}", s.byCode, noteBody, light, withBody(s.signOffSession)},
		{"POST /v1/sessions/{id}/next", s.byCode, sessionBody, light, withOptionalBody(s.nextSession)},
	}
}

// router also answers for the paths and methods that have no route, where net/http would reply in plain text.
func (s *Server) router() *http.ServeMux {
	mux := http.NewServeMux()
	methods := map[string][]string{}
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.handler(route))
		method, path, _ := strings.Cut(route.pattern, " ")
		methods[path] = append(methods[path], method)
	}
	for path, allowed := range methods {
		mux.Handle(path, s.handler(route{pattern: path, admit: func(c *call) error {
			c.replyHeader.Set("Allow", strings.Join(allowed, ", "))
			return fault.New(wrongMethod, "%s takes only %s", path, strings.Join(allowed, " or "))
		}}))
	}
	mux.Handle("/", s.handler(route{pattern: "none", admit: func(*call) error {
		return fault.New(fault.NotFound, "there is no such route; every path starts with /v1/, as in /v1/health, and has no final slash")
	}}))
	return mux
}
