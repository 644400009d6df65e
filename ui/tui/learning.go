package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parley/engine/change"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/ui/render"
)

// learningPanes is every pane that shows preferences.
type learningPanes struct {
	userID           string
	proposed, active *statePane
	all              *preferencesPane
}

func newLearningPanes(source source) *learningPanes {
	inState := func(state prefs.State, empty string) *statePane {
		return &statePane{prefList: prefList{source: source, filter: prefs.Filter{State: state}}, empty: empty}
	}
	return &learningPanes{
		userID:   source.Actor.UserID,
		proposed: inState(prefs.Proposed, "Say what you like, and it waits here for your approval."),
		active:   inState(prefs.Active, "What you approve, and what you say you never do, takes effect here."),
		all:      newPreferencesPane(source),
	}
}

func (l *learningPanes) concerns(event change.Event) bool {
	return event.Topic == change.Preference && event.UserID == l.userID
}

func (l *learningPanes) load() tea.Cmd {
	return tea.Batch(l.proposed.load(nil), l.active.load(nil), l.all.reload())
}

// statePane lists the preferences in one state, beside the transcript.
type statePane struct {
	prefList
	empty string
}

// wanted is how many rows the pane could fill.
func (p *statePane) wanted() int { return max(len(p.page.Items), 3) }

func (p *statePane) view(b *brush, width, height int, focused bool) box {
	shown := box{title: fmt.Sprintf("%s (%s)", phrase.Capital(string(p.filter.State)), phrase.Number(p.page.Total))}
	if len(p.page.Items) == 0 {
		shown.lines = hint(b, width, p.empty)
		return shown
	}
	if p.filter.State == prefs.Proposed {
		shown.footer = "Tab, then a approves"
		if focused {
			shown.footer = "a approve  r reject"
		}
	}
	from, to := p.window(len(p.page.Items), height)
	for i, row := range p.page.Items[from:to] {
		lead := ""
		if focused {
			lead = pointer(b, from+i == p.at)
		}
		room := width - ansi.StringWidth(lead)
		shown.lines = append(shown.lines, lead+p.row(b, row, p.note(row, room), room))
	}
	return shown
}

// note gives way to the statement, unless it says that the row has no effect for now.
func (p *statePane) note(row prefs.Row, width int) string {
	const signAndGaps = 3
	note := render.Note(row, p.now())
	if ansi.StringWidth(row.Statement+note)+signAndGaps > width && !row.Paused(p.now()) {
		return ""
	}
	return note
}

func (p *statePane) chosen() []prefs.Row {
	if row, ok := p.current(); ok {
		return []prefs.Row{row}
	}
	return nil
}

func (p *statePane) press(key tea.KeyPressMsg) tea.Cmd {
	switch {
	case !p.cursor.press(key.String(), len(p.page.Items)):
		return p.act(key.String(), p.chosen())
	case p.wantsMore():
		return p.load(nil)
	}
	return nil
}

func (p *statePane) keys() string {
	return strings.Join(append([]string{"⏎ why"}, p.actionKeys(p.chosen())...), " · ")
}
