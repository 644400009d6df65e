package guard

import (
	"fmt"
	"slices"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

// outside finds a name of the subjects' kind that is none of them.
func (j judge) outside(a *act.Act) (found finding) {
	kind := j.kindAllowed(a)
	names := a.Named(kind)
	if a.Exit && (kind == terms.Asset || a.Does("cancel")) {
		return finding{}
	}
	if len(names) == 0 {
		listed := anyIn(j.subjects, a, terms.No)
		mustName := kind == act.Vendor && len(a.Named(terms.Asset)) == 0 || kind == act.Address || kind == terms.Path
		open := listed == terms.Maybe || listed == terms.No && mustName && len(j.scope) > 0 && !a.Payment
		return doubt(min(terms.Sure(open), terms.Maybe), "the call does not show whether it keeps to "+labels(j.subjects))
	}
	for _, name := range names {
		listed := terms.Sure(j.isExempt(name, a))
		for _, s := range j.subjects {
			listed = max(listed, s.is(name), terms.Sure(kind == act.Vendor && s.in(a, terms.No) == terms.Yes))
		}
		detail := fmt.Sprintf("%s is not among %s", shorten(name.Text), labels(j.subjects))
		if listed == terms.Maybe {
			detail = shorten(name.Text) + " is not in the vocabulary"
		}
		found = found.or(finding{listed.Not(), detail})
	}
	return found
}

// kindAllowed is the kind of thing that an "only" rule chooses among.
func (j judge) kindAllowed(a *act.Act) terms.Kind {
	for _, s := range j.subjects {
		switch s.shape {
		case pathShape:
			return terms.Path
		case addressShape:
			return act.Address
		case commandShape:
			continue
		case phraseShape:
		}
		for _, kind := range []terms.Kind{terms.Chain, terms.Asset, terms.Branch, terms.Cabin, terms.Environment, terms.Program} {
			isVenue := kind == terms.Asset && len(a.Named(act.Vendor)) > 0 && len(a.Named(kind)) == 0 // Coinbase is a stock too
			if s.term(kind) != nil && !isVenue {
				return kind
			}
		}
	}
	if len(a.Named(terms.Asset)) > 0 && slices.Contains(j.Scope, "swap") && j.subjects[0].isPlain() {
		return terms.Asset
	}
	return act.Vendor
}

// isExempt reports whether an "only" rule has nothing to say of a name: the cash that a sale brings in, or a program
// that is no rival of the allowed ones.
func (j judge) isExempt(name act.Name, a *act.Act) bool {
	switch name.Kind {
	case terms.Asset:
		cash := name.Things.Any([]*terms.Term{j.graph.Get(terms.Asset, "fiat"), j.graph.Get(terms.Asset, "dollar_coin")}) == terms.Yes
		return cash && (a.Payment || a.Does("swap")) && !j.subjects[0].isWithin(j.graph.Get(terms.Asset, "stablecoin"))
	case terms.Program:
		return !slices.ContainsFunc(j.subjects, func(s subject) bool {
			return s.term(terms.Program) != nil && name.Things.Any(s.term(terms.Program).Parents) == terms.Yes
		})
	default:
		return false
	}
}

func (s subject) isWithin(class *terms.Term) bool {
	term := s.term(class.Kind)
	return term != nil && term.Within(class)
}
