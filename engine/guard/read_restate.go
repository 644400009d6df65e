package guard

import (
	"slices"

	"parley/engine/read/text"
)

// wording is a rule in the one form that the rest of the reader knows: a cue, and then a verb with what it applies to.
type wording struct {
	// before is what precedes the cue: a time, the verb of an "only", or a limit.
	before tokens
	cue    string
	body   tokens
}

// restate puts a rule into that form, whatever its word order and however it is spread over clauses: "Sesame makes me
// ill, so it never gets ordered" is "never order sesame".
func (r *reader) restate(words tokens) wording {
	if ask, ok := grammar().Find(words, "ask_first"); ok && !grammar().Has(words[:ask.From], "never") && ask.To < len(words) {
		r.when.Without = []string{approval}
		return wording{cue: "never", body: words[ask.To:]}
	}
	parts := partsOf(words)
	at := r.operative(words, parts)
	if at < 0 {
		return splitAtCue(words)
	}
	main, rest := parts[at], slices.Concat(parts[:at], parts[at+1:])
	rest = slices.DeleteFunc(rest, func(part tokens) bool { return startsWith(part, "concession") })
	others := slices.DeleteFunc(slices.Clone(rest), isAllowance)
	if len(others) == 0 && r.isDangling(main) { // "you may look at grades, but changing them is out"
		others = rest
	}
	if r.isDirect(main) && !r.needsTopic(main, others) {
		return r.asWritten(words, parts, at)
	}
	w := r.reworded(words, main, others)
	if len(w.body) == 0 {
		return splitAtCue(words)
	}
	r.all = slices.Concat(said(w.cue), w.body, said("."), r.all)
	return w
}

// asWritten returns a rule that has the form already, from its clause to the end of the statement.
func (r *reader) asWritten(words tokens, parts []tokens, at int) wording {
	for slices.Equal(jointBefore(words, parts, at), []string{","}) && r.isDirect(parts[at-1]) && !r.isDangling(parts[at-1]) {
		at-- // "no soda, no energy drinks" is one list
	}
	r.dangles, r.leans = r.isDangling(parts[at]), r.leansOnAnother(parts[at])
	return splitAtCue(words[slices.IndexFunc(words, func(t text.Token) bool { return t.Start == parts[at][0].Start }):])
}

// splitAtCue finds the word that makes the statement a rule.
func splitAtCue(words tokens) wording {
	cues := slices.DeleteFunc(grammar().All(words, "never", "only", "always"), func(m match) bool {
		// These words ban only at the start: "stop buying gold", but not "a stop loss".
		return m.From > 0 && slices.Contains([]string{"stop", "quit", "ban", "block", "zero", "reject", "decline"}, words[m.From].Word)
	})
	if len(cues) > 0 && cues[0].Is("only") {
		return wording{words[:cues[0].From], "only", blank(beforeContrast(words[cues[0].To:]), "only")}
	}
	for _, class := range []string{"never", "only", "always"} {
		if at := slices.IndexFunc(cues, func(m match) bool { return m.Is(class) }); at >= 0 {
			return wording{words[:cues[at].From], class, words[cues[at].To:]}
		}
	}
	return wording{body: words}
}

// beforeContrast leaves out what an "only" is set against: "only index funds, never single stocks".
func beforeContrast(words tokens) tokens {
	if allowed := beforeBan(words); len(allowed) > 1 && allowed[len(allowed)-1].Text == "," {
		return allowed[:len(allowed)-1]
	}
	return words
}

// needsTopic reports whether a clause leaves its thing or its time to another: "never order it", "so don't sell".
func (r *reader) needsTopic(part tokens, others []tokens) bool {
	if len(others) == 0 {
		return false
	}
	verb, rest := r.verbIn(part)
	_, hasPronoun := r.standIn(rest)
	times, _ := r.timesOf(rest, others)
	switch {
	case hasPronoun, len(times) > 0 && !r.isTime(part):
		return true
	case len(r.namesIn(rest)) > 0, r.isTime(part), len(r.quantitiesIn(part)) > 0:
		return false
	}
	return len(verb) == 0 || r.topicOf(others).isWeighty()
}

