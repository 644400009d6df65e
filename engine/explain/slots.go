package explain

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/phrase"
	"parley/engine/problem"
)

func (v *View) slotColumn() int {
	return slices.IndexFunc(v.table.Attributes, func(a problem.Attribute) bool { return a.Type == problem.TypeInterval })
}

// runs merges the options' time slots that touch or overlap. It returns nil unless every option has one.
func (v *View) runs(options []int) []problem.Interval {
	index := v.slotColumn()
	if index < 0 {
		return nil
	}
	slots := make([]problem.Interval, len(options))
	for i, option := range options {
		var ok bool
		if slots[i], ok = v.table.Cell(option, index).Value.(problem.Interval); !ok {
			return nil
		}
	}
	slices.SortFunc(slots, func(a, b problem.Interval) int { return problem.Compare(a, b) })
	merged := slots[:1]
	for _, slot := range slots[1:] {
		if last := &merged[len(merged)-1]; slot.Start.Time.After(last.End.Time) {
			merged = append(merged, slot)
		} else if slot.End.Time.After(last.End.Time) {
			last.End = slot.End
		}
	}
	return merged
}

// wordRuns names the first few runs by their ends, in the viewer's zone: "Tuesday 14:00 to 17:00".
func (v *View) wordRuns(runs []problem.Interval) string {
	const most = 6
	attribute, oneWeek := v.table.Attributes[v.slotColumn()], v.withinWeek(v.slotColumn())
	zone := cmp.Or(v.words().Zone, attribute.Timezone)
	texts := make([]string, min(len(runs), most))
	for i, run := range runs[:len(texts)] {
		start, end := run.Start.Time, run.End.Time
		if zone != "" {
			start, end = start.In(problem.Zone(zone)), end.In(problem.Zone(zone))
		}
		switch {
		case run.Start.DateOnly || start.Format(time.DateOnly) != end.Format(time.DateOnly):
			texts[i] = attribute.Format(run, zone)
		case oneWeek:
			texts[i] = start.Format("Monday 15:04") + " to " + end.Format("15:04")
		default:
			texts[i] = start.Format("Mon 2 Jan 15:04") + " to " + end.Format("15:04")
		}
	}
	if rest := len(runs) - len(texts); rest > 0 {
		texts = append(texts, phrase.Count(rest, "later time"))
	}
	if zone == "" || runs[0].Start.DateOnly {
		return phrase.And(texts)
	}
	return phrase.And(texts) + "," + inZone(zone)
}

// withinWeek reports whether a weekday is enough to tell the days of the options apart.
func (v *View) withinWeek(index int) bool {
	var first, last time.Time
	for option := range v.Len() {
		if slot, ok := v.table.Cell(option, index).Value.(problem.Interval); ok {
			if first.IsZero() || slot.Start.Time.Before(first) {
				first = slot.Start.Time
			}
			if slot.Start.Time.After(last) {
				last = slot.Start.Time
			}
		}
	}
	return last.Sub(first) < 6*24*time.Hour
}
