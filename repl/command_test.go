package repl_test

import (
	"slices"
	"testing"

	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
)

func TestAnUnknownCommandSuggestsTheNearest(t *testing.T) {
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	user.Fail("/decied", "did you mean /decide?")
	user.Fail("/options lod x.csv", "did you mean /options load?")
	user.Fail("/zzzzzz", "/help lists them")
	user.Fail("/side at most $30", "whose side")
	user.Type("/etc/hosts is a file, not a command")
}

func TestCompletionFollowsTheTableAndTheDecision(t *testing.T) {
	_, user := atDinner(t)
	user.Type("/side Ana at most $30")
	for typed, want := range map[string]string{
		"/dec": "/decide", "/preferences app": "/preferences approve", "/why bl": "/why Blue Door", "/side a": "/side Ana",
		"/fact Lotus pr": "/fact Lotus price", "/options load demos/din": "/options load demos/dinner.txt",
	} {
		if offers := user.Complete(t.Context(), typed); !slices.ContainsFunc(offers, func(c repl.Completion) bool { return c.Text == want }) {
			t.Errorf("%q offers %v, without %q", typed, offers, want)
		}
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	for _, offer := range user.Complete(t.Context(), "/") {
		user.Type("/help "+offer.Text, "- "+offer.Text)
	}
}

func TestASubcommandByItselfIsPointedToItsCommand(t *testing.T) {
	user := repltest.New(t, storetest.New(t).Engine, "ana")
	user.Fail("/approve", "did you mean /preferences approve")
	user.Fail("/help forget", "did you mean /preferences forget?")
	user.Type("/preferences help", "/preferences pause [ID…] until DATE")
}
