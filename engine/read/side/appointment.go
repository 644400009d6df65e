package side

import (
	_ "embed"
	"slices"
	"sync"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/diary"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed journeys.txt
var journeyFile string

var journeyWords = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(journeyFile) })

// slotColumn returns the column of times if it is the only one and the options are appointments, or else nil.
func (r *reader) slotColumn() *link.Column {
	timed := slices.DeleteFunc(slices.Clone(r.index.Columns), func(c *link.Column) bool { return !c.Type.Temporal() })
	if !r.setting.Appointments || len(timed) != 1 {
		return nil
	}
	return timed[0]
}

// readDiary reads the clauses that are about nothing but busy and free times, and returns the sentences without them.
func (r *reader) readDiary(sentences [][]*clause) [][]*clause {
	slot := r.slotColumn()
	if slot == nil {
		return sentences
	}
	var passages []diary.Passage
	var left [][]*clause
	for _, clauses := range sentences {
		var others []*clause
		inDiary, timed := r.diaryClauses(clauses), spanOf(clauses).some((*mark).tellsTime)
		whole := !timed && slices.ContainsFunc(clauses, func(c *clause) bool { return r.asksMore(c, timed) })
		for i, c := range clauses {
			if !inDiary[i] || whole || timed && r.asksMore(c, timed) && !isReason(c, at(clauses, i+1)) {
				others = append(others, c)
			}
			if !inDiary[i] {
				continue
			}
			if i == 0 || !inDiary[i-1] {
				passages = append(passages, diary.Passage{Question: c.questions})
			}
			last := &passages[len(passages)-1]
			last.Tokens = append(last.Tokens, c.tokens()...)
		}
		if len(others) > 0 {
			left = append(left, others)
		}
	}
	for _, s := range diary.Read(passages, r.setting) {
		r.addStatement(slot, s)
	}
	return left
}

// asksMore reports whether a clause that the diary hears may also ask for something else: "Tuesday, and it needs a projector".
func (r *reader) asksMore(c *clause, timed bool) bool {
	if c.marks.some(mentionsNeed) {
		return true
	}
	if c.marks.some((*mark).tellsTime) || c.marks.some((*mark).counts) || diary.Knows(c.tokens(), r.setting) {
		return false
	}
	return !timed || c.wishes() && c.marks.some((*mark).foreign) && (!c.marks.some(isPerson) || !c.marks.says("to", "for"))
}

// diaryClauses says which clauses of a sentence are the diary's. A condition goes where its main clause goes.
func (r *reader) diaryClauses(clauses []*clause) []bool {
	inDiary := make([]bool, len(clauses))
	ranks := spanOf(clauses).has(cueTop, cueLast) || slices.ContainsFunc(clauses, func(c *clause) bool {
		return c.joint == cueOutranks || c.joint == cueYields || c.joint == cueNext && spanOf(clauses[:1]).has(cueSoft, cueLiking)
	})
	for i, c := range clauses {
		inDiary[i] = !ranks && (!r.journeys || !c.travels()) && !c.marks.some(func(m *mark) bool { return r.leavesDiary(c, m) })
	}
	for i := 0; i < len(clauses); i++ {
		_, condition, last := pair(clauses, i)
		if last > i && condition != nil || clauses[i].setsDayFor(at(clauses, i+1)) {
			inDiary[i] = inDiary[i] && inDiary[i+1]
			inDiary[i+1] = inDiary[i]
			i++
		}
	}
	for i, c := range clauses {
		if i > 0 && !inDiary[i-1] && (!c.marks.some((*mark).tellsTime) || c.joint == cueOr) {
			inDiary[i] = false
		}
	}
	return inDiary
}

func (c *clause) travels() bool {
	return c.marks.some(func(m *mark) bool { return journeyWords().Has(m.tokens, "verb") })
}

// setsDayFor finds a day that only says when the next clause applies, before either has its terms.
func (c *clause) setsDayFor(next *clause) bool {
	return next != nil && next.joint == cueSo && c.marks.some(isDay) && !c.refuses() && !next.marks.some((*mark).tellsTime) &&
		next.marks.some(func(m *mark) bool { return m.linked(link.Value, link.Flag) })
}

