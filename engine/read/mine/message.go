package mine

import (
	"slices"
	"strings"

	"parley/engine/read/text"
	"parley/engine/secret"
)

// said is a stance with its place in the message.
type said struct {
	stance
	front words
	// referent replaces the object, where that is a pronoun.
	referent   words
	start, end int
}

// message walks the clauses of one message, and keeps what each leaves for the next.
type message struct {
	source  string
	secrets []secret.Span
	found   []said
	// recent is where in found the last sentence with a stance begins, while it can still be taken back.
	recent int
	// referent is what a pronoun would stand for.
	referent words
	// errand: the message arranges one particular thing. listing: a heading such as "my rules:" governs the rest.
	// borrowed: the rest is pasted or play-acted.
	errand, afterTask, listing, borrowed bool
}

// sentence is what the clauses so far say about the rest of their sentence.
type sentence struct {
	text.Sentence
	standing, decreed, occasion, foreign, asking, ironic bool
	// forGood is of the clause being read.
	forGood bool
	subject person
}

// person is whom a clause is about.
type person int

const (
	nobody person = iota
	user
	another
)

// stancesIn returns the lasting stances of a message.
func stancesIn(source string) []said {
	m := message{source: source, secrets: secret.Find(source)}
	sentences := text.Sentences(hideQuoted(source))
	for i := range sentences {
		sentences[i].Tokens = respell(sentences[i].Tokens)
		m.errand = m.errand || isErrand(sentences[i].Tokens)
	}
	for i, s := range sentences {
		var next words
		if i+1 < len(sentences) {
			next = sentences[i+1].Tokens
		}
		m.readSentence(s, next)
		if m.borrowed {
			break
		}
	}
	return m.found
}

func isErrand(w words) bool {
	return w.has("errand") || w.hasBut("occasion", "no occasion") || slices.ContainsFunc(w, func(t token) bool {
		return t.Kind == text.Date || t.Kind == text.Clock || t.Glued && slices.Contains([]string{"st", "nd", "rd", "th"}, t.Word)
	})
}

func (m *message) readSentence(whole text.Sentence, next words) {
	all := words(whole.Tokens)
	s := sentence{Sentence: whole, standing: m.listing, ironic: isIronic(all)}
	before := len(m.found)
	cut := clauses(all)
	for i, c := range cut {
		last := i == len(cut)-1
		follows := next
		if !last {
			follows = cut[i+1].all
		}
		introduces := !last && cut[i+1].link == colon || last && all.at(len(all)-1) == ":"
		breaks := last && len(next) > 0 && strings.Contains(m.source[whole.End:next[0].Start], "\n")
		kept := len(m.found)
		s.forGood = c.all.ends("for good") || follows.trim("filler").are("for good") || s.decreed ||
			c.all.has("decree")
		s.decreed = s.decreed || c.all[:len(c.all)-len(c.main)].has("decree")
		s.standing = s.standing || follows.trim("filler").are("standing")
		m.readClause(c, &s, last)
		if len(m.found) > kept {
			m.recent = min(before, kept)
		} else if introduces || breaks {
			m.introduce(c, &s, follows, introduces, last)
		}
		if m.borrowed {
			return
		}
	}
	if len(m.found) <= before && len(all) > 4 {
		m.recent = len(m.found)
	}
}

// introduce reads a clause that leads into what follows: a heading, a speaker's name, or a text handed over.
func (m *message) introduce(c clause, s *sentence, follows words, byColon, endsLine bool) {
	switch {
	case len(follows) > 0 && isVeiled(follows[0]):
	case byColon && c.all.has("standing") && !s.foreign:
		m.listing = endsLine
	case c.all.has("handover") && (byColon || c.all.has("occasion")), byColon && s.foreign:
		m.borrowed = true
	case byColon && len(c.main) > 0 && len(c.main) <= 2 && c.main[0].Capital() && follows.starts("self") && len(topicsOf(c.main)) == 0:
		s.foreign = true
	}
}

func isIronic(w words) bool {
	if w.has("sarcasm") {
		return true
	}
	at := w.index("love")
	return at > 0 && w.at(at-1) == "just" && (w[at].Text == "LOVE" || w.at(at+1) == "how")
}

