package side

import (
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
	"parley/engine/unit"
)

// mark is a run of tokens with everything that it can mean. A mark that means nothing is a word that was not understood.
type mark struct {
	tokens []text.Token
	cues   []cue
	links  []link.Link
	amount *amount
	time   *calendar.Piece
	// period is the month in "a month".
	period unit.Unit
	// used says that a term accounts for the mark.
	used bool
}

func (m *mark) word() string {
	if m == nil {
		return ""
	}
	return m.tokens[0].Word
}

func (m *mark) is(any ...cue) bool {
	return m != nil && slices.ContainsFunc(m.cues, func(held cue) bool { return slices.Contains(any, held) })
}

func (m *mark) linked(kinds ...link.Kind) bool {
	return m != nil && slices.ContainsFunc(m.links, func(l link.Link) bool { return slices.Contains(kinds, l.Kind) && l.Weight != link.Faint })
}

// link returns the mark's link of one kind to a column.
func (m *mark) link(kind link.Kind, column *link.Column) (link.Link, bool) {
	if m != nil {
		for _, l := range m.links {
			if l.Kind == kind && l.Column == column {
				return l, true
			}
		}
	}
	return link.Link{}, false
}

// states reports whether the mark can be a term by itself.
func (m *mark) states() bool {
	return m != nil && (m.amount != nil || m.time != nil || m.linked(link.Value, link.Flag, link.Option) || m.leans())
}

// leans reports whether the mark is an adjective that asks for one end of something.
func (m *mark) leans() bool { return m.linked(link.Scale) && !m.compares() && !m.is(cueQuantifier) }

func (m *mark) compares() bool {
	return m.is(cueLt, cueLe, cueGt, cueGe, cueEq, cueAbout, cueBeyond, cueOrBeyond)
}

func (m *mark) denies() bool { return m.is(cueNot, cueNo, cueWithout) }

// foreign reports whether the mark is a content word that the table has nothing for.
func (m *mark) foreign() bool {
	if m == nil || len(m.cues) > 0 || m.amount != nil || m.time != nil || m.tokens[0].Kind == text.Symbol {
		return false
	}
	return !slices.ContainsFunc(m.links, func(l link.Link) bool { return l.Kind != link.Absent })
}

// marks is a sentence or a part of one.
type marks []*mark

func (ms marks) at(i int) *mark {
	if i < 0 || i >= len(ms) {
		return nil
	}
	return ms[i]
}

func (ms marks) has(any ...cue) bool { return ms.index(any...) >= 0 }

func (ms marks) index(any ...cue) int {
	return slices.IndexFunc(ms, func(m *mark) bool { return m.is(any...) })
}

func (ms marks) some(test func(*mark) bool) bool { return slices.ContainsFunc(ms, test) }

// neighbour returns the index of the nearest mark in one direction that is more than a small word; it may be out of range.
func (ms marks) neighbour(i, step int) int {
	for i += step; ms.at(i).is(cueFunction) && !ms[i].is(cueAnd, cueOr) && !ms[i].states() && !ms[i].linked(link.Name); {
		i += step
	}
	return i
}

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
	if m, ok := r.periodAt(tokens, i, before); ok {
		return m
	}
	m := r.wordsAt(tokens, i, before)
	end := i + len(m.tokens)
	if piece, ok := r.timeAt(tokens, i, before); ok && (piece.To > end || piece.To == end && !slices.ContainsFunc(m.links, isOwnName)) {
		return &mark{tokens: tokens[i:piece.To], time: &piece}
	}
	found, ok := amountAt(tokens, i)
	if !ok {
		found, ok = r.levelAt(tokens, i)
	}
	isValue := m.linked(link.Value, link.Flag, link.Option) && (len(m.tokens) > 1 || !slices.ContainsFunc(m.links, isNumbered))
	if !ok || found.to < end || found.to == end && isValue || r.isPronoun(tokens, found) {
		return m
	}
	m = &mark{tokens: tokens[i:found.to], amount: &found}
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
	return !(&mark{links: named.Links}).linked(link.Name)
}

