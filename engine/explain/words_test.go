package explain_test

import (
	"testing"

	"parley/engine/explain"
)

const (
	everyType = "price walk seats weight cuisine step_free extras slot"
	oneOfEach = "Lotus | $420 | 90 | 4 | 2.5 | pizza | no | wifi, peanuts | 2027-03-09T08:30Z/2027-03-09T09:30Z"
	morning   = `{"start": "2027-03-09T08:00:00Z", "end": "2027-03-09T10:00:00Z"}`
)

// Each limit is broken by the one option, so a row checks both the rule's words and the reason.
func TestALimitAndItsBreachInWords(t *testing.T) {
	const slot = "Tue 9 Mar 09:30–10:30"
	for _, c := range []struct{ rule, words, reason string }{
		{limit("price", "le", "400"), "price at most $400", "price $420 is over your $400 limit"},
		{limit("price", "lt", "420"), "price under $420", "price $420 is not under your $420 limit"},
		{limit("price", "ge", "30000"), "price at least $30,000", "price $420 is under your $30,000 minimum"},
		{limit("price", "between", "[10, 19.5]"), "price between $10 and $19.50", "price $420 is over your $19.50 limit"},
		{limit("walk", "le", "20"), "walk at most 20 min", "walk 90 min is over your 20 min limit"},
		{limit("seats", "gt", "4"), "seats over 4", "seats 4 is not over your minimum of 4"},
		{limit("seats", "between", "[5, 7]"), "seats between 5 and 7", "seats 4 is under your minimum of 5"},
		{limit("seats", "eq", "2"), "seats exactly 2", "seats are 4, but you need exactly 2"},
		{limit("seats", "in", "[2, 6]"), "seats 2 or 6", "seats are 4, but you need 2 or 6"},
		{limit("weight", "le", "1.2"), "weight at most 1.2 kg", "weight 2.5 kg is over your limit of 1.2 kg"},
		{limit("cuisine", "in", `["thai", "tapas"]`), "cuisine: thai or tapas", "cuisine is pizza, but you need thai or tapas"},
		{limit("cuisine", "ne", `"pizza"`), "cuisine: not pizza", "cuisine is pizza, which you rule out"},
		{limit("cuisine", "not_in", `["pizza", "deli"]`), "cuisine: not pizza or deli", "cuisine is pizza, which you rule out"},
		{limit("step_free", "eq", "true"), "step free: yes", "it lacks “step free”, which you need"},
		{limit("step_free", "ne", "false"), "step free: yes", "it lacks “step free”, which you need"},
		{limit("extras", "contains_all", `["wifi", "patio"]`), "extras with wifi and patio", "no patio in extras, which you need"},
		{limit("extras", "contains_any", `["bar", "patio"]`), "extras with bar or patio", "no bar or patio in extras, and you need one"},
		{limit("extras", "contains_none", `["peanuts", "dogs"]`), "extras without peanuts or dogs", "peanuts in extras, which you rule out"},
		{
			limit("slot", "avoids", morning), "not on Tue 9 Mar 09:00–11:00 Berlin time",
			slot + " doesn't suit you (not on Tue 9 Mar 09:00–11:00 Berlin time)",
		},
		{
			limit("slot", "within", `{"time_of_day": ["09:00", "17:00"], "tz": "America/New_York"}`), "between 09:00 and 17:00 New York time",
			"Tue 9 Mar 03:30–04:30 doesn't suit you (between 09:00 and 17:00 New York time)",
		},
		{
			limit("slot", "avoids", `{"time_of_day": ["00:00", "10:00"]}`), "not before 10:00 Berlin time",
			slot + " doesn't suit you (not before 10:00 Berlin time)",
		},
		{
			limit("slot", "overlaps", `{"time_of_day": ["12:00", "13:00"]}`), "overlapping 12:00–13:00 Berlin time",
			slot + " doesn't suit you (overlapping 12:00–13:00 Berlin time)",
		},
		{
			limit("slot", "in", `{"weekday": ["sun", "wed", "thu", "fri"]}`), "on Wednesday to Friday or Sunday, Berlin time",
			slot + " doesn't suit you (on Wednesday to Friday or Sunday, Berlin time)",
		},
		{limit("slot", "lt", `"2027-03-09"`), "starting before Tue 9 Mar 2027", slot + " is too late for you (starting before Tue 9 Mar 2027)"},
		{limitOf(`{"not": ` + test("price", "gt", "400") + `}`), "price at most $400", "price $420 is over your $400 limit"},
		{
			limitOf(`{"all": [` + test("seats", "ge", "2") + `, ` + test("walk", "le", "20") + `]}`),
			"seats at least 2 and walk at most 20 min", "walk 90 min is over your 20 min limit",
		},
		{
			limitOf(`{"any": [` + test("seats", "ge", "6") + `, ` + test("step_free", "eq", "true") + `]}`), "seats at least 6, or step free: yes",
			"with seats 4 and step free no it misses your limit (seats at least 6, or step free: yes)",
		},
		{
			with(limit("price", "le", "30"), `"when": `+test("cuisine", "eq", `"pizza"`)), "price at most $30 if cuisine is pizza",
			"price $420 is over your $30 limit (it applies when cuisine is pizza)",
		},
	} {
		t.Run(c.words, func(t *testing.T) {
			view := newScene(t, everyType, oneOfEach).side("Ana@Europe/Berlin", c.rule).as("ana", defaults)
			same(t, view.Echoes()[0].Rules[0].Words, c.words)
			same(t, view.Reason(0), c.reason)
		})
	}
}

