package repl_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

// atDinner seats a mediator with three restaurants on the table.
func atDinner(t *testing.T) (*storetest.Fixture, *repltest.User) {
	t.Helper()
	fixture := storetest.New(t)
	user := repltest.New(t, fixture.Engine, access.DefaultUser)
	user.Type("/options add Lotus: thai, $28, 12 min walk", "new columns: cuisine, price, walk")
	user.Type("/options add Forno: pizza, $22, 18 min walk")
	user.Type("/options add Blue Door: sushi, $44, 5 min walk")
	return fixture, user
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestALoadedTableIsDecidedWithReasons(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my cars.csv")
	table := "name,suv,msrp,dealer_cost,horsepwr\nAlder,TRUE,21000,19000,180\nBirch,TRUE,26000,24000,170\nCedar,FALSE,15000,14000,120\n" +
		"Dahlia,TRUE,29000,27000,240\nElm,TRUE,41000,38000,300\n"
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	user.Fail("/decide", "no options yet")
	user.Fail("/options load nowhere.csv", "no file nowhere.csv")
	user.Type("/options load "+path, "5 options", "msrp")
	user.Type("/side Ana at most $30,000, cheaper is better", "msrp at most $30,000", "cheaper is better (msrp)")
	user.Type("/side Bo must be an SUV, the more horsepower the better", "suv: yes", "(horsepwr)")
	user.Type("/decide", "Choose Alder or Dahlia", "Birch · beaten by Alder", "Elm · crossed out: msrp $41,000 is over Ana's $30,000 limit")
	user.Type("/why cedar", "✗ breaks Bo's limit")
	user.Fail("/why Fir", "Fir")
	user.Type("/options read-as horsepwr as text", "horsepwr     text")
}

func TestEveryStepCanBeUndoneAndADraftReopenedAfterARestart(t *testing.T) {
	fixture, user := atDinner(t)
	user.Type("/draft name Friday")
	user.Type("/side Ana at most $25, cheaper is better", "Forno")
	user.Type("/side Ana at most $30", "price at most $30 (new)", "no longer: price at most $25")
	user.Type("/options remove Forno, Blue Door", "Removed 2 options")
	user.Type("/draft new Saturday")
	user.Fail("/undo", "no step left")

	fixture.Restart(t)
	user = repltest.New(t, fixture.Engine, access.DefaultUser)
	user.Type("/draft list", "(open)  Saturday", "Friday")
	user.Type("/draft open fri", "Lotus")
	user.Type("/undo", "Took back /options remove", "Forno")
	user.Type("/undo", "price at most $25 (new)")
	repltest.New(t, fixture.Engine, "bo").Type("/draft list", "no draft yet")
}

func TestWhatIfSavesNothing(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Ana at most $25, closer is better")
	before := user.Type("/decide")
	user.Type("/whatif Ana can go up to $30", "Lotus · crossed out → kept", "Forno · kept → beaten")
	user.Type("/whatif up to $50?", "Blue Door · crossed out → kept")
	user.Type("/whatif Lotus is $24", "Lotus · crossed out → kept")
	user.Type("/whatif without Ana", "2 verdicts would change")
	user.Type("/whatif Ana drop 1", "Blue Door · crossed out → kept")
	user.Fail("/whatif it rains", "whose change")
	if after := user.Type("/decide"); after != before {
		t.Errorf("the result changed:\n%s", after)
	}
}

func TestAColumnIsMadeOnDemandAndItsFactsAskedFor(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Ana it must have parking", "Not counted", "Add a column", "parking: yes")
	user.Type("/questions", "/fact lotus parking")
	user.Type("/fact Blue Door parking yes", "Blue Door · parking: yes")
	user.Type("/side Ana Lotus has no parking", "Noted: Lotus · parking: no")
	user.Fail("/fact Forno prise $20", `did you mean "price"`)
	user.Fail("/fact Forno price cheap", "cheap")
	user.Type("/fact Forno rating 4.5", "rating: 4.5")
	user.Type("/decide", "Lotus · crossed out", "Forno · can't tell")
}

func TestHouseRulesAndStepsAreDeclaredInWords(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/rule no more than $40", "1. price at most $40")
	user.Fail("/rule ideally thai", "preference")
	user.Type("/pick cheapest", "Go with Forno")
	user.Type("/pick closest", "Go with Lotus")
	user.Type("/rule drop 1", "no house rule", "Go with Blue Door")
	user.Type("/options remove all", "No longer applies")
}

func TestAnAbsentSideIsAskedWithoutBeingToldTheOthersLimits(t *testing.T) {
	fixture, user := atDinner(t)
	user.Type("/options add Saffron: indian, 9 min walk")
	user.Type("/side Ana at most $37")
	if asked := user.Type("/questions Bo", "To put to Bo", "/answer Bo"); strings.Contains(asked, "37") {
		t.Errorf("Ana's limit is in:\n%s", asked)
	}
	user.Type("/answer Bo no more than 15 minutes walk", "walk at most 15 min")
	solved, err := fixture.Drafts.Current(t.Context(), access.User(access.DefaultUser), nil)
	if err != nil {
		t.Fatal(err)
	}
	if said := solved.Decision.Result.Problem.Evidence[1]; said.SaidBy != decide.Counterparty || said.Authority != decide.ThirdPartyClaim {
		t.Errorf("the answer is recorded as %+v", said)
	}
}

func TestLearnedPreferencesSpeakForTheUserOnlyWhileTheyAreActive(t *testing.T) {
	fixture, user := atDinner(t)
	user.Type("I never eat peanuts")
	user.Type("I never trade meme coins")
	user.Type("/preferences add Never put more than $25 into a single trade")
	user.Type("/preferences add I never eat shellfish")
	user.Type("/fact Lotus peanuts yes")
	offer := user.Type("/side me", "Never eat peanuts", "peanuts: no", "Not checked: I never eat shellfish", "speak for you")
	if strings.Contains(offer, "meme") || strings.Contains(offer, "$25") {
		t.Errorf("a preference on another topic was offered:\n%s", offer)
	}
	user.Type("/decide", "Lotus · crossed out", "you rule out", "Not checked: I never eat shellfish")

	rows, err := fixture.Prefs.About(t.Context(), access.User(access.DefaultUser), "peanuts")
	if err != nil {
		t.Fatal(err)
	}
	user.Type("/preferences deprecate " + rows[0].ID)
	user.Type("/why Lotus", "Kept")
	open, err := fixture.Drafts.List(t.Context(), access.User(access.DefaultUser))
	if stored, _ := json.Marshal(open[0].Draft); err != nil || bytes.Contains(stored, []byte("Never eat")) {
		t.Errorf("the draft keeps a preference's words (%v): %s", err, stored)
	}
}

func TestATablePastedALineAtATimeIsReadWhole(t *testing.T) {
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	user.Type("/options paste")
	user.Type("name\tprice")
	user.Type("Lotus\t$28")
	user.Type("Forno\t$22")
	user.Type("/options list", "Lotus · price $28", "kept")
	user.Type("/options paste | name | price |\n|---|---|\n| Kumo | $44 |", "Kumo")
}

func TestExportsKeepSomeonesTextAsText(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/options paste name,price\n=cmd|' /C calc'!A0,$9\n[x](http://a.example) <b>,$10")
	user.Type("/side Ana at most $30")
	folder := t.TempDir()
	for _, name := range []string{"r.csv", "r.md", "r.json"} {
		user.Type("/export "+filepath.Join(folder, name), "Wrote")
	}
	rows, err := csv.NewReader(bytes.NewReader(readFile(t, filepath.Join(folder, "r.csv")))).ReadAll()
	if err != nil || len(rows) != 6 || rows[3][0] != "'=cmd|' /C calc'!A0" {
		t.Errorf("the CSV is %q (%v)", rows, err)
	}
	if markdown := string(readFile(t, filepath.Join(folder, "r.md"))); !strings.Contains(markdown, `\[x\](http://a.example) \<b\>`) {
		t.Errorf("the Markdown is:\n%s", markdown)
	}
	var report struct{ Compile, Result, Explanation json.RawMessage }
	if err := json.Unmarshal(readFile(t, filepath.Join(folder, "r.json")), &report); err != nil ||
		report.Compile == nil || report.Explanation == nil {
		t.Errorf("the JSON is not what decide prints (%v)", err)
	}

	user.Agrees = false
	user.Type("/options remove Lotus")
	user.Type("/export "+filepath.Join(folder, "r.csv"), "Replace it?")
	if !bytes.Contains(readFile(t, filepath.Join(folder, "r.csv")), []byte("Lotus")) {
		t.Error("the file was replaced without a yes")
	}
	user.Fail("/export r.pdf", ".md, .csv or .json")
}

func TestARemoteMediatorReachesNoFile(t *testing.T) {
	user := repltest.With(t, repl.Config{Engine: storetest.New(t).Engine, Actor: access.Actor{UserID: "guest", Remote: true}})
	user.Type("/options add Lotus: $28")
	for _, line := range []string{"/options load go.mod", "/export r.md"} {
		user.Fail(line, "host's files")
	}
	if offers := user.Complete(t.Context(), "/options load "); len(offers) > 0 {
		t.Errorf("completion lists files: %v", offers)
	}
}

func TestAGridPastTheLimitIsRefusedAndChangesNothing(t *testing.T) {
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	user.Fail("/options split $2400 among Kai, Rosa, Tom by $1", "2,883,601")
	user.Fail("/decide", "no options yet")
}

func TestASideCanRuleOutAnOptionByName(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Ana not Forno, and cheaper is better", "Lotus is the best choice")
	user.Type("/rule not Lotus")
	user.Type("/options add Kumo: sushi, $50", "Blue Door is the best choice")
}

func TestAResultSaysHowToGetToOne(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Ana at most $20, cheaper is better")
	user.Type("/side Bo closer is better")
	user.Type("/questions", "Ask whether a limit can move", "$2 more would open Forno")
	user.Type("/questions Ana", "Is there room to move? $2 more would open Forno (your price limit")
	absent(t, user.Type("/questions Bo"), "$2")

	user.Type("/side Ana at most $30")
	user.Type("/decide", "try /pick lowest price", "try /pick shortest walk", "try /pick OPTION")
	absent(t, user.Type("/pick Lotus", "it is the one chosen by name (Lotus)."), "try /pick")
	user.Type("/options list kept", "Lotus", "Forno")
}

func TestARangeIsNotCalledADisagreement(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/fact Lotus price $25-$35")
	user.Type("/side Ana at most $30")
	absent(t, user.Type("/decide", "its price is only given as $25 to $35"), "ources")
}
