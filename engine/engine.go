// Package engine puts the product's use cases together over their stores. Every way in works through an Engine.
package engine

import (
	"cmp"
	"context"
	"io/fs"
	"log/slog"
	"time"

	"parley/engine/billing"
	"parley/engine/change"
	"parley/engine/draft"
	"parley/engine/env"
	"parley/engine/guard"
	"parley/engine/read/mine"
	"parley/engine/read/model"
	"parley/engine/setting"
	"parley/engine/transcript"
)

// Config is what the host chooses. The zero Config gives the defaults.
type Config struct {
	// UndoWindow is how long a constraint that became active by itself can be undone.
	UndoWindow time.Duration
	// Extensions is the user's config folder, whose files add to the embedded vocabularies; nil is none.
	Extensions fs.FS
	// Log takes the place of the log in the engine's Env, if it is set.
	Log   *slog.Logger
	Model ModelConfig
}

// Stores is everything that the engine keeps.
type Stores struct {
	Changes    change.Feed
	Settings   setting.Store
	Transcript transcript.Store
	Accounts   billing.Store
	Answers    model.Cache
	Drafts     draft.Store
	Learning   LearningStores
	Deciding   DecidingStores
	Meeting    MeetingStores
}

// Engine is the use cases of the product. It is safe for concurrent use.
type Engine struct {
	Env        env.Env
	Changes    change.Feed
	Settings   setting.Store
	Transcript *transcript.Service
	Accounts   *billing.Accounts
	Models     *Models
	Drafts     *draft.Service
	Learning
	Deciding
	Meeting
}

// New returns an engine over the stores.
func New(ctx context.Context, stores Stores, env env.Env, config Config) (*Engine, error) {
	env.Log = cmp.Or(config.Log, env.Log)
	e := &Engine{Env: env, Changes: stores.Changes, Settings: stores.Settings, Transcript: transcript.New(stores.Transcript, env)}
	e.Accounts = billing.NewAccounts(stores.Accounts, env)
	miner := mine.Miner{Vocabulary: guard.NewVocabulary(config.Extensions)}
	if err := e.startModels(stores.Answers, miner, config.Model); err != nil {
		return nil, err
	}
	e.startDeciding(stores.Deciding)
	if err := e.startLearning(ctx, stores.Learning, miner, config); err != nil {
		return nil, err
	}
	e.Drafts = draft.New(stores.Drafts, e.Decisions, e.Prefs, env)
	e.startMeeting(stores.Meeting)
	return e, nil
}
