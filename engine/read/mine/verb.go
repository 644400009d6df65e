package mine

import (
	"slices"

	"parley/engine/read/vocab"
)

// verb is the run of auxiliaries and adverbs that opens a predicate, with what follows it. In "would never really
// enjoy opera" the marks are would, never and degree, and the predicate is "enjoy".
type verb struct {
	// marks holds the classes of the words in the run, and adverb the one among them that a statement keeps.
	marks  []string
	adverb string
	// rest begins at the main verb. If the lexicon knows that as an attitude, predicate is its place in rest.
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
		mark, ok := v.nextMark()
		if !ok || v.predicate.To > mark.To || mark.To == 1 && v.atMainVerb() {
			break
		}
		if mark.Is("size") && v.sized == nil {
			v.sized = v.rest
		}
		if mark.Is("willing") { // "am only willing to fly" is "only fly"
			v.marks = slices.DeleteFunc(v.marks, func(mark string) bool { return mark == "be" })
		}
		if mark.Is("habit") && mark.To == 1 {
			v.adverb = v.rest.at(0)
		}
		v.marks, v.rest, v.predicate = append(v.marks, mark.Classes...), v.rest[mark.To:], vocab.Match{}
	}
	return v
}

func (v verb) nextMark() (vocab.Match, bool) {
	mark, ok := grammar().At(v.rest, 0, "not", "never", "seldom", "habit", "always", "only", "strict", "degree", "hedge",
		"unsure", "past", "be", "have", "will", "would", "can", "must", "should", "willing")
	if !ok && v.is("be", "have") {
		mark, ok = grammar().At(v.rest, 0, "size")
	}
	if ok || v.predicate.To > 0 {
		return mark, ok
	}
	adjective := v.is("size") && v.rest[1:].first(4).has("fond", "partial", "averse") && !v.rest.first(3).has("preposition")
	inverted := v.is("never", "not") && v.rest.at(0) == "you" // "at no point should you"
	return vocab.Match{To: 1}, adjective || inverted
}

// atMainVerb tells the second "do" of "I don't do mornings" from an auxiliary, and likewise "be" and "that".
func (v verb) atMainVerb() bool {
	switch v.rest.at(0) {
	case "do":
		return v.rest.at(1) != "not" && (v.is("not", "never", "habit", "only", "seldom") || isTopic(v.rest.first(2), "fitness"))
	case "be":
		return !v.is("will", "would", "can")
	case "that", "all", "so":
		return !v.is("be") && len(v.marks) > 0
	}
	return false
}

// is reports whether the verb has any of the marks.
func (v verb) is(marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(v.marks, mark) })
}

// says reports whether the predicate is in any of the classes.
func (v verb) says(predicates ...string) bool { return slices.ContainsFunc(predicates, v.predicate.Is) }

// never is false for "never forget to", which means always.
func (v verb) never() bool { return v.is("never") && !v.is("always") }

func (v verb) negated() bool { return v.is("not", "seldom") || v.never() }

func (v verb) hedged() bool { return v.is("hedge", "would", "can", "habit", "seldom", "unsure") }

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
	case v.is("never"), v.is("not") && v.is("must"):
		return "Never"
	case v.is("not") && v.is("can"):
		return "Can't"
	case v.is("not"):
		return "Don't"
	case v.is("only"):
		return "Only"
	case v.is("habit") && v.adverb == "":
		return "Tend to"
	}
	return v.adverb
}
