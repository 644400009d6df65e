package tui_test

import (
	"encoding/base64"
	"fmt"
	"image/color"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"parley/engine/access"
	"parley/engine/prefs"
	"parley/repl/repltest"
	"parley/store/storetest"
)

func TestAPasteIsPlainTextThatWaitsForEnterAndIsNotMined(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	a := open(t, fixture, 100, 30)
	a.program.Send(tea.PasteMsg{Content: "\x1b[31mI never buy gold\x1b[0m\r\nsecond\tline\r\n"})
	a.write("I never trade meme coins")
	if screen := a.Sees("> I never buy gold", "second⇥line", "meme coins"); strings.Contains(screen, "you  ") {
		t.Errorf("something was sent:\n%s", screen)
	}
	a.press(tea.KeyEnter)
	a.Sees("Active (1)")
	page, err := fixture.Prefs.List(t.Context(), access.User("ana"), prefs.Filter{})
	if err != nil || page.Total != 1 || page.Items[0].Statement != "Never trade meme coins" {
		t.Errorf("learned %+v (%v)", page.Items, err)
	}
}

func TestAPastedSpreadsheetKeepsItsTabs(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 30)
	a.write("/options paste ")
	a.program.Send(tea.PasteMsg{Content: "name\tprice\r\nBlue Door, upstairs\t$28\r\nForno\t$22"})
	a.press(tea.KeyEnter)
	a.Sees("Options (2)", "Blue Door, upstairs · price $28")
}

func TestNoEscapeInALabelReachesTheTerminal(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	repltest.New(t, fixture.Engine, "ana").Type("/options add Evil\x1b]0;pwned\a&#27;[2J\x1b[9;9H: $5")
	a := open(t, fixture, 120, 30)
	a.Sees("Evil")
	a.press(tea.KeyF3)
	a.Sees("Options (")
	a.press(tea.KeyEnter)
	a.Sees("Proof")
	if strings.Contains(a.Raw(), "\x1b]0;") {
		t.Error("a title sequence was written")
	}
}

func TestBordersAndTheCursorLineUpAroundWideCharacters(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 100, 30)
	a.send("/options add 寿司屋: $28", "/options add Cafe\u0301 🍣: $22", "/side Ana at most $30", "/decide")
	a.Sees("verdict", "Options (2)", "Sides (1)")
	a.write("日本e\u0301🍣!")
	a.Sees("🍣!")
	a.Until("the cursor and the borders to line up", func(string) (aligned bool) {
		a.With(func(e *vt.Emulator) {
			aligned = e.CursorPosition().X == 3+8
			for y := 2; y < 27; y++ {
				aligned = aligned && e.CellAt(69, y).Content == "│" && strings.ContainsAny(e.CellAt(99, y).Content, "│╮╯")
			}
		})
		return aligned
	})
}

func TestASmallWindowIsUsableOrSaysSo(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 35)
	a.layTheTable()
	a.resize(40, 10)
	a.press(tea.KeyF3)
	a.Sees("Forno", "kept")
	a.resize(20, 5)
	a.Sees("too")
	a.resize(1, 1)
	a.resize(80, 24)
	a.Sees("Options (4)", "Sides (2)")
}

func TestALightBackgroundThatIsKnownLateChangesTheColours(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	const lightAccent = "38;2;91;60;196"
	if strings.Contains(a.Raw(), lightAccent) {
		t.Error("the background was taken for light before it was known")
	}
	a.program.Send(tea.BackgroundColorMsg{Color: color.White})
	a.Until("the light theme", func(string) bool { return strings.Contains(a.Raw(), lightAccent) })
}

func TestCopyGoesThroughTheUsersOwnTerminal(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	a.send("/theme dark")
	a.Sees("now dark")
	a.control('y')
	want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("The theme is now dark.\n"))
	a.Until("OSC 52", func(string) bool { return strings.Contains(a.Raw(), want) })
	a.control('c')
	a.Until("the terminal to be restored", func(string) bool { return strings.Contains(a.Raw(), ansi.ResetModeAltScreenSaveCursor) })
}

func TestALongPasteIsFoldedAndSentWhole(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 30)
	table := "name\tprice"
	for i := range 300 {
		table += fmt.Sprintf("\nflat %d\t$%d", i, 900+i)
	}
	a.write("/options paste ")
	a.program.Send(tea.PasteMsg{Content: table})
	a.Sees("> /options paste [301 lines pasted")
	a.press(tea.KeyEnter)
	a.Sees("Options (300)")
}
