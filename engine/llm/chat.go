package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"parley/engine/access"
	"parley/engine/billing"
)

// mostReplyTokens bounds a reply, with whatever reasoning comes before it.
const mostReplyTokens = 8192

// Role says who a message is from.
type Role string

// The roles.
const (
	System     Role = "system"
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Message is one item of a conversation.
type Message struct {
	Role Role
	Text string
	// Calls are those that an Assistant message made, and CallID is the one that a ToolResult answers.
	Calls  []ToolCall
	CallID string
}

// Tool is a function that the model may ask for.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of its arguments.
	Schema json.RawMessage
}

// ToolCall is a request of the model's. Nothing about it has been checked: Arguments need not even be JSON.
type ToolCall struct{ ID, Name, Arguments string }

// Reply is what the model said.
type Reply struct {
	Text  string
	Calls []ToolCall
	Usage billing.Usage
}

// Chat streams a reply, giving each part of its text to onText as it comes. With an error, the Reply holds the text
// that came before it, and no calls.
func (c *Client) Chat(ctx context.Context, actor access.Actor, messages []Message, tools []Tool, onText func(string)) (Reply, error) {
	params, bytes := c.params(messages)
	params.StreamOptions.IncludeUsage = openai.Bool(true)
	for _, tool := range tools {
		bytes += len(tool.Name) + len(tool.Description) + len(tool.Schema)
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: members(tool.Schema),
		}))
	}
	var got streamed
	usage, err := c.metered(ctx, actor, size{inputBytes: bytes, outputTokens: mostReplyTokens}, func(ctx context.Context, k *call) error {
		c.tune(&params, k.allowed, false)
		completions := openai.NewChatCompletionService(c.options...)
		stream := completions.NewStreaming(ctx, params, k.watch())
		defer stream.Close()
		for ctx.Err() == nil && stream.Next() {
			chunk := stream.Current()
			k.count(chunk.Usage.PromptTokens, chunk.Usage.CompletionTokens)
			for _, choice := range chunk.Choices {
				k.outputBytes += got.add(choice)
				if choice.Delta.Content != "" {
					onText(choice.Delta.Content)
				}
			}
		}
		return cmp.Or(ctx.Err(), stream.Err(), finished(got.finish, got.refusal, strings.TrimSpace(got.text.String()) == "" && got.calls == nil))
	})
	reply := Reply{Text: got.text.String(), Usage: usage}
	if err == nil {
		reply.Calls = got.toolCalls(len(messages))
	}
	return reply, err
}

// finished returns what is wrong with an answer that the library took for a success.
func finished(reason, refusal string, empty bool) error {
	switch {
	case refusal != "" || reason == "content_filter":
		return declined(refusal)
	case reason == "":
		return errUnfinished
	case reason == "length":
		return errCutShort
	case empty:
		return errEmpty
	}
	return nil
}

func (c *Client) params(messages []Message) (params openai.ChatCompletionNewParams, bytes int) {
	const roleBytes = 16
	params.Model = c.model
	for _, message := range messages {
		text := c.Mask(message.Text)
		bytes += roleBytes + len(text)
		var param openai.ChatCompletionMessageParamUnion
		switch message.Role {
		case System:
			param = openai.SystemMessage(text)
		case User:
			param = openai.UserMessage(text)
		case ToolResult:
			param = openai.ToolMessage(text, message.CallID)
		case Assistant:
			param = openai.AssistantMessage(text)
			for _, made := range message.Calls {
				bytes += roleBytes + len(made.ID) + len(made.Name) + len(made.Arguments)
				param.OfAssistant.ToolCalls = append(param.OfAssistant.ToolCalls, made.param())
			}
		}
		params.Messages = append(params.Messages, param)
	}
	return params, bytes
}

// param leaves out arguments that are not JSON, for which a server would refuse the whole conversation.
func (t ToolCall) param() openai.ChatCompletionMessageToolCallUnionParam {
	if !json.Valid([]byte(t.Arguments)) {
		t.Arguments = "{}"
	}
	return openai.ChatCompletionMessageToolCallUnionParam{OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
		ID: t.ID, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: t.Name, Arguments: t.Arguments},
	}}
}

// members gives a schema the map type that the library asks for, and keeps the order of everything inside it.
func members(schema json.RawMessage) map[string]any {
	var raw map[string]json.RawMessage
	_ = json.Unmarshal(schema, &raw) // what is not an object has no members
	object := make(map[string]any, len(raw))
	for name, value := range raw {
		object[name] = value
	}
	return object
}

// streamed gathers the chunks of a reply. The library's own accumulator drops a chunk whose id has changed, and merges
// two calls that share an index.
type streamed struct {
	text            strings.Builder
	refusal, finish string
	calls           []*streamedCall
}

type streamedCall struct {
	index     int64
	id, name  string
	arguments strings.Builder
}

// add returns how many bytes the chunk brought.
func (s *streamed) add(choice openai.ChatCompletionChunkChoice) (bytes int) {
	s.text.WriteString(choice.Delta.Content)
	s.refusal, s.finish = s.refusal+choice.Delta.Refusal, cmp.Or(choice.FinishReason, s.finish)
	for _, part := range choice.Delta.ToolCalls {
		made := s.callOf(part)
		made.name = cmp.Or(made.name, part.Function.Name)
		made.arguments.WriteString(part.Function.Arguments)
		bytes += len(part.Function.Arguments)
	}
	return bytes + len(choice.Delta.Content)
}

// callOf returns the call that a part goes on with. Ollama gives every call the index 0, so a new id starts a new one.
func (s *streamed) callOf(part openai.ChatCompletionChunkChoiceDeltaToolCall) *streamedCall {
	for _, made := range slices.Backward(s.calls) {
		if made.index == part.Index && (part.ID == "" || part.ID == made.id) {
			return made
		}
	}
	made := &streamedCall{index: part.Index, id: part.ID}
	s.calls = append(s.calls, made)
	return made
}

// toolCalls gives a call that came without an id one that no other in the conversation has.
func (s *streamed) toolCalls(place int) (calls []ToolCall) {
	for i, made := range s.calls {
		id := cmp.Or(made.id, fmt.Sprintf("call_%d_%d", place, i))
		calls = append(calls, ToolCall{ID: id, Name: made.name, Arguments: made.arguments.String()})
	}
	return calls
}
