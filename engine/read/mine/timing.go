package mine

import (
	"slices"

	"parley/engine/read/text"
)

// timing is what a sentence has said so far about when its wishes hold.
type timing struct {
	standing bool // "in general"
	decreed  bool // "from now on"
	occasion bool // "just for today"
}

// note takes in what stands before a clause, and an "always" that follows it alone.
func (t *timing) note(c, next clause) {
	lead := c.all[:len(c.all)-len(c.main)]
	t.standing = t.standing || lead.has("standing", "heading") || next.all.trim("filler").are("standing")
	t.decreed = t.decreed || lead.has("decree")
	t.occasion = t.occasion || namesOccasion(c.front) || c.front.ends("only") && c.front.has("definite") || isQualifier(c.main)
}

func (t timing) isForGood(c, next clause) bool {
	return t.decreed || c.all.has("decree") || c.all.ends("for good") || c.all.has("for life") || next.all.trim("filler").are("for good")
}

func (t timing) isStanding(c clause) bool {
	request, _ := c.main.cut("polite")
	return t.standing || recurs(c) || sweeps(request.skip("filler"))
}

// lasts reports whether a clause is free of any single occasion, and is not taken back in the same breath.
func (t timing) lasts(c clause) bool {
	// An occasion inside a description ("I like films that came out last year") is not the stance's own.
	head := c.main.first(3)
	own := c.main[:len(head)+len(c.main[len(head):].before("description"))]
	weekly := c.main.has("never", "always") && !own.hasBut("occasion", "weekday") && own.has("weekday")
	return !t.occasion && (weekly || !namesOccasion(own)) && !c.all.trim("trailer").ends("retraction")
}

// recurs reports whether a clause's front names a situation that comes again: "when I travel", and not "when you can".
func recurs(c clause) bool {
	if c.front.has("anywhere") {
		return true
	}
	if situation, ok := c.front.cut("condition"); ok {
		return !situation.starts("once") && (c.front.has("recurring", "replies") || situation.isGerund() || c.main.starts("candor"))
	}
	return c.front.has("recurring", "replies")
}

// sweeps reports whether a clause covers every occasion of a kind. A request may hold the same words ("find a gym that
// is always open"), so there it takes more.
func sweeps(w words) bool {
	if isRequest(w) && !isAboutReplies(w) {
		return !w.starts("relay") && (w.has("whenever") || w.trim("trailer").ends("henceforth"))
	}
	return w.has("standing", "anywhere") || w.has("recurring") && !w.has("once")
}

func isRequest(w words) bool {
	switch {
	case w.starts("task", "relay"):
		return true
	case w.starts("convention"):
		return w[1:].starts("definite")
	case w.starts("self"):
		return readVerb(w[1:]).says("wish") && w.first(5).index("to") > 0
	}
	return w.starts("act") && !w.starts("speech", "degree")
}

func namesOccasion(w words) bool { return w.hasBut("occasion", "no occasion") }

// isQualifier reports whether words name an occasion and claim nothing: "just for today".
func isQualifier(w words) bool {
	return len(w) < 7 && namesOccasion(w) && !w.has("subject", "finite", "task") && !w.isPast() && !w.starts("others")
}

// isErrand reports whether a sentence arranges one particular thing.
func isErrand(w words) bool {
	return w.has("errand") || namesOccasion(w) || slices.ContainsFunc(w, func(t token) bool {
		ordinal := t.Glued && text.IsOrdinalEnding(t.Word)
		return ordinal || t.Kind == text.Date || t.Kind == text.Clock
	})
}
