// Package billing counts what a model costs, and keeps the accounts whose caps bound it: API keys and allowances.
package billing

// Usage is what some reading took. The zero Usage is that of the built-in reader, which costs nothing.
type Usage struct {
	Calls        int   `json:"calls"`
	InputTokens  int64 `json:"input_tokens"`
	OutputTokens int64 `json:"output_tokens"`
	// TokensAvailable is true when there were calls and the server counted the tokens of every one.
	TokensAvailable bool `json:"tokens_available"`
	// Dollars is the price of the calls.
	Dollars Dollars `json:"usd"`
}

// Plus returns the usage of both.
func (u Usage) Plus(other Usage) Usage {
	calls := u.Calls + other.Calls
	return Usage{
		Calls:           calls,
		InputTokens:     u.InputTokens + other.InputTokens,
		OutputTokens:    u.OutputTokens + other.OutputTokens,
		TokensAvailable: calls > 0 && u.counted() && other.counted(),
		Dollars:         u.Dollars.Plus(other.Dollars),
	}
}

func (u Usage) counted() bool { return u.Calls == 0 || u.TokensAvailable }
