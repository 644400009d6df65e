package decide

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// categoriesIn lists the categories and the members of sets that a value names.
func categoriesIn(v problem.Value) []string {
	switch v := v.(type) {
	case problem.Text:
		return []string{string(v)}
	case problem.Set:
		return v
	case problem.List:
		var all []string
		for _, item := range v {
			all = append(all, categoriesIn(item)...)
		}
		return all
	}
	return nil
}

// strangers yields each category that the attribute's domain lacks, once, with the first option from first on that has it.
func strangers(a problem.Attribute, column *problem.Column, first int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		seen := map[string]bool{}
		for _, category := range a.Domain {
			seen[problem.Fold(category)] = true
		}
		for option := first; option < len(column.States()) && len(a.Domain) > 0; option++ {
			for _, category := range categoriesOf(column.Cell(option)) {
				if key := problem.Fold(category); !seen[key] {
					if seen[key] = true; !yield(option, category) {
						return
					}
				}
			}
		}
	}
}

func categoriesOf(cell problem.Cell) []string {
	categories := categoriesIn(cell.Value)
	for _, claim := range cell.Claims {
		categories = append(slices.Clip(categories), categoriesIn(claim.Value)...)
	}
	return categories
}

// widenDomains makes each domain hold the categories of the options from first on.
func widenDomains(table *problem.Table, first int) {
	for i, a := range table.Attributes {
		domain := slices.Clip(a.Domain)
		for _, category := range strangers(a, table.Columns[i], first) {
			domain = append(domain, category)
		}
		table.Attributes[i].Domain = domain
	}
}

// checkDomain refuses the first fact, of the options from first on, that the attribute's domain lacks.
func checkDomain(a problem.Attribute, column *problem.Column, first int) error {
	for option, category := range strangers(a, column, first) {
		hint := cmp.Or(fault.DidYouMean(category, a.Domain), "; add it to the domain")
		return fault.At(fault.Invalidf("%q is not in the domain of %s%s", problem.Excerpt(category), a.ID, hint), option-first, "facts", a.ID)
	}
	return nil
}

// strangeValues warns of the categories that a rule names and its attribute's domain lacks. That is no fault, since
// one may rule out what is not on offer, but it is more often a slip.
func strangeValues(rule problem.Rule, schema spec.Schema) []problem.Diagnostic {
	var diagnostics []problem.Diagnostic
	check := func(id string, categories []string) {
		a, _ := schema.Attribute(id) // the rule is bound
		for _, category := range categories {
			if len(a.Domain) > 0 && !problem.Set(a.Domain).Has(category) {
				diagnostics = append(diagnostics, problem.Diagnostic{Code: codeOutsideDomain, AttributeID: id, Message: fmt.Sprintf(
					"a rule names %q, which is not a value of %s%s", problem.Excerpt(category), a.Name(), fault.DidYouMean(category, a.Domain))})
			}
		}
	}
	if len(rule.Order) > 0 {
		check(rule.AttributeID, categoriesIn(problem.List(rule.Order)))
	}
	for _, term := range rule.Terms {
		check(term.AttributeID, slices.Sorted(maps.Keys(term.Values)))
	}
	for _, predicate := range []*problem.Predicate{rule.Predicate, rule.When} {
		if predicate != nil {
			for comparison := range predicate.Comparisons() {
				check(comparison.AttributeID, categoriesIn(comparison.Value))
			}
		}
	}
	return diagnostics
}
