package guard

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

// shape is the way that a subject is written, which says how it is matched.
type shape int

const (
	phraseShape  shape = iota // meme_coin, production database
	pathShape                 // /etc, *.pem, package.json
	addressShape              // ana@example.com, example.com, #general
	commandShape              // docker rm -f
)

var (
	commandPattern = regexp.MustCompile(`^\S+ (.* )?(--?\pL|-9\b)`)
	addressPattern = regexp.MustCompile(`(?i)^([@#]\pL\S*|\S+@\S+|https?://\S+|` +
		`([\w-]+\.)+(com|org|net|io|co|edu|gov|ai|app|uk|de|fr|eu|example))$`)
	pathPattern = regexp.MustCompile(`^([~/]\S*|\S*[/*]\S*|\S*\.\pL\S*|__\w+)$`)
)

func shapeOf(subject string) shape {
	switch {
	case commandPattern.MatchString(subject):
		return commandShape
	case addressPattern.MatchString(subject):
		return addressShape
	case pathPattern.MatchString(subject):
		return pathShape
	}
	return phraseShape
}

// subject is one of a structure's subjects or actions, looked up in the vocabulary.
type subject struct {
	written string
	shape   shape
	parts   []part
	// program is set for a phrase that is a command, which only that program can run.
	program string
}

// part is a piece of a phrase: any of some terms, or a word that the vocabulary lacks.
type part struct {
	terms []*terms.Term
	stems []string
}

func resolve(graph *terms.Graph, written string) subject {
	s := subject{written: written, shape: shapeOf(written)}
	if s.shape != phraseShape || strings.TrimSpace(written) == "" {
		return s
	}
	var run []string
	flush := func() {
		for i := 0; i < len(run); {
			match, ok := graph.At(run, i)
			to := max(match.To, i+1)
			if !ok {
				match.Terms = graph.Ticker(run[i])
			} else if to == i+1 && unicode.IsDigit(rune(run[i][0])) { // the 1 in prod-db-1 is no chain
				match.Terms = nil
			}
			s.parts, i = append(s.parts, part{terms: match.Terms, stems: run[i:to]}), to
		}
		run = nil
	}
	words := strings.Fields(written)
	if first := strings.ToLower(words[0]); len(words) > 1 && graph.IsProgram(first) && graph.Get(terms.Action, first) == nil {
		s.program = first
	}
	for _, word := range words {
		byID := graph.WithID(strings.ToLower(word))
		if byID == nil || len(words) > 1 && !strings.Contains(word, "_") {
			run = append(run, terms.Stems(word)...)
			continue
		}
		flush()
		s.parts = append(s.parts, part{terms: byID, stems: terms.Stems(word)})
	}
	flush()
	return s
}

func resolveAll(graph *terms.Graph, written []string) []subject {
	subjects := make([]subject, len(written))
	for i := range written {
		subjects[i] = resolve(graph, written[i])
	}
	return subjects
}

// term returns the term of a kind that the subject speaks of, or nil.
func (s subject) term(kind terms.Kind) *terms.Term {
	for _, part := range s.parts {
		if term := terms.First(part.terms, kind); term != nil {
			return term
		}
	}
	return nil
}

// isPlain reports whether the vocabulary knows none of the subject.
func (s subject) isPlain() bool {
	return s.shape == phraseShape && !slices.ContainsFunc(s.parts, func(p part) bool { return p.terms != nil })
}

// isCircumstance reports whether the subject is ordinary words, and no name.
func (s subject) isCircumstance() bool { return s.isPlain() && s.written == strings.ToLower(s.written) }

// isOpenEnded reports whether the subject has an ordinary word that the vocabulary lacks.
func (s subject) isOpenEnded() bool {
	return s.written == strings.ToLower(s.written) && s.hasUnknownWord()
}

func (s subject) hasUnknownWord() bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.terms == nil })
}

// isTopic reports whether a message can be about the subject, where a person or an address is whom it goes to.
func (s subject) isTopic() bool { return s.isCircumstance() || s.term(terms.Path) != nil }

// in tells whether an act has the subject. Its free text counts as far as prose allows.
func (s subject) in(a *act.Act, prose terms.Truth) terms.Truth {
	switch s.shape {
	case commandShape:
		if a.Opaque && a.Line != nil && a.Vague {
			return terms.Maybe
		}
		if a.Line == nil { // a tool may have a switch for a flag
			flag, lone := strings.CutPrefix(s.written, "* --")
			return terms.Sure(lone && a.Options[strings.Join(terms.Stems(flag), "")])
		}
		return a.Line.Matches(s.written)
	case pathShape:
		return s.amongNames(a)
	case addressShape:
		return max(s.amongNames(a), terms.Sure(a.Mentions[strings.ToLower(s.written)]))
	case phraseShape:
		if s.program != "" && a.Line != nil && familyOf(a.Line.Program) != familyOf(s.program) {
			if !a.Opaque {
				return terms.No
			}
			return min(a.Actions.Any(s.parts[len(s.parts)-1].terms), terms.Maybe)
		}
	}
	// A call that has the known parts of a phrase need not spell out its ordinary words, as "cheap" in "cheap flights".
	// Nor need one that has its name say what sort of thing that is: the "namespace" of "the payments namespace".
	least, leastSort := terms.No, terms.No
	if isPhrase(s.written) && s.program == "" && !s.isPlain() && !a.IsTitled() {
		least = terms.Maybe
		if first := s.parts[0]; first.terms == nil && first.in(a, terms.No, true) == terms.Yes {
			leastSort = terms.Maybe
		} else if !isLoose(s.written) && first.terms == nil {
			least = terms.No
		}
	}
	if slices.ContainsFunc(a.Named(terms.Branch), func(branch act.Name) bool { return strings.EqualFold(branch.Text, s.written) }) {
		return terms.Yes
	}
	truth := terms.Sure(len(s.parts) > 0)
	for _, part := range s.parts {
		if a.Denied[part.stems[0]] && part.terms == nil && len(s.parts) > 1 {
			return terms.No
		}
		if holds := part.in(a, prose, len(s.parts) > 1); part.terms == nil {
			truth = min(truth, max(holds, least))
		} else if terms.First(part.terms, terms.Item) != nil {
			truth = min(truth, max(holds, leastSort))
		} else {
			truth = min(truth, holds)
		}
	}
	return max(truth, s.traced(a))
}

