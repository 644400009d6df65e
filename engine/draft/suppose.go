package draft

import (
	"slices"

	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

// Suppose takes words that name no side. Facts about options replace what is known of them. Limits and wishes go to the
// only side that has a rule on the same columns, since "what if it could be $35" can only mean theirs.
func (e *Editor) Suppose(words string) error {
	read, err := e.read(e.ctx, spec.Party{ID: "whatif", Evidence: spec.Dossier{{Kind: problem.PrincipalQuote, Text: words}}})
	if err != nil {
		return err
	}
	schema := spec.SchemaOf(e.Table)
	for _, fact := range read.Facts {
		attribute, err := schema.Attribute(fact.AttributeID)
		if err != nil {
			return err
		}
		cell, err := schema.Cell(attribute, fact.Value)
		if err == nil {
			e.Table, err = options.SetFact(e.Table, fact.CandidateID, attribute, cell)
		}
		if err != nil {
			return err
		}
	}
	said, err := schema.Party(read.Party)
	if err != nil || len(read.Facts) > 0 && len(said.Rules)+len(said.Unsupported) == 0 {
		return err
	}
	p, err := e.Problem()
	if err != nil {
		return err
	}
	concerned := slices.DeleteFunc(p.Parties, func(party problem.Party) bool {
		return len(p.Parties) > 1 && !sharesColumn(party.Rules, said.Rules)
	})
	if len(concerned) != 1 || len(said.Rules) == 0 {
		return fault.Invalidf("say whose change it is or which fact, as in /whatif Ana can go up to $35, " +
			"/whatif Lotus is $22 or /whatif without Bo")
	}
	return e.ChangeSide(concerned[0].ID, stance.Change{Verb: stance.Say, Words: words})
}

func sharesColumn(rules, others []problem.Rule) bool {
	var named []string
	for _, other := range others {
		named = append(named, other.Attributes()...)
	}
	return slices.ContainsFunc(rules, func(rule problem.Rule) bool {
		return rule.Status != problem.Superseded &&
			slices.ContainsFunc(rule.Attributes(), func(id string) bool { return slices.Contains(named, id) })
	})
}
