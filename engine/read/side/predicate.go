package side

import (
	"cmp"
	"slices"

	"parley/engine/problem"
)

// test is a predicate that need only hold when another does.
type test struct {
	when *problem.Predicate
	then problem.Predicate
}

// flat returns the test as one predicate.
func (t test) flat() problem.Predicate {
	if t.when == nil {
		return t.then
	}
	return problem.AnyOf(negation(*t.when), t.then)
}

// given adds a condition.
func (t test) given(condition problem.Predicate) test {
	if t.when != nil {
		condition = problem.AllOf(condition, *t.when)
	}
	return test{&condition, t.then}
}

func allOf(tests []test) problem.Predicate {
	parts := make([]problem.Predicate, len(tests))
	for i, t := range tests {
		parts[i] = t.flat()
	}
	return problem.AllOf(parts...)
}

// tests returns what a term requires, or its denial does. Only times come to more than one test.
func (r *reader) tests(t *term, denied bool) []test {
	denied = denied != t.negated
	if t.kind == spanTerm && denied {
		tests := make([]test, len(t.spans))
		for i, span := range t.spans {
			tests[i].when, tests[i].then = r.subject(t).Outside(span)
		}
		return tests
	}
	if t.daily {
		if tests := r.dayTests(t); len(tests) == len(t.spans) {
			return tests
		}
	}
	p := r.affirmed(t, denied)
	if denied {
		p = negation(p)
	}
	return []test{{then: p}}
}

// affirmed returns the predicate that a term holds. A term that is about to be denied may mean something wider:
// "can't afford $40" is about $40 and more, and "no nuts and dairy" about either.
func (r *reader) affirmed(t *term, denied bool) problem.Predicate {
	id := t.column.ID
	switch {
	case t.kind == spanTerm:
		return r.subject(t).Inside(t.spans)
	case t.kind == flagTerm:
		return problem.Comparison(id, problem.Eq, problem.Bool(true))
	case t.kind == boundTerm:
		return boundOf(t, denied)
	case t.column.Type == problem.TypeSet && (len(t.values) == 1 || t.every) && !denied:
		return problem.Comparison(id, problem.ContainsAll, problem.Set(t.values))
	case t.column.Type == problem.TypeSet:
		return problem.Comparison(id, problem.ContainsAny, problem.Set(t.values))
	case len(t.values) == 1:
		return problem.Comparison(id, problem.Eq, problem.Text(t.values[0]))
	}
	return problem.Comparison(id, problem.In, texts(t.values))
}

func texts(values []string) problem.List {
	list := make(problem.List, len(values))
	for i, value := range values {
		list[i] = problem.Text(value)
	}
	return list
}

func boundOf(t *term, denied bool) problem.Predicate {
	op := t.op
	if op == problem.Between || op == problem.In {
		list := make(problem.List, len(t.numbers))
		for i, number := range t.numbers {
			list[i] = problem.Number{Decimal: number}
		}
		return problem.Comparison(t.column.ID, op, list)
	}
	if better := cmp.Or(sideOf(op), t.column.Better); denied && t.implied && !t.column.Is("year") {
		op = sideOp(opposite(better))
	}
	return problem.Comparison(t.column.ID, op, problem.Number{Decimal: t.numbers[0]})
}

// negation returns the opposite of a predicate in its plainest form.
func negation(p problem.Predicate) problem.Predicate {
	if yes, ok := p.Value.(problem.Bool); ok {
		return problem.Comparison(p.AttributeID, p.Op, !yes)
	}
	if p.Op == problem.Not {
		return p.Parts[0]
	}
	if members, ok := p.Value.(problem.Set); ok && p.Op == problem.ContainsAll && len(members) == 1 {
		p.Op = problem.ContainsAny
	}
	for _, pair := range [][2]problem.Op{
		{problem.Eq, problem.Ne}, {problem.In, problem.NotIn}, {problem.Lt, problem.Ge}, {problem.Le, problem.Gt},
		{problem.ContainsAny, problem.ContainsNone}, {problem.Overlaps, problem.Avoids},
	} {
		for side, op := range pair {
			if p.Op == op {
				return problem.Comparison(p.AttributeID, pair[1-side], p.Value)
			}
		}
	}
	return problem.Negation(p)
}

// groupTests returns what a group requires. A denied group is read as "given the others, not this one".
func (r *reader) groupTests(g *group) []test {
	terms := slices.DeleteFunc(slices.Clone(g.terms), func(t *term) bool { return !t.testable() })
	var tests []test
	if !g.negated || len(terms) == 0 {
		for _, t := range terms {
			tests = append(tests, r.tests(t, false)...)
		}
		return tests
	}
	head := headOf(terms)
	tests = r.tests(head, true)
	for _, t := range terms {
		for n := range tests {
			if t != head {
				tests[n] = tests[n].given(r.condition(t))
			}
		}
	}
	return tests
}

// headOf returns the term that a denial is most about: a comparison, else any number, else the last term.
func headOf(terms []*term) *term {
	for _, implied := range []bool{false, true} {
		if at := slices.IndexFunc(terms, func(t *term) bool { return t.kind == boundTerm && t.implied == implied }); at >= 0 {
			return terms[at]
		}
	}
	return terms[len(terms)-1]
}

// condition returns a term as the "if" of a rule, where a plain number means just that number.
func (r *reader) condition(t *term) problem.Predicate {
	if t.kind == boundTerm && t.implied && t.column.Type != problem.TypeMoney {
		exact := *t
		exact.op = problem.Eq
		t = &exact
	}
	return allOf(r.tests(t, false))
}

// clauseTests returns what some groups require together. "Or" binds more tightly than "and".
func (r *reader) clauseTests(groups []*group) []test {
	var tests, previous []test
	for _, g := range groups {
		own := r.groupTests(g)
		if g.or && len(own) > 0 && len(previous) > 0 {
			tests = tests[:len(tests)-len(previous)]
			own = []test{{then: problem.AnyOf(allOf(previous), allOf(own))}}
		}
		tests, previous = append(tests, own...), own
	}
	return tests
}

// either returns the predicate that a or b holds, as one list where both are lists of categories.
func either(a, b problem.Predicate) problem.Predicate {
	first, second := categories(a), categories(b)
	if first == nil || second == nil || a.AttributeID != b.AttributeID {
		return problem.AnyOf(a, b)
	}
	return problem.Comparison(a.AttributeID, problem.In, slices.Concat(first, second))
}

// categories returns the values that a predicate allows, if it is a plain choice of categories.
func categories(p problem.Predicate) problem.List {
	list, isList := p.Value.(problem.List)
	if !isList {
		list = problem.List{p.Value}
	}
	if len(list) == 0 || p.Op != problem.Eq && p.Op != problem.In {
		return nil
	}
	if _, isText := list[0].(problem.Text); !isText {
		return nil
	}
	return list
}
