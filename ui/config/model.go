package config

import (
	"cmp"
	"time"

	"parley/engine"
	"parley/engine/billing"
	"parley/engine/chat"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/tools"
)

// mostTimeout is a day, in seconds.
const mostTimeout = 24 * 60 * 60

// Selection is the settings of the model that the environment and flags can also give. An empty one is not set.
type Selection struct {
	APIKey  string `toml:"api_key"`
	BaseURL string `toml:"base_url"`
	Model   string `toml:"model"`
	Reader  string `toml:"reader"`
}

// Override takes each setting that other has.
func (s *Selection) Override(other Selection) {
	*s = Selection{
		APIKey: cmp.Or(other.APIKey, s.APIKey), BaseURL: cmp.Or(other.BaseURL, s.BaseURL),
		Model: cmp.Or(other.Model, s.Model), Reader: cmp.Or(other.Reader, s.Reader),
	}
}

// Models is every setting of the model and its tools.
type Models struct {
	Selection
	TimeoutSeconds float64 `toml:"timeout_seconds"`
	HistoryBytes   int     `toml:"history_bytes"`
	Prices         struct {
		Input  price `toml:"input_per_million"`
		Output price `toml:"output_per_million"`
		Search price `toml:"per_search"`
	} `toml:"prices"`
	Servers map[string]tools.Command `toml:"mcp"`
}

// price is read from the digits as they were written, and so is exact.
type price struct{ amount billing.Dollars }

func (p *price) UnmarshalText(text []byte) (err error) {
	p.amount, err = billing.ParseDollars(string(text))
	return err
}

func defaultModels() Models {
	models := Models{TimeoutSeconds: llm.DefaultTimeout.Seconds(), HistoryBytes: chat.DefaultHistoryBytes}
	prices := billing.DefaultPrices()
	models.Prices.Input, models.Prices.Output, models.Prices.Search = price{prices.Input}, price{prices.Output}, price{prices.Search}
	return models
}

func (m Models) check() error {
	if inRange := m.TimeoutSeconds >= 0.001 && m.TimeoutSeconds <= mostTimeout; !inRange {
		return fault.Invalidf("timeout_seconds must be above 0 and at most %d, such as 180", mostTimeout)
	}
	if m.HistoryBytes < 1 {
		return fault.Invalidf("history_bytes must be above 0, such as %d", chat.DefaultHistoryBytes)
	}
	for name, server := range m.Servers {
		if server.Command == "" {
			return fault.Invalidf("the MCP server %q has no command; give it one under [mcp.%s]", name, name)
		}
	}
	return nil
}

func (m Models) engine() engine.ModelConfig {
	return engine.ModelConfig{
		Config: llm.Config{
			BaseURL: m.BaseURL, APIKey: m.APIKey, Model: m.Model, Timeout: time.Duration(m.TimeoutSeconds * float64(time.Second)),
			Prices: &billing.Prices{Input: m.Prices.Input.amount, Output: m.Prices.Output.amount, Search: m.Prices.Search.amount},
		},
		Reader: engine.ReaderChoice(m.Reader), HistoryBytes: m.HistoryBytes, Servers: m.Servers,
	}
}
