package guard_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/guard"
	"parley/engine/read/mine"
)

// memory is a store with an index. With everything set, it ignores the keys.
type memory struct {
	rules      []guard.Rule
	index      map[string][]int
	everything bool
	counted    []string
	readErr    error
	countErr   error
}

func (m *memory) add(rule guard.Rule) {
	if m.index == nil {
		m.index = map[string][]int{}
	}
	for _, key := range rule.Structure.Keys() {
		m.index[key] = append(m.index[key], len(m.rules))
	}
	m.rules = append(m.rules, rule)
}

func (m *memory) Rules(_ context.Context, _ string, keys []string) (rules []guard.Rule, err error) {
	if m.everything {
		return m.rules, m.readErr
	}
	var found []int
	for _, key := range keys {
		found = append(found, m.index[key]...)
	}
	slices.Sort(found)
	for _, at := range slices.Compact(found) {
		rules = append(rules, m.rules[at])
	}
	return rules, m.readErr
}

func (m *memory) CountViolations(_ context.Context, _ string, ids []string) error {
	m.counted = append(m.counted, ids...)
	return m.countErr
}

// wednesdayNoon is the time of every test.
func wednesdayNoon() env.Env {
	system := env.System()
	system.Now = func() time.Time { return time.Date(2027, time.June, 2, 12, 0, 0, 0, time.UTC) }
	return system
}

func guardOf(t testing.TB, vocabulary *guard.Vocabulary, statements ...string) (*guard.Service, *memory) {
	t.Helper()
	store := &memory{}
	for _, statement := range statements {
		reading, err := vocabulary.Read(statement)
		if err != nil {
			t.Fatal(err)
		}
		if reading.Structure != nil {
			store.add(guard.Rule{ID: statement, Statement: statement, Structure: *reading.Structure})
		}
	}
	return guard.New(store, vocabulary, wednesdayNoon()), store
}

// guardAfter is the guard of a user who has said a sentence and approved whatever was proposed.
func guardAfter(t testing.TB, vocabulary *guard.Vocabulary, sentence string) (*guard.Service, *memory) {
	t.Helper()
	all, err := mine.Miner{Vocabulary: vocabulary}.Mine(t.Context(), sentence)
	if err != nil {
		t.Fatal(err)
	}
	store := &memory{}
	for _, found := range all {
		if found.Structured != nil {
			store.add(guard.Rule{ID: found.Statement, Statement: found.Statement, Structure: *found.Structured})
		}
	}
	return guard.New(store, vocabulary, wednesdayNoon()), store
}

func check(t testing.TB, service *guard.Service, line string) guard.Verdict {
	t.Helper()
	call, err := guard.ParseLine(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return service.Check(t.Context(), access.User("ana"), call)
}

// example is a model-labelled call under one rule. In a file, a rule starts a line, and its calls follow indented,
// each a decision and a /check line.
type example struct {
	statement, line string
	want            guard.Decision
}

func examples(t testing.TB, pattern string) (all []example) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		statement := ""
		for line := range strings.SplitSeq(string(content), "\n") {
			if want, call, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(line, " ") {
				all = append(all, example{statement, call, guard.Decision(want)})
			} else if line != "" && line[0] != '#' {
				statement = line
			}
		}
	}
	return all
}

// A rule holds alike whether it was added by hand or said in the chat.
func TestExamples(t *testing.T) {
	vocabulary := guard.NewVocabulary(nil)
	for _, e := range examples(t, "round*.txt") {
		added, addedRules := guardOf(t, vocabulary, e.statement)
		said, saidRules := guardAfter(t, vocabulary, e.statement)
		e.expect(t, "added", added, addedRules)
		e.expect(t, "said", said, saidRules)
	}
}

// These sentences are chat, and become statements only by way of the miner.
func TestSaidExamples(t *testing.T) {
	vocabulary := guard.NewVocabulary(nil)
	for _, e := range examples(t, "said*.txt") {
		service, rules := guardAfter(t, vocabulary, e.statement)
		e.expect(t, "said", service, rules)
	}
}

func (e example) expect(t *testing.T, how string, service *guard.Service, store *memory) {
	t.Helper()
	got := check(t, service, e.line)
	if got.Decision == e.want && !strings.Contains(got.Reason, "could not check") {
		return
	}
	var rules []string
	for _, rule := range store.rules {
		structure, _ := rule.Structure.MarshalJSON()
		rules = append(rules, rule.Statement+" "+string(structure))
	}
	t.Errorf("%s %q gives %s\n%s\nwant %s, got %s: %s", how, e.statement, rules, e.line, e.want, got.Decision, got.Reason)
}

// The index is only a short cut: under every rule, every call gets the answer that it would get without it.
func TestIndexLosesNoRule(t *testing.T) {
	all := examples(t, "round*.txt")
	var statements []string
	for _, e := range all {
		statements = append(statements, e.statement)
	}
	service, store := guardOf(t, guard.NewVocabulary(nil), slices.Compact(statements)...)
	for _, e := range all {
		store.everything = false
		indexed := check(t, service, e.line)
		store.everything = true
		for _, rule := range check(t, service, e.line).Rules {
			if !slices.ContainsFunc(indexed.Rules, func(r guard.Rule) bool { return r.ID == rule.ID }) {
				t.Errorf("%s: the index loses %q", e.line, rule.Statement)
			}
		}
	}
}
