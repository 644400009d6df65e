// Package side reads what one party to a decision says, in English and with no model, into rules over a table of options.
//
// Where the options are appointments, clauses about nothing but busy and free times go to package diary. Every other
// sentence goes through these stages, a file or two for each:
//
//	mark      tokens become marks: cues of grammar, links to the table, amounts and times
//	clause    marks are cut into clauses, each with one stance
//	term      a clause's marks become terms: bounds, values, times and leanings
//	denial    terms are grouped by what each "not" covers
//	sentence  clauses are paired with their conditions, and become wishes or facts
//	audit     a wish whose words were not all accounted for becomes a hypothesis (also role and licence)
//	reconcile wishes about one column are joined, corrected or doubted
//	rank      preferences are given their priorities
//	unread    whatever a wish asked for and no rule holds is listed
package side

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
)

// Request is some words of one party, and what they are about.
type Request struct {
	Text  string
	Table *problem.Table
	// Context says what is being decided. Its words need no column: "dinner" is no wish at a dinner.
	Context string
	// Party is the speaker. Only its id, label and time zone are read.
	Party problem.Party
	// Now places "tomorrow"; it may be zero.
	Now time.Time
}

// Reading is what the words came to. Ids, bases and evidence ids are left to the compiler.
type Reading struct {
	Rules       []problem.Rule
	Facts       []problem.Fact
	Unsupported []problem.Unsupported
	// Timezone is the IANA zone that the speaker said they are in, or "".
	Timezone string
	// Indifferent lists the attributes that the speaker said they do not care about.
	Indifferent []string
	// Foremost lists the attributes that the speaker said matter most, which also outrank what they said before.
	Foremost []string
}

// maxWishes bounds the rules read from one text, since each is compared with those before it.
const maxWishes = 500

// reader holds one reading while it is made.
type reader struct {
	Request
	reading Reading
	index   *link.Index
	// names stands for the column of option ids.
	names *link.Column
	// context holds the stems of the request's context.
	context map[string]bool
	setting calendar.Setting
	// timed says that the table has a column of times, and selling that the speaker wants prices high.
	timed, selling bool
	// journeys says that the options' times are those of journeys, so that leaving and arriving are said of them.
	journeys bool
	// numbered says that the text is a numbered list, whose bare names are in order of priority.
	numbered bool

	// wishes are those of clauses, and diary those of busy and free times, which are final as they come.
	wishes, diary []*wish
	// sentenceStart is the number of wishes made before this sentence.
	sentenceStart int
	stopped       bool
	// correcting says that this sentence takes something back: "actually, make that $40".
	// erring says that it calls the earlier words a mistake: "sorry, I meant Wednesday".
	correcting, erring bool

	// The rest is what later words can refer back to. topic is the column last spoken of, and onTopic says that this
	// clause goes on about it.
	topic   *link.Column
	onTopic bool
	// bound is the sentence's last bound, whose comparator a later number may share.
	bound *term
	// preferred are the preferences that a "then" comes after, and reported the options whose facts are being given.
	preferred          []*wish
	reported           []string
	heading, lastTimes *stance
}

// Read reads one party's words. It never fails: a wish that cannot become a rule is listed as unsupported.
func Read(request Request) Reading {
	r := newReader(request)
	words := withoutNumbering(request.Text)
	r.numbered = words != request.Text
	// All sentences are marked before any is read, since "I'm in Delhi" also places the times said before it.
	sentences := r.sentences(words)
	sentences = r.readDiary(sentences)
	for _, clauses := range sentences {
		r.readSentence(clauses)
	}
	r.reading.Rules = r.rules()
	r.reading.Indifferent = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.reading.Indifferent))),
		func(id string) bool { return id == problem.OptionAttribute })
	if clauses := slices.Concat(sentences...); !r.stopped && len(clauses) > 0 {
		r.declineMentions(clauses)
		r.declineSilence(clauses)
	}
	return r.reading
}

var listNumber = regexp.MustCompile(`(?:^|\s)([1-9])[.)] `)

// withoutNumbering puts each item of "1. cheap 2. close" on a line of its own. The text keeps its length, so quotes hold.
func withoutNumbering(words string) string {
	found := listNumber.FindAllStringSubmatchIndex(words, -1)
	plain := []byte(words)
	for i, at := range found {
		if int(words[at[2]]-'0') != i+1 || len(found) < 2 {
			return words
		}
		copy(plain[at[2]:], "\n ")
	}
	return string(plain)
}

func newReader(request Request) *reader {
	if request.Table == nil {
		request.Table = problem.NewTable()
	}
	r := &reader{Request: request, context: map[string]bool{}}
	r.names = &link.Column{Attribute: problem.Attribute{ID: problem.OptionAttribute, Type: problem.TypeCategorical, Label: "option"}}
	r.index = link.New(request.Table, request.Party, request.Text)
	r.setting, r.timed = settingOf(request)
	r.selling = slices.ContainsFunc(tokensOf(request.Party.Name()), func(word text.Token) bool {
		return slices.Contains([]string{"seller", "vendor", "landlord", "supplier", "dealer"}, word.Word)
	})
	for _, token := range text.Tokenize(request.Context) {
		r.context[token.Stem] = true
	}
	r.setting.Topic = r.context
	if slot := r.slotColumn(); slot != nil {
		r.journeys = journeyWords().Has(slices.Concat(text.Tokenize(request.Context), tokensOf(slot.Name())), "noun")
	}
	return r
}

// full reports whether no more rules may be read, and says so once.
func (r *reader) full(words marks) bool {
	if len(r.wishes)+len(r.diary)+len(r.reading.Facts)+len(r.reading.Unsupported) < maxWishes {
		return false
	}
	if !r.stopped {
		r.stopped = true
		r.decline(words, fmt.Sprintf("reading stopped here, after %d statements", maxWishes), "send the rest separately", nil)
	}
	return true
}

func (r *reader) quote(ms marks) string {
	if len(ms) == 0 {
		return ""
	}
	return r.Text[ms[0].tokens[0].Start:endOf(ms)]
}

func endOf(ms marks) int {
	last := ms[len(ms)-1].tokens
	return last[len(last)-1].End
}

func tokensOf(name string) []text.Token { return text.Tokenize(strings.ReplaceAll(name, "_", " ")) }
