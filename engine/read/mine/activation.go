package mine

import (
	"slices"
	"strings"

	"parley/engine/read/text"
)

// confirmBans decides which bans take effect unasked. Reading a clause as a ban is not enough: its own wording must be
// plain, and every other clause of the message must have a known part that takes nothing from it. Words that the
// grammar can't place therefore cost a question, and never put a rule in force.
func (m *message) confirmBans(all []clause) {
	first := slices.IndexFunc(m.found, func(s said) bool { return s.force == ban })
	if first < 0 {
		return
	}
	explained := m.explainsAll(all, m.found[first])
	quoted := slices.ContainsFunc(all, func(c clause) bool { return c.all.has("wording") && !c.main.has("never") })
	m.found = slices.DeleteFunc(m.found, func(s said) bool {
		// An order that sounds like a maxim is still put to the user if the guard could enforce it.
		unmeant := s.force == ban && (quoted && !s.order || isMockBan(s, all[s.clause]) &&
			(!s.order || isJest(s, all[s.clause]) || !m.reading(s.statement(m.source)).Definite))
		if p := &m.passages[all[s.clause].passage]; unmeant {
			p.doubted, p.mocks, p.closed = true, true, p.closed || quoted || isJest(s, all[s.clause])
		}
		return unmeant
	})
	for i, s := range m.found {
		if s.force == ban && (!explained || isMockBan(s, all[s.clause]) || !m.isPlainBan(s, all[s.clause])) {
			m.found[i].stance = s.proposed()
		}
	}
}

// isMockBan reports whether a clause only has the form of a ban: a maxim, a confession, a denial or a joke.
func isMockBan(s said, c clause) bool {
	verb := s.body.first(1)
	object := s.body[len(verb):].trim("trailer")
	switch {
	case c.all.has("wink"), s.body.ends("hearsay") && !s.body.has("description", "condition", "question", "nothing in particular"):
		return true
	case s.body.before("description", "condition").has("wording") && !s.order:
		return true
	case s.order:
		abstract := object.starts("indefinite") && !isInstruction(s.body) || speaksToAnyone(s.body)
		return abstract && !verb.starts("service") && !s.body.has("mine", "craft") && !isTopic(s.body, "code", "style")
	case s.vowed:
		return false
	}
	vague := len(object) == 0 || object.are("particle", "nothing in particular") || object.starts("definite")
	return vague && s.body.starts("diligence") || verb.starts("same in the past") && object.starts("definite") && !verb.starts("vice")
}

func isJest(s said, c clause) bool {
	return c.all.has("wink") || s.body.ends("hearsay") || speaksToAnyone(s.body)
}

// isPlainBan reports whether a clause lays down a prohibition and says nothing else.
func (m *message) isPlainBan(s said, c clause) bool {
	lead := c.all[:len(c.all)-len(c.main)]
	setsScene := len(c.front) == 0 || c.front.has("standing", "anywhere", "recurring", "grounds") ||
		isGeneric(c.front[1:]) && len(topicsOf(c.front)) > 0
	runsOn := s.body.before("description", "condition", "bare description").trim("trailer").has("finite", "subject", "hearsay")
	if !setsScene || runsOn || hasAfterthought(s.body) || lead.has("wry") || c.all.has("time limit", "supposition") {
		return false
	}
	if s.order {
		return isInstruction(s.body) || c.all.has("decree") || lead.has("standing", "heading") ||
			!speaksToAnyone(s.body) && s.body[1:].starts("definite") && m.isEnforced(s)
	}
	return s.vowed || isAbstinence(s.body)
}

// hasAfterthought reports whether words go on after a bracket, a "but", or a comma that is not a list's.
func hasAfterthought(w words) bool {
	w = w.trim("trailer", "for good")
	if comma := w.index(","); comma >= 0 {
		tail := w[comma+1:]
		parallel := tail.starts("act") == w[max(comma-1, 0):].starts("act") || len(topicsOf(tail.first(1))) > 0
		listed := parallel && max(tail.index("or"), tail.index("and"), tail.index("nor")) >= 0
		if !listed || tail.has("subject", "finite", "limit") {
			return true
		}
	}
	return w.has("contrast", "proviso") || slices.ContainsFunc(w, func(t token) bool { return !t.Glued && (t.Word == "(" || t.Word == "[") })
}

// isInstruction tells an order that the assistant could break from a maxim, which speaks of nobody's affairs or to "you".
func isInstruction(w words) bool {
	if speaksToAnyone(w) {
		return false
	}
	return w.starts("service") || w.has("mine", "craft", "replies", "manner") || len(topicsOf(w)) > 0 || slices.ContainsFunc(w, isVeiled)
}

// speaksToAnyone reports whether words hold a "you" that need not be the assistant.
func speaksToAnyone(w words) bool { return w.hasBut("anyone", "replies") && !w.has("anywhere") }

