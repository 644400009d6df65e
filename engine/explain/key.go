package explain

import (
	"cmp"

	"parley/engine/problem"
)

// key is a preference or a score that the viewer may be told of, tied to the view's table.
type key struct {
	rule  problem.Rule
	table *problem.Table
	side  int
	words Words
	// listed is false for a key that only a reason may name.
	listed bool
	// attribute is what formats the key's values.
	attribute problem.Attribute
	// better is how a sentence says that one option is ahead on the key: "cheaper", "shorter walk".
	better string
	// The rest are set for a direction on plain numbers, which then compare without arithmetic.
	column *problem.Column
	fixed  []int64
	format func(fixed int64) string
}

func newKey(rule problem.Rule, table *problem.Table, words Words) key {
	k := key{rule: rule, table: table, words: words, side: none, listed: true, attribute: words.attribute(rule.AttributeID)}
	k.better = words.better(rule)
	if index, ok := table.Attribute(rule.AttributeID); ok && directed(rule) {
		if fixed, scale, ok := table.Columns[index].Fixed(); ok {
			k.column, k.fixed, k.format = table.Columns[index], fixed, k.attribute.FixedFormatter(scale)
		}
	}
	return k
}

// directed reports whether a key only says which end of an attribute is better.
func directed(rule problem.Rule) bool {
	return rule.Kind != problem.Score && rule.Predicate == nil && rule.Target == nil && len(rule.Order) == 0
}

// compare is negative when a is better than b.
func (k *key) compare(a, b int) (order int, known bool) {
	if k.fixed == nil {
		costA, knownA := k.table.Cost(k.rule, a, k.words.Zone)
		costB, knownB := k.table.Cost(k.rule, b, k.words.Zone)
		return costA.Cmp(costB), knownA && knownB
	}
	if !k.known(a) || !k.known(b) {
		return 0, false
	}
	if k.rule.Direction == problem.Max {
		a, b = b, a
	}
	return cmp.Compare(k.fixed[a], k.fixed[b]), true
}

func (k *key) known(option int) bool {
	if k.fixed != nil {
		return k.column.State(option) == problem.Known
	}
	return k.table.KeyValue(k.rule, option, k.words.Zone) != nil
}

// place puts an option on a number line for a plot, on which more is better.
func (k *key) place(option int) float64 {
	switch {
	case k.fixed == nil:
		cost, _ := k.table.Cost(k.rule, option, k.words.Zone)
		return -cost.InexactFloat64()
	case k.rule.Direction == problem.Max:
		return float64(k.fixed[option])
	}
	return -float64(k.fixed[option])
}

// text writes what the key reads of an option.
func (k *key) text(option int) string {
	if k.fixed != nil && k.known(option) {
		return k.format(k.fixed[option])
	}
	if k.attribute.ID == problem.OptionAttribute {
		return k.table.Options[option].Name()
	}
	return formatValue(k.attribute, k.table.KeyValue(k.rule, option, k.words.Zone), k.words.Zone)
}

// formatValue is Attribute.Format for a value that may be unknown, or a quotient with endless digits.
func formatValue(attribute problem.Attribute, value problem.Value, zone string) string {
	const places = 12
	if value == nil {
		return "unknown"
	}
	if number, ok := value.(problem.Number); ok && (attribute.ID == "" || attribute.ID == "score") && number.Exponent() < -places {
		value = problem.Number{Decimal: number.Round(places)}
	}
	return attribute.Format(value, zone)
}

// byKeys orders two options by each key in turn, an unknown value last.
func byKeys(keys []*key, a, b int) int {
	for _, key := range keys {
		order, known := key.compare(a, b)
		if !known {
			order = trueFirst(key.known(a), key.known(b))
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

// ahead returns the keys of the first priority on which two options differ, where one is better than the other.
// ok is false unless that one is at least as good for the side whose keys these are.
func ahead(keys []key, compare func(k int) (int, bool), into []int) (better []int, ok bool) {
	for k := range keys {
		if len(into) > 0 && keys[k].rule.Level() != keys[k-1].rule.Level() {
			break
		}
		order, known := compare(k)
		if !known || order > 0 {
			return nil, false
		}
		if order < 0 {
			into = append(into, k)
		}
	}
	return into, true
}

// listedKeys returns the keys that the viewer may list, their own side's first.
func (v *View) listedKeys() []*key {
	var own, others []*key
	for i := range v.sides {
		if v.sides[i].you {
			own = v.sides[i].listedKeys()
		} else {
			others = append(others, v.sides[i].listedKeys()...)
		}
	}
	return append(own, others...)
}

func (s *side) listedKeys() []*key {
	var keys []*key
	for i := range s.keys {
		if s.keys[i].listed {
			keys = append(keys, &s.keys[i])
		}
	}
	return keys
}
