package stance_test

import (
	"context"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/env/envtest"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

func dinner() *problem.Table {
	return problem.NewTable(
		problem.Attribute{ID: "price", Type: problem.TypeMoney},
		problem.Attribute{ID: "walk", Type: problem.TypeDuration},
		problem.Attribute{ID: "cuisine", Type: problem.TypeCategorical, Domain: []string{"thai", "pizza", "sushi"}},
		problem.Attribute{ID: "slot", Type: problem.TypeInterval},
	)
}

func readerOf(table *problem.Table) stance.Reader {
	service := decide.New(nil, decide.Builtin{}, nil, envtest.New().Env())
	return func(ctx context.Context, party spec.Party) (decide.Side, error) {
		return service.CompileSide(ctx, access.User("ana"), decide.SideRequest{Pool: &decide.Pool{Table: table}, Party: party})
	}
}

func after(t *testing.T, s stance.Stance, table *problem.Table, lines ...string) stance.Stance {
	t.Helper()
	for _, line := range lines {
		var err error
		if s, err = s.Apply(t.Context(), readerOf(table), table, stance.ParseChange(line)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return s
}

// standing words the rules that stand, with a * for each step down in priority.
func standing(t *testing.T, s stance.Stance, table *problem.Table) string {
	t.Helper()
	party, err := spec.SchemaOf(table).Party(s.Side(table).Party)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, rule := range explain.EchoOf(party, table).Rules {
		words = append(words, strings.Repeat("*", max(rule.Priority-1, 0))+rule.Words)
	}
	for range party.Unsupported {
		words = append(words, "unread")
	}
	return strings.Join(words, "; ")
}

func TestAChangeOfMindSupersedesOnlyWhatItRestates(t *testing.T) {
	for said, want := range map[string]string{
		"at most $30 | at most $35":                               "price at most $35",
		"at most $30 | under $25":                                 "price under $25",
		"at most $30 | at least $10":                              "price at most $30; price at least $10",
		"at most $30 | at most $30":                               "price at most $30",
		"between $20 and $30 | at most $40":                       "price at least $20; price at most $40",
		"at most $30 | at most 10 min walk":                       "price at most $30; walk at most 10 min",
		"at most $30 | if it's sushi, at most $50":                "price at most $30; price at most $50 if cuisine is sushi",
		"no thai | no pizza":                                      "cuisine: not thai; cuisine: not pizza",
		"only thai | only pizza":                                  "cuisine: pizza",
		"only thai | no thai":                                     "cuisine: not thai",
		"no thai | only thai":                                     "cuisine: thai",
		"at most $30 | cheaper is better":                         "price at most $30; cheaper is better (price)",
		"cheaper is better | higher price is better":              "higher is better (price)",
		"not before 10am | not before 11am":                       "not before 11:00",
		"not before 10am | must end by 5pm":                       "not before 10:00; before 17:00",
		"at most $30 | at most $35 | drop 1":                      "",
		"at most $30, no thai | drop 1":                           "cuisine: not thai",
		"at most $30 | drop 1 | at most $30":                      "price at most $30",
		"at most $30 | clear":                                     "",
		"cheaper is better | closer is better | first 2":          "*cheaper is better (price); shorter is better (walk)",
		"must have a terrace | at most $30 | drop unread":         "price at most $30",
		"must have a terrace | must have a terrace":               "unread",
		"at most $30, cheaper is better | any price is ok":        "",
		"cheaper is better, closer is better | walk matters most": "*cheaper is better (price); shorter is better (walk)",
		"higher price is better | price matters most":             "higher is better (price)",
	} {
		table := dinner()
		if got := standing(t, after(t, stance.New("Ana"), table, strings.Split(said, " | ")...), table); got != want {
			t.Errorf("%s\n got %s\nwant %s", said, got, want)
		}
	}
}

func TestANewColumnIsReadWithoutBringingBackWhatWasDropped(t *testing.T) {
	table := dinner()
	s := after(t, stance.New("Ana"), table, "at most $30 and it must have a terrace", "drop 1")
	table.AddAttribute(problem.Attribute{ID: "terrace", Type: problem.TypeBoolean})
	s, err := s.Reread(t.Context(), readerOf(table), false)
	if got := standing(t, s, table); err != nil || got != "terrace: yes" {
		t.Errorf("got %q (%v)", got, err)
	}
	if got := standing(t, s, dinner()); got != "unread" {
		t.Errorf("without the column: %q", got)
	}
}

func TestAChangeLeavesEarlierCopiesAlone(t *testing.T) {
	table := dinner()
	first := after(t, stance.New("Ana"), table, "at most $30, no thai")
	after(t, first, table, "drop 1", "drop 1")
	if got := standing(t, first, table); got != "price at most $30; cuisine: not thai" {
		t.Errorf("got %q", got)
	}
}

func TestACorrectionThatFitsNoRuleSaysWhy(t *testing.T) {
	table := dinner()
	s := after(t, stance.New("Ana"), table, "at most $30")
	for line, cause := range map[string]string{"drop 2": "no rule 2", "confirm 1": "not in doubt", "first 1": "is a limit"} {
		if _, err := s.Apply(t.Context(), nil, table, stance.ParseChange(line)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
