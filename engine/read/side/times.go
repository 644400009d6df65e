package side

import (
	"slices"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side/calendar"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
)

// sampledTimes is how many options are looked at to tell a dinner from a meeting.
const sampledTimes = 500

// settingOf finds when the options are, and reports whether the table has a column of times at all.
func settingOf(request Request) (calendar.Setting, bool) {
	setting := calendar.Setting{Now: request.Now}
	column := slices.IndexFunc(request.Table.Attributes, func(a problem.Attribute) bool { return a.Type.Temporal() })
	if column < 0 {
		return setting, false
	}
	zone := problem.Zone(request.Party.Timezone, request.Table.Attributes[column].Timezone)
	daytime := false
	for option := range min(len(request.Table.Options), sampledTimes) {
		if value := request.Table.Cell(option, column).Value; value != nil {
			start := problem.StartOf(value).In(zone)
			if setting.First.IsZero() || start.Before(setting.First) {
				setting.First = start
			}
			interval, _ := value.(problem.Interval)
			length := interval.End.Time.Sub(interval.Start.Time)
			setting.Appointments = length > 0 && length < 24*time.Hour
			setting.AfterHours = setting.AfterHours || start.Hour() >= 18 || start.Weekday()%6 == 0
			instant, _ := value.(problem.Instant)
			setting.DatesOnly = instant.DateOnly || interval.Start.DateOnly
			setting.Dawn = setting.Dawn || setting.Appointments && start.Hour() < 7
			daytime = daytime || start.Hour() < 16
		}
	}
	setting.Evening = !daytime && !setting.First.IsZero()
	return setting, true
}

// zoneAt reads "I'm in Bangalore", unless the place is one of the table's own values or where they will be on some day.
func (r *reader) zoneAt(tokens []text.Token, i int) (*mark, bool) {
	zone, place, end, ok := calendar.WhereaboutsAt(tokens, i)
	if !ok {
		return nil, false
	}
	if named, _ := r.index.At(tokens, place); named.Has(link.Value) {
		return nil, false
	}
	for at := end; at < min(end+2, len(tokens)); at++ {
		if piece, ok := r.setting.At(tokens, at); ok && piece.Window == nil && tokens[end].Kind == text.Word {
			return &mark{tokens: tokens[i:end], cues: []cue{cueBusy, cueVerb}}, true
		}
	}
	r.reading.Timezone = zone
	return &mark{tokens: tokens[i:end], cues: []cue{cueVerb, cueFunction}, zone: true}, true
}

// timeAt reads a day, a date or a time, unless its bare numbers count something that is named beside them.
func (r *reader) timeAt(tokens []text.Token, i int, before marks) (calendar.Piece, bool) {
	if !r.timed {
		return calendar.Piece{}, false
	}
	piece, ok := r.setting.At(tokens, i)
	if piece.Window != nil && r.setting.DatesOnly {
		return piece, false
	}
	ordinal := ok && piece.Dates != nil && text.IsOrdinalEnding(tokens[piece.To-1].Word)
	if !ordinal && (!ok || piece.Window == nil || tokens[piece.To-1].Kind != text.Number) {
		return piece, ok
	}
	next, _ := r.index.At(tokens, piece.To)
	counts := func(l link.Link) bool {
		return l.Kind == link.Name && !l.Negated && l.Weight > link.Hinted && l.Column.Type.Numeric() && !l.Column.Is("duration")
	}
	previous := before.at(before.neighbour(len(before), -1))
	return piece, !slices.ContainsFunc(next.Links, counts) && text.WordAt(tokens, piece.To) != "people" &&
		(ordinal || previous == nil || previous.amount != nil || !slices.ContainsFunc(previous.links, counts))
}

// occasionAt reads a date or a time where no column holds one, so that its numbers are not taken to count something.
func (r *reader) occasionAt(tokens []text.Token, i int) (*mark, bool) {
	piece, ok := r.setting.At(tokens, i)
	if !ok || r.timed || piece.Days != nil {
		return nil, false
	}
	numbered, clocked := false, tokens[i].Word == "at" && (isDayWord(text.WordAt(tokens, i-1)) || isDayWord(text.WordAt(tokens, piece.To)))
	for at := i; at < min(piece.To+1, len(tokens)); at++ {
		if named, _ := r.index.At(tokens, at); named.Has(link.Value) && at < piece.To || named.Has(link.Name) && at == piece.To && !clocked {
			return nil, false
		}
		if at < piece.To {
			numbered = numbered || tokens[at].Kind != text.Word
			clocked = clocked || tokens[at].Kind == text.Clock || slices.Contains([]string{"am", "pm", "o'clock", "past"}, tokens[at].Word) && at > i
		}
	}
	absent := []link.Link{{Kind: link.Absent, Type: problem.TypeTimestamp}}
	return &mark{tokens: tokens[i:piece.To], links: absent}, numbered && piece.Dates != nil || clocked && piece.Window != nil
}

