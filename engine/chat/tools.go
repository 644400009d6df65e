package chat

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/read/corpus"
	"parley/engine/read/model"
	"parley/engine/tools"
	"parley/engine/wire"
)

// Tools lists what a model would be offered in the actor's turn, and why any MCP server is not working.
func (s *Service) Tools(ctx context.Context, actor access.Actor) ([]tools.Tool, []error) {
	box, failures := (&turn{Service: s, actor: actor}).box(ctx, true)
	return box.Tools(), failures
}

// box puts the product's own tools first, so that no server can take one of their names.
func (t *turn) box(ctx context.Context, retry bool) (*tools.Box, []error) {
	served, failures := t.config.Servers.Tools(ctx, t.actor, retry)
	own := []tools.Tool{
		builtin("search_memories", "Search what the user has approved about themselves.",
			llm.FormOf[memorySearch](""), t.searchMemories),
		builtin("propose_preference", "Propose a lasting preference that the user stated in their latest message. "+
			"It has no effect until the user approves it.", model.ClaimForm(), t.propose),
		builtin("run_decision", "Find which options every side can accept, and which of those nothing beats. "+
			"Report its verdicts as they are.", llm.FormOf[decisionRun](""), t.runDecision),
	}
	return tools.NewBox(t.config.Guard, t.actor, append(own, served...)), failures
}

func builtin[Arguments any](name, description string, form llm.Form, run func(context.Context, Arguments) (string, error)) tools.Tool {
	return tools.Tool{
		Tool: llm.Tool{Name: name, Description: description, Schema: form.Schema},
		Run: func(ctx context.Context, given json.RawMessage) (string, error) {
			var arguments Arguments
			if err := wire.Unmarshal(given, &arguments); err != nil {
				return "", err
			}
			return run(ctx, arguments)
		},
	}
}

type memorySearch struct {
	Query string `json:"query" jsonschema:"a few words on the topic"`
}

func (t *turn) searchMemories(ctx context.Context, search memorySearch) (string, error) {
	answer, err := t.Answer(ctx, t.actor, search.Query)
	if len(answer.Rows) == 0 {
		return "Nothing that the user has approved bears on that.", err
	}
	statements := make([]string, len(answer.Rows))
	for i, row := range answer.Rows {
		statements[i] = row.Statement
	}
	return strings.Join(statements, "\n"), err
}

func (t *turn) propose(ctx context.Context, claim model.Claim) (string, error) {
	found, err := claim.Check(t.config.Builtin, minable(t.message))
	if err != nil {
		return "", err
	}
	outcome, err := t.config.Prefs.Propose(ctx, t.actor, found)
	if fault.Is(err, fault.Conflict) {
		return "Nothing new: " + err.Error() + ".", nil
	}
	if err != nil {
		return "", err
	}
	t.proposed = append(t.proposed, outcome)
	return "Proposed. It has no effect unless the user approves it.", nil
}

type decisionRun struct {
	Context string   `json:"context" jsonschema:"what is being decided"`
	Options []string `json:"options" jsonschema:"each option with its facts, as in: Lotus: thai, $28, 12 min walk"`
	Sides   []struct {
		Name  string `json:"name"`
		Words string `json:"words" jsonschema:"their limits and preferences, in their own words"`
	} `json:"sides"`
	Pick []string `json:"pick,omitempty" jsonschema:"how to choose among what is left, such as cheapest; only if the user said"`
}

func (t *turn) runDecision(ctx context.Context, run decisionRun) (string, error) {
	listed, err := corpus.Read(strings.Join(run.Options, "\n"), nil, corpus.Settings{NewColumns: true, Typed: true})
	if err != nil {
		return "", err
	}
	request := decide.Request{Context: run.Context, Typed: decide.Typed{Table: listed.Table, Warnings: listed.Diagnostics, Picks: run.Pick}}
	for _, side := range run.Sides {
		request.Say(side.Name, side.Words)
	}
	decision, err := t.config.Decisions.Decide(ctx, t.actor, &request, decide.Run{})
	if err != nil {
		return "", err
	}
	explanation := decision.View().Explanation()
	details, err := json.Marshal(explanation.Options)
	lines := []string{explanation.Summary, fmt.Sprintf("Options: %s", details)}
	for _, note := range decision.Notes() {
		lines = append(lines, "Note: "+note.Message)
	}
	for _, question := range explanation.Questions {
		lines = append(lines, "Worth asking: "+question)
	}
	return strings.Join(lines, "\n"), err
}
