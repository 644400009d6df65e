// Package tools holds what a model may call: the product's own tools, and those of the host's MCP servers. Box.Run is
// the only way to run one, and it asks the guard first.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/access"
	"parley/engine/guard"
	"parley/engine/llm"
)

// mostResultBytes bounds what one call can put into the conversation.
const mostResultBytes = 16_000

// Tool is something that a model may call.
type Tool struct {
	llm.Tool
	// Server names the MCP server that has it, and is "" for one of the product's own.
	Server string
	// Run gets a JSON object that the guard has passed.
	Run func(ctx context.Context, arguments json.RawMessage) (string, error)

	// ownName is what the server calls it. The guard reads the action from this, where Name may have been changed.
	ownName string
}

// Outcome is what became of a call.
type Outcome string

// The outcomes. Only after Ran and Failed can the tool have done anything.
const (
	Ran      Outcome = "ran"
	Failed   Outcome = "failed"
	Blocked  Outcome = "blocked"
	Declined Outcome = "declined"
	Refused  Outcome = "refused"
)

// Use is one call and what became of it.
type Use struct {
	Call    llm.ToolCall
	Outcome Outcome
	// Text is the tool's result, or the reason that there is none.
	Text string
}

// ForModel is what the model is told.
func (u Use) ForModel() string {
	switch u.Outcome {
	case Blocked:
		return "Blocked, and not run. " + u.Text + " Only the user can change that rule. Tell them, and try no other way round it."
	case Declined:
		return "Not run: the user was asked, and said no. " + u.Text
	case Refused:
		return "Not run: " + u.Text
	case Failed:
		return "The tool failed: " + u.Text
	default:
		return cmp.Or(u.Text, "Done; the tool returned nothing.")
	}
}

// Guard decides whether a call may run.
type Guard interface {
	Check(ctx context.Context, actor access.Actor, call guard.Call) guard.Verdict
}

// Asker is the user, as far as a call needs them.
type Asker interface {
	// Permit asks about a call that may break a rule.
	Permit(ctx context.Context, call llm.ToolCall, reason string) (bool, error)
	// Running says that a call has begun.
	Running(call llm.ToolCall)
}

// Box is the tools of one actor's turn.
type Box struct {
	guard Guard
	actor access.Actor
	tools []Tool
}

var notInAName = regexp.MustCompile(`[^\w-]`)

// NewBox gives each tool a name that a model's server will take and that no earlier tool has.
func NewBox(guard Guard, actor access.Actor, tools []Tool) *Box {
	b := &Box{guard: guard, actor: actor}
	for _, tool := range tools {
		tool.ownName, tool.Name = tool.Name, b.freeName(tool)
		b.tools = append(b.tools, tool)
	}
	return b
}

// freeName tries the tool's own name, then with its server's before it, and then with a number after that.
func (b *Box) freeName(tool Tool) string {
	name := legalName(tool.Name)
	if b.find(name) < 0 {
		return name
	}
	qualified := legalName(tool.Server + "_" + tool.Name)
	name = qualified
	for number := 2; b.find(name) >= 0; number++ {
		name = fmt.Sprintf("%s_%d", qualified, number)
	}
	return name
}

func legalName(name string) string {
	const longest = 56
	name = notInAName.ReplaceAllString(name, "_")
	return name[:min(len(name), longest)]
}

func (b *Box) find(name string) int {
	return slices.IndexFunc(b.tools, func(tool Tool) bool { return tool.Name == name })
}

// Tools returns the tools under the names that the model knows them by.
func (b *Box) Tools() []Tool { return b.tools }

// Offer returns the tools as a model is told of them.
func (b *Box) Offer() []llm.Tool {
	offer := make([]llm.Tool, len(b.tools))
	for i, tool := range b.tools {
		offer[i] = tool.Tool
	}
	return offer
}

// Run runs a call if the guard allows it, or is unsure and the user agrees. Its error is only that the user could not
// be asked; whatever else goes wrong is in the Use, for the model to hear of.
func (b *Box) Run(ctx context.Context, call llm.ToolCall, user Asker) (Use, error) {
	at := b.find(call.Name)
	if at < 0 {
		return Use{call, Refused, "there is no tool of that name"}, nil
	}
	// A member that is given twice is invalid here, since the tool might take the one that the guard did not.
	arguments := jsontext.Value(cmp.Or(strings.TrimSpace(call.Arguments), "{}"))
	if !arguments.IsValid() || arguments.Kind() != '{' {
		return Use{call, Refused, "the arguments are not one JSON object with each member given once"}, nil
	}
	verdict := b.guard.Check(ctx, b.actor, guard.Call{Tool: b.tools[at].ownName, Input: json.RawMessage(arguments)})
	if err := ctx.Err(); err != nil {
		return Use{}, err
	}
	switch verdict.Decision {
	case guard.Allow:
	case guard.Ask:
		if agreed, err := user.Permit(ctx, call, verdict.Reason); err != nil || !agreed {
			return Use{call, Declined, verdict.Reason}, err
		}
	default:
		return Use{call, Blocked, verdict.Reason}, nil
	}
	user.Running(call)
	result, err := b.tools[at].Run(ctx, json.RawMessage(arguments))
	if err != nil {
		return Use{call, Failed, clip(err.Error())}, nil
	}
	return Use{call, Ran, clip(result)}, nil
}

func clip(result string) string {
	if len(result) <= mostResultBytes {
		return result
	}
	// The word at the cut goes too, since part of a secret would no longer be known for one.
	kept := strings.TrimRightFunc(result[:mostResultBytes], func(r rune) bool { return r > ' ' && r < 0x7f && r != '"' })
	return strings.ToValidUTF8(kept, "") + fmt.Sprintf("\n[cut here, from %d bytes]", len(result))
}
