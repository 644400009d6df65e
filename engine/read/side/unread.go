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
	if n := len(r.reading.Unsupported); n == 0 || r.reading.Unsupported[n-1].Text != entry.Text || r.reading.Unsupported[n-1].Reason != reason {
		r.reading.Unsupported = append(r.reading.Unsupported, entry)
	}
}

// unexplained reports whether a mark carries meaning that no term took.
func unexplained(m *mark) bool {
	return m != nil && !m.used && (m.foreign() || m.amount != nil || m.leans() && !m.is(cueFunction, cueTop, cueLiking) || m.linked(link.Option))
}

// account lists what a clause asks for and no rule holds. Small talk and reasons are let go.
func (r *reader) account(c *clause, isReason bool) {
	read := len(r.wishes) > r.sentenceStart || r.reported != nil
	fragment := !c.marks.has(cueSubject, cueVerb, cuePast) && !isReason && !(read && c.marks.has(cueBusy))
	limiting := c.marks.some(func(m *mark) bool { return m.amount != nil && !m.used }) && c.marks.some((*mark).compares)
	asks := c.wishes() || limiting || fragment || isCondition(c.joint) || c.headed || c.marks.has(cueNot) && !read ||
		len(c.terms) > 0 && !isReason
	switch {
	case c.marks.has(cueChat) || c.stance.force >= tolerant && !limiting && len(c.terms) == 0:
		return
	case len(c.terms) == 1 && c.terms[0].kind == spanTerm && (r.engaged(c) || c.marks.has(cueBusy)) && !limiting:
		return
	case !asks || isReason && read && !c.marks.has(cueHard) || c.stance.force == indifferent:
		if at := slices.IndexFunc(c.marks, mentionsNeed); at >= 0 && !c.marks.has(cueNot, cueIndifferent) && !(isReason && read) {
			r.declineRun(c, c.marks[at:at+1])
		}
		return
	}
	if wish := c.marks.index(cueHard, cueSoft); wish >= 0 && len(c.terms) == 0 && c.joint == "" && !c.heads && !read &&
		c.marks[wish:].has(cueCommon) && !c.marks.some(unexplained) {
		r.decline(c.marks, "no limit or preference was found in it", r.suggestion(), nil)
	}
	for from := 0; from < len(c.marks); from++ {
		aside := len(c.terms) > 0 && c.marks[from].foreign() && !mentionsNeed(c.marks[from]) &&
			(c.isVerb(from) || from > c.terms[0].at && c.marks.at(from-2).word() == "for" && c.marks[from-1].is(cueFunction))
		owned := c.marks[from].amount != nil && c.marks.has(cueHaving) && c.marks.at(from+1).linked(link.Flag, link.Value)
		if !unexplained(c.marks[from]) || aside || owned {
			continue
		}
		to := from + 1
		for to < len(c.marks) && (unexplained(c.marks[to]) || c.marks[to].is(cueCommon) && unexplained(c.marks.at(to+1))) {
			to++
		}
		r.declineRun(c, c.marks[from:to])
		if len(c.terms) == 0 && !c.marks[to:].has(cueAnd, cueOr, cueComma) {
			return
		}
		from = to
	}
}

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
	r.decline(c.marks, fmt.Sprintf("no column holds %q", column.Label), fmt.Sprintf("add a column for %s, or %s", column.Label, r.suggestion()), &column)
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
