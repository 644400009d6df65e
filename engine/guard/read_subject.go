package guard

import (
	"path"
	"slices"
	"strings"

	"parley/engine/guard/terms"
	"parley/engine/read/text"
)

func (r *reader) subjectsOf(objects []object) (subjects []string) {
	for _, o := range objects {
		if subject := r.subjectOf(o); subject != "" {
			subjects = append(subjects, subject)
		}
	}
	return unique(subjects)
}

// subjectOf writes an object as a subject: the id of a term, a command, a path, or the words that tell it from others.
func (r *reader) subjectOf(o object) string {
	if slices.ContainsFunc(o.words, func(t text.Token) bool { return isFlag(t.Text) }) {
		return r.commandSubject(o.words)
	}
	if at := slices.IndexFunc(o.words, func(t text.Token) bool { return isLiteral(t.Text) }); at >= 0 {
		return r.literalSubject(o.words[at].Text, text.WordAt(o.words, at+1) == "files")
	}
	isClass := func(words tokens) bool { return r.graph.Exactly(stemsOf(words), terms.Path) != nil }
	if len(o.words) == 2 && startsWith(o.words[1:], "folder") && !isClass(o.words) && !isClass(o.words[:1]) {
		return o.words[0].Text + "/" // its name, whatever else that word means
	}
	return r.phraseSubject(o)
}

// phraseSubject writes an object of ordinary words as the id of a term, or as the words that tell it from others.
func (r *reader) phraseSubject(o object) string {
	var found []*terms.Term
	var words []string
	var spelled []tokens
	for i := 0; i < len(o.words); {
		match, ok := r.termAt(o.words, i)
		to := max(match.To, i+1)
		inName := to < len(o.words) && o.words[to].Glued // the coin in coin98
		if i+1 < len(o.words) && startsWith(o.words[i:], "title") && isProper(o.words[i+1]) {
			i++
			continue
		}
		inName = inName || isProper(o.words[i]) && len(o.words) == 1 // a folder named Documents
		isSort := to == i+1 && !inName && grammar().Has(o.words[i:to], "sort", "money") && !r.isCommand(o.words) ||
			!ok && len(o.words) > 1 && isAdverb(o.words[i])
		if term := r.choose(match.Terms, o); ok && term != nil && !isSort {
			found, words = append(found, term), append(words, term.ID)
			spelled = append(spelled, o.words[i:to])
		} else if !isSort {
			found, words = append(found, nil), append(words, typed(o.words[i:to]))
			spelled = append(spelled, o.words[i:to])
		}
		i = to
	}
	// A word that only says what sort of thing another is adds nothing: Tesla stock, the main branch.
	for i := len(found) - 1; i >= 0 && len(found) > 1; i-- {
		others := slices.Delete(slices.Clone(found), i, i+1)
		repeats := found[i] == nil && slices.ContainsFunc(others, func(t *terms.Term) bool { // the TLS of "TLS certificate checks"
			return t != nil && strings.Contains(t.ID, "_") && slices.Contains(t.Stems, terms.Stem(spelled[i][0]))
		})
		if repeats || r.isSortOf(found[i], others) {
			found, words = slices.Delete(found, i, i+1), slices.Delete(words, i, i+1)
			spelled = slices.Delete(spelled, i, i+1)
		}
	}
	// In a phrase a word keeps its spelling, since the term may be another sense of it: a recurring meeting is no subscription.
	if len(found) > 1 && !slices.ContainsFunc(found, func(t *terms.Term) bool { return t != nil && strings.Contains(t.ID, "_") }) {
		return withoutIdleCapital(slices.Concat(spelled...))
	}
	if len(found) == 1 && found[0] == nil {
		return withoutIdleCapital(spelled[0])
	}
	return strings.Join(words, " ")
}

func isAdverb(t text.Token) bool {
	return !t.Capital() && !t.Hyphen && len(t.Word) > len("family") && strings.HasSuffix(t.Word, "ly") && !strings.HasSuffix(t.Word, "bly")
}

// withoutIdleCapital writes words as typed, but for the capital that only began a sentence with a plural or a phrase.
func withoutIdleCapital(words tokens) string {
	written, last := typed(words), words[len(words)-1]
	common := len(words) > 1 && !last.Capital() && last.Kind == text.Word || len(words) == 1 && strings.HasSuffix(last.Word, "s")
	if first := words[0]; first.Start == 0 && common && first.Text[1:] == strings.ToLower(first.Text[1:]) {
		return strings.ToLower(written[:len(first.Text)]) + written[len(first.Text):]
	}
	return written
}

func (r *reader) isSortOf(term *terms.Term, others []*terms.Term) bool {
	return term != nil && slices.ContainsFunc(others, func(other *terms.Term) bool {
		if other == nil {
			return slices.Contains([]string{"file", "branch", "stock", "crypto", "quantity"}, term.ID)
		}
		return other.Within(term) || isSortOfKind(term.ID, other.Kind)
	})
}

