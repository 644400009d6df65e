package mine

import (
	"slices"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// passage is a sentence of a message, with what the walk over its clauses noted for the review.
type passage struct {
	clauses []clause
	// closed says that nothing may be taken from it: it is someone else's, holds a secret, or is taken back.
	closed bool
	// doubted says that the grammar has seen a sign of words that are not meant, or not to last.
	doubted bool
	// mocks says that it has only the form of a ban, as a maxim has.
	mocks bool
	// lostRule says that it forbids something which the grammar could not name.
	lostRule bool
	signs    []string
}

// note records a sign for the estimate, if it holds.
func (p *passage) note(sign string, holds bool) {
	if holds {
		p.signs = append(p.signs, sign)
	}
}

// longestRetraction is the most tokens of a sentence that does nothing but take back the one before.
const longestRetraction = 8

// mark notes on its sentence what a clause has shown.
func (m *message) mark(c clause, s sentence) {
	p, w := &m.passages[c.passage], c.all.skip("filler")
	p.note("foreign", s.foreign)
	p.note("asks", s.asking || c.asks)
	p.note("request", asksForSomething(c))
	p.note("occasion", namesOccasion(c.all))
	p.note("another", s.subject == another)
	p.note("turned down", s.turnedDown)
	p.lostRule = s.lostRule

	passing := (isForAWhile(c.all) || c.all.has("supposition")) && !c.all.has("for good", "standing")
	p.doubted = p.doubted || s.foreign || passing || w.starts("idiom", "relay") || w.starts("others") && c.link == opening || isDoubtful(c.all)

	p.mocks = p.mocks || c.main.starts("never") && c.main.at(2) == "your"

	unmeant := c.ironic || c.all.has("wink") || s.foreign && (w.starts("supposition") || c.all.has("sarcasm"))
	takesBack := len(c.all) <= longestClause && (retracts(c.all) || isQualifier(c.all) && c.link != reason)
	p.closed = p.closed || m.borrowed || unmeant || takesBack || s.occasion || s.spoken || s.secret
	opens := c.link == opening && c.all.are("retraction")
	if takesBack && c.passage > 0 && (opens || len(m.wordsOf(p.clauses)) <= longestRetraction) {
		m.passages[c.passage-1].closed = true
	}
}

// isForAWhile reports whether words set an end to what they say. "Until 9" is a time of every day.
func isForAWhile(w words) bool {
	return slices.ContainsFunc(grammar().All(w, "time limit", "open ended"), func(m vocab.Match) bool {
		_, daily := text.ClockAt(w, m.To)
		return !m.Is("open ended") && !daily
	})
}

// lead returns the sentence before one, if it may say what that one is about.
func (m *message) lead(at int) []clause {
	if at == 0 {
		return nil
	}
	p := m.passages[at-1]
	if p.closed || len(m.wordsOf(p.clauses)) > longestPassage || slices.ContainsFunc(p.clauses, isTask) {
		return nil
	}
	return p.clauses
}

// wordsOf returns the tokens from the first of some clauses to the last, with the joints between them.
func (m *message) wordsOf(span []clause) words {
	last := span[len(span)-1].all
	byStart := func(t token, start int) int { return t.Start - start }
	from, _ := slices.BinarySearchFunc(m.tokens, span[0].all[0].Start, byStart)
	to, _ := slices.BinarySearchFunc(m.tokens, last[len(last)-1].End, byStart)
	return m.tokens[from:to]
}
