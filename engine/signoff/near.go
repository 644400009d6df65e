package signoff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Near is one limit that an option only just meets. Money is in major units, and a duration in its attribute's unit.
type Near struct {
	AttributeID string       `json:"attribute_id"`
	Op          problem.Op   `json:"op"`
	Limit       spec.Literal `json:"limit"`
	Value       spec.Literal `json:"value"`
	Gap         spec.Literal `json:"gap"`
}

// finding is a Near with its words. From says who might see the limit then, which a later submission must not widen.
type finding struct {
	Near
	Words string             `json:"words"`
	From  []problem.Evidence `json:"from,omitempty"`
}

// near lists the limits of the rule's side that hold for an option with no more than the margin to spare.
func (r Rule) near(p *problem.Problem, option int) []finding {
	index, ok := p.Party(r.PartyID)
	if !ok {
		return nil
	}
	var found []finding
	party := p.Parties[index]
	for _, limit := range party.Rules {
		if limit.Kind != problem.Limit || !limit.Counts(p.Decision.InferencePolicy) ||
			limit.When != nil && p.Table.Evaluate(*limit.When, option, party.Timezone) != problem.True {
			continue
		}
		for _, bound := range bounds(*limit.Predicate) {
			if near, ok := r.nearBound(p.Table, option, bound); ok {
				near.From = audiences(p, party.ID, limit.EvidenceIDs)
				found = append(found, near)
			}
		}
	}
	return found
}

// audiences returns the visibility of each item that a limit was read from, and nothing else of it.
func audiences(p *problem.Problem, partyID string, evidenceIDs []string) []problem.Evidence {
	var from []problem.Evidence
	for _, item := range p.Evidence {
		if item.PartyID == partyID && slices.Contains(evidenceIDs, item.ID) {
			from = append(from, problem.Evidence{Visibility: item.Visibility, VisibleTo: item.VisibleTo})
		}
	}
	return from
}

// bounds lists the one-sided comparisons in a predicate; a range is its two ends.
func bounds(p problem.Predicate) []problem.Predicate {
	var all []problem.Predicate
	switch ends, _ := p.Value.(problem.List); {
	case p.Op == problem.Between:
		return []problem.Predicate{problem.Comparison(p.AttributeID, problem.Ge, ends[0]), problem.Comparison(p.AttributeID, problem.Le, ends[1])}
	case explain.Relation(p.Op) != "":
		return []problem.Predicate{p}
	}
	for _, part := range p.Parts {
		all = append(all, bounds(part)...)
	}
	if p.Op == problem.Not {
		for i := range all {
			all[i] = explain.WithoutNot(problem.Negation(all[i]))
		}
	}
	return all
}

func (r Rule) nearBound(table *problem.Table, option int, bound problem.Predicate) (finding, bool) {
	limit, numeric := bound.Value.(problem.Number)
	column, ok := table.Attribute(bound.AttributeID)
	if !ok || !numeric || len(r.AttributeIDs) > 0 && !slices.Contains(r.AttributeIDs, bound.AttributeID) ||
		table.Evaluate(bound, option, "") != problem.True {
		return finding{}, false
	}
	attribute := table.Attributes[column]
	value := nearestClaim(table.Cell(option, column), limit)
	gap := problem.Number{Decimal: value.Sub(limit.Decimal).Abs()}
	pct, pctErr := problem.ParseNumber(spec.TextOf(r.WithinPct))
	margin, hasMargin := r.margin(attribute)
	withinPct := pctErr == nil && gap.Shift(2).LessThanOrEqual(pct.Mul(limit.Abs()))
	if !withinPct && (!hasMargin || gap.GreaterThan(margin)) {
		return finding{}, false
	}
	distance := attribute.Format(gap, "") + " from"
	if gap.IsZero() {
		distance = "right at"
	} else if withinPct {
		distance = percent(gap.Decimal, limit.Abs()) + " from"
	}
	schema := spec.SchemaOf(table)
	return finding{
		Near: Near{attribute.ID, bound.Op, schema.Literal(attribute, limit), schema.Literal(attribute, value), schema.Literal(attribute, gap)},
		Words: fmt.Sprintf("%s is %s the limit (%s %s)",
			amount(attribute, value), distance, explain.Relation(bound.Op), attribute.Format(limit, "")),
	}, true
}

// nearestClaim is the cell's value, or of several that sources give, the one nearest the limit.
func nearestClaim(cell problem.Cell, limit problem.Number) problem.Number {
	value, known := cell.Value.(problem.Number)
	for _, claim := range cell.Values() {
		claimed, _ := claim.(problem.Number)
		if !known || claimed.Sub(limit.Decimal).Abs().LessThan(value.Sub(limit.Decimal).Abs()) {
			value, known = claimed, true
		}
	}
	return value
}

func percent(part, whole decimal.Decimal) string {
	if share := part.Shift(2).DivRound(whole, 2); !share.IsZero() {
		return share.String() + "%"
	}
	return "under 0.01%"
}

// amount names the attribute unless it is money, which speaks for itself.
func amount(attribute problem.Attribute, value problem.Number) string {
	text := attribute.Format(value, "")
	if attribute.Type == problem.TypeMoney || strings.Contains(text, attribute.Name()) {
		return text
	}
	return attribute.Name() + " " + text
}
