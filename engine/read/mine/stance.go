package mine

import "slices"

// force is how strongly a stance binds.
type force int

const (
	leaning force = iota // a taste or a habit
	rule                 // a limit, a diet, a refusal
	ban                  // a prohibition that can't be taken for anything else
)

// stance is what a clause wants. Its statement is lead and then body.
type stance struct {
	force force
	lead  string
	body  words
	// object is what the stance is about. It is set where it might be a mere "it", or missing.
	object    words
	hasObject bool
	// tentative marks wording that people also use to choose once: "I prefer a corner table".
	tentative bool
	// order marks an instruction to the assistant.
	order bool
	// vowed marks a resolve about the future, as against an account of what the user does.
	vowed bool
}

func (s stance) about(object words) stance {
	s.object, s.hasObject = object, true
	return s
}

// proposed returns the stance with no more force than needs the user's approval.
func (s stance) proposed() stance {
	s.force = min(s.force, rule)
	return s
}

// scene is what the words around a clause say about it.
type scene struct {
	// standing: the clause is said to hold in general, or on every occasion of a kind.
	standing bool
	// forGood: it is laid down as a law, with "from now on" or "no exceptions".
	forGood bool
	// afterTask: the message has asked for something, which a bare order may only be shaping.
	afterTask bool
	// selfImplied: a missing subject is the user, as in "I'm vegan and avoid honey".
	selfImplied bool
}

// stanceOf tries each way in which English states a preference.
func stanceOf(w words, in scene) (stance, bool) {
	if len(w) == 0 || w.starts("idiom") {
		return stance{}, false
	}
	if s, ok := naming(w); ok {
		return s, true
	}
	if s, ok := grievance(w); ok {
		return s, true
	}
	if rest, ok := w.cut("address"); ok {
		return addressed(rest, w.at(0) == "you", in)
	}
	if rest, ok := w.cut("authority"); ok {
		return prescription(rest)
	}
	if rest, ok := w.skip("habit").cut("self"); ok {
		// "Usually I walk" is "I usually walk".
		return ownStance(readVerb(slices.Concat(w[:len(w)-len(rest)-1], rest)), in)
	}
	for _, read := range []func(words, scene) (stance, bool){continued, order, subjectless, ofThing, fragment} {
		if s, ok := read(w, in); ok {
			return s, true
		}
	}
	return stance{}, false
}

// ownStance reads what follows "I" or "we".
func ownStance(v verb, in scene) (stance, bool) {
	switch {
	case v.is("unsure") && v.rest.starts("practice") && v.rest.ends("all day"):
		return stance{lead: "Could", body: v.rest}, true
	case len(v.rest) == 0, v.is("past", "unsure", "should"), v.is("would") && v.is("have"):
		return stance{}, false
	case v.is("never", "seldom") && v.rest.starts("turn down"):
		return stance{lead: v.lead(), body: v.rest}.about(v.object()), true
	case v.predicate.To > 0:
		return attitude(v, in)
	case v.is("be", "have") && !v.is("must"):
		return state(v, in)
	}
	return conduct(v, in)
}

// continued reads a clause that shares the "I" of the one before.
func continued(w words, in scene) (stance, bool) {
	if !in.selfImplied {
		return stance{}, false
	}
	return ownStance(readVerb(w), in)
}

// prescription reads what a doctor or an employer has told the user, which binds as their own rule would.
func prescription(w words) (stance, bool) {
	s, ok := stanceOf(w, scene{standing: true})
	s.force, s.order = rule, false
	return s, ok && (s.lead != "" || s.body.starts("avoid", "limit", "not")) && len(topicsOf(w)) > 0
}

// embedded finds an "I" behind words that the grammar does not know, as in speech without punctuation.
func embedded(w words, in scene) (stance, bool) {
	for at := 1; at < len(w); at++ {
		before := w[:at]
		if w.at(at) != "i" || w[at-1:].starts("binder") && !w.starts("no question") && !before.has("kind of thing") && !isRelativeToKind(before) {
			continue
		}
		if before.has("report", "supposition", "pretence", "condition") || before.starts("relay", "task") {
			break
		}
		v := readVerb(w[at+1:])
		if s, ok := ownStance(v, in); ok && (v.predicate.To > 0 || v.is("be", "never", "habit") || before.starts("being")) {
			if named, ok := s.object.skip("utmost").cut("copula"); ok { // "the films I like are comedies"
				named = named.skip("filler", "hedge")
				if s = s.about(named); named.isPast() {
					s.lead, named = "", w
				}
				s.body = named
			}
			return s.proposed(), true
		}
	}
	return stance{}, false
}

// isRelativeToKind reports whether words are like the "the films that" of "the films that I enjoy are ...".
func isRelativeToKind(w words) bool {
	return len(w) <= 4 && w.ends("description") && w.hasPlural() && !w.has("finite", "subject")
}

// isParticular reports whether an object points at something in the conversation.
func isParticular(object words) bool {
	match, ok := grammar().At(object, 0, "pointer", "no pointer")
	compound := match.To < len(object) && object[match.To].Hyphen
	return ok && !match.Is("no pointer") && !compound
}

// isGeneric reports whether an object names a kind of thing, as "flights" does and "the flight" does not.
func isGeneric(object words) bool {
	if object.at(0) == "me" && !object.starts("definite") {
		object = object[1:]
	}
	return len(object) > 0 && !isParticular(object) && !object.starts("definite")
}

// isKind is isGeneric for the object of a bare refusal, where "anything" and "for me" name no kind.
func isKind(object words) bool {
	return isGeneric(object) && !object.are("nothing in particular") && (!object.starts("preposition", "particle") || object.hasPlural())
}

func pick[T any](when bool, yes, no T) T {
	if when {
		return yes
	}
	return no
}
