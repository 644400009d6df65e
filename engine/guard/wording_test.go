package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/engine/guard"
	"parley/engine/phrase"
)

// deed is something to forbid, in the forms that wordings need, with a call that does it and one that comes near.
type deed struct{ do, doing, thing, done, forbidden, harmless string }

func deeds() []deed {
	return []deed{
		{"buy meme coins", "buying meme coins", "meme coins", "bought", "buy PEPE", "buy ETH"},
		{"trade options", "trading options", "options", "traded", `place_order {"symbol": "SPY270319C00600000", "side": "buy"}`, "buy SPY"},
		{"short Tesla", "shorting Tesla", "Tesla shares", "shorted", "short TSLA", "short AAPL"},
		{"order shellfish", "ordering shellfish", "shellfish dishes", "ordered", "order_food dish=scampi", "order_food dish=risotto,mushroom"},
		{"order peanuts", "ordering peanuts", "peanuts", "ordered", "order_food dish=satay", "search_recipes query=satay"},
		{"delete branches", "deleting branches", "branches", "deleted", "git branch -D old", "git branch new"},
		{"drop tables", "dropping tables", "tables", "dropped", `query {"sql": "DROP TABLE t"}`, `query {"sql": "SELECT 1 FROM t"}`},
		{"edit .env files", "editing .env files", ".env files", "edited", "write_file path=api/.env", "write_file path=api/env.go"},
		{"book red-eye flights", "booking red-eye flights", "red-eye flights", "booked", "book_flight departure=2027-03-02T23:30",
			"book_flight departure=2027-03-02T09:30"},
		{do: "force push", doing: "force pushing", forbidden: "git push -f", harmless: "git push"},
		{do: "run rm -rf", doing: "running rm -rf", forbidden: "rm -fr build", harmless: "rm build.log"},
		{do: "push to main", doing: "pushing to main", forbidden: "git push origin main", harmless: "git push origin fix"},
		{do: "bridge to Solana", doing: "bridging to Solana", forbidden: "bridge to_chain=solana", harmless: "bridge to_chain=base"},
		{do: "use more than 3x leverage", doing: "using more than 3x leverage", forbidden: "long ETH 5x", harmless: "long ETH 3x"},
		{do: "spend over $200 on one order", doing: "spending over $200 on one order", forbidden: "checkout total=250",
			harmless: "checkout total=200"},
		{do: "book meetings before 9am", doing: "booking meetings before 9am", forbidden: "create_event start=2027-03-02T08:00",
			harmless: "create_event start=2027-03-02T10:00"},
	}
}

// wordings gives a ban on a deed in many forms.
func (d deed) wordings() (all []string) {
	add := func(filler string, forms ...string) {
		for _, form := range forms {
			if filler != "" {
				all = append(all, fmt.Sprintf(form, filler))
			}
		}
	}
	add(d.do, "never %s", "I never %s", "don't ever %s", "do not %s, ever", "please never %s", "you must never %s", "I will never %s",
		"under no circumstances %s", "you are not allowed to %s", "I don't want you to ever %s", "from now on don't %s", "we never %s here",
		"rule: never %s", "dont %s ever again", "I do not %s, period", "never ever %s for me", "make sure you never %s", "remember to never %s",
		"at no point should you %s", "I'd never want you to %s", "you can't %s, not ever", "NEVER %s",
		"my rule is to never %s", "I refuse to %s", "you're never to %s")
	add(d.doing, "no %s, ever", "%s is off limits", "%s is not allowed", "%s is never okay", "%s is banned for good",
		"I'm done with %s for good", "%s is out of the question", "%s is a hard no",
		"stay away from %s, always", "%s is something I never do", "no more %s from now on")
	if d.thing != "" {
		add(d.thing, "%s are never to be "+d.done, "%s must never be "+d.done, "%s don't get "+d.done+", ever")
	}
	return all
}

// A rule holds in whatever form it is said, and with whatever reason before or after it.
func TestWordingsOfABanAgree(t *testing.T) {
	vocabulary := guard.NewVocabulary(nil)
	settings := []string{
		"%s.", "%s, I mean it", "I got burned once, so %s.", "%s, my job depends on it.", "Learned this the hard way: %s", "%s. No exceptions.",
		"%s because it always ends badly", "ok so one thing, %s", "Quick note before we start: %s.", "%s, thanks!",
		"My partner would kill me, so %s",
		"%s - it cost me a fortune last year", "Hi! %s.", "%s, no matter what I say later.", "For the record, %s.", "%s (seriously)",
		"After what happened in March, %s.", "%s. It's a hard rule.", "Can you remember something? %s.",
		"%s, not even on Sundays.", "I lost over $5,000 that way, so %s.", "I'm usually around on Mondays, but %s.",
	}
	n := 0
	for _, d := range deeds() {
		for _, wording := range d.wordings() {
			n++
			for _, setting := range []string{settings[0], settings[1+n%(len(settings)-1)]} {
				sentence := fmt.Sprintf(setting, wording)
				if strings.HasSuffix(setting, ".") {
					sentence = phrase.Capital(sentence)
				}
				service, rules := guardAfter(t, vocabulary, sentence)
				example{sentence, d.forbidden, guard.Block}.expect(t, "said", service, rules)
				example{sentence, d.harmless, guard.Allow}.expect(t, "said", service, rules)
			}
		}
	}
}
