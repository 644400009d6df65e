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
		clock, isClock := text.ClockAt(words, q.From)
		isHour := isClock && !clock.Bare && clock.To >= q.To && q.Currency == "" && !q.Times
		if until, ok := text.ClockAt(words, q.From+2); ok && isClock && !until.Bare && text.WordAt(words, q.From+1) == "-" {
			break // "over 12-1pm" is a span of hours
		}
		at := slices.IndexFunc(comparisons, func(m vocab.Match) bool { return compares(m, q, len(words)) })
		if at < 0 || isHour {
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

// compares reports whether a word of comparison applies to a quantity. One such as "max" may stand apart from it.
func compares(m vocab.Match, q text.Quantity, end int) bool {
	loose := m.Is("at_most") || m.Is("at_least")
	switch {
	case m.To == q.From:
		return true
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
	var named []*terms.Term
	var things, plain []string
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
	if measure == "amount" && r.isAboutTrades() && (len(s.Scope) == 0 || s.Scope[0] == "spend") {
		s.Scope = []string{"buy", "swap"}
	}
	return r.settleScope(s, p), measure != "" && !b.countsWords()
}

// apartFromActions cuts an action from the end of an object: the "transfer" of "250 USDT per transfer".
func (r *reader) apartFromActions(objects []object) (cut []object) {
	for _, o := range objects {
		if last := len(o.words) - 1; last > 0 && r.isActionAt(o.words[last:]) && r.graph.Ticker(o.words[last-1].Text) != nil {
			cut = append(cut, object{words: o.words[:last]})
			o.words = o.words[last:]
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

// paysForOne reports whether a sum is the price of one unit: "$60,000 for a bitcoin", "$200 per share".
func paysForOne(words tokens) bool { return grammar().Has(words, "for one") }

// smallestSum is the least bare number in a limit on buying that is taken for money, and not for a count.
const smallestSum = 100

// measureOf returns the id of what a bound measures, from its unit and from the measures that the sentence names.
func (r *reader) measureOf(b bound, s Structure, named []*terms.Term, things []string) string {
	if len(named) == 0 {
		// The measure may be the subject of the sentence: "slippage must never exceed 1%".
		for _, match := range r.graph.All(stemsOf(partHolding(r.all, b.quantityAt)), terms.Measure) {
			named = append(named, match.Terms...)
		}
	}
	first := func(ids ...string) string {
		for _, term := range named {
			if slices.Contains(ids, term.ID) {
				return term.ID
			}
		}
		return ""
	}
	q := b.quantity
	namesALevel := slices.Contains([]string{"above", "below", "under"}, b.word) && len(s.Scope) == 1
	priced := r.hasKind(things, terms.Asset) && (paysForOne(r.all) || namesALevel) || namesALevel && s.Scope[0] == "sell" && s.Operator == Min
	switch {
	case q.Times:
		return "leverage"
	case q.Currency != "" && b.nightly:
		return "nightly_price"
	case q.Currency != "" && first("gas", "fee", "tip_size", "shipping") != "":
		return first("gas", "fee", "tip_size", "shipping")
	case q.Bare() && priced && len(r.namesIn(b.counted)) == 0, q.Currency != "" && (priced || first("quantity") != "" && r.hasKind(things, terms.Asset)):
		return "unit_price"
	case q.Currency != "":
		return "amount"
	case q.Unit.Symbol == "%" && first("slippage", "tip_size", "discount", "fee") != "":
		return first("slippage", "tip_size", "discount", "fee")
	case q.Unit.Symbol == "%" && (first("portfolio_share") != "" || grammar().Has(r.all, "acquire")):
		return "portfolio_share"
	case q.Unit.Measure == "time":
		return "duration"
	case len(named) > 0:
		return named[0].ID
	case r.hasKind(things, terms.Asset):
		return "quantity"
	case q.Bare() && len(things) == 0 && q.Amount.IntPart() >= smallestSum && r.isAboutTrades():
		return "amount"
	case q.Bare() && len(things) == 0 && slices.ContainsFunc(s.Scope, func(id string) bool {
		return id == "spend" || id == "transfer" || id == "pay" || id == "buy" && q.Amount.IntPart() >= smallestSum
	}):
		return "amount"
	}
	return ""
}
