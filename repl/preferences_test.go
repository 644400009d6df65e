package repl_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"parley/engine"
	"parley/engine/access"
	"parley/engine/guard"
	"parley/engine/prefs"
	"parley/repl"
	"parley/repl/repltest"
)

const banAndStyle = "I never trade meme coins. Also, reply concisely"

func TestWithNoIDEachActionFindsItsOwnRow(t *testing.T) {
	for actions, want := range map[string]string{
		"approve":           "active×1 active×1",
		"undo":              "deprecated×1 proposed×1",
		"approve undo":      "deprecated×1 active×1",
		"undo approve":      "deprecated×1 active×1",
		"reject":            "active×1 rejected×1",
		"deprecate restore": "deprecated×1 proposed×1 active×1",
	} {
		l := newLearner(t, banAndStyle)
		for action := range strings.FieldsSeq(actions) {
			l.restart()
			l.Type("/preferences " + action)
		}
		l.wantRows(want)
	}
}

func TestRejectingTwiceDoesNotReachTheConstraint(t *testing.T) {
	l := newLearner(t, banAndStyle, "/preferences reject")
	l.Fail("/preferences reject", "name one by its id")
	l.wantRows("active×1 rejected×1")
}

func TestATurnSaysWhatWasLearnedAndItsCheckBlocks(t *testing.T) {
	l := newLearner(t)
	printed := l.Type(banAndStyle,
		"✓ Active now: Never trade meme coins", "/preferences undo, within 24 h", "? Reply concisely: remember this?")
	_, check, _ := strings.Cut(printed, "try ")
	check, _, _ = strings.Cut(check, "\n")
	l.Type(check, "block", "Never trade meme coins")
}

func TestAPlainYesOrNoAnswersOnlyTheLastTurnsQuestion(t *testing.T) {
	newLearner(t, "I prefer window seats", "Yes, please!").wantRows("active×1")
	newLearner(t, "I prefer window seats", "no thanks").wantRows("rejected×1")
	newLearner(t, "I prefer window seats", "hello", "yes").wantRows("proposed×1")
	newLearner(t, "I prefer window seats", "/preferences approve", "no").wantRows("active×1")
}

func TestPastedTextIsNotMined(t *testing.T) {
	l := newLearner(t)
	text := "I prefer window seats. I never eat shellfish"
	input := repl.Input{Text: text, Pasted: []repl.Span{{Start: strings.Index(text, "I never"), End: len(text)}}}
	if err := l.Handle(t.Context(), input); err != nil {
		t.Fatal(err)
	}
	l.wantRows("proposed×1")
	if learned, ok := l.Events[0].(repl.Learned); !ok || !learned.Pasted {
		t.Errorf("the user was told %+v", l.Events)
	}
}

func TestTopicQuestionsAreAnsweredFromActiveRows(t *testing.T) {
	l := newLearner(t, "I love Thai food", "yes", "I never eat peanuts", "I never use margin", "I like sushi")
	for _, question := range []string{"where should I eat?", "any ideas for dinner?", "what do you know about my food preferences"} {
		printed := l.Type(question, "⊘ Never eat peanuts\n♥ Love Thai food\n", "1 proposal awaits")
		if strings.Contains(printed, "margin") || strings.Contains(printed, "sushi") {
			t.Errorf("%s gave:\n%s", question, printed)
		}
	}
	l.Type("who painted Guernica?", "None of your active preferences", "no model")
}

func TestSeveralIDsAtOnce(t *testing.T) {
	l := newLearner(t, "I prefer window seats. I love Thai food. Reply concisely.")
	rows := l.rows()
	l.Fail("/preferences approve "+rows[0].ID+" ffff0", `No preference has the id "ffff0"`)
	l.wantRows("proposed×1 proposed×1 proposed×1")
	l.Type("/preferences reject " + rows[1].ID)
	all := fmt.Sprintf("%s, %s %s", rows[0].ID, rows[1].ID, prefs.ShortID(rows[2].ID))
	l.Fail("/preferences approve "+all, "is rejected, so it can't be approved")
	l.wantRows("active×1 rejected×1 active×1")
}

func TestApproveAllLetsTheLaterOfTwoOppositesStand(t *testing.T) {
	l := newLearner(t, "I like long answers", "I love Thai food", "I can't stand long answers", "/preferences approve all")
	l.wantRows("rejected×1 active×1 active×1")
	l.Fail("/preferences reject all", "No proposal is waiting")
}

