package side

import (
	"slices"

	"parley/engine/problem"
)

// readFacts reads "Lotus has parking" or "Forno is $22", and reports whether the clause was of that kind.
// Later clauses of the sentence go on about the same option: "Lotus is $28, thai and a 12 minute walk".
func (r *reader) readFacts(c *clause) bool {
	named := slices.IndexFunc(c.terms, func(t *term) bool { return t.kind == optionTerm })
	terms := slices.DeleteFunc(slices.Clone(c.terms), func(t *term) bool { return t.kind == optionTerm })
	wishing := c.stance.force == soft || c.marks.has(cueWant, cueVeto, cueOffer, cueFine) && !c.marks.has(cueFree) ||
		c.marks.some(func(m *mark) bool { return m.is(cueHard) && !m.says("only") })
	var options []string
	switch {
	case named >= 0 && len(terms) == 0 && len(c.marks) == 1 && c.heads:
		r.reported = c.terms[named].values
		return true
	case wishing || len(terms) == 0:
		r.reported = nil
		return false
	case named >= 0 && (c.marks.has(cueVerb, cueCommon) || c.marks.at(c.terms[named].end+1).states() || len(c.terms) == 2) &&
		!c.marks[:c.terms[named].at].some((*mark).denies) && !c.marks.has(cueOr):
		options = c.terms[named].values
	case named < 0 && (!c.marks.has(cueSubject) || c.marks[0].says("it", "they")) && !c.marks.some((*mark).compares):
		options = r.reported
	}
	if r.reported = options; len(options) == 0 || c.asking {
		return len(options) > 0
	}
	for _, g := range r.groups(c, terms, 0) {
		for _, t := range g.terms {
			for _, id := range options {
				r.addFact(c, id, t, g.negated != t.negated)
			}
		}
	}
	return true
}

func (r *reader) addFact(c *clause, id string, t *term, denied bool) {
	var value problem.Value
	switch {
	case t.kind == nameTerm:
		return
	case t.doubt != "":
	case t.kind == flagTerm:
		value = problem.Bool(!denied)
	case t.kind == memberTerm && t.column.Type == problem.TypeSet:
		value = r.setAfter(id, t, denied)
	case denied:
	case t.kind == memberTerm && len(t.values) == 1:
		value = problem.Text(t.values[0])
	case t.kind == targetTerm, t.kind == boundTerm && len(t.numbers) == 1 && (t.implied || t.op == problem.Eq):
		value = problem.Number{Decimal: t.numbers[0]}
	}
	if value == nil {
		r.decline(c.marks, "it gives no single value of "+t.column.Name()+" for that option", "give the exact value, with the column's name", nil)
		return
	}
	r.reading.Facts = slices.DeleteFunc(r.reading.Facts, func(f problem.Fact) bool {
		return f.CandidateID == id && f.AttributeID == t.column.ID && t.column.Type == problem.TypeSet
	})
	claim := problem.Claim{Value: value, Quote: r.quote(c.marks)}
	r.reading.Facts = append(r.reading.Facts, problem.Fact{CandidateID: id, AttributeID: t.column.ID, Claim: claim})
}

// setAfter returns an option's set with the term's members put in or taken out.
func (r *reader) setAfter(id string, t *term, denied bool) problem.Set {
	option, _ := r.Table.Option(id)
	held, _ := r.Table.Cell(option, t.column.Index).Value.(problem.Set)
	for _, fact := range r.reading.Facts {
		if fact.CandidateID == id && fact.AttributeID == t.column.ID {
			held, _ = fact.Value.(problem.Set)
		}
	}
	held = slices.DeleteFunc(append(problem.Set{}, held...), problem.Set(t.values).Has)
	if !denied {
		held = append(held, t.values...)
	}
	return held
}