func (m *message) readClause(c clause, s *sentence, last bool) {
	if c.link == contrast {
		s.foreign, s.occasion, s.asking = false, false, false
	}
	if m.holdsSecret(c.all) {
		m.referent = nil
		return
	}
	if m.revise(c, last) {
		return
	}
	opening := c.all.skip("filler")
	m.borrowed = opening.starts("pretence")
	s.foreign = s.foreign || m.borrowed || opening.starts("supposition") || c.front.has("supposition", "report") && !c.front.has("recurring")
	s.standing = s.standing || c.all[:len(c.all)-len(c.main)].has("standing")
	s.occasion = s.occasion || c.front.hasBut("occasion", "no occasion") || len(c.main) < 6 && isQualifier(c.main)

	found, ok := m.stanceIn(&c, s, last)
	if ok && !s.foreign && !s.ironic && m.lasts(found, c, s) {
		m.keep(found, c)
	} else {
		m.pass(c, s, ok)
	}
	if c.main.starts("self") {
		s.subject = user
	} else if !ok && (c.main.starts("others") || c.main.at(0) == "my" || c.main.first(5).has("finite")) {
		s.subject = another
	}
}

// isQualifier reports whether words name an occasion and claim nothing: "just for today".
func isQualifier(w words) bool {
	return w.hasBut("occasion", "no occasion") && !w.has("subject", "finite", "task") && !w.isPast()
}

func (m *message) holdsSecret(w words) bool {
	start, end := w[0].Start, w[len(w)-1].End
	for len(m.secrets) > 0 && m.secrets[0].End <= start {
		m.secrets = m.secrets[1:]
	}
	return len(m.secrets) > 0 && m.secrets[0].Start < end || strings.Contains(m.source[start:end], secret.Mask)
}

// revise applies a clause that takes back, narrows or softens what was just said, and reports whether it does no more.
func (m *message) revise(c clause, last bool) bool {
	recent := m.found[m.recent:]
	if len(recent) == 0 || len(c.all) > longestClause {
		return false
	}
	opening := c.all.skip("filler", "trailer")
	retracted := opening.starts("retraction") || c.all.starts("retraction") || c.all.trim("trailer").are("not") || c.all.are("hearsay")
	if retracted && !readVerb(opening).says("fond", "interest") || last && len(c.all) < 7 && isQualifier(c.all) && c.link != reason {
		m.found = m.found[:len(m.found)-1]
		m.recent = min(m.recent, len(m.found))
		return true
	}
	if c.all.hasBut("exception", "no exception") && (c.link != reason && !c.main.starts("self") || c.link == contrast || len(c.all) < 7) {
		latest := &recent[len(recent)-1]
		latest.force = min(latest.force, rule)
	}
	return false
}

// stanceIn reads a clause in the light of its sentence. It may move words from the clause's main part to its front.
func (m *message) stanceIn(c *clause, s *sentence, last bool) (stance, bool) {
	recurring := c.front.has("recurring", "anywhere", "replies") || c.front.starts("condition") && c.front[1:].isGerund() ||
		c.front.starts("condition") && c.main.starts("candor")
	once := len(c.front) > 0 && c.front.starts("condition") && c.front[1:].starts("once") && !c.front.has("anywhere")
	in := scene{
		standing:    s.standing || s.forGood || recurring && !once || sweeps(c.main),
		forGood:     s.forGood,
		afterTask:   m.afterTask,
		selfImplied: s.subject == user && c.link != opening && c.main.starts("continuation", "never", "always", "prefer", "avoid", "degree"),
	}
	if request, ok := c.main.cut("polite"); ok {
		in.standing = s.standing || s.forGood || sweeps(request.skip("filler"))
		in.afterTask = in.afterTask || !request.has("replies") && !request.starts("stop")
		found, ok := addressed(request.skip("filler"), false, in)
		found.force = min(found.force, rule)
		return found, ok
	}
	asks := c.main.starts("question") && !c.main.starts("no question")
	s.asking = s.asking || asks
	ofAnother := s.subject == another && c.link != colon && c.main.starts("never", "always", "continuation", "prefer", "avoid")
	if ofAnother || (asks || s.Question && last) && c.link != reason {
		return stance{}, false
	}
	found, ok := stanceOf(c.main, in)
	if !ok {
		return embedded(c.main, in)
	}
	if c.front.starts("condition") && !in.standing && found.order {
		return found, c.main.starts("never", "always", "candor")
	}
	if s.asking {
		found.force = min(found.force, rule)
	}
	return found, true
}

