package session

import (
	"net/url"

	"parley/engine/access"
)

// Call is one thing that a participant can do.
type Call struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Line is the method and the path, and Slash the same thing in the app.
	Line  string `json:"line"`
	Slash string `json:"slash"`
	Does  string `json:"does"`
	Body  string `json:"body,omitempty"`

	method string
}

// calls lists what a participant may do. Someone who is nobody in particular is told what a side does.
func (s *snapshot) calls(m *member) (calls []Call) {
	add := func(allowed bool, name, method, path, slash, does, body string) {
		if allowed {
			path = s.path() + path
			calls = append(calls, Call{Name: name, Path: path, Line: method + " " + path, Slash: slash, Does: does, Body: body, method: method})
		}
	}
	const evidence = `{"evidence": [{"kind": "principal_quote", "text": "at most $40, and closer is better"}]}`
	const candidates = `"candidates": [{"candidate_id": "lotus", "facts": {"price": 28}}]}`
	viewer, leads := m.viewer(), m.Role == access.Initiator
	adds := s.Options.WhoCanAdd.Includes(viewer) && s.unfrozen() == nil
	add(!m.Arrived, "join", "POST", "/join", "/session join CODE", "accept the invitation", "")
	add(m.PartyID != "", "submit", "PUT", "/parties/"+url.PathEscape(m.PartyID), "/side WHAT YOU WANT", "state your side", evidence)
	add(m.ID == "" || s.Relay && m.neutral(), "submit", "PUT", "/parties/{party_id}", "/side NAME WHAT THEY WANT", "send a side", evidence)
	add(adds, "candidates", "POST", "/candidates", "/options add NAME: FACTS", "add options", "{"+candidates)
	add(adds && len(s.Searches) > 0, "search_results", "POST", "/search-results", "/options paste", "send what a search found",
		`{"search_request_id": "search_1", `+candidates)
	add(true, "result", "GET", "/result", "/decide", "see the result, and what is worth asking", "")
	add(s.approves(m), "approvals", "POST", "/approvals/{approval_id}", "/signoff", "approve or reject a result", `{"decision": "approve"}`)
	add(leads, "decide", "POST", "/decide", "/session decide", "decide without missing sides, after the deadline", "")
	add(leads, "next", "POST", "/next", "/session next", "start the next round", "")
	add(s.sight(viewer).Record(), "record", "GET", "/record", "/record", "see the record", "")
	add(true, "docs", "GET", "/docs", "/session docs", "read this", "")
	add(true, "decline", "POST", "/decline", "/session decline", "leave for good", `{"reason": "optional"}`)
	return calls
}