func isSortOfKind(id string, kind terms.Kind) bool {
	switch id {
	case "quantity", "ticket", "trade":
		return true
	case "file":
		return kind == terms.Path
	case "branch":
		return kind == terms.Branch
	case "flight", "hotel", "ride":
		return kind == terms.Cabin || kind == terms.Item || kind == terms.Venue
	case "namespace", "server", "kubernetes", "infrastructure":
		return kind == terms.Environment
	}
	return id == "buy" && kind != terms.Action
}

// choose picks among the terms that one spelling has, by the words around it. It returns nil to keep the word as typed.
func (r *reader) choose(among []*terms.Term, o object) *terms.Term {
	if len(among) == 0 {
		return nil
	}
	stems, markets, ofChains := stemsOf(r.all), r.isAboutMarkets(), grammar().Has(r.all, "chain_word")
	placed := slices.Contains([]string{"on", "via", "through", "over"}, o.preposition) || ofChains ||
		slices.Contains(stems, "use") || !markets && !slices.Contains(stems, "buy")
	order := []terms.Kind{terms.Food, terms.Branch, terms.Path, terms.Environment, terms.Item, terms.Program, terms.Action, terms.Cabin,
		terms.Venue}
	written := typed(o.words)
	if r.mentions(r.all, "flight") || slices.Contains(stems, "book") {
		order = slices.Insert(order, 0, terms.Cabin, terms.Venue)
	}
	switch {
	case ofChains, placed && (o.preposition != "" && o.preposition != "in" || written != strings.ToUpper(written)):
		order = slices.Insert(order, 0, terms.Chain)
	case markets || written == strings.ToUpper(written):
		order = slices.Insert(order, 0, terms.Asset)
	}
	if markets && o.preposition != "on" {
		order = slices.Insert(order, 1, terms.Asset)
	}
	chain := terms.First(among, terms.Chain)
	if chain != nil && chain.Within(r.graph.Get(terms.Chain, "layer_2")) && written != strings.ToUpper(written) &&
		!grammar().Has(r.all, "acquire") && !slices.Contains(stems, "buy") {
		return chain // far more often than its token
	}
	if strings.EqualFold(written, "bitcoin") && o.preposition == "" && !ofChains { // seldom the network
		order = slices.Insert(order, 0, terms.Asset)
	}
	for _, kind := range append(order, terms.Asset, terms.Chain, terms.Role, terms.Measure) {
		term := terms.First(among, kind)
		switch {
		case term == nil, kind == terms.Branch && term.ID == "release" && !r.mentions(r.all, "branch"):
		case term.Within(r.graph.Get(terms.Asset, "stock")) && !markets && written != term.Ticker:
			return nil // a company, and not its shares
		case kind != terms.Measure, term.ID == "quantity", term.ID == "people":
			return term
		}
	}
	return nil
}

// literalSubject returns the class of files that is known by this name, as .env stands for .env.local too.
// Before "files", a name such as .pem is an extension.
func (r *reader) literalSubject(literal string, many bool) string {
	for _, class := range r.graph.OfKind(terms.Path) {
		if slices.Contains(class.Patterns, literal+".*") {
			return class.ID
		}
	}
	if many && path.Ext(literal) == literal {
		return "*" + literal
	}
	return literal
}

// commandSubject returns the action that a command's flags make of it, or else the command as it was typed.
func (r *reader) commandSubject(words tokens) string {
	if whole := r.graph.Exactly(terms.Stems(typed(words)), terms.Action); whole != nil {
		return whole[0].ID
	}
	var parts []string
	for _, token := range words {
		parts = append(parts, token.Text)
	}
	if words[0].Start == 0 && !isFlag(parts[0]) {
		parts[0] = strings.ToLower(parts[0]) // the capital is the sentence's
	}
	command := strings.Join(parts, " ")
	if isFlag(parts[0]) {
		command = "* " + command
	}
	if at := slices.IndexFunc(r.all, func(t text.Token) bool { return r.graph.IsProgram(t.Word) }); at >= 0 && isFlag(parts[0]) {
		parts = slices.Insert(parts, 0, r.all[at].Word) // "rm with -rf"
	}
	if action := actionOfFlags(r.graph, parts); action != nil {
		return action.ID
	}
	return command
}

// typed writes words as they were typed. They need not be in the order of their statement, nor next to each other.
func typed(words tokens) string {
	var out strings.Builder
	for i, token := range words {
		switch {
		case i == 0:
		case token.Start == words[i-1].Start:
			continue // the second word of a contraction
		case token.Hyphen:
			out.WriteByte('-')
		case token.Start != words[i-1].End:
			out.WriteByte(' ')
		}
		out.WriteString(token.Text)
	}
	return out.String()
}
