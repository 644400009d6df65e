package mine

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/read/text"
)

type token = text.Token

func isWord(t token) bool { return t.Kind == text.Word }

// statement words a stance so that it stands without its message.
func (s said) statement(source string) string {
	lead, body := s.lead, s.body.trim("trailer", "standing", "for good")
	if s.body.starts("candor") && len(body) < 2 {
		body = s.body // the "so" of "say so" is no trailer
	}
	var referent string
	if len(s.referent) > 0 {
		body = s.body[:len(s.body)-len(s.object)]
		referent = lowerInitial(written(source, s.referent))
		if plain, ok := s.referent.plainVerb(); ok && s.order {
			lead, body, referent = "Don't "+plain, nil, written(source, s.referent[1:])
		} else if s.order && lead == "No" && s.referent.starts("act") {
			lead = "Don't"
		}
	}
	rest := written(source, body)
	if lead != "" && len(body) > 0 && (body.starts("act") && !body.isName() || body[0].Start == s.start && !isNamed(body)) {
		rest = lowerInitial(rest)
	}
	parts := []string{lead, rest, referent}
	if front := written(source, s.front); s.front.starts("condition") {
		parts = []string{front + ",", lowerInitial(strings.TrimSpace(strings.Join(parts, " ")))}
	} else {
		parts = append(parts, lowerInitial(front))
	}
	return phrase.Capital(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
}

func (w words) isWords() bool {
	return !slices.ContainsFunc(w, func(t token) bool { return !isWord(t) })
}

func (w words) isName() bool { return w[0].Capital() && w[0].Text != strings.ToUpper(w[0].Text) }

// isNamed reports whether the capital of a sentence's first word may belong to a name.
func isNamed(w words) bool {
	return isTopic(w.first(1), "trading", "code") || len(w) > 1 && w[1].Capital()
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
