package link

import (
	"slices"
	"strings"
	"unicode"

	"parley/engine/problem"
	"parley/engine/read/text"
)

// addNames indexes the words of a column's id, label, unit and description.
func (x *Index) addNames(c *Column) {
	name := Link{Kind: Name, Column: c}
	if c.BelongsTo != "" {
		x.add(phraseOf(wordsOf(c.BelongsTo)), Link{Kind: Party, Weight: Whole, ID: c.BelongsTo})
	}
	for _, title := range c.titles {
		title = slices.DeleteFunc(slices.Clone(title), func(word text.Token) bool { return word.Word == problem.Fold(c.BelongsTo) })
		x.addTitle(c, title)
	}
	for _, word := range wordsOf(c.Unit) {
		x.add(phraseOf([]text.Token{word}), name.weighing(Synonym, word))
	}
	if thing := subjectOf(c.description); c.Type == problem.TypeBoolean && len(thing) > 0 {
		flag := Link{Kind: Flag, Column: c, Weight: Synonym}
		x.add(phraseOf(thing), flag)
		x.addThings(flag, parts(thing))
		for _, word := range thing {
			x.add(phraseOf([]text.Token{word}), flag.weighing(Synonym, word))
		}
	}
	for _, word := range c.description {
		if !isPlain(word) {
			x.add(phraseOf([]text.Token{word}), name.weighing(Hinted))
		}
	}
}

// subjectOf returns what a yes is about in "whether video visits are offered" and "whether the court has floodlights".
func subjectOf(description []text.Token) []text.Token {
	if text.WordAt(description, 0) != "whether" || slices.ContainsFunc(description, func(word text.Token) bool {
		return word.Word == "not" || word.Word == "no" || word.Word == "free"
	}) {
		return nil
	}
	words := description[1:]
	verb := slices.IndexFunc(words, func(word text.Token) bool {
		return slices.Contains([]string{"is", "are", "has", "have", "can"}, word.Word)
	})
	if text.WordAt(words, 0) == "it" || verb < 0 && text.WordAt(words, 0) == "the" {
		verb = min(len(words)-1, 1+slices.Index([]string{"it", "the"}, words[0].Word))
	}
	if verb < 0 {
		return nil
	}
	thing := words[verb+1:]
	if len(thing) > 0 && isCommon(thing[0]) && verb > 0 && text.WordAt(words, 0) != "the" && text.WordAt(words, 0) != "it" {
		thing = words[:verb]
	}
	for len(thing) > 0 && isFunction(thing[0]) {
		thing = thing[1:]
	}
	return thing
}

// weighing returns the link at the given weight, or as a faint name when it rests on a plain word.
func (l Link) weighing(weight Weight, on ...text.Token) Link {
	if slices.ContainsFunc(on, isPlain) {
		return Link{Kind: Name, Column: l.Column, Weight: Faint}
	}
	l.Weight = weight
	return l
}

func (x *Index) addTitle(c *Column, title []text.Token) {
	link := Link{Kind: Name, Column: c}
	if who, ok := x.holder(c); ok {
		link.Kind, link.Values = Value, []string{who}
	}
	if c.Type == problem.TypeBoolean {
		link.Kind = Flag
		for len(title) > 1 && slices.Contains([]string{"is", "has", "have"}, title[0].Word) {
			title = title[1:]
		}
	}
	x.add(phraseOf(title), link.weighing(Whole+Weight(len(title)-1)))
	if c.Type == problem.TypeBoolean {
		x.addThings(link, []phrase{phraseOf(title)})
		title, link.Negated = undenied(title)
	}
	named := []phrase{phraseOf(title)}
	allPlain := !slices.ContainsFunc(title, func(word text.Token) bool { return !isPlain(word) })
	for i, word := range title {
		p := phraseOf([]text.Token{word})
		switch {
		case len(word.Word) < 3 && isPlain(word), word.Word == "per", text.WordAt(title, i-1) == "per":
		case allPlain && link.Kind == Name:
			x.add(p, link.weighing(Hinted))
		default:
			x.add(p, link.weighing(Partial, word))
		}
		if !isPlain(word) && len(word.Word) >= 3 && link.Kind == Name {
			x.abbreviations = append(x.abbreviations, p.spelling)
		}
	}
	for i := 1; i < len(title) && len(title) > 2 && link.Kind == Name; i++ {
		if pair := title[i-1 : i+1]; !isFunction(pair[0]) && pair[1].Word != "of" && pair[1].Word != "per" {
			x.add(phraseOf(pair), link.weighing(Whole))
		}
	}
	// A plain word names nothing by itself: "sports car" is not another word for a car.
	for _, part := range parts(title) {
		isPart := func(word text.Token) bool { return singular(word.Word) == part.spelling && isPlain(word) }
		if link.Kind == Name || !slices.ContainsFunc(title, isPart) {
			named = append(named, part)
		}
	}
	x.addThings(link, named)
}

