package guard

import (
	"slices"
	"time"

	"parley/engine/read/text"
)

// quantitiesIn returns the quantities that a limit could have: no time of day, no number in a name, and no idle "one".
func (r *reader) quantitiesIn(part tokens) []text.Quantity {
	times, _ := r.splitTimes(part)
	return slices.DeleteFunc(text.Quantities(part), func(q text.Quantity) bool {
		first := part[q.From]
		_, isClock := text.ClockAt(part, q.From)
		bareHour := isClock && q.Bare() && (text.WordAt(part, q.From-1) == "at" && q.To == len(part) ||
			slices.ContainsFunc(times, func(t text.Token) bool { return t.Start == first.Start }))
		inName := first.Hyphen || first.Glued && q.From > 0 && part[q.From-1].Kind == text.Word
		isOne := q.Spelled && q.Amount.IntPart() <= 1 && q.Bare()
		idle := isOne && (!grammar().Has(part, "ceiling") || hasMeasuredQuantity(part))
		return isHour(part, q) || bareHour || inName || idle
	})
}

// restateLimit words a limit as its verb, "more than" or "less than" its quantity, and its things.
func (r *reader) restateLimit(main tokens, others []tokens) (tokens, bool) {
	if len(r.quantitiesIn(main)) == 0 {
		// The figure may be in another clause, "$40 is plenty, never go over that", unless that tells of a past loss.
		at := slices.IndexFunc(others, func(part tokens) bool { return len(r.quantitiesIn(part)) > 0 && !grammar().Has(part, "bygone") })
		if at < 0 || r.isTime(main) {
			return nil, false
		}
		main, others = slices.Concat(others[at], said("with"), main), slices.Concat(others[:at], others[at+1:])
	}
	q := r.quantitiesIn(main)[0]
	comparison, ok := r.sideRuledOut(main, main[:q.From])
	if !ok {
		return nil, false
	}
	counted, _ := r.nameAt(main, q.To)
	end := q.To + counted
	if more, ok := grammar().At(main, q.To, "or_more"); ok && grammar().Has(main, "denial", "barred") {
		comparison, end = "", more.To
	}
	if per, ok := grammar().At(main, end, "nightly", "period"); ok {
		end = per.To
	}
	verb, rest := r.verbIn(blank(slices.Concat(main[:q.From], said("with"), main[end:]), "ceiling", "floor", "above", "below", "barred"))
	names := r.namesIn(rest)
	if topic := r.topicOf(others); len(names) == 0 && end == q.To && topic.weight >= knownTerm {
		names = []name{topic}
	}
	body := slices.Concat(verb, said(comparison), main[q.From:end])
	for _, n := range names {
		if n.isWeighty() || len(names) == 1 || len(r.graph.All(stemsOf(n.words))) > 0 {
			body = slices.Concat(body, said("for"), n.words)
		}
	}
	return body, true
}

// sideRuledOut returns the side of a quantity that a clause forbids, given the words before the quantity.
func (r *reader) sideRuledOut(part, before tokens) (string, bool) {
	const above, below = "more than", "less than"
	sides := grammar().All(before, "above", "below")
	if len(sides) == 0 && !grammar().Has(part, "ceiling", "floor") {
		sides = grammar().All(part, "above", "below")
	}
	denied := grammar().Has(part, "denial", "barred", "shunned") || r.when.Without != nil
	switch {
	case len(sides) == 0 && grammar().Has(part, "floor"):
		return below, true
	case len(sides) == 0:
		return above, grammar().Has(part, "ceiling") || denied && hasMeasuredQuantity(part) && !grammar().Has(part, "bygone")
	case sides[len(sides)-1].Is("below") && denied:
		return below, true
	case sides[len(sides)-1].Is("below"), denied, grammar().Has(part, "ceiling"):
		return above, true
	case grammar().Has(part, "obliged", "confined", "maintained"): // "my balance stays over $500"
		return below, true
	}
	return above, true
}

