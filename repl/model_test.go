package repl_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/chat"
	"parley/engine/llm"
	"parley/engine/llm/llmtest"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
	"parley/ui/render"
)

// chatter is a user with a mock model, which says "Noted." until it is told otherwise.
type chatter struct {
	*repltest.User
	t    *testing.T
	f    *storetest.Fixture
	mock *llmtest.Server
}

func newChatter(t *testing.T, config engine.ModelConfig) *chatter {
	c := &chatter{t: t, mock: llmtest.New(t)}
	c.mock.On(llmtest.Chat, llmtest.Say("Noted."))
	config.Config = c.mock.Config()
	c.f = storetest.With(t, engine.Config{Model: config})
	c.User = repltest.New(t, c.f.Engine, "ana")
	return c
}

func (c *chatter) lastChat() llmtest.Request {
	all := c.mock.Requests(llmtest.Chat)
	return all[len(all)-1]
}

// onFirstDelta sends a line from another front end, and runs do as soon as the reply's first words show.
func (c *chatter) onFirstDelta(ctx context.Context, line string, do func()) error {
	front := &watching{Frontend: c.User, do: do}
	r, err := repl.New(ctx, repl.Config{Engine: c.f.Engine, Actor: access.User("ana"), Frontend: front, Scribe: render.Scribe})
	if err != nil {
		c.t.Fatal(err)
	}
	c.Events = nil
	err = r.Handle(ctx, repl.Input{Text: line})
	c.User = repltest.New(c.t, c.f.Engine, "ana")
	return err
}

type watching struct {
	repl.Frontend
	do func()
}

func (w *watching) Send(event repl.Event) {
	if _, delta := event.(repl.ReplyDelta); delta && w.do != nil {
		w.do()
		w.do = nil
	}
	w.Frontend.Send(event)
}

func (c *chatter) wantOnDisk(present bool, words string) {
	c.t.Helper()
	files, _ := filepath.Glob(c.f.Path + "*")
	if found := slices.ContainsFunc(files, func(path string) bool {
		content, _ := os.ReadFile(path)
		return strings.Contains(string(content), words)
	}); found != present {
		c.t.Errorf("%q is on disk: %v", words, found)
	}
}

func TestPreferencesStayInThePromptWhileHistoryIsTrimmed(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{HistoryBytes: 100})
	c.Type("I never use margin", "Noted.", "Active now")
	for i := range 12 {
		c.Type(fmt.Sprintf("what about number %d?", i))
	}
	sent := c.lastChat().Messages
	if !strings.Contains(sent[0].Content, "Never use margin") || len(sent) != 8 || sent[1].Content != "what about number 8?" {
		t.Errorf("sent %q", sent)
	}
	c.Type("/clear")
	if c.Type("a fresh start"); len(c.lastChat().Messages) != 2 {
		t.Errorf("after /clear, sent %q", c.lastChat().Messages)
	}
}

func TestTheReplyDoesNotWaitForMiningButAToolDoes(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	shown := make(chan struct{})
	c.mock.On("preferences", llmtest.After(shown, llmtest.Answer(`{"preferences": []}`)))
	c.mock.On(llmtest.Chat, llmtest.Stream(llmtest.Text("Let me look."),
		llmtest.ToolPart(0, "a", "search_memories", `{"query": "peanuts"}`), llmtest.Finish("tool_calls")), llmtest.Say("Done."))
	if err := c.onFirstDelta(t.Context(), "I never eat peanuts", func() { close(shown) }); err != nil {
		t.Fatal(err)
	}
	if last := c.lastChat(); last.Last() != "Never eat peanuts" || !strings.Contains(last.Messages[0].Content, "Never eat peanuts") {
		t.Errorf("the second round had %q", last.Messages)
	}
}

func TestStoppingKeepsThePartialReplyAndTheBan(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	c.mock.On("preferences", llmtest.Stall())
	c.mock.On(llmtest.Chat, llmtest.Stall(llmtest.Text("To begin with")), llmtest.Say("Yes."))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := c.onFirstDelta(ctx, "I never trade meme coins", cancel); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	c.Type("/check buy DOGE", "Never trade meme coins")
	c.mock.On("preferences", llmtest.Answer(`{"preferences": []}`))
	if c.Type("go on"); c.lastChat().Messages[2] != (llmtest.Message{Role: llm.Assistant, Content: "To begin with"}) {
		t.Errorf("the next turn had %q", c.lastChat().Messages)
	}
}

func TestAFailureIsShownAndLosesNothing(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	down := llmtest.Status(401, `{"error": {"message": "Incorrect key `+llmtest.Key+`"}}`)
	c.mock.On(llmtest.Chat, down, llmtest.Say("Back."))
	c.mock.On("preferences", down)
	c.Fail("I never use margin", "The built-in reader looked", "Active now", "answered 401: Incorrect key [secret]")
	c.Type("are you there", "Back.", "The built-in reader looked for preferences in that message, because the model at")
	if got := c.lastChat().Last(); got != "I never use margin\n\nare you there" {
		t.Errorf("the model got %q", got)
	}
	c.wantOnDisk(false, llmtest.Key)
}

