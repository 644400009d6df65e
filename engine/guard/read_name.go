package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// name is a run of words that names a thing, or several joined by "or".
type name struct {
	words tokens
	// preposition is the one before it, if any.
	preposition tokens
	// to is the index after it in its clause.
	to     int
	weight weight
}

// weight is how surely a name is what a rule is about.
type weight int

const (
	anyWords  weight = iota
	ofSubject        // it is the subject of its clause
	knownTerm        // it holds a term of the vocabulary, or a proper name
	exactForm        // it is a command, a path or an address
)

func (n name) isWeighty() bool { return n.weight >= ofSubject }

// namesIn returns the names in a clause, in order.
func (r *reader) namesIn(part tokens) (names []name) {
	for at := 0; at < len(part); {
		length, weight := r.nameAt(part, at)
		if length == 0 {
			other, _ := grammar().At(part, at, "auxiliary", "occurs", "no name")
			at = max(at+1, other.To)
			continue
		}
		if weight == anyWords && len(skip(part[:at], "article", "filler")) == 0 && !startsWith(part, "agent") {
			weight = ofSubject
		}
		found := name{words: part[at : at+length], preposition: prepositionBefore(part, at), to: at + length, weight: weight}
		if last := len(names) - 1; last >= 0 && isJoint(part[names[last].to:at]) {
			names[last] = names[last].or(found)
		} else {
			names = append(names, found)
		}
		at += length
	}
	return names
}

func (n name) or(other name) name {
	n.words, n.to, n.weight = slices.Concat(n.words, said("or"), other.words), other.to, max(n.weight, other.weight)
	return n
}

// isJoint reports whether words only join two names of a list.
func isJoint(words tokens) bool {
	joins := len(words) > 0 && len(skip(words, "separator", "article", "for instance")) == 0
	return joins && !grammar().Has(words, "denial") && !startsWith(words, "article")
}

func prepositionBefore(part tokens, at int) tokens {
	for at > 0 && startsWith(part[at-1:], "article") {
		at--
	}
	if at > 0 && startsWith(part[at-1:], "preposition") {
		return part[at-1 : at]
	}
	return nil
}

// nameAt returns the length of the name that begins at part[from], or 0.
func (r *reader) nameAt(part tokens, from int) (length int, w weight) {
	at := from
	for ; at < len(part); at++ {
		token := part[at]
		term, isTerm := r.termAt(part, at)
		other, isOther := grammar().At(part, at, "no name", "auxiliary", "denial", "agent", "occurs", "stand-in", "article", "preposition",
			"separator", "barred", "shunned", "confined", "any_verb", "consume", "above", "below", "earlier", "later", "ceiling")
		hyphenated := token.Hyphen || at+1 < len(part) && part[at+1].Hyphen
		// A verb that no list has still shows by its object: "dairy wrecks my stomach".
		isVerb := slices.Contains([]string{"me", "my", "us", "our"}, text.WordAt(part, at+1)) && (at > from || !isProper(token))
		switch {
		case isLiteral(token.Text), at <= from+1 && r.isCommand(part[from:]):
			w = exactForm
		case isTerm && term.To > max(other.To, at+1), isTerm && !isOther && (!isVerb || at == from):
			w, at = max(w, weightOfTerm(term)), term.To-1
		case token.Word == "free" && at > from, token.Kind == text.Symbol && !token.Glued, isMark(token),
			!hyphenated && (isOther || isVerb || isParticiple(token) && at > from):
			return at - from, w
		case isProper(token):
			w = max(w, knownTerm)
		}
	}
	return at - from, w
}

// isProper reports whether a word has a capital that does not just begin the statement.
func isProper(t text.Token) bool { return t.Capital() && t.Start > 0 }

