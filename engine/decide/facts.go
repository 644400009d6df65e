package decide

import (
	"cmp"
	"fmt"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/spec"
)

// bindFact returns the cell that a fact states, with its quote and its evidence on each claim.
func bindFact(schema spec.Schema, fact spec.Fact) (problem.Attribute, problem.Cell, error) {
	a, err := schema.Attribute(fact.AttributeID)
	if err != nil {
		return a, problem.Cell{}, fault.At(err, "attribute_id")
	}
	if fact.Value == nil {
		return a, problem.Cell{}, fault.At(fault.Invalidf("a fact needs a value; null says that it is unknown"), "value")
	}
	cell, err := schema.Cell(a, fact.Value)
	claims := claimsOf(cell)
	if err != nil || len(claims) == 0 {
		return a, cell, fault.At(err, "value")
	}
	for i := range claims {
		claims[i].Quote = cmp.Or(claims[i].Quote, fact.Quote)
		claims[i].EvidenceID = cmp.Or(fact.EvidenceID, claims[i].EvidenceID)
	}
	return a, problem.ClaimedCell(claims...), nil
}

// claimsOf returns a copy of all that is said of a cell.
func claimsOf(cell problem.Cell) []problem.Claim {
	if cell.State == problem.Known && len(cell.Claims) == 0 {
		return []problem.Claim{{Value: cell.Value}}
	}
	return slices.Clone(cell.Claims)
}

// joined returns the cell that holds what both say. A value wins over not applicable, which wins over unknown.
func joined(a, b problem.Cell) problem.Cell {
	claims := claimsOf(a)
	for _, claim := range claimsOf(b) {
		if !slices.ContainsFunc(claims, func(held problem.Claim) bool {
			return problem.Equal(held.Value, claim.Value) && held.Quote == claim.Quote && held.EvidenceID == claim.EvidenceID
		}) {
			claims = append(claims, claim)
		}
	}
	if len(claims) == 0 {
		return problem.Cell{State: max(a.State, b.State)}
	}
	return problem.ClaimedCell(claims...)
}

// borneOut drops the claims that their own quotes do not bear out, with a diagnostic for each.
func borneOut(a problem.Attribute, optionID string, cell problem.Cell) (problem.Cell, []problem.Diagnostic) {
	var kept []problem.Claim
	var diagnostics []problem.Diagnostic
	for _, claim := range cell.Claims {
		if claim.Quote != "" {
			if diagnostic, failed := quote.Check(a, claim.Value, claim.Quote); failed {
				diagnostic.CandidateID, diagnostic.AttributeID, diagnostic.EvidenceID = optionID, a.ID, claim.EvidenceID
				diagnostics = append(diagnostics, diagnostic)
				continue
			}
		}
		kept = append(kept, claim)
	}
	if len(diagnostics) == 0 {
		return cell, nil
	}
	return problem.ClaimedCell(kept...), diagnostics
}

// checkQuotes holds the facts of the options from first on to their quotes.
func checkQuotes(table *problem.Table, first int) []problem.Diagnostic {
	var diagnostics []problem.Diagnostic
	for i, column := range table.Columns {
		for _, option := range column.Claimed() {
			if option >= first {
				cell, failed := borneOut(table.Attributes[i], table.Options[option].ID, column.Cell(option))
				column.Set(option, cell)
				diagnostics = append(diagnostics, failed...)
			}
		}
	}
	return diagnostics
}

// fill returns the table with the sides' facts in its unknown cells. Sides that disagree make a cell conflicted, so
// their order does not matter. A fact about an option or an attribute that has since gone is passed over.
func fill(table *problem.Table, sides []Side) (*problem.Table, []problem.Diagnostic, error) {
	if !slices.ContainsFunc(sides, func(side Side) bool { return len(side.Facts) > 0 }) {
		return table, nil, nil
	}
	filled, options, schema := table.Clone(), table.OptionIndex(), spec.SchemaOf(table)
	var diagnostics []problem.Diagnostic
	for _, side := range sides {
		for _, fact := range side.Facts {
			option, hasOption := options[fact.CandidateID]
			attribute, hasAttribute := table.Attribute(fact.AttributeID)
			if !hasOption || !hasAttribute {
				continue
			}
			a, stated, err := bindFact(schema, fact)
			if err != nil {
				return nil, nil, err
			}
			stated, noticed := borneOut(a, fact.CandidateID, stated)
			if held := table.Cell(option, attribute); held.State == problem.Unknown {
				filled.Set(option, attribute, joined(filled.Cell(option, attribute), stated))
			} else if stated.State != problem.Unknown && !sameCell(held, stated) {
				noticed = append(noticed, problem.Diagnostic{
					Code: codeFactIgnored, CandidateID: fact.CandidateID, AttributeID: a.ID, EvidenceID: fact.EvidenceID,
					Message: fmt.Sprintf("%s of %s stays %s: evidence says %s, but it only fills facts that are unknown",
						a.Name(), table.Options[option].Name(), a.FormatCell(held, ""), a.FormatCell(stated, "")),
				})
			}
			for _, diagnostic := range noticed {
				diagnostic.PartyID = side.Party.ID
				diagnostics = append(diagnostics, diagnostic)
			}
		}
	}
	widenDomains(filled, 0)
	return filled, diagnostics, nil
}

// sameCell reports whether two cells say the same, whoever says it.
func sameCell(a, b problem.Cell) bool {
	covers := func(these, those []problem.Claim) bool {
		return !slices.ContainsFunc(these, func(claim problem.Claim) bool {
			return !slices.ContainsFunc(those, func(other problem.Claim) bool { return problem.Equal(claim.Value, other.Value) })
		})
	}
	if a.State == problem.Known && b.State == problem.Known {
		return problem.Equal(a.Value, b.Value)
	}
	return a.State == b.State && covers(a.Claims, b.Claims) && covers(b.Claims, a.Claims)
}
