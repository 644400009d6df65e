package repl

import (
	"parley/engine/explain"
	"parley/engine/session"
	"parley/engine/signoff"
)

// SessionEvent is an event about a session.
type SessionEvent interface {
	DecidingEvent
	// Data is the event for programs.
	Data() any
}

// SessionStarted is a new session, with the only showing of its invitations.
type SessionStarted struct {
	decidingEvent
	Created *session.Created
	Options int
	Notes   []string
}

// Data implements SessionEvent.
func (e SessionStarted) Data() any { return e.Created }

// Invited is some new invitations.
type Invited struct {
	decidingEvent
	Invitations []session.Invitation
	// Own is true for a code that the user has replaced for themselves.
	Own bool
}

// Data implements SessionEvent.
func (e Invited) Data() any { return e.Invitations }

// SessionShown is how a session stands.
type SessionShown struct {
	decidingEvent
	// Lead is a sentence about what has just been done, or "".
	Lead string
	View *session.View
	Try  []string
}

// Data implements SessionEvent.
func (e SessionShown) Data() any { return e.View.Overview }

// SessionsListed is the sessions that the user is in.
type SessionsListed struct {
	decidingEvent
	Sessions []session.Listing
	OpenID   string
}

// Data implements SessionEvent.
func (e SessionsListed) Data() any { return append([]session.Listing{}, e.Sessions...) }

// DocsShown is how the session works.
type DocsShown struct {
	decidingEvent
	Docs session.Docs
}

// Data implements SessionEvent.
func (e DocsShown) Data() any { return e.Docs }

// RecordShown is the audit record.
type RecordShown struct {
	decidingEvent
	Record *session.Record
}

// Data implements SessionEvent.
func (e RecordShown) Data() any { return e.Record }

// SignOffShown is the requests for sign-off that concern the user.
type SignOffShown struct {
	decidingEvent
	Overview session.Overview
	Requests []signoff.Request
}

// Data implements SessionEvent.
func (e SignOffShown) Data() any { return append([]signoff.Request{}, e.Requests...) }

// Previewed is the result as another participant gets it.
type Previewed struct {
	decidingEvent
	Name string
	View *explain.View
}

// Data implements SessionEvent.
func (e Previewed) Data() any { return e.View.Explanation() }
