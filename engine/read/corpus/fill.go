package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/table"
)

// refusal is a statement that its quote does not bear out.
type refusal struct {
	statement
	objection problem.Diagnostic
}

// fill types a column's statements and puts those that their quotes bear out into the table.
func (r *reader) fill(c *column) error {
	if len(c.statements) == 0 {
		return nil
	}
	_, declared := r.Table.Attribute(c.ID)
	// Evidence is held to its basis. Whoever makes the table themselves wants a yearly price restated.
	restates := r.EvidenceID == "" && (r.Typed || !declared)
	at, err := r.attributeFor(c)
	if err != nil {
		return err
	}
	attribute := r.Table.Attributes[at]
	claims := map[int][]problem.Claim{}
	var quotes []string
	var refused []refusal
	for _, said := range c.statements {
		cell, err := r.parse(&r.Table.Attributes[at], said.raw.Text)
		// A price is checked even where it can't be a value, since the check says why more exactly.
		if value := cmp.Or(said.price, cell.Value); value != nil && attribute.Type.Numeric() {
			objection, failed := quote.Check(attribute, value, said.quote)
			if failed && (objection.Code != quote.BasisMismatch || err != nil || !restates) {
				refused = append(refused, refusal{said, objection})
				continue
			}
			if failed {
				r.report(said.option, problem.Diagnostic{Code: table.Assumed, AttributeID: attribute.ID, Message: fmt.Sprintf("%q is restated as %s %s",
					problem.Excerpt(said.quote), attribute.FormatCell(cell, ""), quote.Basis(attribute.PriceBasis))})
			}
		}
		if err != nil {
			r.unread(said.option, said.quote, err.Error())
		}
		if claimed(cell) == nil {
			r.Table.Set(said.option, at, cell)
			continue
		}
		claims[said.option] = withClaim(claims[said.option], problem.Claim{Value: claimed(cell), Quote: said.quote, EvidenceID: r.EvidenceID})
		quotes = append(quotes, said.quote)
	}
	for option, made := range claims {
		r.Table.Set(option, at, problem.ClaimedCell(made...))
	}
	for _, one := range refused {
		if len(claims[one.option]) > 0 {
			r.unread(one.option, one.quote, "other words give its "+attribute.Name())
		} else {
			r.report(one.option, one.objection)
		}
	}
	if mixed, found := quote.MixedBasis(attribute, quotes); found {
		r.Diagnostics = append(r.Diagnostics, mixed)
	}
	return nil
}

// withClaim adds a claim. Members of a set add up, where two values of any other type conflict.
func withClaim(claims []problem.Claim, claim problem.Claim) []problem.Claim {
	members, isSet := claim.Value.(problem.Set)
	if !isSet || len(claims) == 0 {
		return append(claims, claim)
	}
	held, _ := claims[0].Value.(problem.Set)
	claim.Value = problem.NewSet(slices.Concat(held, members))
	for i := range claims {
		claims[i].Value = claim.Value
	}
	return append(claims, claim)
}

// attributeFor returns the index of the column's attribute, which it infers if the column is new.
func (r *reader) attributeFor(c *column) (int, error) {
	if at, exists := r.Table.Attribute(c.ID); exists {
		return at, nil
	}
	raws := make([]table.Raw, len(c.statements))
	for i, said := range c.statements {
		raws[i] = said.raw
	}
	inferred, err := table.Infer(c.ID, raws)
	if err != nil {
		return 0, err
	}
	return r.Table.AddAttribute(inferred.Attribute), nil
}

// parse reads a value of the attribute. Where columns may be made, one is an integer only until someone has a fraction for it.
func (r *reader) parse(attribute *problem.Attribute, written string) (problem.Cell, error) {
	cell, err := table.ParseCell(*attribute, written, r.Zone)
	if err != nil && r.NewColumns && attribute.Type == problem.TypeInteger && attribute.Role != problem.PriceLevel {
		wider := *attribute
		wider.Type = problem.TypeDecimal
		if cell, err = table.ParseCell(wider, written, r.Zone); err == nil {
			*attribute = wider
		}
	}
	return cell, err
}

// claimed returns the one thing that a cell which was read from one text says: its value, its range, or nil.
func claimed(cell problem.Cell) problem.Value {
	if cell.Ranged() {
		return cell.Claims[0].Value
	}
	return cell.Value
}
