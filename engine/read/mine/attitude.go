package mine

// attitude reads a liking, a dislike or a wish.
func attitude(v verb, in scene) (stance, bool) {
	if !isFeltNow(v) {
		return stance{}, false
	}
	object := v.object()
	s := stance{body: object}.about(object)
	lasting := in.standing || v.is("habit", "never", "seldom") || isAboutReplies(object) && (object.hasPlural() || !in.afterTask)
	switch {
	case v.says("wish"), v.is("would") && v.says("like", "dislike", "prefer", "interest"):
		return wish(v, lasting)
	case v.says("rather"):
		s.lead, s.tentative = "Would rather", !lasting
		return s, lasting || v.is("degree") || object.index("than") > 0 || object.at(0) == "not" && object.hasPlural()
	case v.says("interest"):
		s.lead, s.tentative = pick(v.negated(), "Not", pick(v.is("only"), "Only", ""))+" interested in", !lasting
		// "I'm interested in opening an account" is a request.
		return s, lasting || isGeneric(object) && (v.is("not", "only", "degree", "size") || !object.isGerund())
	case v.says("tolerate"):
		return tolerance(v, s)
	case v.says("refuse"):
		return refusal(v, s, in)
	case v.says("quit"):
		s.lead = "Gave up"
		return s, !v.negated() && isKind(object)
	}
	return taste(v, s)
}

// isFeltNow rules out an attitude that is past, still to come, a courtesy or mere indifference.
func isFeltNow(v verb) bool {
	ongoing := v.is("be") || v.is("have") && v.is("always", "never") || v.says("quit", "fond", "averse", "interest", "refuse")
	switch {
	case v.rest.isPast() && !ongoing, v.is("will") && !v.is("always", "never", "not", "only"):
		return false
	case v.rest.starts("only negated"):
		return v.negated()
	case v.rest.starts("concern"):
		return !v.negated()
	}
	return !v.rest.starts("passing") || v.is("habit") || isGeneric(v.object()) || v.object().hasPlural() && v.says("fond")
}

// taste reads "I like", "I prefer", "I hate" and "I avoid".
func taste(v verb, s stance) (stance, bool) {
	s.lead = tasteLead(v)
	if v.says("fond", "averse", "partial") && v.rest.at(v.predicate.To-1) == "to" && s.object.starts("act") {
		s.lead = pick(s.lead == "Dislike", "Prefer not", s.lead) + " to"
	}
	if v.negated() {
		return s, true
	}
	if v.says("avoid") && v.is("strict", "must", "always") || v.says("prefer") && s.object.ends("only") {
		s.force = rule
	}
	single := s.object.starts("definite") || s.object.at(0) == "something" || !s.object.first(1).isWords()
	s.tentative = v.says("prefer") && single && !v.is("habit", "degree")
	if s.object.at(0) == "to" && s.object.at(2) == "it" && v.says("prefer") { // "I prefer to collect it at noon"
		return s, v.is("habit") || isAboutReplies(s.object) || s.object.has("vague manner")
	}
	ironic := v.says("like") && s.object.first(8).has("woe")
	return s, !ironic
}

// tasteLead keeps the user's own verb where it can open a statement.
func tasteLead(v verb) string {
	own := v.rest[:v.predicate.To]
	switch {
	case v.negated() && own.at(0) == "trust":
		return "Don't trust"
	case v.negated() && v.says("avoid"):
		return "Don't avoid"
	case v.negated():
		return pick(v.says("dislike", "averse"), "Don't mind", "Dislike")
	case v.says("avoid"):
		return "Avoid"
	case v.says("prefer", "partial"):
		return "Prefer"
	case v.is("be", "have") || v.says("fond", "averse") || own.at(0) == "could":
		return pick(v.says("dislike", "averse"), "Dislike", "Like")
	}
	return pick(v.is("only"), "Only ", "") + contracted(own)
}

// tolerance reads "I don't mind" and "I'm not comfortable with", which also accept or turn down one offer.
func tolerance(v verb, s stance) (stance, bool) {
	accepts := v.negated() == (v.rest.at(0) == "mind")
	s.lead, s.tentative = pick(accepts, "Don't mind", "Not comfortable with"), true
	return s, isGeneric(s.object) && !s.object.hasNumber() && !s.object.starts("condition", "question", "every")
}

func refusal(v verb, s stance, in scene) (stance, bool) {
	s.lead, s.force = pick(v.rest.at(v.predicate.To-1) == "to", "Never", "Refuse"), rule
	if s.body = s.object.skip("degree"); s.body.starts("act") && (s.object.at(0) == "ever" || in.forGood) {
		s.force, s.vowed = ban, true
	}
	return s, !v.negated()
}

// wish reads "I want" and "I would like", which mostly ask for something now.
func wish(v verb, lasting bool) (stance, bool) {
	object := v.rest[1:]
	if s, ok := wishToAct(v, object, lasting); ok {
		return s, true
	}
	s := stance{body: object, lead: "Prefer", tentative: !lasting}.about(object)
	if v.says("interest") || v.predicate.To > 1 && v.rest.at(1) != "to" {
		s = stance{body: v.object(), lead: "Prefer", tentative: !lasting}.about(v.object())
	}
	switch {
	case v.negated() || v.says("dislike"):
		s.lead = "Don't want"
	case v.is("only"):
		s.lead = "Only want"
	case v.rest.starts("need") && isKind(object) && object.has("restriction", "trait", "access"):
		s.lead, s.force = "Need", rule
		return s, true
	}
	sweeping := v.is("not", "only") && v.rest.at(0) != "need" || v.says("prefer") || v.rest.at(0) == "require"
	return s, lasting || sweeping && isGeneric(object) && object.hasPlural()
}

// wishToAct reads the verb inside a wish: "I want to avoid fees", "I never want you to guess".
func wishToAct(v verb, object words, lasting bool) (stance, bool) {
	if object.at(0) == "you" && object.at(1) == "to" && v.negated() {
		inner := readVerb(object[2:])
		inner.marks = append(inner.marks, pick(v.never() || object.first(3).index("ever") > 0, "never", "not"))
		return command(inner, scene{standing: lasting})
	}
	if object.at(0) != "to" {
		return stance{}, false
	}
	inner := readVerb(object[1:])
	if inner.is("never", "always", "only") || inner.says("avoid") && inner.object().hasPlural() {
		s, ok := ownStance(inner, scene{})
		s.tentative = !lasting
		return s.proposed(), ok
	}
	return stance{force: rule, lead: "Never", body: inner.rest}.about(inner.object()), v.never() && inner.rest.starts("act", "obtain")
}
