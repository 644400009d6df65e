package side

import (
	"fmt"
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/unit"
)

// pending is a column that was said to matter, with no word yet of how.
type pending struct {
	column *link.Column
	words  marks
}

func (r *reader) decline(words marks, reason, suggestion string, column *problem.Attribute) {
	entry := problem.Unsupported{Text: r.quote(words), Reason: reason, Suggestion: suggestion, Column: column}
	if !slices.ContainsFunc(r.reading.Unsupported, func(u problem.Unsupported) bool { return u.Text == entry.Text && u.Reason == reason }) {
		r.reading.Unsupported = append(r.reading.Unsupported, entry)
	}
}

// unexplained reports whether a mark carries meaning that no term took.
func unexplained(m *mark) bool {
	leans := m.leans() && !m.is(cueFunction, cueTop, cueLiking)
	return (m.foreign() || m.counts() || leans || m.linked(link.Option)) && !m.used
}

// account lists what a clause asks for and no rule holds. Small talk and reasons are let go.
func (r *reader) account(c *clause, isReason bool) {
	read := len(r.wishes) > r.sentenceStart || r.reported != nil
	limiting := c.marks.some(func(m *mark) bool { return m.counts() && !m.used }) && c.marks.some((*mark).compares)
	excused := c.stance.force >= tolerant && len(c.terms) == 0 || c.onlyTimes() && (c.marks.has(cueBusy) || r.engaged(c))
	switch need := slices.IndexFunc(c.marks, mentionsNeed); {
	case c.marks.has(cueChat), excused && !limiting, c.stance.force == indifferent, isReason && read && !c.marks.has(cueHard):
	case c.marks.has(cueRelation) && c.marks.some(isRankable) && !slices.ContainsFunc(c.terms, (*term).testable):
		r.decline(c.marks, twoColumns, r.suggestion(), nil)
	case limiting || c.asks(isReason, read):
		r.declineRuns(c, read)
	case !isReason && !c.marks.has(cuePast, cueTelling, cueHaving) && c.marks.some(func(m *mark) bool { return m.counts() && !m.used }):
		r.declineRuns(c, read)
	case need >= 0 && !c.marks.has(cueNot):
		r.declineRun(c, c.marks[need:need+1])
	}
}

// asks reports whether a clause is a wish, by its words or by its form. read says that its sentence made a rule.
func (c *clause) asks(isReason, read bool) bool {
	fragment := !c.marks.has(cueSubject, cueVerb, cuePast) && (!read || !c.marks.has(cueBusy))
	return c.wishes() || isCondition(c.joint) || c.headed || c.marks.has(cueNot) && !read || !isReason && (fragment || len(c.terms) > 0)
}

// declineRuns lists each run of words in a wish that no term took.
func (r *reader) declineRuns(c *clause, read bool) {
	wish := c.marks.index(cueHard, cueSoft)
	if wish >= 0 && len(c.terms) == 0 && (c.joint == "" || c.joint == cueBut) && !c.heads && !read &&
		c.marks[wish:].has(cueCommon) && !c.marks.some(unexplained) {
		r.decline(c.marks, nothingFound, r.suggestion(), nil)
	}
	for from := 0; from < len(c.marks); from++ {
		if !unexplained(c.marks[from]) || c.isIncidental(from) {
			continue
		}
		to := from + 1
		for unexplained(c.marks.at(to)) || c.marks.at(to).is(cueCommon) && unexplained(c.marks.at(to+1)) {
			to++
		}
		r.declineRun(c, c.marks[from:to])
		if len(c.terms) == 0 && !c.marks[to:].has(cueAnd, cueOr, cueComma) {
			return
		}
		from = to
	}
}

// isIncidental finds words that add no wish to a term: the verb of "won't touch", the purpose "for the winter" and the
// count in "we have two cats".
func (c *clause) isIncidental(i int) bool {
	m := c.marks[i]
	if m.counts() {
		return c.marks.has(cueHaving) && c.marks.at(i+1).linked(link.Flag, link.Value)
	}
	head := i - 1
	for c.marks.at(head).foreign() {
		head--
	}
	purpose := c.marks.at(head-1).says("for") && c.marks.at(head).is(cueFunction)
	return len(c.terms) > 0 && m.foreign() && !mentionsNeed(m) && (c.isVerb(i) || purpose && i > c.terms[0].at)
}

