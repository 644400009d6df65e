package mine

// conduct reads what the user does, never does or only does.
func conduct(v verb, in scene) (stance, bool) {
	object := v.object()
	s := stance{lead: v.lead(), body: v.rest}
	if plain, ok := v.rest.plainVerb(); ok { // "I make a point of walking"
		s.lead, s.body = s.lead+" "+plain, object
	}
	if len(object.trim("trailer")) > 0 {
		s = s.about(object)
	}
	chosen := v.rest.starts("act")
	switch {
	case v.rest.isPast():
		return stance{}, false
	case v.rest.starts("befall") && !isPractice(v.rest) && (!v.is("will") || !v.rest.starts("acquire")):
		return experience(v, s)
	case v.never(), v.is("not") && chosen && (in.forGood || v.is("strict")):
		return vow(v, s)
	case v.is("seldom", "habit"):
		return s, true
	case v.is("not"):
		return abstention(v, s, in)
	case v.is("only"):
		s.force = rule
		return s, isPractice(v.rest) || (chosen || isKind(object.skip("preposition")) && len(topicsOf(object)) > 0) &&
			!v.is("will", "can", "would")
	case v.is("will", "would", "can", "must"):
		ranks := v.rest.has("every time") || v.rest.starts("choose") && object.index("over") > 0
		return s, chosen && (in.standing || ranks)
	}
	if v.rest.has("restriction") || v.rest.has("limit") && v.rest.hasNumber() {
		s.force = rule
	}
	return s, isHabit(v.rest, in)
}

// isPractice reports whether a verb in the plain present is a habit by itself: "I drink tea", but not "I keep sneezing".
func isPractice(w words) bool {
	return w.starts("practice") && !w.starts("no practice") && (w.at(0) != "keep" || !w[1:].isGerund())
}

// isHabit reports whether a predicate in the plain present says how the user goes about things.
func isHabit(w words, in scene) bool {
	object := w[1:]
	switch {
	case len(object) == 0:
		return false
	case isPractice(w), thrives(object), object.first(2).has("trait"):
		return true
	}
	compares := object.index("than") > 0 && max(object.index("more"), object.index("less")) >= 0 && !object.hasNumber()
	ofTheTrade := isGeneric(object) && !object.starts("preposition") && isTopic(object, "trading", "code")
	return w.starts("act") && (in.standing || compares || ofTheTrade || object.has("manner of habit"))
}

// thrives reports whether words say under what conditions something goes well: "... better when it's quiet".
func thrives(object words) bool {
	at := max(object.first(3).index("better"), object.first(3).index("best"))
	return at >= 0 && (object[at+1:].starts("condition", "preposition") || object.at(at+1) == "by")
}

// experience reads a verb for what happens to the user, which seldom states a preference.
func experience(v verb, s stance) (stance, bool) {
	object := v.object()
	switch {
	case v.negated():
		return s, false
	case v.rest.at(0) == "find": // "I find crowds tiring", "I find it easier to read code"
		general := !isParticular(object) && !v.is("must") || object.at(0) == "it" && object.has("relative")
		return stance{body: v.rest}, general && (object.has("verdict", "relish") || len(object) > 1 && object.trim("trailer").endsInAdjective())
	}
	usual := v.is("habit") && v.rest.starts("obtain") && isTopic(object, "food", "travel", "film")
	return s, usual || v.rest.at(0) == "get" && object.first(2).has("trait") || thrives(object)
}

// vow reads "I never". It is a ban only of something that one chooses to do, said without a hedge.
func vow(v verb, s stance) (stance, bool) {
	object, chosen := v.object(), v.rest.starts("act")
	s.lead = pick(v.is("habit", "hedge", "seldom"), "Rarely", "Never")
	if v.is("hedge") && v.is("would", "will") {
		s.lead = "Would probably never"
	}
	switch {
	case object.has("shortfall"):
		return s, false
	case v.is("can"):
		return s, isPractice(v.rest)
	case v.hedged():
		s.force = leaning
	default:
		s.force, s.vowed = pick(chosen, ban, rule), v.is("will", "must")
	}
	return s, chosen || v.rest.starts("acquire") || isGeneric(object) && object.at(0) != "of"
}

// abstention reads "I don't", "I won't" and "I can't", which also report a passing trouble.
func abstention(v verb, s stance, in scene) (stance, bool) {
	if mild := v.is("hedge") || v.is("degree") && v.rest.starts("pastime"); !mild {
		s.force = rule
	}
	s.tentative = v.is("will", "can", "would") && !isTopic(v.rest, "food")
	object, chosen := v.object(), v.rest.starts("act")
	practised := isPractice(v.rest) && isGeneric(object) && !object.are("nothing in particular")
	switch {
	case v.rest.starts("partake") && isKind(object):
		return s, true
	case v.is("can"):
		return s, (practised || in.standing) && isTopic(v.rest, "food", "money", "health", "schedule") || practised && object.has("containing")
	case in.standing, practised:
		return s, true
	case len(object) == 0:
		return s, chosen && (isPractice(v.rest) || len(topicsOf(v.rest)) > 0)
	}
	limited := object.has("comparison") && object.hasNumber()
	return s, chosen && (v.is("must") || limited || isKind(object) && object.hasPlural())
}
