package mine

// ownStance reads what follows "I" or "we".
func ownStance(v verb, in scene) (stance, bool) {
	switch {
	case v.is("unsure") && v.rest.starts("practice") && v.rest.ends("all day"):
		return stance{lead: "Could", body: v.rest}, true
	case len(v.rest) == 0, v.is("past", "unsure", "should"), v.is("would") && v.is("have"):
		return stance{}, false
	case v.negated() && v.rest.starts("turn down") && !v.says("tolerate") && v.is("never", "seldom", "can"):
		return stance{lead: v.lead(), body: v.rest}, true
	case v.predicate.To > 0:
		return attitude(v, in)
	case v.is("be", "have") && !v.is("must"):
		return state(v, in)
	}
	return conduct(v, in)
}

// attitude reads a liking, a dislike or a wish.
func attitude(v verb, in scene) (stance, bool) {
	object := v.object()
	ongoing := v.is("be") || v.is("have") && v.is("always", "never") || v.says("quit", "fond", "averse", "interest", "refuse")
	if v.rest.starts("only negated") && !v.negated() || v.rest.isPast() && !ongoing || v.is("will") && !v.is("always", "never", "not", "only") {
		return stance{}, false
	}
	if v.rest.starts("passing") && !isGeneric(object) || v.rest.starts("concern") && v.negated() {
		return stance{}, false
	}
	s := stance{body: object}.about(object)
	s.tentative = v.says("prefer") && (object.starts("definite") || object.at(0) == "something" || !object.first(1).isWords()) && !v.is("habit", "degree")
	lasting := in.standing || v.is("habit", "never", "seldom") || isAboutReplies(object) && (object.hasPlural() || !in.afterTask)
	switch {
	case v.says("wish"), v.is("would") && v.says("like", "dislike", "prefer", "interest"):
		return wish(v, s, lasting)
	case v.says("rather"):
		s.lead, s.tentative = "Would rather", !lasting
		return s, lasting || v.is("degree") || object.index("than") > 0 || object.at(0) == "not" && object.hasPlural()
	case v.says("interest"):
		s.lead, s.tentative = pick(v.negated(), "Not interested in", pick(v.is("only"), "Only interested in", "Interested in")), !lasting
		return s, lasting || isGeneric(object) && (v.is("not", "only", "degree", "size") || !object.isGerund())
	case v.says("tolerate"):
		s.lead, s.tentative = pick(v.negated() == (v.rest.at(0) == "mind"), "Don't mind", "Not comfortable with"), true
		return s, isGeneric(object) && (v.negated() || len(object) > 1 || object.hasPlural()) && !object.hasNumber() && !object.starts("condition", "question")
	case v.says("refuse"):
		s.lead, s.force = pick(v.rest.at(v.predicate.To-1) == "to", "Never", "Refuse"), rule
		if object.at(0) == "ever" || in.forGood {
			s.body = object.skip("degree")
			s.force = pick(s.body.starts("act"), ban, rule)
		}
		return s, !v.negated()
	case v.says("quit"):
		s.lead = "Gave up"
		return s, !v.negated() && isGeneric(object) && !object.starts("preposition") && object.at(0) != "by"
	}
	s.lead = feeling(v)
	if v.says("like") && !v.negated() && object.first(8).has("woe") {
		return s, false
	}
	if (v.says("avoid") && v.is("strict", "must", "always") || v.says("prefer") && object.ends("only")) && !v.negated() {
		s.force = rule
	}
	return s, true
}

// feeling words a liking or a dislike. The user's own verb is kept where it can open a statement.
func feeling(v verb) string {
	own := v.rest[:v.predicate.To]
	switch {
	case v.says("like", "fond", "prefer", "partial") && v.negated():
		return pick(v.rest.at(0) == "trust", "Don't trust", "Dislike")
	case v.negated():
		return "Don't mind"
	case v.says("avoid"):
		return "Avoid"
	case v.says("prefer", "partial"):
		return "Prefer"
	case v.says("dislike", "averse") && (v.is("be", "have") || own.isPast() || own.at(0) == "could"):
		return "Dislike"
	case v.is("be", "have") || v.says("fond"):
		return "Like"
	}
	return pick(v.is("only"), "Only ", "") + contracted(own)
}