// wordsAt reads cues, links and plain words. Of readings that are equally long, the mark keeps all that agree.
func (r *reader) wordsAt(tokens []text.Token, i int, before marks) *mark {
	cued := r.cueAt(tokens, i, before)
	plain, _ := link.PlainAt(tokens, i)
	named, _ := r.index.At(tokens, i)
	end := max(i+1, cued.To, plain.To, named.To)
	m := &mark{tokens: tokens[i:end]}
	if named.To == end {
		m.links = named.Links
	}
	// A value that is also a small word, such as room "A", counts only after its column's name or in capitals.
	small := plain.To == end && plain.Is(string(cueFunction)) || cued.To == end && m.tokens[0].Word == "no"
	meant := named.To == end && named.Literal && (!small || namesColumnOf(before.at(len(before)-1), m) ||
		i > 0 && tokens[i].Capital() && tokens[i].Word != "i")
	if meant && m.linked(link.Value, link.Flag, link.Option, link.Name) {
		return m
	}
	if cued.To == end {
		m.cues = asCues(cued.Classes)
	}
	if plain.To == end && (small || !m.linked(link.Value, link.Flag, link.Name, link.Scale)) {
		m.cues = append(m.cues, asCues(plain.Classes)...)
	}
	if m.is(cueFree) && m.linked(link.Flag) && !before.at(len(before)-1).states() && !r.timed {
		m.cues = nil
	} else if small || cued.To == end && !m.is(cueLoose) {
		m.links = slices.DeleteFunc(slices.Clone(m.links), func(l link.Link) bool { return l.Kind != link.Name && l.Kind != link.Scale })
	}
	if inner, ok := r.index.At(m.tokens, len(m.tokens)-1); ok && m.is(cueOffer) && len(m.links) == 0 {
		m.links = slices.DeleteFunc(slices.Clone(inner.Links), func(l link.Link) bool { return l.Kind != link.Name })
	}
	r.settleWord(m, tokens, i)
	return m
}

// cueAt returns the longest cue that leaves the next value or time whole, as "free from" would not in "free from 2pm".
// "And up" and "or less" also need a number before them and none after.
func (r *reader) cueAt(tokens []text.Token, i int, before marks) vocab.Match {
	cued, _ := cues().At(tokens, i)
	for at := cued.To - 1; at > i; at-- {
		named, _ := r.index.At(tokens, at)
		piece, timed := r.timeAt(tokens, at, before)
		if named.To > cued.To && named.Links[0].Kind != link.Absent || timed && piece.To > cued.To || named.Literal && named.To == cued.To &&
			(&mark{links: named.Links}).linked(link.Value, link.Flag) && !isSmall(tokens, at) {
			cued, _ = cues().At(tokens[:at], i)
			at = cued.To
		}
	}
	_, counts := text.QuantityAt(tokens, cued.To)
	followed := cued.To < len(tokens) && tokens[cued.To].Kind != text.Symbol
	switch first, last := tokens[i].Word, text.WordAt(tokens, cued.To-1); {
	case cued.Is(string(cueActivity)) && r.setting.Appointments:
		cued.Classes = []string{string(cueBusy)}
	case cued.Is(string(cueActivity)), first == "as" && text.WordAt(tokens, cued.To) == "possible",
		first == "if" && followed && (cued.Is(string(cueFine)) || last == "can"):
		cued, _ = cues().At(tokens[:max(i, cued.To-1)], i)
	}
	if !cued.Is(string(cueTrailing)) || !slices.Contains([]string{"and", "or", "but"}, tokens[i].Word) {
		return cued
	}
	next := text.WordAt(tokens, cued.To)
	if counts && next != "a" || next == "than" || next == "to" && tokens[cued.To-1].Word == "up" ||
		!before[max(0, len(before)-trailReach):].some(isRanked) {
		cued, _ = cues().At(tokens[:i+1], i)
	}
	return cued
}

