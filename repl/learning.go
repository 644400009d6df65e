package repl

import (
	"time"

	"parley/engine/chat"
	"parley/engine/guard"
	"parley/engine/prefs"
)

// LearningEvent is an event about preferences or chat.
type LearningEvent interface {
	Event
	isLearningEvent()
}

// learningEvent is embedded by every LearningEvent.
type learningEvent struct{ event }

func (learningEvent) isLearningEvent() {}

// Learned is what a message taught.
type Learned struct {
	learningEvent
	chat.Learned
}

// Answered is the reply to a message when there is no model.
type Answered struct {
	learningEvent
	chat.Answer
}

// PreferencesChanged is what a command did to rows.
type PreferencesChanged struct {
	learningEvent
	Outcomes []prefs.Outcome
}

// PreferencesListed is a page of rows.
type PreferencesListed struct {
	learningEvent
	Page   prefs.Page
	Filter prefs.Filter
	Now    time.Time
}

// PreferencesShown is rows in full.
type PreferencesShown struct {
	learningEvent
	Details []prefs.Detail
}

// PreferencesForgotten holds only ids, since whatever is shown is also kept in the transcript.
type PreferencesForgotten struct {
	learningEvent
	IDs []string
}

// PreferencesImported is the result of an import.
type PreferencesImported struct {
	learningEvent
	prefs.Imported
}

// PreferencesExported names the file that was written, or with no file holds the text.
type PreferencesExported struct {
	learningEvent
	File, Text string
}

// ContextShown is the prompt that a message would get.
type ContextShown struct {
	learningEvent
	Message string
	Prompt  chat.Prompt
}

// ProfileShown is every tag.
type ProfileShown struct {
	learningEvent
	Tags []prefs.TagValue
}

// MemoriesFound is the result of a search of the memories.
type MemoriesFound struct {
	learningEvent
	Query    string
	Memories []prefs.Memory
}

// Checked is what the guard would say to a call.
type Checked struct {
	learningEvent
	Verdict guard.Verdict
}

// learningState is what a connection remembers between turns.
type learningState struct {
	// question is the id of the proposal that the last turn asked about, which a plain yes or no answers.
	question string
}

func learningCommands() []command {
	return []command{
		preferencesCommand(),
		{
			name: "context", args: "[MESSAGE]", summary: "show the prompt that a model would get, and what was left out",
			example: "/context should I buy ETH?", run: (*REPL).showContext,
		},
		{
			name: "profile", args: "[TAG VALUE]", summary: "show your profile, or set a tag by hand; the value clear takes that back",
			example: "/profile risk_profile conservative", run: (*REPL).profile, complete: (*REPL).completeTag,
		},
		{
			name: "memories", args: "[QUERY]", summary: "search what is remembered of your style",
			example: "/memories replies", run: (*REPL).memories,
		},
		{
			name: "check", args: "TOOL ARGS", summary: "ask whether your constraints would let a tool call run",
			example: "/check buy DOGE", run: (*REPL).check,
		},
		{name: "tools", summary: "list the tools that a model may call", run: (*REPL).showTools},
		{name: "model", summary: "show who reads and who chats, and what that has cost this month", run: (*REPL).showModel},
	}
}
