package mine

import "slices"

// How sure the estimate must be. A rule that the guard could enforce takes least: missed, it goes unenforced, while a
// needless one costs a question. It takes more to overrule what the grammar found, and most where that has seen a
// reason for doubt.
const (
	sureToEnforce  = 0.2
	sureToOverrule = 0.35
	sureToAdd      = 0.6
	sureInDoubt    = 0.85
)

// A longer sentence is not estimated, nor any after so many in one message.
const (
	longestPassage = 70
	mostPassages   = 200
)

// review weighs each sentence as a whole against what the grammar found in it. The grammar is precise and misses much,
// so the estimate mostly adds. What it adds is only ever proposed, in the user's own words.
func (m *message) review() (reviewed []said) {
	left, end := m.found, 0
	for at, p := range m.passages {
		end += len(p.clauses)
		n := 0
		for n < len(left) && left[n].clause < end {
			n++
		}
		own := left[:n:n]
		left = left[n:]
		isException := n == 0 && len(reviewed) > 0 && reviewed[len(reviewed)-1].end > p.clauses[0].all[0].Start
		if at < mostPassages && !p.closed && !isException && len(m.wordsOf(p.clauses)) <= longestPassage {
			own = m.weigh(at, own)
		}
		reviewed = append(withoutAbsorbed(reviewed, own), own...)
	}
	return reviewed
}

// withoutAbsorbed drops what the sentence before gave, if that has become a part of this sentence's stance.
func withoutAbsorbed(earlier, own []said) []said {
	for len(own) > 0 && len(earlier) > 0 {
		last := earlier[len(earlier)-1]
		if last.end <= own[0].start || !last.verbatim && !own[0].verbatim {
			break
		}
		earlier = earlier[:len(earlier)-1]
	}
	return earlier
}

// weigh returns the stances of one sentence, given those that the grammar found.
func (m *message) weigh(at int, found []said) []said {
	p := m.passages[at]
	o, checkable := m.estimate(at, found), (m.binds(p.clauses) || m.bindsWithLead(at)) && !m.requests
	sweeping := m.wordsOf(p.clauses).has("each one")
	besideATask := m.requests && !slices.ContainsFunc(p.clauses, asksForSomething) || m.errand && len(m.passages) > 1 && !sweeping
	flat := slices.ContainsFunc(p.clauses, isFlat) && (checkable || slices.ContainsFunc(m.whole(rule, p.clauses), m.hasStructure))
	doubt := p.doubted || besideATask
	enforceable := checkable && o.rule > pick(p.mocks, sureInDoubt, pick(doubt, sureToAdd, sureToEnforce))
	switch {
	case flat && !p.doubted:
		return m.asRule(at, found)
	case len(found) == 0 && !slices.ContainsFunc(p.clauses, isStatement):
		return nil
	case enforceable && (len(found) == 0 || o.rule > sureToOverrule), len(found) > 0 && (o.rule > sureToAdd || p.lostRule):
		return m.asRule(at, found)
	case len(found) == 0 && 1-o.passing < pick(doubt, sureInDoubt, sureToAdd):
		return nil
	case len(found) == 0 && o.rule > o.leaning:
		return m.asRule(at, found)
	case len(found) == 0:
		return m.whole(leaning, m.core(p))
	}
	// A ban takes effect unasked only if the estimate does not disagree.
	for i := range found {
		if o.passing > sureToAdd && !m.listing {
			found[i].stance = found[i].proposed()
		}
	}
	return found
}

// estimate gives the odds of a sentence. One that may be a rule about the sentence before is also weighed with that.
func (m *message) estimate(at int, found []said) odds {
	p := m.passages[at]
	alone, earlier := fitted().odds(m.features(p, found)), m.lead(at)
	if earlier == nil || len(found) > 0 || !m.wordsOf(p.clauses).has("pronoun", "one", "never", "always", "law") {
		return alone
	}
	p.clauses = slices.Concat(earlier, p.clauses)
	together := fitted().odds(m.features(p, found))
	return pick(together.rule > max(alone.rule, sureToAdd), together, alone)
}

// features are a sentence's words, with what the grammar and the guard make of it.
func (m *message) features(p passage, found []said) []string {
	p.signs = slices.Clone(p.signs)
	binds := m.binds(p.clauses)
	p.note(nothingFound, len(found) == 0)
	p.note("enforceable", binds)
	p.note("enforceable, and never", binds && m.wordsOf(p.clauses).has("never", "for good", "only"))
	p.note("enforceable, and no request", binds && !slices.ContainsFunc(p.clauses, asksForSomething))
	for _, s := range found {
		p.note("rule", s.force >= rule)
		p.note("ban", s.force == ban)
		p.note("tentative", s.tentative)
		p.note("order", s.order)
	}
	return featuresOf(m.wordsOf(p.clauses), p.signs)
}

const nothingFound = "nothing found"

// isStatement reports whether a clause is no question.
func isStatement(c clause) bool {
	return !c.asks && (!c.main.starts("question") || c.main.starts("no question")) || c.main.starts("self") || c.all.has("standing")
}

// isFlat reports whether a clause has a wording that only a rule has.
func isFlat(c clause) bool {
	renounces := c.main.starts("self") && c.main.has("not") && c.main.has("pronoun") && c.main.ends("again") && !c.main.has("can")
	return (c.all.has("flat rule") || renounces) && !asksForSomething(c)
}
