// Package link ties words to a table: to its columns, their values and its options. It goes by ids, labels, descriptions
// and units, then by the concepts and synonyms in its data files, then by near spellings.
package link

import (
	"slices"
	"strings"
	"sync"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// Kind says what a link points to.
type Kind uint8

// The kinds of link.
const (
	Name   Kind = iota // a column: "rent"
	Value              // categories or set members: "thai"
	Flag               // a yes in a yes-or-no column: "furnished"
	Scale              // one end of a column, or of any column when Column is nil: "cheaper", "lower"
	Option             // a row: "Lotus"
	Party              // the owner of some columns: "Kai"
	Absent             // something well known that no column holds
)

// Weight says how surely words mean a link. Weights add up, so two shared words lose to one word of a column's own.
type Weight int

// The weights. A Faint link only supports others.
const (
	Faint   Weight = 2
	Hinted  Weight = 3
	Synonym Weight = 5
	Partial Weight = 6
	Whole   Weight = 10
)

// Link is one thing that some words can mean.
type Link struct {
	Kind   Kind
	Weight Weight
	Column *Column
	// Values are categories or set members, or the ids of options.
	Values []string
	// Negated says that the words deny it: "unfurnished", or "nonstop" for a number of stops.
	Negated bool
	// Direction is the end that a Scale names, and Compares marks its -er and -est forms.
	Direction problem.Direction
	Compares  bool
	// ID is the party's.
	ID string
	// Type is what a column for something Absent would hold. Need marks one that matters even in passing.
	Type problem.Type
	Need bool
}

// Match is the links of the words that end before token To.
type Match struct {
	To    int
	Links []Link
	// Literal says that the words are a whole name or value, spelled as the table has it.
	Literal bool
}

// Has reports whether the words mean, more than faintly, something of one of the kinds.
func (m Match) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(m.Links, func(l Link) bool { return slices.Contains(kinds, l.Kind) && l.Weight != Faint })
}

// Index finds what words mean in one table, for one speaker and one text.
type Index struct {
	Columns            []*Column
	bySpelling, byStem map[string][]Link
	// spellings and abbreviations list the table's own words in a fixed order, for the searches that scan.
	spellings, abbreviations []string
	said                     map[string]bool
	speaker                  problem.Party
	options                  []problem.Option
	families                 func() map[string][]string
}

// longestPhrase is the most tokens that a name or a value is matched over.
const longestPhrase = 8

// New indexes a table. Options, and the values of columns that have very many, are indexed only if the words hold them.
func New(table *problem.Table, speaker problem.Party, words string) *Index {
	x := &Index{bySpelling: map[string][]Link{}, byStem: map[string][]Link{}, said: map[string]bool{}, speaker: speaker}
	for word := range strings.FieldsFuncSeq(strings.ToLower(words)+" "+text.Fold(words), isSeparator) {
		x.said[word] = true
	}
	for i := range table.Attributes {
		column := newColumn(table, i)
		x.Columns = append(x.Columns, column)
		x.addNames(column)
		x.addConcepts(column)
		x.addValues(column)
	}
	x.options, x.families = table.Options, sync.OnceValue(x.findFamilies)
	x.addOptions()
	x.addGeneralWords()
	return x
}

func (x *Index) add(p phrase, link Link) {
	if p.spelling == "" {
		return
	}
	// A short synonym has too many real words for neighbours to be matched by near spelling.
	distinct := link.Weight >= Partial || link.Weight > Hinted && len(p.spelling) >= len("cheaper")
	if len(x.bySpelling[p.spelling]) == 0 && link.Column != nil && distinct {
		x.spellings = append(x.spellings, p.spelling)
	}
	x.bySpelling[p.spelling] = merged(x.bySpelling[p.spelling], link)
	if p.stems != "" {
		x.byStem[p.stems] = merged(x.byStem[p.stems], link)
	}
}

func (x *Index) addAll(list []phrase, link Link) {
	for _, p := range list {
		x.add(p, link)
	}
}

