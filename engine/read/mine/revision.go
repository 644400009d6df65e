package mine

import "slices"

// revise applies a clause that takes back, narrows or softens what was just said, and reports whether it does no more.
func (m *message) revise(c, next clause) bool {
	if len(m.found) == m.settled || len(c.all) > longestClause {
		return false
	}
	last := &m.found[len(m.found)-1]
	narrows := next.link == opening && c.link != reason && isQualifier(c.all)
	if narrows || retracts(c.all) {
		m.found = m.found[:len(m.found)-1]
		return true
	}
	theRest := c.all.has("the rest") || last.force > leaning && c.all.index("other") > 0
	if theRest && c.all.has("not", "never", "excluding") && len(c.all) <= longestRetraction && !GistOf(last.lead).Against {
		last.force, last.end = rule, c.all[len(c.all)-1].End // "always use Base, and no other chain"
		return true
	}
	joint, excepted := exceptionIn(c)
	if excepted = excepted.trim("trailer"); last.force == leaning || len(excepted) == 0 || len(last.excepted) > 0 {
		return false
	}
	last.stance, last.joint, last.excepted, last.end = last.proposed(), joint, excepted, c.all[len(c.all)-1].End
	return true
}

func retracts(w words) bool {
	head := w.skip("filler", "trailer")
	// "Not really into sports" begins as a retraction does.
	if readVerb(w).says("fond", "interest") || readVerb(head).says("fond", "interest") {
		return false
	}
	own := w.has("self", "authority") || w.ends("mine") || w.starts("question") // "no matter what they say"
	attributed := len(w) <= 6 && (w.starts("attribution") || w.ends("attribution")) && !own
	bareNot := w.trim("trailer").are("not") && !w.has("for good")
	return attributed || w.starts("retraction") || head.starts("retraction") || bareNot || w.are("hearsay")
}

// exceptionIn returns what a clause exempts from the rule before it, and the word that joins that to the rule's statement.
func exceptionIn(c clause) (joint string, excepted words) {
	w := c.all.skip("filler")
	allowance, allows := grammar().Find(w, "allowance")
	switch {
	case c.asks, c.link == reason:
		return "", nil
	case w.starts("proviso"):
		return "", w
	case w.starts("exempting"):
		excepted, _ = w.cut("exempting")
		return "except", excepted
	case allows && !w.starts("subject") && !w.has("not", "never"):
		return "except", slices.Concat(w[:allowance.From], w[allowance.To:])
	case (c.link == contrast || c.all.has("contrast")) && w.has("lapse"):
		return "but", w
	}
	return "", nil
}
