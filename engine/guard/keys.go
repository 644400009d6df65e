package guard

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

// The keys that are no word.
const (
	// everyCall is a key of every call.
	everyCall = "*"
	// unknownAction is a key of a call whose action is unknown, and unknownTarget of one that may reach any file or
	// run any command.
	unknownAction = "?action"
	unknownTarget = "?target"
)

// Keys returns the keys to index a rule by. A call that may break the rule has at least one of them. They don't depend
// on the vocabulary, so a stored rule follows the user's later changes to it.
func (s Structure) Keys() []string {
	var keys []string
	needs := s.when().With
	if s.Operator == Exclude && len(s.Subjects) > 0 {
		needs = s.Subjects
	}
	if isLimit := s.Operator == Max || s.Operator == Min; isLimit && len(needs)+len(s.Scope) == 0 && len(s.Subjects) == 1 {
		// With no action and no thing, a limit concerns only a call that has its measure.
		keys = terms.Stems(s.Subjects[0])
	}
	for _, subject := range needs {
		keys = append(keys, keysOfNeeded(subject)...)
	}
	if len(needs) > 0 || len(s.Scope) > 0 { // else every call has the rule's key
		for _, subject := range s.when().Unplaced {
			keys = append(keys, keyOf(subject))
		}
	}
	if s.when().Partial {
		for _, subject := range slices.Concat(s.Subjects, s.when().With) {
			keys = append(keys, terms.Stems(subject)...)
		}
	}
	if len(needs) == 0 || s.when().Unlisted || s.when().Partial {
		for _, action := range s.Scope {
			keys = append(keys, keyOf(action), unknownAction)
		}
	}
	if len(keys) == 0 || len(s.Scope) == 0 && (s.when().Unlisted || s.when().Partial && s.Value != "") {
		return []string{everyCall}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// keysOfNeeded returns the keys of a subject that a call must have, in each form in which it may have it.
func keysOfNeeded(subject string) []string {
	keys := []string{keyOf(subject)}
	if stems := terms.Stems(subject); isPhrase(subject) {
		keys = append(keys, stems...)
	} else if len(stems) > 1 && isName(subject) {
		keys = append(keys, stems[0])
	}
	if strings.Contains(subject, " ") {
		keys = append(keys, runTogether(subject))
	}
	if shape := shapeOf(subject); shape == pathShape || shape == commandShape {
		keys = append(keys, unknownTarget)
	}
	return keys
}

// keyOf picks the word of a subject that is likely to be the rarest. A call must have all of them to hold it.
func keyOf(subject string) string {
	if shapeOf(subject) == commandShape {
		subject = strings.Fields(subject)[0]
	}
	rarity := func(stem string) int {
		if strings.ContainsFunc(stem, unicode.IsDigit) {
			return longestSubject + len(stem)
		}
		return len(stem)
	}
	stems := terms.Stems(subject)
	if len(stems) == 0 || strings.ContainsAny(subject, "*?[~") {
		return everyCall
	}
	return slices.MaxFunc(stems, func(a, b string) int { return rarity(a) - rarity(b) })
}

func keysOf(graph *terms.Graph, acts []*act.Act) []string {
	keys := map[string]bool{everyCall: true}
	for _, a := range acts {
		maps.Copy(keys, a.Words)
		maps.Copy(keys, a.Prose)
		maps.Copy(keys, a.Options)
		maps.Copy(keys, a.Traces)
		for _, measure := range graph.OfKind(terms.Measure) {
			if unscoped := (judge{graph: graph}); len(unscoped.values(measure.ID, a)) > 0 || unscoped.expects(measure.ID, a) {
				addKeys(keys, measure.Stems)
			}
		}
		if a.Does("spend", "transfer") {
			addKeys(keys, []string{"buy", "lend"}) // see amountsTo
		}
		for _, set := range []terms.Set{a.Actions, a.Things} {
			for term := range set {
				addKeys(keys, term.Stems)
				if a.Opaque {
					addKeys(keys, terms.Stems(strings.Join(term.Patterns, " ")))
				}
			}
		}
		for _, name := range a.Names {
			addKeys(keys, terms.Stems(name.Text))
		}
		if a.Vague {
			keys[unknownAction] = true
		}
		if a.Opaque || reachesInside(a) {
			keys[unknownTarget] = true
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

func addKeys(keys map[string]bool, stems []string) {
	for _, stem := range stems {
		keys[stem] = true
	}
}

// reachesInside reports whether an act may take in files that it does not name.
func reachesInside(a *act.Act) bool {
	return a.Does("recursive_delete") || slices.ContainsFunc(a.Named(terms.Path), func(n act.Name) bool {
		return strings.Contains(n.Text, "*")
	})
}
