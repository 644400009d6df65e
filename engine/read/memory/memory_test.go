package memory_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parley/engine/problem"
	"parley/engine/read/memory"
)

var now = time.Date(2027, 3, 3, 12, 0, 0, 0, time.UTC)

func dinner() *problem.Table {
	table := problem.NewTable(
		problem.Attribute{ID: "price", Type: problem.TypeMoney},
		problem.Attribute{ID: "walk", Type: problem.TypeDuration},
		problem.Attribute{ID: "cuisine", Type: problem.TypeCategorical},
	)
	table.Set(table.AddOption(problem.Option{ID: "lotus", Label: "Lotus"}), 2, problem.KnownCell(problem.Text("thai")))
	return table
}

func TestEachLineIsPlaced(t *testing.T) {
	for line, want := range map[string]memory.Relevance{
		"For Friday's dinner, no more than $40.":      memory.ThisMatter,
		"Tonight she can't walk far.":                 memory.ThisMatter,
		"Would like to try Lotus.":                    memory.ThisMatter,
		"Is allergic to peanuts.":                     memory.ThisMatter,
		"Last year's dinner had a budget of $25.":     memory.OtherOccasion,
		"Keeps lunch under $15.":                      memory.OtherOccasion,
		"For the anniversary dinner, $200 was fine.":  memory.OtherOccasion,
		"Saturday's dinner should be under $20.":      memory.OtherOccasion,
		"In 2019 she only wanted Thai.":               memory.OtherOccasion,
		"Her laptop must cost less than $900.":        memory.OtherOccasion,
		"[2027-03-02] Tomorrow she can't walk far.":   memory.ThisMatter,
		"[2026-06-02] Tomorrow she can't walk far.":   memory.OtherOccasion,
		"## 2026-06-02\nTonight she can't walk far.":  memory.OtherOccasion,
		"[2026-06-02] Is allergic to peanuts.":        memory.ThisMatter,
		"In 2027 she only wants Thai.":                memory.Unplaced,
		"Prefers Thai.":                               memory.Unplaced,
		"Never spends more than $30.":                 memory.Unplaced,
		"Writes Go, and indents with tabs.":           memory.Unrelated,
		"Her sister is called Mia and lives in Oslo.": memory.Unrelated,
	} {
		if got := memory.Gate(line, "Dinner on Friday", dinner(), now); len(got) != 1 || got[0].Relevance != want {
			t.Errorf("%q: got %v, want %s", line, got, want)
		}
	}
}

func TestHeadingsAndEarlierSentencesPlaceWhatFollows(t *testing.T) {
	const file = "# Notes\n## Lisbon trip\n- Dinner under $20\n## Friday dinner\n- [2027-03-01] Under $40\n## Misc\n" +
		"We went to a wedding. Thai only.\nThai is nice\n"
	want := []memory.Chunk{
		{Text: "Dinner under $20", Line: 3, Relevance: memory.OtherOccasion},
		{Text: "Under $40", Line: 5, Relevance: memory.ThisMatter},
		{Text: "We went to a wedding.", Line: 7, Relevance: memory.Unrelated},
		{Text: "Thai only.", Line: 7, Relevance: memory.OtherOccasion},
		{Text: "Thai is nice", Line: 8, Relevance: memory.Unplaced},
	}
	if diff := cmp.Diff(want, memory.Gate(file, "Dinner on Friday", dinner(), now)); diff != "" {
		t.Error(diff)
	}
}

func TestAJSONExportIsReadByItsStrings(t *testing.T) {
	const file = "[\n{\"id\": \"m1\", \"the memory\": \"Prefers Thai\"},\n{\"id\": \"m2\", \"the memory\": \"Owns a cat\"}\n]"
	want := []memory.Chunk{
		{Text: "Prefers Thai", Line: 2, Relevance: memory.Unplaced},
		{Text: "Owns a cat", Line: 3, Relevance: memory.Unrelated},
	}
	if diff := cmp.Diff(want, memory.Gate(file, "Dinner on Friday", dinner(), now)); diff != "" {
		t.Error(diff)
	}
}
