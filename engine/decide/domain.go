package decide

import (
	"cmp"
	"iter"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
)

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
					seen[key] = true
					if !yield(option, category) {
						return
					}
				}
			}
		}
	}
}

func categoriesOf(cell problem.Cell) []string {
	categories := problem.Categories(cell.Value)
	for _, claim := range cell.Claims {
		categories = append(slices.Clip(categories), problem.Categories(claim.Value)...)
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
