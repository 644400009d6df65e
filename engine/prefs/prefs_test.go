package prefs_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/store/storetest"
)

var ana = access.User("ana")

// world is an engine whose reader finds exactly what a test tells it to.
type world struct {
	*storetest.Fixture
	t *testing.T
}

func newWorld(t *testing.T) world { return world{storetest.New(t), t} }

// must unwraps a result, as in must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func liking(statement string) mine.Found {
	return mine.Found{Kind: mine.Behavioral, Dimension: mine.Constraint, Statement: statement, Quote: statement}
}

func ban(statement string) mine.Found {
	return mine.Found{Kind: mine.HardConstraint, Dimension: mine.Risk, Statement: statement, Quote: statement, AutoActivate: true}
}

func (w world) hear(finds ...mine.Found) prefs.Lesson {
	w.t.Helper()
	var quotes []string
	for _, found := range finds {
		quotes = append(quotes, found.Quote)
	}
	return must(w.Prefs.Learn(w.t.Context(), ana, prefs.Message{Text: strings.Join(quotes, ". ")}, finds))(w.t)
}

func (w world) learn(found mine.Found) prefs.Row {
	w.t.Helper()
	return w.hear(found).Outcomes[0].Row
}

func (w world) add(text string) prefs.Row {
	w.t.Helper()
	return must(w.Prefs.Add(w.t.Context(), ana, prefs.Wording{Text: text}))(w.t).Row
}

func (w world) get(id string) prefs.Detail {
	w.t.Helper()
	return must(w.Prefs.Detail(w.t.Context(), ana, id))(w.t)
}

func (w world) rowIn(state prefs.State) prefs.Row {
	w.t.Helper()
	row := w.learn(liking("Prefer window seats"))
	if state == prefs.Rejected {
		row = must(w.Prefs.Reject(w.t.Context(), ana, row.ID))(w.t).Row
	}
	if state == prefs.Active || state == prefs.Deprecated {
		row = must(w.Prefs.Approve(w.t.Context(), ana, row.ID))(w.t).Row
	}
	if state == prefs.Deprecated {
		row = must(w.Prefs.Deprecate(w.t.Context(), ana, row.ID))(w.t).Row
	}
	return row
}

func wantKind(t *testing.T, err error, kind fault.Kind) {
	t.Helper()
	if fault.KindOf(err) != kind {
		t.Errorf("got %v (%q), want the kind %q", err, fault.KindOf(err), kind)
	}
}

func TestOnlyFourMovesExist(t *testing.T) {
	legal := map[string]bool{"proposed active": true, "proposed rejected": true, "active deprecated": true, "active rejected": true}
	for _, from := range prefs.States() {
		for _, to := range []prefs.State{prefs.Active, prefs.Deprecated, prefs.Rejected} {
			t.Run(string(from+" to "+to), func(t *testing.T) {
				w := newWorld(t)
				before := w.get(w.rowIn(from).ID)
				moves := map[prefs.State]func(context.Context, access.Actor, string) (prefs.Outcome, error){
					prefs.Active: w.Prefs.Approve, prefs.Deprecated: w.Prefs.Deprecate, prefs.Rejected: w.Prefs.Reject,
				}
				_, err := moves[to](t.Context(), ana, before.ID)
				after := w.get(before.ID)
				if !legal[string(from+" "+to)] {
					wantKind(t, err, fault.Conflict)
					if diff := cmp.Diff(before, after); diff != "" {
						t.Errorf("a refused move changed the row:\n%s", diff)
					}
					return
				}
				if last := after.History[len(after.History)-1]; err != nil || after.State != to || last.From != from || last.To != to {
					t.Errorf("got %v, the state %s and the event %+v", err, after.State, last)
				}
			})
		}
	}
}

func TestUndoChecksItsFaultsInOrder(t *testing.T) {
	w := world{storetest.With(t, engine.Config{UndoWindow: 2 * time.Hour}), t}
	undo := func(id string) error {
		_, err := w.Prefs.Undo(t.Context(), ana, id)
		return err
	}
	early, late := w.learn(ban("Never use margin")), w.learn(ban("Never eat shellfish"))
	byHand, proposal := w.add("Never fly overnight"), w.learn(liking("Prefer tea"))

	w.World.Advance(2*time.Hour - time.Second)
	wantKind(t, undo(early.ID), "")
	if undone := w.get(early.ID); undone.State != prefs.Deprecated || undone.AutoActivatedAt.IsZero() {
		t.Errorf("an undone row is %s, auto-activated at %v", undone.State, undone.AutoActivatedAt)
	}
	w.World.Advance(time.Second)
	wantKind(t, undo("pref_000000000000"), fault.NotFound)
	wantKind(t, undo(early.ID), fault.Conflict)
	wantKind(t, undo(proposal.ID), fault.Conflict)
	wantKind(t, undo(byHand.ID), fault.Invalid)
	wantKind(t, undo(late.ID), fault.Expired)
}

