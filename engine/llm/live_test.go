package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"parley/engine/llm"
)

// liveRig talks to a real server, and only when PARLEY_TEST_BASE_URL names one. It proves the protocol, and asks nothing
// of the model's sense.
func liveRig(t *testing.T) *rig {
	address := os.Getenv("PARLEY_TEST_BASE_URL")
	if address == "" {
		t.Skip("set PARLEY_TEST_BASE_URL, and PARLEY_TEST_MODEL if the server needs it, to run against a real server")
	}
	return newRig(t, func(c *llm.Config) {
		*c = llm.Config{BaseURL: address, Model: os.Getenv("PARLEY_TEST_MODEL"), APIKey: os.Getenv("PARLEY_TEST_API_KEY")}
	})
}

func TestLiveStreamAndUsage(t *testing.T) {
	r := liveRig(t)
	var parts []string
	reply, err := r.Chat(t.Context(), host, []llm.Message{{Role: llm.User, Text: "What is the capital of France? Answer in one sentence."}},
		nil, func(part string) { parts = append(parts, part) })
	t.Logf("%q in %d parts, taking %+v", reply.Text, len(parts), reply.Usage)
	if err != nil || len(parts) < 2 || strings.Join(parts, "") != reply.Text {
		t.Fatal(err)
	}
	u := reply.Usage
	if !u.TokensAvailable || u.OutputTokens == 0 || !sameDollars(u.Dollars, r.Prices().Of(u.InputTokens, u.OutputTokens, 0)) {
		t.Error("the usage is wrong")
	}
}

func TestLiveCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	parts := 0
	story := []llm.Message{{Role: llm.User, Text: "Tell a long story about a lighthouse."}}
	reply, err := liveRig(t).Chat(ctx, host, story, nil, func(string) {
		if parts++; parts == 5 {
			cancel()
		}
	})
	t.Logf("kept %q", reply.Text)
	if !errors.Is(err, context.Canceled) || parts != 5 || reply.Text == "" || reply.Usage.Calls != 1 {
		t.Errorf("got %d parts, %+v and %v", parts, reply.Usage, err)
	}
}

func TestLiveSchema(t *testing.T) {
	type door struct {
		Colour colour `json:"colour"`
		Open   bool   `json:"open"`
	}
	answer, usage, err := liveRig(t).Ask(t.Context(), host, llm.Question{
		Instructions: "Describe the user's door.", Input: "My door is red, and it is open.",
		Form: llm.FormOf[door]("door", llm.OneOf[colour]("red", "blue")),
	})
	t.Logf("%s, taking %+v", answer, usage)
	var got door
	if err != nil || json.Unmarshal(answer, &got) != nil || got.Colour != "red" && got.Colour != "blue" || !usage.TokensAvailable {
		t.Error("the answer is wrong:", err)
	}
}
