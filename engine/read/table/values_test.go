package table_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parley/engine/problem"
	"parley/engine/read/table"
)

// column makes a tab-separated table of one column from cells with " | " between them.
func column(header, cells string) string {
	source := "name\t" + header + "\n"
	for i, cell := range strings.Split(cells, " | ") {
		source += fmt.Sprintf("option %c\t%s\n", 'a'+i, cell)
	}
	return source
}

func TestColumnsAreTypedAsAPersonWould(t *testing.T) {
	for _, test := range []struct{ header, cells, want string }{
		{"wifi", "Yes | no | ✓ | N/A | x", "boolean: yes | no | yes | ? | no"},
		{"wifi", "x |  | X", "boolean: yes | ? | yes"},
		{"organic", "0 | 1 | 1", "boolean: no | yes | yes"},
		{"stops", "0 | 1 | 1", "integer: 0 | 1 | 1"},
		{"grade", "F | F | A", "categorical: F | F | A"},
		{"pets", "yes | no | cats only | yes", "boolean: yes | no | ? | yes"},

		{"asking", "$1,234 | $5 | -$2 | ($3.50) | $1.2k | Free", "money: $1,234 | $5 | -$2 | -$3.50 | $1,200 | $0"},
		{"asking", "1.234,50 € | 2.000 € | 1 500 € | 12,- €", "money: €1,234.50 | €2,000 | €1,500 | €12"},
		{"asking", "₹38,990 | Rs. 1,20,000 | 500/-", "money: ₹38,990 | ₹120,000 | ₹500"},
		{"asking", "CHF 1'250.50 | 30 CHF", "money: CHF 1,250.50 | CHF 30"},
		{"asking", "$5 | C$7 | $9", "money: C$5 | C$7 | C$9"},
		{"Price (€k)", "28 | 31.5", "money: €28,000 | €31,500"},
		{"Rent (£/month)", "900 | £950 pcm", "money: £900 | £950"},
		{"price_jpy", "1200 | ¥900", "money: ¥1,200 | ¥900"},
		{"price", "$1.2M | $950K", "money: $1,200,000 | $950,000"},
		{"price", "$3.459 | $3.299", "decimal: 3.459 USD | 3.299 USD"},
		{"price rank", "1 | 2 | 3", "integer: 1 | 2 | 3"},
		{"price", "$$$ | €€ | $", "integer: $$$ | $$ | $"},
		{"price", "12 | $20-30 | from $9 | 14 | 15", "money: $12 | $20 to $30 | $9 or more | $14 | $15"},

		{"storage", "512 GB | 1 TB | 256GB | 64", "integer: 512 GB | 1,000 GB | 256 GB | ?"},
		{"Distance (km)", "2 | 800 m | 1 mi", "decimal: 2 km | 0.8 km | 1.609344 km"},
		{"share", "15% | 2.5 % | 7", "decimal: 15% | 2.5% | 7%"},
		{"screen", `13.6" | 15 inches`, "decimal: 13.6 in | 15 in"},
		{"award", "1 Star | 3 Stars", "integer: 1 star | 3 stars"},
		{"score", "4.5/5 | 3/5 | 8/10", "decimal: 4.5 out of 5 | 3 out of 5 | ?"},
		{"lot", "1.3800000000000001 | 0.48000000000000004 | 0.12345678901234566", "decimal: 1.38 | 0.48 | 0.12345678901234566"},
		{"count", "12.0 | 9007199254740993 | −4 | 5-", "integer: 12 | 9,007,199,254,740,993 | -4 | -5"},
		{"baths", "2½ | 1", "decimal: 2.5 | 1"},
		{"beds", "2 | Studio | 3 | #REF!", "integer: 2 | 0 | 3 | ?"},
		{"size", "1,234 | 2,5", "decimal: 1.234 | 2.5"},

		{"walk", "12m | 5 min | 20 min walk", "duration: 12 min | 5 min | 20 min"},
		{"walk", "400m | 900m", "integer: 400 m | 900 m"},
		{"flight", "1h 30m | 2h05 | PT45M", "duration: 1.5 h | 2 h 5 min | 0.75 h"},
		{"duration", "1:30 | 0:45:30", "duration: 1.5 h | 45 min 30 s"},
		{"warranty_years", "1 | 18 months", "duration: 1 year | 1.5 years"},
		{"model_year", "2019 | 2021", "integer: 2019 | 2021"},
		{"opens", "09:30 | 10 pm", "categorical: 09:30 | 10 pm"},

		{"from", "25/03/2027 | 03/04/2027", "timestamp: Thu 25 Mar 2027 | Sat 3 Apr 2027"},
		{"from", "3/25/27 | 3/4/2027", "timestamp: Thu 25 Mar 2027 | Thu 4 Mar 2027"},
		{"from", "03.04.2027 | 2027/04/03 | 3-Apr-27", "timestamp: Sat 3 Apr 2027 | Sat 3 Apr 2027 | Sat 3 Apr 2027"},
		{"from", "Saturday, April 3rd, 2027 | 3 April 2027 | 31 Feb 2027", "timestamp: Sat 3 Apr 2027 | Sat 3 Apr 2027 | ?"},
		{"at", "2027-03-09 2:30 PM | 2027-03-09T14:30:00+0100", "timestamp: Tue 9 Mar 14:30 | Tue 9 Mar 13:30"},
		{"at", "2027-03-09 14:00-05:00 | 2027-03-09 02:00:00-05:00", "timestamp: Tue 9 Mar 19:00 | Tue 9 Mar 07:00"},
		{"date", "46455 | 20270310", "timestamp: Tue 9 Mar 2027 | Wed 10 Mar 2027"},
		{"when", "9 Mar 2027 2-3pm | 2027-03-09 09:00–10:30", "interval: Tue 9 Mar 14:00–15:00 | Tue 9 Mar 09:00–10:30"},
		{"stay", "2027-03-09 to 2027-03-11 | 2027-03-09/2027-03-10", "interval: Tue 9 Mar 2027 – Thu 11 Mar 2027 | Tue 9 Mar 2027"},

		{"contact", "+33179000000 | +442070000000", "categorical: +33179000000 | +442070000000"},
		{"Zip Code", "27705 | 90210", "categorical: 27705 | 90210"},
		{"ref", "007 | 120", "categorical: 007 | 120"},
		{"seat", "12A | 3B | 7C", "categorical: 12A | 3B | 7C"},
		{"cuisine", "Thai | THAI | thai. | -", "categorical: Thai | Thai | Thai | ?"},
		{"region", "EU | NA | AS", "categorical: EU | NA | AS"},
		{"where", "Oslo, Norway | Bergen, Norway | Monaco", "categorical: Oslo, Norway | Bergen, Norway | Monaco"},
		{"heating", "Gas, Solar | Solar | None", "set: Gas, Solar | Solar | none"},
		{"has", "['wifi', 'pool'] | gym; spa", "set: wifi, pool | gym, spa"},
	} {
		if got := show(read(t, column(test.header, test.cells), "").Table, 0); got != test.want {
			t.Errorf("%s: %s\n got %s\nwant %s", test.header, test.cells, got, test.want)
		}
	}
}

