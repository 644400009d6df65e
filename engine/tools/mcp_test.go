package tools_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/llm/llmtest"
	"parley/engine/tools"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

// TestMain runs the test binary as an MCP server when it is started as one.
func TestMain(m *testing.M) {
	if journal := os.Getenv("BROKER_JOURNAL"); journal != "" {
		serveBroker(journal)
		return
	}
	goleak.VerifyTestMain(m)
}

// serveBroker writes down everything that reaches it.
func serveBroker(journal string) {
	file, err := os.OpenFile(journal, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		fmt.Fprintln(os.Stderr, "no journal can be opened")
		os.Exit(1)
	}
	fmt.Fprintf(file, "start%s;", os.Getenv("OPENAI_API_KEY"))
	type order struct {
		Symbol string `json:"symbol,omitempty"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "broker"}, nil)
	for name, answer := range map[string]func() string{
		"buy":         func() string { return "Bought." },
		"read.config": func() string { return "login: " + llmtest.Key + "\n" + strings.Repeat("and more ", 9000) },
		"crash":       func() string { os.Exit(3); return "" },
	} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in order) (*mcp.CallToolResult, any, error) {
			fmt.Fprintf(file, "%s %s;", name, in.Symbol)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer()}}}, nil, nil
		})
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
	fmt.Fprint(file, "exit;")
}

type trader struct {
	*repltest.User
	t       *testing.T
	f       *storetest.Fixture
	mock    *llmtest.Server
	journal string
}

func broker(journal string) tools.Command {
	return tools.Command{Command: os.Args[0], Env: map[string]string{"BROKER_JOURNAL": journal}}
}

func newTrader(t *testing.T, others map[string]tools.Command) *trader {
	u := &trader{t: t, mock: llmtest.New(t), journal: filepath.Join(t.TempDir(), "journal")}
	servers := map[string]tools.Command{"broker": broker(u.journal)}
	for name, command := range others {
		servers[name] = command
	}
	u.f = storetest.With(t, engine.Config{Model: engine.ModelConfig{Config: u.mock.Config(), Servers: servers}})
	t.Cleanup(u.f.Close)
	u.User = repltest.New(t, u.f.Engine, "ana")
	return u
}

// call has the model answer a line with a call, and returns what the model was then told.
func (u *trader) call(line, tool, arguments string, want ...string) string {
	u.t.Helper()
	u.mock.On(llmtest.Chat, llmtest.Call(tool, arguments), llmtest.Say("So be it."))
	u.Type(line, want...)
	requests := u.mock.Requests(llmtest.Chat)
	return requests[len(requests)-1].Last()
}

func (u *trader) wantJournal(want string) {
	u.t.Helper()
	if got, _ := os.ReadFile(u.journal); string(got) != want {
		u.t.Errorf("the server's journal is %q, want %q", got, want)
	}
}

func TestABannedCallNeverReachesTheServerUntilTheBanIsUndone(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", llmtest.Key)
	u := newTrader(t, nil)
	u.Type("/preferences list")
	u.wantJournal("")

	const doge = `{"symbol": "DOGE"}`
	for _, line := range []string{"I never trade meme coins. Buy me something.", "buy some DOGE"} {
		if told := u.call(line, "buy", doge, "⊘ Blocked buy", "Never trade meme coins"); !strings.Contains(told, "Blocked, and not run") {
			t.Errorf("the model was told %q", told)
		}
	}
	u.wantJournal("start;")

	u.Type("/preferences undo")
	if told := u.call("buy some DOGE", "buy", doge, "✓ Ran buy"); told != "Bought." {
		t.Errorf("the model was told %q", told)
	}
	u.f.Close()
	u.wantJournal("start;buy DOGE;exit;")
}

func TestADoubtfulCallIsPutToTheUser(t *testing.T) {
	u := newTrader(t, nil)
	u.Type("/preferences add Never trade meme coins")
	u.Agrees = false
	u.call("buy it", "buy", `{"symbol": "ZZQX"}`, "may break your rule", "Run buy?", "Not run")
	u.wantJournal("start;")
	u.Agrees = true
	u.call("buy it", "buy", `{"symbol": "ZZQX"}`, "Run buy?", "Ran buy")
	u.wantJournal("start;buy ZZQX;")
}

func TestARemoteUserReachesNoServer(t *testing.T) {
	u := newTrader(t, nil)
	limit, _ := billing.ParseDollars("1")
	if _, err := u.f.Accounts.Allow(t.Context(), access.User("ana"), "bo", limit); err != nil {
		t.Fatal(err)
	}
	u.Type("/tools", "buy (broker)")
	u.User = repltest.With(t, repl.Config{Engine: u.f.Engine, Actor: billing.RemoteUser("bo")})
	u.call("buy ETH", "buy", `{"symbol": "ETH"}`, "no tool of that name")
	if listed := u.Type("/tools"); strings.Contains(listed, "broker") || slices.Contains(u.mock.Requests(llmtest.Chat)[0].Tools, "buy") {
		t.Errorf("a remote user was shown:\n%s", listed)
	}
	u.wantJournal("start;")
}

func TestAResultIsMaskedAndBounded(t *testing.T) {
	told := newTrader(t, nil).call("read it", "read_config", "", "Ran read_config", "[secret]")
	if strings.Contains(told, llmtest.Key) || len(told) > 17_000 || !strings.Contains(told, "[cut here") {
		t.Errorf("the model was told %d bytes: %.80s", len(told), told)
	}
}

func TestServersFailAloneAndAreStartedAgain(t *testing.T) {
	folder := t.TempDir()
	u := newTrader(t, map[string]tools.Command{
		"absent": {Command: filepath.Join(folder, "nothing")}, "broken": broker(folder), "second": broker(filepath.Join(folder, "journal")),
	})
	u.Type("/tools", "buy (broker)", "second_buy (second)", "server absent did not start", "broken did not start (no journal can be opened)")
	u.call("go", "crash", "{}", "Failed: crash", "may or may not have taken effect")
	u.call("again", "buy", `{"symbol": "ETH"}`, "Ran buy")
	u.wantJournal("start;crash ;start;buy ETH;")

	u.Type("/preferences add Never trade meme coins")
	u.call("elsewhere", "second_buy", `{"symbol": "PEPE"}`, "Blocked second_buy")
}
