package model_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"parley/engine/explain"
	"parley/engine/llm/llmtest"
	"parley/engine/problem"
)

// item is one member of a list in a model's answer.
type item struct{ list, json string }

func sideAnswer(items ...item) http.HandlerFunc {
	lists := map[string][]string{}
	for _, one := range items {
		lists[one.list] = append(lists[one.list], one.json)
	}
	answer := `{"place": "", "timezone": ""`
	for _, name := range []string{"limits", "preferences", "facts", "unsupported", "indifferent", "foremost"} {
		answer += fmt.Sprintf(", %q: [%s]", name, strings.Join(lists[name], ","))
	}
	return llmtest.Answer(answer + "}")
}

func list(values []string) []byte {
	encoded, _ := json.Marshal(append([]string{}, values...))
	return encoded
}

func limit(quote, attribute, op string, values ...string) item {
	return item{"limits", fmt.Sprintf(`{"quote": %q, "tests": [{"attribute_id": %q, "op": %q, "values": %s}],
		"join": "all", "when": [], "unsure": false}`, quote, attribute, op, list(values))}
}

func liking(quote, attribute, better string, values ...string) item {
	return item{"preferences", fmt.Sprintf(`{"quote": %q, "attribute_id": %q, "better": %q, "values": %s,
		"tests": [], "priority": 1, "unsure": false}`, quote, attribute, better, list(values))}
}

func fact(quote, option, attribute, value string) item {
	return item{"facts", fmt.Sprintf(`{"quote": %q, "candidate_id": %q, "attribute_id": %q, "value": %q}`, quote, option, attribute, value)}
}

func TestWhatIsBorneOutBecomesARule(t *testing.T) {
	r := newRig(t)
	for said, read := range map[string]item{
		"my wallet stops at twenty bucks": limit("stops at twenty bucks", "price", "le", "20"),
		"At least $15, please.":           limit("at least $15,", "price", "ge", "$15"),
		"half an hour on foot is my max":  limit("half an hour on foot", "walk", "le", "30 min"),
		"between $10 and $25":             limit("between $10 and $25", "price", "between", "10", "25"),
		"I'm sick of Thai":                limit("sick of Thai", "cuisine", "not_in", "thai"),
		"peanuts would kill me":           limit("peanuts would kill me", "allergens", "contains_none", "peanut"),
		"I must sit outside":              limit("must sit outside", "terrace", "eq", "true"),
		"anywhere but Green Mango":        limit("anywhere but Green Mango", "option_id", "ne", "mango"),
		"not on Mondays":                  limit("not on Mondays", "slot", "not_in", "mon"),
		"I'm done eating by 2pm":          limit("done eating by 2pm", "slot", "within", "00:00", "14:00"),
		"my feet hurt":                    liking("my feet hurt", "walk", "min"),
		"around $22 feels right":          liking("around $22", "price", "nearer", "22"),
		"Italian over Thai":               liking("Italian over Thai", "cuisine", "order", "italian", "thai"),
	} {
		r.mock.On("side", sideAnswer(read))
		party := r.mustCompile(saying, "principal_quote", said).Problem.Parties[0]
		if len(party.Rules) != 1 || party.Rules[0].Status != problem.Active ||
			!strings.Contains(said, party.Rules[0].Quote) || len(party.Unsupported) > 0 {
			t.Errorf("%q gave %+v", said, party)
		}
	}
}

func TestARuleHasTheValueThatWasSaid(t *testing.T) {
	r := newRig(t)
	r.mock.On("side", sideAnswer(limit("$19.99 tops", "price", "le", "19.99"), limit("1.5 hours", "walk", "lt", "90")))
	p := r.mustCompile(saying, "principal_quote", "$19.99 tops, and under 1.5 hours away").Problem
	words := explain.Words{Attributes: p.Table.Attributes}
	if got := words.Rule(p.Parties[0].Rules[0]) + "; " + words.Rule(p.Parties[0].Rules[1]); !strings.Contains(got, "at most $19.99") ||
		!strings.Contains(got, "90 min") {
		t.Error(got)
	}
}

