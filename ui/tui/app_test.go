package tui_test

import (
	"io"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/exp/teatest/v2"
	"github.com/charmbracelet/x/vt"

	"parley/engine/access"
	"parley/repl"
	"parley/store/storetest"
	"parley/ui/hostfiles"
	"parley/ui/render"
	"parley/ui/tui"
	"parley/ui/tui/tuitest"
)

// app is the whole program, seen through a terminal.
type app struct {
	*tuitest.Terminal
	program *teatest.TestModel
	t       *testing.T
}

func open(t *testing.T, fixture *storetest.Fixture, width, height int) *app {
	t.Helper()
	model, err := tui.New(t.Context(), tui.Config{REPL: repl.Config{
		Engine: fixture.Engine, Actor: access.User("ana"), Files: hostfiles.Files{}, Exporter: render.Export,
	}})
	if err != nil {
		t.Fatal(err)
	}
	a := &app{Terminal: tuitest.New(t, width, height, io.Discard), t: t}
	a.program = teatest.NewTestModel(t, model, teatest.WithInitialTermSize(width, height),
		teatest.WithProgramOptions(tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"})))
	// A terminal's driver would turn each line feed into a new line.
	_, _ = io.WriteString(a, "\x1b[20h")
	a.Before = func() { _, _ = io.Copy(a.Terminal, a.program.Output()) }
	t.Cleanup(func() {
		a.quit()
		model.Close()
	})
	a.Sees("parley")
	return a
}

func (a *app) quit() {
	_ = a.program.Quit()
	a.program.WaitFinished(a.t, teatest.WithFinalTimeout(time.Minute))
}

func (a *app) write(text string) {
	for _, r := range text {
		a.program.Send(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
}

func (a *app) press(codes ...rune) {
	for _, code := range codes {
		a.program.Send(tea.KeyPressMsg{Code: code})
	}
}

func (a *app) control(code rune) { a.program.Send(tea.KeyPressMsg{Code: code, Mod: tea.ModCtrl}) }

func (a *app) send(lines ...string) {
	for _, line := range lines {
		a.write(line)
		a.press(tea.KeyEnter)
	}
}

func (a *app) resize(width, height int) {
	a.With(func(e *vt.Emulator) { e.Resize(width, height) })
	a.program.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

func (a *app) layTheTable() {
	a.send("/options add Lotus: thai, $28, 12 min walk", "/options add Forno: pizza, $22, 18 min walk",
		"/options add Kumo: sushi, $44, 5 min walk", "/options add Saffron: indian, $21",
		"/side Ana at most $30, cheaper is better", "/side Bo at most 20 min walk, closer is better")
	a.Sees("Sides (2)", "Options (4)", "shorter is better")
}