// wish reads "I want" and "I would like", which mostly ask for something now.
func wish(v verb, s stance, lasting bool) (stance, bool) {
	if v.rest.at(1) == "to" {
		s = s.about(v.rest[1:])
		s.body = s.object
	}
	object := s.object
	if object.at(0) == "you" && object.at(1) == "to" && v.negated() {
		inner := readVerb(object[2:])
		inner.marks = append(inner.marks, pick(v.is("never"), "never", "not"))
		return command(inner, scene{standing: lasting})
	}
	if object.at(0) == "to" {
		inner := readVerb(object[1:])
		if inner.is("never", "always", "only") || inner.says("avoid") && inner.object().hasPlural() {
			found, ok := ownStance(inner, scene{})
			found.force, found.tentative = min(found.force, rule), !lasting
			return found, ok
		}
		if v.is("never") && object[1:].starts("act") || v.is("never") && object.at(1) == "see" {
			return stance{force: rule, lead: "Never", body: object[1:]}.about(object[2:]), true
		}
	}
	needed := v.rest.at(0) != "want" && !v.is("would") && isGeneric(object) && object.at(0) != "to" && object.has("restriction", "trait", "access")
	s.lead = pick(v.negated(), "Don't want", pick(v.is("only"), "Only want", pick(needed, "Need", "Prefer")))
	s.tentative, s.force = !lasting, pick(needed && !v.negated(), rule, leaning)
	sweeping := v.is("not", "only") && v.rest.at(0) != "need" || v.says("prefer") || v.rest.at(0) == "require"
	return s, lasting || needed || sweeping && isGeneric(object) && object.hasPlural()
}

// state reads what follows "I am" or "I have".
func state(v verb, in scene) (stance, bool) {
	if plain, ok := v.rest.plainVerb(); ok && v.is("be") {
		if v.is("never") || v.is("not", "only") && (in.standing || v.rest.index("anymore") > 0) {
			force := pick(v.is("never") && !v.is("hedge", "have"), ban, rule)
			return stance{force: force, lead: pick(v.is("only"), "Only ", "Never ") + plain, body: v.object()}.about(v.object()), true
		}
		if plain != "follow" && plain != "eat" && plain != "go" {
			return stance{}, false
		}
	}
	if v.is("can") && v.negated() && v.rest.starts("near") {
		return stance{force: rule, lead: "Can't be", body: v.rest}, isGeneric(v.object())
	}
	if v.rest.starts("available") && (v.is("never", "only", "habit") || in.standing) {
		return stance{force: pick(v.is("habit"), leaning, rule), lead: pick(v.is("not"), "Not", v.lead()), body: v.rest}, len(v.rest) > 1
	}
	if v.is("have") && !v.is("be") && v.is("can", "never", "habit") && !v.rest.isPast() && v.rest.at(0) != "time" {
		// Here "have" is to eat or drink.
		return stance{force: pick(v.is("can"), rule, leaning), lead: v.lead() + " have", body: v.rest}.about(v.rest),
			v.is("can") && v.negated() || isTopic(v.rest, "food")
	}
	return identity(v)
}

// identity reads a diet, a condition or a trait, which implies a standing need.
func identity(v verb) (stance, bool) {
	match, ok := grammar().Find(v.rest.first(pick(v.rest.has("condition of health"), 16, 6)), "restriction", "trait")
	if !ok {
		match, ok = grammar().Find(v.rest.first(6), "sort of person")
	}
	before := v.rest[:match.From]
	if before.has("condition of health") {
		before = nil
	}
	if match.Is("sort of person") && (len(before) == 0 && !v.rest[match.To:].starts("relative") || before.has("praise") || !v.is("be")) {
		return stance{}, false
	}
	if !ok || v.rest.isPast() && v.is("have") && !v.rest.starts("trait") && v.rest.at(0) != "diagnosed" || v.is("will", "would") ||
		before.has("subject", "binder", "others") || before.has("preposition") && before.at(0) != "on" && before.at(0) != "diagnosed" && !v.rest[match.From:].starts("restriction") {
		return stance{}, false
	}
	// In "a vegan friend" and "a diet question" the word only describes something else.
	after := v.rest[match.To:].trim("trailer")
	if v.rest.starts("concern") && v.negated() || v.rest.at(match.To-1) == "of" && after.first(3).has("definite") && after.isGerund() {
		return stance{}, false
	}
	if v.is("have") && !v.is("be") && len(after) > 0 && !after.starts("preposition", "conjunction", "relative", "restriction") && !isPause(after[0]) &&
		v.rest.at(match.To-1) != "of" && v.rest.at(match.To-1) != "to" && after.at(0) != "disease" {
		return stance{}, false
	}
	s := stance{lead: pick(v.negated(), pick(v.is("be"), "Not", "No"), ""), body: pick(v.sized != nil, v.sized, v.rest)}
	if !v.negated() && s.body.starts("definite") {
		s.body = s.body[1:]
	}
	if match.Is("restriction") && !v.negated() {
		s.force = rule
	}
	if word := v.rest.at(match.To - 1); word == "allergic" && after.at(0) == "to" {
		s = s.about(after[1:])
	}
	return s, true
}

