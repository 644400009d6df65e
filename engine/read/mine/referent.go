package mine

// keep adds a stance, unless its object is something particular or a pronoun with nothing to stand for.
func (m *message) keep(found stance, c clause) {
	kept := said{stance: found, start: c.all[0].Start, end: c.all[len(c.all)-1].End}
	if !c.front.are("standing") && c.front.at(0) != "as" {
		kept.front = c.front
	}
	object := found.object.trim("trailer", "standing")
	switch {
	case !found.hasObject:
	case found.order && c.front.starts("condition") && object.starts("pronoun"): // the condition says what "it" is
	case len(object) == 0 || object.are("pronoun"):
		if !m.refers(found, object, c) {
			return
		}
		kept.stance, kept.referent, kept.start = found.proposed(), m.referent, m.referent[0].Start
	case isParticular(object):
		return
	default:
		m.referent = object
	}
	if c.link == opening {
		m.settled = len(m.found)
	}
	m.found = append(m.found, kept)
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
		describes := at > 1 && isWord(before[0]) && len(Terms(before.at(0))) > 0 && !before.starts("act", "preposition") && !before.isPast()
		return w[at-pick(describes, 1, 0) : at+1]
	}
	return nil
}