func TestARefusedUndoOffersDeprecate(t *testing.T) {
	l := newLearner(t, "I never use margin")
	l.f.World.Advance(25 * time.Hour)
	l.Agrees = false
	l.Fail("/preferences undo", "run out; deprecate it instead?")
	l.wantRows("active×1")
	l.Agrees = true
	l.Type("/preferences undo", "Deprecated: Never use margin")
}

func TestAContradictionByHandRetiresNothingWithoutAYes(t *testing.T) {
	l := newLearner(t, "/preferences add Base is my go-to chain")
	l.Agrees = false
	l.Type("/preferences add Arbitrum is my go-to chain", "says otherwise")
	l.wantRows("active×1 active×1")
	l.Agrees = true
	l.Type("/preferences add Solana is my go-to chain")
	l.wantRows("deprecated×1 deprecated×1 active×1")
}

func TestEdit(t *testing.T) {
	l := newLearner(t, "keep replies short", "yes", "/preferences edit")
	if offer, ok := l.Events[0].(repl.Suggestion); !ok || !strings.HasSuffix(offer.Line, " Keep replies short") {
		t.Errorf("got %+v", l.Events)
	}
	l.Type("/preferences edit Be brief and kind", "Active now: Be brief and kind", "It replaces: Keep replies short")
	l.Fail("/preferences edit 0000 be rude", "No preference has the id")
	l.wantRows("deprecated×1 active×1")
}

func TestAPauseEndsByItselfOrEarly(t *testing.T) {
	l := newLearner(t, "I never buy meme coins")
	inEffect := func(want bool) {
		t.Helper()
		l.wantCall("buy", `{"symbol": "PEPE"}`, map[bool]guard.Decision{true: guard.Block, false: guard.Allow}[want])
		if printed := l.Type("/profile"); strings.Contains(printed, "meme") != want {
			t.Errorf("the profile is:\n%s", printed)
		}
	}
	l.Fail("/preferences pause until 2020-01-01", "has passed")
	l.Type("/preferences pause for 2 days")
	inEffect(false)
	l.f.World.Advance(48 * time.Hour)
	inEffect(true)
	l.Type("/preferences pause " + l.rows()[0].ID + " until 2031-01-01")
	inEffect(false)
	l.Type("/preferences resume")
	inEffect(true)
}

func TestTwoRowsOnOneTagAndATagSetByHand(t *testing.T) {
	l := newLearner(t, "I never use margin", "I never trade futures")
	l.Type("/profile", "Never trade futures")
	l.Type("/preferences undo")
	l.Type("/profile", "Never use margin")
	l.Type("/profile risk profile bold", "by hand")
	l.Type("/preferences restore")
	l.Type("/context", "Risk profile: bold")
	l.Type("/profile risk_profile clear", "Never trade futures")
}

func TestContextShowsEveryStoreAtWork(t *testing.T) {
	l := newLearner(t, "/preferences add Prefer fundamentals over K-line", "/preferences add I like staking for yield", "reply concisely")
	l.wantNot("/context give me a short take on ETH", "concisely")
	l.Type("/preferences approve")
	l.Type("/context give me a short take on ETH",
		"likewise:\n- Reply concisely", "Earning yield, by 1 keyword and +0.5", "1. Fundamentals ×1.5", "6. Candlestick (K-line) charts ×0.5")
}

func TestMemoriesTakeAnyQueryAndAreOnesOwn(t *testing.T) {
	l := newLearner(t, "/preferences add Call me Zoë")
	for _, query := range []string{"zoe", `"Zoë AND`, "name", "text:zoe* OR (", "NEAR/2 -zoe"} {
		l.Type("/memories "+query, "Call me Zoë")
	}
	l.Type(`/memories " *`, "No memory matches")
	repltest.New(t, l.f.Engine, "bo").Type("/memories zoe", "No memory matches")
}

