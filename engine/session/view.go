package session

import (
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/signoff"
	"parley/engine/solve"
)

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
		author, v.sight = at.me.ID, v.sight.Until(at.unsentLine(v.Unsent))
	}
	if v.result, err = s.solved(ctx, at.snapshot, author); err != nil {
		return nil, err
	}
	v.Explained, v.Approval = explain.New(v.result, v.sight, at.cautions()...), at.approval(v.sight)
	v.History = slices.Clone(v.result.Problem.Decision.History)
	if !seesHistory(at.sight(at.me.viewer())) {
		for i := range v.History {
			v.History[i].SelectedFacts = nil
		}
	}
	return v, nil
}

func (s seat) unsentLine(unsent []string) string {
	if unsent[0] == s.me.PartyID {
		return "Your side is not submitted yet; /session submit sends it."
	}
	return "The side of " + s.names(unsent) + " is not submitted yet; /session submit NAME sends it."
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
