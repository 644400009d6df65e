package mine

import "parley/engine/read/text"

// keep adds a stance, if it can stand without its message, and reports whether it can.
func (m *message) keep(found stance, c clause) bool {
	kept, ok := m.place(found, c)
	if !ok {
		return false
	}
	object := kept.object.trim("trailer", "standing")
	switch {
	case !found.hasObject:
		m.referent = subjectOf(c.main)
	case len(kept.referent) == 0 && !object.starts("pronoun"):
		m.referent = object
	}
	if c.link == opening {
		m.settled = len(m.found)
	}
	m.found = append(m.found, kept)
	return true
}

// place sets a stance in its message. It fails if the object is something particular, or a pronoun with nothing to stand for.
func (m *message) place(found stance, c clause) (said, bool) {
	found.body, found.object = withoutRemark(found.body), withoutRemark(found.object)
	kept := said{stance: found, clause: m.at, start: c.all[0].Start, end: c.all[len(c.all)-1].End}
	if !c.front.are("standing") && c.front.at(0) != "as" {
		kept.front = c.front
	}
	object := found.object.trim("trailer", "standing")
	antecedent := m.antecedent()
	binds := found.force > leaning && len(antecedent) > 0
	// "Never book over it", "don't send anything to them".
	if last := len(object) - 1; last > 0 && object[last:].are("pronoun") &&
		(last == 1 && found.order || binds && (object[:last].skip("nothing in particular").are("preposition", "comparison", "particle") ||
			last == 2 && object.at(0) == "or")) {
		found.object, object = found.object[last:], object[last:]
	}
	switch {
	case found.force > leaning && len(m.figure) > 0 && found.body.trim("trailer").ends("comparative") && !found.body.hasNumber():
		found.lead, found.body, found.object = found.lead+" "+contracted(found.body.trim("trailer"))+" than", nil, nil
		return kept.referring(found, m.figure), true
	case binds && found.body.ends("then") && isTopic(m.named, "schedule"): // "Fridays are for writing, so no calls then"
		found.object = found.body[len(found.body)-1:]
		return kept.referring(found, m.named), true
	case binds && found.body.trim("trailer").ends("there") && len(object) < 3:
		found.lead, found.body, found.object = found.lead+" "+contracted(found.body.before("there"))+" on", nil, nil
		kept = kept.referring(found, antecedent)
		return kept, m.reading(kept.statement(m.source)).Definite
	case !found.hasObject:
	case found.order && c.front.starts("condition") && object.starts("pronoun"): // the condition says what "it" is
	case (len(object) == 0 || object.are("pronoun")) && m.refers(found, object, c):
		return kept.referring(found, pick(binds, antecedent, m.referent)), true
	case binds && ((object.are("pronoun") && len(m.referent) == 0 || object.are("one")) && !found.body.isPast() || continuesPronoun(object)):
		kept.sequel = object.skip("pronoun", "their", "one")
		kept = kept.referring(found, antecedent)
		return kept, m.reading(kept.statement(m.source)).Definite
	case len(object) == 0, object.are("pronoun"), isParticular(object) && (found.force == leaning || object.at(0) != "my"):
		return kept, false
	}
	return kept, true
}

// antecedent is what a rule's pronoun stands for. A name that holds the referent is the fuller form of it.
func (m *message) antecedent() words {
	if len(m.referent) == 0 || len(m.named) > 0 && m.named[len(m.named)-1].End == m.referent[len(m.referent)-1].End && len(m.named) < 4 {
		return m.named
	}
	return m.referent
}

// figureIn returns the first time or quantity among words.
func figureIn(w words) words {
	for at := range w {
		if clock, ok := text.ClockAt(w, at); ok && !clock.Bare {
			return w[at:clock.To]
		}
		if quantity, ok := text.QuantityAt(w, at); ok && !quantity.Bare() {
			return w[at:quantity.To]
		}
	}
	return nil
}

func (s said) referring(found stance, referent words) said {
	s.stance, s.referent, s.start = found.proposed(), referent, referent[0].Start
	return s
}

// continuesPronoun reports whether an object is like "it in my food" or "their products".
func continuesPronoun(object words) bool {
	rest, ok := object.cut("pronoun")
	return ok && rest.starts("preposition", "particle") || object.starts("their")
}

// nameIn returns the particular thing that a clause speaks of: its subject, if that is a thing, or else its last proper name.
func nameIn(w words) words {
	if subject := w.before("finite"); len(subject) < min(len(w), 9) && isThing(subject) {
		return subject
	}
	if len(w) < lookAhead && isThing(w) && !w.has("finite") && !w.starts("act") && len(topicsOf(w)) > 0 { // a heading, or a list
		return w
	}
	for end := len(w); end > 1; end-- {
		if isName(w[end-1]) {
			from := end - 1
			for from > 1 && isName(w[from-1]) {
				from--
			}
			return w[from:end]
		}
	}
	if isTopic(w.first(1), "food", "trading") && !w.starts("act") { // "dairy wrecks my stomach"
		return w[:1]
	}
	return nil
}

func isThing(subject words) bool {
	return len(subject) > 0 && !isParticular(subject) && !subject.has("subject", "question") && !subject.starts("others")
}

func isName(t token) bool { return t.Capital() && !(words{t}).starts("self", "finite") }

// withoutRemark drops a last comma's few words if they only insist or give grounds: "..., I mean it", "..., too risky".
func withoutRemark(w words) words {
	comma := w.index(",")
	if comma <= 0 {
		return w
	}
	tail := w[comma+1:]
	if isAside(tail) || tail.skip("degree").are("grounds") {
		return w[:comma]
	}
	return w
}

// refers reports whether a pronoun, or a missing object, stands for the message's referent.
func (m *message) refers(found stance, pronoun words, c clause) bool {
	switch {
	case len(m.referent) == 0:
		return false
	case len(pronoun) == 0: // "westerns, I can't stand"
		return c.all[0].Start-m.referent[len(m.referent)-1].End <= len(", ")
	case pronoun.at(0) == "them":
		return true
	case isPlural(m.referent[len(m.referent)-1]) && !found.order:
		return false
	}
	// "I love it" is thanks.
	return found.order || found.force > leaning || GistOf(found.lead).Against
}

// referentIn returns what a pronoun in the next clause would stand for: a habit complained of, a thing just named, or
// the last plural.
func referentIn(w words) words {
	if habit, ok := w.cut("complaint"); ok {
		return habit
	}
	if len(w) <= 4 && isGeneric(w) && !w.has("subject", "finite", "question", "verdict", "praise") && !w.starts("task") {
		return w.trim("trailer")
	}
	for at := len(w) - 1; at > 0; at-- {
		if !isPlural(w[at]) || w[at:].starts("finite", "time span") {
			continue
		}
		before := w[at-1:]
		describes := at > 1 && isWord(before[0]) && len(termsOf(before[:1])) > 0 && !before.starts("act", "preposition") && !before.isPast()
		return w[at-pick(describes, 1, 0) : at+1]
	}
	return subjectOf(w)
}

// subjectOf returns the kind of thing that a clause is about: the "shellfish" of "shellfish makes me ill".
func subjectOf(w words) words {
	subject := w.before("finite", "affects")
	if len(subject) == len(w) || len(subject) > 6 || !isGeneric(subject) || subject.has("subject", "others", "question") {
		return nil
	}
	return subject
}
