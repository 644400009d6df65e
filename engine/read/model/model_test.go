package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/llm/llmtest"
	"parley/engine/problem"
	"parley/engine/wire"
	"parley/store/storetest"
)

var host = access.User("ana")

const lunch = `"context": "Lunch on Friday",
	"attributes": [
		{"attribute_id": "price", "type": "money"}, {"attribute_id": "walk", "type": "duration", "unit": "minutes"},
		{"attribute_id": "cuisine", "type": "categorical"}, {"attribute_id": "terrace", "type": "boolean"},
		{"attribute_id": "allergens", "type": "set"}, {"attribute_id": "slot", "type": "timestamp"}],
	"candidates": [
		{"candidate_id": "mango", "label": "Green Mango", "facts": {"price": 18, "walk": 9, "cuisine": "thai"}},
		{"candidate_id": "sole", "facts": {"price": 31, "walk": 4, "cuisine": "italian"}}]`

type rig struct {
	*storetest.Fixture
	t     *testing.T
	mock  *llmtest.Server
	actor access.Actor
}

func newRig(t *testing.T) *rig {
	mock := llmtest.New(t)
	mock.On("side", sideAnswer())
	return &rig{Fixture: storetest.With(t, engine.Config{Model: engine.ModelConfig{Config: mock.Config()}}), t: t, mock: mock, actor: host}
}

// compile takes the members of a request besides those of the lunch.
func (r *rig) compile(members string, args ...any) (*decide.Compiled, error) {
	var request decide.Request
	if err := wire.Unmarshal(fmt.Appendf(nil, "{"+lunch+","+members+"}", args...), &request); err != nil {
		r.t.Fatal(err)
	}
	return r.Decisions.Compile(r.t.Context(), r.actor, &request)
}