// merged keeps one link of a kind for each column: the weightiest, with the values of all that weigh the same.
func merged(links []Link, link Link) []Link {
	at := slices.IndexFunc(links, func(held Link) bool { return held.Kind == link.Kind && held.Column == link.Column })
	switch {
	case at < 0:
		link.Values = slices.Clip(link.Values)
		return append(links, link)
	case link.Weight > links[at].Weight:
		links[at] = link
	case link.Weight == links[at].Weight && link.Negated == links[at].Negated:
		for _, value := range link.Values {
			if link.Kind == Option || !slices.Contains(links[at].Values, value) {
				links[at].Values = append(links[at].Values, value)
			}
		}
	}
	return links
}

// At returns the links of the longest phrase that begins at tokens[i].
func (x *Index) At(tokens []text.Token, i int) (Match, bool) {
	var match Match
	var p phrase
	for end := i; end < min(i+longestPhrase, len(tokens)); end++ {
		if end > i && (tokens[end].Word == "," || tokens[end].Word == "-" || tokens[end].Word == "/" || tokens[end].Word == ".") {
			continue
		}
		p = p.plus(tokens[end])
		if end == i+1 && tokens[end].Word == "a" && isFunction(tokens[i]) {
			// An article runs together with nothing: "are a" is no area.
			continue
		}
		links := x.bySpelling[p.spelling]
		literal := slices.ContainsFunc(links, func(link Link) bool { return link.Weight >= Whole })
		if !slices.ContainsFunc(links, inTable) && (end > i || !isPlain(tokens[i]) || len(tokens[i].Word) > len("used")) {
			links = slices.Concat(links, x.byStem[p.stems])
		}
		if len(links) > 0 {
			match = Match{To: end + 1, Links: links, Literal: literal}
		}
	}
	return match, match.To > i
}

func inTable(link Link) bool { return link.Kind != Absent }

// Guess returns the links of a word that is not known as it stands: a denial such as "unfurnished", the first word
// of some options' names, a slip of the fingers, or a word that a header abbreviates.
func (x *Index) Guess(token text.Token) []Link {
	if _, isNumber := text.QuantityAt([]text.Token{token}, 0); isNumber {
		// "4 bedrooms" is not about the houses at number 4, nor "four stars" about the Four Seasons.
		return nil
	}
	word := singular(token.Word)
	for _, root := range []string{strings.TrimPrefix(word, "un"), strings.TrimPrefix(word, "non"), strings.TrimSuffix(word, "less")} {
		if links := x.bySpelling[singular(root)]; root != word && len(links) > 0 {
			links = slices.Clone(links)
			for i := range links {
				links[i].Negated = !links[i].Negated
			}
			return links
		}
	}
	if ids := x.families()[token.Word]; len(ids) > 0 && len(ids) < len(x.options) && (len(ids) > 1 || token.Capital()) {
		return []Link{{Kind: Option, Weight: Partial, Values: ids}}
	}
	for _, spelling := range x.spellings {
		if text.Near(word, spelling) || text.Near(token.Word, spelling+"s") && len(spelling) > len("star") {
			return x.bySpelling[spelling]
		}
	}
	for _, short := range x.abbreviations {
		if abbreviates(short, word) || sharesRoot(short, word) {
			return x.bySpelling[short]
		}
	}
	return nil
}

// abbreviates reports whether short is the start of word ("qual") or its skeleton of consonants ("wght").
func abbreviates(short, word string) bool {
	if len(word) < len(short)+2 || short[0] != word[0] {
		return false
	}
	if strings.ContainsAny(short[1:], "aeiou") {
		return len(short) <= len("desc") && len(word) > len(short)+2 && strings.HasPrefix(word, short)
	}
	for _, letter := range short {
		var found bool
		if _, word, found = strings.Cut(word, string(letter)); !found {
			return false
		}
	}
	return true
}

// sharesRoot reports whether two words differ only in an ending that stems keep: "respond" and "response".
func sharesRoot(a, b string) bool {
	const root, ending = 6, 3
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared >= root && min(len(a), len(b))-shared <= 1 && max(len(a), len(b))-shared <= ending
}
