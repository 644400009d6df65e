package engine

// DecidingStores is what the deciding half keeps.
type DecidingStores struct{}

// Deciding is the half that finds what a group can agree on.
type Deciding struct{}

func (e *Engine) startDeciding(DecidingStores, Config) {}
