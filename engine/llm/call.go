package llm

import (
	"cmp"
	"context"
	"errors"
	"time"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
)

const (
	// fewestOutputTokens is the least that a call is worth making for.
	fewestOutputTokens = 256
	// framingTokens allows for what a server's template puts around a request.
	framingTokens = 500
	// searchTokens allows for the pages that one search puts into the model's input.
	searchTokens = 10_000
	// smallestInputBytes is about the size of the shortest request that the product makes.
	smallestInputBytes = 4_000
	// bytesPerToken prices a call whose tokens the server did not count.
	bytesPerToken = 4
	// settleWithin is how long after its deadline a call's hold lapses, if the process died before settling it.
	settleWithin = time.Minute
)

// Serves reports whether the actor is to get the model. A remote user does only while their allowance lasts.
func (c *Client) Serves(ctx context.Context, actor access.Actor) (bool, error) {
	withheld, err := c.accounts.Withheld(ctx, actor, c.estimate(size{inputBytes: smallestInputBytes}).Least)
	return err == nil && !withheld, err
}

// size is the most that a call can take. No token is shorter than a byte.
type size struct {
	inputBytes             int
	outputTokens, searches int64
}

func (c *Client) priceOfInput(s size) billing.Dollars {
	return c.prices.Of(int64(s.inputBytes)+framingTokens+s.searches*searchTokens, 0, s.searches)
}

func (c *Client) estimate(s size) billing.Estimate {
	input := c.priceOfInput(s)
	return billing.Estimate{Least: input.Plus(c.prices.Of(0, fewestOutputTokens, 0)), Most: input.Plus(c.prices.Of(0, s.outputTokens, 0))}
}

// call is one request to the server, and what has been seen of its answer.
type call struct {
	// allowed is how many tokens of output the account can pay for.
	allowed int64
	// status and refusal are the status of the last response, and its body if that was an error.
	status  int
	refusal []byte

	// counted is false until the server gives inputTokens and outputTokens.
	counted                             bool
	inputTokens, outputTokens, searches int64
	outputBytes                         int
}

// count keeps the latest count, since vLLM sends a running total with every chunk.
func (k *call) count(inputTokens, outputTokens int64) {
	if inputTokens > 0 && outputTokens >= 0 {
		k.counted, k.inputTokens, k.outputTokens = true, inputTokens, outputTokens
	}
}

// metered runs a request under the deadline, between reserving its price and settling it.
func (c *Client) metered(ctx context.Context, actor access.Actor, s size, send func(context.Context, *call) error) (billing.Usage, error) {
	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	hold, err := c.accounts.Reserve(bounded, actor, c.estimate(s), c.timeout+settleWithin)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fault.New(fault.OverCap, "what is left under this month's cap is set aside for other calls; try again in a few minutes")
	}
	if err != nil {
		return billing.Usage{}, err
	}
	k := &call{allowed: c.prices.OutputFor(hold.Amount.Minus(c.priceOfInput(s)), s.outputTokens)}
	err = send(bounded, k)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		err = ctx.Err()
	case bounded.Err() != nil:
		err = c.unavailable("did not finish within %v (timeout_seconds)", c.timeout)
	case errors.Is(err, errCutShort) && k.allowed < s.outputTokens:
		err = fault.New(fault.OverCap, "the model's answer would cost more than is left under this month's cap; ask the host to raise it")
	default:
		err = c.explain(k, err)
	}
	// A server goes on working, and charging, for a caller who has stopped waiting.
	abandoned := k.status == 0 && bounded.Err() != nil
	usage := c.usage(k, s, abandoned)
	return usage, cmp.Or(err, c.accounts.Settle(ctx, hold, usage))
}

// usage charges for every call that the server took on. Where it gave no count, the price is reckoned from the bytes,
// so that a cap binds all the same.
func (c *Client) usage(k *call, s size, abandoned bool) billing.Usage {
	switch {
	case k.counted:
		price := c.prices.Of(k.inputTokens, k.outputTokens, k.searches)
		return billing.Usage{Calls: 1, InputTokens: k.inputTokens, OutputTokens: k.outputTokens, TokensAvailable: true, Dollars: price}
	case k.status/100 == 2 || abandoned:
		output := min(int64(k.outputBytes/bytesPerToken), k.allowed)
		return billing.Usage{Calls: 1, Dollars: c.prices.Of(int64(s.inputBytes/bytesPerToken), output, k.searches)}
	}
	return billing.Usage{}
}
