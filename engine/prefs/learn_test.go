package prefs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"parley/engine/guard"
	"parley/engine/prefs"
	"parley/engine/read/mine"
)

func TestAReaderIsNotTrusted(t *testing.T) {
	const key = "psk_0123456789abcdef0123456789abcdef"
	spoil := map[string]func(*mine.Found){
		"a quote that was not typed": func(f *mine.Found) { f.Quote = "I adore tea" },
		"no quote":                   func(f *mine.Found) { f.Quote = " " },
		"a secret in the quote":      func(f *mine.Found) { f.Quote = "tea with " + key },
		"a secret in the statement":  func(f *mine.Found) { f.Statement = "Pay with " + key },
		"an unknown kind":            func(f *mine.Found) { f.Kind = "whim" },
		"an unknown operator":        func(f *mine.Found) { f.Structured = &guard.Structure{Operator: "forbid"} },
		"an escape sequence":         func(f *mine.Found) { f.Statement = "Prefer \x1b[2J tea" },
		"an endless statement":       func(f *mine.Found) { f.Statement = strings.Repeat("tea ", prefs.MaxStatement) },
	}
	w := newWorld(t)
	for name, change := range spoil {
		found := liking("Prefer tea")
		change(&found)
		lesson := must(w.Prefs.Learn(t.Context(), ana, prefs.Message{Text: "Prefer tea with " + key}, []mine.Found{found}))(t)
		if len(lesson.Outcomes) > 0 {
			t.Fatalf("%s was learned", name)
		}
	}
	eager := liking("Prefer tea")
	eager.AutoActivate = true
	if row := w.learn(eager); row.State != prefs.Proposed {
		t.Errorf("a liking became %s by itself", row.State)
	}
}

func TestARepeatRaisesCountAndConfidenceInAnyLiveOrDeprecatedState(t *testing.T) {
	for _, state := range []prefs.State{prefs.Proposed, prefs.Active, prefs.Deprecated} {
		w := newWorld(t)
		before := w.rowIn(state)
		lesson := w.hear(liking("Prefer window seats"), liking("prefer window seats!"))
		after := lesson.Outcomes[0].Row
		if len(lesson.Outcomes) != 1 || after.ID != before.ID || after.State != state || after.TimesObserved != 2 ||
			after.Confidence <= before.Confidence {
			t.Errorf("repeating a %s row gave %+v", state, lesson.Outcomes)
		}
	}
}

func TestARejectedBanTypedAnewIsOnlyProposed(t *testing.T) {
	w := newWorld(t)
	old := w.learn(ban("Never use margin"))
	must(w.Prefs.Reject(t.Context(), ana, old.ID))(t)
	if again := w.learn(ban("Never use margin")); again.ID == old.ID || again.State != prefs.Proposed {
		t.Errorf("got %+v", again)
	}
}

func TestAProposalDoesNotHoldUpABan(t *testing.T) {
	w := newWorld(t)
	proposal := w.learn(liking("Like shellfish"))
	if row := w.learn(ban("Never eat shellfish")); row.State != prefs.Active || w.get(proposal.ID).State == prefs.Active {
		t.Errorf("the ban is %s", row.State)
	}
}

func TestOneQuestionATurnAndACoolDown(t *testing.T) {
	w := newWorld(t)
	lesson := w.hear(liking("Prefer tea"), liking("Take window seats"))
	tea, seats := lesson.Outcomes[0].Row.ID, lesson.Outcomes[1].Row.ID
	asked := []string{lesson.Question, w.hear().Question, w.hear().Question, w.hear(liking("Prefer tea")).Question}
	w.World.Advance(prefs.AskCoolDown - time.Second)
	asked = append(asked, w.hear().Question)
	w.World.Advance(time.Second)
	asked = append(asked, w.hear(liking("Take window seats")).Question, w.hear().Question, w.hear().Question)
	if got, want := fmt.Sprintf("%q", asked), fmt.Sprintf("%q", []string{tea, seats, "", "", "", seats, tea, ""}); got != want {
		t.Errorf("asked %s, want %s", got, want)
	}
}

func TestTheGateFindsAnOldRowAmongManyLikeIt(t *testing.T) {
	w := newWorld(t)
	old := w.add("Never go above 2x leverage")
	var rows []string
	for i := range 300 {
		rows = append(rows, fmt.Sprintf(`{"statement": "Never go above %d km in car%c%c", "state": "active"}`, i+1, 'a'+i%26, 'a'+i/26))
	}
	must(w.Prefs.Import(t.Context(), ana, strings.NewReader(`{"items": [`+strings.Join(rows, ",")+`]}`)))(t)
	if row := w.learn(ban("Never go above 5x leverage")); row.State != prefs.Proposed || string(row.Replaces) != old.ID {
		t.Errorf("got a %s row that replaces %q", row.State, row.Replaces)
	}
}
