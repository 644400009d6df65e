package decide

import (
	"cmp"
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/spec"
)

// ReadSteps reads selection steps from words such as "fairest hours, then cheapest".
func ReadSteps(words string, table *problem.Table, parties []problem.Party) ([]spec.Step, error) {
	read, err := side.ReadSteps(words, table, parties)
	steps := make([]spec.Step, len(read))
	for i, step := range read {
		steps[i] = spec.SchemaOf(table).FromStep(step)
	}
	return steps, err
}

// ReadOutcomeRules reads limits that bind everyone. Nobody could be asked what such a rule meant, so words that are
// not plainly limits are refused.
func (s *Service) ReadOutcomeRules(
	ctx context.Context, actor access.Actor, words, about string, table *problem.Table,
) ([]spec.Rule, billing.Usage, error) {
	read, err := s.CompileSide(ctx, actor, SideRequest{Context: about, Pool: &Pool{Table: table}, Party: spec.Party{
		ID: "rule", Evidence: spec.Dossier{{Kind: problem.Instruction, Text: words}},
	}})
	if err != nil {
		return nil, billing.Usage{}, err
	}
	rules, err := plainLimits(read, words)
	return rules, read.Usage, err
}

func plainLimits(read Side, words string) ([]spec.Rule, error) {
	refuse := func(text, reason string) error {
		return fault.Invalidf("%q can't be a rule for everyone: %s", problem.Excerpt(cmp.Or(text, words)), reason)
	}
	rules := read.Party.Rules
	switch {
	case len(read.Party.Unsupported) > 0:
		return nil, refuse(read.Party.Unsupported[0].Text, read.Party.Unsupported[0].Reason)
	case len(rules) == 0:
		return nil, refuse(words, "it states no limit")
	}
	for i, rule := range rules {
		switch {
		case rule.Kind != problem.Limit:
			return nil, refuse(rule.Quote, `it is a preference; say "must", or give it to a side`)
		case rule.Status == problem.Hypothesis:
			return nil, refuse(rule.Quote, cmp.Or(rule.Doubt, "its meaning is in doubt"))
		}
		rules[i].ID, rules[i].EvidenceIDs = "", nil
	}
	return rules, nil
}
