package corpus

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// entry is an option's name and the fragments that describe it.
type entry struct {
	name      string
	fragments []passage

	line   string
	indent int
	listed bool
	// heads says that the line is written as a heading, so it is an option only if facts follow.
	heads bool
	// parted says that the first fragment may have been meant as part of the name.
	parted bool
}

var bullet = regexp.MustCompile(`^(\s*)(?:([-*•·+–]|\d{1,3}[.)])\s+|(#+)\s+)?(?:\[[ xX]\]\s+)?`)

// entries cuts a document into options. It also returns, in quotes, the lines that are none.
func (r *reader) entries(document string) (entries []entry, skipped []string) {
	for line := range strings.FieldsFuncSeq(document, func(r rune) bool { return r == '\n' || r == '\r' }) {
		lead := bullet.FindStringSubmatch(line)
		whole := passageOf(line[len(lead[0]):]).trimmed()
		if !slices.ContainsFunc(whole.tokens, func(token text.Token) bool { return token.Kind != text.Symbol }) {
			continue
		}
		if last := len(entries) - 1; last >= 0 && r.continues(entries[last], whole, len(lead[1])) {
			entries[last].fragments = append(entries[last].fragments, fragments(whole)...)
			continue
		}
		for _, part := range r.parts(whole) {
			found := r.entryOf(part)
			found.line, found.indent, found.listed = part.String(), len(lead[1]), lead[2] != ""
			found.heads = lead[3] != "" || strings.HasSuffix(strings.TrimRight(line, " *"), ":")
			entries = append(entries, found)
		}
	}
	described := slices.ContainsFunc(entries, func(e entry) bool { return len(e.fragments) > 0 && !e.isAside() })
	listed := slices.ContainsFunc(entries, func(e entry) bool { return e.listed })
	return slices.DeleteFunc(entries, func(e entry) bool {
		title := len(e.fragments) == 0 && (e.heads && len(entries) > 1 || !r.Typed && !e.listed && (described || listed))
		if e.name == "" || title || !r.Typed && e.isAside() {
			skipped = append(skipped, strconv.Quote(problem.Excerpt(e.line)))
			return true
		}
		return false
	}), skipped
}

// longestName is the most words in the name of an option in a document; more make a sentence.
const longestName = 8

func (e entry) isAside() bool {
	name := text.Tokenize(e.name)
	match, ok := words().At(name, 0, "aside")
	// "All prices include tax" is a remark, where "All Day Breakfast" is a name.
	remark := ok && (match.To == len(name) || !name[len(name)-1].Capital() && name[len(name)-1].Kind == text.Word || len(e.fragments) == 0)
	return remark || len(strings.Fields(e.name)) > longestName
}

// continues reports whether a line says more about the option before it: "Price: $28", or an indented "12 min walk".
func (r *reader) continues(before entry, line passage, indent int) bool {
	head := line.cut(0, nameEnd(line))
	_, counts := text.QuantityAt(line.tokens, 0)
	keyed := len(head.tokens) < len(line.tokens) && r.namesColumn(head)
	described := len(head.tokens) < len(line.tokens) && len(head.tokens) > 0 && line.tokens[0].Capital()
	switch {
	case keyed:
		return true
	case len(head.tokens) == 0:
		return indent > before.indent || len(before.fragments) == 0 && !before.heads || len(line.tokens) <= 2
	}
	return indent > before.indent && !described && (counts || !line.tokens[0].Capital() || before.listed || len(before.fragments) > 0)
}

// parts cuts a line that names several options.
func (r *reader) parts(line passage) []passage {
	if names := bareNames(line); names != nil {
		return names
	}
	var parts []passage
	start, depth := 0, 0
	for i := range line.tokens {
		depth += nesting(line.word(i))
		mark, before := line.word(i), line.cut(start, i)
		stop := mark == "." && i+1 < len(line.tokens) && !line.tokens[i+1].Glued && len(line.word(i-1)) > 1 && nameEnd(before) < i-start
		if depth <= 0 && (stop || mark == ";" || mark == ",") && r.beginsOption(before, line.from(i+1), mark) {
			parts, start = append(parts, before), i+1
		}
	}
	return append(parts, line.from(start))
}

// beginsOption reports whether what follows a mark is another option, written as the one before it is.
func (r *reader) beginsOption(before, rest passage, mark string) bool {
	rest = rest.cut(0, min(len(rest.tokens), 4*longestName))
	end := nameEnd(rest)
	head := rest.cut(0, end)
	isFact := r.namesColumn(head) || r.columnHolding(head) != nil || head.is("feature") || head.word(0) == "it"
	if end == 0 || len(before.tokens) == 0 || isFact {
		return false
	}
	joint, earlier := jointAt(rest, end), jointAt(before, nameEnd(before))
	named := rest.tokens[0].Capital() || !before.tokens[0].Capital() && mark != ","
	switch {
	case joint == ":":
		facts := fragments(rest.from(end))
		return (len(facts) == 0 || !facts[0].is("yes", "no")) && (named || earlier == ":" && mark == ";")
	case mark == ",":
		return named && joint == earlier && joint != "," && joint != ""
	}
	return named && (mark == ";" || joint != "")
}

// jointAt names what stands between a name and its facts.
func jointAt(p passage, at int) string {
	if found, ok := text.QuantityAt(p.tokens, at); ok && found.Currency != "" {
		return "price"
	}
	return p.word(at)
}