func (r *rig) mustCompile(members string, args ...any) *decide.Compiled {
	r.t.Helper()
	compiled, err := r.compile(members, args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return compiled
}

const saying = `"parties": [{"party_id": "ana", "evidence": [{"kind": %q, "text": %q}]}]`

// cells returns each known cell of the options from the third on.
func cells(compiled *decide.Compiled) (known []string) {
	table := compiled.Problem.Table
	for option := 2; option < len(table.Options); option++ {
		known = append(known, fmt.Sprint(table.Options[option].ID, table.Options[option].SourceRefs))
		for at, attribute := range table.Attributes {
			if cell := table.Cell(option, at); cell.State == problem.Known {
				known = append(known, attribute.FormatCell(cell, ""))
			}
		}
	}
	return known
}

func codes(compiled *decide.Compiled) (all []string) {
	for _, diagnostic := range compiled.Diagnostics {
		all = append(all, diagnostic.Code)
	}
	return slices.Sorted(slices.Values(all))
}

func wantEqual(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestEachSideIsReadAloneAndOnlyOnce(t *testing.T) {
	r := newRig(t)
	const two = `"parties": [{"party_id": "ana", "evidence": [{"kind": "principal_quote", "text": "Marmalade, said the first"}]},
		{"party_id": "bo", "evidence": [{"kind": "principal_quote", "text": %q}]}]`
	first := r.mustCompile(two, "Porridge, said the second")
	for _, request := range r.mock.Requests() {
		if strings.Contains(request.Body, "Marmalade") == strings.Contains(request.Body, "Porridge") {
			t.Errorf("a request should hold exactly one side:\n%s", request.Body)
		}
	}
	r.Restart(t)
	same, changed := r.mustCompile(two, "Porridge, said the second"), r.mustCompile(two, "Kippers, said the second")
	r.actor = access.User("someone else")
	other := r.mustCompile(two, "Kippers, said the second")
	wantEqual(t, []int{first.Usage.Calls, same.Usage.Calls, changed.Usage.Calls, other.Usage.Calls}, []int{2, 0, 1, 2})
	wantEqual(t, len(r.mock.Requests()), 5)
}

func TestAFailedReadingIsAnErrorAndIsNotCached(t *testing.T) {
	r := newRig(t)
	r.mock.On("side", llmtest.Status(400, `{"error": "No models loaded"}`), llmtest.Answer(`{"limits": "none"}`), sideAnswer())
	for _, want := range []string{"No models loaded", "not JSON of the shape"} {
		_, err := r.compile(saying, "principal_quote", "Under $20")
		if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--reader builtin") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	wantEqual(t, r.mustCompile(saying, "principal_quote", "Under $20").Usage.Calls, 1)
}

func TestWhoPaysDecidesWhoReads(t *testing.T) {
	r := newRig(t)
	spent, _, err := r.Accounts.CreateKey(t.Context(), host, "spent", billing.Dollars{})
	if err != nil {
		t.Fatal(err)
	}
	r.actor = spent.Actor()
	_, err = r.compile(saying, "principal_quote", "Under $20")
	wantEqual(t, fault.KindOf(err), fault.OverCap)

	r.actor = billing.RemoteUser("bo")
	wantEqual(t, len(r.mustCompile(saying, "principal_quote", "Under $20").Problem.Parties[0].Rules), 1)
	wantEqual(t, len(r.mock.Requests()), 0)
}

func TestTheGateOnlyLabelsSentences(t *testing.T) {
	r := newRig(t)
	r.mock.On("gate", llmtest.Answer(`{"sentences": [{"number": 1, "relevance": "this_matter"}, {"number": 2, "relevance": "unrelated"},
		{"number": 3, "relevance": "vital"}, {"number": 9, "relevance": "this_matter"}]}`))
	compiled := r.mustCompile(saying, "memory_file", "- Wants it under $20\n- Owns a kayak\n- Likes a terrace\n- Dislikes queues\n")
	sides := r.mock.Requests("side")
	wantEqual(t, len(sides), 2)
	if acted := sides[0].Last(); !strings.Contains(acted, `"text":"Wants it under $20"`) || strings.Contains(sides[1].Body, "kayak") {
		t.Errorf("read as in force: %s", acted)
	}
	wantEqual(t, compiled.Usage.Calls, 3)
}

func TestADocumentsFactsAreHeldToItsWords(t *testing.T) {
	r := newRig(t)
	r.mock.On("corpus", llmtest.Answer(`{"options": [
		{"name": "tiffin", "facts": [{"attribute_id": "price", "value": "$14", "quote": "does a thali for $14"},
			{"attribute_id": "walk", "value": "5 min", "quote": "a short stroll"},
			{"attribute_id": "cuisine", "value": "indian", "quote": "Indian food"}]},
		{"name": "Bao House", "facts": [{"attribute_id": "price", "value": "$9", "quote": "from $9"},
			{"attribute_id": "terrace", "value": "true", "quote": "has no terrace"}, {"attribute_id": "mood", "value": "calm", "quote": "has"}]},
		{"name": "The Invented Arms", "facts": []}]}`))
	compiled := r.mustCompile(saying+`, "options": {"sources": ["supplied", "corpus"]}`, "system_record",
		"Tiffin, a short stroll away, does a thali for $14. Bao House has no terrace, and its buns go from $9.")
	wantEqual(t, cells(compiled), []string{"tiffin[ana.e1]", "$14", "bao_house[ana.e1]"})
	wantEqual(t, codes(compiled), []string{
		"corpus_fact_unread", "corpus_fact_unread", "corpus_line_skipped", "price_lower_bound",
		"quote_contradicts_value", "quote_contradicts_value",
	})
}

func TestAFoundOptionNeedsAPageThatWasRead(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Search, llmtest.Found(`{"options": [
		{"url": "https://tiffin.example/menu/?utm_source=openai", "name": "Tiffin", "facts": [
			{"attribute_id": "price", "value": "$14", "quote": "Thali $14"}, {"attribute_id": "walk", "value": "3", "quote": ""}]},
		{"url": "https://unread.example/", "name": "Hearsay", "facts": []}]}`, "https://tiffin.example/menu"))
	compiled := r.mustCompile(saying+`, "options": {"sources": ["supplied", "prefsift_search"]}`, "principal_quote", "Marmalade")
	wantEqual(t, cells(compiled), []string{"tiffin[https://tiffin.example/menu]", "$14"})
	wantEqual(t, codes(compiled), []string{"corpus_fact_unread", "search_option_unsourced"})
	if search := r.mock.Requests(llmtest.Search)[0]; strings.Contains(search.Body, "Marmalade") {
		t.Errorf("a side's words were searched for:\n%s", search.Body)
	}
}
