package mine

import "parley/engine/read/vocab"

// state reads what follows "I am" or "I have".
func state(v verb, in scene) (stance, bool) {
	plain, progressive := v.rest.plainVerb()
	switch {
	case progressive && v.is("be") && !v.rest.starts("adopting"):
		return resolve(v, plain, in)
	case v.is("can") && v.negated() && v.rest.starts("near"):
		avoided, _ := v.rest.cut("near")
		return stance{force: rule, lead: "Can't be", body: v.rest}, isGeneric(avoided)
	case v.rest.starts("available") && (v.is("never", "only", "habit") || in.standing):
		return stance{force: pick(v.is("habit"), leaning, rule), lead: pick(v.is("not"), "Not", v.lead()), body: v.rest}, len(v.rest) > 1
	case !v.is("be") && v.is("can", "never", "habit") && !v.rest.isPast():
		// Here to have is to eat or drink.
		s := stance{force: pick(v.is("can"), rule, leaning), lead: v.lead() + " have", body: v.rest}.about(v.rest)
		return s, v.is("can") && v.negated() && isGeneric(v.rest) || isTopic(v.rest, "food")
	}
	return identity(v)
}

// resolve reads "I'm never flying again" and "I'm only buying local from now on".
func resolve(v verb, plain string, in scene) (stance, bool) {
	s := stance{force: rule, lead: pick(v.is("only"), "Only ", "Never ") + plain, body: v.object()}
	if len(s.body.trim("trailer")) > 0 {
		s = s.about(s.body)
	}
	if v.never() && !v.is("hedge", "have") {
		s.force, s.vowed = ban, true
	}
	return s, v.never() || v.is("not", "only") && (in.standing || v.rest.index("anymore") > 0)
}

// identity reads a diet, a condition or a trait, which implies a standing need.
func identity(v verb) (stance, bool) {
	match, ok := identityIn(v)
	if !ok || v.is("will", "would") || v.rest.starts("concern") && v.negated() {
		return stance{}, false
	}
	s := stance{body: pick(v.sized != nil, v.sized, v.rest)}
	if v.negated() {
		s.lead = pick(v.is("be"), "Not", "No")
		return s, true
	}
	if s.body.starts("definite") {
		s.body = s.body[1:]
	}
	if match.Is("restriction") {
		s.force = rule
	}
	if after := v.rest[match.To:]; after.at(0) == "to" {
		s = s.about(after[1:])
	}
	return s, true
}

// identityIn finds the word for what the user is or has, if it is the head of its phrase.
func identityIn(v verb) (vocab.Match, bool) {
	if v.rest.has("condition of health") {
		return grammar().Find(v.rest, "restriction", "trait")
	}
	match, ok := grammar().Find(v.rest.first(6), "restriction", "trait")
	if !ok {
		match, ok = grammar().Find(v.rest.first(6), "sort of person")
	}
	before, after := v.rest[:match.From], v.rest[match.To:].trim("trailer")
	last := v.rest.at(match.To - 1)
	switch {
	case !ok, before.has("subject", "binder", "others"), before.isPast() && v.is("have"):
		return match, false
	case match.Is("sort of person"):
		return match, v.is("be") && !before.has("praise", "preposition") && (len(before) > 0 || after.starts("relative"))
	case before.has("preposition"): // "on a diet", and not "at a vegan cafe"
		return match, before.at(0) == "on" || last == "wheelchair"
	case last == "of" || last == "to": // "afraid of missing the bus" is a worry
		return match, !after.isGerund() || !after.first(3).has("definite")
	}
	// In "I have a vegan friend" the word only describes something else.
	return match, v.is("be") || len(after) == 0 || isPause(after[0]) || after.starts("preposition", "conjunction", "relative", "ailment")
}