func isSmall(tokens []text.Token, i int) bool {
	plain, _ := link.PlainAt(tokens, i)
	return plain.Is(string(cueFunction))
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

// isSpeaker finds the name in "Priya won't eat it" and the relative in "my sister can't".
func (r *reader) isSpeaker(tokens []text.Token, i int) bool {
	if strings.EqualFold(tokens[i].Text, r.Party.Name()) {
		return true
	}
	next, _ := cues().At(tokens, i+1)
	acts := slices.Contains([]string{"can", "will", "would", "does", "do", "has", "says", "said"}, text.WordAt(tokens, i+1)) ||
		strings.HasSuffix(text.WordAt(tokens, i+1), "s") && (&mark{cues: asCues(next.Classes)}).is(cueHard, cueWant, cueSoft, cueLiking, cueNot)
	after, _ := cues().At(tokens, i+2)
	isThing := after.Is(string(cueSoft)) || next.Is(string(cueSoft)) && next.To > i+2 || text.WordAt(tokens, i+2) == "be" ||
		text.WordAt(tokens, i+3) == "be" || strings.HasPrefix(text.WordAt(tokens, i+1), "matter")
	return acts && !isThing && (tokens[i].Capital() || i == 0 || text.WordAt(tokens, i-1) == "my" || text.WordAt(tokens, i-1) == "our")
}

// fuse joins the last mark to the one before when the two are one adjective or one comparator.
func fuse(ms marks) marks {
	first, last := ms.at(len(ms)-2), ms.at(len(ms)-1)
	var fused mark
	switch adjective := last.linked(link.Scale) && !last.is(cueQuantifier); {
	case first == nil:
		return ms
	case adjective && len(first.tokens) == 1 && slices.Contains([]string{"more", "most", "less", "least"}, first.word()):
		for _, l := range last.links {
			if l.Compares = true; l.Kind == link.Scale {
				if first.word()[0] == 'l' {
					l.Direction = opposite(l.Direction)
				}
				fused.links = append(fused.links, l)
			}
		}
	case first.word() == "the" && ms.at(len(ms)-3).word() == "at" && last.isComparative() && strings.HasSuffix(last.word(), "est"):
		// "2016 at the oldest" is that or newer.
		bound := &mark{tokens: ms[len(ms)-3].tokens[:3], cues: []cue{cueOrBeyond, cueTrailing}, links: slices.Clone(last.links)}
		for i := range bound.links {
			bound.links[i].Direction = opposite(bound.links[i].Direction)
		}
		return append(ms[:len(ms)-3], bound)
	case last.is(cueThan) && first.linked(link.Scale):
		fused = mark{cues: []cue{cueBeyond}, links: first.links}
	case last.is(cueThan) && first.is(cueGood, cueBad):
		fused = mark{cues: []cue{cueBeyond, pickCue(first, cueGood, cueBad)}}
	case first.is(cueOr, cueAnd) && ms[max(0, len(ms)-2-trailReach):len(ms)-2].some(isRanked) && (last.isComparative() && first.is(cueOr)):
		fused = mark{cues: []cue{cueOrBeyond, cueTrailing, pickCue(last, cueGood, cueBad)}, links: last.links}
	default:
		return ms
	}
	fused.tokens = first.tokens[:len(first.tokens)+len(last.tokens)]
	return fuse(append(ms[:len(ms)-2], &fused))
}

func pickCue(m *mark, among ...cue) cue {
	if at := slices.IndexFunc(among, func(c cue) bool { return m.is(c) }); at >= 0 {
		return among[at]
	}
	return ""
}

func (m *mark) isComparative() bool {
	return m.word() == "better" || m.word() == "worse" ||
		m != nil && !m.compares() && slices.ContainsFunc(m.links, func(l link.Link) bool { return l.Kind == link.Scale && l.Compares })
}

// isRanked reports whether the mark is a number or a value of an ordered category.
func isRanked(m *mark) bool {
	return m != nil && (m.amount != nil ||
		slices.ContainsFunc(m.links, func(l link.Link) bool { return l.Kind == link.Value && l.Column.Ranks != nil }))
}

func opposite(d problem.Direction) problem.Direction {
	switch d {
	case problem.Min:
		return problem.Max
	case problem.Max:
		return problem.Min
	}
	return ""
}
