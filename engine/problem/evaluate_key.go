package problem

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/shopspring/decimal"
)

// Keys returns the party's preferences and scores that count, by priority and then in the order given.
func (p Party) Keys(policy InferencePolicy) []Rule {
	var keys []Rule
	for _, rule := range p.Rules {
		if rule.Kind != Limit && rule.Counts(policy) {
			keys = append(keys, rule)
		}
	}
	slices.SortStableFunc(keys, func(a, b Rule) int { return cmp.Compare(a.Level(), b.Level()) })
	return keys
}

// KeyValue returns what a preference or a score reads of one option: the fact itself, a Bool for a predicate, or a
// Number for a score. It is nil when the key is not known.
func (t *Table) KeyValue(key Rule, option int, zone string) Value {
	switch {
	case key.Kind == Score:
		if sum, divisor, known := t.score(key.Terms, option); known {
			const places = 20
			return Number{sum.DivRound(divisor, max(places, -sum.Exponent()))}
		}
	case key.Predicate != nil:
		if truth := t.Evaluate(*key.Predicate, option, zone); truth != Maybe {
			return Bool(truth == True)
		}
	default:
		if attribute, ok := t.Attribute(key.AttributeID); ok {
			return t.Cell(option, attribute).Value
		}
	}
	return nil
}

// Cost places one option on a preference or a score, exactly: of two options, the one that costs less is better.
// Costs on different keys have nothing to do with each other.
func (t *Table) Cost(key Rule, option int, zone string) (cost decimal.Decimal, known bool) {
	if key.Kind == Score {
		sum, _, known := t.score(key.Terms, option)
		return sum.Neg(), known
	}
	value := t.KeyValue(key, option, zone)
	if value == nil {
		return cost, false
	}
	if holds, ok := value.(Bool); ok && key.Predicate != nil {
		return decimal.NewFromInt(int64((!holds).bit())), true
	}
	index, _ := t.Attribute(key.AttributeID)
	attribute := &t.Attributes[index]
	switch {
	case key.Target != nil:
		return attribute.distance(value, key.Target, zone), true
	case len(key.Order) > 0:
		return attribute.place(value, key.Order, zone), true
	case key.Direction == Max:
		return attribute.magnitude(value, zone).Neg(), true
	}
	return attribute.magnitude(value, zone), true
}

// score returns the weighted sum as a fraction, since a duration need not be a finite decimal in its attribute's unit.
// The divisor is positive and the same for every option.
func (t *Table) score(terms []Term, option int) (sum, divisor decimal.Decimal, known bool) {
	divisor = decimal.NewFromInt(1)
	for _, term := range terms {
		index, ok := t.Attribute(term.AttributeID)
		if !ok || t.Columns[index].State(option) != Known {
			return sum, divisor, false
		}
		part := term.Worth(t.Cell(option, index).Value).Mul(term.Weight).Mul(divisor)
		if attribute := &t.Attributes[index]; attribute.Type == TypeDuration {
			size := attribute.TimeUnit().Size
			sum, divisor = sum.Mul(size), divisor.Mul(size)
		}
		sum = sum.Add(part)
	}
	return sum, divisor, true
}

// Worth is what the term's weight multiplies: a number itself (a duration in seconds), or the listed worth of a category.
// Yes and no are worth 1 and 0 unless the term lists "true" or "false".
func (term Term) Worth(fact Value) decimal.Decimal {
	switch fact := fact.(type) {
	case Number:
		return fact.Decimal
	case Text:
		return term.Values[Fold(string(fact))]
	case Bool:
		if len(term.Values) > 0 {
			return term.Values[strconv.FormatBool(bool(fact))]
		}
		return decimal.NewFromInt(int64(fact.bit()))
	}
	return decimal.Zero
}

// magnitude puts a fact on the number line. Categories and sets have no order, and all sit at 0.
func (a *Attribute) magnitude(fact Value, zone string) decimal.Decimal {
	if a.Type.Temporal() {
		return unixSeconds(StartOf(fact).In(Zone(zone, a.Timezone)))
	}
	return Term{}.Worth(fact)
}

func unixSeconds(moment time.Time) decimal.Decimal {
	seconds := decimal.NewFromInt(moment.Unix())
	if moment.Nanosecond() == 0 {
		return seconds
	}
	return seconds.Add(decimal.New(int64(moment.Nanosecond()), -9))
}

// distance counts whole days from a bare date, and is 0 or 1 for a type with no order.
func (a *Attribute) distance(fact, target Value, zone string) decimal.Decimal {
	switch {
	case !a.Type.Ordered():
		return a.place(fact, []Value{target}, zone)
	case StartOf(target).DateOnly:
		return unixSeconds(StartOf(fact).date(Zone(zone, a.Timezone))).Sub(unixSeconds(StartOf(target).Time)).Abs()
	}
	return a.magnitude(fact, zone).Sub(a.magnitude(target, zone)).Abs()
}

func (a *Attribute) place(fact Value, order []Value, zone string) decimal.Decimal {
	place := slices.IndexFunc(order, func(listed Value) bool { return a.among(fact, listed, zone) })
	if place < 0 {
		place = len(order)
	}
	return decimal.NewFromInt(int64(place))
}
