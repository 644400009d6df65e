package side_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/read/vocab"
	"parley/engine/spec"
)

func TestQuotesAreTheSpeakersOwnWords(t *testing.T) {
	reading := side.Read(request("Hi! Can’t go over $30, and if it's sushi it must be quiet.", loadTables(t)["dinner"]))
	var quotes []string
	for _, rule := range reading.Rules {
		quotes = append(quotes, rule.Quote)
	}
	if diff := cmp.Diff([]string{"Can’t go over $30", "if it's sushi it must be quiet"}, quotes); diff != "" {
		t.Error(diff)
	}
}

func TestUnsupportedWishOffersItsColumn(t *testing.T) {
	table := loadTables(t)["dinner"]
	for words, want := range map[string]problem.Attribute{
		"must have a playground":    {ID: "playground", Type: problem.TypeBoolean, Label: "playground"},
		"deposit no more than $100": {ID: "deposit", Type: problem.TypeMoney, Label: "deposit"},
	} {
		reading := side.Read(request(words, table))
		if len(reading.Rules) > 0 || len(reading.Unsupported) == 0 || reading.Unsupported[0].Suggestion == "" {
			t.Fatalf("%s: %+v", words, reading)
		}
		if diff := cmp.Diff(&want, reading.Unsupported[0].Column); diff != "" {
			t.Errorf("%s: %s", words, diff)
		}
	}
}

func TestIndifferenceAndPriorityNameTheirColumns(t *testing.T) {
	reading := side.Read(request("I don't care about the wait or parking. Rating matters most.", loadTables(t)["dinner"]))
	if diff := cmp.Diff([][]string{{"parking", "wait"}, {"rating"}}, [][]string{reading.Indifferent, reading.Foremost}); diff != "" {
		t.Error(diff)
	}
}

func TestLongTextStopsAndSaysSo(t *testing.T) {
	reading := side.Read(request(strings.Repeat("no sushi. ", 2000), loadTables(t)["dinner"]))
	if len(reading.Rules) != 1 || len(reading.Unsupported) != 1 || !strings.Contains(reading.Unsupported[0].Reason, "reading stopped") {
		t.Errorf("%+v", reading)
	}
}

func TestNumberNamesNoOption(t *testing.T) {
	table := problem.NewTable()
	for _, name := range []string{"4 Elm Row", "4 Mill Lane", "Two Oaks", "Two Gables", "Rose Cottage"} {
		table.AddOption(problem.Option{ID: problem.Slug(name), Label: name})
	}
	addColumn(t, table, "bed integer | 2; 3; 4")
	for words, want := range map[string]string{
		"at least 4 bedrooms": "bed ge 4", "two bedrooms or more": "bed ge 2", "not 4 Elm Row": "option_id ne 4_elm_row",
	} {
		if diff := cmp.Diff([]string{want}, notation(side.Read(request(words, table)), table)); diff != "" {
			t.Errorf("%s: %s", words, diff)
		}
	}
}

