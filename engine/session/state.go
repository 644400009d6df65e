package session

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/signoff"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Status is how far a session has come.
type Status string

// The statuses. A session is Ended when someone whom it needs declines, and Closed when its initiator does.
const (
	Collecting       Status = "collecting"
	AwaitingApproval Status = "awaiting_approval"
	Decided          Status = "decided"
	Ended            Status = "ended"
	Closed           Status = "closed"
)

// Over reports whether nothing more can happen in the session.
func (s Status) Over() bool { return s == Ended || s == Closed }

// State is how far a participant has come.
type State string

// The states.
const (
	Invited   State = "invited"
	Joined    State = "joined"
	Submitted State = "submitted"
	Declined  State = "declined"
)

// Participant is what everyone in a session may know of one of them.
type Participant struct {
	ID    string      `json:"participant_id"`
	Role  access.Role `json:"role"`
	Label string      `json:"label,omitempty"`
	// PartyID is their side, if they have one.
	PartyID        string `json:"party_id,omitempty"`
	State          State  `json:"state"`
	Required       bool   `json:"required"`
	PaysOwnReading bool   `json:"pays_own_reading,omitempty"`
}

// Name is how the participant is called in a sentence.
func (p Participant) Name() string { return cmp.Or(p.Label, p.ID) }

func (p Participant) viewer() access.Viewer {
	return access.Viewer{ParticipantID: p.ID, Role: p.Role, PartyID: p.PartyID}
}

// member is a participant with what is private to them.
type member struct {
	Participant
	RedactedAs string `json:"redacted_as,omitempty"`
	// Arrived is true once the participant has acted themselves, and not only been spoken for.
	Arrived bool `json:"arrived,omitempty"`
	// Side counts only once State is Submitted. Until then only its Author sees it.
	Side   stance.Stance `json:"side,omitzero"`
	Author string        `json:"author,omitempty"`
	// Sent is the keyed hash of the side as it was last submitted.
	Sent string `json:"sent,omitempty"`
	// Documents gives the options that each of the side's documents listed, by its keyed hash.
	Documents map[string][]string `json:"documents,omitempty"`
}

// terms is what the initiator laid down, which the next round takes over.
type terms struct {
	Context      string `json:"context,omitempty"`
	Kind         string `json:"kind,omitempty"`
	Relationship string `json:"relationship,omitempty"`
	// Declared holds the attributes as the request gave them. With none, options may bring their own.
	Declared     []problem.Attribute `json:"declared,omitempty"`
	Relay        bool                `json:"relay,omitempty"`
	Visibility   access.Visibility   `json:"visibility"`
	Options      decide.Options      `json:"options"`
	MemoryGate   decide.MemoryGate   `json:"memory_gate"`
	Payer        string              `json:"payer"`
	OutcomeRules []spec.Rule         `json:"outcome_rules,omitempty"`
	Decision     spec.Decision       `json:"decision"`
	Coverage     problem.Coverage    `json:"coverage,omitzero"`
	Approvals    signoff.Rules       `json:"approvals,omitempty"`
	// Opening is the initiator's side, if it came with the request.
	Opening *Submission `json:"opening,omitempty"`
}

// state is the body of a stored session. Members starts with the initiator.
type state struct {
	terms
	Members  []member  `json:"members"`
	Deadline time.Time `json:"deadline,omitzero"`
	// Account is the creator, whose key pays for reading.
	Account access.Actor    `json:"account"`
	Secret  string          `json:"secret"`
	Hook    *webhook.Target `json:"webhook,omitempty"`

	Status Status `json:"status"`
	// Released is true once a result has gone out to everyone.
	Released bool                   `json:"released,omitempty"`
	EndedBy  string                 `json:"ended_by,omitempty"`
	Book     signoff.Book           `json:"approvals_asked,omitempty"`
	Ledger   []Charge               `json:"ledger,omitempty"`
	Searches []decide.SearchRequest `json:"searches,omitempty"`
	PriorID  string                 `json:"prior_id,omitempty"`
	NextID   string                 `json:"next_id,omitempty"`
}

