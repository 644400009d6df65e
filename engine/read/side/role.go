package side

import (
	_ "embed"
	"slices"
	"sync"

	"parley/engine/read/side/link"
	"parley/engine/read/vocab"
)

//go:embed verbs.txt
var verbFile string

var verbs = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(verbFile) })

// role is what a word that was not understood does in its clause, which decides how much harm it can do.
type role uint8

const (
	thing   role = iota // it may be one more thing that is wanted: "with a playground"
	actor               // it is who acts: "the bakery must"
	setting             // it is a purpose or a belonging: "for the wedding", "my knee"
	verb                // it stands between the speaker and the term, and may turn it around: "let's ditch pizza"
	verdict             // it is said of the term: "pizza gives me hives"
)

// acts reports whether the mark is a verb that takes no side.
func (m *mark) acts() bool {
	if m == nil || m.counts() {
		return false
	}
	_, found := verbs().At(m.tokens, 0)
	return found
}

// isFinite reports whether the mark is a verb that has a subject.
func isFinite(m *mark) bool {
	return m.is(cueVerb, cueHaving) || m.is(cueHard, cueWant) && !m.says("only", "please")
}

func isNoun(m *mark) bool { return m.foreign() || m.is(cueCommon) }

func (c *clause) roleOf(i int) role {
	head := i
	for isNoun(c.marks.at(head - 1)) {
		head--
	}
	lead := c.marks.at(head - 1)
	switch {
	case c.judges(i):
		return verdict
	case c.isVerb(i):
		return verb
	case len(c.terms) == 0:
		return thing
	case lead.says("my", "our", "his", "her", "their"), lead.is(cueFunction) && c.marks.at(head-2).says("for", "as") && i > c.terms[0].at:
		return setting
	}
	between := c.marks.part(i+1, c.terms[0].at)
	if !c.marks[:i].some(isFinite) && !c.marks[:i].has(cueSubject) && between.some(func(m *mark) bool { return isFinite(m) || m.acts() }) {
		return actor
	}
	return thing
}

// isVerb guesses that a word is a verb, from the "can't" or "we" before it or the "the" after it.
func (c *clause) isVerb(i int) bool {
	at := i - 1
	for c.marks.at(at).says("really", "just", "also", "only", "even", "always", "please", "both", "all", "totally", "absolutely") {
		at--
	}
	before, after := c.marks.at(at), c.marks.at(i+1)
	hasObject := after.says("a", "an", "the", "me", "us", "my", "our", "some", "any", "it") || after.counts() || after.compares()
	switch {
	case before.says("never", "can", "could", "will", "would", "should", "must", "may", "shall", "let") && !before.ends("have", "be", "a"):
		return true
	case before.says("not"):
		return c.marks.at(at-1).is(cueVerb) && !c.marks.at(at-1).says("is", "'s") || c.marks[i].acts()
	case before.ends("to") && (before.is(cueHard, cueFine, cueOffer) || c.marks.at(at-1).is(cueWant, cueHard, cueSoft, cueLiking)):
		return true
	case before.is(cueSubject):
		return true
	case before == nil:
		return hasObject && (c.marks[i].acts() && !c.marks[i].linked(link.Absent) || !after.counts() && !after.compares())
	}
	return c.marks[i].acts() && (before.ends("to", "am", "are", "is", "be") || isNoun(before) && hasObject)
}

// judges reports whether the word at mark i is said of a term that is the clause's subject, or that the speaker "finds" so.
func (c *clause) judges(i int) bool {
	if len(c.terms) == 0 || i < c.terms[0].end {
		return false
	}
	t := c.terms[0]
	lead, gap := c.marks[:t.at], c.marks.part(t.end+1, i)
	if lead.at(0).says("i") && lead.at(1).says("find") {
		return true
	}
	if takesStance(lead) || c.commands() || gap.has(cueRelative, cueSubject, cueHard, cueWant, cueVeto, cueFine, cueSoft, cueHaving) {
		return false
	}
	if verb := gap.index(cueVerb); verb >= 0 && gap[verb:].some((*mark).acts) && gap[verb:].has(cuePreposition) && !gap.says("me", "us") {
		return false
	}
	if gap.has(cueVerb) || gap.some(func(m *mark) bool { return m.ends("be") }) {
		return !gap.some((*mark).states) && !gap.has(cueLiking) || gap[len(gap)-1].ends("be")
	}
	return c.marks[i:].says("me", "us") && !c.marks[i:].has(cuePreposition)
}

// commands reports whether the clause asks the listener to do something: "book a table", "could you find".
func (c *clause) commands() bool {
	ms := c.marks
	if ms.at(0).says("what", "which", "where", "any") && !ms.some(isPerson) && c.questions {
		return true
	}
	for ms.at(0).is(cueFunction) && !ms[0].is(cueVerb, cueSubject) && !ms[0].says("a", "an", "the", "my", "our") {
		ms = ms[1:]
	}
	return ms.at(0).acts() && !ms[0].is(cueVerb) && !ms.at(1).is(cueVerb) && !ms[0].states() ||
		ms.at(0).is(cueVerb) && ms.at(1).says("you", "we", "i")
}

// unknown returns the first word of the clause that was not understood and stands in one of the roles, or nil.
func (c *clause) unknown(roles ...role) *mark {
	for i, m := range c.marks {
		if !m.foreign() || m.used || m.linked(link.Absent) {
			continue
		}
		if held := c.roleOf(i); slices.Contains(roles, held) && (held != verb && held != verdict || !m.acts()) {
			return m
		}
	}
	return nil
}