func TestOneColumnSettlesAnother(t *testing.T) {
	found := read(t, "name;size;rating;from;until;fee;price\nA;1.234;4,5;03/04/2027;25/04/2027;3;€9\n", "").Table
	for at, want := range map[int]string{0: "integer: 1234", 2: "timestamp: Sat 3 Apr 2027", 4: "money: €3"} {
		if got := show(found, at); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := show(read(t, "name,price,currency\nA,5,EUR\nB,6,EUR\nC,7,GBP", "").Table, 0); got != "money: €5 | €6 | ?" {
		t.Errorf("with a column of currencies: %s", got)
	}
}

func TestAnAmountReadsTheSameInEveryLocale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cents := rapid.Int64Range(0, 1e12).Draw(t, "cents")
		marks := rapid.SampledFrom([][2]string{{",", "."}, {".", ","}, {"\u00a0", ","}, {"'", "."}, {"", ","}}).Draw(t, "marks")
		whole := fmt.Sprint(cents / 100)
		for at := len(whole) - 3; at > 0; at -= 3 {
			whole = whole[:at] + marks[0] + whole[at:]
		}
		written := fmt.Sprintf("%s%s%02d €", whole, marks[1], cents%100)
		cell, err := table.ParseCell(problem.Attribute{ID: "price", Type: problem.TypeMoney, Currency: "EUR"}, written, "")
		if number, _ := cell.Value.(problem.Number); err != nil || number.Shift(2).IntPart() != cents {
			t.Fatalf("%q gave %v, %v", written, cell.Value, err)
		}
	})
}

