// Package tuitest is a terminal for tests: it shows what a user would see, and waits on that and not on time.
package tuitest

import (
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// patience is only how long a test that has already failed takes to say so.
const patience = time.Minute

// Terminal takes a program's output, and keeps the screen that it draws.
type Terminal struct {
	t testing.TB
	// mu guards emulator and raw.
	mu       sync.Mutex
	emulator *vt.Emulator
	raw      strings.Builder
	// Before, if set, is called before each look at the screen, for output that has to be fetched.
	Before func()
}

// New returns a terminal that sends its answers to the program's queries to answers, which may be io.Discard.
func New(t testing.TB, width, height int, answers io.Writer) *Terminal {
	term := &Terminal{t: t, emulator: vt.NewEmulator(width, height)}
	var answering sync.WaitGroup
	answering.Go(func() {
		_, _ = io.Copy(answers, term.emulator)
		_, _ = io.Copy(io.Discard, term.emulator) // an answer that nobody takes would block the screen
	})
	t.Cleanup(func() {
		if pipe, ok := term.emulator.InputPipe().(io.Closer); ok {
			_ = pipe.Close()
		}
		answering.Wait()
	})
	return term
}

func (term *Terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(output)
	return term.emulator.Write(output)
}

// With runs change on the emulator: to resize it, set its background, or look at its cursor or cells.
func (term *Terminal) With(change func(*vt.Emulator)) {
	if term.Before != nil {
		term.Before()
	}
	term.mu.Lock()
	defer term.mu.Unlock()
	change(term.emulator)
}

// Screen returns the text on the screen.
func (term *Terminal) Screen() (text string) {
	term.With(func(emulator *vt.Emulator) { text = emulator.String() })
	return text
}

// Raw returns every byte that the program has written.
func (term *Terminal) Raw() (output string) {
	term.With(func(*vt.Emulator) { output = term.raw.String() })
	return output
}

// Until waits for a screen that satisfies seen, and returns it.
func (term *Terminal) Until(what string, seen func(screen string) bool) string {
	term.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		screen := term.Screen()
		if seen(screen) {
			return screen
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("waiting for %s, the screen is:\n%s", what, screen)
		}
	}
}

// Sees waits for a screen that shows each of the texts, each within one line, and returns it.
func (term *Terminal) Sees(texts ...string) string {
	term.t.Helper()
	return term.Until(strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// Loses waits for a screen that does not show the text.
func (term *Terminal) Loses(text string) {
	term.t.Helper()
	term.Until(text+" to go", func(screen string) bool { return !strings.Contains(screen, text) })
}
