package corpus_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/quote"
	"parley/engine/read/table"
)

// describe writes each option as "Name: id=value id=value", then each diagnostic's code.
func describe(t *testing.T, document string, attributes []problem.Attribute, settings corpus.Settings) []string {
	t.Helper()
	result, err := corpus.Read(document, attributes, settings)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for option, found := range result.Table.Options {
		line := found.Label + ":"
		for at, attribute := range result.Table.Attributes {
			cell := result.Table.Cell(option, at)
			if cell.State != problem.Unknown {
				line += " " + attribute.ID + "=" + attribute.FormatCell(cell, "")
			}
			for _, claim := range cell.Claims {
				if claim.Quote == "" || !strings.Contains(document, claim.Quote) {
					t.Errorf("the quote %q is not in the document", claim.Quote)
				}
			}
		}
		lines = append(lines, line)
	}
	for _, diagnostic := range result.Diagnostics {
		lines = append(lines, diagnostic.Code)
	}
	return lines
}

func TestTypedOptions(t *testing.T) {
	for line, want := range map[string][]string{
		"Lotus: thai, $28, 12 min walk":         {"Lotus: cuisine=thai price=$28 walk=12 min"},
		"Lotus (thai, $28, 12m walk)":           {"Lotus: cuisine=thai price=$28 walk=12 min"},
		"Lotus - €30 - 10 min walk":             {"Lotus: price=€30 walk=10 min"},
		"Lotus, Forno and Bob's Diner":          {"Lotus:", "Forno:", "Bob's Diner:"},
		"Fish and Chips":                        {"Fish and Chips:"},
		"Lotus $28, Forno $22":                  {"Lotus: price=$28", "Forno: price=$22"},
		"Lotus: $$, Forno: $$$":                 {"Lotus: price_level=$$", "Forno: price_level=$$$"},
		"A: parking yes; B: no parking; C":      {"A: parking=yes", "B: parking=no", "C:"},
		"A: rating 4; B: 4.5 stars; C: 3/5":     {"A: rating=4", "B: rating=4.5", "C: rating=3"},
		"A: contains peanuts, egg; B: nut-free": {"A: peanuts=yes eggs=yes", "B: nuts=no"},
		"A: free, noise: low, closes 10pm":      {"A: price=$0 noise=low closes=10pm"},
		`Air: 16 GB RAM, 1 TB, 1.2 kg, 13.6"`:   {"Air: ram=16 GB storage=1 TB weight=1.2 kg size=13.6 in"},
		"Elm: $1,200/mo, 2 bed 1 bath, deposit $900, pets allowed, available 2027-04-01": {
			"Elm: price=$1,200 bedrooms=2 bathrooms=1 deposit=$900 pets=yes available=Thu 1 Apr 2027",
		},
		"Lotus is $28 a head and has parking. Forno costs $22.": {"Lotus: price=$28 parking=yes", "Forno: price=$22"},
		"A: $20, $25":                            {"A: price=$20 or $25?"},
		"A: 45":                                  {"A:", corpus.FactUnread},
		"A: 10-15 min walk; B: under 5 min walk": {"A: walk=10 min to 15 min", "B: walk=up to 5 min"},
		"A: 200+ guests; B: at least 60 guests; C: up to 90 guests": {"A: guests=200 or more", "B: guests=60 or more", "C: guests=90"},
		"A: storage 5 GB; B: unlimited storage":                     {"A: storage=5 GB", "B: storage=unlimited"},
		"A: 2 or 3 bedrooms":                                        {"A:", corpus.FactUnread},
		"A: $24, was $30":                                           {"A: price=$24", corpus.FactUnread},
		"A: from $20; B: $20 - 30":                                  {"A:", "B:", quote.LowerBound, quote.Range},
	} {
		if diff := cmp.Diff(want, describe(t, line, nil, corpus.Settings{NewColumns: true, Typed: true})); diff != "" {
			t.Errorf("%s\n%s", line, diff)
		}
	}
}

