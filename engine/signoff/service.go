package signoff

import (
	"cmp"
	"context"
	"encoding/json"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/webhook"
)

// Store keeps the one-call decisions that needed sign-off.
type Store interface {
	// LoadDecision returns version 0 if there is none.
	LoadDecision(ctx context.Context, id string) (Stored, error)
	// SaveDecision fails with fault.Conflict unless the stored version is the one before. The problem never changes.
	SaveDecision(ctx context.Context, decision Stored, events []webhook.Payload, notices []webhook.Notice) error
}

// Stored is a decision as the store keeps it.
type Stored struct {
	ID, UserID    string
	Version       int64
	Body, Problem []byte
}

// held is the body of a stored decision.
type held struct {
	Account    access.Actor      `json:"account"`
	Rules      Rules             `json:"rules"`
	Visibility access.Visibility `json:"visibility"`
	// Approvers gives the approver of each code, by its digest.
	Approvers map[string]string `json:"approvers"`
	Hook      *webhook.Target   `json:"webhook,omitempty"`
	Book      Book              `json:"book"`
}

// Service is sign-off for decisions that are made in one call. It is safe for concurrent use.
type Service struct {
	store     Store
	decisions *decide.Service
	env       env.Env
}

// New returns the service.
func New(store Store, decisions *decide.Service, env env.Env) *Service {
	return &Service{store: store, decisions: decisions, env: env}
}

// Call is a request for a decision that may need sign-off.
type Call struct {
	decide.Request
	Approvals Rules         `json:"approvals,omitzero"`
	Webhook   *webhook.Hook `json:"webhook,omitempty"`
}

// checked returns the call's rules with their defaults filled in, having refused what is wrong with its sign-off.
func (c *Call) checked() (Rules, error) {
	partyIDs := make([]string, len(c.Parties))
	for i, party := range c.Parties {
		partyIDs[i] = party.ID
	}
	rules, err := c.Approvals.Checked(partyIDs)
	approvers := make([]access.Viewer, len(rules))
	for i, rule := range rules {
		approvers[i] = access.Viewer{ParticipantID: rule.Approver, Role: access.Approver}
	}
	return rules, cmp.Or(fault.At(err, "approvals"), fault.At(c.Webhook.Check(), "webhook"), c.CheckAudiences(approvers...))
}

// Ticket says whether a decision needs sign-off, and how to get it. Its codes and its secret are shown only here.
type Ticket struct {
	Status        Status            `json:"status"`
	DecisionID    string            `json:"decision_id,omitempty"`
	Requests      []Request         `json:"requests,omitempty"`
	ApproverCodes map[string]string `json:"approver_codes,omitempty"`
	AnswerWith    string            `json:"answer_with,omitempty"`
	WebhookSecret string            `json:"webhook_secret,omitempty"`
}

// Report is the JSON of a decision with its ticket.
type Report struct {
	decide.Report
	Approval *Ticket `json:"approval,omitempty"`
}

// Decide makes a decision and checks it against the call's rules. The ticket is nil for a call that sent no approvals.
func (s *Service) Decide(ctx context.Context, actor access.Actor, call *Call, run decide.Run) (*decide.Decision, *Ticket, error) {
	rules, err := call.checked()
	if err != nil {
		return nil, nil, err
	}
	decision, err := s.decisions.Decide(ctx, actor, &call.Request, run)
	if err != nil || call.Approvals == nil {
		return decision, nil, err
	}
	p := decision.Result.Problem
	if err := rules.CheckAttributes(p.Table); err != nil {
		return nil, nil, fault.At(err, "approvals")
	}
	h := held{Account: actor, Rules: rules, Visibility: *cmp.Or(call.Visibility, &access.Visibility{})}
	if !h.Book.Review(rules, p, Outgoing(decision.Result), s.env) {
		return decision, &Ticket{Status: NotNeeded}, nil
	}
	ticket, err := s.hold(ctx, h, p, call.Webhook)
	return decision, ticket, err
}

