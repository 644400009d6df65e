package options_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"parley/engine/fault"
	"parley/engine/options"
	"parley/engine/problem"
)

// now is Wednesday 10 March 2027. New York changes its clocks on the 14th, and Berlin on the 28th.
var now = time.Date(2027, 3, 10, 15, 0, 0, 0, time.UTC)

// run makes options from lines such as "split $10 among A, B", each starting from the table of the one before.
func run(script string) (result options.Result, err error) {
	for line := range strings.SplitSeq(script, "\n") {
		switch verb, words, _ := strings.Cut(line, " "); verb {
		case "add":
			result, err = options.Add(result.Table, words, "")
		case "grid":
			result, err = options.Grid(result.Table, words, now, "America/New_York")
		case "assign":
			result, err = options.Assign(result.Table, words)
		default:
			result, err = options.Split(result.Table, words)
		}
		if err != nil {
			break
		}
	}
	return result, err
}

// row writes an option as "id [label] column=value", with times in UTC.
func row(table *problem.Table, option int) string {
	line := fmt.Sprintf("%s [%s]", table.Options[option].ID, table.Options[option].Label)
	for at, attribute := range table.Attributes {
		if cell := table.Cell(option, at); cell.State != problem.Unknown {
			line += " " + attribute.ID + "=" + attribute.FormatCell(cell, "UTC")
		}
	}
	return line
}