// timesOf takes the times out of a clause. With none of its own, it may have those of a clause before it.
func (r *reader) timesOf(part tokens, others []tokens) (times, rest tokens) {
	if times, rest = r.splitTimes(part); len(times) > 0 || len(part) == 0 {
		return times, rest
	}
	for _, other := range others {
		if other[0].Start > part[len(part)-1].Start || grammar().Has(other, "bygone") {
			continue
		}
		if edge := edgeOf(part, other); edge != nil {
			return edge, blank(rest, "that time", "earlier", "later")
		}
		times, left := r.splitTimes(other)
		if len(times) > 0 && r.isTimedSubject(part, other) {
			return times, rest
		}
		if len(times) > 0 && r.takesTime(part, left) {
			if slices.Contains(text.Words(rest), "outside") {
				times = slices.Concat(said("outside"), times)
			}
			return times, blank(rest, "that time")
		}
	}
	if edge := edgeOf(part, part); edge != nil {
		return edge, withoutClocks(blank(rest, "earliest", "latest"))
	}
	return nil, rest
}

// takesTime reports whether a clause holds only at the time of another, whose other words are given. A time narrows a
// rule, so a wrong one lets calls through: the rule must point at it, or be about nothing but appointments.
func (r *reader) takesTime(part, other tokens) bool {
	_, hasPronoun := r.standIn(part)
	if r.topicOf([]tokens{other}).weight >= knownTerm && hasPronoun && !r.mentions(part, "meeting") && !grammar().Has(part, "above") {
		return false // the pronoun is that thing
	}
	if grammar().Has(part, "that time") {
		return true
	}
	return !r.followsContrast(part) && !slices.ContainsFunc(r.namesIn(part), func(n name) bool {
		return !r.mentions(n.words, "meeting") && !slices.Contains(stemsOf(n.words), "call")
	})
}

// isTimedSubject reports whether a clause's pronoun stands for a thing at an hour: "emails after 7 are rude, so they are out".
func (r *reader) isTimedSubject(part, other tokens) bool {
	_, hasPronoun := r.standIn(part)
	return hasPronoun && len(other) > 2 && startsWith(other[1:], "earlier", "later") && !startsWith(other, "agent")
}

func (r *reader) followsContrast(part tokens) bool {
	return slices.ContainsFunc(r.all, func(t text.Token) bool { return t.Word == "but" && t.Start <= part[0].Start })
}

// splitTimes parts the words that give days and hours from the others.
func (r *reader) splitTimes(part tokens) (times, rest tokens) {
	probe := reader{graph: r.graph, all: r.all}
	if rest = probe.readTimes(part); !probe.when.timed() {
		return nil, part
	}
	return slices.DeleteFunc(slices.Clone(part), func(t text.Token) bool {
		return t.Word != "or" && slices.ContainsFunc(rest, func(kept text.Token) bool { return kept.Start == t.Start })
	}), rest
}

// edgeOf reads a lone hour of source as the start or the end of the day: "I stop at five, so nothing later".
func edgeOf(main, source tokens) tokens {
	both, side := slices.Concat(main, source), ""
	switch {
	case grammar().Has(main, "later"), grammar().Has(both, "latest"), slices.Contains(text.Words(main), "later"):
		side = "after"
	case grammar().Has(main, "earlier"), grammar().Has(both, "earliest"), slices.Contains(text.Words(main), "earlier"):
		side = "before"
	default:
		return nil
	}
	for at := range source {
		if clock, ok := text.ClockAt(source, at); ok {
			if side == "after" && slices.Contains(text.Words(both), "latest") { // the latest hour is itself allowed
				return said(side + " " + formatClock(settle(clock, true)+time.Minute))
			}
			return slices.Concat(said(side), source[at:clock.To])
		}
	}
	return nil
}

func withoutClocks(words tokens) (rest tokens) {
	for at := 0; at < len(words); at++ {
		if clock, ok := text.ClockAt(words, at); ok {
			at = clock.To - 1
		} else {
			rest = append(rest, words[at])
		}
	}
	return rest
}
