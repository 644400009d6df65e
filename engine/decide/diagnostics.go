package decide

import (
	"fmt"
	"maps"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/spec"
)

// The codes of the diagnostics that compiling adds to those of the readers.
const (
	codeUnsupported   = "attribute_unsupported"
	codeMerged        = "candidate_merged"
	codeRenamed       = "candidate_renamed"
	codeFactIgnored   = "fact_ignored"
	codeNoPreference  = "named_preference_unknown"
	codeOutsideDomain = "value_outside_domain"
)

// mixedBases warns of each price whose quotes are on different bases, such as per night and per week.
func mixedBases(table *problem.Table) []problem.Diagnostic {
	var diagnostics []problem.Diagnostic
	for i, column := range table.Columns {
		var quotes []string
		for _, option := range column.Claimed() {
			for _, claim := range column.Claims(option) {
				quotes = append(quotes, claim.Quote)
			}
		}
		if diagnostic, mixed := quote.MixedBasis(table.Attributes[i], quotes); mixed {
			diagnostics = append(diagnostics, diagnostic)
		}
	}
	return diagnostics
}

// idleSteps warns of each step that asks for a named preference that nobody has. A side may just not have sent one, so
// it is no fault, but a slip in the name would otherwise pass for a tie.
func idleSteps(p *problem.Problem) []problem.Diagnostic {
	held := map[string]bool{"": true}
	for _, party := range p.Parties {
		for _, preference := range party.NamedPreferences {
			held[preference.Name] = true
		}
	}
	var diagnostics []problem.Diagnostic
	for _, step := range p.Decision.Steps {
		if len(step.Preferences) == 0 && !held[step.Name] {
			diagnostics = append(diagnostics, problem.Diagnostic{Code: codeNoPreference, Message: fmt.Sprintf(
				"%s asks for the named preference %q, which no side has", step.Kind, problem.Excerpt(step.Name))})
		}
	}
	return diagnostics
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
		check(rule.AttributeID, problem.Categories(problem.List(rule.Order)))
	}
	for _, term := range rule.Terms {
		check(term.AttributeID, slices.Sorted(maps.Keys(term.Values)))
	}
	for _, comparison := range rule.Comparisons() {
		check(comparison.AttributeID, problem.Categories(comparison.Value))
	}
	return diagnostics
}
