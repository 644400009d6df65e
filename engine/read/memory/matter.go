package memory

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"parley/engine/problem"
	"parley/engine/read/mine"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
	"parley/engine/unit"
)

// matter is what is known of the decision.
type matter struct {
	// subject holds the stems that name the matter, and columns those of the attributes and their values.
	subject, columns map[string]bool
	options          *vocab.Lexicon
	topics           []mine.Topic
	context          []text.Token
	occasions        []string
	types            []problem.Type
	now              time.Time
}

// mostIndexed bounds the options whose names and values are looked for, so that a large table costs no more than a small one.
const mostIndexed = 2000

func matterOf(context string, table *problem.Table, now time.Time) matter {
	m := matter{subject: map[string]bool{}, columns: map[string]bool{}, options: vocab.Parse(), context: text.Tokenize(context), now: now}
	var names, values []string
	for at, attribute := range table.Attributes {
		m.types, names = append(m.types, attribute.Type), append(names, attribute.Name(), attribute.Description)
		values = append(values, table.Categories(at, mostIndexed)...)
	}
	for _, term := range mine.Terms(strings.Join(slices.Concat(names, values), ". ")) {
		m.columns[term] = true
	}
	for _, option := range table.Options[:min(len(table.Options), mostIndexed)] {
		if len(option.Name()) > 2 {
			m.options.Add("option", option.Name())
		}
	}
	terms := mine.Terms(context)
	for i, token := range m.context {
		_, generic := words().At(m.context, i, "generic", "present")
		if token.Kind == text.Word && slices.Contains(terms, token.Stem) && !generic && !isCalendar(token) && !m.columns[token.Stem] {
			m.subject[token.Stem] = true
		}
	}
	m.topics = mine.Topics(context + ". " + strings.Join(names, ". "))
	m.occasions = occasionsIn(m.context)
	return m
}

func isCalendar(token text.Token) bool {
	_, isDay := text.Weekday(token.Word)
	_, isMonth := text.Month(token.Word)
	return token.Kind == text.Clock || token.Kind == text.Date || isDay || isMonth && token.Capital()
}

func occasionsIn(tokens []text.Token) []string {
	var found []string
	for _, match := range words().All(tokens) {
		if !slices.ContainsFunc([]string{"past", "present", "standing", "money", "time", "duration", "generic"}, match.Is) {
			found = append(found, match.Classes...)
		}
	}
	return found
}

// presentLasts is how long after it was written "tomorrow" or "this week" may still be about the decision in hand.
const presentLasts = 8 * 24 * time.Hour

// place says which occasion the tokens are about, or returns the inherited one if they do not say.
func (m matter) place(tokens []text.Token, inherited setting) Relevance {
	present := words().Has(tokens, "present")
	stale := present && !inherited.written.IsZero() && m.now.Sub(inherited.written) > presentLasts
	occasions := occasionsIn(tokens)
	same := slices.ContainsFunc(occasions, func(occasion string) bool { return slices.Contains(m.occasions, occasion) })
	named := slices.ContainsFunc(tokens, func(token text.Token) bool { return m.subject[token.Stem] })
	option, found := m.options.Find(tokens)
	// On a calendar, other events are what a person has to work around, not other matters.
	elsewhere := len(m.occasions) > 0 && len(occasions) > 0 && !same && !m.scheduling() && !m.namesColumn(tokens)
	special := slices.ContainsFunc([]string{"party", "wedding", "anniversary", "work_event"}, func(occasion string) bool {
		return slices.Contains(occasions, occasion) && !slices.Contains(m.occasions, occasion) && !m.scheduling()
	})
	switch {
	case words().Has(tokens, "past") || m.otherYear(tokens), stale, elsewhere, special, same && m.otherDay(tokens):
		return OtherOccasion
	case present:
		return ThisMatter
	case inherited.place != OtherOccasion && (same || named || found && tokens[option.From].Capital()):
		return ThisMatter
	}
	return inherited.place
}

// namesColumn reports whether an occasion's name is also a column's word, as "gym" is among a hotel's facilities.
func (m matter) namesColumn(tokens []text.Token) bool {
	return slices.ContainsFunc(tokens, func(token text.Token) bool {
		return m.columns[token.Stem] && len(occasionsIn([]text.Token{token})) > 0
	})
}

func (m matter) scheduling() bool { return slices.ContainsFunc(m.types, problem.Type.Temporal) }

// otherYear finds a year that is over, as in "in 2019", where the context does not name it and no column is about years.
func (m matter) otherYear(tokens []text.Token) bool {
	for i, token := range tokens {
		year, err := strconv.Atoi(token.Word)
		dates := i > 0 && (text.WordAt(tokens, i-1) == "in" || tokens[i-1].Word == "(" || tokens[i-1].Capital())
		if err == nil && year >= 1950 && year < m.now.Year() && dates && !m.columns["year"] && !m.scheduling() {
			return !slices.Contains(text.Words(m.context), token.Word)
		}
	}
	return false
}

// otherDay tells "Saturday's dinner" from the dinner on Friday.
func (m matter) otherDay(tokens []text.Token) bool {
	days := func(tokens []text.Token) (bits int) {
		for _, token := range tokens {
			if day, ok := text.Weekday(strings.TrimSuffix(token.Word, "'s")); ok && len(token.Word) > 3 {
				bits |= 1 << day
			}
		}
		return bits
	}
	ours, theirs := days(m.context), days(tokens)
	return !m.scheduling() && ours != 0 && theirs != 0 && ours&theirs == 0
}

func (m matter) judge(sentence text.Sentence, place Relevance) Relevance {
	standing := words().Has(sentence.Tokens, "standing")
	switch {
	case !m.touches(sentence):
		return Unrelated
	case standing && !words().Has(sentence.Tokens, "past"):
		return ThisMatter
	}
	return place
}

// touches reports whether the sentence is about anything in the decision.
func (m matter) touches(sentence text.Sentence) bool {
	tokens := sentence.Tokens
	quantities := text.Quantities(tokens)
	priced := words().Has(tokens, "money") || slices.ContainsFunc(quantities, func(q text.Quantity) bool { return q.Currency != "" })
	lasting := words().Has(tokens, "duration") || slices.ContainsFunc(quantities, func(q text.Quantity) bool {
		return q.Unit.Measure == unit.Time && q.Unit.Symbol != "year"
	})
	timed := words().Has(tokens, "time") || slices.ContainsFunc(tokens, func(token text.Token) bool {
		return isCalendar(token) || token.Word == "pm" || token.Word == "am" && token.Glued && token.Text != "I'm"
	})
	switch {
	case priced && slices.Contains(m.types, problem.TypeMoney), lasting && slices.Contains(m.types, problem.TypeDuration):
		return true
	case timed && m.scheduling(), m.options.Has(tokens):
		return true
	}
	return slices.ContainsFunc(tokens, func(token text.Token) bool { return m.columns[token.Stem] || m.subject[token.Stem] }) ||
		slices.ContainsFunc(mine.Topics(sentence.Text), func(topic mine.Topic) bool { return slices.Contains(m.topics, topic) })
}