// weightOfTerm passes over the terms that a reason tells of in passing, such as a family, a sum or a common verb.
func weightOfTerm(found terms.Match) weight {
	for _, t := range found.Terms {
		switch t.Kind {
		case terms.Role, terms.Measure, terms.Diet:
		case terms.Action:
			if strings.Contains(t.ID, "_") || len(t.Patterns) > 0 && t.ID != "read" && t.ID != "stop" {
				return knownTerm
			}
		default:
			if t.ID != approval {
				return knownTerm
			}
		}
	}
	return anyWords
}

// topicOf returns the weightiest name in some clauses, which is what a pronoun after them stands for. A time is none.
func (r *reader) topicOf(parts []tokens) (topic name) {
	for _, part := range parts {
		_, part = r.splitTimes(part)
		if verb, rest := r.verbIn(part); len(verb) > 0 && isEverydayAction(r.subjectOf(object{words: verb})) {
			part = rest
		}
		for _, n := range r.namesIn(part) {
			// A pronoun more often stands for a subject than for a term that was said of that subject.
			if n.weight == ofSubject && startsWith(part[n.to:], "auxiliary", "occurs") && n.words[0].Kind == text.Word {
				n.weight = knownTerm
			}
			switch {
			case n.weight > topic.weight || topic.weight == anyWords, n.weight == topic.weight && r.isSubstance(n) && r.isIncidental(topic):
				topic = n
			case r.shareAKind(topic.words, n.words):
				topic = topic.or(n)
			}
		}
	}
	topic.preposition = nil
	return topic
}

// isSubstance reports whether a name is of the kinds that rules are most often about.
func (r *reader) isSubstance(n name) bool {
	return len(r.graph.All(stemsOf(n.words), terms.Asset, terms.Chain, terms.Food, terms.Venue)) > 0
}

// isIncidental reports whether a name is what a story is told with: the savings that were lost, or being drained.
func (r *reader) isIncidental(n name) bool {
	return !r.isSubstance(n) && len(r.graph.All(stemsOf(n.words), terms.Item, terms.Action)) > 0 && !slices.ContainsFunc(n.words, isProper)
}

// shareAKind reports whether two names are both foods or both assets, and so items of one list.
func (r *reader) shareAKind(a, b tokens) bool {
	return slices.ContainsFunc([]terms.Kind{terms.Food, terms.Asset}, func(kind terms.Kind) bool {
		return r.hasKind(r.subjectsOf(r.objects(a)), kind) && r.hasKind(r.subjectsOf(r.objects(b)), kind)
	})
}

// standIn finds a pronoun. "One", "any" and "that" are pronouns only where no noun follows.
func (r *reader) standIn(part tokens) (match, bool) {
	for _, found := range grammar().All(part, "stand-in", "no name", "barred") {
		length, _ := r.nameAt(part, found.To)
		partOf := text.WordAt(part, found.To) == "of" && !grammar().Has(part[found.To:], "stand-in")
		noun := length > 0 || partOf || startsWith(part[found.To:], "sort", "acquire")
		determines := noun && startsWith(part[found.To-1:], "determiner") && text.WordAt(part, found.To) != "public"
		relative := part[found.From].Word == "that" && found.To < len(part) && found.From > 0 && prepositionBefore(part, found.From) == nil
		if found.Is("stand-in") && !relative && !determines {
			return found, true
		}
	}
	return match{}, false
}

// isDangling reports whether a clause has a pronoun and nothing before it but a verb.
func (r *reader) isDangling(part tokens) bool {
	rest := skip(part, "agent", "lead", "never", "only")
	pronoun, found := r.standIn(rest)
	if !found || pronoun.From == 0 {
		return found
	}
	_, length := r.verbAt(rest, false)
	return len(r.namesIn(rest[min(max(length, 1), pronoun.From):pronoun.From])) == 0
}

// leansOnAnother reports whether a clause has a thing of its own, and a pronoun for where or whom: "a meeting on it".
func (r *reader) leansOnAnother(part tokens) bool {
	pronoun, found := r.standIn(part)
	return found && slices.Contains([]string{"on", "through", "via", "to", "from", "at"}, text.WordAt(part, pronoun.From-1))
}