// sweeps reports whether a clause covers every occasion of a kind. A request may hold such words too ("find a gym that
// opens on Sundays"), so they do not count in one.
func sweeps(w words) bool {
	request := w.starts("task", "relay") || w.starts("act") && !w.starts("convention", "speech", "degree") || w.starts("convention") && w[1:].starts("definite") ||
		w.starts("self") && readVerb(w[1:]).says("wish") && w.first(5).index("to") > 0
	if request && !isAboutReplies(w) {
		return !w.starts("relay") && (w.has("whenever") || w.trim("trailer").ends("henceforth"))
	}
	return w.has("standing", "anywhere") || w.has("recurring") && !w.has("once")
}

// embedded finds a stance behind words that the grammar does not know, as in speech without punctuation. Such a stance is
// never more than proposed.
func embedded(w words, in scene) (stance, bool) {
	for at := 1; at < len(w); at++ {
		before := w[:at]
		if w.at(at) != "i" || w[at-1:].starts("binder") && !w.starts("no question") && !before.has("kind of thing") {
			continue
		}
		if before.has("report", "supposition", "pretence", "condition") || before.starts("relay", "task") {
			break
		}
		v := readVerb(w[at+1:])
		if found, ok := ownStance(v, in); ok && (v.predicate.To > 0 || v.is("be", "never", "habit")) {
			if found.hasObject && found.object.starts("finite") {
				found = found.about(found.object[1:].skip("filler"))
				found.body = found.object
			}
			found.force = min(found.force, rule)
			return found, true
		}
	}
	return stance{}, false
}

// lasts reports whether a stance outlives the request.
func (m *message) lasts(found stance, c clause, s *sentence) bool {
	// An occasion inside a description ("films that came out last year") is not the stance's own.
	own := c.main[:min(len(c.main), 3+len(c.main[min(3, len(c.main)):].before("description")))]
	return !(found.tentative && m.errand) && !c.all.trim("trailer").ends("retraction") && !s.occasion && !own.hasBut("occasion", "no occasion")
}

// keep adds a stance, unless its object is something particular or a pronoun with nothing to stand for.
func (m *message) keep(found stance, c clause) {
	kept := said{stance: found, start: c.all[0].Start, end: c.all[len(c.all)-1].End}
	if !c.front.are("standing") && c.front.at(0) != "as" {
		kept.front = c.front
	}
	object := found.object.trim("trailer", "standing")
	switch {
	case !found.hasObject, c.front.starts("condition") && object.starts("pronoun") && found.order:
	case len(object) == 0 || object.are("pronoun"):
		praise := found.force == leaning && !found.order && object.at(0) != "them" && len(object) > 0 && !GistOf(found.lead).Against
		if len(m.referent) == 0 || praise || len(object) == 0 && m.referent[len(m.referent)-1].End+2 < kept.start {
			return
		}
		kept.referent, kept.start, kept.force = m.referent, m.referent[0].Start, min(found.force, rule)
	case isParticular(object):
		return
	default:
		m.referent = object
	}
	if c.all.hasBut("exception", "no exception") || c.front.at(0) == "if" {
		kept.force = min(kept.force, rule)
	}
	m.found = append(m.found, kept)
}

// pass notes what a clause with no lasting stance means for those after it.
func (m *message) pass(c clause, s *sentence, hadStance bool) {
	w := c.main
	if len(w) == 0 {
		return
	}
	request, _ := w.cut("polite")
	m.afterTask = m.afterTask || request.skip("filler").starts("task") || w.starts("self") && readVerb(w[1:]).says("wish")
	s.foreign = s.foreign || !hadStance && (w.has("report") || w.starts("relay") && w.at(1) != "me")
	m.referent = nil
	if habit, ok := w.cut("complaint"); ok {
		m.referent = habit
	} else if !hadStance && len(w) <= 4 && isGeneric(w) && !w.has("subject", "finite", "question", "verdict", "praise") && !w.starts("task") {
		m.referent = w.trim("trailer")
	} else if !s.foreign && !s.Question {
		m.referent = lastPlural(w)
	}
}

// lastPlural returns the last plural noun with the word that describes it: what "them" would mean next.
func lastPlural(w words) words {
	for at := len(w) - 1; at > 0; at-- {
		if isPlural(w[at]) && !w[at:].starts("finite", "time span") {
			described := at > 1 && len(Terms(w.at(at-1))) > 0 && !w[at-1:].starts("act", "preposition") && !w[at-1:].isPast() && isWord(w[at-1])
			return w[at-pick(described, 1, 0) : at+1]
		}
	}
	return nil
}
