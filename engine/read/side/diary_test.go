package side_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/read/vocab"
)

// TestDiaries checks which slots each text of testdata/diaries.txt leaves, however its rules are put.
func TestDiaries(t *testing.T) {
	for days, line := range vocab.Lines(readFile(t, "testdata/diaries.txt")) {
		line, known, _ := strings.Cut(line, " # known: ")
		words, label, _ := strings.Cut(line, " =>")
		table, starts := slotTable(t, days)
		reading := side.Read(request(strings.ReplaceAll(words, `\n`, "\n"), table))
		if outcome := gradeSlots(reading, table, starts, strings.TrimSpace(label)); outcome != cmp.Or(known, "right") {
			t.Errorf("%s: %s\n\tgot %q %s", outcome, line, notation(reading, table), reasons(reading))
		}
	}
}

func dayName(at time.Time) string { return strings.ToLower(at.Format("Mon")) }

func slotTable(t testing.TB, days string) (*problem.Table, []time.Time) {
	t.Helper()
	const length = 30 * time.Minute
	table := problem.NewTable()
	var starts []time.Time
	var cells []string
	for start := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC); start.Day() < 6; start = start.Add(length) {
		if strings.Contains(days, dayName(start)) && start.Hour() >= 9 && start.Hour() < 17 {
			table.AddOption(problem.Option{ID: fmt.Sprint("s", len(starts))})
			starts, cells = append(starts, start), append(cells, start.Format(time.RFC3339)+"/"+start.Add(length).Format(time.RFC3339))
		}
	}
	addColumn(t, table, "slot interval | "+strings.Join(cells, "; ")+" | meeting time")
	return table, starts
}

func gradeSlots(reading side.Reading, table *problem.Table, starts []time.Time, label string) string {
	right := true
	for option, start := range starts {
		kept, feasible := true, true
		for _, rule := range reading.Rules {
			if rule.Status == problem.Active && rule.Predicate != nil && table.Holds(rule, option, "") != problem.True {
				kept, feasible = false, feasible && rule.Kind != problem.Limit
			}
		}
		free := isFree(label, start)
		if right = right && kept == free; free && !feasible {
			return "misread"
		}
	}
	switch {
	case right:
		return "right"
	case len(reasons(reading)) > 0:
		return "declined"
	}
	return "misread"
}

func isFree(label string, start time.Time) bool {
	label, listsFree := strings.CutPrefix(label, "free ")
	holds := func(window string) bool {
		from, to, _ := strings.Cut(window, "-")
		now := start.Hour()*60 + start.Minute()
		return minutesOf(from) <= now && now < minutesOf(to)
	}
	for entry := range strings.SplitSeq(label, ";") {
		fields := strings.Fields(entry)
		if len(fields) > 0 && (fields[0] == "*" || strings.Contains(fields[0], dayName(start))) &&
			(len(fields) == 1 || slices.ContainsFunc(fields[1:], holds)) {
			return listsFree
		}
	}
	return !listsFree
}

func minutesOf(clock string) int {
	var hours, minutes int
	_, _ = fmt.Sscanf(clock, "%d:%d", &hours, &minutes) // The minutes may be left out.
	return hours*60 + minutes
}
