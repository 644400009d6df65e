// Package signoff holds a result back until a named person has approved it. A Book keeps the requests of one decision,
// in a session or out of one; Service is sign-off for a decision that was made in one call.
package signoff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/wire"
)

// When says which results a rule holds back.
type When string

// The choices; "" is NearLimit.
const (
	NearLimit When = "near_limit"
	Always    When = "always"
)

// Rule asks for an approver's sign-off on behalf of one side.
type Rule struct {
	ID       string `json:"rule_id,omitempty"`
	PartyID  string `json:"party_id"`
	Approver string `json:"approver"`
	When     When   `json:"when,omitempty"`
	// An option is near a limit within either margin: a percentage of the limit, or an amount in the attribute's unit.
	WithinPct    spec.Literal `json:"within_pct,omitzero"`
	Within       spec.Literal `json:"within,omitzero"`
	AttributeIDs []string     `json:"attribute_ids,omitempty"`
	Label        string       `json:"label,omitempty"`
}

// Rules is the rules of one decision.
type Rules []Rule

const (
	mostRules  = 100
	defaultPct = "5"
)

// Checked returns the rules with their defaults filled in, or refuses one that names no side or could never match.
func (r Rules) Checked(partyIDs []string) (Rules, error) {
	if len(r) > mostRules {
		return nil, fault.Invalidf("there may be at most %d approval rules", mostRules)
	}
	checked := make(Rules, len(r))
	for i, rule := range r {
		rule.ID, rule.When = cmp.Or(rule.ID, fmt.Sprintf("approval.r%d", i+1)), cmp.Or(rule.When, NearLimit)
		if rule.When == NearLimit && !given(rule.WithinPct) && !given(rule.Within) {
			rule.WithinPct = spec.Literal(defaultPct)
		}
		if slices.ContainsFunc(checked[:i], func(other Rule) bool { return other.ID == rule.ID }) {
			return nil, fault.At(spec.Repeated("rule", rule.ID), i, "rule_id")
		}
		if err := rule.check(partyIDs); err != nil {
			return nil, fault.At(err, i)
		}
		checked[i] = rule
	}
	return checked, nil
}

func (r Rule) check(partyIDs []string) error {
	pct, pctErr := problem.ParseNumber(spec.TextOf(r.WithinPct))
	fits := func(t problem.Type) bool {
		margin, ok := r.margin(problem.Attribute{Type: t})
		return ok && !margin.IsNegative()
	}
	switch {
	case !slices.Contains(partyIDs, r.PartyID):
		return fault.At(spec.Unknown("party", r.PartyID, partyIDs), "party_id")
	case strings.TrimSpace(r.Approver) == "":
		return fault.At(fault.Invalidf("an approval rule needs an approver"), "approver")
	case given(r.WithinPct) && (pctErr != nil || pct.IsNegative()):
		return fault.At(fault.Invalidf("a margin is a number that is not negative"), "within_pct")
	case given(r.Within) && !fits(problem.TypeMoney) && !fits(problem.TypeDuration):
		return fault.At(fault.Invalidf("a margin is a number that is not negative"), "within")
	}
	return fault.At(wire.OneOf(r.When, NearLimit, Always), "when")
}

// CheckAttributes refuses a rule that watches an attribute which the table lacks, or which holds no numbers.
func (r Rules) CheckAttributes(table *problem.Table) error {
	for i, rule := range r {
		for j, id := range rule.AttributeIDs {
			attribute, err := spec.SchemaOf(table).Attribute(id)
			if err == nil && !attribute.Type.Numeric() {
				err = fault.Invalidf("%s is of type %s, and only a number can be near a limit", id, attribute.Type)
			}
			if err != nil {
				return fault.At(err, i, "attribute_ids", j)
			}
		}
	}
	return nil
}

// Words says when the rule asks for sign-off, to follow "signs off".
func (r Rule) Words() string {
	if r.When == Always {
		return "every result"
	}
	var margins []string
	if given(r.WithinPct) {
		margins = append(margins, spec.TextOf(r.WithinPct)+"%")
	}
	if given(r.Within) {
		margins = append(margins, spec.TextOf(r.Within))
	}
	return "a result within " + strings.Join(margins, " or ") + " of a limit"
}

// margin is the absolute margin in the terms of an attribute. One that is written with a unit fits only its own kind.
func (r Rule) margin(attribute problem.Attribute) (decimal.Decimal, bool) {
	if !given(r.Within) {
		return decimal.Zero, false
	}
	if bare, err := problem.ParseNumber(spec.TextOf(r.Within)); err == nil {
		if attribute.Type == problem.TypeDuration {
			bare = bare.Mul(attribute.TimeUnit().Size)
		}
		return bare, true
	}
	value, _ := attribute.Parse(spec.TextOf(r.Within))
	number, ok := value.(problem.Number)
	return number.Decimal, ok
}

func given(literal spec.Literal) bool { return len(literal) > 0 && literal.Kind() != 'n' }
