package httpapi_test

import (
	"io"
	"regexp"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/teatest/v2"

	"parley/engine"
	"parley/engine/access"
	"parley/repl"
	"parley/store/storetest"
	"parley/ui/tui"
	"parley/ui/tui/tuitest"
)

func TestASideSentOverHTTPAppearsInTheMediatorsOpenApp(t *testing.T) {
	const width, height = 120, 40
	a := start(t)
	r := a.open(cheapest, `"parties": [{"party_id": "buyer", "label": "Bea"}, {"party_id": "seller", "label": "Sam"}]`)

	// The app has a database connection of its own, as it would in another process.
	own := must(engine.New(t.Context(), storetest.Open(t, a.Path, a.Env).Stores(), a.Env, engine.Config{}))(t)
	model := must(tui.New(t.Context(), tui.Config{
		REPL: repl.Config{Engine: own, Actor: access.User("ana")}, Opening: []string{"/session open " + r.id()},
	}))(t)
	defer model.Close()
	program := teatest.NewTestModel(t, model, teatest.WithInitialTermSize(width, height))
	defer func() {
		_ = program.Quit()
		program.WaitFinished(t, teatest.WithFinalTimeout(time.Minute))
	}()
	screen := tuitest.New(t, width, height, io.Discard)
	_, _ = io.WriteString(screen, "\x1b[20h") // a terminal's driver would turn each line feed into a new line
	screen.Before = func() { _, _ = io.Copy(screen, program.Output()) }

	screen.Until("Bea to be invited", regexp.MustCompile(`Bea +invited`).MatchString)
	r.submit("buyer", buyerSays)
	screen.Until("Bea's side to be in", regexp.MustCompile(`Bea +submitted`).MatchString)
	r.submit("seller", sellerSays)
	reply{t: t, line: "the mediator's screen", body: screen.Sees("★ crew")}.hides("31,777", "28,444")
}
