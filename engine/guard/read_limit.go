package guard

import (
	"encoding/json"
	"slices"

	"github.com/shopspring/decimal"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// bound is a comparison with a quantity: "more than $500".
type bound struct {
	operator Operator
	quantity text.Quantity
	// word is the first word of the comparison, and counted the words after the quantity.
	word    string
	counted tokens
	nightly bool
	// quantityAt is where the quantity is in the statement.
	quantityAt int
}

// countsWords reports whether the bound is on an answer's length, which no call shows.
func (b bound) countsWords() bool { return grammar().Has(b.counted[:min(1, len(b.counted))], "manner") }

// readBound takes a comparison out of words. After "never", "more than" is a maximum; alone, it is a minimum.
func (r *reader) readBound(words tokens, denied bool) (b bound, rest tokens, ok bool) {
	comparisons := grammar().All(words, "above", "below", "at_most", "at_least", "or_more")
	for _, q := range text.Quantities(words) {
		_, isClock := text.ClockAt(words, q.From)
		if until, ok := text.ClockAt(words, q.From+2); ok && isClock && !until.Bare && text.WordAt(words, q.From+1) == "-" {
			break // "over 12-1pm" is a span of hours
		}
		at := slices.IndexFunc(comparisons, func(m vocab.Match) bool { return m.To == q.From })
		if at < 0 {
			at = slices.IndexFunc(comparisons, func(m vocab.Match) bool { return compares(m, q, len(words)) })
		}
		if at < 0 || isHour(words, q) {
			continue
		}
		comparison := comparisons[at]
		b = bound{operator: Min, quantity: q, word: words[comparison.From].Word, counted: words[q.To:], quantityAt: words[q.From].Start}
		upward := comparison.Is("above") || comparison.Is("or_more")
		if comparison.Is("at_most") || upward && denied || comparison.Is("below") && !denied {
			b.operator = Max
		}
		if comparison.Is("or_more") && denied {
			b.quantity.Amount = q.Amount.Sub(decimal.New(1, -2))
		}
		taken := []vocab.Match{comparison, {From: q.From, To: q.To}}
		slices.SortFunc(taken, func(a, b vocab.Match) int { return a.From - b.From })
		rest = without(words, taken)
		asides := grammar().All(rest, "period", "nightly", "at_most")
		for _, aside := range asides {
			b.nightly = b.nightly || aside.Is("nightly")
			if aside.Is("period") {
				r.advice = append(r.advice, "the total "+typed(rest[aside.From:aside.To])+"; each call is checked alone")
			}
		}
		return b, without(rest, asides), true
	}
	return b, words, false
}

// compares reports whether a word such as "max" applies to a quantity that does not follow it.
func compares(m vocab.Match, q text.Quantity, end int) bool {
	loose := m.Is("at_most") || m.Is("at_least")
	switch {
	case q.Spelled:
		return false
	case m.To < q.From, m.To == end && m.From > q.To+2:
		return loose
	}
	return m.From >= q.To && m.From <= q.To+2 && (loose || m.Is("or_more"))
}

// limit makes a maximum or a minimum of a bound and the rest of its sentence.
func (r *reader) limit(b bound, p predicate) (Structure, bool) {
	q := b.quantity
	s := Structure{Operator: b.operator, Value: json.Number(q.Amount.String()), Unit: q.Unit.Symbol, Scope: p.scope}
	if q.Times {
		s.Unit = "x"
	} else if q.Currency != "" {
		s.Unit = string(q.Currency)
	}
	named, things, plain := r.sortObjects(p, &s)
	// A trade is sized in what pays for it, so a sum in a dollar coin is one in dollars.
	if len(things) == 1 && q.Bare() && r.isClassOf("dollar_coin", things[0]) && !slices.Contains(s.Scope, "transfer") && r.isAboutMarkets() {
		b.quantity.Currency, s.Unit, things = "USD", "USD", nil
	}
	measure := r.measureOf(b, s, named, things)
	if measure == "" && len(plain) > 0 {
		measure, plain = plain[0], nil
	}
	if measure == "" && len(things) > 0 {
		measure, things = things[0], things[1:]
	}
	if measure == "leverage" { // whatever has leverage is a derivative or on margin, and no person has any
		things = slices.DeleteFunc(things, func(thing string) bool {
			return slices.Contains([]string{"perp", "future", "margin"}, thing) || r.hasKind([]string{thing}, terms.Role)
		})
	}
	// A ticker after the number says what is counted: two ETH. "On lunch" is too loose to look for in a call.
	s.Subjects, r.when.With = []string{measure}, things
	if len(things) == 0 && len(plain) > 0 && (measure == "amount" || measure == "duration") {
		r.when.With = r.narrowing(plain)
	}
	if measure == "people" && slices.Contains(things, "meeting") {
		s.Scope = nil // to invite someone is a booking to one tool and a message to another
	}
	inAnyAction := slices.Contains([]string{"leverage", "slippage", "tip_size", "temperature", "gas", "discount", "replicas"}, measure)
	if inAnyAction || slices.ContainsFunc(s.Scope, r.isUnknownAction) {
		s.Scope = nil
	}
	if measure == "amount" && r.isAboutTrades() && (len(s.Scope) == 0 || s.Scope[0] == "spend" || s.Scope[0] == "buy") {
		s.Scope = []string{"buy", "swap"}
	}
	return r.settleScope(s, p), measure != "" && !b.countsWords()
}

// sortObjects parts what a limit names into measures, known things and plain words. An action may become its scope.
func (r *reader) sortObjects(p predicate, s *Structure) (named []*terms.Term, things, plain []string) {
	for _, o := range slices.Concat([]object{{words: p.verb}}, r.apartFromActions(p.objects)) {
		measures := r.graph.All(stemsOf(o.words), terms.Measure)
		for _, match := range slices.Backward(measures) {
			named, o.words = append(named, match.Terms...), slices.Delete(slices.Clone(o.words), match.From, match.To)
		}
		if len(o.words) == 0 || len(p.verb) > 0 && o.words[0].Start == p.verb[0].Start {
			continue
		}
		subject := resolve(r.graph, r.subjectOf(o))
		switch action := subject.term(terms.Action); {
		case action != nil && subject.term(terms.Item) == nil && len(s.Scope) == 0:
			s.Scope = []string{action.ID}
		case action != nil, grammar().Has(o.words, "sort", "money"), subject.written == "", subject.written == "client":
		case subject.isPlain() && !o.words[0].Capital():
			plain = append(plain, subject.written)
		default:
			things = append(things, subject.written)
		}
	}
	return named, things, plain
}

// apartFromActions cuts an action from a ticker beside it, as in what "a swap over 250 USDT" leaves without its bound.
func (r *reader) apartFromActions(objects []object) (cut []object) {
	for _, o := range objects {
		isPair := func(action, ticker int) bool {
			return r.isActionAt(o.words[action:action+1]) && r.graph.Ticker(o.words[ticker].Text) != nil
		}
		if len(o.words) == 2 && (isPair(0, 1) || isPair(1, 0)) {
			cut = append(cut, object{words: o.words[:1]})
			o.words = o.words[1:]
		}
		cut = append(cut, o)
	}
	return cut
}

func (r *reader) isAboutTrades() bool {
	return grammar().Has(r.all, "acquire") || slices.Contains(stemsOf(r.all), "position")
}

// narrowing returns the plain words that a limit on money is for. Meals are left out, since an order seldom says that
// it is lunch; the limit then holds for every purchase, and the advice says so.
func (r *reader) narrowing(plain []string) []string {
	if meal, ok := grammar().Find(r.all, "meal"); ok {
		r.advice = append(r.advice, "only for "+r.all[meal.From].Word)
		return nil
	}
	return plain
}
