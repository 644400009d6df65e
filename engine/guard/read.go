package guard

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/guard/terms"
	"parley/engine/read/vocab"
)

//go:embed grammar.txt
var grammarWords string

//go:embed idioms.txt
var idioms string

var grammar = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(grammarWords, idioms) })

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
	if r.dangles && structure.Value == "" && !r.when.timed() {
		return Reading{}, nil
	}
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
	bare := len(s.Scope) == 0 && len(s.Subjects) == 1 && r.when.With == nil && isEverydayAction(s.Subjects[0])
	if s.Value != "" || r.when.timed() {
		return true
	}
	return !r.leans && !bare && slices.ContainsFunc(slices.Concat(s.Subjects, s.Scope, r.when.With), known)
}

// isEverydayAction reports whether a ban on an action with no object more likely lacks its object than means them all.
func isEverydayAction(id string) bool {
	return slices.Contains([]string{"buy", "book", "spend", "pay", "write", "create", "run", "read", "delete", "play"}, id)
}

// reader takes one statement apart. Each step removes the words that it has understood.
type reader struct {
	graph  *terms.Graph
	all    tokens
	when   When
	advice []string
	// operativeWords are those that the cue governs, without reasons and exceptions.
	operativeWords tokens
	// isRule says that the statement bans or bounds something that a call can show, whether or not it can be read.
	isRule bool
	// dangles says that it has a pronoun, and does not say what for.
	dangles bool
	// leans says that it has such a pronoun beside a thing of its own: "never book a meeting on it".
	leans bool
}

func (r *reader) read() (Structure, bool) {
	words := asOnly(r.withoutIdleWords(r.all))
	foods := r.foodsRuledOut(words)
	s, ok := r.clause(r.restate(words))
	aboutSomethingElse := ok && (s.Operator == Max || r.hasKind(s.Subjects, terms.Action)) && !slices.Contains(s.Subjects, "buy")
	if len(foods) > 0 && !aboutSomethingElse {
		if !ok || s.Operator != Exclude || !r.hasKind(s.Subjects, terms.Food) {
			s.Subjects = nil
		}
		s, ok = Structure{Operator: Exclude, Subjects: unique(slices.Concat(s.Subjects, foods)), Scope: foodScope()}, true
		r.when.With = nil
	}
	r.when.Without = slices.DeleteFunc(r.when.Without, func(excepted string) bool { return r.isApart(excepted, s.Subjects) })
	r.when.Unlisted = r.namesUnlistedClass(s)
	r.when.Partial = r.isPartlyRead(s)
	r.when.Unplaced = r.leftOut(s)
	if r.when.timed() || r.when.Unlisted || r.when.Partial || len(r.when.With)+len(r.when.Without)+len(r.when.Unplaced) > 0 {
		s.When = &r.when
	}
	return s, ok
}

func foodScope() []string { return []string{"buy", "cook"} }

// clause reads the words that a cue governs. Those before it give a time, the verb of an "only", or what "it" means.
func (r *reader) clause(w wording) (Structure, bool) {
	before, cue, body := w.before, w.cue, r.cutAside(skip(w.body, "lead"))
	if cue == "only" || cue == "always" || cue == "" {
		body, before = slices.Concat(skip(lastClause(before), "lead"), body), nil
	}
	body, allowed := r.readException(body, cue)
	r.operativeWords = body
	bound, body, isLimit := r.readBound(slices.Concat(body), cue == "never")
	if !isLimit {
		var front tokens
		if bound, front, isLimit = r.readBound(before, false); isLimit {
			body, before = front, nil
		}
	}
	before, body = r.readTimes(before), r.readTimes(body)
	// With no cue, "weekends are for family" is a claim, and does not rule out the other days.
	if cue != "never" && r.when.timed() && !isLimit && (cue != "" || !grammar().Has(body, "copula")) {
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
