package mine

import (
	"slices"
	"strings"

	"parley/engine/guard"
	"parley/engine/read/text"
	"parley/engine/secret"
)

// said is a stance with its place in the message.
type said struct {
	stance
	front words
	// referent replaces the object, where that is a pronoun.
	referent words
	// sequel is what follows that pronoun.
	sequel words
	// excepted is what a later clause exempts, which the statement adds after joint.
	joint    string
	excepted words
	// verbatim says that the grammar did not take the words apart, so that they stand as typed.
	verbatim bool
	// clause is the index of the clause that says it.
	clause     int
	start, end int
}

// message walks the clauses of one message, and keeps what each leaves for the next.
type message struct {
	source  string
	secrets []secret.Span
	// reading is what the guard makes of a statement.
	reading func(statement string) guard.Reading
	found   []said
	// tokens are those of every sentence, and passages the sentences.
	tokens   words
	passages []passage
	// at is the index of the clause being read.
	at int
	// settled is how many of found can no longer be taken back.
	settled int
	// referent is what a pronoun would stand for.
	referent words
	// named is the last particular thing spoken of, which only a rule's pronoun may stand for.
	named words
	// figure is the last sum or time given, which a rule's bare "more" or "later" is measured against.
	figure words

	requests  bool // some clause of the message asks for something now
	errand    bool // the message arranges one particular thing
	afterTask bool // it has asked for something
	listing   bool // a heading such as "my rules:" governs the rest
	borrowed  bool // the rest is pasted or play-acted
}

// sentence is what the clauses so far say about the rest of their sentence.
type sentence struct {
	timing
	foreign bool // the words are someone else's, supposed or ironic
	spoken  bool // a speaker's name stands before them
	secret  bool
	// turnedDown says that a clause had the form of a stance, and something kept it from being one.
	turnedDown bool
	// lostRule says that this was a rule, which only lacked its object.
	lostRule bool
	asking   bool
	subject  person
	// front is what set the scene for the last clause.
	front words
}

// person is whom a clause is about.
type person int

const (
	nobody person = iota
	user
	another
)

// walk reads the clauses of a message with the grammar.
func walk(source string, reading func(string) guard.Reading) *message {
	m := &message{source: source, secrets: secret.Find(source), reading: reading}
	var all []clause
	for _, s := range text.Sentences(hideQuoted(source)) {
		tokens := respell(s.Tokens)
		cut := clauses(tokens)
		if len(cut) > 0 {
			cut[0].link, cut[0].ironic = opening, isIronic(tokens)
			last := &cut[len(cut)-1]
			last.asks, last.heads = s.Question && !seeksAgreement(tokens), tokens.at(len(tokens)-1) == ":"
			last.trails = strings.HasSuffix(s.Text, "..") || strings.HasSuffix(s.Text, "…")
			for i := range cut {
				cut[i].passage = len(m.passages)
			}
			m.tokens = append(m.tokens, tokens...)
			m.passages = append(m.passages, passage{clauses: cut})
		}
		all, m.errand = append(all, cut...), m.errand || isErrand(tokens)
	}
	m.requests = slices.ContainsFunc(all, asksForSomething)
	padded := append(slices.Clone(all), clause{})
	for at := range m.passages {
		var s sentence
		for _, c := range m.passages[at].clauses {
			if !m.borrowed {
				m.read(c, padded[m.at+1], &s)
			}
			m.mark(c, s)
			m.at++
		}
	}
	m.confirmBans(all)
	return m
}

// seeksAgreement reports whether a question is an order with a tag: "no more than $100, ok?".
func seeksAgreement(w words) bool {
	asked := w.before("tag")
	return len(asked) > 2 && len(w)-len(asked) <= 3 && asked.starts("excluding", "forbidding", "never", "only") && !asked.has("finite")
}

func isIronic(w words) bool {
	love := w.index("love")
	exclaims := love > 0 && w.starts("exclamation") && w[love+1:].isGerund()
	return w.has("sarcasm") || exclaims || love > 0 && w.at(love-1) == "just" && (w[love].Text == "LOVE" || w.at(love+1) == "how")
}

// read takes one clause. The next is empty at the end of the message.
func (m *message) read(c, next clause, s *sentence) {
	m.enter(c, s)
	if m.holdsSecret(c.all) {
		m.referent, m.named, m.figure, s.secret = nil, nil, nil, true
		return
	}
	if m.revise(c, next) {
		return
	}
	s.note(c, next)
	if c.link == consequence && len(c.front) == 0 && s.front.hasNumber() { // "after 7pm I'm out, so no meetings"
		c.front = s.front
	}
	s.front = c.front
	in := m.scene(c, next, s)
	found, ok := stanceIn(c, in, s)
	if isRule := ok && found.force > leaning && (!found.tentative || !m.errand); !isRule && s.isOwn(c) {
		if second, restricts := m.restriction(c, next, in); restricts {
			found, ok = second, true
		}
	}
	if ok && !s.foreign && s.lasts(c) && (!found.tentative || !m.errand) {
		if !m.keep(found, c) {
			s.turnedDown, s.lostRule = true, s.lostRule || found.force > leaning && !found.tentative
		}
	} else {
		s.turnedDown = s.turnedDown || ok
		m.pass(c, s, ok)
		m.introduce(c, next, s)
	}
	if name := nameIn(c.main); len(name) > 0 {
		m.named = name
	}
	if figure := figureIn(c.main); len(figure) > 0 {
		m.figure = figure
	}
	switch {
	case c.main.starts("self"):
		s.subject = user
	case !ok && (c.main.starts("others") || c.main.at(0) == "my" && !c.main.hasNumber() || hasPersonalSubject(c.main)):
		s.subject = another
	}
}

