package repl_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/chat"
	"parley/engine/guard"
	"parley/engine/prefs"
	"parley/engine/transcript"
	"parley/repl/repltest"
	"parley/store/storetest"
)

// These are the ways in which tools that remember things are known to go wrong.

// learner is one user who chats, with a view of their rows.
type learner struct {
	*repltest.User
	f     *storetest.Fixture
	t     *testing.T
	actor access.Actor
}

func newLearner(t *testing.T, lines ...string) *learner {
	t.Helper()
	l := &learner{f: storetest.New(t), t: t, actor: access.User("ana")}
	l.User = repltest.New(t, l.f.Engine, "ana")
	for _, line := range lines {
		l.Type(line)
	}
	return l
}

func (l *learner) restart() {
	l.f.Restart(l.t)
	l.User = repltest.New(l.t, l.f.Engine, "ana")
}

// rows returns every row, the latest first.
func (l *learner) rows() []prefs.Row {
	l.t.Helper()
	page, err := l.f.Prefs.List(l.t.Context(), l.actor, prefs.Filter{WithRejected: true})
	if err != nil {
		l.t.Fatal(err)
	}
	return page.Items
}

// wantRows takes each row's state and times observed, the oldest first, as in "active×2 proposed×1".
func (l *learner) wantRows(want string) {
	l.t.Helper()
	var got, statements string
	for _, row := range l.rows() {
		got, statements = fmt.Sprintf("%s×%d %s", row.State, row.TimesObserved, got), row.Statement+"\n"+statements
	}
	if got = strings.TrimSpace(got); got != want {
		l.t.Errorf("the rows are %q, want %q:\n%s", got, want, statements)
	}
}

func (l *learner) wantNot(line, unwanted string) {
	l.t.Helper()
	if printed := l.Type(line); strings.Contains(printed, unwanted) {
		l.t.Errorf("%s printed %q:\n%s", line, unwanted, printed)
	}
}

func (l *learner) wantCall(tool, input string, want guard.Decision) {
	l.t.Helper()
	if got := l.f.Guard.Check(l.t.Context(), l.actor, guard.Call{Tool: tool, Input: []byte(input)}); got.Decision != want {
		l.t.Errorf("%s %s got %s (%s), want %s", tool, input, got.Decision, got.Reason, want)
	}
}

// wantInNoFile searches the bytes of the database and its journals while they are open.
func (l *learner) wantInNoFile(words ...string) {
	l.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(l.f.Path), "*"))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			l.t.Fatal(err)
		}
		for _, word := range words {
			if at := bytes.Index(bytes.ToLower(bytes.ToValidUTF8(content, []byte("?"))), []byte(strings.ToLower(word))); at >= 0 {
				l.t.Errorf("%s holds %q", filepath.Base(path), word)
			}
		}
	}
}

func TestRecalledMemoriesAreNotMinedAgain(t *testing.T) {
	l := newLearner(t, "keep replies short", "/preferences approve")
	for _, question := range []string{
		"what do you know about me?", "what do you know about me?", "What have you learned so far", "list my preferences",
		"did I tell you to keep replies short?",
	} {
		l.Type(question, "Keep replies short")
	}
	l.Type("/context keep replies short")
	l.wantRows("active×1")
}

func TestANewValueOrAnOppositeNamesTheRowThatItReplaces(t *testing.T) {
	for old, changed := range map[string]string{
		"Base is my go-to chain": "my go-to chain is Arbitrum now",
		"I like long answers":    "I can't stand long answers",
		"call me Skipper":        "call me Captain",
	} {
		l := newLearner(t, old, "/preferences approve")
		first := l.rows()[0]
		l.Type(changed, "It would replace: "+first.Statement)
		l.wantRows("active×1 proposed×1")
		l.Type("/preferences approve", "It replaces: "+first.Statement)
		l.wantRows("deprecated×1 active×1")
	}
}

func TestLooseningABanWaitsForTheUser(t *testing.T) {
	l := newLearner(t, "never go above 2x leverage", "never go above 5x leverage")
	l.wantRows("active×1 proposed×1")
	l.wantCall("open_position", `{"symbol": "ETH", "leverage": 4}`, guard.Block)
}