func TestAPreferenceInWords(t *testing.T) {
	s := newScene(t, everyType)
	for rule, want := range map[string]string{
		prefer("price", "min"): "cheaper is better (price)",
		prefer("walk", "min"):  "shorter is better (walk)",
		prefer("seats", "max"): "higher is better (seats)",
		prefer("slot", "max"):  "later is better (slot)",

		`{"kind": "preference", "attribute_id": "weight", "target": 2}`:                 "nearer to 2 kg is better (weight)",
		`{"kind": "preference", "attribute_id": "cuisine", "order": ["thai", "pizza"]}`: "first thai, then pizza (cuisine)",
		`{"kind": "preference", "predicate": ` + test("step_free", "eq", "true") + `}`:  "better if step free is yes",
		`{"kind": "score", "terms": [{"attribute_id": "price", "weight": -0.1},
			{"attribute_id": "cuisine", "weight": 1, "values": {"thai": 2}}]}`: "a higher score is better (−0.1 × price + cuisine [thai 2])",
	} {
		same(t, explain.Words{Attributes: s.Table.Attributes}.Rule(s.rule(rule)), want)
	}
}

func TestAPhraseNamesItsColumnWhenAnotherCouldBeMeant(t *testing.T) {
	s := newScene(t, "price deposit slot opens", "Lotus | $28 | €5 | | 2027-03-09", "Mesa | $35 | €5 | | 2027-03-09")
	view := s.side("Ana", prefer("price", "min"), limit("opens", "not_in", `{"weekday": ["mon"]}`)).view()
	same(t, view.Echoes()[0].Rules[1].Words, "not on Monday (opens)")
	same(t, view.Sentence(1), "Beaten by Lotus: lower price for Ana ($28 against $35).")
}

func TestAnEchoShowsWhatChanged(t *testing.T) {
	echo := func(rules ...string) explain.Echo {
		s := newScene(t, "price walk").side("Ana", rules...)
		return explain.EchoOf(s.Parties[0], s.Table)
	}
	old, walk := limit("price", "le", "40"), prefer("walk", "min")
	got := echo(with(old, `"status": "superseded"`), walk, limit("price", "le", "30")).Since(echo(old, walk))
	same(t, []bool{got.Rules[0].New, got.Rules[1].New}, []bool{false, true})
	same(t, got.Dropped[0].Words, "price at most $40")
}
