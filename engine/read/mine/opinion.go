package mine

// opinion is the last resort for a clause whose construction the grammar does not know. It looks only for the parts of
// any lasting taste: the present tense, a word of feeling or judgement, and a kind of thing. The clause is its own statement.
func opinion(w words) (stance, bool) {
	if held, ok := w.cut("opining"); ok {
		return judgement(held.skip("filler"), true)
	}
	if w.has("outright") && !w.starts("self") {
		return stance{body: w}, !inPast(w) && !w.starts("pronoun", "task")
	}
	if comma := w.index(","); comma > 0 && w[comma+1:].trim("trailer").are("thumbs down") && isGeneric(w) && !w.has("subject", "finite") {
		return stance{lead: "Dislike", body: w[:comma]}, w.hasPlural() || len(topicsOf(w)) > 0
	}
	if rest, ok := w.cut("self"); ok {
		return feeling(readVerb(rest))
	}
	return judgement(w, false)
}

// feeling reads "I am adamant about ..." and "I make it a priority to ...".
func feeling(v verb) (stance, bool) {
	if len(v.rest) == 0 || v.is("past", "unsure", "should", "will", "would") || v.rest.isPast() && !v.is("be") || v.rest.isGerund() {
		return stance{}, false
	}
	s := stance{body: pick(v.sized != nil, v.sized, v.rest), tentative: !v.rest.starts("need")}
	switch {
	case v.is("be"):
		s.lead = pick(v.negated(), "Not", "")
	case v.is("have"):
		s.lead = v.lead() + " have"
	default:
		s.lead = v.lead()
	}
	if v.predicate.To > 0 { // of the predicates that were read and passed over, only a need can still last
		return s, v.rest.starts("need") && isGeneric(v.object()) && v.object().has("to function")
	}
	if v.rest.starts("deem") {
		return s, isGeneric(v.object()) && v.object().has("verdict", "relish")
	}
	felt, ok := grammar().Find(v.rest.first(8), "feeling")
	before, object := v.rest[:felt.From], v.rest[felt.To:].skip("preposition")
	theirs := !before.has("subject", "question", "wish") && (v.is("be") || !before.has("others"))
	return s, ok && theirs && len(object.trim("trailer")) > 0 && !isParticular(object)
}

// judgement reads "westerns are dull". A milder verdict counts only if the user says that it is theirs.
func judgement(w words, own bool) (stance, bool) {
	copula, ok := grammar().Find(w, "copula", "would be")
	subject, predicate := w[:copula.From], w[copula.To:]
	if !ok || len(subject) == 0 || len(subject) > 8 || inPast(w) || !isGeneric(subject) || subject.starts("others", "task", "question") {
		return stance{}, false
	}
	named := len(subject) > 1 && subject[len(subject)-1].Capital()
	isKindOfThing := subject.hasPlural() || subject.isGerund() || len(topicsOf(subject)) > 0
	own = own || predicate.has("to me")
	judged := predicate.first(5).has("relish") || own && (predicate.first(6).has("verdict") || subject.hasPlural() &&
		predicate.before("to me").endsInAdjective())
	return stance{body: w, tentative: !own}, judged && isKindOfThing && !named && !subject.has("subject", "finite")
}
