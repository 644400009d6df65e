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
	counting := c.marks.some(func(m *mark) bool { return m.counts() && !m.used })
	limiting := counting && c.marks.some((*mark).compares)
	excused := c.stance.force >= tolerant && len(c.terms) == 0 || c.onlyTimes() && c.marks.has(cueBusy) || c.understood && len(c.terms) == 0
	if counting && r.correcting && len(r.wishes) > 0 && len(c.terms) == 0 {
		r.wishes[len(r.wishes)-1].doubt(fmt.Sprintf("%q may take it back", r.quote(c.marks)))
	}
	switch need := slices.IndexFunc(c.marks, mentionsNeed); {
	case c.stance.force == indifferent && c.waivesNumber():
		r.decline(c.marks, "it gives a number, but not as a limit", r.suggestion(), nil)
	case c.demandsNothing() && !isReason:
		r.decline(c.marks, nothingFound, r.suggestion(), nil)
	case c.marks.has(cueChat) && !limiting, excused && !limiting, c.stance.force == indifferent, isReason && read && !c.marks.has(cueHard):
	case c.marks.has(cueRelation) && c.marks.some(isRankable) && !slices.ContainsFunc(c.terms, (*term).testable):
		r.decline(c.marks, twoColumns, r.suggestion(), nil)
	case limiting, c.requests(isReason, read), counting && !isReason && !c.marks.has(cuePast, cueTelling) && !c.marks.some(isPerson):
		r.declineRuns(c, read)
	case need >= 0 && !c.marks.has(cueNot):
		r.declineRun(c, c.marks[need:need+1])
	}
}

// waivesNumber finds a number in a clause that asks for nothing, which is seldom all that was meant.
func (c *clause) waivesNumber() bool {
	return !c.marks.some(func(m *mark) bool { return m.ends("mind", "minds", "care", "need", "matter") }) && c.marks.some((*mark).counts)
}

// demandsNothing finds "it has to come recommended": a must, in everyday words, of which no term was made.
func (c *clause) demandsNothing() bool {
	must := slices.IndexFunc(c.marks, func(m *mark) bool { return m.is(cueHard) && (m.ends("to", "must", "be", "have")) })
	return must >= 0 && len(c.terms) == 0 && !c.understood && !c.heads && !c.marks[:must].some(isPerson) && !c.marks.some(unexplained) &&
		c.marks[must:].has(cueCommon, cueHearsay, cueIndifferent) && c.joint != cueBecause && !isCondition(c.joint)
}

// requests reports whether a clause is a wish, by its words or by its form. read says that its sentence made a rule.
func (c *clause) requests(isReason, read bool) bool {
	if c.marks.has(cuePast) && len(c.terms) == 0 && !c.marks.has(cueHard, cueWant, cueSoft, cueLiking) {
		return false
	}
	fragment := !c.marks.has(cueSubject, cueVerb) && (!read || !c.marks.has(cueBusy)) && !c.marks[0].says("my", "our")
	unable := c.marks.has(cueNot) && !read && c.marks.has(cueSubject)
	return c.wishes() || isCondition(c.joint) || c.headed || unable || !isReason && (fragment || len(c.terms) > 0)
}

// declineRuns lists each run of words in a wish that no term took.
func (r *reader) declineRuns(c *clause, read bool) {
	wish := c.marks.index(cueHard, cueSoft, cueLiking, cueTop)
	if wish >= 0 && len(c.terms) == 0 && len(c.marks) > 2 && (c.joint == "" || c.joint == cueBut) && !c.heads && !read &&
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
	if m.hasLink(func(l link.Link) bool { return l.Kind == link.Absent && l.Type == problem.TypeBoolean }) && len(m.tokens) > 1 {
		return false
	}
	if m.tokens[0].Capital() && c.marks.at(i-1).says("for") && len(c.terms) > 0 {
		return true
	}
	return len(c.terms) > 0 && m.foreign() && !mentionsNeed(m) &&
		(c.roleOf(i) != thing || m.acts() && c.marks.part(i+1, i+3).some((*mark).states))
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

// declineMentions lists each column that the words point to when nothing at all was read of it, so that none vanishes.
func (r *reader) declineMentions(clauses []*clause) {
	heard := r.reading.columns()
	for _, c := range clauses {
		listed := slices.ContainsFunc(r.reading.Unsupported, func(u problem.Unsupported) bool { return u.Text == r.quote(c.marks) })
		if listed || c.marks.has(cueChat, cueEasy, cueFine) && !c.wishes() || c.stance.force >= tolerant {
			continue
		}
		for i, m := range c.marks {
			at := slices.IndexFunc(m.links, func(l link.Link) bool { return m.pointsTo(l) })
			// The second word of "flood cover" or "HOA fees" is a part of the first.
			before := c.marks.at(i - 1)
			compound := before != nil && before.used && !before.counts() && len(before.cues) == 0 && !before.leans() && !m.hasLink(isOwnName)
			if at < 0 || compound || m.hasLink(func(l link.Link) bool {
				return l.Column != nil && heard[l.Column.ID] && (l.Weight >= m.links[at].Weight || m.used && l.Kind != m.links[at].Kind)
			}) || r.context[m.tokens[0].Stem] {
				continue
			}
			column := m.links[at].Column
			r.decline(c.marks, "it mentions "+column.Name()+" but not what it should be", example(column), nil)
			heard[column.ID] = true
		}
	}
}

// pointsTo reports whether the mark surely speaks of the link's column.
func (m *mark) pointsTo(l link.Link) bool {
	_, plain := link.PlainAt(m.tokens, 0)
	return l.Column != nil && l.Weight > link.Hinted && !m.counts() &&
		!m.is(cueFunction, cueOffer, cueQuantifier, cueLiking, cueFine, cueHard) &&
		!m.compares() && (!plain || l.Weight >= link.Whole || l.Kind == link.Value) && (!m.used || !isGeneral(m))
}

// columns returns the ids of the columns that a reading says anything about.
func (reading Reading) columns() map[string]bool {
	ids := map[string]bool{}
	for _, rule := range reading.Rules {
		for _, id := range rule.Attributes() {
			ids[id] = true
		}
	}
	for _, fact := range reading.Facts {
		ids[fact.AttributeID] = true
	}
	for _, id := range reading.Indifferent {
		ids[id] = true
	}
	return ids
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
func (r *reader) declineSilence(clauses []*clause) {
	got, all := r.reading, spanOf(clauses)
	asks := slices.ContainsFunc(clauses, func(c *clause) bool {
		return c.marks.has(cueHard, cueWant, cueLiking) && c.marks.some(isNoun) && !c.marks.has(cueFine, cueEasy, cueIndifferent, cueChat, cueAny)
	})
	if len(got.Rules)+len(got.Facts)+len(got.Unsupported) > 0 || got.Timezone != "" ||
		!asks && (len(got.Indifferent) > 0 || all.has(cueFine, cueEasy, cueIndifferent, cueChat) || all.has(cueBusy) && all.has(cueNo, cueNot)) {
		return
	}
	fragment := all.has(cueCommon) && !all[0].is(cueSubject)
	if fragment || (&clause{marks: all}).wishes() || all.some(isRankable) || all.some((*mark).foreign) {
		r.decline(all, nothingFound, r.suggestion(), nil)
	}
}
