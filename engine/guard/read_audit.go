package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
)

// leftOut returns the things that a ban names and its structure has lost. Any step of the reader can drop a name or take
// it in the wrong sense, and the guard would then allow in silence what the user forbade.
func (r *reader) leftOut(s Structure) (lost []string) {
	if s.Operator != Exclude {
		return nil
	}
	held := resolveAll(r.graph, slices.Concat(s.Subjects, s.Scope, r.when.With, r.when.Without))
	words := r.operativeWords
	for at := 0; at < len(words); at++ {
		match, isTerm := r.termAt(words, at)
		var senses []string
		switch word := words[at]; {
		case isLiteral(word.Text) && !isFlag(word.Text):
			senses = []string{r.literalSubject(word.Text, false)}
		case r.isCommand(words[at:]):
			senses, at = []string{word.Word + " " + words[at+1].Word}, at+1
		case isTerm:
			senses, at = substances(match.Terms, isProper(word)), match.To-1
		case isProper(word) && !r.isTime(words[at:at+1]) && !startsWith(words[at:], "agent", "never", "filler", "title"):
			senses = []string{word.Text}
		}
		lost = append(lost, slices.DeleteFunc(senses, func(sense string) bool { return r.isHeld(sense, held) })...)
	}
	return unique(lost)
}

// substances returns the senses of a spelling that a ban would be about. A chain's name may be an ordinary word, and
// counts only with its capital.
func substances(senses []*terms.Term, proper bool) (ids []string) {
	for _, t := range senses {
		if t.Kind == terms.Food && len(senses) == 1 || proper && slices.Contains([]terms.Kind{terms.Asset, terms.Chain, terms.Venue}, t.Kind) {
			return []string{t.ID}
		}
	}
	return nil
}

// isHeld reports whether a structure speaks of a thing: by one of its words, or by a class that it is in.
func (r *reader) isHeld(thing string, held []subject) bool {
	own := resolve(r.graph, thing)
	stems := terms.Stems(thing)
	return len(stems) == 0 || slices.ContainsFunc(held, func(h subject) bool {
		if slices.Contains(terms.Stems(h.written), stems[len(stems)-1]) || strings.Contains(h.written, thing) {
			return true
		}
		return slices.ContainsFunc(h.parts, func(class part) bool {
			return slices.ContainsFunc(own.parts, func(p part) bool { return p.isWithin(class) }) || own.program != "" && class.runs(own)
		})
	})
}

func (p part) isWithin(class part) bool {
	return slices.ContainsFunc(p.terms, func(t *terms.Term) bool {
		return slices.ContainsFunc(class.terms, func(other *terms.Term) bool {
			sharesAWord := slices.ContainsFunc(t.Stems, func(stem string) bool { return slices.Contains(other.Stems, stem) })
			return t.Within(other) || other.Within(t) || sharesAWord
		})
	})
}

// runs reports whether one of the part's terms is done by the program of a command.
func (p part) runs(command subject) bool {
	return slices.ContainsFunc(p.terms, func(t *terms.Term) bool {
		return slices.ContainsFunc(t.Patterns, func(pattern string) bool { return strings.Contains(pattern, command.program) })
	})
}
