package problem

import "iter"

// Op is what a predicate does.
type Op string

// The comparisons.
const (
	Eq    Op = "eq"
	Ne    Op = "ne"
	In    Op = "in"
	NotIn Op = "not_in"

	Lt      Op = "lt"
	Le      Op = "le"
	Gt      Op = "gt"
	Ge      Op = "ge"
	Between Op = "between"

	ContainsAll  Op = "contains_all"
	ContainsAny  Op = "contains_any"
	ContainsNone Op = "contains_none"

	Within   Op = "within"
	Overlaps Op = "overlaps"
	Avoids   Op = "avoids"
)

// The connectives, in Kleene's logic. Not has one part.
const (
	All Op = "all"
	Any Op = "any"
	Not Op = "not"
)

// Connective reports whether the op joins other predicates.
func (o Op) Connective() bool { return o == All || o == Any || o == Not }

// Predicate is a comparison of one attribute with a value, or a connective over parts.
type Predicate struct {
	Op          Op
	AttributeID string
	Value       Value
	Parts       []Predicate
}

// Comparison returns the predicate "attribute op value".
func Comparison(attributeID string, op Op, value Value) Predicate {
	return Predicate{Op: op, AttributeID: attributeID, Value: value}
}

// AllOf returns the predicate that every part holds.
func AllOf(parts ...Predicate) Predicate { return joined(All, parts) }

// AnyOf returns the predicate that some part holds.
func AnyOf(parts ...Predicate) Predicate { return joined(Any, parts) }

// Negation returns the predicate that p does not hold.
func Negation(p Predicate) Predicate { return Predicate{Op: Not, Parts: []Predicate{p}} }

func joined(op Op, parts []Predicate) Predicate {
	if len(parts) == 1 {
		return parts[0]
	}
	return Predicate{Op: op, Parts: parts}
}

// Comparisons yields the comparisons in the predicate, left to right.
func (p Predicate) Comparisons() iter.Seq[Predicate] {
	return func(yield func(Predicate) bool) { p.walk(yield) }
}

func (p Predicate) walk(yield func(Predicate) bool) bool {
	if !p.Op.Connective() {
		return yield(p)
	}
	for _, part := range p.Parts {
		if !part.walk(yield) {
			return false
		}
	}
	return true
}

// Truth is true, false or unknown, ordered so that "and" is min and "or" is max.
type Truth int8

// The three truths.
const (
	False Truth = -1
	Maybe Truth = 0
	True  Truth = 1
)

// TruthOf returns True or False.
func TruthOf(holds bool) Truth {
	if holds {
		return True
	}
	return False
}

// Not returns the opposite; Maybe stays Maybe.
func (t Truth) Not() Truth { return -t }
