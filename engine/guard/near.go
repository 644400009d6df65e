package guard

import (
	"slices"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

// near is the second look at an act that a partly read rule does not catch. Such a rule may have a word too many or one
// in the wrong place, so an act that changes something and shows any telling part of it is asked about.
func (j judge) near(a *act.Act) finding {
	looks := a.Look && !slices.Contains(j.Scope, "read")
	if looks || a.Note || a.Payment || a.Does("cancel", "refund") || j.timed(a).breaks == terms.No ||
		anyIn(j.without, a, terms.No) == terms.Yes && !slices.Contains(j.when().Without, approval) {
		return finding{}
	}
	saysVerb := slices.ContainsFunc(j.scope, func(verb subject) bool { return verb.isPlain() && verb.in(a, terms.No) == terms.Yes })
	mayDoIt := a.Vague && (a.Line == nil || j.spellsAnAction(a))
	fits := saysVerb || mayDoIt || j.covers(a) != terms.No || slices.ContainsFunc(j.scope, subject.isPlain)
	if j.Operator == Max || j.Operator == Min {
		beyond := j.beyond(a)
		return doubt(min(terms.Sure(fits && beyond.breaks == terms.Yes), terms.Maybe), beyond.detail)
	}
	if j.Operator == Only && anyIn(j.subjects, a, terms.No) == terms.Yes {
		return finding{}
	}
	for _, s := range slices.Concat(j.subjects, j.with) {
		if fits && s.isPartlyIn(a) || saysVerb {
			return finding{terms.Maybe, "the call has a part of " + s.label()}
		}
	}
	return finding{}
}

// besides asks about an act that changes something and involves a thing for which the reader found no part in the rule.
func (j judge) besides(a *act.Act) finding {
	if len(j.unplaced) == 0 || a.Look || a.Note || a.Payment || a.Exit && !a.Does("delete") || j.timed(a).breaks == terms.No {
		return finding{}
	}
	for _, s := range j.unplaced {
		if s.in(a, terms.No) == terms.Yes {
			return finding{terms.Maybe, "the call involves " + s.label()}
		}
	}
	return finding{}
}

// spellsAnAction reports whether a command that the vocabulary lacks has a word for one of the rule's actions.
func (j judge) spellsAnAction(a *act.Act) bool {
	return slices.ContainsFunc(j.scope, func(verb subject) bool {
		action := verb.term(terms.Action)
		return action != nil && slices.ContainsFunc(action.Stems, func(stem string) bool { return a.Words[stem] || a.Options[stem] })
	})
}

// isPartlyIn reports whether an act has a word or a term of the subject, and does not say that it is another of its kind.
func (s subject) isPartlyIn(a *act.Act) bool {
	if s.shape != phraseShape || s.program != "" {
		return s.in(a, terms.No) == terms.Yes
	}
	if slices.ContainsFunc(s.parts, func(p part) bool { return a.Denied[p.stems[0]] }) {
		return false
	}
	for at, p := range s.parts {
		// "door": "garage" names another door than the front one.
		chosen := at > 0 && at == len(s.parts)-1 && a.Options[p.stems[0]]
		common := slices.ContainsFunc(p.terms, func(t *terms.Term) bool { return isEverydayAction(t.ID) || isEverydayThing(t.ID) })
		if !chosen && !common && p.in(a, terms.No, true) == terms.Yes {
			return true
		}
	}
	return false
}

// isEverydayThing reports whether so many calls involve a thing that it says little of which rule they may break.
func isEverydayThing(id string) bool {
	return slices.Contains([]string{"file", "mail", "meeting", "database", "table", "shopping", "account", "send", "email", "branch"}, id)
}
