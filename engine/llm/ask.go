package llm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"parley/engine/access"
	"parley/engine/billing"
)

// mostAnswerTokens bounds the answer to a Question, with whatever reasoning comes before it.
const mostAnswerTokens = 16_384

// errOffForm does not say how, since the validator's message quotes the answer, and so a side's words.
const errOffForm shortfall = "sent an answer that is not JSON of the shape that was asked for"

// Question asks for an answer in a form.
type Question struct {
	Instructions, Input string
	Form                Form
}

// prompt spells the schema out, since a compatible server may not show it to the model.
func (q Question) prompt() string {
	return q.Instructions + "\n\nAnswer with one JSON object that follows this schema:\n" + string(q.Form.Schema)
}

// Hash is shared by exactly the questions that would be put to the same model in the same words.
func (c *Client) Hash(question Question) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", c.server, c.model, question.prompt(), question.Input))
	return hex.EncodeToString(sum[:])
}

// Ask returns an answer that has the shape of the question's form.
func (c *Client) Ask(ctx context.Context, actor access.Actor, question Question) (answer json.RawMessage, _ billing.Usage, _ error) {
	params, bytes := c.params([]Message{{Role: System, Text: question.prompt()}, {Role: User, Text: question.Input}})
	params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
		Name: question.Form.Name, Schema: question.Form.Schema, Strict: openai.Bool(true),
	}}
	most := size{inputBytes: bytes + len(question.Form.Schema), outputTokens: answerTokens(question)}
	usage, err := c.metered(ctx, actor, most, func(ctx context.Context, k *call) error {
		c.tune(&params, k.allowed, true)
		completions := openai.NewChatCompletionService(c.options...)
		completion, err := completions.New(ctx, params, k.watch())
		if err != nil {
			return err
		}
		if completion == nil || len(completion.Choices) == 0 {
			return errUnfinished
		}
		choice := completion.Choices[0]
		k.count(completion.Usage.PromptTokens, completion.Usage.CompletionTokens)
		k.outputBytes = len(choice.Message.Content)
		if err := finished(choice.FinishReason, choice.Message.Refusal, choice.Message.Content == ""); err != nil {
			return err
		}
		if answer, err = question.Form.Check(choice.Message.Content); err != nil {
			return errOffForm
		}
		return nil
	})
	return answer, usage, err
}

// answerTokens grows with the input, so that a small model that repeats itself over a short message is stopped soon.
func answerTokens(question Question) int64 {
	const thinkingTokens, tokensPerByte = 4096, 2
	return min(thinkingTokens+tokensPerByte*int64(len(question.Input)), mostAnswerTokens)
}