// hold gives every approver a code, since a reject may raise a request for any of them.
func (s *Service) hold(ctx context.Context, h held, p *problem.Problem, hook *webhook.Hook) (*Ticket, error) {
	ticket := &Ticket{
		Status: Pending, DecisionID: s.env.ID("dec_"), Requests: h.Book.Requests(access.Everything()), ApproverCodes: map[string]string{},
	}
	ticket.AnswerWith = "POST /v1/approvals/" + ticket.DecisionID + `/{approval_id} with the header X-Approval-Code and ` +
		`{"decision": "approve"} or {"decision": "reject"}`
	h.Approvers = map[string]string{}
	for _, rule := range h.Rules {
		if ticket.ApproverCodes[rule.Approver] == "" {
			code := s.env.Secret("psa_")
			ticket.ApproverCodes[rule.Approver], h.Approvers[access.Digest(code)] = code, rule.Approver
		}
	}
	h.Hook, ticket.WebhookSecret = hook.Register(s.env)
	encoded, err := spec.Problem{Problem: p}.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return ticket, s.save(ctx, Stored{ID: ticket.DecisionID, UserID: h.Account.UserID, Problem: encoded}, h, "", webhook.AwaitingApproval)
}

func (s *Service) save(ctx context.Context, stored Stored, h held, actor string, events ...webhook.Event) (err error) {
	if stored.Body, err = json.Marshal(h); err != nil {
		return err
	}
	stored.Version++
	status := webhook.Decided
	if h.Book.Status() == Pending {
		status = webhook.AwaitingApproval
	}
	payloads := make([]webhook.Payload, len(events))
	for i, event := range events {
		payloads[i] = webhook.Payload{Event: event, DecisionID: stored.ID, Status: string(status), At: s.env.Now().UTC(), Actor: actor}
	}
	return s.store.SaveDecision(ctx, stored, payloads, h.Hook.Notices(payloads...))
}

// opened is a stored decision as it was when one approver came to it.
type opened struct {
	held
	stored   Stored
	approver string
	problem  *problem.Problem
}

func (s *Service) open(ctx context.Context, decisionID, code string) (*opened, error) {
	stored, err := s.store.LoadDecision(ctx, decisionID)
	switch {
	case err != nil:
		return nil, err
	case stored.Version == 0:
		return nil, fault.New(fault.NotFound, "no decision that needed sign-off has the id %q", problem.Excerpt(decisionID))
	case code == "":
		return nil, fault.New(fault.Unauthenticated, "this needs the approver's code, which starts with psa_")
	}
	o := &opened{stored: stored}
	if err := json.Unmarshal(stored.Body, &o.held); err != nil {
		return nil, err
	}
	if o.approver = o.Approvers[access.Digest(code)]; o.approver == "" {
		return nil, fault.New(fault.Forbidden, "that is not an approver's code for this decision; check that it was copied whole")
	}
	var p spec.Problem
	err = p.UnmarshalJSON(stored.Problem)
	o.problem = p.Problem
	return o, err
}

func (s *Service) solve(ctx context.Context, o *opened) (*solve.Result, error) {
	decision, err := s.decisions.Solve(ctx, o.Account, o.Book.Standing(o.problem), decide.Run{})
	if err != nil {
		return nil, err
	}
	return decision.Result, nil
}

// Get returns a decision as it stands, for the approver whose code is given.
func (s *Service) Get(ctx context.Context, decisionID, code string) (*Standing, error) {
	o, err := s.open(ctx, decisionID, code)
	if err != nil {
		return nil, err
	}
	result, err := s.solve(ctx, o)
	if err != nil {
		return nil, err
	}
	return o.standing(result), nil
}

// Answer records an approver's reply. A reject removes the option and decides again, which can raise a new request.
func (s *Service) Answer(ctx context.Context, decisionID, approvalID, code string, answer Answer) (*Standing, error) {
	// Only another answer can get in between, and a request is answered once, so this ends.
	for {
		o, err := s.open(ctx, decisionID, code)
		if err != nil {
			return nil, err
		}
		if err := o.Book.Answer(approvalID, o.approver, answer, s.env.Now()); err != nil {
			return nil, err
		}
		result, err := s.solve(ctx, o)
		if err != nil {
			return nil, err
		}
		events := []webhook.Event{answer.Event()}
		if o.Book.Review(o.Rules, result.Problem, Outgoing(result), s.env) {
			events = append(events, webhook.AwaitingApproval)
		} else if o.Book.Status() != Pending {
			events = append(events, webhook.Decided)
		}
		if err := s.save(ctx, o.stored, o.held, o.approver, events...); !fault.Is(err, fault.Conflict) {
			return o.standing(result), err
		}
	}
}
