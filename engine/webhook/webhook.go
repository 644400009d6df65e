// Package webhook says what a caller's server is to be told, and keeps each notice until it has been sent. Sending is
// the job of whoever drains the Outbox.
package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"time"

	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/wire"
)

// Event is something that a hook can be told of.
type Event string

// The events. Decided and Redecided come when a result goes out, which is after any sign-off.
const (
	Joined           Event = "joined"
	Declined         Event = "declined"
	Submitted        Event = "submitted"
	Resubmitted      Event = "resubmitted"
	Decided          Event = "decided"
	Redecided        Event = "redecided"
	AwaitingApproval Event = "awaiting_approval"
	Approved         Event = "approved"
	Rejected         Event = "rejected"
	Ended            Event = "ended"
)

// Events lists every event.
func Events() []Event {
	return []Event{Joined, Declined, Submitted, Resubmitted, Decided, Redecided, AwaitingApproval, Approved, Rejected, Ended}
}

// Hook is where a caller wants to be told, and of what. With no Events it is told of all.
type Hook struct {
	URL    string  `json:"url"`
	Events []Event `json:"events,omitzero"`
}

const longestURL = 2048

// Check refuses a hook that could never be called. A nil hook is fine.
func (h *Hook) Check() error {
	if h == nil {
		return nil
	}
	parsed, err := url.Parse(h.URL)
	if err != nil || parsed.Scheme != "https" || parsed.Hostname() == "" || len(h.URL) > longestURL {
		return fault.At(fault.Invalidf("a webhook needs an https URL of at most %d characters", longestURL), "url")
	}
	if plainlyLocal(parsed.Hostname()) {
		return fault.At(fault.Invalidf("a webhook can't go to a private or local address; give one on the open internet"), "url")
	}
	for i, event := range h.Events {
		if err := wire.Required(event, Events()...); err != nil {
			return fault.At(err, "events", i)
		}
	}
	return nil
}

// Target is a hook as it is stored.
type Target struct {
	Hook
	// Key is the SHA-256 of the secret. HMAC hashes a key that is longer than its block before using it, so this signs
	// just as the secret does, and the secret itself is kept nowhere.
	Key []byte `json:"key"`
}

// Register gives a hook a new secret, to be shown once. A nil hook gives a nil Target.
func (h *Hook) Register(env env.Env) (target *Target, secret string) {
	if h == nil {
		return nil, ""
	}
	// Two secrets end to end are longer than HMAC's block, as Key needs.
	secret = env.Secret(env.Secret("whsec_"))
	key := sha256.Sum256([]byte(secret))
	return &Target{Hook: *h, Key: key[:]}, secret
}

// Payload is the body of a notice: ids only, never anyone's limits, words or options.
type Payload struct {
	Event      Event  `json:"event"`
	SessionID  string `json:"session_id,omitempty"`
	DecisionID string `json:"decision_id,omitempty"`
	// Status is the status just after the event.
	Status string    `json:"status"`
	At     time.Time `json:"at"`
	// Actor is the participant whose call led to the event.
	Actor string `json:"actor"`
}

// Notice is one payload on its way to one URL.
type Notice struct {
	// Seq orders the notices of a database; the store assigns it.
	Seq     int64
	URL     string
	Key     []byte
	Payload Payload
}

// Notices returns a notice for each payload that the target asks for. A nil Target asks for none.
func (t *Target) Notices(payloads ...Payload) []Notice {
	var notices []Notice
	for _, payload := range payloads {
		if t != nil && slices.Contains(Events(), payload.Event) && (t.Events == nil || slices.Contains(t.Events, payload.Event)) {
			notices = append(notices, Notice{URL: t.URL, Key: t.Key, Payload: payload})
		}
	}
	return notices
}

// Signature returns the value of the PrefSift-Signature header for a body that is sent at the given time.
func (n Notice) Signature(at time.Time, body []byte) string {
	mac := hmac.New(sha256.New, n.Key)
	_, _ = fmt.Fprintf(mac, "%d.%s", at.Unix(), body) // a hash takes every write
	return fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil))
}

// Outbox holds the notices that are not yet sent. Each is added in the transaction of its event, which also announces
// a change with the topic change.Session or change.Approval.
type Outbox interface {
	// Claim hands out the oldest notices that no process holds. One that is not Done within the lease, because its
	// holder died, is handed out again.
	Claim(ctx context.Context, most int, lease time.Duration) ([]Notice, error)
	// Done removes a notice that has been sent or given up.
	Done(ctx context.Context, seq int64) error
}
