package decide

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"parley/engine/problem"
)

// localize gives the weekdays and times of day that were read from words the offset that the options are written with,
// where neither the speaker nor the attribute has a zone. Whoever says "Thursday" means the options' own, not that of UTC.
// It changes the rules in place.
func localize(rules []problem.Rule, speakerZone string, table *problem.Table) {
	for _, rule := range rules {
		if speakerZone != "" || rule.Basis == problem.BasisStructured || rule.Quote == "" {
			continue
		}
		for _, predicate := range []*problem.Predicate{rule.Predicate, rule.When} {
			if predicate != nil {
				localizePredicate(predicate, table)
			}
		}
	}
}

func localizePredicate(p *problem.Predicate, table *problem.Table) {
	for i := range p.Parts {
		localizePredicate(&p.Parts[i], table)
	}
	switch operand := p.Value.(type) {
	case problem.Weekdays:
		operand.Zone = cmp.Or(operand.Zone, writtenOffset(table, p.AttributeID))
		p.Value = operand
	case problem.TimeOfDay:
		operand.Zone = cmp.Or(operand.Zone, writtenOffset(table, p.AttributeID))
		p.Value = operand
	}
}

// writtenOffset returns the offset that most of an attribute's times have. It is "" for UTC, and where the attribute has a zone.
func writtenOffset(table *problem.Table, attributeID string) string {
	attribute, ok := table.Attribute(attributeID)
	if !ok || table.Attributes[attribute].Timezone != "" {
		return ""
	}
	counts := map[int]int{}
	for option := range table.Options {
		if value := table.Cell(option, attribute).Value; value != nil && !problem.StartOf(value).DateOnly {
			_, offset := problem.StartOf(value).Time.Zone()
			counts[offset]++
		}
	}
	commonest := 0
	// In order, so that a tie does not depend on the order of the options.
	for _, offset := range slices.Sorted(maps.Keys(counts)) {
		if counts[offset] > counts[commonest] {
			commonest = offset
		}
	}
	if commonest == 0 {
		return ""
	}
	return time.Time{}.In(time.FixedZone("", commonest)).Format("-07:00")
}