func TestSpeakersNameIsNoWord(t *testing.T) {
	table := loadTables(t)["meeting"]
	for _, name := range []string{"June", "Hope"} {
		asked := request(name+" is busy on Monday", table)
		asked.Party = problem.Party{ID: strings.ToLower(name), Label: name}
		if diff := cmp.Diff([]string{"slot not_in mon"}, notation(side.Read(asked), table)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestReadSteps(t *testing.T) {
	const oneAtATime = `give one way to pick at a time, joined by "then"`
	tables := loadTables(t)
	parties := []problem.Party{{ID: "kai", Label: "Kai"}, {ID: "rosa", Label: "Rosa"}}
	for _, c := range []struct{ table, words, want string }{
		{"cars", "cheapest", "prefer ~msrp min"},
		{"cars", "highest hwy mpg, then lowest msrp", "prefer ~hwy_mpg max; prefer ~msrp min"},
		{"cars", "best mpg", `error: "mpg" could be about city mpg or hwy mpg; name the column and the end that wins`},
		{"dinner", "shortest walk and then just pick one", "prefer ~walk min; stable_id"},
		{"dinner", "thai", "prefer ~cuisine eq thai"},
		{"dinner", "fairest", "balanced"},
		{"dinner", "most balanced", "balanced"},
		{"dinner", "Rosa decides", "party_priority rosa"},
		{"dinner", "Bo decides", `error: "Bo decides" names no side; the sides are Kai and Rosa`},
		{"dinner", "fewest complaints", "fewest_violations"},
		{"meeting", "earliest slot", "prefer ~slot min"},
		{"rota", "fairest hours", "minimize_max hours; equalize hours"},
		{"rota", "most even hours", "equalize hours"},
		{"rota", "fairest, over all weeks", "minimize_max hours cumulative; equalize hours cumulative"},
		{"rota", "best for the worst off", "maximize_min hours"},
		{"rota", "whoever lost last time", "priority_by_history hours"},
		{"rota", "fewest changes", "fewest_changes"},
		{"rota", "as close to last time as possible", "fewest_changes"},
		{"rota", "least fair", `error: "least" does not fit the step in "least fair"; ` + oneAtATime},
		{"dinner", "even cheaper", `error: "cheaper" does not fit the step in "even cheaper"; ` + oneAtATime},
		{"dinner", "not Rosa", `error: "not" does not fit the step in "not Rosa"; ` + oneAtATime},
	} {
		steps, err := side.ReadSteps(c.words, tables[c.table], parties)
		var got []string
		for _, step := range steps {
			words := []string{string(step.Kind), step.Measure, step.PartyID, map[bool]string{true: "cumulative"}[step.Cumulative]}
			words = append(words, notation(side.Reading{Rules: step.Keys}, tables[c.table])...)
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
		if err != nil {
			got = []string{"error: " + err.Error()}
		}
		if joined := strings.Join(got, "; "); joined != c.want {
			t.Errorf("%s: got %s, want %s", c.words, joined, c.want)
		}
	}
}

// FuzzRead holds that any text is read without a panic, into valid rules that quote it.
func FuzzRead(f *testing.F) {
	tables := loadTables(f)
	f.Add("dinner", "No sushi unless it's 4.5+, ideally under $30 or so; Lotus has parking")
	f.Add("meeting", "I'm in Oslo. Busy Tue 9-11am and 10 to 14 June, not after 5pm")
	f.Add("meeting", "Mon: out until 11 (dentist), then free except 2-3. Away from Tue noon; same on Fri. Rest is fine")
	f.Add("share", "I'd pay up to $950 for the big room, otherwise 700 a month")
	f.Fuzz(func(t *testing.T, name, words string) {
		if table := tables[name]; table != nil {
			checkReading(t, words, table)
		}
	})
}

func checkReading(t *testing.T, words string, table *problem.Table) {
	t.Helper()
	schema := spec.SchemaOf(table)
	for _, rule := range side.Read(request(words, table)).Rules {
		if _, err := schema.Rule(schema.FromRule(rule)); err != nil && !strings.Contains(err.Error(), problem.OptionAttribute) {
			t.Errorf("%q: %v", words, err)
		}
		if rule.Quote == "" || !strings.Contains(words, rule.Quote) {
			t.Errorf("%q: quotes %q", words, rule.Quote)
		}
	}
}

// TestShuffledWords splices the suite's sentences together, which reaches more of the grammar than random bytes do.
func TestShuffledWords(t *testing.T) {
	tables, words := loadTables(t), map[string][][]string{}
	files, _ := filepath.Glob("testdata/sentences/*.txt")
	for _, file := range files {
		for name, line := range vocab.Lines(readFile(t, file)) {
			sentence, _, _ := strings.Cut(line, " =>")
			words[name] = append(words[name], strings.Fields(sentence))
		}
	}
	for _, line := range vocab.Lines(readFile(t, "testdata/diaries.txt")) {
		sentence, _, _ := strings.Cut(line, " =>")
		words["meeting"] = append(words["meeting"], strings.Fields(sentence))
	}
	for name, sentences := range words {
		random := rand.New(rand.NewPCG(1, 2))
		for range len(sentences) {
			var spliced []string
			for range 1 + random.IntN(5) {
				sentence := sentences[random.IntN(len(sentences))]
				from := random.IntN(len(sentence))
				spliced = append(spliced, sentence[from:from+1+random.IntN(len(sentence)-from)]...)
			}
			checkReading(t, strings.Join(spliced, " "), tables[name])
		}
	}
}

// BenchmarkText shows that time grows with the text: compare the MB/s of the sizes.
func BenchmarkText(b *testing.B) {
	tables := loadTables(b)
	for _, c := range []struct{ name, table, words string }{
		{"chat", "dinner", "we talked about the price of thai and it was fine and so on, "},
		{"busy", "meeting", "busy Monday 9-11, 12-1 and 2-3, then a call until 4, "},
		{"free", "meeting", "Free on Tuesday after 2 or on 12 May, ideally at 3. "},
	} {
		for _, repeats := range []int{10, 100, 1000} {
			words := strings.Repeat(c.words, repeats)
			b.Run(fmt.Sprint(c.name, "/", repeats), func(b *testing.B) {
				b.SetBytes(int64(len(words)))
				for b.Loop() {
					side.Read(request(words, tables[c.table]))
				}
			})
		}
	}
}

func BenchmarkManyOptions(b *testing.B) {
	table := loadTables(b)["dinner"]
	for i := range 100_000 {
		row := table.AddOption(problem.Option{ID: fmt.Sprint("o", i), Label: fmt.Sprint("Place ", i)})
		for column := range table.Attributes {
			table.Set(row, column, table.Cell(i%2, column))
		}
	}
	for b.Loop() {
		side.Read(request("under 30, no sushi, not Place 77, and the closer the better", table))
	}
}
