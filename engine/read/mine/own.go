package mine

// ownStance reads what follows "I" or "we".
func ownStance(v verb, in scene) (stance, bool) {
	switch {
	case len(v.rest) == 0, v.is("past", "unsure", "should"):
		return stance{}, false
	case v.negated() && v.rest.starts("turn down") && !v.says("tolerate") && v.is("never", "seldom", "can"):
		return stance{lead: v.lead(), body: v.rest}, true
	case v.predicate.To > 0:
		return attitude(v, in)
	case v.is("be", "have"):
		return state(v, in)
	}
	return conduct(v, in)
}

// attitude reads a liking, a dislike or a wish.
func attitude(v verb, in scene) (stance, bool) {
	object := v.object()
	ongoing := v.is("be") || v.is("have") && v.is("always", "never") || v.says("quit", "fond", "averse", "interest", "refuse")
	if v.rest.isPast() && !ongoing || v.is("will") && !v.is("always", "never", "not", "only") {
		return stance{}, false
	}
	s := stance{body: object, tentative: v.says("prefer") && object.starts("definite") && !v.is("habit", "degree")}.about(object)
	lasting := in.standing || v.is("habit", "never", "seldom") || isAboutReplies(object) && (object.hasPlural() || !in.afterTask)
	switch {
	case v.says("wish"), v.is("would") && v.says("like", "dislike", "prefer", "interest"):
		return wish(v, s, lasting)
	case v.says("rather"):
		s.lead, s.tentative = "Would rather", !lasting
		return s, lasting || object.index("than") > 0 || object.at(0) == "not" && object.hasPlural()
	case v.says("interest"):
		s.lead, s.tentative = pick(v.negated(), "Not interested in", pick(v.is("only"), "Only interested in", "Interested in")), !lasting
		return s, lasting || isGeneric(object) && (v.is("not", "only", "degree", "size") || !object.isGerund())
	case v.says("tolerate"):
		s.lead, s.tentative = pick(v.negated() == (v.rest.at(0) == "mind"), "Don't mind", "Not comfortable with"), true
		return s, isGeneric(object) && !object.hasNumber() && !object.starts("condition", "question")
	case v.says("refuse"):
		s.lead, s.force = pick(v.rest.at(v.predicate.To-1) == "to", "Never", "Refuse"), rule
		return s, !v.negated()
	case v.says("quit"):
		s.lead = "Gave up"
		return s, !v.negated() && isGeneric(object) && !object.starts("preposition") && object.at(0) != "by"
	}
	s.lead = feeling(v)
	if v.says("avoid") && v.is("strict", "must", "always") && !v.negated() {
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
	needed := v.rest.at(0) != "want" && !v.is("would") && isGeneric(object) && object.at(0) != "to" && object.has("restriction", "trait")
	s.lead = pick(v.negated(), "Don't want", pick(v.is("only"), "Only want", pick(needed, "Need", "Prefer")))
	s.tentative = !lasting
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
	if v.is("have") && !v.is("be") && v.is("can", "never", "habit") && !v.rest.isPast() && v.rest.at(0) != "time" {
		// Here "have" is to eat or drink.
		return stance{force: pick(v.is("can"), rule, leaning), lead: v.lead() + " have", body: v.rest}.about(v.rest),
			v.is("can") && v.negated() || isTopic(v.rest, "food")
	}
	return identity(v)
}

// identity reads a diet, a condition or a trait, which implies a standing need.
func identity(v verb) (stance, bool) {
	match, ok := grammar().Find(v.rest.first(6), "restriction", "trait")
	before := v.rest[:match.From]
	if !ok || v.rest.isPast() && v.is("have") && !v.rest.starts("trait") && v.rest.at(0) != "diagnosed" || v.is("will", "would") ||
		before.has("subject", "binder", "others") || before.has("preposition") && before.at(0) != "on" && before.at(0) != "diagnosed" && !v.rest[match.From:].starts("restriction") {
		return stance{}, false
	}
	// In "a vegan friend" and "a diet question" the word only describes something else.
	after := v.rest[match.To:].trim("trailer")
	if v.is("have") && len(after) > 0 && !after.starts("preposition", "conjunction", "relative", "restriction") && !isPause(after[0]) &&
		v.rest.at(match.To-1) != "of" && v.rest.at(match.To-1) != "to" && after.at(0) != "disease" {
		return stance{}, false
	}
	s := stance{lead: pick(v.negated(), pick(v.is("be"), pick(v.is("size"), "Not a", "Not"), "No"), ""), body: v.rest}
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
	if len(object.trim("trailer")) > 0 {
		s = s.about(object)
	}
	chosen, practice := v.rest.starts("act"), v.rest.starts("practice")
	switch {
	case v.rest.isPast():
		return stance{}, false
	case v.rest.at(0) == "find":
		return stance{lead: "Find", body: object}, !v.negated() && object.has("verdict") && (!isParticular(object) || object.at(0) == "it" && object.has("relative"))
	case v.rest.starts("befall") && !practice:
		return s, v.rest.at(0) == "get" && !v.negated() && (object.first(2).has("trait") || v.is("habit") && isTopic(object, "food", "travel"))
	case v.is("never") && !v.is("always"):
		s.force = pick(chosen && !v.is("hedge", "would", "can", "habit"), ban, pick(v.is("hedge", "would", "can", "habit"), leaning, rule))
		return s, !v.is("can") || practice
	case v.is("seldom", "habit"):
		return s, true
	case v.is("not"):
		s.force, s.tentative = pick(v.is("hedge"), leaning, rule), v.is("will", "can", "would") && !isTopic(v.rest, "food")
		lasting := in.standing || v.is("must") && chosen || practice && (isGeneric(object) || len(object) == 0 && !v.is("can"))
		return s, lasting && (!v.is("can") || isTopic(v.rest, "food", "money", "health")) ||
			chosen && !v.is("can") && isGeneric(object) && (object.hasPlural() || v.rest.at(0) == "do" || v.rest.at(0) == "touch")
	case v.is("only"):
		s.force = rule
		return s, practice || chosen && !v.is("will", "can", "would")
	case v.is("will", "would", "can", "must"):
		return s, in.standing && chosen || v.is("will") && v.rest.has("versus") && v.rest.has("every time")
	}
	if v.rest.has("restriction") || v.rest.has("limit") && v.rest.hasNumber() {
		s.force = rule
	}
	return s, len(object) > 0 && (practice || chosen && (in.standing || object.has("manner of habit")))
}

func pick[T any](when bool, yes, no T) T {
	if when {
		return yes
	}
	return no
}
