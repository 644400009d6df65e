package guard

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed grammar.txt
var grammarWords string

var grammar = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(grammarWords) })

// longestStatement is the most bytes of a statement that is read as a rule.
const longestStatement = 2000

// Reading is what a statement gives the guard.
type Reading struct {
	// Structure is nil for a statement that is only advice to the model.
	Structure *Structure
	// Advice quotes an exception or a condition that the structure does not hold, and that is therefore not enforced.
	Advice string
	// Definite says that the whole rule was read, and has a number, a time, or a thing or an action that the guard knows.
	Definite bool
}

// Read finds the rule in a statement. It fails only if the user's vocabulary does.
func (v *Vocabulary) Read(statement string) (Reading, error) {
	graph, err := v.graph()
	if err != nil || len(statement) > longestStatement {
		return Reading{}, err
	}
	r := &reader{graph: graph, all: tokensOf(statement)}
	structure, ok := r.read()
	whole := ok && structure.Validate() == nil
	if !whole {
		if structure, ok = r.precaution(); !ok || structure.Validate() != nil {
			return Reading{}, nil
		}
		r.advice = []string{strings.TrimRight(statement, ".! ")}
	}
	return Reading{Structure: &structure, Advice: strings.Join(r.advice, "; "), Definite: whole && r.isDefinite(structure)}, nil
}

func (r *reader) isDefinite(s Structure) bool {
	known := func(written string) bool { return !resolve(r.graph, written).isPlain() }
	return s.Value != "" || r.when.timed() || slices.ContainsFunc(slices.Concat(s.Subjects, s.Scope, r.when.With), known)
}

type tokens = []text.Token

// reader takes one statement apart. Each step removes the words that it has understood.
type reader struct {
	graph  *terms.Graph
	all    tokens
	when   When
	advice []string
	// isRule says that the statement bans or bounds something that a call can show, whether or not it can be read.
	isRule bool
}

// tokensOf cuts a statement into tokens, keeping a path, an address or a flag in one piece.
func tokensOf(statement string) tokens {
	var out tokens
	all := text.Tokenize(statement)
	for from := 0; from < len(all); {
		to := from + 1
		for to < len(all) && (all[to].Glued || all[to].Hyphen) {
			to++
		}
		field := all[from:to]
		written := text.Quote(statement, field)
		literal := strings.TrimRight(strings.TrimLeft(written, "`'\"“‘("), "`'\"”’).,;:!?")
		if start := field[0].Start + strings.Index(written, literal); isLiteral(literal) {
			end := start + len(literal)
			out = append(out, text.Token{Kind: text.Word, Text: literal, Word: literal, Stem: literal, Start: start, End: end})
			field = slices.DeleteFunc(slices.Clone(field), func(t text.Token) bool { return t.Start < end })
		}
		out, from = append(out, field...), to
	}
	return slices.DeleteFunc(out, func(t text.Token) bool {
		return t.Word == "'s" || t.Kind == text.Symbol && strings.ContainsAny(t.Text, "`'\"“”‘’")
	})
}

func isFlag(word string) bool { return commandPattern.MatchString("a " + word) }

func isLiteral(word string) bool {
	lower := strings.ToLower(word)
	if slices.Contains([]string{"and/or", "w/o", "e.g", "i.e", "u.s", "pump.fun"}, lower) || strings.HasSuffix(lower, ".m") ||
		word == "/" || strings.ContainsAny(word[:min(1, len(word))], "$€£0123456789") {
		return false
	}
	// Two bare words with a slash are a choice, as in DOGE/SHIB.
	choice := strings.Count(word, "/") == 1 && !strings.ContainsAny(word, ".*~_") && word[0] != '/' && !strings.HasSuffix(word, "/") &&
		(word != lower || !slices.Contains([]string{"src", "origin", "release", "config", "docs", "lib", "app", "db"},
			strings.Split(word, "/")[0]))
	return isFlag(word) || shapeOf(word) != phraseShape && !choice || strings.Contains(strings.Trim(word, "_"), "_")
}

