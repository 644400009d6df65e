package table_test

import (
	"strings"
	"testing"
)

func TestCellsWithRemarks(t *testing.T) {
	for column, want := range map[string]string{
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
	} {
		cells := strings.Split(column, " | ")
		source := "name\t" + cells[0]
		for i, cell := range cells[1:] {
			source += "\n" + string(rune('A'+i)) + "\t" + cell
		}
		if got := show(read(t, source, "").Table, 0); got != want {
			t.Errorf("%s\n got %s\nwant %s", column, got, want)
		}
	}
}

func TestAChartIsTurnedWhateverItsCorner(t *testing.T) {
	for source, want := range map[string]string{
		",Acme,Bolt\nPrice,$55,$49\nSSO,Yes,No\n":            "Acme",
		"Vendor,Acme,Bolt\nPrice,55,49\nStorage,5 GB,1 TB\n": "Acme",
		"Item,June,July\nRent,$900,$900\nFood,$300,$280\n":   "Rent",
	} {
		if got := read(t, source, "").Table.Options[0].Label; got != want {
			t.Errorf("%q: the first option is %s, want %s", source, got, want)
		}
	}
}
