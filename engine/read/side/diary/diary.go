// Package diary reads when someone is busy and when they are free, where the options are appointments.
//
// Such talk is not made of separate wishes. One word sets the status of a whole list, a day holds for the hours after it,
// and "until 2" begins where the last entry ended. So a speaker's passages are read together, a file for each stage:
//
//	item      tokens become words of known classes, days, hours and lengths
//	part      items are cut into parts, each with at most one status
//	status    a part is judged busy or free by its own words
//	list      a part with no status takes its neighbour's
//	place     hours are given their days, and days their hours
//	sequence  times that depend on another part are worked out
//	statement exceptions are cut out, and free times are joined
package diary

import (
	"parley/engine/read/side/calendar"
	"parley/engine/read/text"
)

// Passage is a sentence, or the stretch of one that is about nothing but times.
type Passage struct {
	Tokens   []text.Token
	Question bool
}

// Kind is what a statement asks of an option.
type Kind uint8

// The kinds of statement.
const (
	Avoid  Kind = iota // it touches none of the spans
	Within             // it lies in one of the spans
	OnDays             // it lies in a span's hours if it is on that span's days
	Unread             // the words are about a time, and could not be read
)

// Statement is one thing said about times, in the bytes [From, To) of the text.
type Statement struct {
	Kind     Kind
	Spans    []calendar.Span
	From, To int
	// Soft makes it a preference. Start says that it is about when an option begins.
	Soft, Start bool
	// Doubt is why it may be wrong, or "".
	Doubt string
}

// Read returns the statements in one speaker's passages, in the order they were made.
func Read(passages []Passage, setting calendar.Setting) []Statement {
	var parts []*part
	for _, passage := range passages {
		parts = append(parts, cut(itemsOf(passage.Tokens, setting), passage.Question)...)
	}
	parts = attachLabels(frontEvents(parts))
	for _, p := range parts {
		p.judge(setting)
	}
	shareStatus(parts)
	place(parts)
	sequence(parts, setting)
	return statements(parts)
}

// at returns the element at an index, or nil when there is none.
func at[T any](list []*T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return list[i]
}

// Knows reports whether the words are all small talk of diaries, and name nothing that could be asked for.
func Knows(tokens []text.Token, setting calendar.Setting) bool {
	return !itemsOf(tokens, setting).some(func(it *item) bool { return it.unknown() || it.is(event) })
}
