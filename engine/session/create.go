package session

import (
	"cmp"
	"context"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Created is a new session. Its codes and its secret are shown here and never again.
type Created struct {
	Overview
	// Codes and Invitations are by participant id. The initiator has a code and no invitation.
	Codes          map[string]string      `json:"codes"`
	Invitations    map[string]Invitation  `json:"invitations"`
	DocsURL        string                 `json:"participant_docs_url"`
	Search         *decide.Found          `json:"search"`
	SearchRequests []decide.SearchRequest `json:"search_requests"`
	WebhookSecret  string                 `json:"webhook_secret,omitempty"`
	// Diagnostics holds what was noticed about the options.
	Diagnostics []problem.Diagnostic `json:"diagnostics"`
}

// Create makes a session. The actor pays for its reading, and their user is remembered as its initiator.
func (s *Service) Create(ctx context.Context, actor access.Actor, request *Request) (*Created, error) {
	described, err := request.state()
	if err != nil {
		return nil, err
	}
	described.Account = actor
	e := s.begin(ctx, described, cmp.Or(request.Table, problem.NewTable()))
	if request.PriorSessionID != "" {
		prior := Pass{SessionID: request.PriorSessionID, Code: request.PriorSessionCode}
		history, err := s.historyOf(ctx, prior)
		if err != nil {
			return nil, err
		}
		e.Decision.History = append(e.Decision.History, history...)
	}
	made := &Created{}
	if err := e.gather(request.Candidates, made); err != nil {
		return nil, err
	}
	if err := request.fits(e.table); err != nil {
		return nil, err
	}
	if err := e.bring(request.Own); err != nil {
		return nil, err
	}
	if actor.UserID != "" {
		e.commit.Users = map[string]string{actor.UserID: e.me.ID}
	}
	return made, e.launch(request.Webhook, made)
}

// begin starts the edit that makes version 1 of a session, with its initiator as the caller.
func (s *Service) begin(ctx context.Context, first state, table *problem.Table) *edit {
	first.Secret = s.parts.Env.Secret("")
	e := &edit{ctx: ctx, service: s, pass: Pass{Actor: first.Account}, spent: newSpending()}
	e.snapshot = &snapshot{state: first, stored: Stored{ID: s.parts.Env.ID("ses_")}, table: table}
	e.me = e.initiator()
	e.log(Event{Kind: created})
	return e
}

// gather makes the first options: those given, which are the initiator's, and those that a search finds.
func (e *edit) gather(candidates []spec.Candidate, made *Created) error {
	pool, err := e.firstPool(candidates)
	if err != nil {
		return err
	}
	for i := range pool.Table.Options {
		pool.Table.Options[i].AddedBy = e.me.ID
	}
	if e.Options.Has(decide.WebSearch) {
		if made.Search, err = e.searchWeb(pool); err != nil {
			return err
		}
	}
	e.table, made.Diagnostics = pool.Table, pool.Diagnostics
	return nil
}

func (e *edit) firstPool(candidates []spec.Candidate) (*decide.Pool, error) {
	// Attributes that have no type yet are given one by the candidates, so those go in together with them.
	if len(e.table.Options)+len(e.table.Attributes) == 0 {
		return decide.CompileTable(e.Declared, candidates, e.Options.Dedupe)
	}
	pool, err := e.pool(e.table.Clone())
	if err != nil {
		return nil, err
	}
	_, err = pool.Add(candidates)
	return pool, fault.At(err, "candidates")
}

func (e *edit) searchWeb(pool *decide.Pool) (*decide.Found, error) {
	search, err := e.Options.SearchFor(e.Context, pool.Table)
	if err = cmp.Or(err, e.service.parts.Accounts.Check(e.ctx, e.Account)); err != nil {
		return nil, err
	}
	found, err := e.service.parts.Decisions.SearchWeb(e.ctx, e.Account, pool, search)
	e.charge(Charge{Payer: e.Payer, For: ForSearch}, found.Usage)
	e.log(Event{Kind: searched})
	return &found, err
}

// bring makes a draft's side the initiator's. In a sealed session it waits for them to confirm it.
func (e *edit) bring(own stance.Stance) error {
	if len(own.Said) == 0 || e.me.PartyID == "" {
		return nil
	}
	e.adopt(own)
	sent, err := e.meaning(e.me.Side)
	if !e.Visibility.Sealed {
		e.count(e.me, sent)
	}
	return err
}

// fits locates the faults of the fields that are short for parts of the decision, and of the rules for sign-off.
func (r *Request) fits(table *problem.Table) error {
	schema := decide.RuleSchema(table)
	for i, step := range r.SelectionRules {
		if _, err := schema.Step(step); err != nil {
			return fault.At(err, "selection_rules", i)
		}
	}
	for i, outcome := range r.History {
		if _, err := schema.Outcome(outcome); err != nil {
			return fault.At(err, "history", i)
		}
	}
	return fault.At(r.Approvals.CheckAttributes(table), "approvals")
}

// launch submits the initiator's opening side, gives out the codes and saves the new session.
func (e *edit) launch(hook *webhook.Hook, made *Created) error {
	env := e.service.parts.Env
	if e.Options.Has(decide.HarnessSearch) {
		search, err := e.Options.SearchFor(e.Context, e.sight(access.Viewer{}).Options(e.table))
		if err != nil {
			return err
		}
		e.Searches = []decide.SearchRequest{search.Request(e.path() + "/search-results")}
	}
	if _, err := e.problem(""); err != nil {
		return err
	}
	if e.Opening != nil {
		_, err := e.submit(e.me, *e.Opening)
		if fault.Is(err, fault.Invalid) {
			return fault.At(err, "initiator", "party")
		}
		if err != nil {
			return err
		}
	}
	if err := e.reconsider(); err != nil {
		return err
	}
	where, err := e.service.addresses(e.ctx)
	if err != nil {
		return err
	}
	e.Hook, made.WebhookSecret = hook.Register(env)
	made.Codes, made.Invitations = map[string]string{}, map[string]Invitation{}
	for i := range e.Members {
		m := &e.Members[i]
		invitation := e.invite(m, where)
		made.Codes[m.ID] = invitation.Code
		if m != e.me {
			made.Invitations[m.ID] = invitation
		}
	}
	made.Overview, made.DocsURL, made.SearchRequests = e.overview(), e.docsURL(where), e.searchRequests(where)
	made.Diagnostics = orEmpty(made.Diagnostics)
	return e.save(nil)
}
