package session

import (
	"context"
	"slices"
	"strings"
	"time"

	"parley/engine/phrase"
)

// Overview is how a session stands. It holds nothing of any side or option.
type Overview struct {
	SessionID    string      `json:"session_id"`
	Status       Status      `json:"status"`
	Context      string      `json:"context"`
	Kind         string      `json:"kind"`
	Relationship string      `json:"relationship,omitempty"`
	Sealed       bool        `json:"sealed"`
	Relay        bool        `json:"relay"`
	You          Participant `json:"you"`
	// WaitingFor lists the required sides that are not in; once the session is decided without them, DecidedWithout does.
	WaitingFor     []string      `json:"waiting_for"`
	DecidedWithout []string      `json:"decided_without,omitempty"`
	Deadline       *time.Time    `json:"deadline"`
	Participants   []Participant `json:"participants"`
	// Standing says all that in a sentence.
	Standing       string `json:"standing"`
	PriorSessionID string `json:"prior_session_id,omitempty"`
	NextSessionID  string `json:"next_session_id,omitempty"`
}

// Status returns how a session stands.
func (s *Service) Status(ctx context.Context, pass Pass) (Overview, error) {
	at, err := s.sit(ctx, pass)
	if err != nil {
		return Overview{}, err
	}
	return at.overview(), nil
}

func (s seat) overview() Overview {
	o := Overview{
		SessionID: s.stored.ID, Status: s.Status, Context: s.Context, Kind: s.Kind, Relationship: s.Relationship,
		Sealed: s.Visibility.Sealed, Relay: s.Relay, You: s.me.Participant, WaitingFor: []string{}, Standing: s.standing(),
		Participants:   listed(&s.state, func(m member) (Participant, bool) { return m.Participant, true }),
		PriorSessionID: s.PriorID, NextSessionID: s.NextID,
	}
	if s.Status == Collecting {
		o.WaitingFor = s.missing()
	} else if !s.Status.Over() {
		o.DecidedWithout = s.missing()
	}
	if !s.Deadline.IsZero() {
		o.Deadline = new(s.Deadline)
	}
	return o
}

func (s seat) standing() string {
	switch missing := s.missing(); {
	case s.Status.Over():
		return phrase.Capital(s.ending()) + "."
	case s.me.State == Declined:
		return "You declined this session."
	case len(s.partyIDs()) == 0:
		return "No side has been invited yet."
	case s.Status == Collecting && len(missing) == 0:
		return "Waiting for the first side."
	case s.Status == Collecting:
		return "Waiting for " + s.names(missing) + "."
	case s.Status == AwaitingApproval && s.Book.Awaits(s.me.ID):
		return "The result is waiting for your sign-off."
	case s.Status == AwaitingApproval:
		return "The result is waiting for sign-off."
	case s.NextID != "":
		return "This round is decided, and the next has started."
	case len(missing) > 0:
		return "Decided after the deadline, without " + s.names(missing) + "."
	}
	return "Decided."
}

// names words some sides for the caller.
func (s seat) names(partyIDs []string) string {
	return phrase.And(listed(&s.state, func(m member) (string, bool) {
		if m.ID == s.me.ID {
			return "you", slices.Contains(partyIDs, m.PartyID)
		}
		return m.Name(), slices.Contains(partyIDs, m.PartyID)
	}))
}

// Moment writes a deadline with the offset that it was given in.
func Moment(t time.Time) string {
	return t.Format("Mon 2 Jan 2006 15:04 ") + strings.TrimSuffix(t.Format("UTC-07:00"), "+00:00")
}
