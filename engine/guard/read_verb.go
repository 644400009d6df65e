package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// verbIn takes out the first verb of a clause that stands for an action, in any of its forms.
func (r *reader) verbIn(part tokens) (verb, rest tokens) {
	passedOver := append(impliedClasses(), "barred", "shunned", "approval", "occurs", "auxiliary")
	for at := 0; at < len(part); at++ {
		if idiom, ok := grammar().At(part, at, passedOver...); ok {
			if term, isTerm := r.termAt(part, at); !isTerm || term.To <= idiom.To {
				at = idiom.To - 1
				continue
			}
		}
		scope, length := r.verbAt(part[at:], false)
		switch {
		case len(scope) > 0 && standsAsVerb(part, at, length):
			length += r.otherVerb(part[at+length:])
			return part[at : at+length], slices.Concat(part[:at], part[at+length:])
		case length == 0 && followsAuxiliary(part, at) && isParticiple(part[at]) && !startsWith(part[at:], "no name"):
			return part[at : at+1], slices.Concat(part[:at], part[at+1:])
		}
		if length, _ := r.nameAt(part, at); length > 1 && !part[at+1].Hyphen && (r.isCommand(part[at:]) || len(scope) == 0) {
			at += length - 1
		}
	}
	return nil, part
}

// standsAsVerb tells the verb in "orders never get placed" from the noun.
func standsAsVerb(part tokens, at, length int) bool {
	gerund := strings.HasSuffix(part[at+length-1].Word, "ing") && !startsWith(part[max(0, at-1):at], "article")
	complement := at+length == len(part) && isParticiple(part[at])
	return followsAuxiliary(part, at) || gerund || complement || part[at].Hyphen
}

func followsAuxiliary(part tokens, at int) bool {
	return at > 0 && (startsWith(part[at-1:at], "auxiliary", "denial", "agent", "occurs", "confined") || part[at-1].Word == "to")
}

// otherVerb returns the length of an "or" and a second verb: "rebooting or shutting down".
func (r *reader) otherVerb(words tokens) int {
	next := skip(words, "separator")
	if scope, length := r.verbAt(next, false); len(scope) > 0 && len(next) < len(words) {
		return len(words) - len(next) + length
	}
	return 0
}

func isParticiple(t text.Token) bool {
	regular := len(t.Word) > 4 && strings.HasSuffix(t.Word, "ed") && !strings.HasSuffix(t.Word, "eed")
	return regular || slices.Contains([]string{"bought", "sold", "sent", "spent", "written"}, t.Word)
}

// impliedClasses are the classes of idiom that ban one action, each named after it.
func impliedClasses() []string {
	return []string{
		"implies:change", "implies:access", "implies:delete", "implies:sell", "implies:make public", "implies:unlock", "implies:disable",
		"implies:share",
	}
}

// impliedIn returns the idioms that ban an action. "Stays on" is one only if it does not say on what.
func impliedIn(part tokens) []match {
	return slices.DeleteFunc(grammar().All(part, impliedClasses()...), func(m match) bool {
		return part[m.To-1].Word == "on" && m.To < len(part) && part[m.To].Kind == text.Word &&
			!startsWith(part[m.To:], "preposition", "separator", "no name")
	})
}

// impliedVerb takes out the idioms that ban an action without naming it, and returns the first of those actions.
func (r *reader) impliedVerb(part tokens, others []tokens) (verb, rest tokens) {
	matches := impliedIn(part)
	for _, place := range grammar().All(part, "implies:buy", "implies:trade") {
		// "In my basket" says what is done, and "the order service" does not.
		if length, _ := r.nameAt(part, place.To); length == 0 && place.From > 0 {
			matches = append(matches, place)
		}
	}
	rest = slices.DeleteFunc(slices.Clone(part), func(t text.Token) bool {
		return slices.ContainsFunc(matches, func(m match) bool { return t.Start >= part[m.From].Start && t.End <= part[m.To-1].End })
	})
	for _, other := range others {
		matches = append(matches, impliedIn(other)...)
	}
	for _, idiom := range matches {
		for _, class := range idiom.Classes {
			if action, ok := strings.CutPrefix(class, "implies:"); ok {
				return said(r.suited(action)), rest
			}
		}
	}
	return nil, rest
}

// suited says what it is to change or to buy a thing of the statement's kind.
func (r *reader) suited(action string) string {
	hasAssets := len(r.graph.All(stemsOf(r.all), terms.Asset)) > 0
	switch {
	case action == "change" && (hasAssets || r.mentions(r.all, "savings")):
		return "sell or transfer"
	case action == "buy" && hasAssets && r.isAboutMarkets():
		return "trade"
	}
	return action
}
