package mine

// subjectless reads a clause that leaves out its "I": "not a fan of cilantro", "vegan here", "as a beginner".
func subjectless(w words, in scene) (stance, bool) {
	if rest, ok := w.cut("being"); ok {
		if comma := rest.index(","); comma > 0 {
			rest = rest[:comma]
		}
		return identity(verb{marks: []string{"be"}, rest: rest.skip("size")})
	}
	v := readVerb(w)
	if v.is("past", "unsure") || v.rest.has("finite") && !v.rest.has("relative") && v.rest.at(0) != "can" {
		return stance{}, false
	}
	// A bare "like" is mostly a filler, and "into" and "against" are prepositions.
	if v.says("dislike", "prefer") || v.says("like") && (v.negated() || v.rest.starts("can") || v.rest.at(0) == "love" || v.rest.at(0) == "enjoy") {
		s, ok := attitude(v, in)
		return s, ok && !isPlural(v.rest[0]) && !v.rest.isGerund() && (isGeneric(s.object) || s.object.are("pronoun"))
	}
	v = readVerb(append(words{{Word: "am"}}, w...))
	if v.says("fond", "averse", "interest") && (v.negated() || v.is("size", "degree")) {
		return attitude(v, in)
	}
	if w.at(0) == "been" {
		return identity(v)
	}
	trimmed := v.rest.trim("trailer")
	if last := len(trimmed) - 1; trimmed.at(last) == "here" {
		v.rest = trimmed[:last]
		return identity(v)
	}
	if trimmed.at(0) == "allergic" || len(trimmed) < 4 && trimmed.ends("ailment") {
		return identity(v)
	}
	return stance{}, false
}

// ofThing reads a clause whose subject is the thing wanted: "Base is my go-to", "crowds stress me out".
func ofThing(w words, in scene) (stance, bool) {
	s := stance{body: w}
	ordered := w.starts("task", "relay") && !w[1:].first(3).has("finite") && !w.has("affects")
	if ordered || isParticular(w) && !w.has("relative") || w.starts("others") && w.at(0) != "it" || inPast(w) {
		return s, false
	}
	switch {
	case w.has("favorite"):
		return s, hasCopula(w) && !isParticular(w) && !describesFavorite(w)
	case w.has("cleft"):
		match, _ := grammar().Find(w, "cleft")
		v := readVerb(w[match.To:])
		return s, v.says("like", "dislike", "prefer", "avoid", "fond") && !v.rest.isPast() && !v.is("would", "past") && isGeneric(w) || w.has("affects")
	case w.has("ruled out"):
		s.force = rule
		return s, !isParticular(w)
	case w.has("own limit"):
		s.force = rule
		return s, w.hasNumber()
	case w.has("affects"), hasCopula(w) && w.has("to me") && w.has("verdict") && w.hasPlural():
		s.tentative = !w.hasPlural() || w.hasNumber()
		return s, (w.at(0) != "the" || w.hasPlural()) && (!isParticular(w) || w.at(0) == "it") && !w.starts("affects") || w.at(0) == "nothing"
	}
	return obligation(w, in)
}

func hasCopula(w words) bool {
	return w.index("is") >= 0 || w.index("are") >= 0 || w.index("'s") >= 0 || w.index("be") >= 0 || w.index("been") >= 0 || w.index("include") >= 0
}

func inPast(w words) bool {
	match, ok := grammar().Find(w, "finite", "past")
	return ok && match.Is("past")
}

// describesFavorite tells "my favorite mug is broken" from a clause that names the favorite.
func describesFavorite(w words) bool {
	at := w.index("is")
	return at > 0 && w[:at].has("favorite") && (w[at+1:].starts("mishap") || w[at+1:].isPast() && len(w) == at+2)
}

// obligation reads a rule for a kind of thing: "commit messages must be in English".
func obligation(w words, in scene) (stance, bool) {
	modal, ok := grammar().Find(w, "must", "should", "needs")
	subject := w[:modal.From]
	if !ok || len(subject) == 0 || subject.has("subject", "others", "question") || w.at(modal.To) == "have" && w[modal.To+1:].isPast() {
		return stance{}, false
	}
	v := readVerb(w[modal.From:])
	sweeping := in.standing || v.is("never", "always", "only") || subject.starts("every")
	s := stance{body: w, order: true, force: pick(v.is("never", "must") && !isAboutReplies(w), rule, leaning)}
	return s, sweeping || !in.afterTask && isGeneric(subject) && subject.has("replies", "craft") || subject.has("replies")
}

// fragment reads a preference that has no verb: "no meetings on Fridays", "tea over coffee any day", "metric units please".
func fragment(w words, in scene) (stance, bool) {
	if ranked, ok := w.cut("give me"); ok && w.index("over") > 0 && w.ends("every time") {
		return stance{lead: "Prefer", body: ranked.trim("trailer", "every time")}, true
	}
	if w.has("finite", "subject") && !in.standing || w.first(4).has("finite", "subject") || isParticular(w) || w.starts("task", "definite") {
		return stance{}, false
	}
	s := stance{body: w}
	styled := isAboutReplies(w)
	bare := w.trim("trailer", "standing")
	switch {
	case len(bare) < 2, w.has("irregular past"):
		return s, false
	case w.at(0) == "no" && !w.starts("limit"):
		s.force = pick(styled, leaning, pick(in.forGood || w.has("standing"), ban, rule))
		s.tentative = !in.standing && !styled
		return s, in.standing || styled && !in.afterTask || w.has("every time") || w.hasPlural() && (w.has("craft") || w.hasNumber())
	case w[1:].has("versus") && w.at(0) != "do" && (w.has("every time") || in.standing), w.index(">") > 0 && w.hasPlural() && !w.hasNumber() && len(w) < 8:
		return stance{lead: "Prefer", body: w.trim("trailer", "every time")}, true
	case w.has("limit") && w.hasNumber():
		s.force = pick(styled, leaning, rule)
		return s, in.standing || styled || isTopic(w, "trading") && !in.afterTask
	case styled:
		return s, in.standing || !in.afterTask && isAboutStyle(w, in) && (w.has("replies") || len(bare) < len(w) || w.has("only"))
	case w.has("only"):
		s.force = rule
		return s, in.standing || w.has("every time")
	}
	s.lead, s.body = "Always", w.skip("always")
	always := w.starts("always") && !s.body.isPast() && !s.body.isGerund() && !isPlural(w[1]) || w.ends("always") && len(bare) < 7
	return s, always && (isTopic(w, "food", "travel", "code", "trading") || w.has("vague manner"))
}
