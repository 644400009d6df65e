package engine

import (
	"context"

	"parley/engine/chat"
	"parley/engine/guard"
	"parley/engine/prefs"
	"parley/engine/read/mine"
)

// LearningStores is what the learning half keeps.
type LearningStores struct {
	Prefs prefs.Store
	Rules guard.Store
}

// Learning is the half that learns what a user wants.
type Learning struct {
	Prefs *prefs.Service
	Guard *guard.Service
	Chat  *chat.Service
}

func (e *Engine) startLearning(ctx context.Context, stores LearningStores, miner mine.Miner, config Config) error {
	vocabulary := miner.Vocabulary
	e.Guard = guard.New(stores.Rules, vocabulary, e.Env)
	e.Prefs = prefs.New(prefs.Config{
		Store: stores.Prefs, Env: e.Env, Vocabulary: vocabulary, Extensions: config.Extensions, UndoWindow: config.UndoWindow,
	})
	talk := chat.Config{
		Prefs: e.Prefs, Builtin: miner, Model: e.Models.reader.Client, Transcript: e.Transcript, HistoryBytes: config.Model.HistoryBytes,
		Guard: e.Guard, Servers: e.Models.servers, Decisions: e.Decisions,
	}
	if config.Model.Reads() {
		talk.Miner = e.Models.reader
	}
	e.Chat = chat.New(talk)
	// A repair that fails is logged and stops nothing, unless the start itself was called off.
	e.Prefs.Repair(ctx)
	return ctx.Err()
}
