package session

import (
	"cmp"
	"context"
	"net"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/setting"
	"parley/engine/signoff"
)

// Invitation is all that one participant needs. Whoever holds its code is that participant.
type Invitation struct {
	ParticipantID string      `json:"participant_id"`
	Label         string      `json:"label,omitempty"`
	Role          access.Role `json:"role"`
	Code          string      `json:"code"`
	DocsURL       string      `json:"docs_url"`
	// Text is three sentences that can be acted on with no web access.
	Text string `json:"invitation"`
	// JoinLine is what to paste into the app, and SSHLine into a shell if the app is served over SSH.
	JoinLine string `json:"join_line"`
	SSHLine  string `json:"ssh_line,omitempty"`
	// Lead is Text without the ways to join, and JoinURL where an agent joins if the API is served.
	Lead    string `json:"-"`
	JoinURL string `json:"-"`
}

// The ways in whose addresses go into invitations.
const (
	// HTTPAddress is a base URL, such as https://parley.example.
	HTTPAddress setting.Name = "http_address"
	// SSHAddress is a host, with a port unless that is 22.
	SSHAddress setting.Name = "ssh_address"
)

// Advertise says where a server can be reached, to every process on the database. An empty address withdraws it.
func (s *Service) Advertise(ctx context.Context, way setting.Name, address string) error {
	return s.parts.Settings.Set(ctx, access.Actor{}, way, address)
}

type addresses struct{ http, ssh string }

func (s *Service) addresses(ctx context.Context) (addresses, error) {
	http, httpErr := s.parts.Settings.Get(ctx, access.Actor{}, HTTPAddress)
	ssh, sshErr := s.parts.Settings.Get(ctx, access.Actor{}, SSHAddress)
	return addresses{http: strings.TrimRight(http, "/"), ssh: ssh}, cmp.Or(httpErr, sshErr)
}

func (s *snapshot) path() string { return "/v1/sessions/" + s.stored.ID }

func (s *snapshot) docsURL(where addresses) string { return where.http + s.path() + "/docs" }

// searchRequests puts the address in on the way out, since a server may move while a session is open.
func (s *snapshot) searchRequests(where addresses) []decide.SearchRequest {
	requests := orEmpty(slices.Clone(s.Searches))
	for i := range requests {
		requests[i].PostTo = where.http + requests[i].PostTo
	}
	return requests
}

// invite gives a participant a new code.
func (e *edit) invite(m *member, where addresses) Invitation {
	code := e.service.parts.Env.Secret("psc_")
	if e.commit.Codes == nil {
		e.commit.Codes = map[string]string{}
	}
	e.commit.Codes[m.ID] = access.Digest(code)
	invitation := Invitation{
		ParticipantID: m.ID, Label: m.Label, Role: m.Role, Code: code, DocsURL: e.docsURL(where), JoinLine: "/session join " + code,
	}
	ways := "type " + invitation.JoinLine + " in Parley"
	if where.ssh != "" {
		invitation.SSHLine = "ssh -t " + sshTarget(where.ssh) + " join " + code
		ways += ", or run " + invitation.SSHLine + " in a terminal"
	}
	if where.http != "" {
		invitation.JoinURL = where.http + e.path() + "/join"
		ways += ", or POST to " + invitation.JoinURL + " with that code as X-Session-Code"
	}
	invitation.Lead = e.opening(m) + " " + e.promise(m)
	invitation.Text = invitation.Lead + " To join, " + ways + "."
	return invitation
}

func sshTarget(address string) string {
	host, port, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return address
	case port == "22":
		return host
	}
	return "-p " + port + " " + host
}

func (s *state) opening(m *member) string {
	part := "take part in"
	switch m.Role {
	case access.Host:
		part = "host"
	case access.Observer:
		part = "observe"
	case access.Approver:
		part = "sign off"
	default:
	}
	matter := "a decision"
	if s.Context != "" {
		matter += " on “" + problem.Excerpt(strings.TrimRight(oneLine(s.Context), ".!?")) + "”"
	}
	if !s.Deadline.IsZero() {
		matter += ", by " + Moment(s.Deadline)
	}
	return oneLine(s.initiator().Name()) + " invites you, " + oneLine(m.Name()) + ", to " + part + " " + matter + "."
}

// promise says in one sentence what is kept from whom.
func (s *state) promise(m *member) string {
	readers := s.readersOf(m)
	if slices.ContainsFunc(s.Approvals, func(rule signoff.Rule) bool { return rule.PartyID == m.PartyID && rule.When == signoff.NearLimit }) {
		readers += " (your approver is told of one that a result is near)"
	}
	switch {
	case m.Role == access.Approver:
		return "You may be asked to approve or reject a result before it goes out, and are told any limit that it is near."
	case m.PartyID == "":
		return "Each side states its own limits, and you are shown only what the session's permissions allow."
	case s.Visibility.Sealed:
		return "It is sealed: you submit once, your limits are shown to " + readers + ", and the other sides learn only the pick or " +
			"“no deal”, though the pick itself can let them work out where your limit lies."
	default:
		return "You state your own limits, which are shown to " + readers + ", and Parley finds the options that fit everyone."
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
