package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/problem/problemtest"
	"parley/ui/render"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

type place struct {
	name           string
	price, minutes int64
}

// dinner has Ana, who wants it cheap, and Bo, who wants it near. A price of 0 is unknown.
func dinner(budget int64, places ...place) *problem.Problem {
	table := problem.NewTable(
		problem.Attribute{ID: "price", Type: problem.TypeMoney}, problem.Attribute{ID: "walk", Type: problem.TypeDuration})
	for _, place := range places {
		option := table.AddOption(problem.Option{ID: problem.Slug(place.name), Label: place.name})
		table.Set(option, 1, problem.KnownCell(problem.Int(60*place.minutes)))
		if place.price > 0 {
			table.Set(option, 0, problem.KnownCell(problem.Int(place.price)))
		}
	}
	least := func(id string) problem.Rule {
		return problem.Rule{Kind: problem.Preference, AttributeID: id, Direction: problem.Min}
	}
	ceiling := problem.Rule{Kind: problem.Limit, Predicate: new(problem.Comparison("price", problem.Le, problem.Int(budget)))}
	return &problem.Problem{Table: table, Parties: []problem.Party{
		{ID: "ana", Label: "Ana", Rules: []problem.Rule{ceiling, least("price")}},
		{ID: "bo", Label: "Bo", Rules: []problem.Rule{least("walk")}},
	}}
}

func places() []place {
	return []place{{"Lotus", 28, 12}, {"Mesa", 35, 14}, {"Kura", 55, 5}, {"Deli", 19, 18}, {"Forno", 0, 16}}
}

func reads(t *testing.T, doc render.Doc, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), doc.Plain()); diff != "" {
		t.Errorf("(-want +got)\n%s\n%s", diff, doc.Plain())
	}
}

func TestAResultAsItIsRead(t *testing.T) {
	view := viewOf(t, dinner(40, places()...), access.Everything())
	reads(t, render.Result(view, render.Layout{Width: 40, Hints: render.SlashHints}), `
Choose Lotus or Deli: both meet every limit, and nothing beats them, though missing facts about Forno could change that.

verdict  option  price  walk
✓ kept   Deli    $19    18 min
✓ kept   Lotus   $28    12 min

? Forno · can't tell: its price is unknown, so Ana's limit (price at most $40) can't be checked.

↓ Mesa · beaten by Lotus: cheaper for Ana ($28 against $35), shorter walk for Bo (12 min against 14 min).

✗ Kura · crossed out: price $55 is over Ana's $40 limit.

↑ walk (Bo)
12 min ┤             ✓
       │·
       │
       │
18 min ┤                              ✓
       └───────────────────────────────
        $35                         $19
                          price (Ana) →
✓ kept  · beaten
up and to the right is better

Worth asking

? What is the price of Forno?
  /fact forno price VALUE
`)
	reads(t, render.Proof(view, 1), `
↓ Mesa
  Beaten by Lotus: cheaper for Ana ($28 against $35), shorter walk for Bo (12 min against 14 min).

✓ meets Ana's limit, price at most $40 · price $35

Against Lotus
♥ cheaper is better (price), for Ana · worse, $35 against $28
♥ shorter is better (walk), for Bo · worse, 14 min against 12 min
`)
}

func TestAWhatIfListsTheChangedVerdicts(t *testing.T) {
	at := func(budget int64) *explain.View {
		return viewOf(t, dinner(budget, places()[:4]...), access.Everything())
	}
	whatIf, err := explain.Compare(at(40), at(20))
	if err != nil {
		t.Fatal(err)
	}
	reads(t, render.WhatIf(whatIf), `
✗ Lotus · kept → crossed out: price $28 is over Ana's $20 limit
✗ Mesa · beaten → crossed out: price $35 is over Ana's $20 limit

Then: Deli is the best choice: it is the only option that meets every limit.
2 verdicts would change. Nothing was saved.
`)
}

func TestAnEchoNumbersTheRulesAndSaysWhatWasNotRead(t *testing.T) {
	p := dinner(40)
	ana := p.Parties[0]
	ana.Rules[0].Quote = "no more than $40"
	ana.Rules[1].Status, ana.Rules[1].Doubt = problem.Hypothesis, "it was said of another occasion"
	ana.Unsupported = []problem.Unsupported{{Text: "not too far", Reason: "it gives no number", Suggestion: "give a number of minutes"}}
	reads(t, render.Echo(explain.EchoOf(ana, p.Table), render.Layout{Hints: render.SlashHints}), `
Ana
  1. limit · price at most $40 ← “no more than $40”
  2. wants? · cheaper is better (price)
     Needs confirming: it was said of another occasion. Send /side Ana confirm 2, or drop 2
! Not counted: “not too far”. It gives no number.
  Give a number of minutes.
`)
}

func TestATablesColumnsAreListedWithWhatTheyHold(t *testing.T) {
	reads(t, render.Columns(dinner(40, places()...).Table), `
5 options with 2 columns.

column  type         holds            missing
price   money (USD)  $19 to $55       1
walk    duration     5 min to 18 min
`)
}

func TestALargeResultStaysShortAndItsPlotFits(t *testing.T) {
	var many []place
	for i := range int64(3000) {
		many = append(many, place{fmt.Sprint("Place ", i), 1 + i%600, 1 + 600 - i%600 + i/600})
	}
	view := viewOf(t, dinner(400, many...), access.Everything())
	for hints, want := range map[render.Hints]string{render.NoHints: "", render.SlashHints: "/pick", render.ShellHints: "--pick"} {
		text := render.Result(view, render.Layout{Hints: hints}).Plain()
		if lines := strings.Count(text, "\n"); lines > 50 {
			t.Errorf("%d lines:\n%s", lines, text)
		}
		for _, hint := range []string{"/pick", "--pick"} {
			if strings.Contains(text, hint) != (hint == want) {
				t.Errorf("hints %d should suggest %q:\n%s", hints, want, text)
			}
		}
	}
	for width := range 100 {
		for line := range strings.Lines(render.Plot(view, width).Plain()) {
			if ansi.StringWidth(strings.TrimSuffix(line, "\n")) > width {
				t.Fatalf("at width %d the plot has the line %q", width, line)
			}
		}
	}
}
