package repl_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/engine"
	"parley/engine/llm/llmtest"
	"parley/engine/session"
	"parley/repl"
	"parley/repl/repltest"
	"parley/store/storetest"
	"parley/ui/render"
)

var joinLine = regexp.MustCompile(`(?m)^/session join psc_\w+$`)

// convene has Mia put three lunches in her draft and start a session, and returns her with the lines to join by.
func convene(t *testing.T, f *storetest.Fixture, words string) (*repltest.User, []string) {
	mia := repltest.New(t, f.Engine, "mia")
	mia.Type("/options add Ramen: $18, 5 min walk; Tacos: $11, 15 min walk; Grill: $31, 2 min walk")
	return mia, joinLine.FindAllString(mia.Type("/session new "+words), -1)
}

func joining(t *testing.T, f *storetest.Fixture, name, line string) *repltest.User {
	user := repltest.New(t, f.Engine, name)
	user.Type(line, "You have joined")
	return user
}

func absent(t *testing.T, printed string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(printed, text) {
			t.Errorf("%q must not be in:\n%s", text, printed)
		}
	}
}

func TestAMediatorAndTwoSidesReachASignedOffResult(t *testing.T) {
	f := storetest.New(t)
	mia, lines := convene(t, f, "Lunch with Ana and Bo; Dee signs off for Bo within $3")
	if _, moved := mia.Events[0].(repl.Moved); !moved {
		t.Errorf("the first event is %T, and a later move would wipe the codes from the screen", mia.Events[0])
	}
	ana, bo, dee := joining(t, f, "ana", lines[0]), joining(t, f, "bo", lines[1]), joining(t, f, "dee", lines[2])
	mia.Type("/pick shortest walk")
	ana.Fail("/pick cheapest", "Only Mia")
	ana.Type("/side closer is better", "Waiting for Bo")
	ana.Fail("/side Bo at most $5", "Only Bo")
	ana.Fail("/fact Ramen price $1", "Only Mia can change")
	bo.Type("/side at most $19.50, cheaper is better", "waiting for sign-off", "Go with Ramen")
	absent(t, ana.Type("/decide", "waiting for sign-off"), "Ramen")
	dee.Type("/signoff", "$18 is $1.50 from the limit")
	dee.Fail("/signoff approve Tacos", "No request that waits")
	dee.Type("/signoff reject Ramen: too close", "Go with Tacos")
	absent(t, mia.Type("/as Bo", "doesn't fit you")+mia.Type("/record", "rejected"), "19.50", "too close")
	mia.Fail("/whatif without Bo", "every side's limits")

	mia.Type("/session next Tuesday", "Round 2", "Waiting for Ana and Bo")
	bo.Type("/session status", "the next has started", "/session open")
	bo.Fail("/side at most $5", "next round has started")
	bo.Fail("/session submit", "next round has started")
	bo.Type("/session open", "Tuesday")
	bo.Type("/session submit", "at most $19.50", "Waiting for Ana")
	mia.Type("/session close")
	mia.Fail("/record", "No session is open")
}

func TestADealIsSealedUntilEachSideConfirms(t *testing.T) {
	f := storetest.New(t)
	buyer := repltest.New(t, f.Engine, "buyer")
	buyer.Type("/options grid price $300-$500 by $25")
	buyer.Type("/side me at most $450, cheaper is better")
	seller := joining(t, f, "seller", joinLine.FindString(buyer.Type("/session new Bike deal with Seller", "sealed", "not submitted")))
	seller.Type("/side at least $350", "not submitted")
	seller.Agrees = false
	seller.Type("/session submit", "right at your limit", "Nothing was submitted")
	seller.Agrees = true
	seller.Type("/session submit higher price is better", "can't be changed", "Waiting for Buyer")
	seller.Fail("/side at least $400", "submitted once")
	buyer.Fail("/options add Probe: $340", "sealed")
	buyer.Type("/session submit", "Go with $400")
	absent(t, buyer.Type("/decide")+buyer.Type("/why $325", "Sealed"), "doesn't fit")
}

func TestAWrongCodeAnEndedSessionAndADeclinedSideEachSayWhy(t *testing.T) {
	f := storetest.New(t)
	mia, lines := convene(t, f, "with Ana, Bo (optional) and Cy; due in 1 hour")
	ana, bo := repltest.New(t, f.Engine, "ana"), repltest.New(t, f.Engine, "bo")
	ana.Fail("/session join psc_0123456789", "code is wrong")
	bo.Type(strings.Replace(lines[1], "join", "decline", 1)+" busy", "You declined")
	bo.Fail(lines[1], "You declined this session")
	mia.Type("/session invite", "Ana and Cy have not joined")
	ana.Type(joinLine.FindString(mia.Type("/session invite Ana")), "joined as Ana")
	ana.Type("/side at most $12")
	mia.Fail("/session decide", "waiting for Cy")
	f.World.Advance(time.Hour)
	mia.Type("/session decide", "without Cy", "Tacos")
	ana.Type("/session decline", "ends the session for everyone")
	repltest.New(t, f.Engine, "cy").Fail(lines[2], "has ended, because Ana declined")
}

func TestSidesCanBeInvitedLaterAndRelayed(t *testing.T) {
	f := storetest.New(t)
	mia, _ := convene(t, f, "Lunch; relay")
	mia.Type("/session invite Ana, Bo", "For Ana", "For Bo")
	mia.Type("/side Ana at most $20", "price at most $20")
	mia.Type("/side Bo closer is better", "Ramen is the best")
	mia.Type("/whatif Ana at most $40", "Grill")

	mia, lines := convene(t, f, "with Ana and Bo; open limits")
	joining(t, f, "ana", lines[0]).Type("/side at most $20")
	mia.Fail("/session invite Eve", "what Ana has already sent")
}

