package repl

import (
	"parley/engine/draft"
	"parley/engine/explain"
	"parley/engine/problem"
)

// DecidingEvent is an event about a decision.
type DecidingEvent interface {
	Event
	isDecidingEvent()
}

// decidingEvent is embedded by every DecidingEvent.
type decidingEvent struct{ event }

func (decidingEvent) isDecidingEvent() {}

// OptionsChanged is what a command did to the table.
type OptionsChanged struct {
	decidingEvent
	Table *problem.Table
	// Loaded is true when the whole table is new; otherwise Touched lists the options that were added or changed.
	Loaded  bool
	Touched []int
	Removed int
	Columns []problem.Attribute
	Notes   []string
}

// OptionsListed is some of the options, with their facts and verdicts.
type OptionsListed struct {
	decidingEvent
	View    *explain.View
	Options []int
}

// SidesRead is what was understood from sides.
type SidesRead struct {
	decidingEvent
	Echoes []explain.Echo
}

// Offered is what the user's learned preferences would add to their side.
type Offered struct {
	decidingEvent
	Rules     []OfferedRule
	Unchecked []string
}

// OfferedRule is one rule with the preference that it comes from.
type OfferedRule struct {
	explain.Worded
	PreferenceID string
}

// Standing is how the decision stands after a change, in a sentence.
type Standing struct {
	decidingEvent
	Board Board
}

// Decided is the whole result.
type Decided struct {
	decidingEvent
	Board Board
}

// Proved is why one option has its verdict.
type Proved struct {
	decidingEvent
	View   *explain.View
	Option int
}

// Asked is what is worth asking. With a Side, it is only what to put to them, worded as they may be told it.
type Asked struct {
	decidingEvent
	View *explain.View
	Side *explain.Echo
}

// Tried is what a change would do.
type Tried struct {
	decidingEvent
	// Echoes holds the sides as they would be, where they would differ.
	Echoes []explain.Echo
	WhatIf explain.WhatIf
}

// Listed is a numbered list under a sentence: the house rules, or the selection steps.
type Listed struct {
	decidingEvent
	Title string
	Items []string
	Try   []string
}

// DraftsListed is the user's drafts, the open one first.
type DraftsListed struct {
	decidingEvent
	Drafts []draft.Revision
}

// RoundStarted is the start of another round of one decision, with what each party has had so far.
type RoundStarted struct {
	decidingEvent
	Round  int
	Totals []Total
}

// Total is one party's sum of one measure over the rounds so far.
type Total struct{ Name, Amount string }