// reworded gathers a rule from its main clause and the others. Its body is empty if they name nothing.
func (r *reader) reworded(words, main tokens, others []tokens) wording {
	cue := cueOf(main)
	if grammar().Has(words, "approval") {
		cue, main, r.when.Without = "never", blank(main, "approval"), []string{approval}
	}
	if len(main) == 0 && len(others) > 0 {
		main, others = others[0], others[1:]
	}
	if body, ok := r.restateLimit(main, others); ok {
		return wording{cue: "never", body: body}
	}
	main, exception := cutException(main)
	verb, rest := r.verbIn(main)
	times, rest := r.timesOf(rest, others)
	implied, rest := r.impliedVerb(rest, others)
	if len(verb) == 0 {
		verb = implied
	}
	body := slices.Concat(verb, r.things(r.withTopic(rest, others), others, cue == "never", len(times) > 0), times)
	if len(body) == 0 {
		return wording{}
	}
	return wording{cue: cue, body: slices.Concat(body, exception)}
}

func cueOf(part tokens) string {
	cues := grammar().All(part, "denial", "barred", "shunned", "confined", "obliged")
	switch {
	case len(cues) == 0, len(impliedIn(part)) > 0,
		slices.ContainsFunc(cues, func(m match) bool { return !m.Is("confined") && !m.Is("obliged") }):
		return "never"
	case slices.ContainsFunc(cues, func(m match) bool { return m.Is("confined") }):
		return "only"
	}
	return "always"
}

// cutException takes off an "unless" or an "except", which the rest of the reader knows.
func cutException(part tokens) (rest, exception tokens) {
	for _, m := range grammar().All(part, append(impliedClasses(), "unless", "except", "confined", "barred")...) {
		if m.From > 0 && (m.Is("unless") || m.Is("except")) && part[m.From].Word != "outside" {
			return part[:m.From], part[m.From:]
		}
	}
	return part, nil
}

// withTopic puts what a clause's pronoun stands for in its place.
func (r *reader) withTopic(part tokens, others []tokens) tokens {
	if text.WordAt(part, 0) == "none" {
		part = slices.Concat(said("it"), part[1:])
	}
	pronoun, found := r.standIn(part)
	if !found {
		return part
	}
	topic := r.topicOf(others).words
	r.dangles = topic == nil && len(r.namesIn(blank(part, "shunned", "barred"))) == 0
	r.leans = topic == nil && pronoun.From == 0 && !r.isSubstance(name{words: part})
	if part[pronoun.From].Word == "there" {
		topic = slices.Concat(said("on"), topic)
	}
	return slices.Concat(part[:pronoun.From], said("the"), topic, said("with"), part[pronoun.To:])
}

// things returns the names of a clause that its rule is about, or the topic of the others if it has none.
func (r *reader) things(part tokens, others []tokens, bans, timed bool) (things tokens) {
	names := slices.DeleteFunc(r.namesIn(blank(part, "barred", "shunned", "confined", "obliged")), func(n name) bool {
		return r.subjectOf(object{words: n.words}) == "" // "my coins"
	})
	if topic := r.topicOf(others); !timed && !slices.ContainsFunc(names, name.isWeighty) && (topic.weight >= knownTerm || len(names) == 0) {
		names = append([]name{topic}, names...)
	}
	// Beside a name that says more, ordinary words are the sentence's and not the rule's, but for those of "stays out of …".
	if bans && slices.ContainsFunc(names, name.isWeighty) && !grammar().Has(part, "shunned") {
		names = slices.DeleteFunc(names, func(n name) bool { return !n.isWeighty() })
	}
	for _, n := range names {
		if n.preposition == nil && len(things) > 0 {
			n.preposition = said("with")
		}
		things = slices.Concat(things, n.preposition, n.words)
	}
	return things
}
