package decide_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/decide"
	"parley/engine/wire"
)

func TestAddedEvidenceIsReadUnderTheRequestsGate(t *testing.T) {
	s := service(t)
	for gate, want := range map[string]string{"auto": "active", "on": "hypothesis"} {
		request := decoded[decide.Request](t, `{"memory_gate": "`+gate+`", "parties": [{"party_id": "ana"}],
			"candidates": [{"candidate_id": "lotus", "facts": {"price": "$28"}}]}`)
		base, err := s.Compile(t.Context(), ana, request)
		if err != nil {
			t.Fatal(err)
		}
		next := revised(t, s, base, `{"op": "add_evidence", "party_id": "ana", "evidence": {"kind": "inferred_memory", "text": "at most $20"}}`)
		same(t, "the status under "+gate, string(next.Problem.Parties[0].Rules[0].Status), want)
	}
}

func TestTooManyFactsAreRefusedBeforeTheRestIsRead(t *testing.T) {
	var document strings.Builder
	document.WriteString(`{"candidates": [{"facts": {`)
	for i := range 100_000 {
		fmt.Fprintf(&document, `"k%d": 1, `, i)
	}
	source := strings.NewReader(document.String())
	mentions(t, fmt.Sprint(wire.Decode(source, new(decide.Request))), "candidates[0].facts", "at most 200 attributes")
	same(t, "most is unread", source.Len() > document.Len()/2, true)
}

func TestBudgetsAndScopesAsClientsWriteThem(t *testing.T) {
	request := decoded[decide.Request](t, `{"attributes": [{"attribute_id": "fee", "applies_to": ["adults", "teens"]}],
		"decision": {"budget": {"max_comparisons": 1e6, "max_ms": 2.5}}}`)
	same(t, "the budget", encoded(t, request.Decision.Budget), `{"max_comparisons":1000000,"max_ms":3}`)
	same(t, "applies_to", string(request.Attributes[0].AppliesTo), "adults, teens")
	mentions(t, fmt.Sprint(wire.Unmarshal([]byte(`{"decision": {"budget": {"max_mss": 1}}}`), request)), `did you mean "max_ms"`)
}

func TestAnAttributeWithNoTypeKeepsWhatIsSaidOfIt(t *testing.T) {
	s := service(t)
	for _, c := range []struct {
		request string
		want    []string
	}{
		{column(`"unit": "hours"`, `2`, `"90 min"`), []string{"a=2 h", "b=1.5 h"}},
		{column(`"timezone": "Asia/Tokyo"`, `"2027-03-09 14:00"`), []string{"a=Tue 9 Mar 14:00"}},
		{column(`"label": "cost"`, `"$$"`, `"$$$"`), []string{"a=$$", "b=$$$"}},
	} {
		same(t, c.request, cells(decided(t, s, object(c.request)).Compile.Problem.Problem, "x"), c.want)
	}
}

func TestAnOptionGetsTheIDThatATableWouldGiveIt(t *testing.T) {
	report := decided(t, service(t), `{"candidates": [{"label": "MacBook Air"}]}`)
	same(t, "the kept options", report.Result.KnownNondominated, []string{"macbook_air"})
}

func TestANamedPreferenceFromAnotherOccasionPicksNothing(t *testing.T) {
	report := decided(t, service(t), object(column(`"type": "integer"`, "1", "2"),
		`"selection_rules": [{"step": "fewest_violations"}]`,
		`"parties": [{"party_id": "ana", "evidence": [{"kind": "structured", "matter_relevance": "prior_matter",
			"named_preferences": [{"name": "one", "predicate": {"attribute_id": "x", "op": "eq", "value": 1}}]}]}]`))
	same(t, "what remains", report.Result.Selection.Remaining, []string{"a", "b"})
}
