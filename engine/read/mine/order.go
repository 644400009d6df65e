package mine

import "slices"

// naming reads "call me Cap".
func naming(w words) (stance, bool) {
	name, ok := w.cut("naming")
	if !ok || len(name) == 0 {
		return stance{}, false
	}
	if w.at(0) == "treat" || w.at(1) == "pronouns" {
		return stance{body: w, order: true}, true
	}
	return stance{lead: "Call me", body: name, order: true},
		!name.starts("not a name", "occasion") && name.first(1).isWords() && (name[0].Capital() || len(topicsOf(name.first(1))) == 0)
}

// addressed reads an order that follows "you" or "I want you to". After a bare "you" it needs a modal, since
// "you never listen" is a complaint.
func addressed(rest words, bare bool, in scene) (stance, bool) {
	if bare && !readVerb(rest).is("must", "should", "can", "will", "unsure") && !in.standing || bare && (rest.at(0) == "always" || rest.at(0) == "never") {
		return stance{}, false
	}
	if s, ok := naming(readVerb(rest).rest); ok && !readVerb(rest).negated() {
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

// order reads an instruction to the assistant. Most orders ask for one thing now, so it takes a sign that this one lasts.
func order(w words, in scene) (stance, bool) {
	if rest, ok := w.cut("stop"); ok && !w.starts("limit") {
		return stop(rest, in)
	}
	if w.at(0) == "no" {
		return stance{}, false
	}
	return command(readVerb(w), in)
}

// command is order, once its verb is read.
func command(v verb, in scene) (stance, bool) {
	if v.is("past", "have", "be") && !v.is("never", "always", "must") || len(v.rest) == 0 || v.rest.isPast() {
		return stance{}, false
	}
	object := v.object()
	s := stance{lead: v.lead(), body: v.rest, order: true}
	if len(object.trim("trailer")) > 0 && !in.standing || object.starts("pronoun") {
		s = s.about(object)
	}
	known := v.rest.starts("act", "speech", "avoid", "prefer") || object.at(0) == "me" && !isPlural(v.rest[0])
	switch {
	case v.is("never") && !v.is("always"), v.is("not") && (v.is("must", "strict") || in.forGood && !isAboutReplies(v.rest)):
		return prohibition(v, s, in)
	case !known:
		return stance{}, false
	case v.is("always"):
		return s, true
	case v.is("not"):
		s.force = pick(isAboutReplies(v.rest) || isAboutStyle(v.rest, in) || v.rest.starts("naming") || v.rest.at(0) == "explain", leaning, rule)
		s.tentative = !in.standing && s.force == rule
		return s, in.standing || isAboutStyle(v.rest, in) || !in.afterTask && (isKind(object) || object.has("craft"))
	case v.is("only"):
		s.force = pick(isAboutReplies(v.rest), leaning, rule)
		return s, in.standing || v.is("degree") || isAboutStyle(v.rest, in) || !in.afterTask && isGeneric(object)
	case v.says("avoid", "prefer"):
		s.force = pick(object.ends("only") && !isAboutReplies(object), rule, leaning)
		return s.about(object), in.standing || !in.afterTask && (isGeneric(object) || object.has("craft", "manner"))
	}
	limited := v.rest.starts("convention") && object.has("limit") && object.hasNumber() && !isParticular(object)
	if limited && !isAboutReplies(v.rest) && !object.has("craft") {
		s.force = rule
	}
	aimed := v.rest.starts("task") && object.has("target")
	conventional := v.rest.starts("convention") && !aimed && (isGeneric(object) && object.has("craft") || object.has("code of practice") || limited)
	return s, in.standing && (!v.rest.starts("relay") || v.rest.starts("candor")) || in.standing && object.at(0) == "me" && v.rest.at(0) != "remind" ||
		isAboutStyle(v.rest, in) || conventional && !in.afterTask
}

// prohibition reads "never ..." and "you must not ...".
func prohibition(v verb, s stance, in scene) (stance, bool) {
	s.lead, s.force = "Never", rule
	if plain, ok := v.rest.plainVerb(); ok {
		s.lead, s.body = "Never "+plain, v.object()
		return s, true
	}
	if v.rest.starts("act") && v.unhedged() && (!in.afterTask || in.standing || v.rest.has("self") || v.rest.index("my") > 0) {
		s.force = ban
	}
	thirdPerson := isPlural(v.rest[0]) && !v.rest.starts("act")
	return s, !thirdPerson && !v.is("have", "be", "past") && (v.rest.starts("act") || !v.rest.starts("befall") && len(v.rest) > 1)
}

// grievance reads "you're too wordy" and "your answers are too long".
func grievance(w words) (stance, bool) {
	too := w.index("too")
	if too < 2 || !w[too+1:].starts("manner", "vague manner") || inPast(w) {
		return stance{}, false
	}
	if w.at(0) == "you" {
		return stance{lead: "Don't be", body: w[too:], order: true}, true
	}
	return stance{lead: "Don't make replies", body: w[too:], order: true}, w[:too].has("replies") && w[:too].hasPlural()
}

// stop reads "stop apologising" and "no more emojis".
func stop(rest words, in scene) (stance, bool) {
	s := stance{lead: "No", body: rest, order: true}.about(rest)
	if plain, ok := rest.plainVerb(); ok && !rest.are("pronoun") {
		s = stance{lead: "Don't " + plain, body: rest[1:], order: true}
	} else if rest.starts("act") && !rest.hasPlural() {
		s.lead = "Don't"
	}
	if rest.trim("trailer").are("pronoun") {
		return s, true
	}
	nagging := rest.isGerund() && rest.at(0) != "playing" && (rest.hasPlural() || rest.at(1) == "me") && isGeneric(rest[1:])
	if rest.starts("verbal habit") {
		return s, true
	}
	if !isAboutReplies(rest) && (in.standing || nagging) {
		s.force = rule
	}
	return s, in.standing || nagging || isAboutReplies(rest)
}

// isAboutReplies reports whether words name the assistant's output or a way of talking.
func isAboutReplies(w words) bool { return w.has("replies", "manner") }

// isAboutStyle reports whether an order says how to talk in general. "Explain things simply" does, and "explain
// inflation simply" has a subject of its own.
func isAboutStyle(w words, in scene) bool {
	if !w.starts("speech", "replies", "manner", "vague manner") {
		return false
	}
	if w.has("replies") && (w.hasPlural() || w.starts("reply verb") && w.at(3) != "about" || w.has("manner", "vague manner")) && !w[1:].starts("definite") {
		return true
	}
	pointed := slices.ContainsFunc(w, func(t token) bool { return t.Word == "it" }) || w[1:].starts("definite") && w.at(1) != "the"
	if in.afterTask && (pointed || !w.starts("reply verb")) || pointed && w.at(0) != "keep" && w.at(0) != "use" {
		return false
	}
	unknown := len(w)
	for _, match := range grammar().All(w, "speech", "replies", "manner", "vague manner", "plain") {
		unknown -= match.To - match.From
	}
	for _, t := range w {
		if !isWord(t) {
			unknown--
		}
	}
	if w.starts("task") {
		return w.has("manner", "vague manner") && unknown <= 0 && !w.starts("give verb") || w.has("manner") && unknown <= 0
	}
	return w.has("manner") && unknown <= 2 || w.has("vague manner") && unknown <= 0
}
