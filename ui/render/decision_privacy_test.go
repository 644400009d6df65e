package render_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/problem/problemtest"
	"parley/engine/solve"
	"parley/ui/render"
)

// keeper is the party that holds the secrets.
const keeper = "p0"

// secret is a price ceiling and the words around it. Every ceiling falls between the same two prices.
type secret struct{ amount, word string }

// plant gives the keeper a limit, a doubted limit, a wish and an unread sentence, all from one item of evidence.
func (s secret) plant(p *problem.Problem, item problem.Evidence, copies int) *problem.Problem {
	planted := *p
	planted.Parties = slices.Clone(p.Parties)
	item.Text = "the " + s.word + " text"
	planted.Evidence = []problem.Evidence{item, {ID: "open", PartyID: keeper}}

	party := &planted.Parties[0]
	party.Rules = slices.Clone(party.Rules)
	for i := range party.Rules {
		party.Rules[i].EvidenceIDs = []string{"open"}
	}
	ceiling := problem.Comparison("price", problem.Le, problem.Number{Decimal: decimal.RequireFromString(s.amount)})
	for i, status := range append(slices.Repeat([]problem.RuleStatus{problem.Active}, copies), problem.Hypothesis, problem.Superseded) {
		party.Rules = append(party.Rules, problem.Rule{
			ID: fmt.Sprint(s.word, i), Kind: problem.Limit, Status: status, Predicate: new(ceiling), EvidenceIDs: []string{item.ID},
			Quote: "the " + s.word + " quote", Label: s.word, Doubt: s.word,
		})
	}
	party.NamedPreferences = append(slices.Clone(party.NamedPreferences),
		problem.NamedPreference{Name: s.word, Label: s.word, Predicate: ceiling, EvidenceID: item.ID})
	party.Unsupported = []problem.Unsupported{{Text: s.word, Reason: s.word, Suggestion: s.word, EvidenceID: item.ID}}
	return &planted
}

// stranger draws a table, a viewer and an item of evidence such that, by the manual, the viewer may not see the item.
func stranger(t *rapid.T, p *problem.Problem) (access.Visibility, access.Viewer, problem.Evidence) {
	viewers := []access.Viewer{
		{ParticipantID: "ida", Role: access.Initiator}, {ParticipantID: "hal", Role: access.Host}, {ParticipantID: "obi", Role: access.Observer},
	}
	for _, party := range p.Parties[1:] {
		viewers = append(viewers, access.Side(party.ID))
	}
	viewer := viewers[len(viewers)-1-rapid.IntRange(0, len(viewers)-1).Draw(t, "viewer")]
	everything := []access.Subject{access.SeeLimits, access.SeeReasons, access.SeeRawInputs, access.SeeRecord}
	table := access.Visibility{
		Redaction: rapid.SampledFrom([]access.Redaction{access.ByParty, access.Anonymous}).Draw(t, "redaction"),
		Options:   rapid.SampledFrom([]access.Reach{access.All, access.All, access.Own}).Draw(t, "options"),
		Sealed:    rapid.IntRange(0, 5).Draw(t, "sealed") == 5,
		Grants:    []access.Grant{{To: "someone else", See: everything}, {To: viewer.ParticipantID, See: everything, Of: []string{"p1"}}},
	}
	item := problem.Evidence{ID: "secret", PartyID: keeper}
	if rapid.Bool().Draw(t, "the table alone hides it") {
		return table, viewer, item
	}
	table.Limits = rapid.SampledFrom([]access.Reach{access.All, access.Named, access.OwnOnly}).Draw(t, "limits")
	table.Reasons = rapid.SampledFrom([]access.Reasons{access.FullReasons, access.RedactOthers}).Draw(t, "reasons")
	table.RawInputs = rapid.SampledFrom([]access.Audience{{access.EveryoneGroup}, nil}).Draw(t, "raw inputs")
	if rapid.Bool().Draw(t, "granted") {
		table.Grants[1].Of = nil
	}
	hiding := []problem.Visibility{problem.VisiblePrivate, problem.VisibleNamed}
	if viewer.Role == access.Party || viewer.Role == access.Initiator {
		hiding = append(hiding, problem.VisibleMediator)
	}
	item.Visibility, item.VisibleTo = rapid.SampledFrom(hiding).Draw(t, "visibility"), []string{"someone else"}
	return table, viewer, item
}

