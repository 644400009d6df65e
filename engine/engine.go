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
	"parley/engine/chat"
	"parley/engine/decide"
	"parley/engine/draft"
	"parley/engine/env"
	"parley/engine/guard"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/engine/read/model"
	"parley/engine/session"
	"parley/engine/setting"
	"parley/engine/signoff"
	"parley/engine/transcript"
	"parley/engine/webhook"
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
	Prefs      prefs.Store
	Rules      guard.Store
	Problems   decide.Store
	Drafts     draft.Store
	Sessions   session.Store
	Approvals  signoff.Store
	Webhooks   webhook.Outbox
}

// Engine is the use cases of the product. It is safe for concurrent use.
type Engine struct {
	Env        env.Env
	Changes    change.Feed
	Settings   setting.Store
	Transcript *transcript.Service
	Accounts   *billing.Accounts
	Models     *Models

	Prefs *prefs.Service
	Guard *guard.Service
	Chat  *chat.Service

	Decisions *decide.Service
	Drafts    *draft.Service
	Sessions  *session.Service
	// Approvals is sign-off for a decision that is made in one call; a session has its own.
	Approvals *signoff.Service
	Webhooks  webhook.Outbox
}

// New returns an engine over the stores.
func New(ctx context.Context, stores Stores, env env.Env, config Config) (*Engine, error) {
	env.Log = cmp.Or(config.Log, env.Log)
	vocabulary := guard.NewVocabulary(config.Extensions)
	miner := mine.Miner{Vocabulary: vocabulary}
	accounts := billing.NewAccounts(stores.Accounts, env)
	models, err := newModels(config.Model, model.Reader{Cache: stores.Answers, Local: miner, Log: env.Log}, accounts)
	if err != nil {
		return nil, err
	}
	e := &Engine{Env: env, Changes: stores.Changes, Settings: stores.Settings, Accounts: accounts, Models: models, Webhooks: stores.Webhooks}
	e.Transcript = transcript.New(stores.Transcript, env)
	e.Guard = guard.New(stores.Rules, vocabulary, env)
	e.Prefs = prefs.New(prefs.Config{
		Store: stores.Prefs, Env: env, Vocabulary: vocabulary, Extensions: config.Extensions, UndoWindow: config.UndoWindow,
	})
	e.Decisions = decide.New(stores.Problems, models.decisionReader(), models.searcher(), env)
	e.Drafts = draft.New(stores.Drafts, e.Decisions, e.Prefs, env)
	e.Approvals = signoff.New(stores.Approvals, e.Decisions, env)
	e.Sessions = session.New(session.Parts{
		Store: stores.Sessions, Settings: e.Settings, Decisions: e.Decisions, Drafts: e.Drafts, Accounts: accounts, Env: env,
	})
	e.Chat = chat.New(chat.Config{
		Prefs: e.Prefs, Builtin: miner, Miner: models.miner(), Model: models.reader.Client,
		Transcript: e.Transcript, HistoryBytes: config.Model.HistoryBytes,
		Guard: e.Guard, Servers: models.servers, Decisions: e.Decisions,
	})

	// A repair that fails is logged and stops nothing, unless the start itself was called off.
	e.Prefs.Repair(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return e, nil
}

// Close ends the tool servers that were started. The engine's database is its opener's to close.
func (e *Engine) Close() { e.Models.close() }