func TestMakers(t *testing.T) {
	for _, test := range []struct {
		script string
		size   int
		last   string
	}{
		{"add Lotus: thai, $28, 12 min walk\nadd Forno: bistro, costs $22, walking 1h", 2, "forno [Forno] cuisine=bistro price=$22 walk=60 min"},
		{"add Lotus: rating 4, $28\nadd lotus: 4.5 stars, no parking", 1, "lotus [Lotus] rating=4.5 price=$28 parking=no"},
		{"add Elm: $900/mo\nadd Oak: $12,000 a year, 3rd floor", 2, "oak [Oak] price=$1,000 floor=3"},
		{"add Elm: 450 pw", 1, "elm [Elm] price=$450"},
		{"add Inn was €40, now €32", 1, "inn [Inn] price=€32"},
		{"add Zen: €€", 1, "zen [Zen] price_level=€€"},
		{"add Elm: 65 sqm, $900/mo\nadd Oak: 1000 sq ft, rent $950", 2, "oak [Oak] area=92.90304 m² price=$950"},

		{"grid mon-fri 9-17 every 30m for 1h", 75, "mar19_1600 [Fri 19 Mar 16:00–17:00] slot=Fri 19 Mar 20:00–21:00"},
		{"grid 9-5 mon-wed 1h slots", 24, "mar17_1600 [Wed 17 Mar 16:00–17:00] slot=Wed 17 Mar 20:00–21:00"},
		{"grid tue, thu 2-4pm next week in Bangalore time", 4, "mar18_1500 [Thu 18 Mar 15:00–16:00 IST] slot=Thu 18 Mar 09:30–10:30"},
		{"grid mon 9-10 week of 31 March Europe/Berlin", 1, "mar29_0900 [Mon 29 Mar 09:00–10:00 CEST] slot=Mon 29 Mar 07:00–08:00"},
		{"grid 2027-03-13 to 2027-03-14 1:00-4:00am every 1h", 5, "mar14_0300 [Sun 14 Mar 03:00–04:00] slot=Sun 14 Mar 07:00–08:00"},
		{"grid this week mon-wed 9-12", 2, "mar10_1100 [Wed 10 Mar 11:00–12:00] slot=Wed 10 Mar 16:00–17:00"},
		{"grid fri 7pm, 8pm for 2h", 2, "mar12_2000 [Fri 12 Mar 20:00–22:00] slot=Sat 13 Mar 01:00–03:00"},
		{"grid fri every 2h", 4, "mar12_1500 [Fri 12 Mar 15:00–17:00] slot=Fri 12 Mar 20:00–22:00"},
		{"grid weekends for 2 weeks", 4, "mar21 [Sun 21 Mar 2027] slot=Sun 21 Mar 2027"},
		{"grid mon 9-14 every 30m for 1h except lunch", 6, "mar15_1300 "},
		{"grid mon 9-14 not 12-13 for 1h", 4, "mar15_1300 "},
		{"grid mon-fri 9-10 except Wednesday and Friday", 3, "mar18_0900 "},
		{"grid thu-fri 9-17 except lunch and Friday afternoon", 10, "mar12_1100 "},
		{"grid thu-fri 9-17 except Friday and lunch", 7, "mar11_1600 "},
		{"grid mon-wed 9-17 but not Tuesday or Wednesday afternoons", 14, "mar17_1100 "},
		{"grid 15-19 March except 19 March", 4, "mar18 "},
		{"grid 5 January", 1, "jan05 [Wed 5 Jan 2028] slot=Wed 5 Jan 2028"},
		{"grid fri 9-10\ngrid fri 9-10 UTC", 2, "mar12_0900_2 [Fri 12 Mar 09:00–10:00 UTC] slot=Fri 12 Mar 09:00–10:00"},

		{"grid price $28k-$33k by $250, warranty 1 or 3 years", 42, "33000_3years [$33,000, warranty 3 years] price=$33,000 warranty=3 years"},
		{
			"grid €28-29k by 500, colour red, blue or green, delivery yes or no", 18,
			"29000_green_no_delivery [€29,000, green, no delivery] price=€29,000 colour=green delivery=no",
		},
		{"grid rent $900 to $1000 a month step 50, rooms 1-3", 9, "1000_3 [rent $1,000, rooms 3] rent=$1,000 rooms=3"},
		{"add no deal\ngrid $100-$200 by $30", 5, "190 [$190] price=$190"},

		{
			"assign dishes 3h, bins 30m to Kai and Rosa", 4,
			"rosa_rosa [Kai: nothing, Rosa: dishes + bins] chores_kai=none chores_rosa=dishes, bins hours_kai=0 h hours_rosa=3.5 h",
		},
		{"assign room 1, room 2 to Kai, Rosa", 2, "rosa_kai [Kai: room 2, Rosa: room 1] room_kai=room 2 room_rosa=room 1"},
		{"assign desks: a, b, c to Kai, Rosa, one each", 6, "none_rosa_kai [Kai: c, Rosa: b] desk_kai=c desk_rosa=b"},
		{"split rent $2400 among Kai, Rosa and Tom by $50, at least $600 each", 91, "1200_600_600 [Kai $1,200, Rosa $600, Tom $600]"},
		{"split $2400 among Kai, Rosa, Tom", 1225, "2400_0_0 [Kai $2,400, Rosa $0, Tom $0] share_kai=$2,400 share_rosa=$0 share_tom=$0"},
		{"split 2 hours between Kai and Mary Jo by 30m", 5, "2h_0h [Kai 2 h, Mary Jo 0 h] hours_kai=2 h hours_mary_jo=0 h"},
		{"split $10 among A, B by $1\nsplit $10 among A, B by $5", 3, "10_0 [A $10, B $0] share_a=$10 share_b=$0"},
		{
			"assign big room, small room to A, B\nsplit $10 among A, B by $5", 6,
			"b_a_10_0 [A: small room, B: big room · A $10, B $0] room_a=small room room_b=big room rent_a=$10 rent_b=$0",
		},
	} {
		result, err := run(test.script)
		if err != nil {
			t.Errorf("%s: %v", test.script, err)
			continue
		}
		size := len(result.Table.Options)
		last := row(result.Table, size-1)
		if size != test.size || !strings.HasPrefix(last, test.last) || len(result.Table.OptionIndex()) != size {
			t.Errorf("%s\n got %d, ending %s\nwant %d, ending %s", test.script, size, last, test.size, test.last)
		}
	}
}

