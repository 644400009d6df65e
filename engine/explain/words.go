package explain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// Words puts rules into plain words, in each attribute's own unit and one party's time zone.
type Words struct {
	Attributes []problem.Attribute
	// Zone is the zone of the party whose rules these are, or "".
	Zone string
}

// Rule words a limit, a preference or a score: "msrp at most $30,000", "cheaper is better (msrp)".
func (w Words) Rule(rule problem.Rule) string {
	switch {
	case rule.Kind == problem.Score:
		return "a higher score is better (" + w.terms(rule.Terms) + ")"
	case rule.Kind == problem.Limit && rule.When != nil:
		return w.Predicate(*rule.Predicate) + " if " + w.clause(*rule.When)
	case rule.Kind == problem.Limit:
		return w.Predicate(*rule.Predicate)
	case rule.Predicate != nil:
		return "better if " + w.clause(*rule.Predicate)
	}
	attribute := w.attribute(rule.AttributeID)
	column := " (" + attribute.Name() + ")"
	switch {
	case rule.Target != nil:
		return "nearer to " + attribute.Format(rule.Target, w.Zone) + " is better" + column
	case len(rule.Order) == 1:
		return attribute.Format(rule.Order[0], w.Zone) + " is best" + column
	case len(rule.Order) > 1:
		return "first " + strings.Join(w.values(attribute, rule.Order), ", then ") + column
	}
	return degreesOf(attribute, rule.Direction).more + " is better" + column
}

// Predicate words a condition as a short phrase: "cuisine: thai or pizza", "not on Tue 9 Mar 09:00–11:00".
func (w Words) Predicate(p problem.Predicate) string { return w.predicate(p, false) }

// clause is Predicate with a verb, to follow "if".
func (w Words) clause(p problem.Predicate) string { return w.predicate(p, true) }

