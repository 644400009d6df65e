package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/spec"
)

// addNamedAttributes adds each attribute that the facts name and the table lacks, with no type yet.
func addNamedAttributes(t *problem.Table, candidates []spec.Candidate) error {
	known := map[string]bool{}
	for _, id := range t.AttributeIDs() {
		known[id] = true
	}
	var scanner spec.FactScanner
	for i, candidate := range candidates {
		for name := range scanner.Scan(candidate.Facts) {
			switch {
			case known[string(name)]:
				continue
			case len(t.Attributes) == problem.MaxAttributes:
				return fault.At(fault.Invalidf("there may be at most %d attributes", problem.MaxAttributes), i, "facts")
			case strings.TrimSpace(string(name)) == "":
				return fault.At(fault.Invalidf("a fact needs the name of its attribute"), i, "facts")
			}
			known[string(name)] = true
			t.AddAttribute(problem.Attribute{ID: string(name)})
		}
	}
	return nil
}

// untyped gathers the facts of an attribute whose type is to be inferred.
type untyped struct {
	// raws holds the value of every claim, in order, and options the option that each is about.
	raws    []table.Raw
	options []int32
	// wrapped holds the facts that are more than a bare value.
	wrapped map[int]spec.Stated
	// misfit says why no type fits, if a value has shown that already.
	misfit error
}

// inferUntyped gives a type and cells to each attribute that has none, as for a column of a table. An attribute that
// no type fits is dropped, with a diagnostic.
func inferUntyped(t *problem.Table, first int, candidates []spec.Candidate) ([]problem.Diagnostic, error) {
	columns := map[string]*untyped{}
	for _, a := range t.Attributes {
		if a.Type == "" {
			columns[a.ID] = &untyped{wrapped: map[int]spec.Stated{}}
		}
	}
	if len(columns) == 0 {
		return nil, nil
	}
	var scanner spec.FactScanner
	for i, candidate := range candidates {
		for name, fact := range scanner.Scan(candidate.Facts) {
			if column := columns[string(name)]; column != nil && column.misfit == nil {
				if err := column.add(first+i, fact); err != nil {
					return nil, fault.At(err, i, "facts", string(name))
				}
			}
		}
	}
	var diagnostics []problem.Diagnostic
	for _, id := range t.AttributeIDs() {
		column := columns[id]
		if column == nil {
			continue
		}
		delete(columns, id)
		index, _ := t.Attribute(id)
		warnings, err := column.infer(&t.Attributes[index], t.Columns[index])
		diagnostics = append(diagnostics, warnings...)
		if err != nil {
			t.Attributes, t.Columns = slices.Delete(t.Attributes, index, index+1), slices.Delete(t.Columns, index, index+1)
			diagnostics = append(diagnostics, problem.Diagnostic{
				Code: codeUnsupported, AttributeID: id, Message: fmt.Sprintf("%s is left out, since no type fits it: %v", id, err),
			})
		}
	}
	table.MarkPrimaryPrice(t.Attributes)
	return diagnostics, nil
}

func (u *untyped) add(option int, fact spec.Literal) error {
	stated, err := spec.State(fact)
	switch {
	case err != nil && !spec.Wraps(fact):
		u.misfit = fault.Invalidf("its values are objects; give each part an attribute of its own")
		return nil
	case err != nil:
		return err
	case fact.Kind() == '{':
		u.wrapped[option] = stated
	}
	for _, claim := range stated.Claims {
		raw, err := rawOf(claim.Value)
		if err != nil && claim.Value.Kind() == '{' && spec.Wraps(claim.Value) {
			return err
		}
		u.raws, u.options, u.misfit = append(u.raws, raw), append(u.options, int32(option)), cmp.Or(u.misfit, err)
	}
	return nil
}

func rawOf(literal spec.Literal) (table.Raw, error) {
	switch literal.Kind() {
	case '0':
		return table.Raw{Kind: table.Numeric, Text: string(literal)}, nil
	case '[':
		members, err := spec.SetOf(literal)
		return table.Raw{Kind: table.Listed, Members: members}, err
	case '{':
		interval, err := spec.IntervalOf(literal)
		return table.Raw{Kind: table.Written, Text: problem.Attribute{}.Plain(interval)}, err
	case 'n', 0:
		return table.Raw{}, nil
	default:
		return table.Raw{Kind: table.Written, Text: spec.TextOf(literal)}, nil
	}
}

// infer fills in what the caller did not say of the attribute, and sets its cells.
func (u *untyped) infer(a *problem.Attribute, cells *problem.Column) ([]problem.Diagnostic, error) {
	if u.misfit != nil {
		return nil, u.misfit
	}
	column, err := table.Complete(*a, u.raws)
	if err != nil {
		return nil, err
	}
	*a = column.Attribute
	for at := 0; at < len(u.options); {
		option := int(u.options[at])
		stated, wrapped := u.wrapped[option]
		if !wrapped {
			stated.Claims = []spec.Claim{{}}
		}
		cell, _ := stated.Cell(func(spec.Literal) (problem.Value, error) { // the values are bound already
			at++
			return column.Values[at-1], nil
		})
		cells.Set(option, cell)
	}
	for option, stated := range u.wrapped {
		if stated.NotApplicable {
			cells.Set(option, problem.Cell{State: problem.NotApplicable})
		}
	}
	return column.Warnings, nil
}
