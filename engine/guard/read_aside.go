package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// cutAside ends a clause where a reason or another sentence begins, and keeps a condition that follows as advice.
func (r *reader) cutAside(body tokens) tokens {
	for i, token := range body {
		_, isReason := grammar().At(body, i, "reason")
		if i == 0 {
			continue
		}
		relative := token.Word == "after" && r.isTime(body[i:]) || token.Word == "that" || grammar().Has(body[i-1:i], "unless", "condition")
		ends := token.Kind == text.Symbol && strings.ContainsAny(token.Text, ",.;!?—–(-:") && !r.continues(body, i)
		if isReason && !relative || ends {
			if aside, ok := grammar().Find(body[i:], "unless", "except"); ok && body[i+aside.From].Word != "but" {
				r.advise(body[i+aside.From:])
			}
			return body[:i]
		}
	}
	return body
}

// continues reports whether the words after a mark carry on the rule: an exception, or the next of a list.
func (r *reader) continues(body tokens, mark int) bool {
	rest := body[mark+1:]
	if _, excepts := grammar().At(rest, 0, "unless", "except"); excepts {
		return true
	}
	if body[mark].Text != "," {
		_, isClock := text.ClockAt(rest, 0)
		return body[mark].Text == "-" && isClock
	}
	if _, joins := grammar().At(rest, 0, "separator"); joins {
		return true
	}
	if text.WordAt(rest, 0) == "any" {
		rest = rest[1:]
	}
	if len(rest) == 0 || grammar().Has(rest[:1], "lead", "reason", "always", "only", "any_verb") {
		return false
	}
	end := slices.IndexFunc(rest, func(t text.Token) bool { return t.Kind == text.Symbol || t.Word == "or" || t.Word == "and" })
	if end >= 0 && end <= 3 && (rest[end].Text == "," || rest[end].Kind == text.Word) {
		return true
	}
	if len(rest) > 1 && startsWith(rest[1:], "stand-in") { // "archive them" says what to do in its place
		return false
	}
	_, isTerm := r.termAt(rest, 0)
	_, isQuantity := text.QuantityAt(rest, 0)
	return (isTerm || rest[0].Capital() || isLiteral(rest[0].Text)) && len(rest) <= 3 || isQuantity || grammar().Has(rest[:1], "at_most")
}

func (r *reader) advise(words tokens) {
	r.advice = append(r.advice, strings.TrimRight(typed(words), ".!;) "))
}

// readException takes off "unless …", "except …" and "if …". It returns as allowed the things that are excepted from
// a ban on anything.
func (r *reader) readException(body tokens, cue string) (rest, allowed tokens) {
	matches := grammar().All(body, "unless", "except", "condition")
	at := slices.IndexFunc(matches, func(m vocab.Match) bool {
		switch body[m.From].Word {
		case "outside":
			return !r.isTime(body[m.To:])
		case "until":
			return !r.isTime(body[m.From:])
		case "where": // not that of "a WHERE clause"
			return m.From > 1 && body[m.From-1].Word != "a"
		}
		return m.From > 0 || !m.Is("condition")
	})
	if at < 0 {
		return body, nil
	}
	match := matches[at]
	rest, tail := body[:match.From], body[match.To:]
	named := r.predicate(slices.Concat(tokens{{Word: "with"}}, tail))
	known := named.known(r)
	switch {
	case match.Is("condition") && r.isTime(body[match.From:]):
		return body, nil
	case match.Is("condition") && cue != "never":
		return slices.Concat(tail, rest), nil
	case match.Is("condition") || r.isTime(tail):
	case match.Is("unless") && r.mentions(body[match.From:], approval) && !r.mentions(tail, "stop_loss"):
		r.when.Without = []string{approval}
		return rest, nil
	case len(named.objects) == 0:
		return rest, nil
	case match.Is("except") && r.predicate(rest).isOpen(r) && len(tail) <= longestException:
		return rest, tail
	case len(known) == len(named.objects) && len(tail) <= longestException, body[match.From].Word == "without" && len(tail) <= 2:
		// Looking needs no exception, and a command may both read a file and change it.
		r.when.Without = slices.DeleteFunc(r.subjectsOf(named.objects), func(id string) bool { return id == "read" })
		return rest, nil
	}
	r.advise(body[match.From:])
	return rest, nil
}

// isApart reports whether an excepted class is none of the banned ones, as in "no options, but stocks are fine". An option
// on a stock would otherwise be excused.
func (r *reader) isApart(excepted string, subjects []string) bool {
	term := resolve(r.graph, excepted).term(terms.Asset)
	return term != nil && term.Ticker == "" && len(subjects) > 0 && !slices.ContainsFunc(subjects, func(subject string) bool {
		return !r.hasKind([]string{subject}, terms.Asset) || r.isClassOf(subject, excepted)
	})
}

// longestException is the most tokens of an exception that is taken for a list of things and not for a sentence.
const longestException = 10
