package mine

// subjectless reads a clause that leaves out its "I": "can't stand queues", "love hiking".
func subjectless(w words, in scene) (stance, bool) {
	v := readVerb(w)
	if perfect := v.is("never", "always") && (w.at(1) == "been" || v.rest.isPast()); perfect { // "never been a fan", "always loved it"
		v.marks = append(v.marks, "have")
		if !v.says("like", "dislike", "fond", "prefer", "interest") {
			return stance{}, false
		}
		return attitude(v, in)
	}
	if v.is("past", "unsure") || v.object().has("finite") && !v.object().has("relative") && !w.starts("being") {
		return stance{}, false
	}
	if v.says("dislike", "prefer") || v.says("like") && (v.negated() || v.rest.starts("bare liking")) {
		s, ok := attitude(v, in)
		return s, ok && !isPlural(v.rest[0]) && !v.rest.isGerund() && (isGeneric(s.object) || s.object.are("pronoun") || v.rest.at(0) == "can")
	}
	return verbless(w, in)
}

// verbless reads a clause that leaves out its "I am": "not a fan of opera", "vegan here", "as a beginner".
func verbless(w words, in scene) (stance, bool) {
	rest, being := w.cut("being")
	if comma := rest.index(","); being && comma > 0 {
		rest = rest[:comma]
	}
	v := readVerb(append(words{{Word: "am"}}, rest...))
	if v.says("fond", "averse", "interest") && (v.negated() || v.is("size", "degree")) {
		return attitude(v, in)
	}
	bare := v.rest.trim("trailer")
	if last := len(bare) - 1; bare.at(last) == "here" {
		v.rest, v.sized, being = bare[:last], nil, true
	}
	if being || w.at(0) == "not" && v.is("size") || w.at(0) == "been" || bare.at(0) == "allergic" || len(bare) < 4 && bare.ends("ailment") {
		return identity(v)
	}
	return stance{}, false
}

// fragment reads a preference that has no verb: "tea over coffee any day", "metric units please".
func fragment(w words, in scene) (stance, bool) {
	if ranked, ok := w.cut("give me"); ok && w.index("over") > 0 && w.ends("every time") {
		return stance{lead: "Prefer", body: ranked.trim("trailer", "every time")}, true
	}
	if !isFragment(w, in) {
		return stance{}, false
	}
	s, styled := stance{body: w}, isAboutReplies(w)
	switch {
	case w.has("limit") && w.hasNumber():
		s.force = pick(styled, leaning, rule)
		return s, in.standing || styled || isTopic(w, "trading") && !in.afterTask
	case w.at(0) == "no":
		return exclusion(w, in)
	case isRanking(w, in):
		return stance{lead: "Prefer", body: w.trim("trailer", "every time")}, true
	case styled:
		requested := w.has("replies", "only") || w.ends("trailer")
		return s, in.standing || !in.afterTask && requested && isAboutStyle(w, in)
	case w.has("only"):
		s.force = rule
		return s, in.standing || w.has("every time")
	}
	return fixture(w)
}

func isFragment(w words, in scene) bool {
	// A clause may qualify a standing fragment: "plain words in everything you write".
	own := pick(in.standing, w.first(4), w)
	return len(w.trim("trailer", "standing")) > 1 && !own.has("finite", "subject") && !w.has("irregular past") &&
		!isParticular(w) && !w.starts("task", "definite", "partake")
}

// exclusion reads "no meetings on Fridays".
func exclusion(w words, in scene) (stance, bool) {
	if isAboutReplies(w) {
		return stance{body: w}, in.standing || !in.afterTask
	}
	s := stance{body: w, force: pick(in.forGood, ban, rule), vowed: true, tentative: !in.standing}
	if bounded := w[2:].has("comparison") && w.hasNumber() && !in.afterTask; bounded { // "no caffeine after 2pm"
		s.tentative = false
		return s, true
	}
	return s, in.standing || w.has("every time") || w.hasPlural() && (w.has("craft") || w.hasNumber())
}

func isRanking(w words, in scene) bool {
	signed := w.index(">") > 0 && w.hasPlural() && !w.hasNumber() && len(w) < 8
	return signed || w[1:].has("versus") && (in.standing || w.has("every time"))
}

// fixture reads "aisle seat, always", as against "always raining" and "always crashes".
func fixture(w words) (stance, bool) {
	body := w.skip("always")
	leads := w.starts("always") && len(body) > 0 && !body.isPast() && !body.isGerund() && !isPlural(body[0])
	trails := w.ends("always") && len(w) < 10
	return stance{lead: "Always", body: body}, (leads || trails) && (isTopic(w, "food", "travel", "code", "trading") || w.has("vague manner"))
}
