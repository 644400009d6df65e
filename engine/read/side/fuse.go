package side

import (
	"slices"
	"strings"

	"parley/engine/read/side/link"
)

// fuse joins the last marks when together they are one adjective or one comparator. next is the word after them.
func fuse(ms marks, next string) marks {
	n := len(ms)
	first, last := ms.at(n-2), ms.at(n-1)
	fused, from := &mark{}, n-2
	switch degree := first.says("more", "most", "less", "least") && len(first.tokens) == 1; {
	case degree && last.linked(link.Scale) && !last.is(cueQuantifier):
		fused.links = compared(last.links, first.says("less", "least"))
	case ms.at(n-3).says("at") && first.says("the") && last.isComparative() && strings.HasSuffix(last.word(), "est"):
		// "2016 at the oldest" is that or newer.
		fused.cues, fused.links, from = []cue{cueOrBeyond, cueTrailing}, compared(last.links, true), n-3
	case last.is(cueThan) && first.says("back", "away", "out", "up", "down", "off") && ms.at(n-3).isComparative():
		// The adverb of "further back than" adds nothing.
		adjective := ms[n-3]
		adjective.tokens = slices.Concat(adjective.tokens, first.tokens)
		return fuse(append(ms[:n-2], last), next)
	case last.is(cueThan) && (first.linked(link.Scale) || first.is(cueGood, cueBad)):
		fused.cues, fused.links = []cue{cueBeyond, pickCue(first, cueGood, cueBad)}, first.links
	case last.is(cueThan) && first.foreign() && link.Comparative(first.tokens[0]) != "":
		fused.cues = []cue{cueBeyond}
		fused.links = []link.Link{{Kind: link.Scale, Weight: link.Hinted, Direction: link.Comparative(first.tokens[0]), Compares: true}}
	case first.is(cueOr) && last.isComparative() && next != "than" && ms.part(from-trailReach, from).some(isRanked):
		fused.cues, fused.links = []cue{cueOrBeyond, cueTrailing, pickCue(last, cueGood, cueBad)}, last.links
	case first.is(cueToo) && len(last.links) == 0 && (last.foreign() || last.is(cueCommon)) && predicates(ms[:n-2]):
		// Whatever "too windy" means, it is a refusal.
		fused.cues = []cue{cueVeto}
	case last.is(cueSour) && predicates(ms[:n-1]):
		last.cues = []cue{cueVeto}
		return ms
	case last.is(cueVeto) && first.is(cueLiking) && predicates(ms[:n-1]):
		return ms
	default:
		return ms
	}
	for _, m := range ms[from:] {
		fused.tokens = append(fused.tokens, m.tokens...)
	}
	return fuse(append(ms[:from], fused), next)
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
