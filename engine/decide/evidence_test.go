package decide_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shopspring/decimal"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/side"
	"parley/store/storetest"
)

const places = `"context": "Dinner on Friday", "attributes": [{"attribute_id": "price", "type": "money"}], "candidates": [
	{"candidate_id": "lotus", "label": "Lotus", "facts": {"price": 28}}, {"candidate_id": "forno", "label": "Forno", "facts": {"price": 45}},
	{"candidate_id": "r3", "label": "Kumo"}]`

func says(items ...string) string {
	var parties []string
	for i, evidence := range items {
		parties = append(parties, fmt.Sprintf(`{"party_id": "p%d", "evidence": [%s]}`, i+1, evidence))
	}
	return `"parties": [` + strings.Join(parties, ", ") + `]`
}

func TestEachKindOfEvidenceGivesItsBasisAndStatus(t *testing.T) {
	s := service(t)
	for _, c := range []struct{ gate, evidence, want string }{
		{"", `"kind": "principal_quote"`, "stated active"},
		{"", `"kind": "explicit"`, "stated active"},
		{"", `"kind": "instruction", "said_by": "operator"`, "instructed active"},
		{"", `"kind": "agent_summary"`, "summarized active"},
		{"", `"kind": "system_record"`, "recorded active"},
		{"", `"kind": "agent_summary", "said_by": "counterparty", "authority": "third_party_claim"`, "third_party_claim active"},
		{"", `"kind": "inferred_memory"`, "inferred hypothesis"},
		{"", `"kind": "inferred_memory", "matter_relevance": "this_matter"`, "inferred active"},
		{"on", `"kind": "inferred_memory", "matter_relevance": "unknown"`, "inferred hypothesis"},
		{"on", `"kind": "inferred_memory", "matter_relevance": "this_matter"`, "inferred active"},
		{"auto", `"kind": "inferred_memory"`, "inferred active"},
		{"auto", `"kind": "inferred_memory", "matter_relevance": "prior_matter"`, "inferred hypothesis"},
		{"off", `"kind": "inferred_memory"`, "inferred active"},
		{"off", `"kind": "inferred_memory", "matter_relevance": "prior_matter"`, "inferred hypothesis"},
		{"off", `"kind": "memory_file", "matter_relevance": "prior_matter"`, "inferred hypothesis"},
	} {
		report := decided(t, s, object(places, `"memory_gate": "`+c.gate+`"`, says(`{"text": "No more than $40.", `+c.evidence+`}`)))
		var got []string
		for _, rule := range report.Compile.Problem.Parties[0].Rules {
			got = append(got, string(rule.Basis), string(rule.Status))
		}
		same(t, c.gate+" "+c.evidence, strings.Join(got, " "), c.want)
		same(t, "forno is crossed out", len(report.Result.Feasibility.Infeasible) == 1, strings.HasSuffix(c.want, "active"))
		same(t, "provenance", report.Compile.Provenance, map[string][]string{"p1.e1.r1": {"p1.e1"}})
	}
}

func TestAMemoryFileIsSortedLineByLine(t *testing.T) {
	const file = `{"kind": "memory_file", "text": "For dinner on Friday I can pay at most $40.\n` +
		`At last year's team lunch I wanted to pay at most $20.\nMy dog is called Biscuit.\nMy password is Example-only-123"}`
	s := service(t)
	gated := decided(t, s, object(places, says(file)))
	same(t, "coverage", gated.Compile.ReadCoverage.Chunks, decide.Chunks{Total: 4, Acted: 1, Hypotheses: 1, Skipped: 2})
	same(t, "kept", gated.Result.KnownNondominated, []string{"lotus"})
	if strings.Contains(encoded(t, gated), "Example-only-123") {
		t.Error("the password is in the problem")
	}
	believed := decided(t, s, object(places, says(file), `"decision": {"inference_policy": "include_hypotheses"}`))
	same(t, "crossed out with hypotheses", believed.Result.Feasibility.Infeasible, []string{"lotus", "forno"})
	same(t, "coverage with no gate", decided(t, s, object(places, says(file), `"memory_gate": "off"`)).Compile.ReadCoverage.Acted, 4)
}

