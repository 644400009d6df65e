package repl_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/session"
	"parley/engine/signoff"
	"parley/engine/wire"
	"parley/repl"
	"parley/store/storetest"
	"parley/ui/hostfiles"
	"parley/ui/render"
)

// Ana's secrets: her limit, her words, and an option of hers with a category that no other has.
var (
	plantedAmount = regexp.MustCompile(`\b7,?319(00)?\b`)
	plantedPhrase = regexp.MustCompile(`(?i)zebracake`)
	plantedOption = regexp.MustCompile(`(?i)quokka|marsupial`)
)

// drawn is one session's permissions, in terms simple enough to judge without the code under test.
type drawn struct {
	limits, reasons, redaction, options, item string
	raw, granted                              []string
	grant, approverFor                        string
	sealed, miaHasSide                        bool
}

func draw(random *rand.Rand) drawn {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	some := func() []string {
		return slices.DeleteFunc([]string{"mia", "bo", "hal", "oz", "dee"}, func(string) bool { return random.IntN(5) > 0 })
	}
	return drawn{
		limits: pick("own_only", "own_only", "named", "all"), reasons: pick("redact_others", "redact_others", "redact_others", "full"),
		redaction: pick("party", "anonymous"), options: pick("all", "own"), raw: some(), granted: some(),
		item:  pick("party", "party", "private", "named", "all_parties", "mediator_only"),
		grant: pick("limits", "reasons", "raw_inputs", "record", "options"), approverFor: pick("ana", "bo"),
		sealed: random.IntN(5) == 0, miaHasSide: random.IntN(2) == 0,
	}
}

// may says whether a viewer may get Ana's amount, her phrase and her option.
func (d drawn) may(viewer string) (amount, phrase, option bool) {
	party, mediator := viewer == "bo" || viewer == "mia" && d.miaHasSide, viewer == "hal" || viewer == "oz"
	has := func(subject string) bool { return d.grant == subject && slices.Contains(d.granted, viewer) }
	opens := func(byTable bool) bool {
		byItem := map[string]bool{"party": byTable, "named": viewer == "oz", "all_parties": party || byTable, "mediator_only": mediator}
		return byItem[d.item] && (!d.sealed || !party)
	}
	phrase = opens(slices.Contains(d.raw, viewer) || has("raw_inputs"))
	amount = phrase || opens(d.limits == "all" || d.reasons == "full" || has("limits") || has("reasons") ||
		viewer == "dee" && d.approverFor == "ana")
	// Her words name her option, and an approver is shown whichever they are asked to sign off.
	return amount, phrase, d.options == "all" || viewer != "bo" && viewer != "" || has("options") || phrase
}

func (d drawn) request(t *testing.T) *session.Request {
	grants, side := []access.Grant{}, ""
	for _, to := range d.granted {
		grants = append(grants, access.Grant{To: to, See: []access.Subject{access.Subject(d.grant)}})
	}
	if d.miaHasSide {
		side = "mia"
	}
	return fromJSON[session.Request](t, fmt.Sprintf(`{
		"initiator": {"participant_id": "mia", "party_id": %q}, "parties": [{"party_id": "ana"}, {"party_id": "bo"}],
		"host": "hal", "observers": ["oz"], "approvers": ["dee"], "approvals": [{"party_id": %q, "approver": "dee", "within_pct": 40}],
		"selection_rules": [{"step": "balanced"}, {"step": "stable_id"}],
		"visibility": {"limits": %q, "reasons": %q, "redaction": %q, "options": %q, "raw_inputs": %s,
			"grants": %s, "sealed": %t, "record": ["all"]},
		"attributes": [{"attribute_id": "price", "type": "money"}, {"attribute_id": "weight", "type": "integer"},
			{"attribute_id": "style", "type": "categorical"}]}`,
		side, d.approverFor, d.limits, d.reasons, d.redaction, d.options, toJSON(t, d.raw), toJSON(t, grants), d.sealed))
}

