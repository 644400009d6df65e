package stance

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/problem"
)

// edges says which ends of an attribute's range a comparison fixes.
type edges uint8

const (
	lower edges = 1 << iota
	upper
	// days is the choice of weekdays, which stands apart from the hours of the day.
	days
)

// supersede retires those of the first count rules that a newer one restates.
func (f *folded) supersede(count int, newer problem.Rule) {
	for i := range count {
		old := &f.party.Rules[i]
		switch {
		case old.Status == problem.Superseded || (old.Kind == problem.Limit) != (newer.Kind == problem.Limit):
		case f.meaning(*old) == f.meaning(newer):
			old.Status = problem.Superseded
		case !simple(*old) || !simple(newer) || subject(*old) != subject(newer):
		case f.meaning(problem.Rule{When: old.When}) != f.meaning(problem.Rule{When: newer.When}):
		case old.Predicate == nil || newer.Predicate == nil:
			// A direction, a target or an order replaces another, or a wish for one value; "ideally under $30" stands beside it.
			if wish := cmp.Or(old.Predicate, newer.Predicate); wish == nil || edgesOf(*wish) == lower|upper && !isWindow(*wish) {
				old.Status = problem.Superseded
			}
		default:
			narrow(old, *newer.Predicate)
		}
	}
}

func (f *folded) meaning(rule problem.Rule) string { return markOf(f.schema.FromRule(rule)) }

// simple reports whether a rule is about one attribute, in one comparison at most.
func simple(rule problem.Rule) bool {
	return rule.Kind != problem.Score && (rule.Predicate == nil || !rule.Predicate.Op.Connective())
}

func subject(rule problem.Rule) string {
	if rule.Predicate != nil {
		return rule.Predicate.AttributeID
	}
	return rule.AttributeID
}

// narrow takes from an old rule what a newer comparison on the same attribute says otherwise. A range keeps the end that
// was not restated.
func narrow(old *problem.Rule, newer problem.Predicate) {
	was, now := edgesOf(*old.Predicate), edgesOf(newer)
	ends, isRange := old.Predicate.Value.(problem.List)
	isRange = isRange && old.Predicate.Op == problem.Between
	switch {
	case isRange && now == upper:
		old.Predicate = new(problem.Comparison(newer.AttributeID, problem.Ge, ends[0]))
	case isRange && now == lower:
		old.Predicate = new(problem.Comparison(newer.AttributeID, problem.Le, ends[1]))
	case was == lower|upper && now != was && isWindow(newer):
		// "From 9 to 5" and then "not before 10" both hold.
	case was&now != 0 || reverses(*old.Predicate, newer):
		old.Status = problem.Superseded
	}
}

func isWindow(p problem.Predicate) bool {
	_, ok := p.Value.(problem.TimeOfDay)
	return ok
}

// edgesOf is 0 for a comparison that only rules something out, since several of those stand together.
func edgesOf(p problem.Predicate) edges {
	if window, ok := p.Value.(problem.TimeOfDay); ok {
		return windowEdges(p.Op, window)
	}
	_, weekdays := p.Value.(problem.Weekdays)
	switch p.Op {
	case problem.Lt, problem.Le:
		return upper
	case problem.Gt, problem.Ge:
		return lower
	case problem.Eq, problem.In, problem.Between:
		if weekdays {
			return days
		}
		return lower | upper
	default:
		return 0
	}
}

func windowEdges(op problem.Op, window problem.TimeOfDay) edges {
	fromMidnight, toMidnight := window.From == 0, window.To%(24*time.Hour) == 0
	switch {
	case op == problem.Within && fromMidnight, op == problem.Avoids && toMidnight:
		return upper
	case op == problem.Within && toMidnight, op == problem.Avoids && fromMidnight:
		return lower
	case op == problem.Within:
		return lower | upper
	}
	return 0
}

// reverses reports whether one comparison refuses just what the other asks for: "only Thai", and then "no Thai".
func reverses(a, b problem.Predicate) bool {
	refuses := func(p problem.Predicate) bool {
		return p.Op == problem.Ne || p.Op == problem.NotIn || p.Op == problem.ContainsNone || p.Op == problem.Avoids
	}
	if refuses(a) == refuses(b) {
		return false
	}
	if refuses(a) {
		a, b = b, a
	}
	asked, refused := members(a.Value), members(b.Value)
	return len(asked) > 0 && (a.Op == problem.Eq || a.Op == problem.In || a.Op == problem.ContainsAll || a.Op == problem.ContainsAny) &&
		!slices.ContainsFunc(asked, func(key string) bool { return !slices.Contains(refused, key) })
}

func members(operand problem.Value) []string {
	var keys []string
	switch operand := operand.(type) {
	case problem.List:
		for _, value := range operand {
			keys = append(keys, problem.Key(value))
		}
	case problem.Set:
		for _, member := range operand {
			keys = append(keys, problem.Fold(member))
		}
	case problem.Weekdays:
		for _, day := range operand.Days {
			keys = append(keys, day.String())
		}
	case problem.TimeOfDay:
	default:
		keys = append(keys, problem.Key(operand))
	}
	return keys
}
