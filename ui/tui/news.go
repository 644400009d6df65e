package tui

import (
	"strings"

	"parley/repl"
	"parley/ui/render"
)

// newsMsg is how a session stands. It is the zero value for a draft, which nobody else can move.
type newsMsg struct {
	sentence string
	doc      render.Doc
}

func newsOf(board repl.Board) newsMsg {
	if board.Session == nil {
		return newsMsg{}
	}
	return newsMsg{sentence: render.Summary(board.View).Plain(), doc: render.Event(repl.Standing{Board: board})}
}

// announce tells someone who is waiting that another participant has moved the session. What the user does is reported
// by their own command, which is then still running or has had the last word.
func (m *Model) announce(news newsMsg) {
	if !m.runner.busy() && !strings.Contains(m.transcript.latest.Plain(), news.sentence) {
		m.transcript.add(news.doc)
		// The transcript may be scrolled away from its end, or on another tab.
		m.status.note, _, _ = strings.Cut(news.sentence, "\n")
	}
}
