package signoff

import (
	"slices"
	"time"

	"parley/engine/access"
	"parley/engine/problem"
)

// Request asks one approver about one option. The fields that a viewer may not see are left empty.
type Request struct {
	ID          string `json:"approval_id"`
	RuleID      string `json:"rule_id"`
	Label       string `json:"label,omitempty"`
	Approver    string `json:"approver"`
	PartyID     string `json:"party_id"`
	CandidateID string `json:"candidate_id,omitempty"`
	Status      Status `json:"status"`
	Reason      string `json:"reason,omitempty"`
	Near        []Near `json:"near,omitempty"`
	// Note is what the approver wrote with their answer.
	Note       string    `json:"note,omitempty"`
	AskedAt    time.Time `json:"asked_at"`
	AnsweredAt time.Time `json:"answered_at,omitzero"`
}

// Requests lists every request as it may be seen.
func (b Book) Requests(sight access.Sight) []Request {
	requests := make([]Request, len(b))
	for i, e := range b {
		requests[i] = e.seen(sight)
	}
	return requests
}

// Concerns reports whether the viewer is the request's approver, or the side that it is about.
func (r Request) Concerns(viewer access.Viewer) bool {
	return r.Approver == viewer.ParticipantID || r.PartyID == viewer.PartyID
}

// Involves reports whether a request about the result as it stands concerns the viewer.
func (b Book) Involves(viewer access.Viewer) bool {
	return slices.ContainsFunc(b, func(e entry) bool { return e.Current && e.Concerns(viewer) })
}

// Awaits reports whether a request waits for the approver.
func (b Book) Awaits(approver string) bool {
	return slices.ContainsFunc(b, func(e entry) bool { return e.Status == Pending && e.Approver == approver })
}

// PutTo returns the ids of the options that an approver has been asked about.
func (b Book) PutTo(approver string) map[string]bool {
	ids := map[string]bool{}
	for _, e := range b {
		if e.Approver == approver {
			ids[e.CandidateID] = true
		}
	}
	return ids
}

// rejectedOptions lists the ids of the options that were rejected in some requests.
func rejectedOptions(requests []Request) []string {
	ids := []string{}
	for _, request := range requests {
		if request.Status == Rejected && request.CandidateID != "" && !slices.Contains(ids, request.CandidateID) {
			ids = append(ids, request.CandidateID)
		}
	}
	return ids
}

// seen shows an approver the limits that they are asked about, unless the side kept those from everyone.
func (e entry) seen(sight access.Sight) Request {
	request := e.Request
	request.Reason, request.Note = "", ""
	// Which option it is would be the result, to someone who may not see that yet.
	named := sight.Option(e.Option) && (sight.Result() || e.Concerns(sight.Viewer()))
	if !named {
		request.CandidateID, e.Option = "", problem.Option{Label: "Another option"}
	}
	if sight.Viewer().ParticipantID == e.Approver {
		sight = watching(sight, []string{e.PartyID})
	}
	if !sight.Limits(e.PartyID) {
		return request
	}
	open := slices.DeleteFunc(slices.Clone(e.Findings), func(found finding) bool { return !named || !sight.Limits(e.PartyID, found.From...) })
	for _, found := range open {
		request.Near = append(request.Near, found.Near)
	}
	request.Reason = reason(e.Option.Name(), open, "it needs sign-off")
	if named && len(open) == len(e.Findings) {
		request.Reason, request.Note = e.Reason, e.Note
	}
	return request
}

// watching opens the limits of some sides to the approver whose own sight this is. The grant does not name the approver,
// whose id may be that of a group.
func watching(sight access.Sight, partyIDs []string) access.Sight {
	return sight.Granted(access.Grant{To: access.EveryoneGroup, See: []access.Subject{access.SeeLimits}, Of: partyIDs})
}
