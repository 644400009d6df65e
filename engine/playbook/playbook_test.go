package playbook_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"parley/engine/playbook"
)

func withFile(content string) (playbook.Catalog, error) {
	return playbook.Open(fstest.MapFS{playbook.File: {Data: []byte(content)}}).Catalog()
}

func builtin(t *testing.T) playbook.Catalog {
	t.Helper()
	catalog, err := playbook.Open(nil).Catalog()
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func TestClassify(t *testing.T) {
	catalog := builtin(t)
	for message, want := range map[string]string{
		"Swap half of my ETH for USDC":        "spot_trade",
		"open a perp with 3x leverage":        "leveraged_trade",
		"this crashes with a nil map error":   "debug",
		"can you review my pull request":      "code_review",
		"which laptop should I buy?":          "purchase",
		"find flights and a hotel for Lisbon": "trip",
		"good morning":                        "",
	} {
		got := ""
		if choice := catalog.Classify(message, nil); choice != nil {
			got = choice.ID
		}
		if got != want {
			t.Errorf("%q is %q, want %q", message, got, want)
		}
	}
}

func TestABoostDecidesOnlyAmongScenariosThatFit(t *testing.T) {
	catalog := builtin(t)
	boosts := catalog.Boosts("Like staking for yield")
	if before, after := catalog.Classify("what about my ETH", nil), catalog.Classify("what about my ETH", boosts); before.ID == "yield" ||
		after.ID != "yield" {
		t.Errorf("the boost took %s to %s", before.ID, after.ID)
	}
	if choice := catalog.Classify("good morning", boosts); choice != nil {
		t.Errorf("the boost brought in %s", choice.ID)
	}
}

func TestMultipliersFollowWhichWayAStatementLeans(t *testing.T) {
	catalog := builtin(t)
	for statement, want := range map[string]string{
		"Prefer fundamentals to candlesticks":        "[{candlestick 0.5} {fundamentals 1.5}]",
		"Prefer to look at RSI":                      "[{indicators 1.5}]",
		"Don't use RSI, but do check sentiment":      "[{indicators 0.5} {sentiment 1.5}]",
		"Never buy without checking on-chain data":   "[{on_chain 1.5}]",
		"Use a checklist rather than time blocking":  "[{checklist 1.5} {time_blocking 0.5}]",
		"Write tests first":                          "[{test_first 1.5}]",
		"Prefer aisle seats over the ones by a wing": "[]",
	} {
		if got := fmt.Sprint(catalog.Multipliers(statement)); got != want {
			t.Errorf("%q gave %s, want %s", statement, got, want)
		}
	}
}

func TestTheMessageOutranksAPreference(t *testing.T) {
	catalog := builtin(t)
	for message, want := range map[string]string{"research SOL": "fundamentals", "research SOL by its candlesticks": "candlestick"} {
		ranked := catalog.Rank(message, catalog.Classify(message, nil), catalog.Multipliers("Prefer fundamentals over candlesticks"))
		if ranked[0].ID != want {
			t.Errorf("%q ranks %s first", message, ranked[0].ID)
		}
	}
}

func TestTheUsersFile(t *testing.T) {
	catalog, err := withFile("\ufeff[[scenario]]\r\nid = 'meal'\r\nname = 'Supper'\r\nkeywords = ['supper']\r\nplaybook = 'Soup.'\r\n")
	if choice := catalog.Classify("two suppers", nil); err != nil || choice.Playbook != "Soup." || catalog.Classify("lunch", nil) != nil {
		t.Errorf("got %+v, %v", choice, err)
	}
	for content, want := range map[string]string{
		"[[scenario]]\nid = 'x'":     "scenario 1 needs",
		"[[scenario]]\nkeyword = []": "line 2",
		"[[methodology]\n":           "line 1",
	} {
		if catalog, err := withFile(content); err == nil || !strings.Contains(err.Error(), want) || len(catalog.Scenarios) == 0 {
			t.Errorf("%q gave %v, want %q and the embedded catalog", content, err, want)
		}
	}
}