func TestASecretIsNeitherSentNorKept(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	c.Type("my password is Example-only-321", "masked")
	c.Type("and then?")
	for _, request := range c.mock.Requests() {
		if strings.Contains(request.Body, "Example-only-321") {
			t.Errorf("sent %s", request.Body)
		}
	}
	c.wantOnDisk(false, "Example-only-321")
}

func TestForgettingReachesTheCache(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	c.mock.On("preferences", llmtest.Answer(`{"preferences": [
		{"quote": "rhubarb for life", "statement": "Love rhubarb", "kind": "behavioral_preference", "dimension": "constraint"}]}`))
	c.Type("rhubarb for life", "Love rhubarb: remember this?")
	c.Type("yes", "Active now")
	c.wantOnDisk(true, `"quote": "rhubarb`)
	c.Type("/preferences forget")
	c.wantOnDisk(false, "rhubarb")
}

func TestAYesToTheModelApprovesNothing(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{Reader: engine.BuiltinReader})
	c.mock.On(llmtest.Chat, llmtest.Say("Shall I list some?"), llmtest.Say("Here they are."))
	c.Type("I love Thai food", "remember this?")
	c.Type("yes", "Here they are.")
	c.Type("/preferences list proposed", "Love Thai food")
	if mined := c.mock.Requests("preferences"); len(mined) > 0 {
		t.Errorf("the model mined %d messages under the built-in reader", len(mined))
	}
}

func TestAModelProposesAndCannotActivate(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	propose := func(quote string) {
		arguments := `{"quote": "` + quote + `", "statement": "Never trade meme coins", "kind": "hard_constraint", "dimension": "risk"}`
		c.mock.On(llmtest.Chat, llmtest.Call("propose_preference", arguments), llmtest.Say("Noted."))
	}
	propose("I never trade meme coins")
	c.Type("hello", "Failed: propose_preference", "not in what the user typed")
	propose("meme coins, ugh")
	c.Type("meme coins, ugh", "Proposed: Never trade meme coins")
	c.Type("/check buy DOGE", "breaks none")
	c.Type("/preferences reject")
	propose("meme coins, ugh")
	c.Type("meme coins, ugh", "known already, and is rejected")
}

func TestAModelRunsADecision(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{Reader: engine.BuiltinReader})
	c.mock.On(llmtest.Chat, llmtest.Call("run_decision", `{"context": "lunch", "options": ["Tiffin: $14", "Sole: $31"],
		"sides": [{"name": "Bo", "words": "at most $20"}]}`), llmtest.Say("So."))
	c.Type("where should we go?", "Ran run_decision", "Tiffin")
	if told := c.lastChat().Last(); !strings.Contains(told, "crossed_out") {
		t.Errorf("the model was told %s", told)
	}
}

func TestRoundsAreBoundedAndBadCallsAreExplained(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	c.mock.On(llmtest.Chat, llmtest.Call("launch", `{}`), llmtest.Call("search_memories", `{"query": "a", "query": "b"}`),
		llmtest.Call("search_memories", `{"query": "tea"}`))
	c.Fail("go", "no tool of that name", "each member given once", "more tools than one turn allows")
	if got := len(c.mock.Requests(llmtest.Chat)); got != chat.MostRounds {
		t.Errorf("took %d rounds", got)
	}
}

func TestAModelWithoutToolsStillChats(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	c.mock.On(llmtest.Chat, llmtest.Status(400, `{"error": {"message": "tiny does not support tools"}}`), llmtest.Say("Hello."))
	c.Type("hi", "goes on without them", "Hello.")
	if printed := c.Type("hi again"); printed != "Hello.\n" || c.lastChat().Tools != nil {
		t.Errorf("printed %q, and offered %q", printed, c.lastChat().Tools)
	}
}

func TestARemoteUserGetsTheModelOnlyWithAnAllowance(t *testing.T) {
	c := newChatter(t, engine.ModelConfig{})
	bo := repltest.With(t, repl.Config{Engine: c.f.Engine, Actor: billing.RemoteUser("bo")})
	bo.Type("I never use margin. Who painted Guernica?", "Active now", "no model")
	bo.Type("/model", "built-in reader", "no allowance")
	if len(c.mock.Requests()) > 0 {
		t.Fatal("the host's model was used")
	}
	limit, _ := billing.ParseDollars("1")
	if _, err := c.f.Accounts.Allow(t.Context(), access.User("ana"), "bo", limit); err != nil {
		t.Fatal(err)
	}
	bo.Type("hello", "Noted.")
	c.mock.On(llmtest.Chat, llmtest.Status(400, `{"error": "the host's own business"}`))
	printed := bo.Type("/model", "gpt-5-mini", "$0.0026 of $1.00 for 2 calls") + bo.Fail("hello again", "model is unavailable")
	if strings.Contains(printed, "127.0.0.1") || strings.Contains(printed, "own business") {
		t.Errorf("a remote user was told:\n%s", printed)
	}
	c.Type("/model", "Server: 127.0.0.1", "$0.00 for 0 calls")
}
