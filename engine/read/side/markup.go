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
		ms = fuse(append(ms, m), text.WordAt(tokens, i))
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
	if occasion, ok := r.occasionAt(tokens, i); ok && !m.linked(link.Value, link.Flag, link.Option) {
		return occasion
	}
	found, ok := amountAt(tokens, i)
	if !ok {
		found, ok = r.levelAt(tokens, i)
	}
	if !ok {
		found, ok = r.smallCountAt(tokens, i)
	}
	if company, found := r.companyAt(tokens, i); found {
		return company
	}
	isValue := m.linked(link.Value, link.Flag, link.Option) && (len(m.tokens) > 1 || !m.hasLink(isNumbered))
	if !ok || found.to < end || found.to == end && isValue || r.isPronoun(tokens, found) {
		return m
	}
	m = &mark{tokens: tokens[i:found.to], amount: &found}
	// A unit may also be a column's name: "5 hours", "60,000 miles".
	if named, ok := r.index.At(tokens[:found.to], found.to-1); ok && found.last().Unit.Measure != "" {
		m.links = named.Links
	} else if inside := found.quantities[0].From - 1; inside > i {
		named, _ := r.index.At(tokens[:inside+1], inside)
		m.links = only(named.Links, link.Name)
	}
	return m
}

func isOwnName(l link.Link) bool { return l.Weight >= link.Whole && l.Column != nil }

func isNumbered(l link.Link) bool { return l.Column != nil && l.Column.Numbered }

// isPronoun tells the "one" of "a cheap one" and the "two" of "you two" from those of "one bedroom" and "two baths".
func (r *reader) isPronoun(tokens []text.Token, found amount) bool {
	q := found.last()
	if len(found.quantities) > 1 || !q.Bare() || !q.Spelled {
		return false
	}
	before := text.WordAt(tokens, q.From-1)
	if tokens[q.From].Word == "one" && before == "for" && found.to == len(tokens) {
		return false
	}
	named, _ := r.index.At(tokens, found.to)
	if named.Has(link.Value) {
		// The name may follow a kind: "one economy ticket".
		named, _ = r.index.At(tokens, named.To)
	}
	return !named.Has(link.Name) &&
		(tokens[q.From].Word == "one" || q.To == q.From+1 && slices.Contains([]string{"you", "the", "those", "these", "other"}, before) &&
			text.WordAt(tokens, found.to) != "of")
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
		cued.Classes = []string{string(cueBusy), string(cueActivity)}
	}
	if cued.Is(string(cueGtVerb)) {
		cued.Classes = slices.DeleteFunc(slices.Clone(cued.Classes), func(class string) bool { return class == string(cueGtVerb) })
		owned := slices.Contains([]string{"my", "our", "the"}, text.WordAt(tokens, cued.To))
		if previous := before.at(len(before) - 1); previous.ends("not", "to", "never") &&
			(startsAmount(tokens, cued.To) || owned && startsAmount(tokens, cued.To+1)) {
			cued.Classes = []string{string(cueGt)}
		} else if len(cued.Classes) == 0 {
			return vocab.Match{To: i}
		}
	}
	if cued.Is(string(cueOpening)) {
		cued.Classes = []string{string(cueFine)}
	}
	return cued
}

