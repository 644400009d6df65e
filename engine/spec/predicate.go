package spec

import (
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// Predicate binds a predicate, and checks that each op and operand suits its attribute.
func (s Schema) Predicate(p Predicate) (problem.Predicate, error) { return s.predicate(p, 0) }

func (s Schema) predicate(p Predicate, depth int) (problem.Predicate, error) {
	op, parts, forms := problem.Op(""), p.All, 0
	for _, form := range []struct {
		op    problem.Op
		given bool
	}{
		{problem.All, p.All != nil}, {problem.Any, p.Any != nil}, {problem.Not, p.Not != nil},
		{"", p.AttributeID != "" || p.Op != "" || p.Value != nil},
	} {
		if form.given {
			op, forms = form.op, forms+1
		}
	}
	switch {
	case forms != 1:
		return problem.Predicate{}, fault.Invalidf(`a predicate is one of {"attribute_id", "op", "value"}, {"all"}, {"any"} and {"not"}`)
	case op == "":
		return s.comparison(p)
	case depth == problem.MaxNesting:
		return problem.Predicate{}, fault.Invalidf("predicates may be nested at most %d deep", problem.MaxNesting)
	case op == problem.Not:
		inner, err := s.predicate(*p.Not, depth+1)
		return problem.Negation(inner), fault.At(err, "not")
	case op == problem.Any:
		parts = p.Any
	}
	bound, err := bindAll(parts, func(part Predicate) (problem.Predicate, error) { return s.predicate(part, depth+1) })
	return problem.Predicate{Op: op, Parts: bound}, fault.At(err, string(op))
}

func opsOf(t problem.Type) []problem.Op {
	if t == problem.TypeSet {
		return []problem.Op{problem.ContainsAll, problem.ContainsAny, problem.ContainsNone}
	}
	ops := []problem.Op{problem.Eq, problem.Ne, problem.In, problem.NotIn}
	if t.Ordered() {
		ops = append(ops, problem.Lt, problem.Le, problem.Gt, problem.Ge, problem.Between)
	}
	if t.Temporal() {
		ops = append(ops, problem.Within, problem.Overlaps, problem.Avoids)
	}
	return ops
}

func (s Schema) comparison(p Predicate) (problem.Predicate, error) {
	a, err := s.Attribute(p.AttributeID)
	if err != nil {
		return problem.Predicate{}, fault.At(err, "attribute_id")
	}
	if err := wire.Required(p.Op, opsOf(a.Type)...); err != nil {
		return problem.Predicate{}, fault.At(fault.Invalidf("%s is of type %s, and %w", a.ID, a.Type, err), "op")
	}
	if absent(p.Value) {
		return problem.Predicate{}, fault.At(fault.Invalidf("a comparison needs a value"), "value")
	}
	operand, err := s.operand(a, p.Op, p.Value)
	return problem.Comparison(a.ID, p.Op, operand), fault.At(err, "value")
}

func (s Schema) operand(a problem.Attribute, op problem.Op, literal Literal) (problem.Value, error) {
	switch op {
	case problem.ContainsAll, problem.ContainsAny, problem.ContainsNone:
		return s.Value(a, literal)
	case problem.Within, problem.Overlaps, problem.Avoids:
		return span(literal)
	case problem.Between:
		return s.ends(a, literal)
	case problem.Eq, problem.Ne, problem.In, problem.NotIn:
		if a.Type.Temporal() && literal.Kind() == '{' {
			value, err := calendarValue(literal)
			if _, days := value.(problem.Weekdays); days || err != nil {
				return value, err
			}
		}
		if op == problem.In || op == problem.NotIn {
			return s.list(a, literal)
		}
	default:
	}
	return s.point(a, literal)
}

// point binds one value to compare with. It may fall between the attribute's own values: "at most 2.5 bedrooms".
func (s Schema) point(a problem.Attribute, literal Literal) (problem.Value, error) {
	switch {
	case a.Type == problem.TypeMoney && literal.Kind() == '0':
		number, err := s.number(a, literal)
		return problem.Number{Decimal: number}, err
	case a.Type == problem.TypeInteger && (literal.Kind() == '0' || literal.Kind() == '"'):
		a.Type = problem.TypeDecimal
	case a.Type.Temporal():
		value, err := calendarValue(literal)
		switch value.(type) {
		case problem.TimeOfDay:
			return nil, fault.Invalidf("time_of_day goes with within, overlaps or avoids")
		case problem.Weekdays:
			return nil, fault.Invalidf("weekday goes with in or not_in")
		}
		return value, err
	}
	return s.Value(a, literal)
}

func (s Schema) points(a problem.Attribute, literals []Literal) ([]problem.Value, error) {
	return bindAll(literals, func(literal Literal) (problem.Value, error) { return s.point(a, literal) })
}

func (s Schema) list(a problem.Attribute, literal Literal) (problem.List, error) {
	var literals List[Literal]
	if err := wire.Unmarshal(literal, &literals); err != nil {
		return nil, err
	}
	return s.points(a, literals)
}

func (s Schema) ends(a problem.Attribute, literal Literal) (problem.Value, error) {
	ends, err := s.list(a, literal)
	switch {
	case err != nil:
		return nil, err
	case len(ends) != 2:
		return nil, fault.Invalidf("between takes [low, high]")
	case a.Type.Numeric() && problem.Compare(ends[0], ends[1]) > 0:
		return nil, fault.Invalidf("between takes [low, high], and these ends are the other way round")
	}
	return ends, nil
}

// span binds a stretch of time. A bare date is that whole day.
func span(literal Literal) (problem.Value, error) {
	value, err := calendarValue(literal)
	if err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case problem.Weekdays:
		return nil, fault.Invalidf("weekday goes with in or not_in")
	case problem.Instant:
		if !value.DateOnly {
			return nil, fault.Invalidf(`this op takes a stretch of time: {"start", "end"}, {"time_of_day"} or a date`)
		}
		return problem.Interval{Start: value, End: problem.Instant{Time: value.Time.AddDate(0, 0, 1), DateOnly: true}}, nil
	}
	return value, nil
}

// fromPredicate writes a predicate back.
func (s Schema) fromPredicate(p problem.Predicate) Predicate {
	parts := append(List[Predicate]{}, mapped(p.Parts, s.fromPredicate)...)
	switch p.Op {
	case problem.All:
		return Predicate{All: parts}
	case problem.Any:
		return Predicate{Any: parts}
	case problem.Not:
		if len(parts) != 1 {
			return Predicate{Not: &Predicate{All: parts}}
		}
		return Predicate{Not: &parts[0]}
	default:
		return Predicate{AttributeID: p.AttributeID, Op: p.Op, Value: s.literalOf(p.AttributeID, p.Value)}
	}
}

// literalOf is Literal by the attribute's id. An unknown id is written as it is, and refused when it is bound.
func (s Schema) literalOf(id string, v problem.Value) Literal {
	var a problem.Attribute
	if index := slices.IndexFunc(s.Attributes, func(a problem.Attribute) bool { return a.ID == id }); index >= 0 {
		a = s.Attributes[index]
	}
	return s.Literal(a, v)
}
