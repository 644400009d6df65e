package explain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parley/engine/phrase"
	"parley/engine/problem"
)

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
	if attribute.Type == problem.TypeInterval && (Relation(p.Op) != "" || p.Op == problem.Between) {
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
