package mine

import (
	"slices"

	"parley/engine/read/text"
)

// link is how a clause is joined to the one before it in its sentence.
type link int

const (
	opening     link = iota // it begins the sentence
	added                   // a comma, "and"
	consequence             // "so"
	contrast                // "but"
	reason                  // "because"
	colon
)

// clause is a part of a sentence that makes one claim.
type clause struct {
	link link
	// passage is the index of its sentence.
	passage int
	// all is the whole clause. Its front is what sets the scene ("on weekdays", "when I travel"), and main the rest,
	// without fillers.
	all, front, main words
	// A sentence's first clause says whether it is ironic, and its last whether it ends in a question mark, a colon or dots.
	ironic, asks, heads, trails bool
}

// longestClause is the most tokens in a clause that is read. It keeps the reading linear.
const longestClause = 80

// lookAhead is how many tokens are enough to tell that a clause begins.
const lookAhead = 16

// clauses cuts a sentence into clauses.
func clauses(sentence words) []clause {
	var found []clause
	from, joined, bound := 0, opening, false
	for at := 0; at < len(sentence); at++ {
		next, how, ok := jointAt(sentence, at, bound)
		ok = ok && !isListHead(sentence[from:at], sentence[at:])
		if !ok || at == from {
			bound = bound || sentence[at:].starts("relative")
			continue
		}
		found = append(found, newClause(sentence[from:at], joined))
		from, joined, bound, at = next, how, false, next-1
	}
	return joinFronts(append(found, newClause(sentence[from:], joined)))
}

// isListHead reports whether the words before a comma are the first of the things that a clause is about: "wine, beer
// and spirits are out".
func isListHead(head, rest words) bool {
	subject := rest.first(lookAhead).before("finite")
	listed := max(subject.index("and"), subject.index("or")) > 1
	return len(head) < 3 && rest.at(0) == "," && listed && len(topicsOf(head)) > 0 && !head.has("finite", "never", "not")
}

// jointAt reports whether one clause ends at a place, and where the next begins. After a relative pronoun or a
// negation the clause is bound: in "never buy DOGE and sell ETH" the second verb gives no order.
func jointAt(sentence words, at int, bound bool) (next int, how link, ok bool) {
	here := sentence[at:].first(lookAhead)
	if how, ok := markAt(here); ok {
		return at + 1, how, true
	}
	if length, ok := reasonAt(sentence, at); ok {
		return at + length, reason, true
	}
	if here.starts("run-on question") {
		return at, added, at > 0 && !sentence[at-1:].starts("question", "filler", "cleft")
	}
	if here.at(0) != "," && !here.starts("conjunction", "contrast") {
		return 0, added, false
	}
	rest := here.skip("conjunction", "contrast")
	joint := here[:len(here)-len(rest)]
	next, how = at+len(joint), pick(joint.has("contrast"), contrast, pick(joint.index("so") >= 0, consequence, added))
	if joint.at(0) != "," {
		return next, how, beginsClause(rest, bound && len(joint) == 1 && joint.at(0) == "and")
	}
	if len(joint) == 1 && (rest.starts("proviso") || rest.starts("condition", "preposition") && rest.index(",") < 0) {
		return 0, added, false // it qualifies the clause before: "never sell, unless I say so"
	}
	return next, how, beginsClause(rest, false) || isComment(rest) || len(joint) > 1 && rest.starts("convention")
}

// reasonAt returns the length of a "because".
func reasonAt(sentence words, at int) (int, bool) {
	if match, ok := grammar().At(sentence, at, "reason"); ok {
		return match.To - at, true
	}
	here := sentence[at:]
	if rest, ok := here.cut("reason if a clause follows"); ok && rest.starts("subject") {
		compares := sentence.at(at-2) == "as" || sentence.at(at-1) == "such" || rest[1:].starts("act")
		return 1, !compares
	}
	return 1, here.at(0) == "," && here[1:].starts("afterthought")
}

