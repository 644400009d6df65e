package quote_test

import (
	"testing"

	"parley/engine/problem"
	"parley/engine/read/quote"
)

func code(t *testing.T, attribute problem.Attribute, written, words string) string {
	t.Helper()
	value, err := attribute.Parse(written)
	if err != nil {
		t.Fatal(err)
	}
	diagnostic, failed := quote.Check(attribute, value, words)
	if failed != (diagnostic.Code != "") {
		t.Fatalf("failed is %v with the code %q", failed, diagnostic.Code)
	}
	return diagnostic.Code
}

func TestPrices(t *testing.T) {
	price := problem.Attribute{ID: "price", Type: problem.TypeMoney, PriceBasis: "per_person"}
	for _, test := range []struct{ value, words, want string }{
		{"28", "Set menu $28 per person", ""},
		{"28", "28 a head", ""},
		{"28", "twenty-eight dollars", ""},
		{"1200", "about $1.2k", ""},
		{"30", "was $40, now $30", ""},
		{"28", "$28 + tax, free parking", ""},
		{"28", "$28 per person or $200 for the table", ""},
		{"28", "Room 2 - $28", ""},
		{"0", "Free entry on Sundays", ""},
		{"0", "Admission is free", ""},
		{"0", "$0", ""},
		{"25", "Set menu $28", quote.Contradicts},
		{"40", "was $40, now $30", quote.Contradicts},
		{"120", "$120 for two", quote.BasisMismatch},
		{"60", "$120 for the table", quote.BasisMismatch},
		{"90", "Per night: $90", quote.BasisMismatch},
		{"20", "mains from $20", quote.LowerBound},
		{"20", "$20+", quote.LowerBound},
		{"20", "starting at $20 per person", quote.LowerBound},
		{"25", "$20-30", quote.Range},
		{"30", "between $20 and $30", quote.Range},
		{"50", "up to $50", quote.Range},
		{"3", "$$$", quote.NotAPrice},
		{"4.5", "4.5 stars", quote.NotAPrice},
		{"20", "$20 off your first visit", quote.NotAPrice},
		{"50", "a deposit of $50", quote.NotAPrice},
		{"30", "call for prices", quote.NotAPrice},
		{"28", "€28", quote.ForeignCurrency},
		{"30", "28 euros", quote.ForeignCurrency},
		{"28", "C$28", quote.ForeignCurrency},
		{"0", "price on request", quote.UnevidencedZero},
		{"0", "free wifi", quote.UnevidencedZero},
		{"0", "gluten-free", quote.UnevidencedZero},
		{"0", "not free", quote.UnevidencedZero},
		{"15", "Free admission", quote.FreeQuoteNonzero},
	} {
		if got := code(t, price, test.value, test.words); got != test.want {
			t.Errorf("%s from %q: got %q, want %q", test.value, test.words, got, test.want)
		}
	}
}

func TestTheAttributeSaysWhichAmountsAreItsOwn(t *testing.T) {
	for _, test := range []struct {
		attribute    problem.Attribute
		value, words string
	}{
		{problem.Attribute{ID: "deposit"}, "50", "$50 deposit"},
		{problem.Attribute{ID: "parking_fee"}, "0", "free parking"},
		{problem.Attribute{ID: "price", PriceStatistic: "min"}, "20", "from $20"},
		{problem.Attribute{ID: "price", PriceStatistic: "max"}, "30", "$20 to $30"},
		{problem.Attribute{ID: "price", Currency: "CAD"}, "20", "$20"},
		{problem.Attribute{ID: "rent", PriceBasis: "month"}, "900", "$900/mo"},
	} {
		test.attribute.Type = problem.TypeMoney
		if got := code(t, test.attribute, test.value, test.words); got != "" {
			t.Errorf("%s from %q: got %q", test.attribute.ID, test.words, got)
		}
	}
}

func TestOtherFacts(t *testing.T) {
	walk := problem.Attribute{ID: "walk", Type: problem.TypeDuration}
	distance := problem.Attribute{ID: "distance", Type: problem.TypeDecimal, Unit: "mi"}
	parking := problem.Attribute{ID: "has_parking", Type: problem.TypeBoolean}
	cuisine := problem.Attribute{ID: "cuisine", Type: problem.TypeCategorical, Domain: []string{"thai", "pizza"}}
	allergens := problem.Attribute{ID: "allergens", Type: problem.TypeSet}
	slot := problem.Attribute{ID: "slot", Type: problem.TypeTimestamp}
	for _, test := range []struct {
		attribute    problem.Attribute
		value, words string
		contradicted bool
	}{
		{walk, "90", "an hour and a half", false},
		{walk, "12", "10-15 minutes", false},
		{walk, "12", "a short stroll", false},
		{walk, "12", "20 min on foot", true},
		{distance, "3.1", "5 km away", false},
		{distance, "5", "5 km away", true},
		{parking, "yes", "no wifi, but free parking", false},
		{parking, "yes", "no on-site parking", true},
		{parking, "yes", "parking is not available", true},
		{parking, "no", "valet parking", true},
		{parking, "yes", "No.", true},
		{cuisine, "thai", "Bangkok street food", false},
		{cuisine, "thai", "wood-fired pizza", true},
		{allergens, "peanuts", "peanut-free kitchen", true},
		{slot, "2027-03-09T15:00:00-05:00", "Tuesday 9 March at 3pm", false},
		{slot, "2027-03-09T15:00:00-05:00", "March 10", true},
		{slot, "2027-03-09T15:00:00-05:00", "Tuesday at 4:30", true},
	} {
		if got := code(t, test.attribute, test.value, test.words); (got == quote.Contradicts) != test.contradicted {
			t.Errorf("%s from %q: got %q", test.value, test.words, got)
		}
	}
}

func TestMixedBasis(t *testing.T) {
	price := problem.Attribute{ID: "price", Type: problem.TypeMoney}
	quotes := []string{"$30 per person", "$28", "$120 total"}
	if found, mixed := quote.MixedBasis(price, quotes); !mixed || found.Code != quote.BasisMixed {
		t.Errorf("got %v", found)
	}
	if _, mixed := quote.MixedBasis(price, quotes[:2]); mixed {
		t.Error("one basis and none are called mixed")
	}
	price.PriceBasis = "total"
	if _, mixed := quote.MixedBasis(price, quotes); mixed {
		t.Error("a declared basis is called mixed")
	}
}

func TestAppears(t *testing.T) {
	const document = "Lotus:  Set menu\n$280. It’s quiet."
	for words, want := range map[string]bool{"set menu $280": true, "it's quiet": true, "$28": false, "menu set": false, " ": false} {
		if got := quote.Appears(words, document); got != want {
			t.Errorf("%q: got %v", words, got)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("was $40, now from $20-30 a head + tax; no parking on Tue 9 March at 3pm, free")
	f.Fuzz(func(t *testing.T, words string) {
		for kind, written := range map[problem.Type]string{"money": "20", "duration": "20", "boolean": "no", "timestamp": "2027-03-09T15:00Z"} {
			code(t, problem.Attribute{ID: "parking", Type: kind}, written, words)
		}
	})
}
