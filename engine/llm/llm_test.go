package llm_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/llm/llmtest"
	"parley/store/storetest"
)

var host = access.User("ana")

type colour string

type swatch struct {
	Colours []struct {
		Name  colour `json:"name"`
		Shade int    `json:"shade"`
	} `json:"colours"`
}

func swatchQuestion() llm.Question {
	return llm.Question{
		Instructions: "List the colours that the user names.", Input: "My door is red.",
		Form: llm.FormOf[swatch]("swatch", llm.OneOf[colour]("red", "blue")),
	}
}

// rig is a client, its mock server and its accounts.
type rig struct {
	*llm.Client
	t        *testing.T
	mock     *llmtest.Server
	accounts *billing.Accounts
}

func newRig(t *testing.T, changes ...func(*llm.Config)) *rig {
	r := &rig{t: t, mock: llmtest.New(t), accounts: storetest.New(t).Accounts}
	config := r.mock.Config()
	for _, change := range changes {
		change(&config)
	}
	var err error
	if r.Client, err = llm.New(config, r.accounts); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func (r *rig) chat(response http.HandlerFunc) (llm.Reply, error) {
	r.mock.On(llmtest.Chat, response)
	return r.Chat(r.t.Context(), host, []llm.Message{{Role: llm.User, Text: "hello"}}, nil, func(string) {})
}

func (r *rig) ask(response http.HandlerFunc) (string, error) {
	r.mock.On("swatch", response)
	answer, _, err := r.Ask(r.t.Context(), host, swatchQuestion())
	return string(answer), err
}

func wantUnavailable(t *testing.T, err error, want string) {
	t.Helper()
	if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v (%s), want unavailable with %q", err, fault.KindOf(err), want)
	}
}

func page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	_, _ = w.Write([]byte("<html>Sign in to the Wi-Fi</html>"))
}

func TestAReplyComesInPartsAndIsPriced(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Chat, llmtest.Say("one two three"))
	var parts []string
	keep := func(part string) { parts = append(parts, part) }
	reply, err := r.Chat(t.Context(), host, []llm.Message{{Role: llm.User, Text: "count"}}, nil, keep)
	if err != nil || len(parts) != 3 || reply.Text != "one two three" || reply.Usage.Dollars.String() != "0.0013" {
		t.Fatalf("got %+v in parts %q, and %v", reply, parts, err)
	}
	if spent, _ := r.accounts.Statement(t.Context(), host); !cmp.Equal(spent.Month, reply.Usage, cmp.Comparer(sameDollars)) {
		t.Errorf("the account shows %+v, and the call took %+v", spent.Month, reply.Usage)
	}
}

func sameDollars(a, b billing.Dollars) bool { return a.Equal(b.Decimal) }

func TestAStreamThatDoesNotFinishFailsAndKeepsItsText(t *testing.T) {
	half := llmtest.Text("half")
	for name, c := range map[string]struct {
		response   http.HandlerFunc
		text, want string
	}{
		"it just ends":      {llmtest.Stream(half), "half", "broke off"},
		"a web page":        {page, "", "not a chat completion"},
		"no choices":        {llmtest.Stream(`{"choices": []}`, "[DONE]"), "", "broke off"},
		"not JSON":          {llmtest.Stream(half, "{oops"), "half", "broke off"},
		"length":            {llmtest.Stream(half, llmtest.Finish("length")), "half", "limit on output"},
		"half a call":       {llmtest.Stream(llmtest.ToolPart(0, "a", "buy", `{"co`), llmtest.Finish("length")), "", "limit on output"},
		"a refusal":         {llmtest.Stream(`{"choices": [{"delta": {"refusal": "I can't"}}]}`, llmtest.Finish("stop")), "", "answer: I can't"},
		"a filter":          {llmtest.Stream(half, llmtest.Finish("content_filter")), "half", "content filter"},
		"nothing":           {llmtest.Stream(llmtest.Finish("stop")), "", "empty answer"},
		"an error half way": {llmtest.Stream(half, `{"error": {"message": "out of memory"}}`), "half", "out of memory"},
	} {
		t.Run(name, func(t *testing.T) {
			reply, err := newRig(t).chat(c.response)
			if wantUnavailable(t, err, c.want); reply.Text != c.text || reply.Calls != nil {
				t.Errorf("kept %+v", reply)
			}
		})
	}
}

func TestAnAnswerIsCheckedBeforeItIsParsed(t *testing.T) {
	r := newRig(t)
	completion := func(choice string) http.HandlerFunc { return llmtest.Status(200, `{"choices": [`+choice+`]}`) }
	for _, c := range []struct {
		response http.HandlerFunc
		want     string
	}{
		{page, "not a chat completion"},
		{llmtest.Status(200, "null"), "not a chat completion"},
		{completion(""), "not a chat completion"},
		{completion(`{"message": {"content": "{\"colours\": []}"}, "finish_reason": "length"}`), "limit on output"},
		{completion(`{"message": {"refusal": "No"}, "finish_reason": "stop"}`), "declined to answer: No"},
		{llmtest.Answer("Your door is red."), "not JSON of the shape"},
		{llmtest.Answer(`{}`), "not JSON of the shape"},
		{llmtest.Answer(`{"colours": [{"name": "red"}]}`), "not JSON of the shape"},
		{llmtest.Answer(`{"colours": [], "verdict": "red"}`), "not JSON of the shape"},
	} {
		_, err := r.ask(c.response)
		wantUnavailable(t, err, c.want)
	}
	const want = `{"colours": [{"name": "red", "shade": 2}]}`
	for _, wrapped := range []string{want, "```json\n" + want + "\n```", "<think>{red?}</think>\nHere it is: " + want + " Anything else?"} {
		if got, err := r.ask(llmtest.Answer(wrapped)); got != want || err != nil {
			t.Errorf("%q gave %q and %v", wrapped, got, err)
		}
	}
}

