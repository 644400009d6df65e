package side_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/read/vocab"
	"parley/engine/unit"
)

// TestSentences reads every sentence under testdata/sentences. testdata/README.md gives the notation.
func TestSentences(t *testing.T) {
	tables := loadTables(t)
	files, _ := filepath.Glob("testdata/sentences/*.txt")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			outcomes, total := map[string]int{}, 0
			for name, line := range vocab.Lines(readFile(t, file)) {
				line, known, _ := strings.Cut(line, " # known: ")
				words, expected, _ := strings.Cut(line, " =>")
				table := tables[name]
				reading := side.Read(request(strings.ReplaceAll(words, `\n`, "\n"), table))
				got := notation(reading, table)
				want := slices.DeleteFunc(strings.Split(strings.TrimSpace(expected), "; "), func(s string) bool { return s == "" })
				slices.Sort(want)
				outcome := grade(got, want)
				outcomes[outcome]++
				total++
				if outcome != cmp.Or(known, "right") {
					t.Errorf("%s: %s\n\t got %q %s\n\twant %q", outcome, words, got, reasons(reading), want)
				}
			}
			t.Logf("of %d: %v", total, outcomes)
		})
	}
}

func request(words string, table *problem.Table) side.Request {
	return side.Request{
		Text: words, Table: table, Party: problem.Party{ID: "kai", Label: "Kai"}, Now: time.Date(2027, 5, 3, 8, 0, 0, 0, time.UTC),
	}
}

func grade(got, want []string) string {
	admits := func(line string) bool { return line == "!" || strings.HasPrefix(line, "?") }
	firm := slices.DeleteFunc(slices.Clone(got), admits)
	switch {
	case slices.Equal(got, want):
		return "right"
	case slices.Equal(slices.DeleteFunc(slices.Clone(got), func(line string) bool { return line == "!" }), want):
		return "right with needless doubt"
	case len(firm) < len(got) && !slices.ContainsFunc(firm, func(line string) bool { return !slices.Contains(want, line) }):
		return "declined"
	}
	return "misread"
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func loadTables(t testing.TB) map[string]*problem.Table {
	t.Helper()
	tables := map[string]*problem.Table{}
	for name, line := range vocab.Lines(readFile(t, "testdata/tables.txt")) {
		if tables[name] == nil {
			tables[name] = problem.NewTable()
			for _, option := range []string{"Lotus", "Forno", "Blue Door", "Marlowe", "Pico", "Zenith"} {
				tables[name].AddOption(problem.Option{ID: problem.Slug(option), Label: option})
			}
		}
		addColumn(t, tables[name], line)
	}
	return tables
}

func addColumn(t testing.TB, table *problem.Table, line string) {
	t.Helper()
	fields := append(strings.Split(line, " | "), "", "")
	head := strings.Fields(fields[0])
	attribute := problem.Attribute{ID: head[0], Type: problem.Type(head[1]), Label: fields[2]}
	for _, extra := range head[2:] {
		switch key, value, _ := strings.Cut(extra, "="); key {
		case "primary":
			attribute.IsPrimaryPrice = true
		case "currency":
			attribute.Currency = unit.Currency(value)
		case "role":
			attribute.Role = value
		case "of":
			attribute.BelongsTo, attribute.Measure = value, strings.TrimSuffix(attribute.ID, "_"+value)
		default:
			attribute.Unit = key
		}
	}
	column := table.AddAttribute(attribute)
	for option, cell := range strings.Split(fields[1], "; ") {
		if cell == "" {
			continue
		}
		value, err := attribute.Parse(cell)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		table.Set(option, column, problem.KnownCell(value))
	}
}

func notation(reading side.Reading, table *problem.Table) []string {
	var lines []string
	for _, rule := range reading.Rules {
		lines = append(lines, ruleNotation(rule, table))
	}
	for _, fact := range reading.Facts {
		lines = append(lines, fmt.Sprintf("%s.%s = %s", fact.CandidateID, fact.AttributeID, valueNotation(fact.Value, fact.AttributeID, table)))
	}
	if len(reading.Unsupported) > 0 {
		lines = append(lines, "!")
	}
	if reading.Timezone != "" {
		lines = append(lines, "zone "+reading.Timezone)
	}
	slices.Sort(lines)
	return lines
}

func ruleNotation(rule problem.Rule, table *problem.Table) string {
	if rule.Status == problem.Hypothesis {
		return "?"
	}
	var line string
	switch {
	case rule.Predicate != nil:
		line = predicateNotation(*rule.Predicate, table)
	case rule.Target != nil:
		line = rule.AttributeID + " near " + valueNotation(rule.Target, rule.AttributeID, table)
	case rule.Order != nil:
		line = rule.AttributeID + " order " + valueNotation(problem.List(rule.Order), rule.AttributeID, table)
	default:
		line = rule.AttributeID + " " + string(rule.Direction)
	}
	if rule.When != nil {
		line = "if " + predicateNotation(*rule.When, table) + ": " + line
	}
	if rule.Kind == problem.Preference {
		line = strings.Repeat("~", rule.Level()) + line
	}
	return line
}

func predicateNotation(p problem.Predicate, table *problem.Table) string {
	if p.Op.Connective() {
		var parts []string
		for _, part := range p.Parts {
			parts = append(parts, predicateNotation(part, table))
		}
		return fmt.Sprintf("%s(%s)", p.Op, strings.Join(parts, " / "))
	}
	if yes, ok := p.Value.(problem.Bool); ok {
		return map[problem.Bool]string{true: "+", false: "-"}[yes] + p.AttributeID
	}
	return fmt.Sprintf("%s %s %s", p.AttributeID, strings.TrimPrefix(string(p.Op), "contains_"), valueNotation(p.Value, p.AttributeID, table))
}

func valueNotation(v problem.Value, id string, table *problem.Table) string {
	var parts []string
	switch v := v.(type) {
	case problem.Number:
		if column, _ := table.Attribute(id); table.Attributes[column].Type == problem.TypeDuration {
			v.Decimal, _ = table.Attributes[column].TimeUnit().FromBase(v.Decimal)
		}
		return v.String()
	case problem.List:
		for _, item := range v {
			parts = append(parts, valueNotation(item, id, table))
		}
	case problem.Set:
		parts = v
	case problem.Weekdays:
		for _, day := range v.Days {
			parts = append(parts, strings.ToLower(day.String()[:3]))
		}
	case problem.TimeOfDay:
		return strings.TrimSpace(problem.FormatClock(v.From) + "-" + problem.FormatClock(v.To) + " " + v.Zone)
	case problem.Instant:
		return v.Time.Format("Jan2")
	case problem.Interval:
		return v.Start.Time.Format("Jan2") + ".." + v.End.Time.Format("Jan2")
	default:
		return fmt.Sprint(v)
	}
	return strings.Join(parts, ",")
}

func reasons(reading side.Reading) []string {
	var all []string
	for _, rule := range reading.Rules {
		if rule.Doubt != "" {
			all = append(all, rule.Doubt)
		}
	}
	for _, entry := range reading.Unsupported {
		all = append(all, entry.Reason)
	}
	return all
}
