package table_test

import (
	"strings"
	"testing"
)

func TestCellsWithRemarks(t *testing.T) {
	checkColumns(t, map[string]string{
		"price | ~$3,700 | $999* | approx. $40":     "money: $3,700 | $999 | $40",
		"storage | 512GB SSD | 1 TB":                "integer: 512 GB | 1,000 GB",
		"parking | ✅ Yes | Yes (paid) | No* | ❌":    "boolean: yes | yes | no | no",
		"stops | Nonstop | 1 stop | 2 stops":        "integer: 0 | 1 | 2",
		"hotspot | None | 5 GB | 10 GB":             "integer: 0 GB | 5 GB | 10 GB",
		"rating | None | 4 | 5":                     "integer: ? | 4 | 5",
		"contract | No contract | 1 year | 2 years": "duration: 0 years | 1 year | 2 years",
		"fee | $70/mo | $240/yr | $25/mo":           "money: $70 | $20 | $25",
		"fee | $70/mo | $60 | $25":                  "money: $70 | $60 | $25",
		"salary | $120k | $135,000 | $60/hr":        "money: $120,000 | $135,000 | ?",
		"weight | 50 lb | 29 kg":                    "decimal: ≈22.68 kg | 29 kg",
		"level | ££ | £":                            "integer: ££ | £",
	})
}

func TestRangesAndAmountsWithoutEnd(t *testing.T) {
	checkColumns(t, map[string]string{
		"data | 5GB | Unlimited | ∞ | No limit":           "integer: 5 GB | unlimited | unlimited | unlimited",
		"texts | Unlimited | unlimited":                   "categorical: Unlimited | Unlimited",
		"guests | 80-100 | 200+ | 60 | up to 150":         "integer: 80 to 100 | 200 or more | 60 | 150",
		"salary | $70-90k | $900-1.2k | up to $50":        "money: $70,000 to $90,000 | $900 to $1,200 | up to $50",
		"walk | 10–15 min | <5 min | 45 min - 1 h | 1 h+": "duration: 10 min to 15 min | up to 5 min | 45 min to 60 min | 60 min or more",
		"rating | 3.5-4 | 5":                              "decimal: 3.5 to 4 | 5",
		"ages | 5-7 | 8-10":                               "categorical: 5-7 | 8-10",
		"seats | 5 | 5+2 | 7 | 9-5 | 4 | 2":               "integer: 5 | ? | 7 | ? | 4 | 2",
		"price | $20 | $20+ tax | $25":                    "money: $20 | ? | $25",
	})
}

func TestCellsAsOtherProgramsShowThem(t *testing.T) {
	checkColumns(t, map[string]string{
		"discount | $(500.00) | $ - | ($20)":                        "money: -$500 | $0 | -$20",
		"price | $12/user/month | $9 per seat per month | $99/mo":   "money: $12 | $9 | ?",
		"price per user | $12/mo | $96/yr | $7/mo":                  "money: $12 | $8 | $7",
		"price | $21,500 | 22.900 | $31,000":                        "money: $21,500 | ? | $31,000",
		"price | $80 | 120 (Mon) / 150 (Sat) | $95 (+$20 fee) | $9": "money: $80 | ? | ? | $9",
		"ram | 8GB/16GB | 16 GB | 8 GB":                             "integer: ? | 16 GB | 8 GB",
		"price | ₹1.2 Cr | ₹85 Lakh":                                "money: ₹12,000,000 | ₹8,500,000",
		"Price[1] | $38,990[3] | $40 (list)":                        "money: $38,990 | $40",
		"Range (EPA) | 272 mi (438 km) | 303 mi":                    "integer: 272 mi | 303 mi",
		"0-60 mph | 5.8 s | 6 s":                                    "duration: 5.8 s | 6 s",
		"rating | ⭐⭐⭐⭐ | ★★★☆☆":                                     "integer: 4 stars | 3 stars",
		"height | 5'10\" | 6 ft 1 in":                               "integer: 70 in | 73 in",
		"weight | 12 lb 4 oz | 9 lb":                                "decimal: 12.25 lb | 9 lb",
		"baths | 2 1/2 | 1":                                         "decimal: 2.5 | 1",
		"sso | ✓ | — | ?":                                           "boolean: yes | no | ?",
		"sso | yes | - | no":                                        "boolean: yes | ? | no",
		"elevador | Sim | Não":                                      "boolean: yes | no",
		"make | Kia | 〃":                                            "categorical: Kia | Kia",
	})
}

// checkColumns reads each column, given as its header and its cells with " | " between them.
func checkColumns(t *testing.T, columns map[string]string) {
	t.Helper()
	for written, want := range columns {
		header, cells, _ := strings.Cut(written, " | ")
		if got := show(read(t, column(header, cells), "").Table, 0); got != want {
			t.Errorf("%s\n got %s\nwant %s", written, got, want)
		}
	}
}

func TestRowsThatAreNoOptions(t *testing.T) {
	const two = "name,price,seats\nA,10,4\nB,30,2\n"
	for source, want := range map[string]string{
		two + "Total (2 vans),40,6\n":                          "A B",
		two + "Average price,20,\nMin,10,2\nMax,30,4\n":        "A B",
		two + ",40,6\n":                                        "A B",
		two + "Durchschnitt,20,3\n":                            "A B",
		two + "Total Gym,45,6\n":                               "A B Total Gym",
		two + "Max,50,4\n":                                     "A B Max",
		"name,taste,speed\nWeight,60%,40%\nA,1,2\nB,3,4\n":     "A B",
		"name,price,seats\nSmall,,\nA,10,4\nLarge,,\nB,30,2\n": "A B",
		"name,price,seats\nA,10,4\nLate entry,,\nB,30,2\n":     "A Late entry B",
	} {
		var names []string
		for _, option := range read(t, source, "").Table.Options {
			names = append(names, option.Name())
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: the options are %s, want %s", source, got, want)
		}
	}
}

func TestAChartIsTurnedWhateverItsCorner(t *testing.T) {
	for source, want := range map[string]string{
		",Acme,Bolt\nPrice,$55,$49\nSSO,Yes,No\n":            "Acme",
		"Vendor,Acme,Bolt\nPrice,55,49\nStorage,5 GB,1 TB\n": "Acme",
		"Feature,Acme,Bolt\nSSO,✓,✗\nAPI,✓,✓\n":              "Acme",
		"Feature,Votes,Days\nLogin,5,3\nExport,2,8\n":        "Login",
		",Acme,Bolt\nCuisine,Thai,Pizza\nCost,28,22\n":       "Acme",
		",Acme,Bolt\nCost,$28,$22\nRating,4.5,4\n":           "Acme",
		"Item,June,July\nRent,$900,$900\nFood,$300,$280\n":   "Rent",
	} {
		if got := read(t, source, "").Table.Options[0].Label; got != want {
			t.Errorf("%q: the first option is %s, want %s", source, got, want)
		}
	}
}
