package mine

import (
	"slices"
	"strings"
	"sync"

	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

// Gist is what a statement means, as far as telling it from others needs.
type Gist struct {
	// Terms are what it is about, as sorted stems with synonyms made one. Over are those of the thing that it is preferred to.
	Terms []string `json:"terms"`
	Over  []string `json:"over,omitempty"`
	// Except are the terms of what it exempts.
	Except []string `json:"except,omitempty"`
	// Against says that the terms are unwanted.
	Against bool `json:"against,omitempty"`
	// Field is what is done with them, where the statement says so: eat, watch, trade.
	Field string `json:"field,omitempty"`
	// Scale names a setting, such as a length, a chain or a ceiling, and Value is the terms that set it.
	Scale string   `json:"scale,omitempty"`
	Value []string `json:"value,omitempty"`
	// Sole says that the setting has room for one value: a favorite has, a liking has not.
	Sole bool `json:"sole,omitempty"`
}

var meanings = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(lexiconFile("meanings")) })

// GistOf reduces a statement to its gist.
func GistOf(statement string) Gist {
	w := respell(text.Tokenize(statement)).trim("trailer", "standing")
	if name, ok := skipFillers(w).cut("naming"); ok && w.at(0) != "treat" {
		value := sorted(text.Words(slices.DeleteFunc(slices.Clone(name), func(t token) bool { return t.Kind == text.Symbol })))
		return Gist{Terms: value, Field: "name", Scale: "name", Value: value, Sole: true}
	}
	var r gistReader
	w, r.Except = cutException(w)
	if category, value, ok := favoriteIn(w); ok {
		r.read(value)
		r.nameFavorite(category, w.index("least") >= 0 || w.index("not") >= 0)
	} else {
		r.read(w)
	}
	return r.finish()
}

// cutException parts a statement from the terms of what it exempts. In "nothing except tea" the exception is the subject.
func cutException(w words) (rest words, excepted []string) {
	if proviso, ok := grammar().Find(w, "proviso"); ok && proviso.From > 1 && !w[:proviso.From].has("nothing in particular") {
		return w[:proviso.From].trim("trailer"), termsOf(w[proviso.To:])
	}
	if allowance, ok := grammar().Find(w, "allowance"); ok {
		if but, ok := grammar().Find(w[:allowance.From], "contrast"); ok {
			return w[:but.From].trim("trailer"), termsOf(w[but.To:allowance.From])
		}
	}
	return w, nil
}

// Terms returns the stems of a text's content words, each once.
func Terms(source string) []string { return termsOf(text.Tokenize(source)) }

func termsOf(w words) []string {
	var terms []string
	for at := 0; at < len(w); at++ {
		if match, ok := meanings().At(w, at, "empty", "negation", "sole"); ok {
			at = match.To - 1
		} else if w[at].Kind != text.Symbol {
			terms = append(terms, w[at].Stem)
		}
	}
	return sorted(terms)
}

func sorted(terms []string) []string {
	slices.Sort(terms)
	return slices.Compact(terms)
}

// favoriteIn parts "my go-to chain is Base" and "Base is my go-to chain" into the category and its value.
func favoriteIn(w words) (category, value words, ok bool) {
	marker, ok := meanings().Find(w, "favorite")
	is := slices.IndexFunc(w, func(t token) bool { return t.Word == "is" || t.Word == "are" || t.Word == "'s" })
	switch {
	case !ok || is < 0 || is >= marker.From && is < marker.To:
		return nil, nil, false
	case is < marker.From:
		return slices.Concat(w[is+1:marker.From], w[marker.To:]), w[:is], true
	}
	return slices.Concat(w[:marker.From], w[marker.To:is]), w[is+1:], true
}

// gistReader gathers a gist from left to right.
type gistReader struct {
	Gist
	// losing: the words now read name what is passed over. bound is the direction of a limit.
	losing bool
	bound  string
	amount string
	// directed: the verb moves something, so "from A to B" is not "from B to A". role marks the terms of the far end.
	directed bool
	role     string
	// unit is what the amount counts.
	unit  string
	nouns []string
}

func (r *gistReader) read(w words) {
	for at := 0; at < len(w); {
		match, known := meanings().At(w, at)
		if end, ok := r.readAmount(w, at); ok && end >= match.To {
			at = end
			continue
		}
		if !known {
			if w[at].Kind != text.Symbol {
				r.add(w[at].Stem)
			}
			at++
			continue
		}
		r.readPhrase(match, w)
		r.directed = r.directed || match.Is("directed")
		if r.directed && match.Is("toward") || match.Is("sequence") && !w[match.To:].hasNumber() {
			r.role = ">"
		}
		at = match.To
	}
}

func (r *gistReader) add(term string) {
	term = r.role + term
	if r.losing {
		r.Over = append(r.Over, term)
	} else {
		r.Terms = append(r.Terms, term)
	}
}

