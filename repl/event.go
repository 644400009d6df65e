package repl

import "parley/engine/transcript"

// Event is something for the front end to show or do. It holds the engine's values as they are: laying them out and
// escaping them is the renderer's job.
type Event interface{ isEvent() }

// event is embedded by every event.
type event struct{}

func (event) isEvent() {}

// Notice is a sentence or two, with lines that the user might send next.
type Notice struct {
	event
	Text string
	Try  []string
}

// Failure is a command or a turn that did not work.
type Failure struct {
	event
	Err error
}

// Progress says what long work is doing now. The next event replaces it.
type Progress struct {
	event
	Text string
}

// ReplyDelta is the next part of a model's reply, in markdown.
type ReplyDelta struct {
	event
	Text string
}

// Reply is a model's reply in markdown, whole. It replaces the deltas since the last Reply.
type Reply struct {
	event
	Text string
	// Interrupted is true when the reply was cancelled or broke off.
	Interrupted bool
}

// Suggestion is a line for the front end to put in the input, ready to send.
type Suggestion struct {
	event
	Line string
}

// Help lists commands.
type Help struct {
	event
	// Topic is the command that was asked about, or "" for all of them.
	Topic  string
	Groups []HelpGroup
}

// HelpGroup is the commands under one heading.
type HelpGroup struct {
	Title string
	Lines []HelpLine
}

// HelpLine is one way to use a command.
type HelpLine struct{ Usage, Summary, Example string }

// Conversations lists the conversations that can be resumed.
type Conversations struct {
	event
	Items     []transcript.Conversation
	CurrentID string
}

// Moved tells the front end that the REPL now works from another seat, whose transcript and panes it should show.
type Moved struct {
	event
	Seat Seat
	// Fresh is true when the seat's transcript is empty.
	Fresh bool
}

// ThemeChanged tells the front end to use another theme.
type ThemeChanged struct {
	event
	Name string
}

// Copy asks the front end to put its latest output on the user's clipboard.
type Copy struct{ event }

// Quit tells the front end to close.
type Quit struct{ event }