func TestARepeatDeletesNothing(t *testing.T) {
	l := newLearner(t, "I never trade on Sundays")
	l.Type("I never trade on Sundays", "Already active")
	l.wantRows("active×2")
	l.Type("Don't ever trade on a Sunday")
	l.wantRows("active×3")
}

func TestANeighbourIsNotRetired(t *testing.T) {
	newLearner(t, "I never short ETH", "I like staking ETH", "/preferences approve").wantRows("active×1 active×1")
}

func TestABanOutlastsARestartAndIsCounted(t *testing.T) {
	l := newLearner(t, "I never buy meme coins")
	l.restart()
	l.Type("/check buy DOGE", "block")
	l.wantCall("buy", `{"symbol": "DOGE"}`, guard.Block)
	if violated := l.rows()[0].TimesViolated; violated != 1 {
		t.Errorf("after one rehearsal and one call, times_violated is %d", violated)
	}
}

func TestOneExceptionDoesNotBecomeTheRule(t *testing.T) {
	l := newLearner(t, "never go above 2x leverage", "just this once, open it at 4x")
	l.wantRows("active×1")
	l.wantCall("open_position", `{"symbol": "ETH", "leverage": 4}`, guard.Block)
}

func TestALocalWishDoesNotGoGlobal(t *testing.T) {
	newLearner(t, "for this script only, use tabs", "just for today, keep it short").wantRows("")
}

func TestWhatIsRetiredOrPausedIsNotUsed(t *testing.T) {
	for _, action := range []string{"deprecate", "reject", "pause for 1 day", "forget"} {
		l := newLearner(t, "call me Skipper", "/preferences approve")
		l.Type("/context", "Skipper")
		l.Type("/memories skipper", "Call me Skipper")
		l.Type("/preferences " + action)
		if prompt, _, _ := strings.Cut(l.Type("/context hello Skipper"), "Left out"); strings.Contains(prompt, "Skipper") {
			t.Errorf("after %s the prompt is:\n%s", action, prompt)
		}
		for _, line := range []string{"/memories", "/memories skipper", "what do you know about me?"} {
			l.wantNot(line, "Skipper")
		}
	}
}

func TestTheRejectedDoesNotComeBack(t *testing.T) {
	l := newLearner(t, "I never use margin. I prefer window seats.", "/preferences reject")
	query := transcript.Query{ConversationID: l.Seat().Conversation, Roles: []transcript.Role{transcript.User}, Limit: 9}
	entries, err := l.f.Transcript.Entries(t.Context(), l.actor, query)
	if err != nil || len(entries) != 1 {
		t.Fatal(entries, err)
	}
	again := chat.Message{Seq: entries[0].Seq, Text: entries[0].Text, Typed: entries[0].Text}
	if _, err := l.f.Chat.Learn(t.Context(), l.actor, again); err != nil {
		t.Fatal(err)
	}
	l.wantRows("active×1 rejected×1")
	l.wantNot("/preferences", "window")
	l.Type("/preferences list rejected", "window")
}

func TestTheNewestDoesNotFallOffTheEnd(t *testing.T) {
	l := newLearner(t)
	rows := make([]string, 300)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"statement": "Never order the long-named dish%d from that place by the station", "state": "active"}`, i)
	}
	if _, err := l.f.Prefs.Import(t.Context(), l.actor, strings.NewReader(`{"items": [`+strings.Join(rows, ",")+`]}`)); err != nil {
		t.Fatal(err)
	}
	l.Type("I never use margin")
	l.Type("/context", "stop:\n- Never use margin\n", "paused or over the budget")
	l.Type("/context what about dish0?", "stop:\n- Never order the long-named dish0 ", "\n- Never use margin\n")
	l.wantCall("place_order", `{"symbol": "AAPL", "side": "buy", "margin": true}`, guard.Block)
}

func TestAPasswordIsInNoFile(t *testing.T) {
	l := newLearner(t)
	l.Type("remember I log in with the password Example-only-123", "not kept")
	l.Type("I prefer tea, and my password is Example-only-123", "not kept")
	l.Fail("/preferences add Always use the password Example-only-123", "never keeps")
	l.Fail("/profile patience my password is Example-only-123", "never keeps")
	l.Type("/memories password Example-only-123")
	l.Type("/context the password is Example-only-123")
	l.Type("/preferences export " + filepath.Join(filepath.Dir(l.f.Path), "export.json"))
	l.wantInNoFile("Example-only", "only-123")
}
