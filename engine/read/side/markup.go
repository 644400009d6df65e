package side

import (
	"slices"
	"strings"

	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// markUp cuts a sentence into marks, taking the longest reading at each place.
func (r *reader) markUp(tokens []text.Token) marks {
	var ms marks
	for i := 0; i < len(tokens); {
		m := r.markAt(tokens, i, ms)
		i += len(m.tokens)
		ms = fuse(append(ms, m))
	}
	return ms
}

func (r *reader) markAt(tokens []text.Token, i int, before marks) *mark {
	if m, ok := r.zoneAt(tokens, i); ok {
		return m
	}
	if m, ok := periodAt(tokens, i, before); ok {
		return m
	}
	m := r.wordsAt(tokens, i, before)
	end := i + len(m.tokens)
	if piece, ok := r.timeAt(tokens, i, before); ok && (piece.To > end || piece.To == end && !m.hasLink(isOwnName)) {
		return &mark{tokens: tokens[i:piece.To], time: &piece}
	}
	found, ok := amountAt(tokens, i)
	if !ok {
		found, ok = r.levelAt(tokens, i)
	}
	if !ok {
		found, ok = r.smallCountAt(tokens, i)
	}
	isValue := m.linked(link.Value, link.Flag, link.Option) && (len(m.tokens) > 1 || !m.hasLink(isNumbered))
	if !ok || found.to < end || found.to == end && isValue || r.isPronoun(tokens, found) {
		return m
	}
	m = &mark{tokens: tokens[i:found.to], amount: &found}
	// A unit may also be a column's name: "5 hours", "60,000 miles".
	if named, ok := r.index.At(tokens[:found.to], found.to-1); ok && found.last().Unit.Measure != "" {
		m.links = named.Links
	}
	return m
}

func isOwnName(l link.Link) bool { return l.Weight >= link.Whole && l.Column != nil }

func isNumbered(l link.Link) bool { return l.Column != nil && l.Column.Numbered }

// isPronoun tells the "one" of "a cheap one" from that of "one bedroom".
func (r *reader) isPronoun(tokens []text.Token, found amount) bool {
	if q := found.last(); len(found.quantities) > 1 || !q.Bare() || tokens[q.From].Word != "one" {
		return false
	}
	named, _ := r.index.At(tokens, found.to)
	return !named.Has(link.Name)
}

// wordsAt reads cues, links and plain words. Of readings that are equally long, the mark keeps all that agree.
func (r *reader) wordsAt(tokens []text.Token, i int, before marks) *mark {
	cued := r.cueAt(tokens, i, before)
	plain, _ := link.PlainAt(tokens, i)
	named, _ := r.index.At(tokens, i)
	end := max(i+1, cued.To, plain.To, named.To)
	m, previous := &mark{tokens: tokens[i:end]}, before.at(len(before)-1)
	if named.To == end {
		m.links = named.Links
	}
	// A value that is also a small word, such as room "A", counts only after its column's name or in capitals.
	small := plain.To == end && plain.Is(string(cueFunction)) || cued.To == end && m.says("no")
	stressed := namesColumnOf(previous, m) || i > 0 && tokens[i].Capital() && !m.says("i")
	if named.To == end && named.Literal && (!small || stressed) && m.linked(link.Value, link.Flag, link.Option, link.Name) {
		return m
	}
	if cued.To == end {
		m.cues = asCues(cued.Classes)
	}
	if plain.To == end && (small || !m.linked(link.Value, link.Flag, link.Name, link.Scale)) {
		m.cues = append(m.cues, asCues(plain.Classes)...)
	}
	switch {
	case m.is(cueFree) && m.linked(link.Flag) && !previous.states() && !r.timed:
		m.cues = nil
	case m.says("free", "clear", "open") && r.timed && before.part(len(before)-4, len(before)).says("keep", "leave"):
		m.cues = []cue{cueBusy}
	case m.is(cueOffer):
		// The verb of "can walk" and "would pay" still points to a column.
		verb, _ := r.index.At(m.tokens, len(m.tokens)-1)
		m.links = only(verb.Links, link.Name)
	case small || cued.To == end && !m.is(cueLoose):
		m.links = only(m.links, link.Name, link.Scale)
	}
	r.settleWord(m, tokens, i)
	return m
}

// cueAt returns the longest cue that holds where it stands.
func (r *reader) cueAt(tokens []text.Token, i int, before marks) vocab.Match {
	cued, found := cues().At(tokens, i)
	for found && !r.holds(cued, tokens, before) {
		cued, found = cues().At(tokens[:cued.To-1], i)
	}
	if cued.Is(string(cueActivity)) {
		cued.Classes = []string{string(cueBusy)}
	}
	return cued
}

// holds rules out the phrases that only look like a cue.
func (r *reader) holds(cued vocab.Match, tokens []text.Token, before marks) bool {
	first, last, next := tokens[cued.From].Word, tokens[cued.To-1].Word, text.WordAt(tokens, cued.To)
	switch {
	case cued.Is(string(cueActivity)) && !r.setting.Appointments, first == "as" && next == "possible":
		return false
	case cued.Is(string(cueChat)) && last == "wait":
		// "Can't wait!" is chat, and "can't wait an hour" a limit.
		return next == "" || next == "to" || next == "for" || tokens[cued.To].Kind == text.Symbol
	case first == "if" && (cued.Is(string(cueFine)) || last == "can"):
		// "If we have to" is a concession, and "if we have to wait" a condition.
		return next == "" || tokens[cued.To].Kind == text.Symbol
	case cued.Is(string(cueTrailing)) && (first == "and" || first == "or" || first == "but"):
		// "And up" needs a number before it and none after.
		_, counts := text.QuantityAt(tokens, cued.To)
		leads := counts && next != "a" || next == "than" || last == "up" && next == "to"
		return !leads && before.part(len(before)-trailReach, len(before)).some(isRanked)
	}
	if last == "from" && (cued.Is(string(cueWithout)) || cued.Is(string(cueNot))) {
		// The "from" of "apart from Monday" starts no run of days.
		return true
	}
	for at := cued.From + 1; at < cued.To; at++ {
		if r.begins(tokens, at, cued.To, before) {
			return false
		}
	}
	return true
}

// begins reports whether a value or a time starts inside a cue that ends before token end, as in "free from 2pm".
func (r *reader) begins(tokens []text.Token, at, end int, before marks) bool {
	if piece, ok := r.timeAt(tokens, at, before); ok && piece.To > end {
		return true
	}
	named, _ := r.index.At(tokens, at)
	plain, _ := link.PlainAt(tokens, at)
	return named.To > end && !named.Has(link.Absent) ||
		named.To == end && named.Literal && named.Has(link.Value, link.Flag) && !plain.Is(string(cueFunction))
}

// trailReach is how far back the number of a trailing comparator may be.
const trailReach = 5

func asCues(classes []string) []cue {
	held := make([]cue, len(classes))
	for i, class := range classes {
		held[i] = cue(class)
	}
	return held
}

func namesColumnOf(name, value *mark) bool {
	return slices.ContainsFunc(value.links, func(l link.Link) bool {
		_, named := name.link(link.Name, l.Column)
		return named && l.Kind == link.Value
	})
}

// settleWord places what no list holds: punctuation, the context's words, people's names and slips.
func (r *reader) settleWord(m *mark, tokens []text.Token, i int) {
	token := tokens[i]
	switch {
	case token.Word == ",":
		m.cues = []cue{cueComma}
	case token.Word == ":":
		m.cues = []cue{cueColon}
	case i == 0 && (token.Word == "out" || token.Word == "off") && len(m.tokens) == 1:
		m.cues = append(m.cues, cueBusy)
	case token.Word == "-":
		m.cues = []cue{cuePause}
	case token.Kind == text.Symbol && len(m.cues)+len(m.links) == 0:
		m.cues = []cue{cueFunction}
	case !m.foreign():
	case r.isSpeaker(tokens, i):
		m.cues, m.links = []cue{cueSubject, cueFunction}, nil
	case len(m.links) == 0:
		if m.links = r.index.Guess(token); len(m.links) == 0 && r.context[token.Stem] {
			m.cues = []cue{cueCommon}
		}
	}
}

// isSpeaker finds the name in "Priya won't eat it" and the noun in "my landlady needs", but not the thing in "Wifi would be nice".
func (r *reader) isSpeaker(tokens []text.Token, i int) bool {
	if strings.EqualFold(tokens[i].Text, r.Party.Name()) {
		return true
	}
	before, verb := text.WordAt(tokens, i-1), text.WordAt(tokens, i+1)
	wishing, _ := cues().At(tokens, i+1, string(cueHard), string(cueWant), string(cueSoft), string(cueLiking), string(cueNot))
	acts := slices.Contains([]string{"can", "will", "would", "does", "do", "has", "says", "said"}, verb) ||
		strings.HasSuffix(verb, "s") && wishing.To > i+1 && verb != "matters"
	judged := slices.Contains(text.Words(tokens[i+1:min(i+4, len(tokens))]), "be") || verb == "would" && text.WordAt(tokens, i+2) == "help"
	return acts && !judged && (tokens[i].Capital() || i == 0 || before == "my" || before == "our" || before == "the" && verb == "wants")
}

// fuse joins the last marks when together they are one adjective or one comparator.
func fuse(ms marks) marks {
	n := len(ms)
	first, last := ms.at(n-2), ms.at(n-1)
	fused, from := &mark{}, n-2
	switch degree := first.says("more", "most", "less", "least") && len(first.tokens) == 1; {
	case degree && last.linked(link.Scale) && !last.is(cueQuantifier):
		fused.links = compared(last.links, first.says("less", "least"))
	case ms.at(n-3).says("at") && first.says("the") && last.isComparative() && strings.HasSuffix(last.word(), "est"):
		// "2016 at the oldest" is that or newer.
		fused.cues, fused.links, from = []cue{cueOrBeyond, cueTrailing}, compared(last.links, true), n-3
	case last.is(cueThan) && (first.linked(link.Scale) || first.is(cueGood, cueBad)):
		fused.cues, fused.links = []cue{cueBeyond, pickCue(first, cueGood, cueBad)}, first.links
	case first.is(cueOr) && last.isComparative() && ms.part(from-trailReach, from).some(isRanked):
		fused.cues, fused.links = []cue{cueOrBeyond, cueTrailing, pickCue(last, cueGood, cueBad)}, last.links
	case first.is(cueToo) && len(last.links) == 0 && (last.foreign() || last.is(cueCommon)) && predicates(ms[:n-2]):
		// Whatever "too windy" means, it is a refusal.
		fused.cues = []cue{cueVeto}
	case last.is(cueSour) && predicates(ms[:n-1]):
		last.cues = []cue{cueVeto}
		return ms
	default:
		return ms
	}
	for _, m := range ms[from:] {
		fused.tokens = append(fused.tokens, m.tokens...)
	}
	return fuse(append(ms[:from], fused))
}

// predicates reports whether the marks end in the "is" or "would be" of a verdict, and takes the liking out of "would be".
func predicates(ms marks) bool {
	for _, m := range slices.Backward(ms.part(len(ms)-3, len(ms))) {
		switch {
		case m.ends("is", "are", "'s", "be", "sounds", "seems", "looks", "looking"):
			m.cues = []cue{cueVerb, cueFunction}
			return true
		case !m.is(cueFunction) || m.denies():
			return false
		}
	}
	return false
}

// compared returns an adjective's links in the comparative, turned around for "less".
func compared(links []link.Link, turned bool) []link.Link {
	links = only(links, link.Scale)
	for i := range links {
		if links[i].Compares = true; turned {
			links[i].Direction = opposite(links[i].Direction)
		}
	}
	return links
}
