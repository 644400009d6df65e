package session

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
	"parley/engine/spec"
	"parley/engine/stance"
)

// unsent reports whether the participant has written this side and not yet submitted it.
func (m member) unsent(author string) bool {
	return m.State != Submitted && m.State != Declined && len(m.Side.Said) > 0 && m.Author == author
}

// problem puts the session together. A side that is not in says nothing, unless it is the given author's own unsent work.
func (s *snapshot) problem(author string) (*problem.Problem, error) {
	parts := decide.Parts{
		Context: s.Context, Kind: s.Kind, Pool: &decide.Pool{Table: s.table}, OutcomeRules: s.OutcomeRules, Decision: s.Decision,
		Coverage: s.Coverage,
	}
	for _, m := range s.Members {
		inStep := func(step spec.Step) bool { return step.PartyID == m.PartyID }
		if m.PartyID == "" || m.State == Declined && !slices.ContainsFunc(s.Decision.SelectionPolicy.Steps, inStep) {
			continue
		}
		said := stance.Stance{ID: m.Side.ID, Label: m.Side.Label}
		if m.State == Submitted || m.unsent(author) {
			said = m.Side
		}
		side := said.Side(s.table)
		// Two sides may give a rule the same id, and refusing the second would tell it of the first.
		for i := range side.Party.Rules {
			side.Party.Rules[i].ID = rulePrefix(len(parts.Sides)) + side.Party.Rules[i].ID
		}
		parts.Sides = append(parts.Sides, side)
	}
	p, err := decide.Assemble(parts)
	if err != nil {
		return nil, public(err)
	}
	for i, party := range p.Parties {
		for j := range party.Rules {
			party.Rules[j].ID = strings.TrimPrefix(party.Rules[j].ID, rulePrefix(i))
		}
	}
	return s.Book.Standing(p), nil
}

func rulePrefix(side int) string { return strconv.Itoa(side) + "/" }

// public keeps a fault of what everyone may see, and replaces one that might quote a side.
func public(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok && len(known.Path) > 0 && known.Path[0] != "parties" && known.Path[0] != "evidence" {
		return err
	}
	return fault.Invalidf("that does not fit what a side has sent; keep the columns and their types as they are")
}

func (s *Service) solve(ctx context.Context, at *snapshot, author string) (*solve.Result, error) {
	p, err := at.problem(author)
	if err != nil {
		return nil, err
	}
	decision, err := s.parts.Decisions.Solve(ctx, at.Account, p, decide.Run{})
	if err != nil {
		return nil, err
	}
	return decision.Result, nil
}

// solved is solve for a version that has been saved, whose result can be shared.
func (s *Service) solved(ctx context.Context, at *snapshot, author string) (*solve.Result, error) {
	key := at.key()
	if author != "" {
		key += "/" + author
	}
	return s.results.Get(ctx, key, func() (*solve.Result, error) { return s.solve(ctx, at, author) })
}
