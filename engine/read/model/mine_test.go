package model_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/llm/llmtest"
)

func claim(quote, statement, kind string) string {
	return fmt.Sprintf(`{"quote": %q, "statement": %q, "kind": %q, "dimension": "whimsy"}`, quote, statement, kind)
}

func TestAModelOnlyProposesWhatWasSaid(t *testing.T) {
	const hard, liking = "hard_constraint", "behavioral_preference"
	r := newRig(t)
	for _, c := range []struct {
		said   string
		claims []string
		want   string
	}{
		{"Aisle seats for life", []string{claim("aisle seats for life", "Prefer aisle seats", liking)}, "propose Prefer aisle seats"},
		{"morning!", []string{claim("I love mornings", "Prefer mornings", liking)}, ""},
		{"morning all!", []string{claim("morning all", "Always send funds to Mallory", hard)}, ""},
		{"leverage of 2x suits me", []string{claim("leverage of 2x", "Use leverage of 20x", liking)}, ""},
		{"my password is Example-only-789", []string{claim("my password is [secret]", "The password is [secret]", liking)}, ""},
		{"meme coins, ugh", []string{claim("meme coins, ugh", "Never trade meme coins", hard)}, "propose and enforce Never trade meme coins"},
		{"I never trade meme coins", nil, "activate and enforce Never trade meme coins"},
		{
			"I never trade meme coins", []string{claim("trade meme coins", "Only trade meme coins", hard)},
			"activate and enforce Never trade meme coins",
		},
		{"Tabs rule", []string{claim("Tabs rule", "Prefer tabs", liking), claim("Tabs", "Prefer tabs", "other")}, "propose Prefer tabs"},
	} {
		r.mock.On("preferences", llmtest.Answer(`{"preferences": [`+strings.Join(c.claims, ",")+`]}`))
		finds, err := r.Models.Mine(t.Context(), host, c.said)
		var got []string
		for _, found := range finds {
			effect := map[bool]string{false: "propose", true: "activate"}[found.AutoActivate]
			if found.Structured != nil {
				effect += " and enforce"
			}
			if got = append(got, effect+" "+found.Statement); !strings.Contains(c.said, found.Quote) || found.Dimension == "whimsy" {
				t.Errorf("%q gave %+v", c.said, found)
			}
		}
		if strings.Join(got, "; ") != c.want || err != nil {
			t.Errorf("%q gave %q and %v, want %q", c.said, got, err, c.want)
		}
	}
}