func TestALearnedPreferenceIsCitedByItsID(t *testing.T) {
	f := storetest.New(t)
	mia, lines := convene(t, f, "Lunch with Ana and Bo; open limits")
	mia.Type("/fact Ramen peanuts yes")
	ana := joining(t, f, "ana", lines[0])
	ana.Type("/preferences add Never order anything with peanuts, as I am allergic")
	ana.Type("/side me", "speak for you")
	absent(t, ana.Type("/side Ana", "pref_"), "allergic")
	absent(t, mia.Type("/side Ana", "not shown to you"), "peanuts")
}

func TestAGuestHasOnlyTheSession(t *testing.T) {
	f := storetest.New(t)
	_, lines := convene(t, f, "Lunch with Ana and Bo")
	pass, _, err := f.Sessions.Guest(t.Context(), strings.TrimPrefix(lines[0], "/session join "))
	if err != nil {
		t.Fatal(err)
	}
	guest := repltest.With(t, repl.Config{Engine: f.Engine, Actor: pass.Actor, Session: pass.SessionID, Guest: true})
	guest.Type("/side at most $20", "Waiting for Bo")
	guest.Type("I never eat tacos", "no chat")
	for _, line := range []string{
		"/preferences", "/session new", "/session close", lines[1], "/draft", "/demo", "/options search x", "/export a.md",
	} {
		guest.Fail(line, "is not a command")
	}
	absent(t, guest.Type("/help", "/side"), "/preferences")
}

func TestAnotherParticipantsTextIsOnlyText(t *testing.T) {
	f := storetest.New(t)
	const hostile = `\u001b]0;owned\u0007[x](javascript:1) <b>\n# Heading`
	created, err := f.Sessions.Create(t.Context(), repltest.New(t, f.Engine, "mia").Seat().Actor, fromJSON[session.Request](t, `{
		"context": "`+hostile+`", "relationship": "`+hostile+`", "initiator": {"label": "`+hostile+`"},
		"candidates": [{"label": "=1+`+hostile+`"}], "parties": [{"party_id": "`+"`a`"+`", "label": "`+hostile+`"}, {"party_id": "bo"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	bo := joining(t, f, "bo", created.Invitations["bo"].JoinLine)
	absent(t, bo.Type("/session status")+bo.Type("/session docs")+bo.Type("/options")+bo.Type("/session list"), "\x1b", "\a")
	docs, err := f.Sessions.Docs(t.Context(), session.Pass{Code: created.Codes["`a`"]})
	if err != nil {
		t.Fatal(err)
	}
	absent(t, render.SessionMarkdown(docs), "\x1b", "[x](", " <b>", "\n# ")
}

func TestAPickInASealedSessionReplacesTheDefaultAndStillEndsInOne(t *testing.T) {
	mia, _ := convene(t, storetest.New(t), "Lunch deal with Bo")
	mia.Type("/pick cheapest", "1. the lowest price\n2. a tie-break by id\n")
	mia.Type("/pick then shortest walk", "2. the shortest walk\n3. a tie-break by id\n")
	mia.Type("/pick none", "1. the most balanced between the sides\n2. a tie-break by id\n")
}

func TestAContractIsSignedByBothAndExported(t *testing.T) {
	f := storetest.New(t)
	mia, lines := convene(t, f, "Catering deal with Bo; Mia signs off for Mia; Bo signs off for Bo")
	bo := repltest.New(t, f.Engine, "bo")
	bo.Type(lines[0], "your limits are shown to nobody else")
	bo.Type("/session submit at most $19.50")
	mia.Type("/session submit closer is better", "try /signoff")
	absent(t, mia.Type("/signoff approve all", "Ramen: every result needs sign-off. Approve it?", "✓ Approved by Mia"), "try /signoff")
	if board, err := mia.Seat().Board(t.Context()); err != nil || board.Sides[0].Note != "you · submitted" {
		t.Errorf("having signed, Mia's side is %+v, with %v", board.Sides[0], err)
	}
	mia.Type("/record", "? Waiting for Bo")
	bo.Type("/signoff approve Ramen", "Go with Ramen")

	path := filepath.Join(t.TempDir(), "contract.md")
	mia.Type("/export "+path, "not for the other sides")
	exported := string(readFile(t, path))
	absent(t, exported, "19.50")
	if !strings.Contains(exported, "Every approver who was asked has approved") {
		t.Errorf("the export says nothing of sign-off:\n%s", exported)
	}
}

func TestASearchGoesInTheLedgerUnderWhoeverAskedForIt(t *testing.T) {
	mock := llmtest.New(t)
	finding := func(name string) http.HandlerFunc {
		return llmtest.Found(`{"options": [{"url": "https://lunch.example/", "name": "`+name+`", "facts": []}]}`, "https://lunch.example/")
	}
	mock.On(llmtest.Search, finding("Soup"), finding("Pie"))
	f := storetest.With(t, engine.Config{Model: engine.ModelConfig{Config: mock.Config()}})
	mia, lines := convene(t, f, "with Ana and Bo; only I add options")
	mia.Type("/options search lunch near the station", "Soup")
	joining(t, f, "ana", lines[0]).Fail("/options search pies", "may not add options")

	board, err := mia.Seat().Board(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var charges []string
	for _, charge := range board.Session.Report().Billing.Ledger {
		charges = append(charges, fmt.Sprint(charge.Payer, " ", charge.For, " ", charge.Dollars.String()))
	}
	if want := []string{"mia search 0.0113", "ana search 0.0113"}; !slices.Equal(charges, want) {
		t.Errorf("the ledger is %q, want %q", charges, want)
	}
}