func TestFactsFromEvidenceFillOnlyUnknownCells(t *testing.T) {
	fact := func(option, value string) string {
		return `{"kind": "structured", "facts": [{"candidate_id": "` + option + `", "attribute_id": "price", "value": ` + value + `}]}`
	}
	s := service(t)
	for _, c := range []struct{ parties, cells, diagnostics string }{
		{says(fact("r3", "30"), fact("r3", `"$30"`)), "lotus=$28 forno=$45 r3=$30", ""},
		{says(fact("r3", "30"), fact("r3", "31")), "lotus=$28 forno=$45 r3=$30 or $31?", ""},
		{says(fact("lotus", "1")), "lotus=$28 forno=$45 r3=?", "fact_ignored"},
		{says(fact("r3", `{"value": 30, "quote": "$30 to $60"}`)), "lotus=$28 forno=$45 r3=?", "price_range"},
		{says(`{"kind": "principal_quote", "text": "Kumo costs $30."}`), "lotus=$28 forno=$45 r3=$30", ""},
		{says(`{"kind": "inferred_memory", "text": "Kumo costs $30."}`), "lotus=$28 forno=$45 r3=?", ""},
		{says(`{"kind": "system_record", "text": "Lotus: $28\nKumo: $30"}`), "lotus=$28 forno=$45 r3=$30", ""},
		{says(`{"kind": "system_record", "text": "name,price\nLotus,28\nKumo,30"}`), "lotus=$28 forno=$45 r3=$30", ""},
		{says(`{"kind": "system_record", "text": "Sakura: $12\nBodega: $15"}`), "lotus=$28 forno=$45 r3=?", ""},
	} {
		report := decided(t, s, object(places, c.parties))
		same(t, c.parties, strings.Join(cells(report.Compile.Problem.Problem, "price"), " "), c.cells)
		same(t, c.parties, codes(report.Compile.Diagnostics), strings.Fields(c.diagnostics))
		same(t, c.parties+" crosses out", report.Result.Feasibility.Infeasible, []string{})
	}
}

func TestAnOptionCanBeRefusedByName(t *testing.T) {
	s := service(t)
	report := decided(t, s, object(places, says(`{"kind": "principal_quote", "text": "Not Forno."}`)))
	same(t, "crossed out", report.Result.Feasibility.Infeasible, []string{"forno"})
	next := revised(t, s, report.Compile, `{"op": "add_candidate", "candidate": {"candidate_id": "deli"}}`)
	same(t, "ids", cells(next.Problem.Problem, problem.OptionAttribute), []string{"lotus=lotus", "forno=forno", "r3=r3", "deli=deli"})
}

func TestALimitInAPriceListIsStillALimit(t *testing.T) {
	report := decided(t, service(t), object(places, says(`{"kind": "system_record", "text": "Kumo: $30\nBodega: $15\nBudget: $29"}`)))
	same(t, "crossed out", report.Result.Feasibility.Infeasible, []string{"forno", "r3"})
}

func TestOptionsAreReadFromADocumentOnlyWhenAsked(t *testing.T) {
	const list = `{"evidence_id": "menu", "kind": "principal_quote", "contains_options": true,
		"text": "Sakura: $32\nBodega: $15\nLotus: $28\nI can't pay more than $30 for any of these places."}`
	s := service(t)
	same(t, "options unasked", len(decided(t, s, object(places, says(list))).Compile.Problem.Table.Options), 3)

	report := decided(t, s, object(places, says(list), `"options": {"sources": ["supplied", "corpus"]}`))
	p := report.Compile.Problem.Problem
	same(t, "cells", cells(p, "price"), []string{"lotus=$28", "forno=$45", "r3=?", "sakura=$32", "bodega=$15"})
	same(t, "a found option", p.Table.Options[3],
		problem.Option{ID: "sakura", Label: "Sakura", Origin: problem.Discovered, AddedBy: "p1", SourceRefs: []string{"menu"}})
	same(t, "scope", p.Coverage.CandidateScope, problem.ScopeDiscovered)
	same(t, "crossed out", report.Result.Feasibility.Infeasible, []string{"forno", "sakura"})
}