// holds rules out the phrases that only look like a cue.
func (r *reader) holds(cued vocab.Match, tokens []text.Token, before marks) bool {
	first, last, next := tokens[cued.From].Word, tokens[cued.To-1].Word, text.WordAt(tokens, cued.To)
	switch {
	case cued.Is(string(cueActivity)), cued.Is(string(cueOpening)):
		// "A beginner class on Monday" is what is wanted, and "I have a class on Monday" is in the way.
		lead := before.part(len(before)-trailReach, len(before))
		own := !cued.Is(string(cueActivity)) || (lead.some(isPerson) || lead.says("my")) && !lead.has(cueWant, cueLiking, cueSoft)
		return r.setting.Appointments && own && !r.context[tokens[cued.To-1].Stem]
	case first == "as" && (next == "possible" || last == "as" && isUtmost(tokens, cued.To, before)),
		first == "so" && next == "not" && cued.Is(string(cueBecause)),
		cued.Is(string(cueAlone)), cued.Is(string(cueCouple)), cued.Is(string(cueBesidesMe)):
		return false
	case cued.Is(string(cueAbout)) && last == "to" && !startsAmount(tokens, cued.To):
		// "Close to $25" is a target, and "close to the beach" a distance.
		return false
	case cued.Is(string(cueKeeping)):
		// "Can't leave the dog" keeps the dog, and "can't leave before 9" keeps nothing.
		return r.namesThing(tokens, cued.To)
	case cued.Is(string(cueBusy)):
		return true
	case cued.Is(string(cueChat)) && last == "wait":
		// "Can't wait!" is chat, and "can't wait an hour" a limit.
		return next == "" || next == "to" || next == "for" || tokens[cued.To].Kind == text.Symbol
	case cued.To == cued.From+1 && slices.Contains([]string{"first", "second", "third", "fourth", "next", "last"}, first):
		return r.ranksAt(tokens, cued.From)
	case first == "capacity":
		// It is a ceiling on other things, unless a column holds it.
		named, _ := r.index.At(tokens, cued.From)
		return !named.Has(link.Name)
	case cued.Is(string(cueClosing)):
		return next == "" || tokens[cued.To].Kind == text.Symbol || slices.Contains([]string{"but", "sorry", "though", "tbh", "lol"}, next)
	case cued.Is(string(cueTrailing)) && (first == "and" || first == "or" || first == "but"):
		// "And up" needs a number before it and none after.
		leads := startsAmount(tokens, cued.To) && next != "a" || next == "a" && startsAmount(tokens, cued.To+1) ||
			next == "than" || last == "up" && next == "to"
		return !leads && before.part(len(before)-trailReach, len(before)).some(isRanked)
	}
	if last == "from" && first != "free" && (cued.Is(string(cueWithout)) || cued.Is(string(cueNot))) {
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

// isUtmost tells "as low as you can" from "$40 is as high as we can go". Its last words begin at tokens[i].
func isUtmost(tokens []text.Token, i int, before marks) bool {
	rest := tokens[i:min(i+trailReach, len(tokens))]
	return slices.Contains([]string{"i", "we", "you", "they", "it"}, text.WordAt(tokens, i)) && len(text.Quantities(rest)) == 0 &&
		!before.part(len(before)-trailReach, len(before)).some((*mark).counts)
}

// ranksAt tells the "last" of "pizza last" from those of "won't last" and "the last train".
func (r *reader) ranksAt(tokens []text.Token, i int) bool {
	before := text.WordAt(tokens, i-1)
	if slices.Contains([]string{"not", "will", "to", "must", "should", "can", "at"}, before) {
		return false
	}
	plain, _ := link.PlainAt(tokens, i+1)
	named, _ := r.index.At(tokens, i+1)
	_, cued := cues().At(tokens, i+1)
	qualifies := i+1 < len(tokens) && tokens[i+1].Kind != text.Symbol && !cued && !plain.Is(string(cueFunction))
	return !qualifies || before != "the" && named.Has(link.Name, link.Value, link.Flag, link.Scale, link.Option)
}

func startsAmount(tokens []text.Token, i int) bool {
	_, ok := text.QuantityAt(tokens, i)
	return ok
}

// namesThing reports whether a yes or a value of the table begins at tokens[i], perhaps after "the" or "my".
func (r *reader) namesThing(tokens []text.Token, i int) bool {
	if slices.Contains([]string{"the", "my", "our", "a", "an"}, text.WordAt(tokens, i)) {
		i++
	}
	named, _ := r.index.At(tokens, i)
	return named.Has(link.Flag, link.Value)
}

// begins reports whether a value or a time starts inside a cue that ends before token end, as in "free from 2pm".
func (r *reader) begins(tokens []text.Token, at, end int, before marks) bool {
	if piece, ok := r.timeAt(tokens, at, before); ok && piece.To > end {
		return true
	}
	named, _ := r.index.At(tokens, at)
	plain, _ := link.PlainAt(tokens, at)
	return named.To > end && !named.Has(link.Absent) ||
		named.To >= at+1 && named.Literal && named.Has(link.Value, link.Flag) && !plain.Is(string(cueFunction))
}

// trailReach is how far back the number of a trailing comparator may be.
const trailReach = 6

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
	case m.says("out", "off") && len(m.tokens) == 1 &&
		(i == 0 || slices.Contains([]string{"only", "also", "just", "then", "and", ",", ":"}, text.WordAt(tokens, i-1))):
		m.cues = append(m.cues, cueBusy)
	case token.Word == "-":
		m.cues = []cue{cuePause}
	case token.Kind == text.Symbol && len(m.cues)+len(m.links) == 0:
		m.cues = []cue{cueFunction}
	case !m.foreign():
	case isAddressee(tokens, i):
		m.cues, m.links = []cue{cueFunction}, nil
	case r.isSpeaker(tokens, i):
		m.cues, m.links = []cue{cueSubject, cueFunction}, nil
	case len(m.links) == 0:
		m.links = r.index.Guess(token)
		if m.guessed = len(m.links) > 0; !m.guessed && r.context[token.Stem] {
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
		strings.HasSuffix(verb, "s") && (wishing.To > i+1 || tokens[i].Capital() && verbs().Has(tokens[i+1:i+2], "neutral")) && verb != "matters"
	judged := slices.Contains(text.Words(tokens[i+1:min(i+4, len(tokens))]), "be") || verb == "would" && text.WordAt(tokens, i+2) == "help"
	return acts && !judged && (tokens[i].Capital() || i == 0 || before == "my" || before == "our" || before == "the" && verb == "wants")
}

// isAddressee finds the name in "Hi Dave," and "Dear Ms Laurent,", and the one after "regards,".
func isAddressee(tokens []text.Token, i int) bool {
	const longestName = 3
	for at := i; at >= max(0, i-longestName) && (tokens[at].Capital() || tokens[at].Word == ","); at-- {
		before := text.WordAt(tokens, at-1)
		greets := slices.Contains([]string{"hi", "hey", "hello", "dear"}, before) && tokens[at].Word != "," &&
			(i+1 == len(tokens) || tokens[i+1].Word == "," || tokens[i+1].Capital())
		if greets || slices.Contains([]string{"regards", "sincerely", "thanks", "cheers", "wishes"}, before) && len(tokens)-i <= 2 {
			return true
		}
	}
	return false
}