// undenied turns "nut free" and "no pets" into the thing that they deny.
func undenied(title []text.Token) ([]text.Token, bool) {
	switch last := len(title) - 1; {
	case last > 0 && slices.Contains([]string{"no", "non", "not", "without"}, title[0].Word):
		return title[1:], true
	case last > 0 && title[last].Word == "free":
		return title[:last], true
	}
	if at := slices.Index(text.Words(title), "free"); at > 0 {
		return title[:at], true
	}
	return title, false
}

// holder finds the speaker among the values of a column that says who gets something.
func (x *Index) holder(c *Column) (string, bool) {
	if c.Type != problem.TypeCategorical || len(c.Values) > problem.MaxParties {
		return "", false
	}
	at := slices.IndexFunc(c.Values, func(value string) bool {
		// The airline ANA is not Ana.
		initials := len(value) > 1 && value == strings.ToUpper(value) && value != x.speaker.Name()
		return !initials && (strings.EqualFold(value, x.speaker.ID) || strings.EqualFold(value, x.speaker.Name()))
	})
	if at < 0 {
		return "", false
	}
	return c.Values[at], true
}

// addThings gives a link the other names, the opposites and the kinds of whatever is named by one of the phrases.
func (x *Index) addThings(link Link, named []phrase) {
	link.Weight = Synonym
	opposite := link
	opposite.Negated = !link.Negated
	has := link.Kind == Flag || link.Column.Type == problem.TypeSet && link.Kind == Value
	for _, t := range known().things {
		switch {
		case t.class == "word" && link.Kind != Name:
		case link.Kind == Value && share(named, t.names) && share(link.Column.titleParts(), t.names):
			// In a column of campsites, "campground" is every one of them and not the tents.
		case share(named, t.names):
			x.addAll(t.names, link)
			if has {
				x.addAll(t.opposites, opposite)
			}
			if link.Kind != Name {
				x.addAll(t.kinds, link.weighing(Synonym-1))
			}
			link.Column.Burden = link.Column.Burden || t.class == "burden" && !link.Negated
		case has && t.class == "need" && share(named, t.opposites):
			x.addAll(t.names, opposite.weighing(Synonym-1))
		case link.Kind != Name && share(named, t.kinds):
			x.addAll(t.names, link)
		}
	}
}

func (x *Index) addConcepts(c *Column) {
	name := Link{Kind: Name, Column: c}
	for _, held := range c.concepts {
		weight := Synonym
		if held.id == "price" && c.IsPrimaryPrice {
			weight = Partial + 1
		}
		x.addAll(held.names, name.weighing(weight))
		x.addAll(held.hints, name.weighing(Hinted))
		x.addAll(held.none, Link{Kind: Name, Column: c, Weight: Synonym, Negated: true})
		for _, a := range held.adjectives {
			x.add(a.phrase, Link{Kind: Scale, Column: c, Weight: Synonym, Direction: a.direction, Compares: a.compares})
		}
	}
}

// manyValues is the number of values past which a column is more a list of names than of categories.
const manyValues = 300