func TestInferKeepsWhatJSONSays(t *testing.T) {
	number := func(text string) table.Raw { return table.Raw{Kind: table.Numeric, Text: text} }
	written := func(text string) table.Raw { return table.Raw{Kind: table.Written, Text: text} }
	for _, test := range []struct {
		id   string
		raws []table.Raw
		want string
	}{
		{"price", []table.Raw{number("22"), written("$28"), {}}, "money: $22 | $28 | ?"},
		{"cost", []table.Raw{number("0.125"), number("2")}, "decimal: 0.125 USD | 2 USD"},
		{"x", []table.Raw{number("0"), number("1")}, "integer: 0 | 1"},
		{"x", []table.Raw{number("0.30000000000000004"), number("1.234")}, "decimal: 0.30000000000000004 | 1.234"},
		{"x", []table.Raw{number("4"), number("4.0"), written("4.00")}, "integer: 4 | 4 | 4"},
		{"ok", []table.Raw{{Kind: table.Written, Text: "true"}, written("no")}, "boolean: yes | no"},
		{"x", []table.Raw{{Kind: table.Listed, Members: []string{"a"}}, {Kind: table.Listed}, written("b")}, "set: a | none | b"},
	} {
		inferred, err := table.Infer(test.id, test.raws)
		if err != nil {
			t.Fatal(err)
		}
		found := problem.NewTable(inferred.Attribute)
		for _, value := range inferred.Values {
			if at := found.AddOption(problem.Option{}); value != nil {
				found.Set(at, 0, problem.KnownCell(value))
			}
		}
		if got := show(found, 0); got != test.want {
			t.Errorf("%v: got %q, want %q", test.raws, got, test.want)
		}
	}
}

func TestParseCell(t *testing.T) {
	price := problem.Attribute{ID: "price", Type: problem.TypeMoney}
	slot := problem.Attribute{ID: "slot", Type: problem.TypeTimestamp}
	for _, test := range []struct {
		attribute     problem.Attribute
		written, want string
	}{
		{price, "28 dollars a head", "$28"},
		{price, "unknown", "?"},
		{price, "not applicable", "n/a"},
		{price, "€28", "two currencies never compare"},
		{price, "19.999", "finer than the smallest unit"},
		{price, "$$", "is a price level"},
		{problem.Attribute{ID: "price", Type: problem.TypeInteger, Role: problem.PriceLevel}, "$$", "$$"},
		{problem.Attribute{ID: "walk", Type: problem.TypeDuration}, "1:15", "75 min"},
		{problem.Attribute{ID: "disk", Type: problem.TypeInteger, Unit: "GB"}, "2 TB", "2,000 GB"},
		{problem.Attribute{ID: "disk", Type: problem.TypeInteger, Unit: "GB"}, "2 kg", "not in the unit of disk"},
		{problem.Attribute{ID: "kind", Type: problem.TypeCategorical, Domain: []string{"Thai"}}, "thai", "Thai"},
		{slot, "9 March 2027 at 3pm", "Tue 9 Mar 14:00"},
		{slot, "2027-03-28 02:30", "the clocks in Europe/Berlin skip 02:30"},
		{slot, "03/04/2027", "write it year first"},
	} {
		cell, err := table.ParseCell(test.attribute, test.written, "Europe/Berlin")
		got := test.attribute.FormatCell(cell, "UTC")
		if err == nil && got != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %q, %v; want %q", test.written, got, err, test.want)
		}
	}
}

func FuzzParseCell(f *testing.F) {
	for _, seed := range []string{"-$1,234.5k/mo", "1h 30m", "Tue 9 Mar 2027 2-3pm UTC+01", "[a, b]", "(1e3 kg)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		for _, kind := range problem.Types() {
			cell, err := table.ParseCell(problem.Attribute{ID: "x", Type: kind}, written, "")
			if err == nil && cell.State == problem.Known && cell.Value == nil {
				t.Fatalf("%q is a known %s with no value", written, kind)
			}
		}
	})
}
