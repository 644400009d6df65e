package options_test

import (
	"strings"
	"testing"

	"parley/engine/options"
)

func TestReadFact(t *testing.T) {
	made, err := run("add Elm: $900/mo, 4 stars, no pets, thai")
	if err != nil {
		t.Fatal(err)
	}
	for said, want := range map[string]string{
		"price $950":          "price=$950",
		"price is $950":       "price=$950",
		"price ?":             "price=?",
		"price $12,000/yr":    "price=$1,000",
		"costs $950":          "price=$950",
		"rent is $950":        "price=$950",
		"stars 4.5":           "rating=4.5",
		"allows pets":         "pets=yes",
		"is italian":          "cuisine=italian",
		"has a balcony":       "balcony=yes",
		"no balcony":          "balcony=no",
		"parking":             "parking=yes",
		"outdoor seating yes": "outdoor_seating=yes",
		"12 min walk":         "walk=12 min",
		"landlord is Ms Ito":  "landlord=Ms Ito",
		"prise $950":          `did you mean "price"`,
		"price $200 a week":   "is per week but price is per month",
		"from $800":           "gives only the lowest price",
		"$950, no parking":    "more than one fact",
		"pets":                "give the value too",
		"lovely":              "give a column and its value",
	} {
		fact, err := options.ReadFact(made.Table, said, "")
		got := fact.Attribute.ID + "=" + fact.Attribute.FormatCell(fact.Cell, "")
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v; want %s", said, got, err, want)
		}
	}
}

func TestAFactRunIntoANameIsQuestioned(t *testing.T) {
	for line, want := range map[string]int{"Lotus thai $28": 1, "Pad Thai $12": 0, "Lotus: thai, $28": 0} {
		result, err := options.Add(nil, line, "")
		if err != nil || len(result.Notes) != want || want > 0 && !strings.Contains(result.Notes[0], `write "Lotus: thai"`) {
			t.Errorf("%s: got %q, %v", line, result.Notes, err)
		}
	}
}