// familyOf is what apt-get has in common with apt, and pip3 with pip.
func familyOf(program string) string {
	return strings.TrimRight(strings.TrimSuffix(program, "-get"), "0123456789.")
}

// traced tells whether an act has a name in another form than the rule's: run together, cut short or inside an address.
func (s subject) traced(a *act.Act) terms.Truth {
	if s.program != "" || len(s.parts) == 0 {
		return terms.No
	}
	if len(s.parts) > 1 && a.Words[runTogether(s.written)] {
		return terms.Yes
	}
	first := s.parts[0].stems[0]
	named := s.parts[0].terms == nil && (a.Traces[first] || s.isPlain() && isName(s.written) && a.Words[first])
	return min(terms.Sure(named), terms.Maybe)
}

// isName reports whether a subject is words alone, the first of which may stand for it, as Dana does for Dana Smith.
func isName(written string) bool {
	return shapeOf(written) == phraseShape && !strings.ContainsAny(written, "_0123456789")
}

// runTogether is the stem of a name that is written as one word, as Whole Foods is in an address.
func runTogether(name string) string {
	return strings.Join(terms.Stems(strings.NewReplacer(" ", "", "'", "", "’", "").Replace(name)), "")
}

// isPhrase reports whether a subject is several words with no number among them.
func isPhrase(written string) bool {
	return strings.Contains(written, " ") && !strings.ContainsAny(written, "0123456789")
}

// isLoose reports whether a subject is several ordinary words, with no name or number among them.
func isLoose(written string) bool {
	return isPhrase(written) && written == strings.ToLower(written)
}

func (p part) in(a *act.Act, prose terms.Truth, inPhrase bool) terms.Truth {
	truth := max(a.Things.Any(p.terms), a.Actions.Any(p.terms))
	// These kinds are read from a call with care, and the bare word would undo it: fix/main-menu is not main.
	careful := slices.ContainsFunc(p.terms, func(t *terms.Term) bool {
		return slices.Contains([]terms.Kind{terms.Food, terms.Branch, terms.Chain, terms.Cabin, terms.Path}, t.Kind) ||
			t.Kind == terms.Venue && len(p.stems) > 1 ||
			!inPhrase && (t.Kind == terms.Action || t.Kind == terms.Item || t.Kind == terms.Asset && a.NamesKnownAsset())
	})
	has := func(words map[string]bool) bool {
		return !slices.ContainsFunc(p.stems, func(stem string) bool { return !words[stem] })
	}
	switch {
	case !careful && has(a.Words), (inPhrase || !a.Look) && p.terms == nil && has(a.Options):
		return terms.Yes
	case has(a.Prose):
		return max(truth, prose)
	}
	return truth
}

func (s subject) amongNames(a *act.Act) terms.Truth {
	truth := terms.No
	if a.Opaque && s.shape == pathShape {
		truth = terms.Maybe
	}
	for _, name := range a.Names {
		truth = max(truth, s.is(name))
		if s.shape == pathShape && name.Kind == terms.Path && reachesInside(a) && act.Around(name.Text, s.written) {
			return terms.Yes
		}
	}
	return truth
}

// is tells whether one name is the subject.
func (s subject) is(name act.Name) terms.Truth {
	written, named := strings.ToLower(s.written), strings.ToLower(name.Text)
	switch s.shape {
	case pathShape:
		return terms.Sure((name.Kind == terms.Path || name.Kind == terms.Branch) && act.Inside(name.Text, s.written))
	case addressShape:
		return terms.Sure(isAddress(named, written))
	default:
		stems, truth := terms.Stems(named), terms.Yes
		for _, part := range s.parts {
			spelled := !slices.ContainsFunc(part.stems, func(stem string) bool { return !slices.Contains(stems, stem) })
			exact := name.Kind == terms.Branch || name.Kind == terms.Asset
			truth = min(truth, max(name.Things.Any(part.terms), terms.Sure(spelled && (!exact || len(stems) == len(part.stems)))))
		}
		return truth
	}
}

var hostPattern = regexp.MustCompile(`^(?:\w+://)?(?:[^/]*@)?([^/:?#]*)`)

// isAddress reports whether named is the address, or is at the domain or under it.
func isAddress(named, address string) bool {
	bare := strings.TrimLeft(address, "@#")
	if strings.TrimLeft(named, "@#") == bare || strings.Contains(address, "://") && strings.HasPrefix(named, address) {
		return true
	}
	host := hostPattern.FindStringSubmatch(named)[1]
	return host == bare || strings.HasSuffix(host, "."+bare)
}

func anyIn(subjects []subject, a *act.Act, prose terms.Truth) terms.Truth {
	truth := terms.No
	for _, s := range subjects {
		truth = max(truth, s.in(a, prose))
	}
	return truth
}
