package tui_test

import (
	"regexp"
	"strings"
	"testing"

	"parley/repl/repltest"
	"parley/store/storetest"
)

func TestAWaitingSideIsToldOnceWhenAnotherMovesTheSession(t *testing.T) {
	t.Parallel()
	fixture := storetest.New(t)
	bo := repltest.New(t, fixture.Engine, "bo")
	bo.Type("/options add Ramen: $18; Tacos: $11")
	join := regexp.MustCompile(`/session join psc_\w+`).FindString(bo.Type("/session new with Ana"))

	a := open(t, fixture, 140, 50)
	a.send(join, "/side cheaper is better")
	a.Sees("Waiting for Bo.", "you · submitted")
	bo.Type("/side at most $20")
	if screen := a.Sees("Tacos is the best choice"); strings.Count(screen, "Waiting for Bo.") != 1 {
		t.Errorf("Ana's own change was told twice:\n%s", screen)
	}
}
