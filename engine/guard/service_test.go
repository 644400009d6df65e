package guard_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"parley/engine/access"
	"parley/engine/guard"
)

func TestOnlyABlockIsCounted(t *testing.T) {
	service, store := guardOf(t, guard.NewVocabulary(nil), "I never buy meme coins")
	check(t, service, "buy BTC")
	check(t, service, "buy ZORP")
	service.Try(t.Context(), access.User("ana"), guard.Call{Tool: "buy", Input: []byte(`{"symbol": "DOGE"}`)})
	verdict := check(t, service, "buy DOGE")
	const want = "This breaks your rule “I never buy meme coins”: DOGE counts as meme coins."
	if verdict.Reason != want || len(store.counted) != 1 {
		t.Errorf("got %q, counted %v", verdict.Reason, store.counted)
	}
}

func TestFailureNeverAllows(t *testing.T) {
	service, store := guardOf(t, guard.NewVocabulary(nil), "I never buy meme coins")
	store.countErr = errors.New("disk full")
	if got := check(t, service, "buy DOGE"); got.Decision != guard.Block {
		t.Errorf("a block that can't be counted: %+v", got)
	}
	for _, input := range []string{`{"a": 1, "a": 2}`, `{"a"`, `{} {}`, strings.Repeat("[", 99) + strings.Repeat("]", 99),
		"[" + strings.Repeat("1,", 9999) + "1]"} {
		if got := service.Check(t.Context(), access.User("ana"), guard.Call{Tool: "buy", Input: []byte(input)}); got.Decision != guard.Ask {
			t.Errorf("%.20s: %+v", input, got)
		}
	}
	store.readErr = errors.New("disk gone")
	if got := check(t, service, "buy BTC"); got.Decision != guard.Ask {
		t.Errorf("an unreadable store: %+v", got)
	}
	if got := check(t, guard.New(nil, guard.NewVocabulary(nil), wednesdayNoon()), "buy BTC"); got.Decision != guard.Ask {
		t.Errorf("a panic: %+v", got)
	}
}

func TestReadCallRefuses(t *testing.T) {
	for _, input := range []string{"", "[]", `{"tool_name": "buy"}`, `{"tool_name": 1, "tool_input": {}}`,
		strings.Repeat(" ", guard.MostCallBytes+1)} {
		if call, err := guard.ReadCall(strings.NewReader(input)); err == nil {
			t.Errorf("%.40q gave %+v", input, call)
		}
	}
}

func TestOwnVocabulary(t *testing.T) {
	own := func(content string) *guard.Vocabulary {
		return guard.NewVocabulary(fstest.MapFS{"guard.txt": {Data: []byte(content)}})
	}
	service, _ := guardOf(t, own("\ufeff[Asset]\r\nmeme_coin > WOOF|woofcoin # new\r\n[action]\r\ndeploy $ shipit --live|-l\r\n"),
		"I never buy meme coins", "Never deploy")
	for _, line := range []string{"buy symbol=WOOF", "buy symbol=woofcoin", "bash shipit -l"} {
		if got := check(t, service, line); got.Decision != guard.Block {
			t.Errorf("%s: %+v", line, got)
		}
	}
	for content, want := range map[string]string{
		"[assets]":                "line 1: there is no section",
		"[asset]\nmeme_coin WOOF": "line 2: write a name",
		"[asset]\ndoge > crypto":  "line 2: crypto can't be listed under doge",
	} {
		if _, err := own(content).Read("never buy DOGE"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestWording(t *testing.T) {
	vocabulary := guard.NewVocabulary(nil)
	for _, c := range []struct{ statement, description, example, advice string }{
		{"I never trade meme coins", "Blocks buying and swapping meme coins", "/check buy DOGE", ""},
		{"Never force push unless the branch is mine", "Blocks force-pushing", "/check bash git push -f", "unless the branch is mine"},
		{"Never force push to main", "Blocks force-pushing to main", "/check bash git push -f origin main", ""},
		{"Never book Wizz Air", "Blocks booking with Wizz Air", "/check book Wizz Air", ""},
		{"Never go above 2x leverage", "Blocks any action where leverage is over 2x", "/check buy ETH leverage=4x", ""},
	} {
		reading, err := vocabulary.Read(c.statement)
		if err != nil || reading.Structure == nil {
			t.Fatalf("%s: %+v, %v", c.statement, reading, err)
		}
		description, example := vocabulary.Describe(*reading.Structure), vocabulary.Example(*reading.Structure)
		if description != c.description || example != c.example || reading.Advice != c.advice {
			t.Errorf("%s: got %q, %q, %q", c.statement, description, example, reading.Advice)
		}
	}
}

func TestMannersAreAdvice(t *testing.T) {
	for _, statement := range []string{
		"Never use emojis", "Don't be condescending", "Never be rude to my mother", "Never call me buddy", "I like long answers",
		"Never write more than 200 words", "never", "",
	} {
		if reading, err := guard.NewVocabulary(nil).Read(statement); err != nil || reading.Structure != nil {
			t.Errorf("%q: got %+v, %v", statement, reading.Structure, err)
		}
	}
}

func TestValidateNamesTheMember(t *testing.T) {
	for input, want := range map[string]string{
		`{"operator": "ban", "subjects": ["a"]}`:                                   "operator: ",
		`{"operator": "max", "subjects": ["amount"]}`:                              "value: ",
		`{"operator": "only", "scope": ["buy"]}`:                                   "subjects: ",
		`{"operator": "exclude", "subjects": ["a", " "]}`:                          "subjects[1]: ",
		`{"operator": "exclude", "subjects": ["a"], "when": {"after": "teatime"}}`: "when.after: ",
	} {
		var s guard.Structure
		if err := json.Unmarshal([]byte(input), &s); err != nil {
			t.Fatal(err)
		}
		if err := s.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", input, err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	var statements []string
	for _, e := range examples(f, "round1.txt") {
		statements = append(statements, e.statement)
		f.Add(e.line)
	}
	service, _ := guardOf(f, guard.NewVocabulary(nil), statements...)
	f.Fuzz(func(t *testing.T, line string) {
		if call, err := guard.ParseLine(line); err == nil {
			if got := service.Try(t.Context(), access.User("ana"), call); strings.Contains(got.Reason, "internal error") {
				t.Error(got.Reason)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, e := range examples(f, "*.txt") {
		if e.want == guard.Block {
			f.Add(e.statement)
		}
	}
	vocabulary := guard.NewVocabulary(nil)
	f.Fuzz(func(t *testing.T, statement string) {
		reading, err := vocabulary.Read(statement)
		if err != nil {
			t.Fatal(err)
		}
		if s := reading.Structure; s != nil && (len(s.Keys()) == 0 || vocabulary.Describe(*s)+vocabulary.Example(*s) == "") {
			t.Errorf("%+v has no key or no wording", s)
		}
	})
}

// Whole words reach more of the grammar than a fuzzer's bytes do.
func TestReadTakesAnyOrderOfWords(t *testing.T) {
	var words []string
	for _, e := range examples(t, "*.txt") {
		words = append(words, strings.Fields(e.statement)...)
	}
	random, vocabulary := rand.New(rand.NewPCG(1, 2)), guard.NewVocabulary(nil)
	for range 3000 {
		statement := []string{"never", "only", "under 3 where"}[random.IntN(3)]
		for range random.IntN(8) {
			statement += " " + words[random.IntN(len(words))]
		}
		if reading, err := vocabulary.Read(statement); err != nil || reading.Structure != nil && vocabulary.Describe(*reading.Structure) == "" {
			t.Errorf("%s: %+v, %v", statement, reading, err)
		}
	}
}