// markAt finds the punctuation that always ends a clause.
func markAt(here words) (link, bool) {
	spaced := len(here) < 2 || !here[1].Glued
	switch here.at(0) {
	case ":":
		return colon, spaced
	case ";":
		return added, spaced
	case "…":
		return added, true
	case "-":
		return added, here[0].Text == "—" || spaced && !here[0].Glued && (len(here) < 2 || here[1].Kind != text.Number)
	}
	return added, false
}

func beginsClause(w words, bound bool) bool {
	if rest, ok := w.cut("standing"); ok && len(rest) == 0 {
		return false
	}
	if w.starts("retraction", "standing") && !w.starts("always") {
		return true
	}
	w = w.skip("filler")
	switch {
	case w.starts("subject", "question"), w.starts("condition", "preposition", "occasion") && w.has("self"):
		return true
	case w.at(0) == "my" && w.first(6).has("finite"), w.starts("preposition") && w.starts("never") && w.has("act"):
		return true
	case bound:
		return w.starts("never") || w.at(0) == "do" && w.at(1) == "not"
	}
	listed := w.at(1) == "," || w.at(1) == "and" || w.at(1) == "or"
	return w.starts("opener", "continuation") && len(w) > 1 && !listed || w.at(0) == "no" && len(w) > 1 || w.starts("naming")
}

// isComment reports whether what follows a comma is a clause with a noun for its subject, or a question without a verb.
func isComment(w words) bool {
	if w.at(0) == "its" || w.at(0) == "any" && !w.starts("every time") || w.isPast() && w[1:].starts("pronoun") || w.starts("attribution") {
		return true
	}
	head := w.first(5).before("relative", "condition")
	if rest, ok := w.cut("others"); ok && len(rest) > 2 && max(head.index(","), head.index("or"), head.index("and")) < 0 {
		return true
	}
	if comma := head.index(","); comma >= 0 {
		head = head[:comma]
	}
	return len(head) > 1 && !w.starts("example") && head[1:].has("finite", "affects")
}

func newClause(all words, joined link) clause {
	c := clause{link: joined, all: all}
	if len(all) > longestClause {
		return c
	}
	c.main = skipFillers(all)
	if c.main.starts("condition", "preposition") && !c.main.starts("question", "never", "limit", "being") {
		at := mainClauseAt(c.main)
		c.front, c.main = c.main[:at].trim("filler"), skipFillers(c.main[at:])
	}
	return c
}

// skipFillers drops what opens a clause without adding to it, such as "oh and", "no," and "from now on".
func skipFillers(w words) words {
	for len(w) > 0 && !w.starts("always") {
		rest, ok := w.cut("filler", "standing", "heading")
		switch {
		case ok && (len(rest) == 0 || !rest[0].Hyphen && rest.at(0) != "class"):
			w = rest
		case w[0].Kind == text.Symbol && !w[:1].hasNumber() && w.at(0) != "$", w[0].Kind == text.Number && w.at(1) == ")":
			w = w[1:]
		case w.at(1) == "," && w.starts("filler before a comma"):
			w = w[2:]
		case w.at(0) == "remember" && w[1:].starts("self", "never", "always"):
			w = w[1:]
		default:
			return w
		}
	}
	return w
}

// mainClauseAt finds where the main clause begins in words that open with a front.
func mainClauseAt(w words) int {
	if comma := w.index(","); comma > 0 {
		return comma
	}
	for at := 2; at < len(w); at++ {
		governed := w[at-1:].starts("self", "binder", "preposition", "not") || w.at(at-1) == "you" || w.at(at-1) == "to"
		if !governed && (w[at:].starts("self", "opener") || w.at(at) == "just" || w.at(at) == "no") {
			return at
		}
	}
	return len(w)
}

// joinFronts gives a front that stands alone before a comma to the clause after it.
func joinFronts(cut []clause) []clause {
	var joined []clause
	for i := 0; i < len(cut); i++ {
		c := cut[i]
		if len(c.front) > 0 && len(c.main) == 0 && i+1 < len(cut) && len(cut[i+1].front) == 0 && cut[i+1].link != reason {
			i++
			c.all, c.main = slices.Concat(c.all, cut[i].all), cut[i].main
		}
		if len(c.all) > 0 {
			joined = append(joined, c)
		}
	}
	return joined
}
