package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"pgregory.net/rapid"

	"parley/engine/access"
	"parley/engine/problem/problemtest"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
	"parley/ui/render"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

// settled returns the model after the lines have run and its panes have loaded, with no program around it.
func settled(tb testing.TB, fixture *storetest.Fixture, width, height int, lines ...string) *Model {
	tb.Helper()
	user := repltest.New(tb, fixture.Engine, "ana")
	for _, line := range lines {
		user.Type(line)
	}
	m, err := New(tb.Context(), Config{REPL: repl.Config{Engine: fixture.Engine, Actor: access.User("ana")}})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(m.Close)
	m.update(tea.WindowSizeMsg{Width: width, Height: height})
	drain(m, tea.Batch(m.transcript.load(), m.learning.load(), m.deciding.load()))
	return m
}

// drain runs a command and all that follow from it. It starts no job, so none of them waits.
func drain(m *Model, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	msg := cmd()
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, next := range batch {
			drain(m, next)
		}
		return
	}
	drain(m, m.update(msg))
}

func evening() []string {
	return []string{
		"I never trade meme coins. Also, reply concisely",
		"/options add Lotus: thai, $28, 12 min walk", "/options add Forno: pizza, $22, 18 min walk", "/options add 寿司屋: sushi, $44",
		"/side Ana at most $30, cheaper is better", "/side Bo closer is better, must have a piano",
	}
}

func TestScreens(t *testing.T) {
	for name, screen := range map[string]struct {
		tab   tab
		lines []string
	}{
		"welcome": {chatTab, nil}, "chat": {chatTab, evening()[:1]}, "session": {sessionTab, evening()},
	} {
		t.Run(name, func(t *testing.T) {
			m := settled(t, storetest.New(t), 80, 24, screen.lines...)
			m.show(screen.tab)
			golden.RequireEqual(t, ansi.Strip(m.View().Content)+"\n")
		})
	}
}

func TestNoKeyOrSizeBreaksTheFrame(t *testing.T) {
	m := settled(t, storetest.New(t), 80, 24, evening()...)
	keys := []tea.KeyPressMsg{{Code: 'j', Mod: tea.ModCtrl}, {Code: 'c', Mod: tea.ModCtrl}}
	for _, code := range []rune{
		tea.KeyTab, tea.KeyEnter, tea.KeyEscape, tea.KeyUp, tea.KeyDown, tea.KeyPgUp, tea.KeyPgDown, tea.KeyEnd, tea.KeyHome,
		tea.KeyF1, tea.KeyF2, tea.KeyF3, tea.KeyBackspace,
	} {
		keys = append(keys, tea.KeyPressMsg{Code: code})
	}
	for _, r := range "/?fvsre 界" {
		keys = append(keys, tea.KeyPressMsg{Code: r, Text: string(r)})
	}
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 130).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		m.update(tea.WindowSizeMsg{Width: width, Height: height})
		m.showDeciding = rapid.Bool().Draw(t, "deciding")
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 8).Draw(t, "keys") {
			drain(m, m.update(key))
			lines := strings.Split(m.View().Content, "\n")
			if len(lines) > height || width >= minWidth && height >= minHeight && len(lines) != height {
				t.Fatalf("%d lines in a window of %d", len(lines), height)
			}
			for _, line := range lines {
				if ansi.StringWidth(line) > width {
					t.Fatalf("wider than %d: %q", width, ansi.Strip(line))
				}
			}
		}
	})
}

func TestAStreamRepaintsOnlyItsTail(t *testing.T) {
	m := settled(t, storetest.New(t), 80, 24)
	stream := func(from, to int) {
		for i := from; i < to; i++ {
			m.update(batchMsg{repl.ReplyDelta{Text: fmt.Sprintf("line %d \x1b", i)}, repl.ReplyDelta{Text: "[2J\n"}})
		}
	}
	stream(0, 100)
	first := m.transcript.passages[0]
	stream(100, 2000)
	m.update(tea.WindowSizeMsg{Width: 60, Height: 20})
	if screen := m.View().Content; !strings.Contains(screen, "line 1999") || strings.Contains(screen, "[2J") {
		t.Errorf("the screen is:\n%s", screen)
	}
	if m.transcript.passages[0] != first || first.lines != nil {
		t.Error("the start of the reply was laid out again, or painted though it never showed")
	}
}

// benchmarkFrames measures an update and the frame after it.
func benchmarkFrames(b *testing.B, m *Model, size string, keys ...tea.KeyPressMsg) {
	b.Run("key/"+size, func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			m.update(keys[i%len(keys)])
			m.View()
		}
	})
	b.Run("resize/"+size, func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			m.update(tea.WindowSizeMsg{Width: 119 + i%2, Height: 35})
			m.View()
		}
	})
}

func BenchmarkTranscript(b *testing.B) {
	for _, messages := range []int{100, 10_000} {
		m := settled(b, storetest.New(b), 120, 35)
		for i := range messages / 2 {
			var reply render.Doc
			reply.Markdown(fmt.Sprintf("Reply **%05d** has a list:\n\n- one\n- two", i))
			m.transcript.addTyped(fmt.Sprintf("message %05d", i))
			m.transcript.add(reply)
		}
		benchmarkFrames(b, m, fmt.Sprint(messages), tea.KeyPressMsg{Code: 'a', Text: "a"}, tea.KeyPressMsg{Code: tea.KeyBackspace})
	}
}

func BenchmarkOptions(b *testing.B) {
	for options, grid := range map[int]string{100: "price $1-$50 by $1, rooms 1 or 2", 100_000: "price $1-$50000 by $1, rooms 1 or 2"} {
		m := settled(b, storetest.New(b), 120, 35, "/options grid "+grid, "/side Ana cheaper is better", "/side Bo higher price is better")
		m.show(sessionTab)
		benchmarkFrames(b, m, fmt.Sprint(options), tea.KeyPressMsg{Code: tea.KeyDown}, tea.KeyPressMsg{Code: tea.KeyUp})
	}
}

func TestADraftIsNotSolvedUntilItShows(t *testing.T) {
	m := settled(t, storetest.New(t), 80, 24, evening()...)
	m.outdateDecision()
	if m.refreshDecision() != nil {
		t.Error("the draft was solved while the preferences showed")
	}
	m.show(sessionTab)
	if m.refreshDecision() == nil || m.refreshDecision() != nil {
		t.Error("the draft was not solved exactly once when it came to show")
	}
}
