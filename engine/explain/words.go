package explain

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// Words puts rules into plain words, in each attribute's own unit and one party's time zone.
type Words struct {
	Attributes []problem.Attribute
	// Zone is the zone of the party whose rules these are, or "".
	Zone string
	// optionNames holds the names of the options by folded id, for a rule that names one.
	optionNames map[string]string
}

// Rule words a limit, a preference or a score: "msrp at most $30,000", "cheaper is better (msrp)".
func (w Words) Rule(rule problem.Rule) string {
	switch {
	case rule.Kind == problem.Score:
		return "a higher score is better (" + w.terms(rule.Terms) + ")"
	case rule.Kind == problem.Limit && rule.When != nil:
		return w.Predicate(*rule.Predicate) + " if " + w.clause(*rule.When)
	case rule.Kind == problem.Limit:
		return w.Predicate(*rule.Predicate)
	case rule.Predicate != nil:
		return "better if " + w.clause(*rule.Predicate)
	}
	attribute := w.attribute(rule.AttributeID)
	column := " (" + attribute.Name() + ")"
	if attribute.ID == problem.OptionAttribute {
		column = ""
	}
	switch {
	case rule.Target != nil:
		return "nearer to " + attribute.Format(rule.Target, w.Zone) + " is better" + column
	case len(rule.Order) == 1:
		return w.values(attribute, rule.Order)[0] + " is best" + column
	case len(rule.Order) > 1:
		return "first " + strings.Join(w.values(attribute, rule.Order), ", then ") + column
	}
	return degreesOf(attribute, rule.Direction).more + " is better" + column
}

// Predicate words a condition as a short phrase: "cuisine: thai or pizza", "not on Tue 9 Mar 09:00–11:00".
func (w Words) Predicate(p problem.Predicate) string { return w.predicate(p, false) }

// clause is Predicate with a verb, to follow "if".
func (w Words) clause(p problem.Predicate) string { return w.predicate(p, true) }

func (w Words) predicate(p problem.Predicate, verb bool) string {
	p = WithoutNot(p)
	if !p.Op.Connective() {
		return w.comparison(p, verb)
	}
	parts := make([]string, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = w.predicate(part, verb)
		if inner := WithoutNot(part); p.Op == problem.Not || len(inner.Parts) > 1 && inner.Op != p.Op {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch {
	case p.Op == problem.Not:
		return "not " + parts[0]
	case len(parts) == 0 && p.Op == problem.All:
		return "anything"
	case len(parts) == 0:
		return "nothing"
	case p.Op == problem.All:
		return strings.Join(parts, " and ")
	}
	return strings.Join(parts, ", or ")
}

// WithoutNot folds a negation into the comparison under it, where an op means exactly the opposite.
func WithoutNot(p problem.Predicate) problem.Predicate {
	if p.Op != problem.Not {
		return p
	}
	inner := WithoutNot(p.Parts[0])
	if inner.Op == problem.Not {
		return inner.Parts[0]
	}
	// An interval that touches two days is neither "in" nor "not in" one of them.
	if _, days := inner.Value.(problem.Weekdays); days {
		return problem.Negation(inner)
	}
	for _, pair := range [][2]problem.Op{
		{problem.Eq, problem.Ne}, {problem.In, problem.NotIn}, {problem.Lt, problem.Ge}, {problem.Le, problem.Gt},
		{problem.ContainsAny, problem.ContainsNone}, {problem.Overlaps, problem.Avoids},
	} {
		if at := slices.Index(pair[:], inner.Op); at >= 0 {
			inner.Op = pair[1-at]
			return inner
		}
	}
	return problem.Negation(inner)
}

func (w Words) comparison(p problem.Predicate, verb bool) string {
	attribute := w.attribute(p.AttributeID)
	name, need := attribute.Name(), w.need(p)
	switch {
	case attribute.ID == problem.OptionAttribute && verb:
		return "it is " + need
	case attribute.ID == problem.OptionAttribute && (p.Op == problem.Eq || p.Op == problem.In):
		return "only " + need
	case attribute.ID == problem.OptionAttribute:
		return need
	case attribute.Type == problem.TypeSet && verb:
		return "it comes " + need + " (" + name + ")"
	case verb:
		return name + " " + be(name) + " " + need
	case attribute.Type.Temporal() && w.only(attribute):
		return need
	case attribute.Type.Temporal():
		return need + " (" + name + ")"
	case attribute.Type == problem.TypeBoolean || attribute.Type == problem.TypeCategorical:
		return name + ": " + need
	}
	return name + " " + need
}

// need words what a comparison asks of its attribute, without naming the attribute.
func (w Words) need(p problem.Predicate) string {
	attribute := w.attribute(p.AttributeID)
	if attribute.Type.Temporal() {
		return w.timeNeed(attribute, p)
	}
	values := w.operands(attribute, p.Value)
	if len(values) == 0 {
		values = []string{"nothing"}
	}
	switch p.Op {
	case problem.Ne, problem.NotIn:
		if truth, ok := p.Value.(problem.Bool); ok {
			return attribute.Format(!truth, "")
		}
		return "not " + phrase.Or(values)
	case problem.Lt, problem.Le, problem.Gt, problem.Ge:
		return Relation(p.Op) + " " + values[0]
	case problem.Between:
		return "between " + phrase.And(values)
	case problem.ContainsAll:
		return "with " + phrase.And(values)
	case problem.ContainsAny:
		return "with " + phrase.Or(values)
	case problem.ContainsNone:
		return "without " + phrase.Or(values)
	default:
		if p.Op == problem.Eq && attribute.Type.Numeric() {
			return "exactly " + values[0]
		}
		return phrase.Or(values)
	}
}

// Relation words a one-sided bound on a number, and is "" for any other op.
func Relation(op problem.Op) string {
	return map[problem.Op]string{problem.Lt: "under", problem.Le: "at most", problem.Gt: "over", problem.Ge: "at least"}[op]
}

func (w Words) operands(attribute problem.Attribute, value problem.Value) []string {
	switch value := value.(type) {
	case problem.List:
		return w.values(attribute, value)
	case problem.Set:
		return value
	}
	return w.values(attribute, []problem.Value{value})
}

func (w Words) values(attribute problem.Attribute, values []problem.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = attribute.Format(value, w.Zone)
		if attribute.ID == problem.OptionAttribute {
			texts[i] = cmp.Or(w.optionNames[problem.Fold(texts[i])], texts[i])
		}
	}
	return texts
}

func (w Words) attribute(id string) problem.Attribute {
	for _, attribute := range w.Attributes {
		if attribute.ID == id {
			return attribute
		}
	}
	return problem.Attribute{ID: id}
}

func (w Words) names(ids []string) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = w.attribute(id).Name()
	}
	return names
}

// only reports whether no other column holds money, or times, as this one does: a phrase then need not name it.
func (w Words) only(attribute problem.Attribute) bool {
	return !slices.ContainsFunc(w.Attributes, func(other problem.Attribute) bool {
		return other.ID != attribute.ID && (other.Type == attribute.Type || other.Type.Temporal() && attribute.Type.Temporal())
	})
}