// bareNames reads "Lotus, Forno and Sakura". It returns nil where any piece looks like a fact.
func bareNames(line passage) []passage {
	pieces := split(line, func(i int) bool { return line.word(i) == "," || line.word(i) == ";" })
	if len(pieces) < 2 {
		return nil
	}
	last := pieces[len(pieces)-1]
	if at := slices.IndexFunc(last.tokens, func(t text.Token) bool { return t.Text == "and" || t.Text == "or" }); at >= 0 {
		pieces = append(pieces[:len(pieces)-1], last.cut(0, at), last.from(at+1))
		pieces = slices.DeleteFunc(pieces, func(p passage) bool { return len(p.tokens) == 0 })
	}
	for _, piece := range pieces {
		first := piece.tokens[0]
		_, denies := words().At(piece.tokens, 0, "lacks", "contains")
		if nameEnd(piece) < len(piece.tokens) || first.Kind != text.Word || denies && !first.Capital() ||
			pieces[0].tokens[0].Capital() && piece.String() == strings.ToLower(piece.String()) {
			return nil
		}
	}
	return pieces
}

func (r *reader) entryOf(line passage) entry {
	end := nameEnd(line)
	name, facts := line.cut(0, end), line.from(end)
	if price, ok := text.QuantityAt(line.tokens, 0); ok && end == 0 {
		// The price comes first: "$12 Margherita".
		rest := line.from(price.To).trimmed()
		end = nameEnd(rest)
		return entry{name: rest.cut(0, end).trimmed().String(), fragments: append([]passage{line.cut(0, price.To)}, fragments(rest.from(end))...)}
	}
	for len(name.tokens) > 1 && slices.Contains([]string{"at", "for", "from", "@"}, name.tokens[len(name.tokens)-1].Text) {
		name, facts = line.cut(0, len(name.tokens)-1), line.from(len(name.tokens)-1)
	}
	name = name.trimmed()
	if at := trailingFact(name); at > 0 && r.columnHolding(name.from(at)) != nil {
		return entry{name: name.cut(0, at).String(), fragments: append([]passage{name.from(at)}, fragments(facts)...), parted: true}
	}
	return entry{name: name.String(), fragments: fragments(facts)}
}

// trailingFact returns where a name's capitalised words give way to others, as in "Lotus thai", or else 0.
func trailingFact(name passage) int {
	return max(0, slices.IndexFunc(name.tokens, func(token text.Token) bool { return !token.Capital() }))
}

func nesting(word string) int {
	return strings.Count(word, "(") + strings.Count(word, "[") - strings.Count(word, ")") - strings.Count(word, "]")
}

// nameEnd returns where a line's name ends: at a separator, a price or a verb, or at the bracket that holds the first of these.
func nameEnd(line passage) int {
	open := -1
	for i, token := range line.tokens {
		switch nesting(token.Word) {
		case 1:
			open = i
		case -1:
			if open > 0 && i == len(line.tokens)-1 && line.tokens[open+1].Kind == text.Number && i > open+2 {
				return open
			}
			open = -1
		}
		_, isVerb := words().At(line.tokens, i, "verb")
		if separates(line, i) || token.Word == ":" || isPrice(line, i) || i > 0 && isVerb && token.Text == token.Word {
			if open > 0 {
				return open
			}
			return i
		}
		if i > 0 && token.Start > line.tokens[i-1].End && strings.Contains(line.source[line.tokens[i-1].End:token.Start], "\t") {
			return i
		}
	}
	return len(line.tokens)
}

// isPrice finds an amount with a currency, or the "3.50" that ends a line of a menu.
func isPrice(line passage, i int) bool {
	found, ok := text.QuantityAt(line.tokens, i)
	cents := strings.LastIndexAny(line.word(i), ".,") == len(line.word(i))-3 && len(line.word(i)) > 3
	return ok && !found.Spelled && (found.Currency != "" || cents && i == len(line.tokens)-1)
}

// separates reports whether the token stands between two fragments.
func separates(line passage, i int) bool {
	switch token := line.tokens[i]; token.Word {
	case ",", ";", "|", "·", "•", "…", "—":
		return true
	case ".":
		return line.word(i+1) == "." || line.word(i-1) == "."
	case "-", "–", "/":
		spaced := !token.Glued && (i+1 == len(line.tokens) || !line.tokens[i+1].Glued)
		return spaced && !spansRange(line, i) && (token.Word != "/" || i == 0 || line.tokens[i-1].Kind != text.Number) || line.word(i+1) == "-"
	}
	return false
}

// spansRange tells the dash of "$20 - $30" and "10 - 15 min" from that of "Room 2 - $80" and "$30 - 10 min".
func spansRange(line passage, dash int) bool {
	if dash < 2 || line.tokens[dash-1].Kind != text.Number {
		return false
	}
	low, _ := text.ParseNumber(line.word(dash - 1))
	high, counts := text.QuantityAt(line.tokens, dash+1)
	priced := isPrice(line, dash-2)
	return counts && low.LessThan(high.Amount) && (priced && high.Unit.Measure == "" || !priced && high.Currency == "")
}

func fragments(facts passage) []passage {
	return split(facts, func(i int) bool {
		stop := facts.word(i) == "." && i+1 < len(facts.tokens) && facts.tokens[i+1].Capital() && len(facts.word(i-1)) > 2
		return separates(facts, i) || nesting(facts.word(i)) != 0 || stop
	})
}
