package problem

import "slices"

// Evaluate returns the truth of a predicate for one option. The zone is the party's, or "".
func (t *Table) Evaluate(p Predicate, option int, zone string) Truth {
	switch p.Op {
	case All:
		truth := True
		for _, part := range p.Parts {
			truth = min(truth, t.Evaluate(part, option, zone))
		}
		return truth
	case Any:
		truth := False
		for _, part := range p.Parts {
			truth = max(truth, t.Evaluate(part, option, zone))
		}
		return truth
	case Not:
		return t.Evaluate(p.Parts[0], option, zone).Not()
	default:
		attribute, ok := t.Attribute(p.AttributeID)
		if !ok {
			return Maybe
		}
		return t.Attributes[attribute].Test(t.Cell(option, attribute), p, zone)
	}
}

// Holds returns the truth of a limit for one option, whatever the limit's status. It holds when its condition is false,
// when its predicate is true, and when every cell that the predicate names is not applicable.
func (t *Table) Holds(limit Rule, option int, zone string) Truth {
	truth := t.Evaluate(*limit.Predicate, option, zone)
	if truth == Maybe && t.Inapplicable(*limit.Predicate, option) {
		return True
	}
	if limit.When != nil {
		return max(truth, t.Evaluate(*limit.When, option, zone).Not())
	}
	return truth
}

// Inapplicable reports whether every cell of the option that the predicate names is not applicable.
func (t *Table) Inapplicable(p Predicate, option int) bool {
	for comparison := range p.Comparisons() {
		attribute, ok := t.Attribute(comparison.AttributeID)
		if !ok || t.Columns[attribute].State(option) != NotApplicable {
			return false
		}
	}
	return true
}

// Test returns the truth of a comparison on one of the attribute's cells.
// On a conflicted cell it is true or false only if every claim agrees, and every number in a Range.
func (a *Attribute) Test(cell Cell, comparison Predicate, zone string) Truth {
	switch cell.State {
	case Known:
		return TruthOf(a.satisfies(cell.Value, comparison, zone))
	case Conflicted:
		var holds, fails bool
		for _, claim := range cell.Claims {
			for _, fact := range a.possibilities(claim.Value, comparison) {
				satisfied := a.satisfies(fact, comparison, zone)
				holds, fails = holds || satisfied, fails || !satisfied
			}
		}
		if holds == fails {
			return Maybe
		}
		return TruthOf(holds)
	default:
		return Maybe
	}
}

func (a *Attribute) satisfies(fact Value, comparison Predicate, zone string) bool {
	operand := comparison.Value
	switch comparison.Op {
	case Eq, In:
		if days, ok := operand.(Weekdays); ok {
			return daysTouched(fact, Zone(days.Zone, zone, a.Timezone))&^days.mask() == 0
		}
		return a.among(fact, operand, zone)
	case Ne, NotIn:
		if days, ok := operand.(Weekdays); ok {
			return daysTouched(fact, Zone(days.Zone, zone, a.Timezone))&days.mask() == 0
		}
		return !a.among(fact, operand, zone)
	case Lt:
		return a.order(fact, operand, zone) < 0
	case Le:
		return a.order(fact, operand, zone) <= 0
	case Gt:
		return a.order(fact, operand, zone) > 0
	case Ge:
		return a.order(fact, operand, zone) >= 0
	case Between:
		ends, _ := operand.(List)
		return len(ends) == 2 && a.order(fact, ends[0], zone) >= 0 && a.order(fact, ends[1], zone) <= 0
	case ContainsAll, ContainsAny, ContainsNone:
		held, _ := fact.(Set)
		named, _ := operand.(Set)
		if comparison.Op == ContainsAll {
			return named.within(held)
		}
		return slices.ContainsFunc(named, held.Has) == (comparison.Op == ContainsAny)
	case Within:
		within, _ := a.meets(fact, operand, zone)
		return within
	case Overlaps, Avoids:
		_, overlaps := a.meets(fact, operand, zone)
		return overlaps == (comparison.Op == Overlaps)
	default:
		return false
	}
}

// among reports whether the fact is the operand, or one of them if it is a list.
func (a *Attribute) among(fact, operand Value, zone string) bool {
	switch operand := operand.(type) {
	case List:
		return slices.ContainsFunc(operand, func(item Value) bool { return a.among(fact, item, zone) })
	case Instant:
		return a.order(fact, operand, zone) == 0
	case Interval:
		place := Zone(zone, a.Timezone)
		return spanOf(fact, place).equal(spanOf(operand, place))
	default:
		return Equal(fact, operand)
	}
}

// order compares a fact with an operand. Against a bare date, every moment of that day is equal to it.
func (a *Attribute) order(fact, operand Value, zone string) int {
	if !a.Type.Temporal() {
		return Compare(fact, operand)
	}
	place := Zone(zone, a.Timezone)
	start, bound := StartOf(fact), StartOf(operand)
	if bound.DateOnly {
		return start.date(place).Compare(bound.Time)
	}
	return start.In(place).Compare(bound.Time)
}