func (r *reader) read() (Structure, bool) {
	words := without(r.all, grammar().All(r.all, "emphasis"))
	foods := r.foodsRuledOut(words)
	before, cue, body := splitAtCue(r.activeVoice(words))
	if ask, ok := grammar().Find(words, "ask_first"); ok && cue != "never" {
		before, cue, body, r.when.Without = nil, "never", words[ask.To:], []string{approval}
	}
	s, ok := r.clause(before, cue, body)
	aboutSomethingElse := ok && (s.Operator == Max || r.hasKind(s.Subjects, terms.Action)) && !slices.Contains(s.Subjects, "buy")
	if len(foods) > 0 && !aboutSomethingElse {
		if !ok || s.Operator != Exclude || !r.hasKind(s.Subjects, terms.Food) {
			s.Subjects = nil
		}
		s, ok = Structure{Operator: Exclude, Subjects: unique(slices.Concat(s.Subjects, foods)), Scope: foodScope()}, true
		r.when.With = nil
	}
	r.when.Unlisted = r.namesUnlistedClass(s)
	if r.when.timed() || r.when.Unlisted || len(r.when.With)+len(r.when.Without) > 0 {
		s.When = &r.when
	}
	return s, ok
}

// activeVoice turns "backups must never be deleted" into "never deleted backups", whose verb has the same stem.
func (r *reader) activeVoice(words tokens) tokens {
	passive, ok := grammar().Find(words, "passive")
	if _, length := r.verbAt(words[passive.To:], false); ok && length > 0 {
		end := passive.To + length
		return slices.Concat(tokensOf("never"), words[passive.To:end], words[:passive.From], words[end:])
	}
	return words
}

func foodScope() []string { return []string{"buy", "cook"} }

// splitAtCue finds the word that makes the statement a rule, and returns the words before it and those that it governs.
func splitAtCue(words tokens) (before tokens, cue string, body tokens) {
	matches := slices.DeleteFunc(grammar().All(words, "never", "banned", "only", "always", "boycott"), func(m vocab.Match) bool {
		if words[m.From].Word == "alone" {
			return !slices.Contains(stemsOf(words[:m.From]), text.Stem("leave"))
		}
		// These words ban only at the start: "stop buying gold", but not "a stop loss".
		return m.From > 0 && slices.Contains([]string{"stop", "quit", "ban", "block", "zero", "reject", "decline"}, words[m.From].Word)
	})
	// What comes before "so" is the reason: "I don't work weekends, so never book them".
	if at := slices.IndexFunc(matches, func(m vocab.Match) bool { return followsSo(words[:m.From]) }); at > 0 {
		matches = matches[at:]
	}
	for _, class := range []string{"banned", "boycott", "never", "only", "always"} {
		at := slices.IndexFunc(matches, func(m vocab.Match) bool { return m.Is(class) })
		if at < 0 {
			continue
		}
		match := matches[at]
		switch {
		case class == "never" && matches[0].Is("only"):
			return words[:matches[0].From], "only", beforeContrast(words[matches[0].To:])
		case class == "boycott":
			return nil, "never", beforeBan(words[match.To:])
		case class == "banned" && text.WordAt(words, match.To) == "to":
			class = "never"
		case class == "banned" && match.Is("read_only"):
			return nil, "never", slices.Concat(tokensOf("change"), words[:match.From])
		case class == "banned":
			return nil, "never", words[:match.From]
		}
		return words[:match.From], class, words[match.To:]
	}
	if free, ok := grammar().Find(words, "free"); ok && free.To == len(words) { // "Fridays are meeting-free"
		isCopula := func(t text.Token) bool { return t.Word == "are" || t.Word == "is" }
		return nil, "never", slices.DeleteFunc(slices.Clone(words[:free.From]), isCopula)
	}
	return nil, "", words
}

// beforeContrast leaves out what an "only" is set against: "only index funds, never single stocks".
func beforeContrast(words tokens) tokens {
	if allowed := beforeBan(words); len(allowed) > 1 && allowed[len(allowed)-1].Text == "," {
		return allowed[:len(allowed)-1]
	}
	return words
}

