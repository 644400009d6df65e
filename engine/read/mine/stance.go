package mine

import (
	"slices"

	"parley/engine/read/vocab"
)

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
	// object is the end of body that says what the stance is about, where that may be a mere "it".
	object    words
	hasObject bool
	// tentative marks wording that people also use to choose once: "I prefer a shared ride".
	tentative bool
	// order marks an instruction to the assistant.
	order bool
}

func (s stance) about(object words) stance {
	s.object, s.hasObject = object, true
	return s
}

// scene is what the words around a clause say about it.
type scene struct {
	// standing: the clause is said to hold from now on, or on every occasion of a kind.
	standing bool
	// forGood: the clause is laid down as a law, with "from now on" or "no exceptions".
	forGood bool
	// afterTask: the message has asked for something, which a bare order may only be shaping.
	afterTask bool
	// selfImplied: a missing subject is the user, as in "I'm vegan and avoid honey".
	selfImplied bool
}

// stanceOf tries each way in which English states a preference.
func stanceOf(w words, in scene) (stance, bool) {
	if len(w) == 0 || w.starts("idiom") && !w.starts("always") {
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
		return ownStance(readVerb(slices.Concat(w[:len(w)-len(rest)-1], rest)), in)
	}
	if in.selfImplied {
		if s, ok := ownStance(readVerb(w), in); ok {
			return s, true
		}
	}
	for _, read := range []func(words, scene) (stance, bool){order, subjectless, ofThing, fragment} {
		if s, ok := read(w, in); ok {
			return s, true
		}
	}
	return stance{}, false
}

// prescription reads what a doctor or an employer has told the user to do, which binds as their own rule would.
func prescription(w words) (stance, bool) {
	s, ok := stanceOf(w, scene{standing: true})
	s.force, s.order = rule, false
	return s, ok && (s.lead != "" || s.body.starts("avoid", "limit")) && len(topicsOf(w)) > 0
}

// verb is the run of auxiliaries and adverbs that opens a predicate, with what follows it.
type verb struct {
	// marks holds the classes of those words, and adverb the one among them that a statement keeps.
	marks  []string
	adverb string
	// rest begins at the main verb. If that is a predicate of the lexicon, predicate is its place in rest.
	rest      words
	predicate vocab.Match
	// sized is rest with the adjectives before it: "a severe" and then "nut allergy".
	sized words
}

func readVerb(w words) verb {
	v := verb{rest: w}
	for len(v.rest) > 0 {
		v.predicate, _ = grammar().At(v.rest, 0,
			"like", "fond", "prefer", "partial", "rather", "dislike", "averse", "avoid", "quit", "refuse", "tolerate", "interest", "wish")
		mark, ok := grammar().At(v.rest, 0, "not", "never", "seldom", "habit", "always", "only", "strict", "degree", "hedge",
			"unsure", "past", "be", "have", "will", "would", "can", "must", "should")
		if !ok && v.is("be", "have") {
			mark, ok = grammar().At(v.rest, 0, "size")
		}
		if !ok && v.predicate.To == 0 && v.is("size") && v.rest[1:].first(4).has("fond", "partial", "averse") && !v.rest.first(3).has("preposition") {
			mark, ok = vocab.Match{To: 1}, true // an adjective that the lexicon lacks
		}
		if !ok && v.is("never", "not") && v.rest.at(0) == "you" {
			mark, ok = vocab.Match{To: 1}, true // "at no point should you"
		}
		if !ok || v.predicate.To > mark.To || v.isMainVerb(mark) {
			break
		}
		if mark.Is("size") && v.sized == nil {
			v.sized = v.rest
		}
		if mark.Is("habit") && mark.To == 1 {
			v.adverb = v.rest.at(0)
		}
		v.marks, v.rest, v.predicate = append(v.marks, mark.Classes...), v.rest[mark.To:], vocab.Match{}
	}
	return v
}

// isMainVerb tells the second "do" of "I don't do mornings" from an auxiliary, and likewise "be" and "that".
func (v verb) isMainVerb(mark vocab.Match) bool {
	switch v.rest.at(0) {
	case "do":
		return mark.To == 1 && v.rest.at(1) != "not" && (v.is("not", "never", "habit", "only", "seldom") || isTopic(v.rest.first(2), "fitness"))
	case "be":
		return mark.To == 1 && !v.is("will", "would", "can")
	case "that", "all", "so":
		return mark.To == 1 && !v.is("be") && len(v.marks) > 0
	}
	return false
}

// unhedged reports whether nothing in the verb softens it.
func (v verb) unhedged() bool { return !v.is("hedge", "would", "can", "habit", "seldom", "unsure") }

func (v verb) is(marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(v.marks, mark) })
}

func (v verb) says(predicates ...string) bool { return slices.ContainsFunc(predicates, v.predicate.Is) }

func (v verb) negated() bool { return v.is("not", "seldom") || v.is("never") && !v.is("always") }

// object is what follows the predicate, or the main verb.
func (v verb) object() words { return v.rest[min(max(v.predicate.To, 1), len(v.rest)):] }

// lead is how a statement words the marks.
func (v verb) lead() string {
	switch {
	case v.is("always") && v.is("not"):
		return "Don't always"
	case v.is("always"):
		return "Always"
	case v.is("seldom"), v.negated() && v.is("habit", "hedge"):
		return "Rarely"
	case v.is("never"):
		return "Never"
	case v.is("not") && v.is("can"):
		return "Can't"
	case v.is("not") && v.is("must"):
		return "Never"
	case v.is("not"):
		return "Don't"
	case v.is("only"):
		return "Only"
	case v.adverb != "":
		return v.adverb
	case v.is("habit"):
		return "Tend to"
	}
	return ""
}

// isParticular reports whether an object points at something in the conversation.
func isParticular(object words) bool {
	match, ok := grammar().At(object, 0, "pointer", "no pointer")
	return ok && !match.Is("no pointer") && !(len(object) > match.To && object[match.To].Hyphen)
}

// isKind is isGeneric for the object of a bare refusal, where "anything" and "for me" name no kind.
func isKind(object words) bool {
	return isGeneric(object) && !object.are("nothing in particular") && (!object.starts("preposition", "particle") || object.hasPlural())
}

// isGeneric reports whether an object names a kind of thing, as "flights" does and "the flight" does not.
func isGeneric(object words) bool {
	if object.at(0) == "me" && !object.starts("definite") {
		object = object[1:]
	}
	return len(object) > 0 && !isParticular(object) && !object.starts("definite")
}
