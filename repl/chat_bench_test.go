package repl_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/access"
	"parley/engine/prefs"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

// withRows runs a benchmark at two sizes. The rows are active, of all three kinds, and share most of their words with
// one another and with the messages, which is the worst case for an index.
func withRows(b *testing.B, run func(*testing.B, *storetest.Fixture)) {
	forms := []string{"Never trade coin%d", "Prefer to eat at diner%d", "Keep replies about theme%d short", "Prefer on-chain data for token%d"}
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint("rows=", size), func(b *testing.B) {
			rows := make([]string, size)
			for i := range rows {
				rows[i] = fmt.Sprintf(`{"state": "active", "statement": "`+forms[i%len(forms)]+`"}`, i)
			}
			f := storetest.New(b)
			if _, err := f.Prefs.Import(b.Context(), access.User("ana"), strings.NewReader(`{"items": [`+strings.Join(rows, ",")+`]}`)); err != nil {
				b.Fatal(err)
			}
			run(b, f)
		})
	}
}

func benchmarkLines(b *testing.B, lines ...string) {
	withRows(b, func(b *testing.B, f *storetest.Fixture) {
		user := repltest.New(b, f.Engine, "ana")
		for turn := 0; b.Loop(); turn++ {
			line := strings.ReplaceAll(lines[turn%len(lines)], "#", fmt.Sprint(turn))
			if err := user.Handle(b.Context(), repl.Input{Text: line}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkChatTurn(b *testing.B) {
	benchmarkLines(b,
		"I never trade ticker#", "I never trade coin4. Also, keep replies short", "where should I eat?", "what do you know about me?")
}

func BenchmarkContext(b *testing.B) {
	benchmarkLines(b, "/context should I buy coin8? Keep the reply short")
}

func BenchmarkPaneLists(b *testing.B) {
	withRows(b, func(b *testing.B, f *storetest.Fixture) {
		for b.Loop() {
			for _, state := range []prefs.State{prefs.Proposed, prefs.Active} {
				if _, err := f.Prefs.List(b.Context(), access.User("ana"), prefs.Filter{State: state, Limit: 50}); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}

func BenchmarkStart(b *testing.B) {
	withRows(b, func(b *testing.B, f *storetest.Fixture) {
		f.Restart(b) // the first close folds the import's journal into the database
		for b.Loop() {
			f.Restart(b)
		}
	})
}
