package engine

import "parley/engine/decide"

// DecidingStores is what the deciding half keeps.
type DecidingStores struct {
	Problems decide.Store
}

// Deciding is the half that finds what a group can agree on.
type Deciding struct {
	Decisions *decide.Service
}

func (e *Engine) startDeciding(stores DecidingStores) {
	e.Decisions = decide.New(stores.Problems, e.Models.decisionReader(), e.Models.searcher(), e.Env)
}
