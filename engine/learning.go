package engine

import "context"

// LearningStores is what the learning half keeps.
type LearningStores struct{}

// Learning is the half that learns what a user wants.
type Learning struct{}

func (e *Engine) startLearning(context.Context, LearningStores, Config) error { return nil }