func viewOf(t rapid.TB, p *problem.Problem, sight access.Sight) *explain.View {
	result, err := solve.Solve(context.Background(), p, solve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return explain.New(result, sight)
}

// allThatIsShown is every document and every piece of data that can be had from a view.
func allThatIsShown(t rapid.TB, view *explain.View) string {
	layout := render.Layout{Width: 200, Hints: render.SlashHints}
	docs := []render.Doc{render.Result(view, layout), render.Questions(view, layout), render.Columns(view.Seen().Table)}
	for option := range view.Len() {
		docs = append(docs, render.Proof(view, option))
	}
	for _, echo := range view.Echoes() {
		docs = append(docs, render.Echo(echo, layout))
	}
	plot, _ := view.Plot()
	_, notFound := view.Find("~~")
	data, err := json.MarshalIndent([]any{
		view.Explanation(), view.Outcome(), view.Columns(), view.Blockers(), plot, view.Echoes(), view.Seen().Parties, view.Seen().Evidence,
	}, "", "")
	if err != nil {
		t.Fatal(err)
	}
	shown := string(data) + notFound.Error()
	for _, doc := range docs {
		shown += doc.Plain()
	}
	return shown
}

// reaches reports whether any string that a value holds or points to, exported or not, has the text in it.
func reaches(value reflect.Value, text string) bool {
	switch value.Kind() {
	case reflect.String:
		return strings.Contains(value.String(), text)
	case reflect.Pointer, reflect.Interface:
		return value.Type().String() != "*time.Location" && reaches(value.Elem(), text)
	case reflect.Struct:
		for _, field := range value.Fields() {
			if reaches(field, text) {
				return true
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range value.Seq2() {
			if reaches(item, text) {
				return true
			}
		}
	default:
	}
	return false
}

func TestASecretReachesNobodyWhoMayNotSeeIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(14).Draw(t, "problem")
		table, viewer, item := stranger(t, p)
		sight := table.For(viewer, nil)
		first, second := secret{"20.77", "quokka"}, secret{"20.93", "narwhal"}

		if own := allThatIsShown(t, viewOf(t, first.plant(p, item, 1), table.For(access.Side(keeper), nil))); !strings.Contains(own, "$20.77") {
			t.Fatal("the secret is not shown even to its owner")
		}
		view := viewOf(t, first.plant(p, item, 1), sight)
		shown := allThatIsShown(t, view)
		if strings.Contains(shown, "$"+first.amount) || strings.Contains(shown, first.word) || reaches(reflect.ValueOf(view), first.word) {
			t.Fatalf("the secret is in the view, or in:\n%s", shown)
		}
		// Another amount, other words and a second copy of the limit give the same verdicts, so nothing may differ.
		if diff := cmp.Diff(shown, allThatIsShown(t, viewOf(t, second.plant(p, item, 2), sight))); diff != "" {
			t.Fatalf("what is shown depends on the hidden limit:\n%s", diff)
		}
	})
}

func TestAnOptionThatAViewerMayNotSeeIsNeverNamed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(14).Draw(t, "problem")
		for i := range p.Table.Options {
			option := &p.Table.Options[i]
			option.AddedBy = keeper
			if option.ID != p.Decision.OutsideOptionID && rapid.Bool().Draw(t, "hidden") {
				*option = problem.Option{ID: "quokka" + option.ID, Label: "The quokka", AddedBy: "someone else"}
			}
		}
		table := access.Visibility{Options: access.Own, Limits: rapid.SampledFrom([]access.Reach{access.All, access.OwnOnly}).Draw(t, "limits")}
		view := viewOf(t, p, table.For(access.Side(keeper), nil))
		if shown := allThatIsShown(t, view); strings.Contains(shown, "quokka") || reaches(reflect.ValueOf(view), "quokka") {
			t.Fatalf("a hidden option is in the view, or in:\n%s", shown)
		}
	})
}

func TestASealedSideLearnsNothingOfTheOthersButTheOutcome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemtest.Problem(14).Filter(func(p *problem.Problem) bool { return len(p.Parties) > 1 }).Draw(t, "problem")
		other := *p
		other.Parties = slices.Clone(p.Parties)
		other.Parties[1].Rules = problemtest.Problem(0).Draw(t, "other rules").Parties[0].Rules
		sight := access.Visibility{Sealed: true, Limits: access.All}.For(access.Side(keeper), nil)
		one, two := viewOf(t, p, sight), viewOf(t, &other, sight)
		if diff := cmp.Diff(allThatIsShown(t, one), allThatIsShown(t, two)); diff != "" && one.Headline() == two.Headline() {
			t.Fatalf("the outcome is the same, and yet:\n%s", diff)
		}
	})
}

func TestEveryOptionOfAnyProblemGetsAWholeSentence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := viewOf(t, problemtest.Problem(30).Draw(t, "problem"), access.Everything())
		lines := append(view.Selection(), view.Summary())
		for _, option := range view.Explanation().Options {
			lines = append(lines, option.Text)
		}
		for _, line := range lines {
			for _, flaw := range []string{": .", "()", "  ", ", ,", "not shown", "someone", "another option", "no worse"} {
				if strings.Contains(line, flaw) {
					t.Fatalf("%q has %q in it", line, flaw)
				}
			}
		}
	})
}
