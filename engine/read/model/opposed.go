package model

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"parley/engine/problem"
)

// opposed reports whether two rules pull opposite ways on the same value: "at most $40" and "at least $40".
func opposed(a, b problem.Rule) bool {
	if a.Direction != "" && b.Direction != "" {
		return a.AttributeID == b.AttributeID && a.Direction != b.Direction
	}
	if a.Predicate == nil || b.Predicate == nil || a.When != nil || b.When != nil {
		return false
	}
	return slices.ContainsFunc(pulls(*a.Predicate, 1), func(one pull) bool {
		one.way = -one.way
		return slices.Contains(pulls(*b.Predicate, 1), one)
	})
}

// pull is a predicate's stand on one value: for it or above it when way is 1, against it or below it when -1.
type pull struct {
	attributeID, value string
	ordered            bool
	way                int
}

func pulls(p problem.Predicate, way int) (all []pull) {
	switch p.Op {
	case problem.Not, problem.Ne, problem.NotIn, problem.ContainsNone, problem.Avoids, problem.Lt, problem.Le:
		way = -way
	default:
	}
	for _, part := range p.Parts {
		all = append(all, pulls(part, way)...)
	}
	if p.Op.Connective() || p.Op == problem.Between {
		return all
	}
	ordered := slices.Contains([]problem.Op{problem.Lt, problem.Le, problem.Gt, problem.Ge}, p.Op)
	for _, value := range singles(p.Value) {
		// A day of the week or a time of day is never a fact, and so has no key.
		stand := pull{p.AttributeID, cmp.Or(problem.Key(value), fmt.Sprint(value)), ordered, way}
		if value == problem.Value(problem.Bool(false)) {
			stand.value, stand.way = problem.Key(problem.Bool(true)), -way
		}
		all = append(all, stand)
	}
	return all
}

// singles takes a list, a set or some weekdays apart. It leaves out zones, which two readers may spell differently.
func singles(value problem.Value) (values []problem.Value) {
	switch value := value.(type) {
	case problem.List:
		return value
	case problem.Set:
		for _, member := range value {
			values = append(values, problem.Text(member))
		}
	case problem.Weekdays:
		for _, day := range value.Days {
			values = append(values, problem.Weekdays{Days: []time.Weekday{day}})
		}
	case problem.TimeOfDay:
		values = append(values, problem.TimeOfDay{From: value.From, To: value.To})
	default:
		values = append(values, value)
	}
	return values
}
