// Package llm speaks to any OpenAI-compatible server, and is the only package that does. Every call has a deadline, is
// paid for from the actor's account, and has its secrets masked on the way out. Whatever goes wrong at the server is a
// fault.Unavailable that gives the server's own reason.
package llm

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/secret"
)

// What holds unless the host says otherwise.
const (
	DefaultBaseURL = "https://api.openai.com/v1"
	DefaultModel   = "gpt-5-mini"
	DefaultTimeout = 3 * time.Minute
)

// shortestKey tells a key from the stand-in that a local server is given, such as "ollama", which is an ordinary word.
const shortestKey = 8

// Config names a server and a model.
type Config struct {
	BaseURL, APIKey, Model string
	// Timeout bounds one call, with its retries and the whole of its stream.
	Timeout time.Duration
	// Prices is nil for billing.DefaultPrices.
	Prices *billing.Prices
}

// Given reports whether the config selects a server. A model's name alone does not.
func (c Config) Given() bool { return c.APIKey != "" || c.BaseURL != "" }

// Client calls one model. It is safe for concurrent use.
type Client struct {
	model, key string
	server     *url.URL
	timeout    time.Duration
	prices     billing.Prices
	accounts   *billing.Accounts

	// Each call makes the one service that it needs from the options. openai.NewClient would read OPENAI_* for itself,
	// and a service kept in a field would have all of its methods linked.
	options []option.RequestOption
	http    *http.Client
}

// New returns a client. It connects to nothing until it is called.
func New(config Config, accounts *billing.Accounts) (*Client, error) {
	server, err := url.Parse(cmp.Or(config.BaseURL, DefaultBaseURL))
	if err != nil || server.Host == "" || server.Scheme != "http" && server.Scheme != "https" || server.User != nil {
		return nil, fault.Invalidf("OPENAI_BASE_URL (base_url) must be an http or https address with no password in it, " +
			"such as http://localhost:11434/v1")
	}
	c := &Client{
		model: cmp.Or(config.Model, DefaultModel), key: strings.TrimSpace(config.APIKey), server: server,
		timeout: cmp.Or(config.Timeout, DefaultTimeout), prices: billing.DefaultPrices(), accounts: accounts,
		http: &http.Client{
			Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute},
			// A redirect would carry the user's words to a server that the host did not name.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	if config.Prices != nil {
		c.prices = *config.Prices
	}
	c.options = []option.RequestOption{option.WithBaseURL(server.String()), option.WithHTTPClient(c.http), option.WithAPIKey(c.key)}
	return c, nil
}

// Model is the model's name.
func (c *Client) Model() string { return c.model }

// Server is the host that the calls go to.
func (c *Client) Server() string { return c.server.Host }

// Prices is what the calls are billed at.
func (c *Client) Prices() billing.Prices { return c.prices }

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Mask hides the client's own key, whatever its shape, and anything else that looks like a secret.
func (c *Client) Mask(text string) string {
	if len(c.key) >= shortestKey {
		text = strings.ReplaceAll(text, c.key, secret.Mask)
	}
	return secret.Redact(text)
}

var reasoningName = regexp.MustCompile(`(^|/)(gpt-[5-9]|o[1-9])`)

// tune sets the limit on output in the one spelling that the server heeds: OpenAI's reasoning models refuse max_tokens
// and any temperature, and Ollama ignores max_completion_tokens.
func (c *Client) tune(params *openai.ChatCompletionNewParams, outputTokens int64, steady bool) {
	if reasoningName.MatchString(c.model) || c.server.Hostname() == "api.openai.com" {
		params.MaxCompletionTokens = openai.Int(outputTokens)
		return
	}
	params.MaxTokens = openai.Int(outputTokens)
	if steady {
		params.Temperature = openai.Float(0)
	}
}
