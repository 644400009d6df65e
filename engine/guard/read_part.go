package guard

import (
	"slices"
	"strings"

	"parley/engine/read/text"
)

// partsOf cuts a statement into its clauses. A list stays in one piece.
func partsOf(words tokens) (parts []tokens) {
	from := 0
	for at := 0; at <= len(words); at++ {
		if at < len(words) && !endsPart(words, from, at) {
			continue
		}
		if at > from {
			parts = append(parts, words[from:at:at])
		}
		from = at + 1
	}
	return parts
}

func endsPart(words tokens, from, at int) bool {
	token, part, next := words[at], words[from:at], words[at+1:]
	if end := slices.IndexFunc(next, isMark); end >= 0 {
		next = next[:end]
	}
	if idiom, ok := grammar().At(words, at-1, "implies:change", "confined", "barred"); ok && idiom.To > at+1 {
		return false
	}
	_, beforeClock := text.ClockAt(next, 0)
	switch token.Word {
	case "so", "because", "since":
		return true
	case "but", "and":
		claims := grammar().Has(part, "auxiliary", "agent", "denial", "earliest", "latest")
		closes := len(part) > 1 && (claims || startsWith(next, "agent", "stand-in"))
		if text.WordAt(words, at-1) != "," { // after a comma, the subject may be of any length
			next = next[:min(len(next), 5)]
		}
		if and := slices.Index(text.Words(next), "and"); and > 0 && token.Word == "and" { // "it is VOO and VTI and nothing else"
			next = next[:and]
		}
		opens := !beforeClock && grammar().Has(next, "auxiliary", "denial")
		return closes && opens && !startsWith(words[at:], "confined")
	case ",":
		headsList := len(part) < 3 && !isClaim(part) && slices.Index(text.Words(next[:min(len(next), 3)]), "and") > 0
		return !startsWith(next, "unless", "except") && !headsList && (isClaim(next) || isClaim(part) && !isListed(words[at+1:]))
	case "-":
		return !beforeClock
	}
	return isMark(token)
}

func isMark(t text.Token) bool {
	return t.Kind == text.Symbol && strings.ContainsAny(t.Text, ",.;:!?—–()…")
}

func isClaim(words tokens) bool {
	return grammar().Has(words, "auxiliary", "denial", "barred", "shunned", "confined") || startsWith(words, "agent") ||
		grammar().Has(blank(words, "separator"), "agent")
}

// isListed reports whether words go on with a list: its next item and then a comma or a conjunction.
func isListed(words tokens) bool {
	return slices.ContainsFunc(text.Words(words[:min(len(words), 4)]), func(word string) bool {
		return word == "," || word == "or" || word == "and"
	})
}

// partHolding returns the clause that has the token at an offset.
func partHolding(words tokens, offset int) tokens {
	for _, part := range partsOf(words) {
		if slices.ContainsFunc(part, func(t text.Token) bool { return t.Start == offset }) {
			return part
		}
	}
	return words
}

// jointBefore returns the words between a clause and the one before it.
func jointBefore(words tokens, parts []tokens, at int) []string {
	if at == 0 {
		return nil
	}
	earlier := parts[at-1]
	return text.Words(slices.DeleteFunc(slices.Clone(words), func(t text.Token) bool {
		return t.Start < earlier[len(earlier)-1].End || t.Start >= parts[at][0].Start
	}))
}

// isAllowance reports whether a clause says what is permitted, which is then not what the rule is about.
func isAllowance(part tokens) bool {
	return grammar().Has(part, "allowed") && !grammar().Has(part, "denial", "barred", "ceiling", "confined")
}

// operative returns the index of the clause that lays the rule down, or -1. A reason often holds a denial too, so it
// takes the one with the most signs of a rule.
func (r *reader) operative(words tokens, parts []tokens) int {
	best, most := -1, 0
	for at, part := range parts {
		force := r.force(part)
		if force == 0 || isAllowance(part) || at > 0 && startsWith(part, "reason") && startsWith(part, "denial") {
			continue
		}
		verb, _ := r.verbIn(part)
		order := skip(part, "agent", "auxiliary")
		for _, sign := range []struct {
			holds bool
			worth int
		}{
			{slices.Contains(jointBefore(words, parts, at), "so"), 3},
			{len(verb) > 0, 2},
			{len(r.quantitiesIn(part)) > 0, 1},
			{r.isTime(part), 1},
			{r.topicOf([]tokens{part}).weight >= knownTerm, 1},
			{startsWith(order, "denial") && len(skip(order, "denial")) > 1, 1},
		} {
			if sign.holds {
				force += sign.worth
			}
		}
		if force > most {
			best, most = at, force
		}
	}
	return best
}

// force is how plainly a clause bans, confines or bounds something, and 0 if it does not.
func (r *reader) force(part tokens) int {
	const plainly, faintly = 3, 1
	switch {
	case grammar().Has(part, "denial", "barred", "shunned", "approval", "confined"), grammar().Has(part, impliedClasses()...),
		len(part) > 1 && part[len(part)-1].Word == "free",
		len(r.quantitiesIn(part)) > 0 && grammar().Has(part, "ceiling", "floor", "above", "below"):
		return plainly
	case grammar().Has(part, "obliged"), grammar().Has(part, "earliest", "latest") && slices.ContainsFunc(part, isClockLike):
		return faintly
	}
	return 0
}

// isDirect reports whether a clause opens with its cue, as "I never …" and "only …" do, after a time at most.
func (r *reader) isDirect(part tokens) bool {
	_, rest := r.splitTimes(part)
	rest = skip(rest, "agent", "lead", "preposition")
	governed := skip(rest, "never")
	switch {
	case startsWith(rest, "and no more"), len(blank(rest, "barred")) == 0, grammar().Has(part, impliedClasses()...):
		return false
	case text.WordAt(governed, 0) == "want" && isParticiple(governed[len(governed)-1]): // "never want my crontab changed"
		return false
	case part[0].Word == "none", (part[0].Word == "nothing" || part[0].Word == "nobody") && startsWith(part[1:], "occurs", "auxiliary"),
		text.WordAt(rest, 0) == "nothing" && grammar().Has(rest, "implies:buy"): // "nothing with soy ends up in my cart"
		return false
	}
	return startsWith(rest, "never", "only", "always", "ask_first")
}