func TestToolCallsAreKeptApart(t *testing.T) {
	part := llmtest.ToolPart
	want := []llm.ToolCall{{ID: "a", Name: "price", Arguments: `{"coin":"ETH"}`}, {ID: "b", Name: "buy", Arguments: `{"coin":"SOL"}`}}
	for name, chunks := range map[string][]string{
		"both at index 0": {part(0, "a", "price", `{"coin":"ETH"}`), part(0, "b", "buy", `{"coin":`), part(0, "", "", `"SOL"}`)},
		"interleaved": {
			part(0, "a", "price", `{"coin":`), part(1, "b", "buy", `{"coin":`), part(0, "", "", `"ETH"}`), part(1, "", "", `"SOL"}`),
		},
		"ids repeated": {part(0, "a", "price", `{"coin":`), part(0, "a", "price", `"ETH"}`), part(1, "b", "buy", `{"coin":"SOL"}`)},
	} {
		reply, err := newRig(t).chat(llmtest.Stream(append(chunks, llmtest.Finish("stop"))...))
		if diff := cmp.Diff(want, reply.Calls); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestChunksCountWhateverTheirIDAndTheLastUsageIsKept(t *testing.T) {
	reply, err := newRig(t).chat(llmtest.Stream(
		`{"id": "one", "choices": [{"delta": {"content": "a"}}], "usage": {"prompt_tokens": 7, "completion_tokens": 1}}`,
		`{"id": "two", "choices": [{"delta": {"content": "b"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}`,
		`{"id": "two", "choices": [], "usage": null}`))
	if u := reply.Usage; err != nil || reply.Text != "ab" || u.InputTokens != 7 || u.OutputTokens != 2 || !u.TokensAvailable {
		t.Errorf("got %+v and %v", reply, err)
	}
}

func TestNoUsageIsNotAvailableAndStillCosts(t *testing.T) {
	reply, err := newRig(t).chat(llmtest.Stream(`{"choices": [{"delta": {"content": "a fair few bytes"}, "finish_reason": "stop"}]}`))
	if u := reply.Usage; err != nil || u.Calls != 1 || u.TokensAvailable || u.InputTokens != 0 || !u.Dollars.IsPositive() {
		t.Errorf("got %+v and %v", reply, err)
	}
}

func TestTheServersOwnReasonIsGiven(t *testing.T) {
	for _, c := range []struct {
		status, requests int
		body, want       string
	}{
		{400, 1, `{"error": {"message": "The context is too long."}}`, "answered 400: The context is too long"},
		{400, 1, `{"error": "No models loaded"}`, "No models loaded"},
		{400, 1, `{"object": "error", "message": "bad grammar"}`, "bad grammar"},
		{404, 1, `404 page not found`, "page not found; check PARLEY_MODEL"},
		{401, 1, `{"error": {"message": "Incorrect key ` + llmtest.Key + `"}}`, "[secret]; check OPENAI_API_KEY"},
		{429, 1, `{"error": {"message": "You have no credit", "code": "insufficient_quota"}}`, "no credit"},
		{429, 3, `{"error": {"message": "Slow down"}}`, "Slow down"},
		{502, 3, `<html>nginx</html>`, "502: Bad Gateway"},
	} {
		r := newRig(t)
		reply, err := r.chat(llmtest.Status(c.status, c.body))
		if wantUnavailable(t, err, c.want); len(r.mock.Requests()) != c.requests || reply.Usage.Calls != 0 {
			t.Errorf("%s took %d requests, and was charged as %+v", c.body, len(r.mock.Requests()), reply.Usage)
		}
		if _, err = r.ask(llmtest.Status(c.status, c.body)); strings.Contains(fault.Public(err).Error(), r.Server()) {
			t.Errorf("a remote user is told %v", fault.Public(err))
		}
		wantUnavailable(t, err, c.want)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := llmtest.New(t)
	_, err := newRig(t).chat(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect).ServeHTTP)
	if wantUnavailable(t, err, "redirects are not followed"); len(elsewhere.Requests()) > 0 {
		t.Error("the message went to another server")
	}
}

func TestAServerThatHangsUpIsUnreachable(t *testing.T) {
	t.Parallel()
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	_, err := newRig(t, func(c *llm.Config) { c.BaseURL = rude.URL }).chat(nil)
	wantUnavailable(t, err, "can't be reached")
}

func TestEveryCallHasADeadline(t *testing.T) {
	r := newRig(t, func(c *llm.Config) { c.Timeout = 50 * time.Millisecond })
	_, err := r.chat(llmtest.Stall(llmtest.Text("slow")))
	wantUnavailable(t, err, "did not finish within 50ms")
	_, err = r.ask(llmtest.Stall())
	wantUnavailable(t, err, "did not finish within 50ms")
	r.mock.On(llmtest.Search, llmtest.Stall())
	_, err = r.Search(t.Context(), host, swatchQuestion(), nil)
	wantUnavailable(t, err, "did not finish within 50ms")
}

func TestACancelledReplyKeepsItsTextAndIsCharged(t *testing.T) {
	r := newRig(t)
	r.mock.On(llmtest.Chat, llmtest.Stall(llmtest.Text("so far")))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reply, err := r.Chat(ctx, host, []llm.Message{{Role: llm.User, Text: "go on"}}, nil, func(string) { cancel() })
	spent, _ := r.accounts.Statement(t.Context(), host)
	if !errors.Is(err, context.Canceled) || reply.Text != "so far" || spent.Month.Calls != 1 {
		t.Errorf("got %+v and %v, with %+v spent", reply, err, spent.Month)
	}
}
