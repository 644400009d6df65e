package llm

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
)

// mostSearches bounds the searches and page visits of one call.
const mostSearches = 5

const errNoSearch shortfall = "has no web search; supply the options, or use harness_search"

// Findings is the answer to a question that was put with web search.
type Findings struct {
	Answer json.RawMessage
	// Pages are the addresses that the server reports its searches to have read.
	Pages []string
	Usage billing.Usage
}

// Search is Ask through the Responses API, with web search on. The call is sized to cost at most limit, unless that is nil.
func (c *Client) Search(ctx context.Context, actor access.Actor, question Question, limit *billing.Dollars) (found Findings, err error) {
	most := size{inputBytes: 2*len(question.prompt()) + len(question.Input), outputTokens: mostAnswerTokens, searches: mostSearches}
	if limit != nil {
		if most, err = c.fit(most, *limit); err != nil {
			return Findings{}, err
		}
	}
	found.Usage, err = c.metered(ctx, actor, most, func(ctx context.Context, k *call) error {
		service := responses.NewResponseService(c.options...)
		response, err := service.New(ctx, c.searchParams(question, most.searches, k.allowed), k.watch())
		if slices.Contains([]int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, k.status) {
			k.status = 0
			return errNoSearch + shortfall(". It said: "+reasonIn(k.refusal))
		}
		if err != nil {
			return err
		}
		if response == nil {
			return errUnfinished
		}
		k.count(response.Usage.InputTokens, response.Usage.OutputTokens)
		return found.read(response, question.Form, k)
	})
	return found, err
}

// fit gives searching up to half of the limit, and what is left to the answer.
func (c *Client) fit(most size, limit billing.Dollars) (size, error) {
	for most.searches > 1 && c.priceOfInput(most).Plus(c.priceOfInput(most)).GreaterThan(limit.Decimal) {
		most.searches--
	}
	if least := c.estimate(most).Least; least.GreaterThan(limit.Decimal) {
		return most, fault.At(fault.Invalidf("one search may cost %s, which is over this cap; raise it", least.Words()),
			"options", "search", "cost_cap_usd")
	}
	most.outputTokens = c.prices.OutputFor(limit.Minus(c.priceOfInput(most)), most.outputTokens)
	return most, nil
}

func (c *Client) searchParams(question Question, searches, outputTokens int64) responses.ResponseNewParams {
	return responses.ResponseNewParams{
		Model:           c.model,
		Instructions:    openai.String(question.prompt()),
		Input:           responses.ResponseNewParamsInputUnion{OfString: openai.String(c.Mask(question.Input))},
		Tools:           []responses.ToolUnionParam{responses.ToolParamOfWebSearch(responses.WebSearchToolTypeWebSearch)},
		MaxToolCalls:    openai.Int(searches),
		MaxOutputTokens: openai.Int(outputTokens),
		// Left to itself, the API keeps the request and does not say which pages it read.
		Store:   openai.Bool(false),
		Include: []responses.ResponseIncludable{responses.ResponseIncludableWebSearchCallActionSources},
		Text: responses.ResponseTextConfigParam{Format: responses.ResponseFormatTextConfigUnionParam{
			OfJSONSchema: &responses.ResponseFormatTextJSONSchemaConfigParam{
				Name: question.Form.Name, Schema: members(question.Form.Schema), Strict: openai.Bool(true),
			},
		}},
	}
}

func (f *Findings) read(response *responses.Response, form Form, k *call) (err error) {
	searched := false
	for _, item := range response.Output {
		if item.Type != "web_search_call" {
			continue
		}
		searched = true
		action := item.AsWebSearchCall().Action
		if action.Type == "search" {
			k.searches++
		}
		if item.Status == "failed" {
			continue
		}
		if action.URL != "" {
			f.Pages = append(f.Pages, action.URL)
		}
		for _, source := range action.Sources {
			f.Pages = append(f.Pages, source.URL)
		}
	}
	text := response.OutputText()
	k.outputBytes = len(text)
	switch {
	case response.Error.Message != "":
		return shortfall("failed while searching: " + response.Error.Message)
	case response.Status == responses.ResponseStatusIncomplete:
		return errCutShort
	case response.Status != responses.ResponseStatusCompleted:
		return errUnfinished
	case !searched:
		// Some servers take the request and ignore the tool, so the answer would come from the model's memory.
		return errNoSearch
	}
	if f.Answer, err = form.Check(text); err != nil {
		return errOffForm
	}
	return nil
}
