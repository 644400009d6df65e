package tui_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/engine/access"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
	"parley/ui/tui"
)

// BenchmarkFirstFrame times opening the database, starting the engine and running the program, up to its first frame
// (first-ms) and up to the frame that has the last line sent and the panes beside it (filled-ms).
func BenchmarkFirstFrame(b *testing.B) {
	for _, size := range []holdings{
		{name: "small", preferences: 100, messages: 100, sessions: 1, options: 100},
		{name: "large", preferences: 10_000, messages: 10_000, sessions: 1_000, options: 100_000},
	} {
		b.Run(size.name, func(b *testing.B) {
			fixture := size.fill(b)
			b.Run("chatting", func(b *testing.B) { benchmarkStart(b, fixture, "farewell", "coin") })
			b.Run("deciding", func(b *testing.B) { benchmarkStart(b, fixture, "/rule", "kept") })
		})
	}
}

func benchmarkStart(b *testing.B, fixture *storetest.Fixture, lastLine, inPane string) {
	fixture.Restart(b)
	repltest.New(b, fixture.Engine, "ana").Type(lastLine)
	var first, filled time.Duration
	for b.Loop() {
		shown := timeStart(b, fixture, lastLine, inPane)
		first, filled = first+shown.first, filled+shown.filled
	}
	b.ReportMetric(0, "ns/op") // it would count the closing too
	b.ReportMetric(first.Seconds()*1000/float64(b.N), "first-ms")
	b.ReportMetric(filled.Seconds()*1000/float64(b.N), "filled-ms")
}

// holdings is how much a database has of each thing that grows.
type holdings struct {
	name                                     string
	preferences, messages, sessions, options int
}

func (h holdings) fill(b *testing.B) *storetest.Fixture {
	fixture := storetest.New(b)
	rows := make([]string, h.preferences)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"state": "active", "statement": "Never trade coin%d"}`, i)
	}
	file := strings.NewReader(`{"items": [` + strings.Join(rows, ",") + `]}`)
	if _, err := fixture.Prefs.Import(b.Context(), access.User("ana"), file); err != nil {
		b.Fatal(err)
	}
	host := repltest.New(b, fixture.Engine, "ana")
	for i := range h.sessions {
		host.Type(fmt.Sprintf("/session new Dinner %d with Bo", i))
	}
	user := repltest.New(b, fixture.Engine, "ana")
	user.Type(fmt.Sprintf("/options grid price $1-$%d by $1, rooms 1 or 2", h.options/2))
	user.Type("/side Ana cheaper is better")
	user.Type("/side Bo higher price is better")
	for range h.messages / 2 {
		user.Type("good morning")
	}
	return fixture
}

// stopwatch is a terminal that notes when it is first sent each part of the screen.
type stopwatch struct {
	lastLine, inPane string

	mu            sync.Mutex
	began         time.Time
	sent          []byte
	first, filled time.Duration
	done          func()
}

func (s *stopwatch) Write(output []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent = append(s.sent, output...)
	has := func(text string) bool { return bytes.Contains(s.sent, []byte(text)) }
	if s.first == 0 && has("parley") {
		s.first = time.Since(s.began)
	}
	if s.filled == 0 && has(s.lastLine) && has(s.inPane) {
		s.filled = time.Since(s.began)
		s.done()
	}
	return len(output), nil
}

func timeStart(b *testing.B, fixture *storetest.Fixture, lastLine, inPane string) *stopwatch {
	if err := fixture.DB.Close(); err != nil {
		b.Fatal(err)
	}
	ctx, done := context.WithTimeout(b.Context(), 10*time.Second)
	defer done()
	watch := &stopwatch{lastLine: lastLine, inPane: inPane, began: time.Now(), done: done}
	fixture.Restart(b)
	config := tui.Config{REPL: repl.Config{Engine: fixture.Engine, Actor: access.User("ana")}}
	if err := tui.Run(ctx, config, tea.WithInput(nil), tea.WithOutput(watch), tea.WithWindowSize(120, 35)); err != nil {
		b.Fatal(err)
	}
	if watch.filled == 0 {
		b.Fatalf("the screen never had %q and %q:\n%s", lastLine, inPane, ansi.Strip(string(watch.sent)))
	}
	return watch
}
