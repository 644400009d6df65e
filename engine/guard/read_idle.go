package guard

import (
	"slices"

	"parley/engine/read/text"
)

// longestGrounds is the most tokens of a phrase that only says why a rule holds.
const longestGrounds = 5

// withoutIdleWords drops what adds nothing to a rule, and would otherwise be taken for a thing that narrows it.
func (r *reader) withoutIdleWords(words tokens) tokens {
	words = without(words, grammar().All(words, "emphasis"))
	words = withoutGrounds(r.withoutOccasion(words))
	return slices.CompactFunc(words, func(a, b text.Token) bool { return a.Text == "," && b.Text == "," })
}

// withoutGrounds drops "for religious reasons" and "on health grounds".
func withoutGrounds(words tokens) tokens {
	end, found := grammar().Find(words, "grounds")
	for from := end.From - 1; found && from >= max(0, end.From-longestGrounds); from-- {
		if words[from].Word == "for" || words[from].Word == "on" {
			return slices.Concat(words[:from], words[end.To:])
		}
	}
	return words
}

// withoutOccasion drops the event that led to a rule: the "since the hack" of "Since the hack I don't touch Ronin".
func (r *reader) withoutOccasion(words tokens) tokens {
	opening, found := grammar().At(words, 0, "since then")
	for at := opening.To + 1; found && at < min(len(words), opening.To+longestGrounds); at++ {
		_, isTerm := r.termAt(words, at)
		if words[at].Text == "," || startsWith(words[at:], "agent", "denial") || isTerm && isProper(words[at]) {
			if r.isTime(words[:at]) || len(r.graph.All(stemsOf(words[:at]))) > 0 {
				break // it may be when the rule holds, or what it is about
			}
			return words[at:]
		}
	}
	return words
}

// asOnly rewords "always use Base, never any other chain" as "only use Base".
func asOnly(words tokens) tokens {
	rest, found := grammar().Find(words, "no other")
	if !found || rest.From < 2 || text.WordAt(words, rest.From-1) == "and" || grammar().Has(words[:rest.From], "denial", "barred", "shunned") {
		return words
	}
	allowed := blank(words[:rest.From], "always")
	if !grammar().Has(allowed, "confined") {
		allowed = slices.Concat(said("only"), skip(allowed, "lead"))
	}
	return allowed
}