// hasPersonalSubject reports whether a clause's subject may be someone, and is not a time or a thing that rules are about.
func hasPersonalSubject(w words) bool {
	subject := w.before("finite")
	return w.first(5).has("finite") && (subject.has("others") || len(topicsOf(subject)) == 0 && !subject.hasNumber())
}

// isOwn reports whether a clause is a claim of the user's, and no question or account of someone else.
func (s *sentence) isOwn(c clause) bool {
	carriesOn := s.subject == another && sharesSubject(c) && c.link != consequence
	return !s.foreign && !s.asking && !c.asks && !carriesOn && !c.main.has("report")
}

// asksForSomething reports whether a clause is a request or a question, and no rule.
func asksForSomething(c clause) bool {
	request, polite := c.main.cut("polite")
	wishes := c.main.starts("self") && readVerb(c.main[1:]).says("wish") && !c.main.has("not", "never", "nothing to do")
	wishes = wishes && (c.link != added || c.main.at(2) != "the") // "only book Hilton, I need the points" gives a reason
	setsATask := request.starts("task") && !request.starts("asking first", "excluding")
	return polite || c.asks && len(c.main) > 2 || wishes || c.main.has("seeking") || setsATask
}

// enter settles whose words a clause is.
func (m *message) enter(c clause, s *sentence) {
	switch c.link {
	case opening:
		*s = sentence{timing: timing{standing: m.listing}, foreign: c.ironic}
	case contrast:
		s.foreign, s.occasion, s.asking = false, false, false
	default:
	}
	head := c.all.skip("filler")
	m.borrowed = head.starts("pretence")
	supposed := head.starts("supposition") || c.front.has("supposition", "report") && !c.front.has("recurring")
	s.foreign = s.foreign || m.borrowed || supposed
}

func (m *message) holdsSecret(w words) bool {
	start, end := w[0].Start, w[len(w)-1].End
	for len(m.secrets) > 0 && m.secrets[0].End <= start {
		m.secrets = m.secrets[1:]
	}
	return len(m.secrets) > 0 && m.secrets[0].Start < end || strings.Contains(m.source[start:end], secret.Mask)
}

func (m *message) scene(c, next clause, s *sentence) scene {
	forGood := s.isForGood(c, next)
	return scene{
		standing:    forGood || s.isStanding(c),
		forGood:     forGood,
		afterTask:   m.afterTask,
		selfImplied: s.subject == user && (sharesSubject(c) || c.main.starts("degree")),
	}
}

func sharesSubject(c clause) bool {
	return c.link != colon && c.main.starts("continuation", "never", "always", "prefer", "avoid")
}

// stanceIn reads a clause, unless it asks a question or is about someone else.
func stanceIn(c clause, in scene, s *sentence) (stance, bool) {
	if request, ok := c.main.cut("polite"); ok {
		in.afterTask = in.afterTask || !request.has("replies") && !request.starts("stop")
		found, ok := addressed(request.skip("filler"), false, in)
		return found.proposed(), ok
	}
	asks := c.main.starts("question") && !c.main.starts("no question")
	s.asking = s.asking || asks
	if (asks || c.asks) && c.link != reason || s.subject == another && sharesSubject(c) && c.link != consequence {
		return stance{}, false
	}
	found, ok := stanceOf(c.main, in)
	switch {
	case !ok:
		if found, ok = embedded(c.main, in); !ok {
			return opinion(c.main)
		}
		return found, true
	case found.order && c.front.starts("condition") && !in.standing:
		ok = c.main.starts("never", "always")
	}
	if s.asking || c.front.at(0) == "if" || c.all.hasBut("exception", "no exception") {
		found = found.proposed()
	}
	return found, ok
}

// pass notes what a clause with no lasting stance means for those after it.
func (m *message) pass(c clause, s *sentence, hadStance bool) {
	w := c.main
	if len(w) == 0 {
		return
	}
	if c.link == opening && len(c.all) > 4 {
		m.settled = len(m.found)
	}
	request, _ := w.cut("polite")
	m.afterTask = m.afterTask || request.skip("filler").starts("task") || w.starts("self") && readVerb(w[1:]).says("wish")
	s.foreign = s.foreign || !hadStance && (w.hasBut("report", "authority") || w.starts("relay") && w.at(1) != "me")
	if !w.starts("same subject") || len(m.referent) == 0 {
		m.referent = referentIn(w)
	}
}

// introduce reads a clause that leads into the next: a heading, a speaker's name, or a text handed over.
func (m *message) introduce(c, next clause, s *sentence) {
	if len(next.all) == 0 || isVeiled(next.all[0]) {
		return // a quoted text has an end of its own
	}
	heads := c.heads || next.link == colon
	breaks := strings.ContainsAny(m.source[c.all[len(c.all)-1].End:next.all[0].Start], "\r\n")
	named := len(c.main) > 0 && len(c.main) <= 2 && c.main[0].Capital() && len(topicsOf(c.main)) == 0 &&
		!c.main.starts("filler before a comma")
	switch {
	case heads && c.all.has("standing", "heading") && !s.foreign:
		m.listing = c.heads
	case heads && s.foreign, c.all.has("handover") && (heads || breaks && c.all.has("occasion")):
		m.borrowed = true
	case heads && named && next.all.starts("self"):
		s.foreign, s.spoken = true, true
	}
}