func (s *state) initiator() *member { return &s.Members[0] }

func (s *state) find(matches func(member) bool) *member {
	if at := slices.IndexFunc(s.Members, matches); at >= 0 {
		return &s.Members[at]
	}
	return nil
}

func (s *state) member(id string) *member { return s.find(func(m member) bool { return m.ID == id }) }

// named finds a participant by an id, or else by a name in any letter case.
func (s *state) named(name string) (*member, error) {
	found := cmp.Or(
		s.find(func(m member) bool { return name != "" && (m.ID == name || m.PartyID == name) }),
		s.find(func(m member) bool { return problem.Fold(m.Name()) == problem.Fold(name) }),
		s.find(func(m member) bool {
			return problem.Fold(m.Side.Label) == problem.Fold(name) || m.ID == stance.IDOf(name)
		}),
	)
	if found == nil {
		names := listed(s, func(m member) (string, bool) { return m.Name(), true })
		return nil, fault.New(fault.NotFound, "nobody in this session is called %q%s", problem.Excerpt(name), fault.DidYouMean(name, names))
	}
	return found, nil
}

// listed returns what pick makes of each member that it accepts, and never nil.
func listed[T any](s *state, pick func(member) (T, bool)) []T {
	items := []T{}
	for _, m := range s.Members {
		if item, ok := pick(m); ok {
			items = append(items, item)
		}
	}
	return items
}

func (s *state) participantIDs() []string {
	return listed(s, func(m member) (string, bool) { return m.ID, true })
}

func (s *state) partyIDs() []string {
	return listed(s, func(m member) (string, bool) { return m.PartyID, m.PartyID != "" })
}

// missing lists the required sides that are not in.
func (s *state) missing() []string {
	return listed(s, func(m member) (string, bool) { return m.PartyID, m.Required && m.State != Submitted })
}

func (s *state) anySubmitted() bool {
	return s.find(func(m member) bool { return m.State == Submitted }) != nil
}

func (s *state) approves(m *member) bool {
	return slices.ContainsFunc(s.Approvals, func(rule signoff.Rule) bool { return rule.Approver == m.ID })
}

// sight is what a viewer may see by the table, whatever the status.
func (s *state) sight(viewer access.Viewer) access.Sight {
	redactedAs := map[string]string{}
	for _, m := range s.Members {
		redactedAs[m.PartyID] = m.RedactedAs
	}
	return s.Visibility.For(viewer, redactedAs)
}

// keyed hashes with the session's secret, since a plain hash of "at most $400" can be guessed.
func (s *state) keyed(content []byte) string {
	mac := hmac.New(sha256.New, []byte(s.Secret))
	mac.Write(content)
	return hex.EncodeToString(mac.Sum(nil))
}

// neutral reports whether the participant runs the session without a stake in it.
func (m member) neutral() bool {
	return m.Role == access.Host || m.Role == access.Initiator && m.PartyID == ""
}

// ids lists every name that an audience may use for one participant.
func (s *state) ids() []string { return append(s.participantIDs(), s.partyIDs()...) }

func (s *state) viewers() []access.Viewer {
	return listed(s, func(m member) (access.Viewer, bool) { return m.viewer(), true })
}

// checkAudience refuses a name that stands for nobody in the session, or for two things.
func (s *state) checkAudience(audience access.Audience) error {
	return cmp.Or(audience.Validate(s.ids()), audience.Unambiguous(s.viewers()))
}

// meOr finds a participant by name; with none, or "me", it is the caller.
func (s seat) meOr(name string) (*member, error) {
	if name == "" || strings.EqualFold(name, "me") {
		return s.me, nil
	}
	return s.named(name)
}

// reads reports whether the caller may see every rule and word of a side.
func (s seat) reads(side *member) bool {
	sight, evidence := s.sight(s.me.viewer()), side.Side.Side(s.table).Evidence
	return sight.Limits(side.PartyID, evidence...) && sight.RawInputs(side.PartyID, evidence...)
}