// isAbstinence tells what the user has chosen not to do from what they neglect ("I never check my voicemail"), fail at
// ("I never sell the top") or deny having done ("I never set a password").
func isAbstinence(w words) bool {
	object := w[min(1, len(w)):].trim("trailer")
	switch {
	case w.starts("diligence"), w.ends("lately"):
		return false
	case len(object) == 0:
		return w.starts("vice")
	case object.starts("nothing in particular"):
		return w.starts("vice", "service") && len(object) > 2
	}
	return object.at(0) != "the" && !object.are("particle") && (!w.starts("same in the past") || isGeneric(object))
}

// explainsAll reports whether no clause of the message could weaken its bans, of which first is the earliest.
func (m *message) explainsAll(all []clause, first said) bool {
	var banned subjectMatter
	kept := m.found
	overruled := overruledFrom(all, first.clause)
	for i, c := range all {
		if c.trails || isDoubtful(c.all) || i >= first.clause && c.all.hasBut("exception", "no exception") {
			return false
		}
		switch {
		case len(kept) > 0 && kept[0].clause == i:
			if banned.isReopenedBy(kept[0], c) {
				return false
			}
			banned.add(kept[0])
			kept = kept[1:]
		case i >= overruled && i < first.clause:
		case !isAside(c.all) && !isBackground(c) && !isOtherBusiness(all, i, first):
			return false
		}
	}
	return true
}

// overruledFrom returns the first of the clauses that a ban's "but" sets aside: "my friends buy them, but I never ...".
func overruledFrom(all []clause, at int) int {
	if all[at].link == contrast {
		for all[at].link != opening && all[at].link != colon && at > 0 {
			at--
		}
	}
	return at
}

// isDoubtful reports whether words hold a wink, a regret or talk about wording, or are too many to have been read.
func isDoubtful(w words) bool {
	pictured := slices.ContainsFunc(w, func(t token) bool { return t.Kind == text.Symbol && t.Word >= firstPictograph })
	return pictured || len(w) > longestClause || w.has("doubt", "wink", "wording", "sarcasm", "pretence")
}

// firstPictograph comes after the punctuation, the currency signs and the arrows, and before every emoji.
const firstPictograph = "\u2600"

// isAside reports whether words only greet, thank or insist.
func isAside(w words) bool {
	rest := w.skip("filler", "trailer", "standing", "heading", "for good", "emphasis")
	return !slices.ContainsFunc(rest, isWord) && !w.has("doubt")
}

// isBackground reports whether a clause gives the user's own lasting grounds.
func isBackground(c clause) bool {
	if c.link == contrast || c.asks || c.all.hasBut("report", "grounds") || c.all.has("supposition", "time limit") {
		return false
	}
	return c.link == reason && !namesOccasion(c.all) || c.all.has("grounds") && !c.all.has("not", "never")
}

// isOtherBusiness reports whether a clause asks for something that is not about the ban's own words.
func isOtherBusiness(all []clause, at int, first said) bool {
	c := all[at]
	request, polite := c.main.cut("polite")
	asks := c.main.starts("question")
	wishes := c.main.starts("self") && readVerb(c.main[1:]).says("wish")
	if !polite && !asks && !wishes && !request.starts("task") || c.link == contrast || c.all.has("report", "supposition") {
		return false
	}
	if at > first.clause {
		return !c.all.has("back reference")
	}
	// An order after a question may be its answer, and whatever follows a colon or "this" may be a text to work on.
	answers := first.order && !first.body.has("mine")
	return !c.heads && all[at+1].link != colon && !c.all.ends("back reference") && (polite || !asks || !answers)
}

// subjectMatter is what the bans so far are about.
type subjectMatter struct {
	terms  map[string]bool
	topics map[Topic]bool
}

func (b *subjectMatter) add(s said) {
	if s.force != ban {
		return
	}
	if b.terms == nil {
		b.terms, b.topics = map[string]bool{}, map[Topic]bool{}
	}
	for _, term := range termsOf(s.body) {
		b.terms[term] = true
	}
	for _, topic := range topicsOf(s.body) {
		b.topics[topic] = true
	}
}

// isReopenedBy reports whether a later liking may allow some of what was banned: "I never drink. I do love a cold beer".
func (b *subjectMatter) isReopenedBy(s said, c clause) bool {
	if b.terms == nil || s.force > leaning && c.link != contrast || s.force == ban || GistOf(s.lead).Against ||
		isStyle(s.body, s.order) || c.main.starts("naming") {
		return false
	}
	if slices.ContainsFunc(termsOf(s.body), func(term string) bool { return b.terms[term] }) {
		return true
	}
	alternative := strings.HasPrefix(s.lead, "Prefer") && !c.all.has("contrast") && c.link != contrast
	topics := topicsOf(s.body)
	elsewhere := len(topics) > 0 && len(b.topics) > 0 && !slices.ContainsFunc(topics, func(topic Topic) bool { return b.topics[topic] })
	return !alternative && !elsewhere
}
