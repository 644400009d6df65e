package engine

import (
	"context"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/chat"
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

// newModels gives the reader its client, if the config names a server.
func newModels(config ModelConfig, reader model.Reader, accounts *billing.Accounts) (*Models, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	m := &Models{reader: reader, servers: tools.NewServers(config.Servers), accounts: accounts}
	if !config.Given() {
		return m, nil
	}
	client, err := llm.New(config.Config, accounts)
	if err != nil {
		return nil, err
	}
	m.reader.Client, m.Offered.Chats = client, client.Model()
	if config.Reads() {
		m.Offered.Reads = client.Model()
	}
	return m, nil
}

func (m *Models) close() {
	m.servers.Close()
	if m.reader.Client != nil {
		m.reader.Client.Close()
	}
}

func (m *Models) miner() chat.Miner {
	if m.Offered.Reads == "" {
		return nil
	}
	return m.reader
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
	status.Prices, status.Withheld = client.Prices(), !served
	if served {
		status.Roles = m.Offered
	}
	if !actor.Remote {
		status.Server = client.Server()
	}
	return status, err
}