// conduct reads what the user does, never does or only does.
func conduct(v verb, in scene) (stance, bool) {
	object := v.object()
	s := stance{lead: v.lead(), body: v.rest}
	if plain, ok := v.rest.plainVerb(); ok {
		s.lead, s.body = s.lead+" "+plain, object
	}
	if len(object.trim("trailer")) > 0 {
		s = s.about(object)
	}
	chosen := v.rest.starts("act")
	practice := v.rest.starts("practice") && !v.rest.starts("no practice") && (v.rest.at(0) != "keep" || !object.isGerund())
	switch {
	case v.rest.isPast(), v.is("never") && object.has("shortfall"):
		return stance{}, false
	case v.rest.at(0) == "find":
		return stance{lead: "Find", body: object}, !v.negated() && object.has("verdict") && (!isParticular(object) || object.at(0) == "it" && object.has("relative"))
	case v.rest.starts("befall") && !practice:
		usual := v.is("habit") && v.rest.starts("obtain") && isTopic(object, "food", "travel", "film")
		return s, !v.negated() && (usual || v.rest.at(0) == "get" && object.first(2).has("trait") || thrives(object))
	case v.is("never") && !v.is("always"), v.is("not") && chosen && (in.forGood || v.is("strict")):
		s.lead, s.force = pick(v.is("habit", "hedge", "seldom"), "Rarely", "Never"), pick(v.unhedged(), pick(chosen, ban, rule), leaning)
		return s, pick(v.is("can"), practice, chosen || isGeneric(object) && object.at(0) != "of")
	case v.is("seldom", "habit"):
		return s, true
	case v.is("not"):
		return abstention(v, s, in)
	case v.is("only"):
		s.force = rule
		return s, practice || chosen && !v.is("will", "can", "would")
	case v.is("will", "would", "can", "must"):
		return s, in.standing && chosen || chosen && (v.rest.has("every time") || v.rest.starts("choose") && object.index("over") > 0)
	}
	if v.rest.has("restriction") || v.rest.has("limit") && v.rest.hasNumber() {
		s.force = rule
	}
	compares := object.index("than") > 0 && (object.index("more") >= 0 || object.index("less") >= 0) && !object.hasNumber()
	telling := object.first(2).has("trait") || chosen && isGeneric(object) && !object.starts("preposition") && isTopic(object, "trading", "code")
	return s, len(object) > 0 && (practice || telling || thrives(object) || chosen && (in.standing || compares || object.has("manner of habit")))
}

// thrives reports whether words say under what conditions something goes well: "... better when it's quiet".
func thrives(object words) bool {
	at := max(object.first(3).index("better"), object.first(3).index("best"))
	return at >= 0 && (object[at+1:].starts("condition", "preposition") || object.at(at+1) == "by")
}

// abstention reads "I don't", "I won't" and "I can't", which also report a passing trouble.
func abstention(v verb, s stance, in scene) (stance, bool) {
	object := v.object()
	s.force, s.tentative = pick(v.is("hedge") || v.is("degree") && v.rest.starts("pastime"), leaning, rule), v.is("will", "can", "would") && !isTopic(v.rest, "food")
	chosen, practice := v.rest.starts("act"), v.rest.starts("practice")
	ofAKind := isKind(object) || isGeneric(object) && practice && object.has("anywhere")
	switch {
	case chosen && ofAKind && v.rest.starts("partake"):
		return s, true
	case v.is("can"):
		return s, (practice && ofAKind || in.standing) && isTopic(v.rest, "food", "money", "health", "schedule")
	case in.standing, chosen && v.is("must"), practice && isGeneric(object) && !object.are("nothing in particular"), chosen && len(object) == 0 && len(topicsOf(v.rest)) > 0:
		return s, true
	}
	return s, chosen && ofAKind && (object.hasPlural() || object.has("comparison") && object.hasNumber())
}

func pick[T any](when bool, yes, no T) T {
	if when {
		return yes
	}
	return no
}
