package mine

import (
	"slices"

	"parley/engine/guard"
	"parley/engine/read/text"
)

// restriction is the second reading of a clause in which the grammar found no rule. It asks only for the form of a ban,
// a limit or an "only", and lets the guard say whether that is about something that a tool call can show. A missed rule
// goes unenforced, while a needless one costs a question, so what it finds is always proposed.
func (m *message) restriction(c, next clause, in scene) (stance, bool) {
	w := c.main.trim("trailer")
	if c.all.trim("filler").are("flat refusal") && (c.link == opening || c.link == colon) { // "Meme coins? Never."
		s := stance{force: rule, lead: "No"}.about(nil)
		return s, m.readingOf(s, c).Definite
	}
	if len(w) < 2 || isAboutReplies(w) && !w.has("on my behalf") || c.all.has("wink", "time limit") ||
		c.front.starts("condition") && !c.front.hasNumber() && !in.standing {
		return stance{}, false
	}
	insists := next.all.starts("regardless") || next.link == reason && next.all.starts("question") || isInsistence(next.all)
	in.standing, in.forGood = in.standing || insists, in.forGood || insists
	// Beside a request, the same words may only shape it: "find me a hotel, nothing over $200".
	if m.requests && !in.standing {
		return stance{}, false
	}
	for _, read := range []func(words, scene) (stance, bool){renunciation, directive} {
		s, ok := read(w, in)
		if s.force = rule; ok && m.readingOf(s, c).Definite {
			return s, true
		}
	}
	return stance{}, false
}

// isInsistence reports whether a clause only says that the one before it is a rule: "that's a hard rule".
func isInsistence(w words) bool { return len(w) < 8 && w.has("decree", "law") && !w.has("not") }

// readingOf is what the guard would make of a stance, were it kept.
func (m *message) readingOf(s stance, c clause) guard.Reading {
	kept, ok := m.place(s, c)
	if !ok {
		return guard.Reading{}
	}
	return m.reading(kept.statement(m.source))
}

// renunciation reads what the user has given up or keeps away from, where that is more than a taste.
func renunciation(w words, in scene) (stance, bool) {
	rest, own := w.cut("self")
	if !own {
		return stance{}, false
	}
	if object, ok := rest.skip("be", "have", "degree").cut("renounce"); ok {
		return stance{lead: "No", body: object}.about(object), isKind(object) && (in.forGood || isTopic(object, "food", "trading"))
	}
	v := readVerb(rest)
	object := v.object()
	switch {
	case v.is("past", "unsure", "hedge", "habit", "seldom"):
		return stance{}, false
	case v.says("avoid") && !v.negated() && !v.rest.starts("cutting down"):
		return stance{lead: "Avoid", body: object}.about(object), in.forGood || v.rest.starts("boycott") || isTopic(object, "trading") ||
			object.has("instrument")
	case v.says("wish") && v.negated():
		return stance{lead: "Don't want", body: object}.about(object), object.at(0) == "any" && object.hasPlural()
	case v.is("be") && v.is("not") && rest.has("again"):
		plain, ok := v.rest.plainVerb()
		object = object.before("again")
		return stance{lead: "Never " + plain, body: object}.about(object), ok
	case v.never() && v.is("have") && v.rest.are("pronoun"):
		return stance{lead: "Never have", body: v.rest}.about(v.rest), true
	case v.never() && v.is("would"):
		return stance{lead: "Never", body: v.rest}.about(object), v.rest.starts("act") && isTopic(v.rest, "trading", "code")
	}
	refuses := v.is("not", "only") && !v.is("be", "have", "can", "would") && v.predicate.To == 0 && v.rest.starts("service", "practice")
	return stance{lead: v.lead(), body: v.rest}.about(object), refuses && len(object) > 0 && !object.are("nothing in particular")
}

// directive reads an order that forbids, bounds or asks to be asked.
func directive(w words, in scene) (stance, bool) {
	if rest, ok := w.cut("forbidding"); ok {
		return forbidden(rest.skip("degree"), in)
	}
	s := stance{body: w, order: true}
	if rest, ok := w.cut("keep me off"); ok {
		return stance{lead: "Avoid", body: rest}.about(rest), true
	}
	if w.at(0) == "never" { // "use pnpm, never npm"
		return s, w.ends("comparative") || len(w) == 2 && isTopic(w[1:], "code", "trading", "food") && !w[1:].starts("act")
	}
	if rest, ok := w.cut("excluding"); ok {
		advises := w.starts("avoid") && !in.standing && !isTopic(rest, "trading", "food", "schedule", "travel")
		// "No sugar, oat milk, large" is an order for one cup.
		listsWishes := rest.index(",") > 0 && max(rest.index("or"), rest.index("and"), rest[1:].index("no")) < 0
		return s, len(rest) > 0 && !isParticular(rest) && !advises && !listsWishes && !rest.has("thanks") &&
			!rest.first(3).has("finite") && !w.starts("idiom")
	}
	if w.has("finite") && !w.has("relative") || w.starts("self", "others", "question") || w.isPast() {
		return s, false
	}
	general := in.standing || w.index("the") < 0
	bounded := w.has("limit") && w.hasNumber() && !w.has("craft") && (w.starts("limit", "bounding") && general || w.has("per call"))
	confined := w.has("only") && !w.starts("task") && general || w.starts("convention", "prefer") && w.has("and nothing else")
	return s, bounded || confined || w.skip("always").starts("asking first") || w.starts("keeping") && w.has("untouched")
}

// forbidden reads what follows "don't". "Don't merge the PR" holds for now, and "don't touch the backups" for good.
func forbidden(w words, in scene) (stance, bool) {
	if len(w) < 2 || w.isPast() || isPlural(w[0]) || w.starts("befall") && !w.starts("act") || w.has("copula") && !w.has("relative") {
		return stance{}, false
	}
	object := w[1:]
	lasts := in.standing || object.at(0) != "the" && object.at(0) != "," && !object.are("nothing in particular") || w.starts("tampering") ||
		slices.ContainsFunc(w, func(t token) bool { return t.Kind == text.Clock }) && w.has("comparison")
	return stance{lead: "Don't", body: w, order: true}.about(object), lasts
}