func TestDocuments(t *testing.T) {
	for document, want := range map[string][]string{
		"MENU\n\nStarters:\nSpring rolls ..... $6.50\nSoup (hot) - $8, contains fish\nCurry 15.50\nAll prices include tax.": {
			"Spring rolls: price=$6.50", "Soup (hot): price=$8 fish=yes", "Curry: price=$15.50", corpus.LineSkipped,
		},
		"Lotus\n  Price: $28\n  Cuisine: Thai\n\nForno\n  $22\n": {"Lotus: price=$28 cuisine=Thai", "Forno: price=$22"},
		"Some ideas:\n1. **Lotus** – $28\n2. Sakura":             {"Lotus: price=$28", "Sakura:", corpus.LineSkipped},
		"$12 Margherita\n$14 Diavola":                            {"Margherita: price=$12", "Diavola: price=$14"},
		"| Name | Price |\n|---|---|\n| Lotus | $28 |":           {"Lotus: price=$28"},
		"name,price\nLotus,28":                                   {"Lotus: price=$28"},
	} {
		if diff := cmp.Diff(want, describe(t, document, nil, corpus.Settings{NewColumns: true})); diff != "" {
			t.Errorf("%s\n%s", document, diff)
		}
	}
}

func TestOnlyTheGivenAttributesAreFilled(t *testing.T) {
	attributes := []problem.Attribute{
		{ID: "cost", Type: problem.TypeMoney, PriceBasis: "per_person"},
		{ID: "walking_time", Type: problem.TypeDuration},
		{ID: "style", Type: problem.TypeCategorical, Domain: []string{"Thai", "Pizza"}},
		{ID: "allergens", Type: problem.TypeSet},
	}
	const document = "Lotus: thai, $28 per person, 12 min walk, contains peanuts and soy\nForno: pizza, $90 for two, no peanuts, has a pool"
	want := []string{
		"Lotus: cost=$28 walking_time=12 min style=Thai allergens=peanuts, soy", "Forno: style=Pizza allergens=none",
		corpus.FactUnread, quote.BasisMismatch,
	}
	if diff := cmp.Diff(want, describe(t, document, attributes, corpus.Settings{})); diff != "" {
		t.Error(diff)
	}
}

func TestFoundOptionsCiteTheirDocument(t *testing.T) {
	result, err := corpus.Read("Lotus $28", nil, corpus.Settings{NewColumns: true, EvidenceID: "e1"})
	if err != nil {
		t.Fatal(err)
	}
	want := problem.Option{ID: "lotus", Label: "Lotus", Origin: problem.Discovered, SourceRefs: []string{"e1"}}
	if diff := cmp.Diff(want, result.Table.Options[0]); diff != "" || result.Table.Cell(0, 0).Claims[0].EvidenceID != "e1" {
		t.Errorf("claims %v\n%s", result.Table.Cell(0, 0).Claims, diff)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Lotus: thai, $28 a head, 12 min walk (no parking); Forno - 2 bed 1 bath, contains nuts and egg, 4/5", true)
	f.Add("Menu:\n- Soup ... 3.50\n  rating: 4 stars\n$9 Pie is free, tags: a, b, closes 10pm, 2027-04-01", false)
	f.Fuzz(func(t *testing.T, document string, typed bool) {
		result, err := corpus.Read(document, nil, corpus.Settings{NewColumns: true, Typed: typed})
		if err != nil && !fault.Is(err, fault.Invalid) || err == nil && len(result.Table.OptionIndex()) != len(result.Table.Options) {
			t.Fatalf("got %v, %v", result, err)
		}
	})
}

func TestAWordAfterANameIsAFactOnlyIfAColumnHasIt(t *testing.T) {
	cuisine := []problem.Attribute{{ID: "cuisine", Type: problem.TypeCategorical, Domain: []string{"thai"}}}
	got := describe(t, "Lotus thai $28\nVeggie pizza $9", cuisine, corpus.Settings{NewColumns: true, Typed: true})
	want := []string{"Lotus: cuisine=thai price=$28", "Veggie pizza: price=$9", table.Assumed, table.Assumed}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
