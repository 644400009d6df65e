package mine

import (
	"slices"
	"strings"
)

// addressed reads an order that follows "you" or "I want you to". After a bare "you" it needs a modal, since
// "you never listen" is a complaint.
func addressed(rest words, bare bool, in scene) (stance, bool) {
	v := readVerb(rest)
	complains := rest.at(0) == "always" || rest.at(0) == "never" || !v.is("must", "should", "can", "unsure") && !in.standing
	if bare && complains {
		return stance{}, false
	}
	if s, ok := naming(v.rest); ok && !v.negated() {
		return s, true
	}
	if plain, ok := plainForms()[rest.stem()]; ok && rest.isPast() && !bare {
		// "I'd like it if you skipped the intro" is "skip the intro".
		rest = slices.Clone(rest)
		rest[0].Word = plain
		s, ok := order(rest, in)
		s.lead, s.body = plain, rest[1:]
		return s, ok
	}
	return order(rest, in)
}

// order reads an instruction to the assistant. Most ask for one thing now, so it takes a sign that this one lasts.
func order(w words, in scene) (stance, bool) {
	if rest, ok := w.cut("stop"); ok && !w.starts("limit") {
		return stop(w[:len(w)-len(rest)], rest, in)
	}
	if w.at(0) == "no" || w.starts("can") {
		return stance{}, false
	}
	return command(readVerb(w), in)
}

// command is order, once its verb is read.
func command(v verb, in scene) (stance, bool) {
	if len(v.rest) == 0 || v.rest.isPast() || v.is("past", "have", "be") && !v.is("always", "must") {
		return stance{}, false
	}
	object := v.object()
	s := stance{lead: v.lead(), body: v.rest, order: true}
	if len(object.trim("trailer")) > 0 && !in.standing || object.starts("pronoun") {
		s = s.about(object)
	}
	isVerb := v.rest.starts("act", "speech", "avoid", "prefer") || object.at(0) == "me" && !isPlural(v.rest[0]) ||
		v.is("not") && v.is("degree") && v.predicate.To == 0 && !v.rest.starts("befall", "preposition") // an unknown verb after "do not"
	switch {
	case v.never(), v.is("not") && (v.is("must", "strict") || in.forGood && !isAboutReplies(v.rest)):
		return prohibition(v, s, in)
	case !isVerb, v.is("always"):
		return s, isVerb
	case v.is("not", "only") || v.says("avoid", "prefer"):
		return restraint(v, s, in)
	}
	return instruction(v.rest, s, in)
}

// prohibition reads "never ..." and "you must not ...". After a task it may only shape that task, so it is no ban
// unless it says that it stands or speaks of the user's own things.
func prohibition(v verb, s stance, in scene) (stance, bool) {
	if verb := v.rest[0]; verb.Capital() && verb.Text != strings.ToUpper(verb.Text) && v.rest[len(v.rest)-1].Capital() {
		return s, false // a title
	}
	s.lead, s.force = "Never", rule
	if plain, ok := v.rest.plainVerb(); ok {
		s.lead, s.body = "Never "+plain, v.object()
		return s, true
	}
	if !v.rest.starts("act") {
		return s, len(v.rest) > 1 && !isPlural(v.rest[0]) && !v.rest.starts("befall", "definite")
	}
	if !v.hedged() && (!in.afterTask || in.standing || v.rest.has("self") || v.rest.index("my") > 0) {
		s.force = ban
	}
	return s, true
}

// restraint reads "don't", "only", "avoid" and "prefer", which last when their object is a kind of thing.
func restraint(v verb, s stance, in scene) (stance, bool) {
	object, styled := v.object(), isAboutStyle(v.rest, in)
	ofTalk := styled || isAboutReplies(v.rest) || v.rest.starts("naming") || v.rest.at(0) == "explain"
	if !ofTalk && (v.is("not", "only") || object.ends("only") || v.rest.starts("keep off")) {
		s.force, s.tentative = rule, !in.standing
	}
	if v.predicate.To > 0 {
		s = s.about(object)
	}
	onlyEver := v.is("only") && v.is("degree")
	return s, in.standing || styled || onlyEver || !in.afterTask && (isKind(object) || object.has("craft", "manner", "on my behalf"))
}

// instruction reads a plain imperative, which lasts if it says so, or lays down a style or a convention.
func instruction(w words, s stance, in scene) (stance, bool) {
	object := w[1:]
	limited := w.starts("convention") && object.has("limit") && object.hasNumber() && !isParticular(object)
	if limited && !isAboutReplies(w) && !object.has("craft") {
		s.force = rule
	}
	passesOn := w.starts("relay") && !w.starts("candor") && (object.at(0) != "me" || w.at(0) == "remind")
	if in.standing && !passesOn || isAboutStyle(w, in) {
		return s, true
	}
	oneJob := in.afterTask || w.starts("task") && object.has("target")
	return s, w.starts("convention") && !oneJob && (limited || isGeneric(object) && object.has("craft") || object.has("code of practice"))
}

// stop reads "stop apologising" and "no more emojis".
func stop(how, rest words, in scene) (stance, bool) {
	s := stance{lead: "No", body: rest, order: true}.about(rest)
	if rest.trim("trailer").are("pronoun") {
		return s, true
	}
	if plain, ok := rest.plainVerb(); ok {
		s = stance{lead: "Don't " + plain, body: rest[1:], order: true}
	} else if rest.starts("speech") && !rest.hasPlural() || how.at(len(how)-1) == "to" {
		s.lead = "Don't"
	} else if how.at(0) == "less" || how.at(0) == "fewer" {
		s.lead = how.at(0)
	}
	if isAboutReplies(rest) || rest.starts("verbal habit") {
		return s, true
	}
	s.force = rule
	nagging := rest.isGerund() && !rest.starts("running") && isGeneric(rest[1:]) && (rest.hasPlural() || rest.at(1) == "me")
	return s, in.standing || nagging
}
