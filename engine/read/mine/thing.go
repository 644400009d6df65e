package mine

// ofThing reads a clause whose subject is the thing wanted: "Base is my go-to", "crowds stress me out".
func ofThing(w words, in scene) (stance, bool) {
	ordered := w.starts("task", "relay") && !w[1:].first(3).has("finite") && !w.has("affects")
	// The "it" of "it bothers me when ..." points at nothing.
	pointed := isParticular(w) && (w.at(0) != "it" || !w.has("relative"))
	if ordered || pointed || w.starts("others") || inPast(w) {
		return stance{}, false
	}
	s := stance{body: w}
	switch {
	case w.has("ruled out"):
		return stance{force: rule, body: w}, w.at(0) != "it"
	case w.has("favorite"):
		return s, w.has("copula", "consists") && w.at(0) != "it" && !describesFavorite(w)
	case w.has("own limit"):
		return stance{force: rule, body: w}, w.hasNumber()
	case w.has("affects"), w.has("copula") && w.has("to me") && w.has("verdict") && w.hasPlural():
		s.tentative = !w.hasPlural() || w.hasNumber()
		hasSubject := !w.starts("affects") || w.at(0) == "nothing"
		return s, hasSubject && (w.at(0) != "the" || w.hasPlural())
	case actsOnUser(w):
		s.tentative = true
		return s, true
	case w.has("cleft"):
		return s, isGeneric(w) && isFeltCleft(w)
	}
	return obligation(w, in)
}

// actsOnUser reports whether a kind of thing is said to have an effect on the user.
func actsOnUser(w words) bool {
	verb, ok := grammar().Find(w, "acts on me")
	if last := len(w) - 1; !ok && last > 1 && w.at(last) == "me" && isPlural(w[last-2]) { // any verb will do in "dogs scare me"
		verb.From, ok = last-1, !w[last-1:].isPast() && !w[last-1:].starts("preposition", "particle", "near") && !w[last-1:].isGerund()
	}
	subject := w[:verb.From]
	isKindOfThing := subject.hasPlural() || subject.isGerund() || len(topicsOf(subject)) > 0
	return ok && isKindOfThing && isGeneric(subject) && len(subject) < 7 && !subject.has("subject", "finite", "conjunction", "relative") &&
		!subject.starts("act") && w[verb.From:].has("mine")
}

func inPast(w words) bool {
	match, ok := grammar().Find(w, "finite", "past")
	return ok && match.Is("past")
}

// describesFavorite tells "my favorite mug is broken" from a clause that names the favorite.
func describesFavorite(w words) bool {
	at := w.index("is")
	return at > 0 && w[:at].has("favorite") && (w[at+1:].starts("mishap") && (w.at(at+1) != "late" || len(w) == at+2) ||
		w[at+1:].isPast() && len(w) == at+2)
}

// isFeltCleft reports whether a clause is like "queueing is something I hate".
func isFeltCleft(w words) bool {
	match, _ := grammar().Find(w, "cleft")
	v := readVerb(w[match.To:])
	if v.rest.isPast() || v.is("would", "past") {
		return false
	}
	return v.says("like", "dislike", "prefer", "avoid", "fond") || v.is("habit", "never") && v.rest.starts("act")
}

// obligation reads a rule for a kind of thing: "commit messages must be in English".
func obligation(w words, in scene) (stance, bool) {
	modal, ok := grammar().Find(w, "must", "should", "needs")
	subject, predicate := w[:modal.From], w[modal.To:]
	regret := predicate.at(0) == "have" && predicate[1:].isPast()
	if !ok || regret || len(subject) == 0 || subject.has("subject", "others", "question") || w.at(0) == "it" {
		return stance{}, false
	}
	v := readVerb(w[modal.From:])
	s := stance{body: w, order: true, force: pick(v.is("never", "must") && !isAboutReplies(w), rule, leaning)}
	sweeping := in.standing || v.is("never", "always", "only") || subject.starts("every")
	return s, sweeping || subject.has("replies") || !in.afterTask && isGeneric(subject) && subject.has("craft")
}
