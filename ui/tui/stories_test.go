package tui_test

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"parley/engine"
	"parley/engine/env"
	"parley/repl/repltest"
	"parley/store/storetest"
)

func TestAPreferenceIsLearnedApprovedAndThereAfterARestart(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	a := open(t, fixture, 120, 35)
	a.send("I never trade meme coins. Also, reply concisely")
	a.Sees("Proposed (1)", "Active (1)", "Active now: Never trade meme coins")
	a.press(tea.KeyTab)
	a.write("a")
	a.Sees("Proposed (0)", "Active (2)")
	a.quit()

	fixture.Restart(t)
	a = open(t, fixture, 80, 24)
	a.Sees("Active (2)", "you  I never trade meme coins")
	a.press(tea.KeyUp, tea.KeyUp)
	a.Sees("> I never trade meme coins. Also")
}

func TestAChangeFromTheShellShowsInAnOpenApp(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	a := open(t, fixture, 120, 35)
	a.Sees("Active (0)")
	shell, err := engine.New(t.Context(), storetest.Open(t, fixture.Path, env.System()).Stores(), env.System(), engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	repltest.New(t, shell, "ana").Type("/preferences add Keep replies short")
	a.Sees("Active (1)", "Keep replies short")
}

func TestThePreferencesTabSearchesAndActsOnSeveralRows(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 35)
	a.send("I love jazz", "I prefer window seats", "I prefer quiet seats on trains")
	a.Sees("Proposed (3)")
	a.press(tea.KeyF2)
	a.write("fseats")
	a.Sees("Preferences (2)", "You said")
	a.press(tea.KeyEnter)
	a.write("Aa")
	a.Sees("Active now")
	a.press(tea.KeyF1)
	a.Sees("Proposed (1)", "Active (2)")

	a.press(tea.KeyF2)
	a.write("x")
	a.Sees("(y/n)")
	a.write("y")
	a.Sees("Preferences (2)", "Forgot 1")
	a.press(tea.KeyF1)
	a.Sees("Active (1)")
	a.Loses("trains")
}

func TestThePreferencesTabGivesBackALineThatFailsAndSaysAllOfWhy(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	a.send("I never trade meme coins")
	a.Sees("Active (1)")
	a.press(tea.KeyF2)
	a.Sees("Preferences (1)")
	a.write("p")
	a.Sees("until")
	a.press(tea.KeyEnter)
	a.Sees("Say when the pause ends", `days".`, "> /preferences pause")
	a.send("Friday")
	a.Sees("Paused until", "paused │")
}

func TestEscClearsASearchBeforeItLeavesTheTab(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	a.send("I love jazz", "I prefer window seats")
	a.Sees("Proposed (2)")
	a.press(tea.KeyF2)
	a.send("fjazz")
	a.Sees("Preferences (1)")
	a.press(tea.KeyEscape)
	a.Sees("Preferences (2)")
	a.press(tea.KeyEscape)
	a.Sees("Proposed (2)")
}

func TestTheAppOpensOnThePanesLastSpokenOf(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	user := repltest.New(t, fixture.Engine, "ana")
	user.Type("I love jazz")
	user.Type("/options add Lotus: thai, $28")
	user.Type("/help")
	user.Type("/help")
	open(t, fixture, 80, 24).Sees("Options (1)")
}

func TestTheSessionTabProvesFiltersSortsAndTakesAnAnswer(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 35)
	a.layTheTable()
	a.press(tea.KeyF3)
	a.Sees("Trade-off", "? can't tell", "What is the walk of Saffron?")
	a.press(tea.KeyEnd, tea.KeyEnter)
	a.Sees("Proof", "price $44 is over Ana's $30 limit")
	a.press(tea.KeyEscape)

	a.write("v")
	a.Sees("Options (2) · kept")
	a.write("sr")
	a.Until("the dearer first", func(screen string) bool {
		_, list, sorted := strings.Cut(screen, "by price ↓")
		return sorted && strings.Index(list, "Lotus") < strings.Index(list, "Forno")
	})

	a.press(tea.KeyTab, tea.KeyEnter)
	a.Sees("> /fact saffron walk")
	a.send("3 min")
	a.Sees("Saffron is the best choice", "Options (1) · kept")
}

func TestALineThatFailsComesBackAndCanBeTypedOver(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	a.send("/decied")
	a.Sees("did you mean", "> /decied")
	a.send("/theme light")
	a.Sees("The theme is now light")
}

func TestASlashCommandIsCompleted(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 80, 24)
	a.write("/pre")
	a.Sees("▸ /preferences")
	a.press(tea.KeyTab)
	a.write("dep")
	a.Sees("▸ /preferences deprecate")
	a.control('c')
	a.write("?")
	a.Sees("Help", "Shift+Tab")
}

func TestOlderEntriesLoadAsTheUserScrollsUp(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	user := repltest.New(t, fixture.Engine, "ana")
	user.Fail("/the-very-first")
	for range 150 {
		user.Fail("/later")
	}
	a := open(t, fixture, 80, 60)
	a.Until("the first line", func(screen string) bool {
		a.press(tea.KeyPgUp)
		return strings.Contains(screen, "you  /the-very-first")
	})
}

func TestALineTypedAheadDoesNotAnswerAQuestion(t *testing.T) {
	t.Parallel()
	a := open(t, storetest.New(t), 120, 35)
	a.layTheTable()
	a.send("/side Ana it must have parking")
	a.Sees("(y/n)")
	a.send("/why Forno")
	a.write("n")
	if screen := a.Sees("you  /why Forno"); strings.Contains(screen, "Added the column") {
		t.Errorf("the y of the next line was taken for a yes:\n%s", screen)
	}
}