func fromJSON[T any](t *testing.T, document string) *T {
	t.Helper()
	value := new(T)
	if err := wire.Unmarshal([]byte(document), value); err != nil {
		t.Fatal(err)
	}
	return value
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

// screen is a front end that keeps no transcript, and agrees to nothing.
type screen struct{ strings.Builder }

func (s *screen) Send(event repl.Event) { s.WriteString(render.Event(event).Plain()) }

func (*screen) Confirm(context.Context, string) (bool, error) { return false, nil }

// probe is one viewer with every way to get something out of a session.
type probe struct {
	*repl.REPL
	screen *screen
	t      *testing.T
	e      *engine.Engine
	pass   session.Pass
}

func (p probe) everything() string {
	ctx, folder, got := p.t.Context(), p.t.TempDir(), p.screen
	keep := func(value any, err error) { fmt.Fprintln(got, toJSON(p.t, value), err) }
	for _, line := range []string{
		"/decide", "/why fen", "/why birch", "/why quok", "/questions", "/side", "/side ana", "/side ana drop 9", "/options", "/options columns",
		"/whatif without bo", "/as ana", "/as oz", "/signoff", "/record", "/session status", "/session docs",
		"/session invite ana", "/rule", "/pick",
		"/fact quok price 1", "/export " + folder + "/r.md", "/export " + folder + "/r.csv", "/export " + folder + "/r.json",
	} {
		_ = p.Handle(ctx, repl.Input{Text: line}) // a refusal is on the screen too
	}
	for _, typed := range []string{"/why ", "/side ", "/fact ", "/as ", "/options remove "} {
		keep(p.Complete(ctx, typed), nil)
	}
	files, _ := filepath.Glob(folder + "/*") // the pattern is sound
	for _, file := range files {
		content, err := os.ReadFile(file)
		fmt.Fprintln(got, string(content), err)
	}
	view, err := p.e.Sessions.View(ctx, p.pass)
	if err != nil {
		p.t.Fatal(err)
	}
	keep(view.Report(), nil)
	got.WriteString(render.Plot(view.Explained, 60).Plain())
	keep(p.e.Sessions.Record(ctx, p.pass))
	keep(p.e.Sessions.Docs(ctx, p.pass))
	keep(p.e.Sessions.Submit(ctx, p.pass, view.You.PartyID, *fromJSON[session.Submission](p.t,
		`{"evidence": [{"kind": "structured", "facts": [{"candidate_id": "quokkx", "attribute_id": "price", "value": 1}]}]}`)))
	return got.String()
}

func TestAPlantedSecretReachesNoViewerWhoMayNotSeeIt(t *testing.T) {
	var logged bytes.Buffer
	f := storetest.New(t)
	env := f.World.Env()
	env.Log = slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	e, err := engine.New(t.Context(), f.DB.Stores(), env, engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	random, shown, withheld := rand.New(rand.NewPCG(7, 319)), 0, 0
	for range 30 {
		d := draw(random)
		playOut(t, e, d, random, func(stage, viewer, got string) {
			amount, phrase, option := d.may(viewer)
			for secret, allowed := range map[*regexp.Regexp]bool{plantedAmount: amount, plantedPhrase: phrase, plantedOption: option} {
				switch at := secret.FindStringIndex(got); {
				case at != nil && !allowed:
					t.Fatalf("%s, %q got %q under %+v", stage, viewer, got[max(at[0]-200, 0):min(at[1]+100, len(got))], d)
				case at != nil:
					shown++
				case !allowed:
					withheld++
				}
			}
		})
	}
	if shown < 100 || withheld < 100 {
		t.Errorf("a secret was shown %d times and withheld %d, so the test proves little", shown, withheld)
	}
	if text := logged.String(); plantedAmount.MatchString(text) || plantedPhrase.MatchString(text) || strings.Contains(text, "psc_") {
		t.Errorf("the log holds a secret:\n%s", text)
	}
}

// playOut takes a session to its result, and at one stage on the way reports all that each viewer can get.
func playOut(t *testing.T, e *engine.Engine, d drawn, random *rand.Rand, check func(stage, viewer, got string)) {
	ctx := t.Context()
	done := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%v under %+v", err, d)
		}
	}
	created, err := e.Sessions.Create(ctx, access.User("mia"), d.request(t))
	done(created, err)
	as := func(id string) session.Pass { return session.Pass{Code: created.Codes[id]} }
	done(e.Sessions.AddCandidates(ctx, as("ana"), *fromJSON[session.Candidates](t,
		`{"candidates": [{"candidate_id": "quokka", "label": "Quokka", "facts": {"price": 7000, "weight": 9, "style": "marsupial"}}]}`)))
	done(e.Sessions.AddCandidates(ctx, as("bo"), *fromJSON[session.Candidates](t, `{"candidates": [
		{"candidate_id": "birch", "facts": {"price": 7400, "weight": 6, "style": "road"}}, {"candidate_id": "fen", "facts": {"weight": 5}},
		{"candidate_id": "oak", "facts": {"price": 7200, "weight": 12, "style": "town"}}]}`)))
	audience := map[bool]string{true: `, "visible_to": ["oz"]`}[d.item == "named"]
	done(e.Sessions.Submit(ctx, as("ana"), "ana", *fromJSON[session.Submission](t, fmt.Sprintf(`{"evidence": [{"kind": "principal_quote",
		"text": "At most $7319 because of zebracake. Cheaper is better. I prefer Quokka. It must have a zebracake holder.",
		"source": "zebracake diary", "visibility": %q%s}]}`, d.item, audience))))

	stage := []string{"waiting", "held", "held", "answered", "answered"}[random.IntN(5)]
	// Bo's slip is one letter from the hidden category, which a reader that could see it would correct.
	for _, side := range [][2]string{{"bo", "lower weight is better, no marsupiax"}, {"mia", "lower weight is better"}} {
		id, wish := side[0], fmt.Sprintf(`{"evidence": [{"kind": "explicit", "text": "weight at most %d, %s"}]}`, 7+random.IntN(7), side[1])
		if stage != "waiting" && (id == "bo" || d.miaHasSide) {
			receipt, err := e.Sessions.Submit(ctx, as(id), id, *fromJSON[session.Submission](t, wish))
			done(receipt, err)
			check("in a receipt", id, toJSON(t, receipt))
		}
	}
	view, err := e.Sessions.View(ctx, as("dee"))
	if done(view, err); stage == "answered" && view.Status == session.AwaitingApproval {
		answer := signoff.Answer{Decision: []signoff.Verdict{signoff.Approve, signoff.Reject}[random.IntN(2)]}
		done(e.Sessions.Answer(ctx, as("dee"), view.Approval.Requests[0].ID, answer))
	}
	docs, err := e.Sessions.Docs(ctx, session.Pass{SessionID: created.SessionID})
	done(docs, err)
	check(stage, "", render.SessionMarkdown(docs))
	for _, viewer := range []string{"mia", "bo", "hal", "oz", "dee"} {
		done(e.Sessions.Enter(ctx, access.User(viewer), created.Codes[viewer]))
		shown := &screen{}
		user, err := repl.New(ctx, repl.Config{
			Engine: e, Actor: access.User(viewer), Frontend: shown, Files: hostfiles.Files{}, Exporter: render.Export, Session: created.SessionID,
		})
		done(user, err)
		check(stage, viewer, probe{user, shown, t, e, as(viewer)}.everything())
	}
}
