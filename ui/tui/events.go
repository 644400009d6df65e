package tui

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/repl"
	"parley/ui/render"
)

// receive takes what the running job has sent since the last frame.
func (m *Model) receive(batch batchMsg) tea.Cmd {
	cmds := []tea.Cmd{m.runner.listen}
	for _, msg := range batch {
		switch msg := msg.(type) {
		case repl.Event:
			cmds = append(cmds, m.event(msg))
		case confirmMsg:
			m.question = &msg
		case doneMsg:
			m.finish(msg)
		}
	}
	m.transcript.showReply()
	return tea.Batch(cmds...)
}

func (m *Model) event(event repl.Event) tea.Cmd {
	m.status.progress = ""
	switch event := event.(type) {
	case repl.Progress:
		m.status.progress = event.Text
	case repl.ReplyDelta:
		m.transcript.stream(event.Text)
	case repl.Reply:
		m.transcript.endReply(render.Event(event))
		return nil
	case repl.Played:
		if event.Narration {
			// The last word of a demo may lie below the window, so it is said in the status bar too.
			m.status.note = event.Line
		} else {
			m.status.note = ""
			m.transcript.addTyped(event.Line)
		}
	case repl.Suggestion:
		m.input.offer(lineOf(event.Line, false))
	case repl.Moved:
		return m.move(event)
	case repl.ThemeChanged:
		m.themeName = event.Name
		m.applyTheme()
	case repl.Copy:
		return m.copy()
	case repl.Quit:
		return tea.Quit
	case repl.LearningEvent:
		m.showHalf(false)
	case repl.DecidingEvent:
		m.showHalf(true)
	}
	doc := render.Event(event)
	m.transcript.add(doc)
	if hidden := m.tab != chatTab || m.overlay != nil; hidden && m.status.note == "" {
		m.status.note, _, _ = strings.Cut(doc.Plain(), "\n")
	}
	return nil
}

func (m *Model) move(moved repl.Moved) tea.Cmd {
	was, transcript, tab := m.source.Seat, m.transcript, m.tab
	m.sit(moved.Seat)
	if moved.Seat == was {
		m.show(tab) // the seat is only being read afresh
	}
	switch {
	case moved.Seat.Engine == was.Engine && moved.Seat.Session != was.Session:
		// Going into or out of a session stays in the conversation.
		transcript.source, transcript.fetcher.waiting = m.source, false
		m.transcript = transcript
	case !moved.Fresh:
		return tea.Batch(m.transcript.load(), m.loadSettings(), m.watch())
	}
	return m.watch()
}

// showHalf chooses the panes beside the transcript, unless the user is in one of them.
func (m *Model) showHalf(deciding bool) {
	if m.tab != chatTab || m.focus == nil {
		m.showDeciding = deciding
	}
}

func (m *Model) finish(done doneMsg) {
	m.runner.cancel, m.question, m.status.progress = nil, nil, ""
	switch {
	case done.err == nil || errors.Is(done.err, context.Canceled):
	case done.job.begun && m.input.empty():
		m.begin(done.job.input.Text)
	case !done.job.quiet:
		m.input.restore(done.job.input)
	}
}

// begin puts a command in the input for the user to finish, after which the focus goes back to the tab.
func (m *Model) begin(command string) {
	m.input.take()
	m.input.set(lineOf(command, false))
	m.focus, m.overlay, m.begun = nil, nil, true
}

// copy puts text on the clipboard of the user's own terminal, with OSC 52.
func (m *Model) copy() tea.Cmd {
	text := m.transcript.latest.Plain()
	if m.overlay != nil {
		text = m.overlay.doc.Plain()
	}
	if text == "" {
		m.status.note = "There is nothing to copy yet."
		return nil
	}
	m.status.note = "Copied, if your terminal allows OSC 52."
	return tea.SetClipboard(text)
}