func TestAHarnessIsAskedToSearchAndTheWebIsUnavailable(t *testing.T) {
	s := service(t)
	report := decided(t, s, object(places, `"options": {"sources": ["harness_search"], "search": {"max_results": 3}}`))
	mentions(t, encoded(t, report.Compile.Options.SearchRequests),
		`"query":"Dinner on Friday","max_results":3,"extract":[{"attribute_id":"price"`, `"return_as"`, `"post_to"`)
	for _, ask := range []string{`"options": {"sources": ["prefsift_search"]}`, `"web_search_candidates": true`} {
		_, err := try(t, s, object(places, ask))
		same(t, ask, fault.KindOf(err), fault.Unavailable)
	}
}

func TestAZoneSaidInWordsPlacesThePartysTimes(t *testing.T) {
	report := decided(t, service(t), object(column(`"type": "timestamp"`, `"2027-01-12T01:00:00Z"`, `"2027-01-12T10:00:00Z"`),
		says(`{"kind": "principal_quote", "text": "I'm in Tokyo."},
			{"kind": "structured", "rules": [`+limit("x", "within", `{"time_of_day": ["09:00", "12:00"]}`)+`]}`)))
	same(t, "kept", report.Result.KnownNondominated, []string{"a"})
}

// paidReader stands in for a model: it costs a cent a call, returns what it is told to, and finds two options on the web.
type paidReader struct {
	decide.Builtin
	reading side.Reading
	err     error

	mu    sync.Mutex
	texts []string
}

var cent = billing.Usage{Calls: 1, InputTokens: 100, TokensAvailable: true, Dollars: billing.Dollars{Decimal: decimal.New(1, -2)}}

func (r *paidReader) ReadSide(_ context.Context, _ access.Actor, words decide.Words) (side.Reading, billing.Usage, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.texts = append(r.texts, words.Party.ID+": "+words.Text)
	return r.reading, cent, r.err
}

func (r *paidReader) Search(context.Context, access.Actor, decide.Search) (corpus.Result, billing.Usage, error) {
	table := problem.NewTable()
	table.AddOption(problem.Option{ID: "sourced", SourceRefs: []string{"https://example.com/sourced"}})
	table.AddOption(problem.Option{ID: "invented"})
	return corpus.Result{Table: table}, cent, nil
}

func serviceWith(t *testing.T, reader *paidReader) *decide.Service {
	fixture := storetest.New(t)
	return decide.New(fixture.DB.Stores().Problems, reader, reader, fixture.Env)
}

func TestWhatAReaderReturnsIsCheckedAndBilled(t *testing.T) {
	reader := &paidReader{reading: side.Reading{Rules: []problem.Rule{
		{Kind: problem.Preference, AttributeID: "stars", Direction: problem.Max, Quote: "the best"},
		{Kind: problem.Limit, Predicate: new(problem.Comparison("price", problem.Le, problem.Int(40)))},
	}}}
	report := decided(t, serviceWith(t, reader), object(places, `"options": {"sources": ["prefsift_search"]}`,
		says(`{"kind": "principal_quote", "text": "one"}`, `{"kind": "instruction", "text": "two"}`)))
	slices.Sort(reader.texts)
	same(t, "each call", reader.texts, []string{"p1: one", "p2: two"})
	party := report.Compile.Problem.Parties[0]
	same(t, "rules", len(party.Rules), 1)
	mentions(t, encoded(t, party.Unsupported), "the best", `unknown attribute \"stars\"`)
	same(t, "found", report.Compile.Options.Search.IDs, []string{"sourced"})
	mentions(t, encoded(t, report.Compile.Account), `"calls":3,"input_tokens":300`, `"tokens_available":true`,
		`"reading_usd":0.02,"search_usd":0.01,"total_usd":0.03`)
}

func TestAReaderThatIsDownIsNeverASuccess(t *testing.T) {
	reader := &paidReader{err: fault.New(fault.Unavailable, "the reader is down")}
	_, err := try(t, serviceWith(t, reader), object(places, says(`{"kind": "principal_quote", "text": "at most $40"}`)))
	if !fault.Is(err, fault.Unavailable) || err.Error() != "the reader is down" {
		t.Errorf("got %v", err)
	}
}