const (
	nothingFound = "no limit or preference was found in it"
	twoColumns   = "a column can be compared with a value, but not with another column"
)

// declineRun lists some words that no column holds, with the column that would.
func (r *reader) declineRun(c *clause, run marks) {
	var name []string
	column := problem.Attribute{Type: problem.TypeBoolean}
	for _, m := range run {
		switch {
		case m.amount != nil:
			column.Type, column.Currency, column.Unit = problem.TypeDecimal, m.amount.last().Currency, m.amount.last().Unit.Symbol
			if column.Currency != "" {
				column.Type, column.Unit = problem.TypeMoney, ""
			} else if m.amount.last().Unit.Measure == unit.Time {
				column.Type = problem.TypeDuration
			}
		case m.linked(link.Absent) && column.Type == problem.TypeBoolean:
			column.Type = m.links[0].Type
			fallthrough
		default:
			name = append(name, strings.ToLower(r.quote(marks{m})))
		}
	}
	column.Label = strings.Join(name, " ")
	if column.ID = problem.Slug(column.Label); column.ID == "" || len(name) > longestColumnName {
		r.decline(c.marks, fmt.Sprintf("no column fits %q", problem.Excerpt(r.quote(run))), r.suggestion(), nil)
		return
	}
	if _, taken := r.Table.Attribute(column.ID); taken {
		r.decline(c.marks, fmt.Sprintf("%q was not understood here", column.Label), r.suggestion(), nil)
		return
	}
	suggestion := fmt.Sprintf("add a column for %s, or %s", column.Label, r.suggestion())
	r.decline(c.marks, fmt.Sprintf("no column holds %q", column.Label), suggestion, &column)
}

// longestColumnName is the most words that are offered as a new column's name.
const longestColumnName = 4

// suggestedColumns is how many columns a suggestion lists.
const suggestedColumns = 6

func (r *reader) suggestion() string {
	var names []string
	for _, column := range r.index.Columns {
		if len(names) < suggestedColumns && (column.BelongsTo == "" || column.BelongsTo == r.Party.ID) {
			names = append(names, column.Name())
		}
	}
	if len(names) == 0 {
		return "add options with their facts first"
	}
	return "say it in terms of " + phrase.Or(names)
}

// declinePending lists the columns that were said to matter when nothing says how.
func (r *reader) declinePending() {
	for _, p := range r.pending {
		if !slices.ContainsFunc(r.wishes, func(w *wish) bool { return slices.Contains(w.rule.Attributes(), p.column.ID) }) {
			r.decline(p.words, "it names "+p.column.Name()+" but not what it should be", example(p.column), nil)
		}
	}
}

func example(column *link.Column) string {
	switch {
	case len(column.Values) > 0:
		return fmt.Sprintf(`say "only %s" or "ideally %[1]s"`, column.Values[0])
	case column.Type.Temporal():
		return `say "not before 10am" or "the earlier the better"`
	}
	return fmt.Sprintf(`say "%s at most …" or "the higher the %[1]s the better"`, column.Name())
}

// declineSilence lists words that ask for something when nothing at all came of them.
func (r *reader) declineSilence(all marks) {
	got := r.reading
	if i := slices.IndexFunc(all, func(m *mark) bool { return m.linked(link.Value) }); i >= 0 &&
		len(got.Rules)+len(got.Facts)+len(got.Unsupported)+len(got.Indifferent) == 0 && !all.has(cueAny, cueEasy, cueChat, cueIndifferent) {
		r.decline(all, "it neither asks for nor rules out "+r.quote(all[i:i+1]), `say "only", "ideally" or "not" before it`, nil)
	}
	if len(got.Rules)+len(got.Facts)+len(got.Unsupported)+len(got.Indifferent) > 0 || got.Timezone != "" ||
		all.has(cueFine, cueEasy, cueIndifferent, cueChat) || all.has(cueBusy) && all.has(cueNo, cueNot) {
		return
	}
	fragment := all.has(cueCommon) && !all[0].is(cueSubject)
	if fragment || (&clause{marks: all}).wishes() || all.some(isRankable) || all.some((*mark).foreign) {
		r.decline(all, nothingFound, r.suggestion(), nil)
	}
}