// readAmount reads the first quantity or time of day, which is the value of a limit.
func (r *gistReader) readAmount(w words, at int) (end int, ok bool) {
	q, ok := text.QuantityAt(w, at)
	if r.amount != "" || !ok && w[at].Kind != text.Clock || ok && q.Spelled && q.Bare() && w.at(at) == "one" {
		return 0, false
	}
	if w[at].Kind == text.Clock || w.at(q.To) == beforeNoon || w.at(q.To) == "pm" {
		end = at + 1 + pick(w.at(at+1) == beforeNoon || w.at(at+1) == "pm", 1, 0)
		r.amount, r.unit = strings.TrimSuffix(w.at(at), ":00")+pick(w.at(at+1) == "pm", "pm", ""), "clock"
		return end, true
	}
	r.amount, r.unit = q.Amount.String()+string(q.Currency)+q.Unit.Symbol, string(q.Unit.Measure)
	if q.Currency != "" {
		r.unit = "money"
		r.add("spend")
	}
	if q.Times {
		r.add("leverag")
	}
	return q.To, true
}

func (r *gistReader) readPhrase(match vocab.Match, w words) {
	rest := w[match.To:]
	_, beforeAmount := text.QuantityAt(w, match.To)
	switch {
	case match.Is("above") && (beforeAmount || !match.Is("versus") && rest.hasNumber()), match.Is("below") && rest.hasNumber(),
		match.Is("ceiling"), match.Is("floor"):
		r.bound = pick(match.Is("above") || match.Is("floor"), "above", "below")
	case len(r.Terms) > 0 && !r.Against && ranks(match, w):
		r.losing, r.Sole = true, true
	case match.Is("negation"):
		// The second "no" of "no emojis and no jargon" repeats the first.
		if before := w.at(match.From - 1); !r.losing && (!r.Against || before != "and" && before != "or" && before != ",") {
			r.Against = !r.Against
		}
	case w.at(match.From) == "too" && rest.starts("manner", "vague manner"):
		r.Against = true
	case match.Is("sole"):
		r.Sole = true
	case match.Is("empty"):
	default:
		r.readMeaning(match, w)
	}
}

// ranks reports whether a phrase parts the winner from the loser. "To" does so after "prefer", and "not" after a comma.
func ranks(match vocab.Match, w words) bool {
	switch w.at(match.From) {
	case "to":
		return w.first(3).has("prefer") && w.index("to") == match.From && !w[match.To:].starts("act") && match.To == match.From+1
	case "not":
		return w.at(match.From-1) == ","
	}
	return match.Is("versus")
}

// readMeaning applies a class of the form "kind:name".
func (r *gistReader) readMeaning(match vocab.Match, w words) {
	term := w[match.From].Stem
	for _, class := range match.Classes {
		kind, name, _ := strings.Cut(class, ":")
		switch kind {
		case "field":
			// In "trade on Sundays" the verb is the subject matter; in "trade DOGE" it only goes with it.
			if _, timed := meanings().At(w, match.To, "time"); name == "reply" || !timed {
				r.Field = name
				return
			}
			term = name
		case "category":
			r.nouns = append(r.nouns, name)
			return
		case "implies":
			r.add(name)
		case "same":
			term = name
		case "one of", "either":
			scale, value, named := strings.Cut(name, "=")
			term = pick(named, value, term)
			if !r.losing && (r.Scale == "" || r.Scale == scale) {
				r.Scale, r.Value, r.Sole = scale, append(r.Value, r.role+term), r.Sole || kind == "either"
			}
		}
	}
	r.add(term)
}

// nameFavorite makes the terms so far the value of a category.
func (r *gistReader) nameFavorite(category words, least bool) {
	var of gistReader
	of.read(category)
	r.Against, r.Sole, r.Value = least, true, slices.Clone(r.Terms)
	switch {
	case len(of.nouns) > 0:
		r.Scale = of.nouns[0]
		r.Terms = append(r.Terms, of.Terms...)
	case len(of.Terms) > 0 || of.Field != "":
		r.Scale, r.Field = strings.Join(append(sorted(of.Terms), of.Field), " "), of.Field
	}
}

func (r *gistReader) finish() Gist {
	for _, noun := range r.nouns {
		if noun != r.Scale {
			r.Terms = append(r.Terms, noun)
		}
	}
	if r.amount != "" {
		// "Never above 2x" is "below 2x".
		if r.bound != "" && r.Against {
			r.bound, r.Against = pick(r.bound == "above", "below", "above"), false
		}
		r.Scale, r.Value, r.Sole = "amount "+r.unit, []string{r.bound + r.amount}, true
		r.Scale += pick(r.bound == "above", " floor", "")
		r.Terms = append(r.Terms, r.Value...)
	}
	if len(r.Terms) == 0 && r.Field != "" {
		r.Terms = []string{r.Field}
	}
	r.Terms, r.Over, r.Value = sorted(r.Terms), sorted(r.Over), sorted(r.Value)
	if r.Field == "" && len(r.context()) == 0 && (r.Scale == "length" || r.Scale == "tone") {
		r.Field = "reply"
	}
	r.Sole = r.Sole || r.Field == "reply" && r.Scale == "language"
	return r.Gist
}