func TestForgetErasesTheWordsFromEveryFile(t *testing.T) {
	l := newLearner(t, "call me Quixby. I prefer window seats.", "yes", "/preferences approve",
		"Please call me Quixby from now on", "/memories quixby",
		"/preferences edit Call me Quixby Vantrell", "/preferences deprecate", "/memories Vantrell", "/preferences restore", "/preferences show")
	name := l.rows()[0].ID
	l.Type("I never eat zarzuela")
	dish := l.rows()[0].ID
	for i := range 40 { // enough to split pages and to merge full-text segments
		l.Type(fmt.Sprintf("/preferences add --kind personal_style Sign off with flourish%c%c", 'k'+i/8, 'k'+i%8))
	}
	for _, line := range []string{"/check order zarzuela", "/context", "/preferences list --limit 99", "what do you know about me?", "/new"} {
		l.Type(line)
	}

	l.Agrees = false
	l.Fail("/preferences forget "+name, "Nothing was forgotten")
	l.Agrees = true
	l.Type("/preferences forget "+name+" "+dish, "Forgot 2 preferences")
	l.wantInNoFile("quixb", "vantrel", "zarzuel")

	l.Type("/memories flourishkm", "Sign off with flourishkm")
	l.Type("/preferences list window", "Prefer window seats")
	history, err := l.f.Transcript.Typed(t.Context(), l.actor, 100)
	if err != nil || !strings.HasSuffix(history[0], " I prefer window seats.") {
		t.Errorf("the rest of the first message is lost: %q, %v", history[0], err)
	}
}

func TestIDsComplete(t *testing.T) {
	l := newLearner(t, "I never use margin. I prefer window seats. I love Thai food.")
	food, seats := prefs.ShortID(l.rows()[0].ID), prefs.ShortID(l.rows()[1].ID)
	seatsOffer := "{/preferences approve " + seats + " Prefer window seats}"
	for typed, want := range map[string]string{
		"/preferences approve ":              "[{/preferences approve " + food + " Love Thai food} " + seatsOffer + "]",
		"/preferences approve " + seats[:3]:  "[" + seatsOffer + "]",
		"/preferences approve " + food + " ": fmt.Sprintf("[{/preferences approve %s %s Prefer window seats}]", food, seats),
		"/preferences restore ":              "[]",
	} {
		if got := fmt.Sprint(l.Complete(t.Context(), typed)); got != want {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}

func TestARemoteUserReachesNoFile(t *testing.T) {
	l := newLearner(t, "I never use margin")
	remote := repltest.With(t, repl.Config{Engine: l.f.Engine, Actor: access.Actor{UserID: "ana", Remote: true}})
	remote.Fail("/preferences export out.json", "can't be reached")
	remote.Fail("/preferences import in.json", "can't be reached")
	remote.Type("/preferences export", "- Never use margin")
}

func TestACommandSaidInWordsIsOfferedAndNotRun(t *testing.T) {
	l := newLearner(t, "Never force push to main", "/preferences add Prefer Python for scripts")
	id := prefs.ShortID(l.rows()[0].ID)
	l.Type("Help!", "try /help")
	l.Type("undo", "try /preferences undo", "try /undo")
	l.Type("forget that I like Python", "“Prefer Python for scripts”", "try /preferences forget "+id)
	l.Fail("/preferences forget python", "did you mean "+id+" (Prefer Python for scripts)?")
	l.Fail("/preferences forget constraint", "list the preferences")
	l.wantRows("active×1 active×1")
}

func TestAnUnknownExportFormatIsRefused(t *testing.T) {
	newLearner(t).Fail("/preferences export --format csv "+t.TempDir()+"/rows.csv", "json or markdown")
}

// fullDisk is a store of preferences that can be read and not written.
type fullDisk struct{ prefs.Store }

func (fullDisk) Write(context.Context, string, func(prefs.Writer) error) error {
	return errors.New("write /srv/private/parley.db: no space left")
}

func TestNoFailureAmongSeveralTellsARemoteUserOfTheHost(t *testing.T) {
	l := newLearner(t, "I love jazz", "I prefer window seats")
	stores := l.f.DB.Stores()
	stores.Prefs = fullDisk{stores.Prefs}
	full, err := engine.New(t.Context(), stores, l.f.Env, engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	remote := repltest.With(t, repl.Config{Engine: full, Actor: access.Actor{UserID: "ana", Remote: true}})
	if printed := remote.Fail("/preferences approve all"); strings.Count(printed, "✗") != 2 || strings.Contains(printed, "/srv") {
		t.Errorf("the user was told:\n%s", printed)
	}
}