func TestAnIDIsAnyUniquePrefixOfOnesOwn(t *testing.T) {
	w := newWorld(t)
	must(w.Prefs.Import(t.Context(), ana, strings.NewReader(
		`{"items": [{"id": "pref_abc100000000", "statement": "Prefer tea"}, {"id": "pref_abc2ffffffff", "statement": "Prefer trains"}]}`)))(t)
	for id, kind := range map[string]fault.Kind{
		"abc1": "", "pref_abc2": "", "ABC2F": "", "pref_abc2ffffffff": "", "abc": fault.Invalid,
		"": fault.NotFound, "pref_": fault.NotFound, "abc3": fault.NotFound, "%": fault.NotFound, "abc_": fault.NotFound,
	} {
		_, err := w.Prefs.Get(t.Context(), ana, id)
		wantKind(t, err, kind)
	}
	_, err := w.Prefs.Approve(t.Context(), access.User("bo"), "pref_abc100000000")
	wantKind(t, err, fault.NotFound)
}

func TestListFiltersCountsAndPages(t *testing.T) {
	w := newWorld(t)
	w.rowIn(prefs.Rejected)
	w.hear(ban("Never use margin"), ban("Never eat Crème brûlée"), liking("Prefer tea"), liking("Save 10% of pay"))
	for _, c := range []struct {
		filter prefs.Filter
		want   string
		total  int
	}{
		{prefs.Filter{Limit: 1}, "Save 10% of pay", 4},
		{prefs.Filter{Limit: 2, Offset: 3}, "Never use margin", 4},
		{prefs.Filter{Offset: 9}, "", 4},
		{prefs.Filter{State: prefs.Rejected}, "Prefer window seats", 1},
		{prefs.Filter{State: prefs.Proposed, Kind: mine.Behavioral}, "Save 10% of pay|Prefer tea", 2},
		{prefs.Filter{Dimension: mine.Risk, Limit: 1}, "Never eat Crème brûlée", 2},
		{prefs.Filter{Search: "CRÈME nev"}, "Never eat Crème brûlée", 1},
		{prefs.Filter{Search: "%"}, "Save 10% of pay", 1},
	} {
		page := must(w.Prefs.List(t.Context(), ana, c.filter))(t)
		if got := statements(page.Items); got != c.want || page.Total != c.total || page.Count != len(page.Items) || page.Items == nil {
			t.Errorf("%+v gave %q, count %d of %d; want %q of %d", c.filter, got, page.Count, page.Total, c.want, c.total)
		}
	}
	for _, filter := range []prefs.Filter{
		{State: "live"}, {Kind: "x"}, {Dimension: "x"}, {Limit: -1}, {Limit: prefs.MaxLimit + 1}, {Offset: -1},
	} {
		_, err := w.Prefs.List(t.Context(), ana, filter)
		wantKind(t, err, fault.Invalid)
	}
}

func statements(rows []prefs.Row) string {
	var all []string
	for _, row := range rows {
		all = append(all, row.Statement)
	}
	return strings.Join(all, "|")
}

func TestEditingAProposalKeepsItsClaimOnTheActiveRow(t *testing.T) {
	w := newWorld(t)
	old := w.add("Never go above 2x leverage")
	proposal := w.learn(ban("Never go above 5x leverage"))
	edited := must(w.Prefs.Edit(t.Context(), ana, proposal.ID, prefs.Wording{Text: "Never go above 3x leverage"}))(t).Row
	if edited.State != prefs.Proposed || w.get(proposal.ID).State != prefs.Rejected || w.get(old.ID).State != prefs.Active {
		t.Fatalf("the edit is %s, the proposal %s and the old row %s", edited.State, w.get(proposal.ID).State, w.get(old.ID).State)
	}
	must(w.Prefs.Approve(t.Context(), ana, edited.ID))(t)
	if state := w.get(old.ID).State; state != prefs.Deprecated {
		t.Errorf("after approval the old row is %s", state)
	}
}

func TestRestoreMakesOneNewRow(t *testing.T) {
	w := newWorld(t)
	old := w.rowIn(prefs.Deprecated)
	restored := must(w.Prefs.Restore(t.Context(), ana, old.ID))(t).Row
	if restored.ID == old.ID || restored.State != prefs.Active || string(restored.Replaces) != old.ID || restored.Evidence != old.Evidence {
		t.Errorf("restored %+v", restored)
	}
	_, err := w.Prefs.Restore(t.Context(), ana, old.ID)
	wantKind(t, err, fault.Conflict)
}

func TestParseUntil(t *testing.T) {
	zone := time.FixedZone("", -5*3600)
	monday := time.Date(2027, time.March, 1, 18, 0, 0, 0, zone)
	for words, want := range map[string]string{
		"until 2027-03-09": "2027-03-09 00:00", "2027-03-09T15:00:00Z": "2027-03-09 10:00", "until tomorrow": "2027-03-02 00:00",
		"till Friday": "2027-03-05 00:00", "until next Monday": "2027-03-08 00:00", "until 9 March": "2027-03-09 00:00",
		"until Feb 3": "2028-02-03 00:00", "until March 9, 2029": "2029-03-09 00:00", "for 3 days": "2027-03-04 18:00",
		"for a week": "2027-03-08 18:00", "for 2h": "2027-03-01 20:00", "until 5pm": "2027-03-02 17:00",
		"": "", "until": "", "for 3": "", "for 3 miles": "", "until 3/4/2027": "", "until 2027-02-30": "",
	} {
		got := ""
		if until, err := prefs.ParseUntil(words, monday); err == nil {
			got = until.In(zone).Format("2006-01-02 15:04")
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", words, got, want)
		}
	}
}
