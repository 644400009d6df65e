package mine

// keep adds a stance, unless its object is something particular or a pronoun with nothing to stand for.
func (m *message) keep(found stance, c clause) {
	found.body, found.object = withoutRemark(found.body), withoutRemark(found.object)
	kept := said{stance: found, clause: m.at, start: c.all[0].Start, end: c.all[len(c.all)-1].End}
	if !c.front.are("standing") && c.front.at(0) != "as" {
		kept.front = c.front
	}
	object := found.object.trim("trailer", "standing")
	if len(object) == 2 && found.order && object[1:].are("pronoun") { // "never book over it"
		found.object, object = found.object[1:], object[1:]
	}
	switch {
	case !found.hasObject:
		m.referent = subjectOf(c.main)
	case found.order && c.front.starts("condition") && object.starts("pronoun"): // the condition says what "it" is
	case len(object) == 0 || object.are("pronoun"):
		if !m.refers(found, object, c) {
			return
		}
		kept.stance, kept.referent, kept.start = found.proposed(), m.referent, m.referent[0].Start
	case isParticular(object) && (found.force == leaning || object.at(0) != "my"):
		return
	default:
		m.referent = object
	}
	if c.link == opening {
		m.settled = len(m.found)
	}
	m.found = append(m.found, kept)
}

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
