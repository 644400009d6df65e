package decide

import (
	"slices"

	"parley/engine/problem"
)

// Stress applies to a party's earlier rules what later words say of them: which attributes matter most, and which not
// at all. later holds the rules that were read from those words. Both are changed in place.
func Stress(earlier, later []problem.Rule, foremost, indifferent []string) {
	stressed := func(key problem.Rule) bool {
		return key.Kind != problem.Limit && key.Status == problem.Active && about(key, foremost)
	}
	// From "price matters most" alone a reader can only guess which price is better, and a guess must not turn a seller's
	// wish around.
	if len(later) == 1 && stressed(later[0]) && slices.ContainsFunc(earlier, stressed) {
		later[0].Status = problem.Superseded
	}
	for i, rule := range earlier {
		if about(rule, indifferent) {
			earlier[i].Status = problem.Superseded
		}
	}
	if len(foremost) > 0 {
		levels := 1
		for _, rule := range later {
			levels = max(levels, rule.Level())
		}
		PutFirst(earlier, levels, func(i int) bool { return stressed(earlier[i]) })
	}
}

// PutFirst gives the chosen keys the first priority, and moves all other keys down by a number of levels.
func PutFirst(rules []problem.Rule, levels int, chosen func(index int) bool) {
	for i, rule := range rules {
		switch {
		case rule.Kind == problem.Limit:
		case chosen(i):
			rules[i].Priority = 1
		default:
			rules[i].Priority = rule.Level() + levels
		}
	}
}

// about reports whether a rule names some of the attributes and no other.
func about(rule problem.Rule, attributeIDs []string) bool {
	named := rule.Attributes()
	return len(named) > 0 && !slices.ContainsFunc(named, func(id string) bool { return !slices.Contains(attributeIDs, id) })
}
