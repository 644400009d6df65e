package guard

import (
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

// predicate is the verbs of a rule and what they apply to.
type predicate struct {
	// scope holds the actions that the verbs stand for. A verb such as "use" stands for any, and adds none.
	scope []string
	// verb is the first verb as it was typed.
	verb    tokens
	objects []object
	// manner says that the rule is about how to talk or think, and refersBack that its object is "it" or "them".
	manner, refersBack bool
}

// object is one thing that a rule names. Things in one group are alternatives: "DOGE or PEPE" is one group, and
// "on Solana" after it another.
type object struct {
	words       tokens
	preposition string
	group       int
}

func (r *reader) predicate(body tokens) (p predicate) {
	body = skip(body, "lead")
	if text.WordAt(body, 0) == "direct" && r.isActionAt(body[1:]) { // a direct commit is no nonstop flight
		body = body[1:]
	}
	for len(body) > 0 {
		scope, length := r.verbAt(body, p.verb == nil)
		if length == 0 {
			break
		}
		if p.verb == nil {
			p.verb = body[:length]
		}
		if body[0].Stem == "add" && startsWith(body[1:], "separator") { // "add or remove"
			scope = []string{"create"}
		}
		p.scope, body = append(p.scope, scope...), body[length:]
		next := skip(body, "separator", "lead")
		if _, length := r.verbAt(next, false); length > 0 && (len(next) < len(body) || len(p.scope) == 0 && r.isActionAt(next)) {
			body = next
		} else {
			break
		}
	}
	if more, at := r.lastVerb(body); at > 0 && len(p.scope) > 0 {
		p.scope, body = append(p.scope, more...), body[:at]
	}
	p.scope, p.objects = unique(p.scope), r.objects(body)
	p.refersBack = grammar().Has(body, "pronoun") || p.verb != nil && text.WordAt(body, len(body)-1) == "any"
	p.manner = r.isManner(p, body)
	return p
}

// lastVerb reads an ending such as "or swap into it", and returns its actions and where it begins, or 0.
func (r *reader) lastVerb(body tokens) (scope []string, at int) {
	for at, word := range slices.Backward(body) {
		if word.Word != "or" {
			continue
		}
		scope, length := r.verbAt(body[at+1:], false)
		rest := skip(body[at+1+length:], "preposition")
		if len(scope) > 0 && len(rest) == 1 && startsWith(rest, "stand-in") {
			return scope, at
		}
	}
	return nil, 0
}

// isManner reports whether a rule is about how to talk, write or think.
func (r *reader) isManner(p predicate, rest tokens) bool {
	words := slices.Concat(p.verb, rest)
	match, found := grammar().Find(words, "manner")
	if !found || slices.Contains(p.scope, "share") {
		return false
	}
	if match.From == 0 && (len(p.verb) > 0 || words[0].Word == "be") {
		return words[0].Stem != "respond"
	}
	wordy := len(p.scope) == 0 || p.scope[0] == "write" || p.scope[0] == "send" || r.isUnknownAction(p.scope[0])
	return wordy && len(p.known(r)) == 0
}

func (r *reader) isActionAt(words tokens) bool {
	match, ok := r.graph.At(stemsOf(words), 0)
	return ok && terms.First(match.Terms, terms.Action) != nil && terms.First(match.Terms, terms.Item) == nil && !r.isCommand(words) &&
		(match.To == len(words) || grammar().Has(words[match.To:match.To+1], "preposition"))
}

// verbAt reads the verb that words begin with, as the actions that it stands for and its length.
func (r *reader) verbAt(words tokens, first bool) (scope []string, length int) {
	if len(words) == 0 || r.isCommand(words) {
		return nil, 0
	}
	general, isGeneral := grammar().At(words, 0, "any_verb", "acquire", "consume", "access")
	match, isTerm := r.termAt(words, 0)
	action := terms.First(match.Terms, terms.Action)
	// A thing's name before an article is a verb: "never water the cactus".
	if first && action == nil && !isGeneral && len(words) > 2 && grammar().Has(words[1:2], "article") && r.isUnknownVerb(words) {
		return []string{words[0].Word}, 1
	}
	if isTerm && match.To > general.To && action == nil || isTerm && !isGeneral && action != nil && r.isNoun(words, match) {
		return nil, 0
	}
	switch {
	case isGeneral && general.To >= match.To && general.Is("acquire"):
		return []string{"buy", "swap"}, general.To
	case isGeneral && general.To >= match.To && general.Is("consume"):
		return foodScope(), general.To
	case words[0].Stem == "access":
		return []string{"read", "write"}, 1
	case isGeneral && general.To >= match.To && general.Is("access") && !general.Is("any_verb"):
		return []string{"read"}, general.To
	case isGeneral && general.To >= match.To:
		return nil, general.To
	case action != nil:
		return []string{action.ID}, match.To
	case first && r.isUnknownVerb(words):
		return []string{words[0].Word}, 1
	}
	return nil, 0
}

// isNoun reports whether a word that can be an action is a thing here: "no emails after six".
func (r *reader) isNoun(words tokens, match terms.Match) bool {
	return terms.First(match.Terms, terms.Item) != nil && strings.HasSuffix(words[match.To-1].Word, "s")
}

// isUnknownVerb reports whether the first word stands where a verb must: after "never" or "not", and before an object.
func (r *reader) isUnknownVerb(words tokens) bool {
	at := slices.IndexFunc(r.all, func(t text.Token) bool { return t.Start == words[0].Start })
	leading := skipBack(r.all[:max(at, 0)])
	afterCue := slices.Contains([]string{"never", "not", "only", "always"}, text.WordAt(leading, len(leading)-1))
	// A restated rule may have no verb.
	moved := at > 0 && r.all[at-1].Start < 0 && !isParticiple(words[0]) && !strings.HasSuffix(words[0].Word, "ing")
	return afterCue && !moved && words[0].Kind == text.Word && !words[0].Capital() && !isLiteral(words[0].Text) &&
		!grammar().Has(words[:1], "filler", "preposition", "above", "below") && r.graph.Ticker(words[0].Text) == nil
}

func skipBack(words tokens) tokens {
	for len(words) > 0 && (words[len(words)-1].Word == "ever" || words[len(words)-1].Text == ",") {
		words = words[:len(words)-1]
	}
	return words
}

// isCommand reports whether words begin with a command line: a known program with its subcommand, or any with a flag.
func (r *reader) isCommand(words tokens) bool {
	if len(words) < 2 {
		return false
	}
	if isFlag(words[1].Text) {
		isVerb := words[0].Word == "pass" || r.graph.Exactly(stemsOf(words[:1]), terms.Action) != nil && !r.graph.IsProgram(words[0].Word)
		return !isVerb && !isFlag(words[0].Text) && !grammar().Has(words[:1], "any_verb", "preposition", "filler")
	}
	joins := grammar().Has(words[:2], "any_verb", "preposition", "separator", "filler") &&
		(!startsWith(words[1:], "subcommand") || startsWith(words, "any_verb"))
	return r.graph.IsProgram(words[0].Word) && r.graph.Exactly(stemsOf(words[:1]), terms.Action, terms.Item) == nil &&
		!joins && words[1].Kind != text.Symbol
}

// longestSpelling is the most words in which a term is looked for.
const longestSpelling = 6

// termAt finds the term at words[i]. A ticker counts in capitals, or in any case if no other term is spelled so.
func (r *reader) termAt(words tokens, i int) (terms.Match, bool) {
	if i >= len(words) || words[i].Kind == text.Number && i+1 == len(words) {
		return terms.Match{}, false
	}
	match, ok := r.graph.At(stemsOf(words[i:min(len(words), i+longestSpelling)]), 0)
	if ok {
		match.From, match.To = i, i+match.To
	}
	if i+2 < len(words) && grammar().Has(words[i+1:i+2], "article") {
		// An action is spelled without the article after its verb: "skip the hooks".
		bare, found := r.graph.At(stemsOf(slices.Concat(words[:i+1], words[i+2:])), i, terms.Action)
		if found && bare.To > i+1 {
			return terms.Match{From: i, To: bare.To + 1, Terms: bare.Terms}, true
		}
	}
	written := words[i].Text
	if assets := r.graph.Ticker(written); assets != nil && match.To <= i+1 && len(written) > 1 && written == strings.ToUpper(written) {
		return terms.Match{From: i, To: i + 1, Terms: slices.Concat(assets, match.Terms)}, true
	} else if assets != nil && match.To <= i+1 && len(written) > 2 && r.isAboutMarkets() &&
		!grammar().Has(words[i:i+1], "preposition", "filler") {
		return terms.Match{From: i, To: i + 1, Terms: slices.Concat(match.Terms, assets)}, true
	}
	return match, ok
}

// isAboutMarkets reports whether the statement speaks of trading, where "apple" is a stock and "cake" a coin.
func (r *reader) isAboutMarkets() bool {
	if grammar().Has(r.all, "companies") && slices.Contains(stemsOf(r.all), "buy") && !slices.Contains(stemsOf(r.all), "from") {
		return true // to buy a company is to buy its shares
	}
	return grammar().Has(r.all, "acquire") || slices.ContainsFunc(r.graph.All(stemsOf(r.all)), func(m terms.Match) bool {
		return slices.ContainsFunc(m.Terms, func(t *terms.Term) bool {
			return slices.Contains([]string{"short", "swap", "stake", "sell", "stock", "quantity", "crypto", "etf"}, t.ID) ||
				strings.HasSuffix(t.ID, "_stock") && m.To-m.From > 1
		})
	})
}

// objects cuts words at prepositions into groups, and at "or" and commas into alternatives.
func (r *reader) objects(words tokens) (objects []object) {
	current := object{}
	// alternative is set between an "or" and its object, where a preposition starts no new group.
	alternative := false
	flush := func() {
		if len(current.words) > 0 {
			objects, alternative = append(objects, current), false
		}
		current.words = nil
	}
	for i := 0; i < len(words); {
		term, isTerm := r.termAt(words, i)
		match, isGrammar := grammar().At(words, i, "separator", "preposition", "filler", "pronoun", "any_verb", "consume", "acquire")
		to := max(i+1, match.To)
		parts := match.Is("separator") || match.Is("preposition") || match.Is("filler") || words[i].Kind == text.Symbol
		switch {
		case isTerm && (term.To > to || !isGrammar), r.isCommand(current.words) && !parts:
			to = max(term.To, i+1)
			current.words = slices.Concat(current.words, words[i:to])
		case match.Is("preposition"), words[i].Word == "like", words[i].Word == "such":
			if flush(); len(objects) > 0 && objects[len(objects)-1].group == current.group && match.Is("preposition") && !alternative {
				current.group++
			}
			current.preposition = words[i].Word
		case match.Is("separator"), words[i].Text == ",":
			flush()
			alternative = true
		case !isGrammar && words[i].Kind != text.Symbol, len(current.words) < 2 && r.isCommand(slices.Concat(current.words, words[i:])):
			current.words = append(current.words, words[i])
		}
		i = to
	}
	flush()
	return objects
}

// known returns the objects that are more than a guess: terms, paths, addresses and proper names.
func (p predicate) known(r *reader) []object {
	return slices.DeleteFunc(slices.Clone(p.objects), func(o object) bool {
		if slices.ContainsFunc(o.words, func(t text.Token) bool { return isLiteral(t.Text) }) || isProper(o.words[0]) {
			return false
		}
		return resolve(r.graph, r.subjectOf(o)).hasUnknownWord()
	})
}

// isOpen reports whether the predicate names nothing in particular: "never trade anything", "never use any chain".
func (p predicate) isOpen(r *reader) bool {
	return !slices.ContainsFunc(p.objects, func(o object) bool {
		return !slices.Contains([]string{"", "file", "branch", "mail", "flight", "people"}, r.subjectOf(o))
	})
}
