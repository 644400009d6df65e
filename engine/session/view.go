package session

import (
	"context"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/signoff"
	"parley/engine/solve"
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

// View is a session as one participant may see it. Whatever it says of sides and options comes from Explained, which
// holds nothing that is hidden from them.
type View struct {
	Overview
	Explained *explain.View
	// Approval is nil in a session with no rule for sign-off.
	Approval *Approval
	// Unsent lists the sides that the viewer has written and not yet submitted.
	Unsent []string
	// History holds the earlier outcomes; their facts are left out for a viewer who may not see every option.
	History []problem.Outcome

	at     seat
	where  addresses
	sight  access.Sight
	result *solve.Result
}

// Approval is how sign-off stands. Only an approver, and the side that they answer for, are given the requests.
type Approval struct {
	Status   signoff.Status    `json:"status"`
	Note     string            `json:"note,omitempty"`
	Requests []signoff.Request `json:"requests,omitempty"`
}

// Promise says in a sentence what is kept from whom, as the viewer's invitation did.
func (v *View) Promise() string { return v.at.promise(v.at.me) }

// ToAnswer lists the requests for sign-off that wait for the viewer.
func (v *View) ToAnswer() []signoff.Request {
	if v.Approval == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Approval.Requests), func(request signoff.Request) bool {
		return request.Status != signoff.Pending || request.Approver != v.You.ID
	})
}

// View returns the session as the caller may see it.
func (s *Service) View(ctx context.Context, pass Pass) (*View, error) {
	at, err := s.sit(ctx, pass)
	if err != nil {
		return nil, err
	}
	return s.view(ctx, at)
}

func (s *Service) view(ctx context.Context, at seat) (_ *View, err error) {
	v := &View{Overview: at.overview(), at: at, sight: at.sight(at.me.viewer()).Asked(at.Book.PutTo(at.me.ID)).Until(at.withheld())}
	v.Unsent = listed(&at.state, func(m member) (string, bool) { return m.PartyID, m.unsent(at.me.ID) && !at.Status.Over() })
	if v.where, err = s.addresses(ctx); err != nil {
		return nil, err
	}
	author := ""
	if len(v.Unsent) > 0 {
		// A result that counted a side which is not in would be a free guess at the others' limits.
		author, v.sight = at.me.ID, v.sight.Until("The side of "+at.names(v.Unsent)+" is not submitted yet; /session submit NAME sends it.")
		if v.Unsent[0] == at.me.PartyID {
			v.sight = v.sight.Until("Your side is not submitted yet; /session submit sends it.")
		}
	}
	if v.result, err = s.solved(ctx, at.snapshot, author); err != nil {
		return nil, err
	}
	v.Explained, v.Approval = explain.New(v.result, v.sight, at.cautions()...), at.approval(v.sight)
	v.History = slices.Clone(v.result.Problem.Decision.History)
	for i := 0; !at.seesHistory(at.sight(at.me.viewer())) && i < len(v.History); i++ {
		v.History[i].SelectedFacts = nil
	}
	return v, nil
}

// withheld says why the caller has no result for now, or "" if there is one.
func (s seat) withheld() string {
	if s.me.State != Declined && (s.Status == Decided || s.Status == AwaitingApproval && s.Book.Involves(s.me.viewer())) {
		return ""
	}
	return s.standing()
}

// cautions is what must be said with a result that is not final, or did not wait for everyone.
func (s seat) cautions() []string {
	if s.withheld() == "" && (s.Status == AwaitingApproval || len(s.missing()) > 0 || s.NextID != "") {
		return []string{s.standing()}
	}
	return nil
}

func (s seat) approval(sight access.Sight) *Approval {
	if len(s.Approvals) == 0 {
		return nil
	}
	approval := &Approval{Status: s.Book.Status(), Requests: slices.DeleteFunc(s.Book.Requests(sight), func(request signoff.Request) bool {
		return !request.Concerns(s.me.viewer())
	})}
	if approval.Status == signoff.Pending {
		approval.Note = "A result exists, and goes out to everyone once it has been signed off."
	}
	return approval
}

// Preview returns the result as another participant gets it, less whatever the caller may not see.
func (s *Service) Preview(ctx context.Context, pass Pass, name string) (Participant, *explain.View, error) {
	at, err := s.sit(ctx, pass)
	if err != nil {
		return Participant{}, nil, err
	}
	other, err := at.meOr(name)
	if err != nil {
		return Participant{}, nil, err
	}
	result, err := s.solved(ctx, at.snapshot, "")
	if err != nil {
		return Participant{}, nil, err
	}
	theirs := seat{at.snapshot, other}
	sight := at.sight(other.viewer()).PreviewedBy(at.me.viewer()).Until(theirs.withheld())
	if at.Status == AwaitingApproval {
		// Whether they are shown the result would say whose limit it is near.
		sight = sight.Until("The result is waiting for sign-off.")
	} else if at.me.State == Declined {
		sight = sight.Until(at.withheld())
	}
	return other.Participant, explain.New(result, sight), nil
}