func TestRefusalsSayWhatToTry(t *testing.T) {
	for script, want := range map[string]string{
		"grid price $1-$1000000 by $1, warranty 1 or 3 years":            "2,000,000 options, and the limit is 250,000; try price by $10",
		"grid 1 jan 2028 to 31 dec 2029 0-24 every 1m":                   "1,052,640 options, and the limit is 250,000; try every 5m",
		"split $2400 among Kai, Rosa, Tom by $1":                         `2,883,601 options, and the limit is 250,000; try "by $5"`,
		"assign x, y, z to A, B, C\nsplit $2400 among A, B, C by $5":     `695,526 options, and the limit is 250,000; try "by $10"`,
		"assign a, b, c, d, e, f, g, h, i, j, k, l, m to Kai, Rosa, Tom": "1,594,323 options",
		"grid price $28k-$33k":                                           `needs a step; add one such as "by $200"`,
		"grid price $1-$5 by €1":                                         "one unit or currency",
		"grid price $1-$5 by 0":                                          "more than zero",
		"grid mon-fri 9-17 except siesta":                                `"siesta" is not a day`,
		"split 100% among Kai, Rosa by 5%, Kai at least 40%":             "say any other limit with /side",
		"split $900 among Kai, Rosa max 600":                             "say any other limit with /side",
		"assign 3 rooms to Kai, Rosa, Tom":                               "name each of the 3 rooms",
		"grid mon 9-10 for 2h":                                           "no slot of 2 h fits",
		"grid 2020-03-02 9-17":                                           "none of those days is still to come",
		"split $1000 between Kai and Rosa by $30":                        `try "by $10"`,
		"split $100 between Kai and Rosa by $10, at least $60":           "lower the least share",
		"split $100 among 3 people":                                      "is not a name",
		"split $100 among Kai, kai":                                      "named twice",
		"assign dishes 3h, bins to Kai, Rosa":                            `"bins" has no amount`,
		"assign dishes, bins":                                            "say what goes to whom",
		"add Lotus: €28\ngrid price $1-$5":                               "holds amounts in EUR and not amounts in USD",
		"add ...":                                                        "no option is named",
	} {
		if _, err := run(script); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestAddReportsWhatItDidAndLeavesTheTableAlone(t *testing.T) {
	before, err := run("add Lotus: rating 4")
	if err != nil {
		t.Fatal(err)
	}
	after, err := options.Add(before.Table, "Lotus: rating 4.5; Forno: $22, 45", "")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(after.Updated, after.Added, after.Columns[0].ID, len(after.Notes)); got != "[0] [1]price1" {
		t.Errorf("updated, added, new column and notes are %s", got)
	}
	if got := row(before.Table, 0); got != "lotus [Lotus] rating=4" || before.Table.Attributes[0].Type != problem.TypeInteger {
		t.Errorf("the earlier table changed: %s", got)
	}
}

func TestEverySplitAddsUpAndIsTagged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step, steps := rapid.Int64Range(1, 99).Draw(t, "step"), rapid.Int64Range(1, 9).Draw(t, "steps")
		names := []string{"Kai", "Rosa", "Tom", "Uma"}[:rapid.IntRange(2, 4).Draw(t, "parties")]
		result, err := run(fmt.Sprintf("split rent $%d among %s by $%d", step*steps, strings.Join(names, ", "), step))
		if err != nil {
			t.Fatal(err)
		}
		for option := range result.Table.Options {
			sum := decimal.Zero
			for at, attribute := range result.Table.Attributes {
				share, _ := result.Table.Cell(option, at).Value.(problem.Number)
				if sum = sum.Add(share.Decimal); attribute.BelongsTo != strings.TrimPrefix(attribute.ID, "rent_") || attribute.Measure != "rent" {
					t.Fatalf("%+v is not tagged", attribute)
				}
			}
			if sum.IntPart() != step*steps {
				t.Fatalf("%s adds up to %s", row(result.Table, option), sum)
			}
		}
	})
}

func FuzzMakers(f *testing.F) {
	for _, seed := range []string{
		"mon-tue 9-11 every 30m for 1h week of 15 March UTC+2", "price $2k-$3k by $250, warranty 1, 2 or 3 years, x: a or b",
		"chores: dishes 3h, bins (2 points) to Kai, Rosa one each", "rent $24 a month among Kai, Rosa by $2, at least $4 each",
		"mon-tue 9-14 except lunch and Tuesday mornings", "Elm oak: 450 pw, 3rd floor, has no pets",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, words string) {
		for _, verb := range []string{"grid ", "assign ", "split ", "add "} {
			if _, err := run(verb + words); err != nil && !fault.Is(err, fault.Invalid) {
				t.Fatalf("an error of the wrong kind: %v", err)
			}
		}
		if _, err := options.ReadFact(problem.NewTable(), words, ""); err != nil && !fault.Is(err, fault.Invalid) {
			t.Fatalf("an error of the wrong kind: %v", err)
		}
	})
}
