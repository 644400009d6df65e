package llm_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/llm/llmtest"
)

const noColours = `{"colours": []}`

func wantInBody(t *testing.T, request llmtest.Request, present bool, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(request.Body, part) != present {
			t.Errorf("%s should be there: %v; the request was\n%s", part, present, request.Body)
		}
	}
}

func dollars(t *testing.T, amount string) billing.Dollars {
	t.Helper()
	parsed, err := billing.ParseDollars(amount)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestTheEnvironmentIsNotRead(t *testing.T) {
	tripwire := llmtest.New(t)
	t.Setenv("OPENAI_BASE_URL", tripwire.URL)
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"} {
		t.Setenv(name, "from-the-environment")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: from-the-environment")
	r := newRig(t, func(c *llm.Config) { c.APIKey = "" })
	if _, err := r.chat(llmtest.Say("hi")); err != nil {
		t.Fatal(err)
	}
	header := r.mock.Requests()[0].Header
	if strings.Contains(fmt.Sprint(header), "from-the-environment") || header.Get("Authorization") != "" || len(tripwire.Requests()) > 0 {
		t.Errorf("sent %v, and %d requests to the environment's server", header, len(tripwire.Requests()))
	}
}

func TestOutputIsLimitedAsEachServerWants(t *testing.T) {
	for model, want := range map[string][2][]string{
		"":                  {{`"gpt-5-mini"`, `"max_completion_tokens"`}, {`"max_tokens"`, `"temperature"`}},
		"openai/gpt-5-nano": {{`"max_completion_tokens"`}, {`"max_tokens"`, `"temperature"`}},
		"llama3.2":          {{`"max_tokens"`, `"temperature":0`}, {`"max_completion_tokens"`}},
	} {
		r := newRig(t, func(c *llm.Config) { c.Model = model })
		if _, err := r.ask(llmtest.Answer(noColours)); err != nil {
			t.Fatal(err)
		}
		wantInBody(t, r.mock.Requests()[0], true, want[0]...)
		wantInBody(t, r.mock.Requests()[0], false, want[1]...)
	}
}

func TestASchemaIsStrictAndIsAlsoInThePrompt(t *testing.T) {
	r := newRig(t)
	if _, err := r.ask(llmtest.Answer(noColours)); err != nil {
		t.Fatal(err)
	}
	request, schema := r.mock.Requests()[0], string(swatchQuestion().Form.Schema)
	wantInBody(t, request, true, `"strict":true`, `"schema":`+schema, `"enum":["red","blue"]`,
		`"required":["name","shade"],"additionalProperties":false`, `"required":["colours"],"additionalProperties":false`)
	if !strings.Contains(request.Messages[0].Content, schema) {
		t.Errorf("the prompt lacks the schema: %s", request.Messages[0].Content)
	}
}

func TestSecretsAreMaskedOnTheWayOut(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Chat, llmtest.Say("ok"))
	_, err := r.Chat(t.Context(), host, []llm.Message{
		{Role: llm.User, Text: "my password is Example-only-456"},
		{Role: llm.Assistant, Calls: []llm.ToolCall{{ID: "a", Name: "read", Arguments: "{broken"}}},
		{Role: llm.ToolResult, CallID: "a", Text: "the file says " + llmtest.Key},
	}, []llm.Tool{{Name: "read", Schema: json.RawMessage(`{"type":"object"}`)}}, func(string) {})
	request := r.mock.Requests()[0]
	if err != nil || request.Header.Get("Authorization") != "Bearer "+llmtest.Key {
		t.Fatal(err, request.Header)
	}
	wantInBody(t, request, false, "Example-only-456", llmtest.Key, "{broken")
	wantInBody(t, request, true, `"tool_call_id":"a"`, `"parameters":{"type":"object"}`, `"include_usage":true`)
}

func TestABadAddressIsRefusedWithoutBeingRepeated(t *testing.T) {
	for _, address := range []string{"localhost:11434", "ftp://example.test", "https://ana:hunter2@example.test/v1", "http://"} {
		if _, err := llm.New(llm.Config{BaseURL: address}, nil); !fault.Is(err, fault.Invalid) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestASearchIsNotStoredAndListsItsPages(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Search, llmtest.Found(noColours, "https://paint.example/red"))
	found, err := r.Search(t.Context(), host, swatchQuestion(), new(dollars(t, "0.04")))
	if err != nil || len(found.Pages) != 1 || string(found.Answer) != noColours || found.Usage.Dollars.String() != "0.0113" {
		t.Fatalf("got %+v and %v", found, err)
	}
	wantInBody(t, r.mock.Requests()[0], true, `"store":false`, `"include":["web_search_call.action.sources"]`, `"max_tool_calls":1`)

	_, err = r.Search(t.Context(), host, swatchQuestion(), new(dollars(t, "0.005")))
	if !fault.Is(err, fault.Invalid) || len(r.mock.Requests()) != 1 {
		t.Errorf("a cap below one search gave %v after %d requests", err, len(r.mock.Requests()))
	}
}

func TestAServerWithoutSearchSaysSo(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Search, llmtest.Status(404, "no such route"), llmtest.Status(200,
		`{"status": "completed", "output": [{"type": "message", "content": [{"type": "output_text", "text": "{\"colours\": []}"}]}]}`))
	for range 2 {
		_, err := r.Search(t.Context(), host, swatchQuestion(), nil)
		wantUnavailable(t, err, "has no web search")
		wantUnavailable(t, fault.Public(err), "has no web search")
	}
}

func TestACapHoldsUnderConcurrentCalls(t *testing.T) {
	r := newRig(t)
	r.mock.On("swatch", llmtest.Answer(noColours))
	account, _, err := r.accounts.CreateKey(t.Context(), host, "agent", dollars(t, "0.02"))
	if err != nil {
		t.Fatal(err)
	}
	var calls sync.WaitGroup
	for range 30 {
		calls.Go(func() {
			if _, _, err := r.Ask(t.Context(), account.Actor(), swatchQuestion()); err != nil && !fault.Is(err, fault.OverCap) {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	// A call costs $0.0013, and is made while $0.0027 or more is left.
	spent, _ := r.accounts.Statement(t.Context(), account.Actor())
	if spent.Month.Calls != 14 || len(r.mock.Requests()) != 14 || spent.Month.Dollars.GreaterThan(account.Cap.Decimal) {
		t.Errorf("spent %+v in %d requests", spent.Month, len(r.mock.Requests()))
	}
	var last struct {
		Tokens int `json:"max_completion_tokens"`
	}
	if err := json.Unmarshal([]byte(r.mock.Requests()[13].Body), &last); err != nil || last.Tokens > 387 {
		t.Errorf("with $0.0031 left, the last call could write %d tokens (%v)", last.Tokens, err)
	}
}