func (w Words) predicate(p problem.Predicate, verb bool) string {
	p = withoutNot(p)
	if !p.Op.Connective() {
		return w.comparison(p, verb)
	}
	parts := make([]string, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = w.predicate(part, verb)
		if inner := withoutNot(part); p.Op == problem.Not || len(inner.Parts) > 1 && inner.Op != p.Op {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch {
	case p.Op == problem.Not:
		return "not " + parts[0]
	case len(parts) == 0 && p.Op == problem.All:
		return "anything"
	case len(parts) == 0:
		return "nothing"
	case p.Op == problem.All:
		return strings.Join(parts, " and ")
	}
	return strings.Join(parts, ", or ")
}

// withoutNot folds a negation into the comparison under it, where an op means exactly the opposite.
func withoutNot(p problem.Predicate) problem.Predicate {
	if p.Op != problem.Not {
		return p
	}
	inner := withoutNot(p.Parts[0])
	if inner.Op == problem.Not {
		return inner.Parts[0]
	}
	// An interval that touches two days is neither "in" nor "not in" one of them.
	if _, days := inner.Value.(problem.Weekdays); days {
		return problem.Negation(inner)
	}
	for _, pair := range [][2]problem.Op{
		{problem.Eq, problem.Ne}, {problem.In, problem.NotIn}, {problem.Lt, problem.Ge}, {problem.Le, problem.Gt},
		{problem.ContainsAny, problem.ContainsNone}, {problem.Overlaps, problem.Avoids},
	} {
		if at := slices.Index(pair[:], inner.Op); at >= 0 {
			inner.Op = pair[1-at]
			return inner
		}
	}
	return problem.Negation(inner)
}

func (w Words) comparison(p problem.Predicate, verb bool) string {
	attribute := w.attribute(p.AttributeID)
	name, need := attribute.Name(), w.need(p)
	switch {
	case attribute.Type == problem.TypeSet && verb:
		return "it comes " + need + " (" + name + ")"
	case verb:
		return name + " " + be(name) + " " + need
	case attribute.Type.Temporal() && w.only(attribute):
		return need
	case attribute.Type.Temporal():
		return need + " (" + name + ")"
	case attribute.Type == problem.TypeBoolean || attribute.Type == problem.TypeCategorical:
		return name + ": " + need
	}
	return name + " " + need
}

// need words what a comparison asks of its attribute, without naming the attribute.
func (w Words) need(p problem.Predicate) string {
	attribute := w.attribute(p.AttributeID)
	if attribute.Type.Temporal() {
		return w.timeNeed(attribute, p)
	}
	values := w.operands(attribute, p.Value)
	if len(values) == 0 {
		values = []string{"nothing"}
	}
	switch p.Op {
	case problem.Ne, problem.NotIn:
		if truth, ok := p.Value.(problem.Bool); ok {
			return attribute.Format(!truth, "")
		}
		return "not " + phrase.Or(values)
	case problem.Lt:
		return "under " + values[0]
	case problem.Le:
		return "at most " + values[0]
	case problem.Gt:
		return "over " + values[0]
	case problem.Ge:
		return "at least " + values[0]
	case problem.Between:
		return "between " + phrase.And(values)
	case problem.ContainsAll:
		return "with " + phrase.And(values)
	case problem.ContainsAny:
		return "with " + phrase.Or(values)
	case problem.ContainsNone:
		return "without " + phrase.Or(values)
	default:
		if p.Op == problem.Eq && attribute.Type.Numeric() {
			return "exactly " + values[0]
		}
		return phrase.Or(values)
	}
}

func (w Words) timeNeed(attribute problem.Attribute, p problem.Predicate) string {
	zone := inZone(w.zoneOf(attribute, p))
	switch value := p.Value.(type) {
	case problem.Weekdays:
		if zone != "" {
			zone = "," + zone
		}
		if p.Op == problem.NotIn || p.Op == problem.Ne {
			return "not on " + weekdays(value.Days) + zone
		}
		return "on " + weekdays(value.Days) + zone
	case problem.TimeOfDay:
		return windowNeed(p.Op, value) + zone
	}
	values := w.operands(attribute, p.Value)
	lead := map[problem.Op]string{
		problem.Lt: "before", problem.Le: "no later than", problem.Gt: "after", problem.Ge: "no earlier than",
		problem.Eq: "on", problem.In: "on", problem.Ne: "not on", problem.NotIn: "not on",
		problem.Within: "within", problem.Overlaps: "overlapping", problem.Avoids: "not on", problem.Between: "between",
	}[p.Op]
	if attribute.Type == problem.TypeInterval && bounds(p.Op) {
		lead = "starting " + lead
	}
	if p.Op == problem.Between {
		return lead + " " + phrase.And(values) + zone
	}
	return lead + " " + phrase.Or(values) + zone
}

func windowNeed(op problem.Op, window problem.TimeOfDay) string {
	from, to := problem.FormatClock(window.From), problem.FormatClock(window.To)
	fromMidnight, toMidnight := window.From == 0, window.To == 0 || window.To == 24*time.Hour
	switch {
	case op == problem.Overlaps:
		return "overlapping " + from + "–" + to
	case op == problem.Within && fromMidnight && !toMidnight:
		return "before " + to
	case op == problem.Within && toMidnight && !fromMidnight:
		return "from " + from + " on"
	case op == problem.Within:
		return "between " + from + " and " + to
	case fromMidnight && !toMidnight:
		return "not before " + to
	case toMidnight && !fromMidnight:
		return "not after " + from
	}
	return "not between " + from + " and " + to
}

// weekdays writes "Monday or Friday", and three or more in a row as "Tuesday to Thursday".
func weekdays(days []time.Weekday) string {
	var names []string
	for first := 1; first <= 7; first++ {
		end := first
		for end <= 7 && slices.Contains(days, time.Weekday(end%7)) {
			end++
		}
		if end-first >= 3 {
			names, first = append(names, time.Weekday(first).String()+" to "+time.Weekday((end-1)%7).String()), end
		} else if end > first {
			names = append(names, time.Weekday(first%7).String())
		}
	}
	return phrase.Or(names)
}

// zoneOf returns the zone whose clock a comparison is read by, or "" when there is none worth naming.
func (w Words) zoneOf(attribute problem.Attribute, p problem.Predicate) string {
	own := ""
	switch value := p.Value.(type) {
	case problem.TimeOfDay:
		own = value.Zone
	case problem.Weekdays:
		own = value.Zone
	case problem.Instant, problem.Interval:
		if problem.StartOf(value).DateOnly {
			return ""
		}
	}
	return cmp.Or(own, w.Zone, attribute.Timezone)
}

func inZone(zone string) string {
	if zone == "" {
		return ""
	}
	return " " + ZoneName(zone)
}

// ZoneName is how a time zone is called in a sentence: "New York time", "UTC+05:30".
func ZoneName(zone string) string {
	if strings.HasPrefix(zone, "+") || strings.HasPrefix(zone, "-") {
		return "UTC" + strings.TrimPrefix(zone, "+00:00")
	}
	if at := strings.LastIndexByte(zone, '/'); at >= 0 && !strings.HasPrefix(zone, "Etc/") {
		return strings.ReplaceAll(zone[at+1:], "_", " ") + " time"
	}
	return zone
}

// bounds reports whether the op compares by order.
func bounds(op problem.Op) bool {
	return op == problem.Lt || op == problem.Le || op == problem.Gt || op == problem.Ge || op == problem.Between
}

func (w Words) operands(attribute problem.Attribute, value problem.Value) []string {
	switch value := value.(type) {
	case problem.List:
		return w.values(attribute, value)
	case problem.Set:
		return value
	}
	return []string{attribute.Format(value, w.Zone)}
}

func (w Words) values(attribute problem.Attribute, values []problem.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = attribute.Format(value, w.Zone)
	}
	return texts
}

func (w Words) attribute(id string) problem.Attribute {
	for _, attribute := range w.Attributes {
		if attribute.ID == id {
			return attribute
		}
	}
	return problem.Attribute{ID: id}
}

func (w Words) names(ids []string) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = w.attribute(id).Name()
	}
	return names
}

// only reports whether no other column holds money, or times, as this one does: a phrase then need not name it.
func (w Words) only(attribute problem.Attribute) bool {
	return !slices.ContainsFunc(w.Attributes, func(other problem.Attribute) bool {
		return other.ID != attribute.ID && (other.Type == attribute.Type || other.Type.Temporal() && attribute.Type.Temporal())
	})
}
