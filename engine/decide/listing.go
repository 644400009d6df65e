package decide

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/side"
	"parley/engine/read/table"
	"parley/engine/read/text"
)

// fewestWishWords is how many words a sentence must have, besides an option's name and facts, to be read for a wish too.
const fewestWishWords = 4

// readListing reads a text that may list options. "Lotus: $28" in a price list is a fact about Lotus, and must not
// become a limit of $28, so the sentences that only describe an option are kept from the reader of wishes.
func readListing(request side.Request) side.Reading {
	found, err := corpus.Read(request.Text, request.Table.Attributes,
		corpus.Settings{NewColumns: true, Zone: request.Party.Timezone, Known: request.Table})
	if err != nil {
		return side.Read(request)
	}
	matches := matchOptions(found.Table, request.Table)
	var listed []int
	var doubts []problem.Unsupported
	for entry, option := range found.Table.Options {
		_, matched := matches[entry]
		switch priced := !matched && isPricedThing(found.Table, entry, request.Table); {
		case matched, priced && len(found.Table.Options) > 1:
			listed = append(listed, entry)
		case priced && isProperName(option.Label):
			listed = append(listed, entry)
			doubts = append(doubts, problem.Unsupported{
				Text: strings.TrimSpace(request.Text), Reason: "it prices " + option.Label + ", which is not an option",
				Suggestion: `add the option, or if the amount is a limit, say "at most"`,
			})
		}
	}
	if table.Looks(request.Text) && len(listed) > 0 {
		return side.Reading{Facts: listedFacts(found.Table, request.Table, matches)}
	}
	request.Text = withoutEntries(request.Text, found.Table, listed)
	reading := side.Read(request)
	reading.Unsupported = append(reading.Unsupported, doubts...)
	reading.Facts = append(reading.Facts, listedFacts(found.Table, request.Table, matches)...)
	return reading
}

// isPricedThing reports whether an entry has a price, and a name that is neither a limit's nor an attribute's.
func isPricedThing(entries *problem.Table, entry int, options *problem.Table) bool {
	name := entries.Options[entry].Label
	if corpus.NamesALimit(name) {
		return false
	}
	for word := range strings.FieldsSeq(meaning(name)) {
		namesAttribute := func(a problem.Attribute) bool { return slices.Contains(strings.Fields(meaning(a.Name())), word) }
		if slices.ContainsFunc(options.Attributes, namesAttribute) {
			return false
		}
	}
	for i, a := range entries.Attributes {
		if a.Type == problem.TypeMoney && entries.Columns[i].State(entry) != problem.Unknown {
			return true
		}
	}
	return false
}

// isProperName tells "Bella Vista" from the start of a sentence such as "The firm repays".
func isProperName(name string) bool {
	return !slices.ContainsFunc(text.Tokenize(name), func(token text.Token) bool { return token.Kind == text.Word && !token.Capital() })
}

// matchOptions gives each entry that names an option the index of that option. A name that two share is not matched.
func matchOptions(entries, options *problem.Table) map[int]int {
	named := map[string][]int{}
	for i, option := range options.Options {
		named[meaning(option.Name())] = append(named[meaning(option.Name())], i)
	}
	ids, matches := options.OptionIndex(), map[int]int{}
	for i, entry := range entries.Options {
		if same := named[meaning(entry.Name())]; len(same) == 1 {
			matches[i] = same[0]
		} else if option, ok := ids[entry.ID]; ok {
			matches[i] = option
		}
	}
	return matches
}

// listedFacts returns what the entries say that the options' cells do not say already.
func listedFacts(entries, options *problem.Table, matches map[int]int) []problem.Fact {
	var facts []problem.Fact
	for entry := range entries.Options {
		option, matched := matches[entry]
		for attribute := 0; matched && attribute < len(options.Attributes); attribute++ {
			listed := entries.Cell(entry, attribute)
			if sameCell(listed, options.Cell(option, attribute)) {
				continue
			}
			for _, claim := range claimsOf(listed) {
				facts = append(facts, problem.Fact{
					CandidateID: options.Options[option].ID, AttributeID: options.Attributes[attribute].ID, Claim: claim,
				})
			}
		}
	}
	return facts
}

// withoutEntries drops the sentences in which little is left once the listed entries are taken out.
func withoutEntries(document string, entries *problem.Table, listed []int) string {
	// An entry's facts follow its name closely; looking no further keeps this linear.
	const reach = 4 << 10
	left, at := []byte(document), 0
	take := func(words string, from int) {
		if index := strings.Index(document[from:min(from+reach, len(document))], words); index >= 0 {
			copy(left[from+index:], bytes.Repeat([]byte(" "), len(words)))
		}
	}
	for _, entry := range listed {
		name, _, _ := strings.Cut(entries.Options[entry].Label, " (")
		start := at + strings.Index(document[at:], name)
		if start < at {
			continue
		}
		take(name, start)
		for _, column := range entries.Columns {
			for _, claim := range column.Claims(entry) {
				take(claim.Quote, start)
			}
		}
		at = start + len(name)
	}
	var kept strings.Builder
	from := 0
	for _, sentence := range text.Sentences(document) {
		rest := string(left[sentence.Start:sentence.End])
		words := strings.FieldsFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if rest != document[sentence.Start:sentence.End] && len(words) < fewestWishWords {
			kept.WriteString(document[from:sentence.Start])
			from = sentence.End
		}
	}
	return kept.String() + document[from:]
}
