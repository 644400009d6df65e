package sshd_test

import (
	"image/color"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"parley/themes"
	"parley/ui/tui/tuitest"
)

func on(background color.Color) func(*tuitest.Terminal) {
	return func(term *tuitest.Terminal) {
		term.With(func(emulator *vt.Emulator) { emulator.SetBackgroundColor(background) })
	}
}

// accent waits until the name in the header has the colour that the theme gives it on that background.
func (s *screen) accent(background themes.Background) {
	s.t.Helper()
	want := color.RGBAModel.Convert(themes.Get(themes.Auto, background).Accent.GetForeground())
	s.Until("the accent colour", func(string) (matches bool) {
		s.With(func(emulator *vt.Emulator) {
			cell := emulator.CellAt(1, 0)
			matches = cell != nil && cell.Style.Fg != nil && color.RGBAModel.Convert(cell.Style.Fg) == want
		})
		return matches
	})
}

func TestEachClientHasItsOwnColours(t *testing.T) {
	t.Setenv("NO_COLOR", "1") // the host's own must not count
	h := serve(t)
	ana, trueColour := h.admit("ana"), map[string]string{"COLORTERM": "truecolor"}
	light := h.open(client{key: ana, environment: trueColour, prepare: on(color.White)})
	dark := h.open(client{key: ana, environment: trueColour, prepare: on(color.Black)})
	indexed := h.open(client{key: ana})
	plain := h.open(client{key: ana, environment: map[string]string{"COLORTERM": "truecolor", "NO_COLOR": "yes"}})

	light.accent(themes.LightBackground)
	dark.accent(themes.DarkBackground)
	indexed.send("/help", "/theme")
	has(t, indexed.Raw(), "38;5;")
	lacks(t, indexed.Raw(), "38;2;")
	plain.send("/help", "/theme")
	if coloured := regexp.MustCompile(`\x1b\[(\d*;)*([34][0-8]|9[0-7])(;\d*)*m`).FindString(plain.Raw()); coloured != "" {
		t.Errorf("under NO_COLOR the client got %q", coloured)
	}
	light.accent(themes.LightBackground)
}

func TestTheWindowCanBeAnySize(t *testing.T) {
	h := serve(t)
	ana := h.open(client{key: h.admit("ana"), width: 80, height: 24})
	ana.Sees("ana")
	resize := func(width, height int) {
		ana.With(func(emulator *vt.Emulator) { emulator.Resize(min(width, 500), min(height, 150)) })
		must(t, ana.session.WindowChange(height, width))
	}
	resize(1, 1)
	resize(12, 4)
	ana.Sees("small")
	resize(1<<30, 1<<30)
	ana.Until("a screen of the largest size", func(screen string) bool {
		rows := strings.Split(strings.TrimRight(screen, " \n"), "\n")
		return len(rows) == 120 && ansi.StringWidth(strings.TrimRight(rows[1], " ")) == 400
	})
	resize(40, 10)
	ana.press("hello")
	ana.Sees("> hello")
}

func TestAPasteWaitsForEnter(t *testing.T) {
	h := serve(t)
	ana := h.open(client{key: h.admit("ana\x1b]0;comment\a")})
	ana.Sees("ana")
	ana.press("\x1b[200~/quit\r\n\x1b[31mred\x1b[0m\tline\r\n\x1b[201~last")
	ana.Sees("> /quit", "red", "last")
	lacks(t, ana.Raw(), "\x1b[31m", "comment")
}