func (x *Index) addValues(c *Column) {
	if _, ok := x.holder(c); ok {
		return
	}
	own := c.titleParts()
	for _, value := range c.Values {
		if len(c.Values) > manyValues && !x.mentioned(value) {
			continue
		}
		words := wordsOf(value)
		link := Link{Kind: Value, Column: c, Values: []string{value}}
		x.add(phraseOf(words), link.weighing(Whole))
		if town, _, found := strings.Cut(value, ","); found {
			x.add(phraseOf(wordsOf(town)), link.weighing(Partial))
		}
		if end := strings.Index(strings.NewReplacer(" (", " - ", ": ", " - ").Replace(value), " - "); end > 0 {
			// "Garage - Attached" is a garage, as much as "Garage" is.
			x.add(phraseOf(wordsOf(value[:end])), link.weighing(Whole))
		}
		named := []phrase{phraseOf(words)}
		for i, word := range words {
			p := phraseOf(words[i : i+1])
			switch {
			case len(words) == 1 || word.Kind != text.Word || c.Numbered && words[0].Kind == text.Number:
			case isPlain(word) || holds(own, p) || len(word.Word) < 3:
				x.add(p, Link{Kind: Name, Column: c, Weight: Faint})
			case len(c.Values) > longestScale && c.Type == problem.TypeSet:
				// Among many tags, "French" also means "Classic French".
				x.add(p, link.weighing(Whole))
			default:
				x.add(p, link.weighing(Synonym-1))
				if len(words) == 2 && (isCommon(words[1-i]) || i == 1 && c.Type == problem.TypeSet && isFeature(p)) {
					named = append(named, p)
				}
			}
		}
		x.addThings(link, named)
	}
}

// isFeature reports whether a word names something that an option can have, as the last word of "sea view" does.
func isFeature(word phrase) bool {
	return slices.ContainsFunc(known().things, func(t thing) bool { return t.class == "feature" && holds(t.names, word) })
}

func (x *Index) addOptions() {
	for i := range x.options {
		option := &x.options[i]
		if !x.mentioned(option.Name()) {
			continue
		}
		if words := wordsOf(option.Name()); slices.ContainsFunc(words, func(word text.Token) bool { return word.Kind == text.Word }) {
			x.add(phrase{spelling: phraseOf(words).spelling}, Link{Kind: Option, Weight: Whole, Values: []string{option.ID}})
		}
	}
}

// findFamilies lists the options under the first word of their names, which is how "a Toyota" picks some out.
func (x *Index) findFamilies() map[string][]string {
	families := map[string][]string{}
	for i := range x.options {
		first, _, _ := strings.Cut(x.options[i].Name(), " ")
		if first = strings.ToLower(first); x.said[first] {
			families[first] = append(families[first], x.options[i].ID)
		}
	}
	return families
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// mentioned reports whether the text has every word of a name. It is far cheaper than tokenizing the name.
func (x *Index) mentioned(name string) bool {
	for word := range strings.FieldsFuncSeq(name, isSeparator) {
		if !x.said[strings.ToLower(word)] && !x.said[text.Fold(word)] {
			return false
		}
	}
	return true
}

// addGeneralWords indexes the adjectives that fit any column, and then whatever is well known and has no column.
func (x *Index) addGeneralWords() {
	absent := func(list []phrase, link Link) {
		for _, p := range list {
			if len(x.bySpelling[p.spelling]) == 0 && len(x.byStem[p.stems]) == 0 {
				x.add(phrase{spelling: p.spelling}, link)
			}
		}
	}
	for _, c := range known().concepts {
		link := Link{Kind: Absent, Type: problem.TypeDecimal}
		switch {
		case slices.Contains(c.measures, "money"):
			link.Type = problem.TypeMoney
		case slices.Contains(c.measures, "time"):
			link.Type = problem.TypeDuration
		}
		absent(c.names, link)
		for _, a := range c.adjectives {
			if c.id == "any" {
				x.add(a.phrase, Link{Kind: Scale, Weight: Hinted, Direction: a.direction, Compares: a.compares})
			}
		}
	}
	for _, t := range known().things {
		if t.class == "need" || t.class == "feature" {
			absent(t.names, Link{Kind: Absent, Type: problem.TypeBoolean, Need: t.class == "need"})
		}
	}
}
