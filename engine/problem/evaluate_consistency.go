package problem

import (
	"slices"
	"time"

	"github.com/shopspring/decimal"
)

// Contradiction returns some of the party's unconditional limits that together exclude every value of the attribute,
// none of which can be left out, or nil. It never reports limits that a value could meet, and attempts nothing harder
// than one attribute: times are tested against dates, weekdays and times of day separately.
func (p Party) Contradiction(a *Attribute, policy InferencePolicy) []Rule {
	var limits []Rule
	for _, rule := range p.Rules {
		if rule.Kind == Limit && rule.When == nil && rule.Counts(policy) && len(a.demands(*rule.Predicate)) > 0 {
			limits = append(limits, rule)
		}
	}
	if limits == nil || a.satisfiable(limits, p.Timezone) {
		return nil
	}
	for i := len(limits) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(limits), i, i+1); !a.satisfiable(fewer, p.Timezone) {
			limits = fewer
		}
	}
	return limits
}

// demands returns the parts of a predicate that must each hold and that name this attribute alone.
func (a *Attribute) demands(p Predicate) (parts []Predicate) {
	if p.Op == All {
		for _, part := range p.Parts {
			parts = append(parts, a.demands(part)...)
		}
		return parts
	}
	// One set or one stretch of time can meet demands that no single probe does, such as to overlap two windows.
	if a.Type.Temporal() && (p.Op.Connective() || p.Op == Overlaps) || a.Type == TypeSet && !p.Op.contains() {
		return nil
	}
	for comparison := range p.Comparisons() {
		if comparison.AttributeID != a.ID {
			return nil
		}
		parts = []Predicate{p}
	}
	return parts
}

func (o Op) contains() bool { return o == ContainsAll || o == ContainsAny || o == ContainsNone }

// satisfiable tries a probe from each stretch of values that the limits' operands mark off.
func (a *Attribute) satisfiable(limits []Rule, zone string) bool {
	families := map[family][]Predicate{}
	for _, limit := range limits {
		for _, demand := range a.demands(*limit.Predicate) {
			if kind, ok := a.familyOf(demand, zone); ok {
				families[kind] = append(families[kind], demand)
			}
		}
	}
	probed := NewTable(*a)
	for _, demands := range families {
		all := Predicate{Op: All, Parts: demands}
		if !slices.ContainsFunc(a.probes(all, zone), func(probe Value) bool {
			probed.Set(0, 0, KnownCell(probe))
			return probed.Evaluate(all, 0, zone) == True
		}) {
			return false
		}
	}
	return true
}

// family groups the demands that are tested together: those on weekdays, or on the time of day, in one zone; and the rest.
type family struct {
	weekly, daily bool
	zone          string
}

func (a *Attribute) familyOf(demand Predicate, zone string) (kind family, testable bool) {
	switch operand := demand.Value.(type) {
	case Weekdays:
		return family{weekly: true, zone: Zone(operand.Zone, zone, a.Timezone).String()}, true
	case TimeOfDay:
		return family{daily: true, zone: Zone(operand.Zone, zone, a.Timezone).String()}, true
	}
	// Whether a time is some interval depends on its end too, which a probe lacks.
	equality := slices.Contains([]Op{Eq, Ne, In, NotIn}, demand.Op)
	return family{}, !equality || !slices.ContainsFunc(operands(demand), func(v Value) bool {
		_, isInterval := v.(Interval)
		return isInterval
	})
}

func operands(p Predicate) (values []Value) {
	for comparison := range p.Comparisons() {
		if list, ok := comparison.Value.(List); ok {
			values = append(values, list...)
		} else {
			values = append(values, comparison.Value)
		}
	}
	return values
}

func (a *Attribute) probes(demands Predicate, zone string) []Value {
	named := operands(demands)
	switch {
	case a.Type.Numeric():
		return a.numberProbes(named)
	case a.Type.Temporal():
		return a.timeProbes(named, zone)
	case a.Type == TypeSet:
		return []Value{fullestSet(demands)}
	case a.Type == TypeBoolean:
		return []Value{Bool(true), Bool(false)}
	}
	// A domain may list only the categories seen so far, so there is always one more: here, one that nobody can type.
	return append([]Value{Text("\x00")}, named...)
}

func (a *Attribute) numberProbes(named []Value) (probes []Value) {
	var places int32
	if a.Type == TypeMoney {
		places = a.Money().Exponent()
	}
	for _, operand := range named {
		if number, _ := operand.(Number); a.Type == TypeDecimal || a.Type == TypeDuration {
			places = max(places, 1-number.Exponent(), 1)
		}
	}
	step := decimal.New(1, -places)
	for _, operand := range named {
		number, _ := operand.(Number)
		floor := number.RoundFloor(places)
		probes = append(probes, Number{floor.Sub(step)}, Number{floor}, Number{floor.Add(step)})
	}
	return probes
}

func (a *Attribute) timeProbes(named []Value, zone string) (probes []Value) {
	around := func(moments ...time.Time) {
		for _, moment := range moments {
			probes = append(probes, Instant{Time: moment.Add(-1)}, Instant{Time: moment}, Instant{Time: moment.Add(1)})
		}
	}
	// Any week will do, so long as no zone changes its clocks on all of its days.
	week := func(own string, clock time.Duration) {
		for dayOfMonth := 1; dayOfMonth <= 7; dayOfMonth++ {
			around(time.Date(2001, time.January, dayOfMonth, 0, 0, 0, 0, Zone(own, zone, a.Timezone)).Add(clock))
		}
	}
	for _, operand := range named {
		switch operand := operand.(type) {
		case Weekdays:
			week(operand.Zone, 0)
		case TimeOfDay:
			week(operand.Zone, operand.From)
			week(operand.Zone, operand.To)
		default:
			place := Zone(zone, a.Timezone)
			whole, first := spanOf(operand, place), spanOf(StartOf(operand), place)
			around(whole.start, whole.end, first.end)
		}
	}
	return probes
}

// fullestSet holds every member that is asked for and not banned. If any set meets the demands, this one does.
func fullestSet(demands Predicate) Set {
	var wanted, banned Set
	for comparison := range demands.Comparisons() {
		if members, _ := comparison.Value.(Set); comparison.Op == ContainsNone {
			banned = append(banned, members...)
		} else {
			wanted = append(wanted, members...)
		}
	}
	return slices.DeleteFunc(wanted, banned.Has)
}