func followsSo(words tokens) bool {
	at := slices.IndexFunc(words, func(t text.Token) bool { return t.Word == "so" })
	return at >= 0 && len(skip(words[at+1:], "lead")) == 0
}

// clause reads the words that a cue governs. Those before it give a time, the verb of an "only", or what "it" means.
func (r *reader) clause(before tokens, cue string, body tokens) (Structure, bool) {
	body = r.cutAside(skip(body, "lead"))
	if cue == "only" || cue == "always" || cue == "" {
		body, before = slices.Concat(skip(lastClause(before), "lead"), body), nil
	}
	body, allowed := r.readException(body, cue)
	bound, body, isLimit := r.readBound(slices.Concat(body), cue == "never")
	if !isLimit {
		var front tokens
		if bound, front, isLimit = r.readBound(before, false); isLimit {
			body, before = front, nil
		}
	}
	before, body = r.readTimes(before), r.readTimes(body)
	if cue != "never" && r.when.timed() && !isLimit {
		r.when, cue = r.when.opposite(), "never"
	}
	p := r.predicate(body)
	meansTheTime := r.when.timed() && len(p.scope) > 0 && !slices.Contains(p.scope, "buy")
	if len(p.objects) == 0 && (p.refersBack && !meansTheTime || p.verb == nil || isLimit) {
		p.objects = r.predicate(skip(before, "lead")).known(r)
	}
	r.isRule = !p.manner && (cue == "never" || cue == "only" || cue == "" && !grammar().Has(body, "manner"))
	if isLimit {
		r.isRule = !bound.countsWords()
	}
	dangles := p.refersBack && len(p.objects) == 0 && !r.when.timed() && !r.isSpecific(p.scope)
	switch {
	case isLimit:
		return r.limit(bound, p)
	case p.manner, dangles, hasMeasuredQuantity(body):
		return Structure{}, false
	case allowed != nil:
		return r.only(p, allowed)
	case cue == "only":
		return r.only(p, nil)
	case cue == "always":
		return r.required(p)
	}
	s := r.exclusion(p)
	return s, cue == "never" && (len(s.Subjects) > 0 || len(s.Scope) > 0 && (r.when.timed() || coversMarkets(s.Scope)))
}

func (r *reader) mentions(words tokens, item string) bool {
	return slices.ContainsFunc(r.graph.All(stemsOf(words), terms.Item), func(m terms.Match) bool {
		return slices.Contains(m.Terms, r.graph.Get(terms.Item, item))
	})
}

func (r *reader) hasKind(subjects []string, kind terms.Kind) bool {
	return slices.ContainsFunc(subjects, func(s string) bool { return resolve(r.graph, s).term(kind) != nil })
}

func stemsOf(words tokens) []string {
	stems := make([]string, len(words))
	for i, token := range words {
		stems[i] = terms.Stem(token)
	}
	return stems
}

// skip drops the phrases of the classes, and any marks, from the front of words.
func skip(words tokens, classes ...string) tokens {
	for len(words) > 0 {
		match, ok := grammar().At(words, 0, classes...)
		if !ok && words[0].Text != "," && words[0].Text != ":" || words[0].Word == "be" {
			break
		}
		words = words[max(match.To, 1):]
	}
	return words
}

func without(words tokens, matches []vocab.Match) tokens {
	words = slices.Clone(words)
	for _, match := range slices.Backward(matches) {
		words = slices.Delete(words, match.From, match.To)
	}
	return words
}

func lastClause(words tokens) tokens {
	if last := len(words) - 1; last >= 0 && words[last].Text == "," {
		words = words[:last]
	}
	for i, token := range slices.Backward(words) {
		if token.Kind == text.Symbol && strings.ContainsAny(token.Text, ",.;:") || token.Word == "so" {
			return words[i+1:]
		}
	}
	return words
}

func unique(items []string) (kept []string) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
