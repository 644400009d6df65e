package mine

import (
	"strings"

	"parley/engine/phrase"
	"parley/engine/read/text"
)

// statement words a stance so that it stands without its message.
func (s said) statement(source string) string {
	if s.verbatim {
		typed := strings.Join(strings.Fields(source[s.start:s.end]), " ")
		return pick(isTopic(s.body[:1], "code"), typed, phrase.Capital(typed)) // a command keeps its case
	}
	core, front := s.core(source), written(source, s.front)
	if s.front.starts("condition") {
		core = front + ", " + lowerInitial(core)
	} else {
		core += " " + lowerInitial(front)
	}
	if len(s.excepted) > 0 {
		core = strings.TrimSpace(core) + ", " + s.joint + " " + s.exception(source)
	}
	return phrase.Capital(strings.Join(strings.Fields(core), " "))
}

func (s said) exception(source string) string {
	excepted := written(source, s.excepted)
	if isTopic(s.excepted[:1], "trading", "code") || s.excepted.starts("self") {
		return excepted
	}
	return lowerInitial(excepted)
}

// core is the statement without its front.
func (s said) core(source string) string {
	if len(s.referent) > 0 {
		return s.resolved(source)
	}
	body := s.body.trim("trailer")
	if !body.ends("doubt") {
		body = body.trim("trailer", "standing", "for good")
	}
	rest := written(source, body)
	if s.lead != "" && len(body) > 0 && s.hasIdleCapital(body) {
		rest = lowerInitial(rest)
	}
	return strings.TrimSpace(s.lead + " " + rest)
}

// resolved is core for a stance whose object is a pronoun.
func (s said) resolved(source string) string {
	if plain, ok := s.referent.plainVerb(); ok && s.order { // "you keep guessing, stop that"
		return "Don't " + plain + " " + written(source, s.referent[1:])
	}
	verb := s.body[:max(0, len(s.body)-len(s.object))]
	lead := pick(s.lead == "No" && s.referent.starts("act"), "Don't", s.lead)
	referent := written(source, s.referent)
	if opensSentence(source, s.referent[0]) {
		referent = lowerInitial(referent)
	}
	return strings.TrimSpace(lead + " " + written(source, verb) + " " + referent + " " + written(source, s.sequel))
}

func opensSentence(source string, t token) bool {
	before := strings.TrimSpace(source[:t.Start])
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".!?")
}

// hasIdleCapital reports whether words begin with a capital only because they were shouted or opened their sentence.
func (s said) hasIdleCapital(w words) bool {
	if w.starts("act") && w[0].Text == strings.ToUpper(w[0].Text) && !isTopic(w[:1], "trading") {
		return true
	}
	mayBeName := isTopic(w[:1], "trading", "code") || len(w) > 1 && w[1].Capital()
	return w[0].Start == s.start && !mayBeName
}

// written returns words as they were typed, but with chat spellings written out and shouting lowered.
func written(source string, w words) string {
	var out strings.Builder
	shouted := 0
	for i, t := range w {
		if i > 0 && t.Start == w[i-1].Start {
			continue
		}
		if i > 0 {
			gap := source[w[i-1].End:t.Start]
			out.WriteString(pick(gap == "" || t.Hyphen, gap, " "))
		}
		typed := source[t.Start:t.End]
		contraction := i+1 < len(w) && w[i+1].Start == t.Start
		switch {
		case t.Word == "i" && !contraction && !t.Glued:
			typed = "I"
		case isWord(t) && !t.Glued && !contraction && !isVeiled(t) && len(typed) < len(t.Word) && typed == strings.ToLower(typed):
			typed = t.Word
		}
		if len(typed) > 1 && isWord(t) && typed == strings.ToUpper(typed) {
			shouted++
		}
		out.WriteString(typed)
	}
	if all := out.String(); shouted > 1 && all == strings.ToUpper(all) && (shouted > 2 || w.starts("act")) {
		return strings.ToLower(all)
	}
	return out.String()
}

// lowerInitial undoes the capital that only began a sentence.
func lowerInitial(s string) string {
	first, rest, _ := strings.Cut(s, " ")
	if first == "I" || first == "" || first[1:] != strings.ToLower(first[1:]) && first != strings.ToUpper(first) {
		return s
	}
	return strings.TrimSpace(strings.ToLower(first) + " " + rest)
}

// contracted writes a predicate's words as a statement has them.
func contracted(w words) string {
	return strings.NewReplacer("can not", "can't", "do not", "don't").Replace(strings.Join(text.Words(w), " "))
}
