package session_test

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/shopspring/decimal"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/draft"
	"parley/engine/fault"
	"parley/engine/read/side"
	"parley/engine/session"
	"parley/engine/spec"
	"parley/engine/wire"
	"parley/store/storetest"
)

// bikes is the options of most tests. Ana likes them light and Bo cheap, so each is kept unless a limit says otherwise.
const bikes = `"context": "A shared bike",
	"attributes": [{"attribute_id": "price", "type": "money"}, {"attribute_id": "weight", "type": "integer"}],
	"candidates": [
		{"candidate_id": "steel", "label": "Steel", "facts": {"price": 300, "weight": 14}},
		{"candidate_id": "alloy", "label": "Alloy", "facts": {"price": 490, "weight": 11}},
		{"candidate_id": "carbon", "label": "Carbon", "facts": {"price": 900, "weight": 8}}]`

const (
	twoSides = `"initiator": {"participant_id": "mia", "label": "Mia"},
		"parties": [{"party_id": "ana", "label": "Ana"}, {"party_id": "bo", "label": "Bo", "redacted_as": "the buyer"}]`
	lightest = `"selection_rules": [{"step": "prefer", "attribute_id": "weight", "direction": "min"}]`
)

// paidReader is the built-in reader at a cent a call. It notes who paid for each text.
type paidReader struct {
	decide.Builtin
	mu    sync.Mutex
	reads []string
}

func (r *paidReader) ReadSide(ctx context.Context, actor access.Actor, words decide.Words) (side.Reading, billing.Usage, error) {
	r.mu.Lock()
	r.reads = append(r.reads, actor.UserID+": "+words.Text)
	r.mu.Unlock()
	reading, _, err := r.Builtin.ReadSide(ctx, actor, words)
	return reading, billing.Usage{Calls: 1, Dollars: billing.Dollars{Decimal: decimal.New(1, -2)}}, err
}

// room is one session on a real database, with everyone's code at hand.
type room struct {
	*storetest.Fixture
	*session.Created
	t testing.TB
}

func decode[T any](t testing.TB, document string) (value T) {
	t.Helper()
	if err := wire.Unmarshal([]byte(document), &value); err != nil {
		t.Fatalf("%v in %s", err, document)
	}
	return value
}

func request(t testing.TB, members ...string) *session.Request {
	t.Helper()
	return new(decode[session.Request](t, "{"+strings.Join(members, ",")+"}"))
}

func open(t testing.TB, members ...string) room {
	t.Helper()
	return openIn(t, storetest.New(t), members...)
}

func openIn(t testing.TB, f *storetest.Fixture, members ...string) room {
	t.Helper()
	return room{f, must(f.Sessions.Create(t.Context(), access.User("mia"), request(t, members...)))(t), t}
}

// paying gives the fixture's sessions a reader that costs money.
func paying(f *storetest.Fixture) *paidReader {
	reader, stores := &paidReader{}, f.DB.Stores()
	decisions := decide.New(stores.Problems, reader, nil, f.Env)
	f.Sessions = session.New(session.Parts{
		Store: stores.Sessions, Settings: f.Settings, Accounts: f.Accounts, Env: f.Env,
		Decisions: decisions, Drafts: draft.New(stores.Drafts, decisions, f.Prefs, f.Env),
	})
	return reader
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func failure[T any](_ T, err error) error { return err }

func refused(t testing.TB, err error, kind fault.Kind, words string) {
	t.Helper()
	if !fault.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %q (%v), want %q with %q", fault.KindOf(err), err, kind, words)
	}
}

func (r room) as(id string) session.Pass {
	return session.Pass{SessionID: r.SessionID, Code: r.Codes[id]}
}

func saying(texts ...string) session.Submission {
	submission := session.Submission{Evidence: spec.Dossier{}}
	for _, text := range texts {
		submission.Evidence = append(submission.Evidence, spec.Evidence{Kind: "principal_quote", Text: text})
	}
	return submission
}

func (r room) say(id string, texts ...string) *session.Receipt {
	r.t.Helper()
	return must(r.Sessions.Submit(r.t.Context(), r.as(id), id, saying(texts...)))(r.t)
}

// settle has both sides submit: Alloy is then the lightest that Bo can afford.
func (r room) settle() {
	r.t.Helper()
	r.say("ana", "lower weight is better")
	r.say("bo", "price at most $500, cheaper is better")
}

func (r room) report(id string) session.Report {
	r.t.Helper()
	return must(r.Sessions.View(r.t.Context(), r.as(id)))(r.t).Report()
}

// pick is the id of the option that a participant is told was picked, "" for none, and "no result" if they get none.
func (r room) pick(id string) string {
	r.t.Helper()
	switch result := r.report(id).Result; {
	case result == nil:
		return "no result"
	case result.SelectedCandidateID == nil:
		return ""
	default:
		return *result.SelectedCandidateID
	}
}

func (r room) add(id, candidates string) (session.Added, error) {
	r.t.Helper()
	return r.Sessions.AddCandidates(r.t.Context(), r.as(id), decode[session.Candidates](r.t, `{"candidates": [`+candidates+`]}`))
}

func (r room) events() string {
	r.t.Helper()
	var kinds []string
	for _, event := range must(r.Sessions.Record(r.t.Context(), r.as("mia")))(r.t).Events {
		kinds = append(kinds, string(event.Kind))
	}
	return strings.Join(kinds, " ")
}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	return string(must(json.Marshal(value))(t))
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func holds(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, secret := range unwanted {
		if strings.Contains(text, secret) {
			t.Errorf("%q must not be in:\n%s", secret, text)
		}
	}
}
