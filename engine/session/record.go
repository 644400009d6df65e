package session

import (
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/signoff"
	"parley/engine/solve"
	"parley/engine/spec"
)

// Record is the audit record, as one participant may see it.
type Record struct {
	Overview
	Visibility access.Visibility `json:"visibility"`
	Sources    decide.Options    `json:"option_sources"`
	// SelectionPolicy has its steps only for a viewer who may see every option, since a step can name one.
	SelectionPolicy spec.SelectionPolicy `json:"selection_policy"`
	History         []spec.Outcome       `json:"history"`
	Payer           string               `json:"payer"`
	ApprovalRules   signoff.Rules        `json:"approval_rules"`
	Approvals       []signoff.Request    `json:"approvals"`
	Events          []Event              `json:"events"`
	Seen
	// Problem and FullResult are only for a viewer from whom nothing is hidden.
	Problem    spec.Problem  `json:"problem,omitzero"`
	FullResult *solve.Report `json:"full_result,omitempty"`
	// View is what the record was made from.
	View *View `json:"-"`
}

// Record returns the audit record. Being allowed it opens no side's limits.
func (s *Service) Record(ctx context.Context, pass Pass) (*Record, error) {
	v, err := s.View(ctx, pass)
	if err != nil {
		return nil, err
	}
	at := v.at
	if !v.sight.Record() {
		return nil, fault.New(fault.Forbidden, "the record of this session is not open to you; it is for %s",
			at.audience(at.Visibility.WithDefaults().Record))
	}
	events, err := s.parts.Store.Events(ctx, at.stored.ID)
	if err != nil {
		return nil, err
	}
	schema := spec.SchemaOf(at.table)
	record := &Record{
		Overview: v.Overview, Visibility: at.Visibility, Sources: at.Options, History: []spec.Outcome{}, Payer: at.Payer,
		SelectionPolicy: schema.FromDecision(v.result.Problem.Decision).SelectionPolicy,
		ApprovalRules:   orEmpty(at.Approvals), Approvals: at.Book.Requests(v.sight), Events: events, Seen: v.seen(), View: v,
	}
	if !seesEveryOption(v.sight) {
		record.SelectionPolicy.Steps = nil
	}
	for _, outcome := range v.History {
		record.History = append(record.History, schema.FromOutcome(outcome))
	}
	if v.seesAll() {
		record.Problem, record.FullResult = spec.Problem{Problem: v.result.Problem}, v.result.Report()
		record.FullResult.ContentHash = record.Result.ContentHash
	}
	return record, nil
}

func (v *View) seesAll() bool {
	hidden := func(m member) bool { return m.PartyID != "" && !v.at.reads(&m) }
	return v.sight.Result() && seesEveryOption(v.sight) && v.Explained.Complete() && !slices.ContainsFunc(v.at.Members, hidden)
}
