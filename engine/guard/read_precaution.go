package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// approval is the exception that only the user can give, so that a rule with it asks and never blocks.
const approval = "approval"

// precaution is the structure of a rule that could not be read: it asks before any action on what the statement names.
func (r *reader) precaution() (Structure, bool) {
	var things, actions []string
	words := without(r.all, grammar().All(r.all, "emphasis", "banned"))
	for i := 0; i < len(words); i++ {
		match, isTerm := r.termAt(words, i)
		isGrammar := grammar().Has(words[i:max(match.To, i+1)], "any_verb", "lead", "filler", "never", "only", "preposition") && match.To <= i+1
		switch word := words[i]; {
		case isLiteral(word.Text) && !isFlag(word.Text):
			things = append(things, word.Text)
		case isGrammar, word.Kind != text.Word:
		case isTerm && match.Terms[0].Kind == terms.Action:
			actions = append(actions, match.Terms[0].ID)
		case isTerm && match.Terms[0].ID != approval:
			things = append(things, match.Terms[0].ID)
		case !isTerm && word.Capital() && word.Start > 0:
			things = append(things, word.Text)
		}
		i = max(i, match.To-1)
	}
	if grammar().Has(words, "acquire") {
		actions = append(actions, "buy", "swap")
	}
	s := Structure{Operator: Exclude, Subjects: unique(slices.Concat(actions, things)), When: &When{Without: []string{approval}}}
	s.Subjects = slices.DeleteFunc(s.Subjects, func(id string) bool { return id == "read" })
	return s, r.isRule && len(s.Subjects) > 0
}

// hasMeasuredQuantity reports whether words hold a sum or a multiple, which a ban on words would never find in a call.
func hasMeasuredQuantity(words tokens) bool {
	return slices.ContainsFunc(text.Quantities(words), func(q text.Quantity) bool { return q.Currency != "" || q.Unit.Symbol == "%" })
}

// isSpecific reports whether every action means something without an object, as a force-push does.
func (r *reader) isSpecific(scope []string) bool {
	return len(scope) > 0 && !slices.ContainsFunc(scope, func(id string) bool { return !strings.Contains(id, "_") })
}

// namesUnlistedClass reports whether a rule turns on a common noun that the vocabulary lacks.
func (r *reader) namesUnlistedClass(s Structure) bool {
	isPlain := func(written string) bool { return resolve(r.graph, written).isCircumstance() }
	if s.Operator == Max || s.Operator == Min {
		return slices.ContainsFunc(r.when.With, isPlain)
	}
	// A message shows what it is about by its words.
	hasArea := slices.ContainsFunc(s.Scope, func(id string) bool { return !r.isUnknownAction(id) }) && !slices.Contains(s.Scope, "send")
	return s.Operator == Exclude && hasArea && slices.ContainsFunc(s.Subjects, func(written string) bool {
		return isPlain(written) && r.isCommonNoun(written)
	})
}

// isCommonNoun tells a class, as in "gifts" and "a timeshare", from a name in lower case and from "the billing service".
func (r *reader) isCommonNoun(written string) bool {
	at := slices.IndexFunc(r.all, func(t text.Token) bool { return t.Word == strings.Fields(written)[0] })
	switch text.WordAt(r.all, at-1) {
	case "a", "an", "any", "anything":
		return true
	case "the", "my", "our", "from", "at", "via", "through":
		return false
	}
	return strings.HasSuffix(written, "s") || strings.Contains(written, " ")
}