// leavesDiary reports whether a mark of the clause speaks of another column, or asks for one end of the times.
func (r *reader) leavesDiary(c *clause, m *mark) bool {
	timed, clocked := c.marks.some((*mark).tellsTime), c.marks.some(isHours)
	switch {
	case m.counts():
		return r.countsColumn(c, m.amount.last())
	case m.is(cueFree) && m.linked(link.Name) && c.wishes() && !c.marks.some(isPerson) && !timed:
		// "Free would be ideal" is about the price.
		return true
	}
	// The call in "I have a call at 3" asks for no format.
	engagement := timed && (m.is(cueActivity) || isEvent(m) || !c.wishes() && !m.hasLink(isOwnName))
	return m.hasLink(func(l link.Link) bool {
		switch {
		case l.Kind == link.Option:
			return true
		case l.Column == nil || l.Weight < link.Synonym-1:
			return false
		case l.Column.Type.Temporal():
			return l.Kind == link.Scale && !m.compares() && c.leansInTime(l)
		}
		return !engagement && !m.is(cueFree, cueFunction, cueFine, cueBusy) && (l.Kind != link.Name || !clocked || l.Weight >= link.Whole)
	})
}

// countsColumn reports whether an amount may be a bound on a column, and is no hour and no engagement's length.
func (r *reader) countsColumn(c *clause, q text.Quantity) bool {
	compared := c.marks.some((*mark).compares)
	lasts := c.marks.some(isHours) && !c.marks.has(cueHard, cueWant, cueSoft)
	suits := func(column *link.Column) bool {
		return column.Type.Numeric() && fitOf(q, column) != misfit && (column.Type != problem.TypeDuration || compared || !q.Bare() && !lasts)
	}
	return slices.ContainsFunc(r.index.Columns, suits) || q.Currency != "" || compared && !c.marks.some((*mark).tellsTime)
}

// leansInTime tells "the earlier the better" from "I leave early at 3", "Monday I start late" and "later is no good".
func (c *clause) leansInTime(adjective link.Link) bool {
	ms := c.marks
	tellsOfDay := !adjective.Compares && ms.some(isDay) && ms.some(isPerson)
	return !tellsOfDay && !ms.some(isHours) && !ms.some((*mark).counts) && !ms.has(cueVeto, cueBusy) && !ms[len(ms)-1].denies()
}

// tokens returns the clause's tokens with the joints around it, which the diary reads for itself.
func (c *clause) tokens() []text.Token {
	var tokens []text.Token
	for _, m := range slices.Concat(c.joints, c.marks) {
		if !m.zone {
			tokens = append(tokens, m.tokens...)
		}
	}
	return tokens
}

func (r *reader) addStatement(slot *link.Column, s diary.Statement) {
	words := marks{{tokens: []text.Token{{Start: s.From, End: s.To}}}}
	if r.full(words) {
		return
	}
	subject := calendar.Subject{Attribute: slot.Attribute, Zone: r.reading.Timezone, Start: s.Start}
	var tests []test
	switch s.Kind {
	case diary.Unread:
		r.decline(words, "it could not be read as a day or a time", example(slot), nil)
	case diary.Avoid:
		for _, span := range s.Spans {
			when, then := subject.Outside(span)
			tests = append(tests, test{when, then})
		}
	case diary.Within:
		tests = []test{{then: subject.Inside(s.Spans)}}
	case diary.OnDays:
		tests = []test{onTheirDays(subject, s.Spans)}
	}
	if s.Soft && len(tests) > 1 {
		tests = []test{{then: allOf(tests)}}
	}
	for _, t := range tests {
		w := &wish{rule: problem.Rule{Kind: problem.Limit, Status: problem.Active, Predicate: &t.then, When: t.when}, from: s.From, to: s.To}
		if w.doubt(s.Doubt); s.Soft {
			w.soften()
		}
		r.diary = append(r.diary, w)
	}
}

// onTheirDays keeps an option within the spans if it is on one of their days.
func onTheirDays(subject calendar.Subject, spans []calendar.Span) test {
	var days calendar.Span
	for _, span := range spans {
		days.Days, days.Dates, days.Zone = append(days.Days, span.Days...), append(days.Dates, span.Dates...), span.Zone
	}
	if len(spans) == 1 {
		spans = []calendar.Span{{Windows: spans[0].Windows, Zone: spans[0].Zone}}
	}
	return test{new(subject.Inside([]calendar.Span{days})), subject.Inside(spans)}
}