func TestWhatIsNotBorneOutIsListed(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		said   string
		read   item
		reason string
	}{
		{"morning all!", limit("at most $5", "price", "le", "5"), "words do not say"},
		{"at most $40", limit("at most $4", "price", "le", "4"), "words do not say"},
		{"at most $41", limit("at most $41", "price", "le", "14"), "price $14, which these words do not say"},
		{"at most €42", limit("at most €42", "price", "le", "42"), "which these words do not say"},
		{"keep it cheap", limit("keep it cheap", "price", "le", "20"), "which these words do not say"},
		{"no more than $30", limit("no more than $30", "walk", "le", "30"), "which these words do not say"},
		{"within 2 hours", limit("within 2 hours", "walk", "le", "2"), "which these words do not say"},
		{"only after 1pm", limit("only after 1pm", "slot", "within", "15:00", "24:00"), "which these words do not say"},
		{"never on Tuesday", limit("never on Tuesday", "slot", "not_in", "thu"), "which these words do not say"},
		{"somewhere quiet", limit("somewhere quiet", "noise", "le", "3"), "noise"},
		{"not Thai", limit("not Thai", "cuisine", "roughly", "thai"), "roughly"},
		{"not that place", limit("not that place", "option_id", "ne", "ritz"), "ritz"},
		{"live jazz", item{"unsupported", `{"quote": "live jazz"}`}, "no attribute"},
		{"at most $43", item{"indifferent", `"walk"`}, "made no rule of it"},
		{"Sole is $12", fact("Sole is $12", "sole", "price", "21"), "left unknown"},
	} {
		r.mock.On("side", sideAnswer(c.read))
		party := r.mustCompile(saying, "principal_quote", c.said).Problem.Parties[0]
		if len(party.Rules) > 0 || len(party.Unsupported) != 1 || !strings.Contains(party.Unsupported[0].Reason, c.reason) {
			t.Errorf("%q gave %+v", c.said, party)
		}
	}
}

func TestAGuessOrAReversalOnlyRaisesAQuestion(t *testing.T) {
	r := newRig(t)
	for said, read := range map[string]item{
		"something Asian":        limit("something Asian", "cuisine", "eq", "thai"),
		"at most $40":            limit("at most $40", "price", "ge", "40"),
		"no Thai":                limit("Thai", "cuisine", "in", "thai"),
		"it must have a terrace": limit("must have a terrace", "terrace", "eq", "false"),
		"cheaper is better":      liking("cheaper is better", "price", "max"),
	} {
		r.mock.On("side", sideAnswer(read))
		party := r.mustCompile(saying, "principal_quote", said).Problem.Parties[0]
		if len(party.Rules) != 1 || party.Rules[0].Status != problem.Hypothesis || party.Rules[0].Doubt == "" {
			t.Errorf("%q gave %+v", said, party)
		}
	}
}

func TestAFactIsKeptWithItsQuote(t *testing.T) {
	r := newRig(t)
	r.mock.On("side", sideAnswer(fact("has a terrace", "sole", "terrace", "true")))
	cell := r.mustCompile(saying, "principal_quote", "Sole has a terrace").Problem.Table.Cell(1, 3)
	if cell.Value != problem.Bool(true) || cell.Claims[0].Quote != "has a terrace" {
		t.Errorf("got %+v", cell)
	}
}

func TestRulesOnOtherDaysAreNotTakenForOpposites(t *testing.T) {
	r := newRig(t)
	r.mock.On("side", sideAnswer(limit("Only on Tuesdays", "slot", "in", "tue"), limit("Never on Mondays", "slot", "not_in", "mon")))
	party := r.mustCompile(saying, "principal_quote", "Only on Tuesdays. Never on Mondays.").Problem.Parties[0]
	if len(party.Rules) != 2 || party.Rules[0].Status != problem.Active || party.Rules[1].Status != problem.Active {
		t.Errorf("got %+v", party)
	}
}
