package table_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/table"
)

func read(t testing.TB, source, words string) table.Result {
	t.Helper()
	hints, err := table.ParseHints(words)
	if err != nil {
		t.Fatal(err)
	}
	result, err := table.Read(strings.NewReader(source), hints)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// show writes a column as "type: cell | cell", with times in UTC.
func show(found *problem.Table, at int) string {
	cells := make([]string, len(found.Options))
	for option := range cells {
		cells[option] = found.Attributes[at].FormatCell(found.Cell(option, at), "UTC")
	}
	return fmt.Sprintf("%s: %s", found.Attributes[at].Type, strings.Join(cells, " | "))
}

func dump(found *problem.Table) []string {
	var lines []string
	for _, option := range found.Options {
		lines = append(lines, option.ID+" = "+option.Label)
	}
	for at, attribute := range found.Attributes {
		lines = append(lines, attribute.ID+" "+show(found, at))
	}
	return lines
}

func warned(result table.Result, words string) bool {
	for _, warning := range result.Warnings {
		if strings.Contains(warning.Message, words) {
			return true
		}
	}
	return false
}

func TestSampleFiles(t *testing.T) {
	for name, want := range map[string][]string{
		"flats.csv": {
			"linden_court = Linden Court", "mill_lane = Mill Lane", "quay_loft = Quay Loft", "orchard_row = Orchard Row",
			"district categorical: North | South | North | East",
			"rent_eur money: €1,250.50 | €980 | €2,100 | €1,475",
			"size_m2 decimal: 54.5 m² | 41 m² | 88.25 m² | 63 m²",
			"walk_min duration: 12 min | 25 min | 5 min | 18 min",
			"rating decimal: 4.5 | 3.9 | 4.8 | 4.1",
			"lowest_temp decimal: -3.5 | -1.25 | 2 | -0.5",
			"furnished boolean: yes | no | yes | no",
			"available_from timestamp: Thu 1 Apr 2027 | Thu 15 Apr 2027 | Mon 3 May 2027 | Sun 28 Mar 2027",
			"viewing timestamp: Mon 15 Mar 14:00 | Tue 16 Mar 09:30 | Sat 17 Jul 16:00 | Thu 18 Mar 11:15",
			"zip categorical: 01067 | 10115 | 20095 | 04109",
			"features set: balcony, lift | lift | garden, balcony | cellar, lift, garden",
		},
		"laptops.md": {
			"aero_13 = Aero 13", "forge_16 = Forge 16", "slate_14 = Slate 14",
			"price money: $1,099 | $2,349.99 | $749",
			"storage integer: 512 GB | 1,000 GB | 256 GB",
			"weight_kg decimal: 1.1 kg | 2.25 kg | 1.4 kg",
			"battery duration: 14.5 h | 6 h | 11 h",
			"touch boolean: yes | no | yes",
		},
	} {
		source, err := os.ReadFile("../../../testdata/tables/" + name)
		if err != nil {
			t.Fatal(err)
		}
		result := read(t, string(source), "")
		if diff := cmp.Diff(want, dump(result.Table)); diff != "" || len(result.Warnings) > 0 {
			t.Errorf("%s: warnings %v\n%s", name, result.Warnings, diff)
		}
	}
}

const clean = "name,price,rating,parking\nLotus,1234.5,4.5,yes\nForno,22,3.75,no\nDeli,9,4,yes\n"

func TestResavedFormsGiveTheCleanResult(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	european := "name;price;rating;parking\nLotus;1.234,50;4,5;yes\nForno;22;3,75;no\nDeli;9;4;yes\n"
	want := dump(read(t, clean, "").Table)
	for name, source := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":            strings.ReplaceAll(clean, ",", "\t"),
		"spaces":          strings.ReplaceAll(clean, ",", " , "),
		"decimal commas":  european,
		"sep line":        "sep=;\n" + european,
		"title":           "Dinner, on Friday\n,,,\n" + clean,
		"comments":        "# Exported: today, by hand, at noon, sharp\n" + clean,
		"groups":          "Place,,Extras,\n" + clean,
		"total and notes": clean + "Total,1265.5,,\n\nPrices are from May\nSource: the menus\n",
		"empty rows":      strings.ReplaceAll(clean, "\nForno", "\n\n,,,\nForno"),
		"empty columns":   "," + strings.ReplaceAll(clean, "\n", ",\n,"),
		"repeated header": strings.ReplaceAll(clean, "\nDeli", "\nname,price,rating,parking\nDeli"),
		"repeated row":    clean + "Deli,9,4,yes\n",
		"second table":    clean + "\nitem,cost\nwine,30\n",
		"units row":       strings.Replace(clean, "\n", "\n,USD,-,\n", 1),
		"letter case":     strings.NewReplacer("name,price", "NAME,Price", "yes", "TRUE", "no\n", "N\n").Replace(clean),
		"spelled amounts": strings.NewReplacer("1234.5", `"$1,234.50"`, "22", "２２", ",9,", ",9e0,").Replace(clean),
		"code fence":      "```csv\n" + clean + "```\n",
		"colours":         strings.ReplaceAll(clean, "Lotus", "\x1b[32mLotus\x1b[0m"),
		"markdown":        "Options:\n\nname | price | rating | parking\n-|-|-|-\nLotus|1234.5|4.5|✓\nForno|22|3.75|✗\nDeli|9|4|✓\n\nEnjoy.",
		"drawn":           "┌─┬─┐\n│name│price│rating│parking│\n├─┼─┤\n│Lotus│1234.5│4.5│yes│\n│Forno│22│3.75│no│\n│Deli│9│4│yes│\n└─┴─┘\n",
		"lined up":        "name   price   rating  parking\n-----  -----\nLotus  1,234.5  4.5  yes\nForno  22  3.75  no\nDeli   9  4  yes\n",
		"from a page": "name|price[1]|rating|parking\n-|-|-|-\n[Lotus](a_(b))[2]|1234.5|4.5|yes\n" +
			"Forno&nbsp;|~~30~~ 22|3.75|no\n<b>Deli</b>|9<sup>1</sup>|4|yes",
		"options across": "Feature,Lotus,Forno,Deli\nprice,1234.5,22,9\nrating,4.5,3.75,4\nparking,yes,no,yes\n",
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, dump(read(t, source, "").Table)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusalsNameTheCauseAndTheFix(t *testing.T) {
	for source, want := range map[string]string{
		"name,day\nA,03/04/2027\n":             `"03/04/2027" on line 2 in day could be 3 April or 4 March; read it as "day-first"`,
		"name;size\nA;7\nB;1.234\n":            `"1.234" on line 3 in size could be 1.234 or 1234; read it as "decimal point"`,
		"name,price\nA,1.234 €\n":              "could be 1.234 or 1234",
		"name,price\nA,1,234\nB,5\n":           "line 2 (A, 1, 234) has 3 cells but the header has 2",
		"name,price\n\"A,1\nB,2\n":             "line 2 has a quotation mark that is not closed",
		"name,price\nB,2\n\"A,1":               "line 3 has a quotation mark that is not closed",
		"name,price\nCaf\xe9,3\n":              `save it again as "CSV UTF-8"`,
		"n\x00a\x00m\x00e\x00":                 `save it again as "CSV UTF-8"`,
		"Lotus,28\nForno,22\n":                 "looks like an option, not a header",
		"name  price  walk\nA  3  4\nB  5\n":   "line 3 has 2 cells but the header has 3",
		"name,price\n":                         "no options",
		" \n":                                  "the table is empty",
		`[{"name": "A"}]`:                      "this is JSON",
		"\xd0\xcf\x11\xe0":                     "old .xls workbook",
		"PK\x03\x04 cut short":                 "can't be read as an .xlsx workbook",
		strings.Repeat("a,", 300) + "\n1":      "at most 200 columns",
		"n\n" + strings.Repeat("a\n", 260_000): "at most 250,000 options",
	} {
		_, err := table.Read(strings.NewReader(source), table.Hints{})
		if !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestOptionsAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"price,name\n1,MacBook Air\n2,Café\n":           "macbook_air = MacBook Air; café = Café",
		"id,name,price\nA-1,Lotus,3\nB-2,Forno,4\n":     "a_1 = Lotus; b_2 = Forno",
		"name,price\nGolf,1\nGolf,2\nGolf 2,3\n":        "golf = Golf; golf_3 = Golf (2); golf_2 = Golf 2",
		"type,address\nflat,1 Elm St\nflat,2 Oak Rd\n":  "1_elm_st = 1 Elm St; 2_oak_rd = 2 Oak Rd",
		"price,rating\n5,1\n6,2\n":                      "option_1 = ; option_2 = ",
		"name,price\n,5\n🍕,6\n":                         "option_1 = ; option_2 = 🍕",
		"name,price\n15\" screen,5\n\"a, \"\"b\"\"\",6": `15_screen = 15" screen; a_b = a, "b"`,
		"name\nLotus\nBlue Door\n":                      "lotus = Lotus; blue_door = Blue Door",
		"name,kind,price\nTotal,fuel,3\nShell,fuel,4\n": "total = Total; shell = Shell",
		"name,price\nLotus,3\nBlue Door,\n":             "lotus = Lotus; blue_door = Blue Door",
	} {
		found := read(t, source, "").Table
		if got := strings.Join(dump(found)[:len(found.Options)], "; "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestWhatIsPassedOverIsReported(t *testing.T) {
	for source, want := range map[string]string{
		clean + "Deli,9,4,yes\n":                          "line 5 repeats line 4",
		clean + "Total,1265.5,,\n":                        "line 5 (Total, 1265.5)",
		clean + "Bar,7\n":                                 "line 5 has fewer cells",
		clean + "Bar,ask us,4,no\n":                       `1 cell of price is left unknown ("ask us" on line 5)`,
		"name,at\nA,2027-03-09 14:00\n":                   "read as UTC",
		"name,free\nA,46455\nB,46470\n":                   `read it as "free as date"`,
		"Feature,A,B,C\nSSO,yes,no,no\nPrice,$3,$4,ask\n": `"ask" on line 3`,
		"name,size,size\nA,1,2\n":                         "the later one is called size_2",
		"name,price\nA,3.3333333333\nB,4\n":               "rounded",
		"name,price\nA,$3\nB,$4\nC,€5\n":                  "two currencies never compare",
		"name,fee\nA,$3/mo\nB,$4/mo\nC,$9/week\n":         "is per week but fee is per month",
	} {
		if result := read(t, source, ""); !warned(result, want) {
			t.Errorf("%q: warnings %v lack %q", source, result.Warnings, want)
		}
	}
}

func TestHintsCorrectAReading(t *testing.T) {
	for _, test := range []struct{ source, words, want string }{
		{"name,day\nA,03/04/2027", "day-first", "timestamp: Sat 3 Apr 2027"},
		{"name,day\nA,03/04/2027", "day as month-first", "timestamp: Thu 4 Mar 2027"},
		{"name;size\nA;1.234", "decimal comma", "integer: 1234"},
		{"name;size\nA;1.234", "decimal point", "decimal: 1.234"},
		{"name,Room No\nA,12", "Room No as text", "categorical: 12"},
		{"name,zip\nA,12", "zip: integer", "integer: 12"},
		{"name,total\nA,12", "total as money in CHF", "money: CHF 12"},
		{"name,price\nA,12", "GBP", "money: £12"},
		{"name,trip\nA,2", "trip in hours", "duration: 2 h"},
		{"name,seen\nA,46455", "seen as date", "timestamp: Tue 9 Mar 2027"},
		{"name,where\nA,\"Oslo, Norway\"", "where as list", "set: Oslo, Norway"},
		{"name,at\nA,2027-07-09 14:00", "zone Europe/Berlin", "timestamp: Fri 9 Jul 12:00"},
		{"what,A\nsize,3", "options in columns", "integer: 3"},
	} {
		if got := show(read(t, test.source, test.words).Table, 0); got != test.want {
			t.Errorf("%q as %q: got %q, want %q", test.source, test.words, got, test.want)
		}
	}
	if got := read(t, "name,maker\nA,Acme", "names in maker").Table.Options[0].ID; got != "acme" {
		t.Errorf("the option is %q, want acme", got)
	}
	hints, _ := table.ParseHints("pirce as text")
	if _, err := table.Read(strings.NewReader(clean), hints); err == nil || !strings.Contains(err.Error(), `did you mean "price"`) {
		t.Errorf("a misspelt column gave %v", err)
	}
	if _, err := table.ParseHints("price as banana"); !fault.Is(err, fault.Invalid) {
		t.Errorf("an unknown type gave %v", err)
	}
}

func TestDeclaredAttributesTakeTheirColumns(t *testing.T) {
	walk := problem.Attribute{ID: "walk", Type: problem.TypeDuration, Unit: "minutes"}
	result, err := table.Read(strings.NewReader("name,Walk (h)\nA,1.5\nB,20 min\n"), table.Hints{Declared: []problem.Attribute{walk}})
	if err != nil {
		t.Fatal(err)
	}
	if got := dump(result.Table)[2]; got != "walk duration: 90 min | 20 min" {
		t.Error(got)
	}
}

func TestOnePriceIsPrimaryWhereThatIsClear(t *testing.T) {
	for headers, want := range map[string]string{
		"dealer_cost,msrp": "msrp", "deposit,monthly rent": "monthly_rent", "list price,sale price": "sale_price",
		"cost,cleaning fee": "cost", "adult price,child price": "", "deposit,rating": "",
	} {
		got := ""
		for _, attribute := range read(t, "name,"+headers+"\nA,5,6", "").Table.Attributes {
			if attribute.IsPrimaryPrice {
				got += attribute.ID
			}
		}
		if got != want {
			t.Errorf("%s: primary is %q, want %q", headers, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("date,start,end,due\n3/9/2027,9am,1:00+1,Tue 9 Mar\n,~$3*,2-4pm,\n")
	f.Add("a;b (kg);when\n1,5;(3);Tue 9 Mar 2027 2-3pm\n$4k/mo;1h30;03/04/27\n")
	f.Add("a  price  c\nx  $1-2k/user/mo  200+\ny  $(3)  5'10\"\nMax  $ -  <2 (a)\n")
	f.Add("|Feature|b|\n|-|-|\n|price|$$|\n|x|['a', 'b']|\n")
	f.Fuzz(func(t *testing.T, source string) {
		table.Looks(source)
		result, err := table.Read(strings.NewReader(source), table.Hints{})
		if err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatalf("an error of the wrong kind: %v", err)
			}
			return
		}
		if index := result.Table.OptionIndex(); len(index) != len(result.Table.Options) {
			t.Fatalf("ids repeat: %v", result.Table.Options)
		}
		dump(result.Table)
	})
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		var file strings.Builder
		file.WriteString("name,price,rating,walk,cuisine,parking,opened,features\n")
		for i := range rows {
			fmt.Fprintf(&file, "Place %d,$%d.%02d,%d.%d,%d min,kind %c,%t,2027-%02d-%02d,\"wifi, %c\"\n",
				i, i%997, i%100, i%5, i%10, i%60, 'a'+i%26, i%3 == 0, i%12+1, i%28+1, 'a'+i%7)
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				read(b, file.String(), "")
			}
		})
	}
}
