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
	words := without(r.all, grammar().All(r.all, "emphasis", "barred", "shunned"))
	for i := 0; i < len(words); i++ {
		match, isTerm := r.termAt(words, i)
		isGrammar := grammar().Has(words[i:max(match.To, i+1)], "any_verb", "lead", "filler", "never", "only", "preposition") && match.To <= i+1
		switch word := words[i]; {
		case isLiteral(word.Text) && !isFlag(word.Text):
			things = append(things, word.Text)
		case isGrammar, word.Kind != text.Word:
		case isTerm && match.Terms[0].Kind == terms.Action:
			actions = append(actions, match.Terms[0].ID)
		case isTerm && match.Terms[0].ID != approval && weightOfTerm(match) == knownTerm:
			things = append(things, r.subjectsOf([]object{{words: words[i:match.To]}})...)
			if chain := terms.First(match.Terms, terms.Chain); chain != nil && isProper(word) {
				things = append(things, chain.ID)
			}
		case !isTerm && isProper(word):
			things = append(things, word.Text)
		}
		i = max(i, match.To-1)
	}
	if grammar().Has(words, "acquire") {
		actions = append(actions, "buy", "swap")
	}
	actions = slices.DeleteFunc(actions, func(id string) bool { return id == "read" || len(things) > 0 && isEverydayAction(id) })
	if !slices.ContainsFunc(things, func(thing string) bool { return r.hasKind([]string{thing}, terms.Food) }) {
		things = append(things, r.plainNames(words)...)
	}
	s := Structure{Operator: Exclude, Subjects: unique(slices.Concat(actions, things)), When: &When{Without: []string{approval}}}
	return s, r.isRule && len(s.Subjects) > 0
}

// plainNames returns the words outside the vocabulary in the subject of a statement.
func (r *reader) plainNames(words tokens) (plain []string) {
	for _, n := range r.namesIn(words) {
		for at, word := range n.words {
			_, isTerm := r.termAt(n.words, at)
			if n.weight == ofSubject && !isTerm && word.Kind == text.Word && !startsWith(n.words[at:], "separator", "filler") {
				plain = append(plain, word.Word)
			}
		}
	}
	return plain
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
	hasArea := slices.ContainsFunc(s.Scope, func(id string) bool { return !r.isUnknownAction(id) }) &&
		!slices.Contains(s.Scope, "send") && !slices.Contains(s.Scope, "reply")
	return s.Operator == Exclude && hasArea && slices.ContainsFunc(s.Subjects, func(written string) bool {
		return isPlain(written) && r.isCommonNoun(written)
	})
}

// isPartlyRead reports whether a rule needs several things at once, and the vocabulary lacks one of them.
func (r *reader) isPartlyRead(s Structure) bool {
	if s.Operator == Max || s.Operator == Min { // a call need not say that what it turns up is a speaker
		return r.graph.Get(terms.Measure, s.Subjects[0]) == nil && len(r.when.With) > 0
	}
	isLoosePhrase := func(written string) bool {
		subject := resolve(r.graph, written)
		unknown := subject.hasUnknownWord()
		joined := isPhrase(written) || !subject.isPlain() && isName(written)
		return unknown && joined && subject.program == "" && !isProperName(written) && !grammar().Has(tokensOf(written), "ceiling")
	}
	isPlain := func(written string) bool { return resolve(r.graph, written).isPlain() }
	named := slices.Concat(s.Subjects, r.when.With)
	narrowed := len(r.when.With) > 0 && len(s.Subjects) > 0 && slices.ContainsFunc(named, isPlain) && shapeOf(r.when.With[0]) != commandShape
	return narrowed || slices.ContainsFunc(s.Scope, r.isUnknownAction) || slices.ContainsFunc(named, isLoosePhrase)
}

// isProperName reports whether every word has a capital.
func isProperName(written string) bool {
	return !slices.ContainsFunc(strings.Fields(written), func(word string) bool { return word == strings.ToLower(word) })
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
