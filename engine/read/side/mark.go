package side

import (
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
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
	// guessed says that its links come from a near spelling, so that it may be another word altogether.
	guessed bool
	// zone says that it gave the speaker's time zone.
	zone bool
	// heeded says that a word of logic has had its effect, though no term holds it.
	heeded bool
}

func (m *mark) word() string {
	if m == nil {
		return ""
	}
	return m.tokens[0].Word
}

// says reports whether the mark begins with one of the words.
func (m *mark) says(words ...string) bool { return m != nil && slices.Contains(words, m.word()) }

// ends reports whether the mark ends with one of the words.
func (m *mark) ends(words ...string) bool {
	return m != nil && slices.Contains(words, m.tokens[len(m.tokens)-1].Word)
}

func (m *mark) is(among ...cue) bool {
	return m != nil && slices.ContainsFunc(m.cues, func(held cue) bool { return slices.Contains(among, held) })
}

func (m *mark) linked(kinds ...link.Kind) bool {
	return m != nil && link.Match{Links: m.links}.Has(kinds...)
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

func (m *mark) hasLink(wanted func(link.Link) bool) bool {
	return m != nil && slices.ContainsFunc(m.links, wanted)
}

func (m *mark) plural() bool {
	return strings.HasSuffix(m.word(), "s") && !m.says("bus") && !strings.HasSuffix(m.word(), "ss") ||
		m.says("people", "children", "men", "women")
}

func (m *mark) counts() bool { return m != nil && m.amount != nil }

func (m *mark) tellsTime() bool { return m != nil && m.time != nil }

// joins reports whether the mark is a conjunction or a comma that no term has taken.
func (m *mark) joins() bool { return m.is(cueAnd, cueOr, cueComma) && !m.used }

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

func (ms marks) at(i int) *mark { return at(ms, i) }

// part returns ms[from:to], cut down to the marks that there are.
func (ms marks) part(from, to int) marks {
	from = min(max(from, 0), len(ms))
	return ms[from:min(max(to, from), len(ms))]
}

func (ms marks) says(words ...string) bool {
	return ms.some(func(m *mark) bool { return m.says(words...) })
}

func (ms marks) has(among ...cue) bool { return ms.index(among...) >= 0 }

func (ms marks) index(among ...cue) int {
	return slices.IndexFunc(ms, func(m *mark) bool { return m.is(among...) })
}

func (ms marks) some(test func(*mark) bool) bool { return slices.ContainsFunc(ms, test) }

// neighbour returns the index of the nearest mark in one direction that is more than a small word; it may be out of range.
func (ms marks) neighbour(i, step int) int {
	for i += step; ms.at(i).is(cueFunction) && !ms[i].is(cueAnd, cueOr) && !ms[i].states() && !ms[i].linked(link.Name); {
		i += step
	}
	return i
}

func pickCue(m *mark, among ...cue) cue {
	if at := slices.IndexFunc(among, func(c cue) bool { return m.is(c) }); at >= 0 {
		return among[at]
	}
	return ""
}

func (m *mark) isComparative() bool {
	return m.says("better", "worse", "further", "farther") ||
		!m.compares() && m.hasLink(func(l link.Link) bool { return l.Kind == link.Scale && l.Compares })
}

func (m *mark) isSuperlative() bool { return m.isComparative() && strings.HasSuffix(m.word(), "st") }

// isRanked reports whether the mark is a number or a value of an ordered category.
func isRanked(m *mark) bool {
	return m.counts() || m.hasLink(func(l link.Link) bool { return l.Kind == link.Value && l.Column.Ranks != nil })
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

// only returns the links of the given kinds.
func only(links []link.Link, kinds ...link.Kind) []link.Link {
	return slices.DeleteFunc(slices.Clone(links), func(l link.Link) bool { return !slices.Contains(kinds, l.Kind) })
}