func isDayWord(word string) bool {
	_, weekday := text.Weekday(word)
	return weekday || slices.Contains([]string{"on", "tonight", "today", "tomorrow"}, word)
}

// timeTerms makes one term of each run of days and times.
func (r *reader) timeTerms(c *clause) []*term {
	var terms []*term
	c.endUntils()
	for i := 0; i < len(c.marks); i++ {
		if c.marks[i].time == nil {
			continue
		}
		t := &term{kind: spanTerm, at: i}
		t.spans, t.end = c.spansFrom(i)
		i = t.end
		t.column = r.timeColumn(c, t)
		// To leave is to start a journey, but to end a meeting.
		lead := c.marks.part(t.at-3, t.at)
		t.start = lead.has(cueStarting) && (!r.setting.Appointments || r.journeys || !lead.says("leave", "leaving"))
		t.daily = c.frees(t)
		t.deadline = c.marks[t.at : t.end+1].says("by")
		terms = append(terms, t)
	}
	return c.dateHours(terms)
}

// spansFrom reads the run of days and times that begins at mark i, and returns the index of its last mark.
func (c *clause) spansFrom(i int) (spans []calendar.Span, end int) {
	var pieces []calendar.Piece
	var joined []bool
	end = i - 1
	for at := i; at < len(c.marks) && (c.marks[at].time != nil || continuesTimes(c.marks[at])); at++ {
		m, gap := c.marks[at], c.marks[end+1:at]
		if m.time == nil {
			continue
		}
		if last := len(pieces) - 1; last >= 0 && pieces[last].Window != nil && m.time.Window != nil && pieces[last].Free != m.time.Free {
			break
		}
		// A lone day is a whole day when it is set apart: "Tuesday, or Friday morning", "Monday all day and Friday at 3".
		apart := gap.has(cueComma) && gap.has(cueAnd, cueOr) || gap.has(cueAny) || c.marks[max(0, i-2):i].has(cueAny)
		if len(pieces) == 1 && pieces[0].Window == nil && m.time.Window == nil && apart {
			spans, pieces, joined = append(spans, calendar.Group(pieces, joined)...), nil, nil
		}
		pieces, joined, end, m.used = append(pieces, *m.time), append(joined, listed(pieces, *m.time, gap)), at, true
	}
	return append(spans, calendar.Group(pieces, joined)...), end
}

// listed reports whether a piece is one more item after those before it, and not a part of the last. The comma of
// "Wednesday, 9 to 12" lists nothing, and nor does the "and" of "I start at 10 and finish at 4".
func listed(before []calendar.Piece, piece calendar.Piece, gap marks) bool {
	if len(before) == 0 {
		return false
	}
	last := before[len(before)-1]
	switch {
	case last.Free && piece.Free:
		return false
	case gap.has(cueAnd, cueOr):
		return true
	case last.Window != nil && piece.Window != nil:
		return gap.has(cueComma) && !last.Window.Overlaps(*piece.Window)
	}
	return gap.has(cueComma) && (last.Window == nil) == (piece.Window == nil)
}

func continuesTimes(m *mark) bool {
	return m.is(cueAnd, cueOr, cueComma, cueColon, cuePause) ||
		m.says("on", "in", "the", "at", "from", "during", "of", "this", "every", "all", "day", "again", "both", "either")
}

// timeColumn picks among columns of times by the nearest name before the term; with none named, the first is meant.
func (r *reader) timeColumn(c *clause, t *term) *link.Column {
	var columns []*link.Column
	for _, column := range r.index.Columns {
		if column.Type.Temporal() {
			columns = append(columns, column)
		}
	}
	near := slices.Concat(c.marks[t.end+1:min(t.end+2, len(c.marks))], c.marks[:t.at+1])
	for _, m := range slices.Backward(near) {
		names := m.links
		if m.time != nil {
			named, _ := r.index.At(m.tokens, 0)
			names = named.Links
		}
		if best := c.best(names, func(l link.Link) bool { return l.Kind == link.Name && l.Column.Type.Temporal() }); len(best) == 1 {
			m.used = true
			return best[0].Column
		}
	}
	if len(columns) > 1 && slices.Contains(columns, r.topic) {
		return r.topic
	}
	return columns[0]
}

func (r *reader) subject(t *term) calendar.Subject {
	return calendar.Subject{Attribute: t.column.Attribute, Zone: r.reading.Timezone, Start: t.start}
}
