package repl

import (
	"context"

	"parley/engine/fault"
)

// LearningEvent is an event about preferences or chat.
type LearningEvent interface {
	Event
	isLearningEvent()
}

// learningState is what a connection remembers of the preferences that it has shown.
type learningState struct{}

func learningCommands() []command { return nil }

func (r *REPL) chat(context.Context, Input) error {
	_ = r.learning
	return fault.New(fault.Unavailable, "chat is not available")
}
