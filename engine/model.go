package engine

import (
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/read/mine"
	"parley/engine/read/model"
	"parley/engine/tools"
)

// ReaderChoice says who turns words into preferences, rules and options. Left empty, the model does if there is one.
type ReaderChoice string

// The choices. Under BuiltinReader a model, if there is one, still chats and searches.
const (
	BuiltinReader ReaderChoice = "builtin"
	ModelReader   ReaderChoice = "model"
)

// ModelConfig chooses a model and its tools. With the zero value there is none, and nothing leaves the machine.
type ModelConfig struct {
	llm.Config
	Reader ReaderChoice
	// HistoryBytes is the room in a chat's request for earlier messages.
	HistoryBytes int
	Servers      map[string]tools.Command
}

// Reads reports whether the config has a model do the reading.
func (c ModelConfig) Reads() bool { return c.Given() && c.Reader != BuiltinReader }

// Check refuses a choice of reader that can't be met.
func (c ModelConfig) Check() error {
	switch {
	case c.Reader != "" && c.Reader != BuiltinReader && c.Reader != ModelReader:
		return fault.Invalidf("--reader (reader) must be builtin or model, not %q", c.Reader)
	case c.Reader == ModelReader && !c.Given():
		return fault.Invalidf("--reader model needs a model; set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own")
	}
	return nil
}

// Roles names the model that reads and the one that chats. An empty name is the built-in reader.
type Roles struct{ Reads, Chats string }

// Models is the host's model, if any, and its tool servers.
type Models struct {
	// Offered is the roles for anyone whom the model serves.
	Offered Roles

	// reader has no Client when there is no model.
	reader   model.Reader
	servers  *tools.Servers
	accounts *billing.Accounts
}

func (e *Engine) startModels(cache model.Cache, local mine.Miner, config ModelConfig) (err error) {
	e.Models = &Models{
		reader: model.Reader{Cache: cache, Local: local, Log: e.Env.Log}, servers: tools.NewServers(config.Servers), accounts: e.Accounts,
	}
	if err := config.Check(); err != nil || !config.Given() {
		return err
	}
	if e.Models.reader.Client, err = llm.New(config.Config, e.Accounts); err != nil {
		return err
	}
	if e.Models.Offered.Chats = e.Models.reader.Client.Model(); config.Reads() {
		e.Models.Offered.Reads = e.Models.Offered.Chats
	}
	return nil
}

// Close ends the tool servers that were started. The engine's database is its opener's to close.
func (e *Engine) Close() {
	e.Models.servers.Close()
	if client := e.Models.reader.Client; client != nil {
		client.Close()
	}
}

func (m *Models) decisionReader() decide.Reader {
	if m.Offered.Reads == "" {
		return decide.Capped(decide.Builtin{}, m.accounts)
	}
	return decide.Capped(m.reader, m.accounts)
}

func (m *Models) searcher() decide.Searcher {
	if m.reader.Client == nil {
		return nil
	}
	return m.reader
}

// Mine has the model find the preferences in a message, and keeps none of its words, even in the cache.
// The model must be the reader.
func (m *Models) Mine(ctx context.Context, actor access.Actor, message string) ([]mine.Found, error) {
	forgetful := m.reader
	forgetful.Cache = nil
	finds, err := forgetful.Mine(ctx, actor, message)
	return finds, model.OfferBuiltin(err)
}

// ModelStatus is who serves an actor now, and what the actor has spent this month.
type ModelStatus struct {
	Roles
	// Server is where the model runs. A remote user is not told.
	Server string
	// Withheld is true when there is a model, and the actor has no allowance left for it.
	Withheld bool
	Prices   billing.Prices
	Spending billing.Statement
}

// Status returns the actor's status.
func (m *Models) Status(ctx context.Context, actor access.Actor) (status ModelStatus, err error) {
	client := m.reader.Client
	if status.Spending, err = m.accounts.Statement(ctx, actor); err != nil || client == nil {
		return status, err
	}
	served, err := client.Serves(ctx, actor)
	if status.Prices, status.Withheld = client.Prices(), !served; served {
		status.Roles = m.Offered
	}
	if !actor.Remote {
		status.Server = client.Server()
	}
	return status, err
}
