package render

import (
	"fmt"
	"math"
	"time"

	"parley/engine/chat"
	"parley/engine/phrase"
	"parley/engine/prefs"
)

const adviceOnly = "advice to the model, not enforced"

func learned(lesson chat.Learned) Doc {
	var doc Doc
	if lesson.FellBack != nil {
		doc.Line(Text("! The built-in reader looked for preferences in that message, because " + lesson.FellBack.Error() + "."))
	}
	if lesson.Secret {
		doc.Line(Text("! That looks like a password or a key, so it was not kept: it is masked in the transcript, and in no preference."))
	}
	if lesson.Pasted {
		doc.Line(Text("! Pasted text is never learned from. To keep a line of it: "), Code("/preferences add TEXT"))
	}
	var question *prefs.Outcome
	for _, outcome := range lesson.Outcomes {
		if outcome.Row.ID == lesson.Question {
			question = &outcome
		} else {
			doc.outcome(outcome, false)
		}
	}
	if lesson.Skipped > 0 {
		doc.Line(Textf("! One message teaches at most %d preferences; send the other %d again.", prefs.MostLearned, lesson.Skipped))
	}
	if question != nil {
		doc.outcome(*question, true)
	}
	return doc
}

// outcome adds the lines that tell what happened to a row, and what can be done about it.
func (d *Doc) outcome(o prefs.Outcome, asked bool) {
	row, statement := o.Row, Strong(o.Row.Statement)
	switch {
	case row.State == prefs.Proposed:
		d.proposal(o, asked)
	case o.Event == prefs.WasObserved && row.State == prefs.Deprecated:
		d.Line(Text("! You retired this, and it stays so: "), statement, Text(". "), rowCommand("restore", row), Text(" brings it back"))
	case o.Event == prefs.WasObserved && row.Paused(row.UpdatedAt.Time):
		d.Line(Text("! Paused until "+Time(row.PausedUntil.Time)+": "), statement, Text(". "), rowCommand("resume", row), Text(" ends that"))
	case o.Event == prefs.WasObserved:
		d.Line(Text("✓ Already active: "), statement, Quiet(fmt.Sprintf(" (said %s)", phrase.Count(row.TimesObserved, "time"))))
	case o.Event == prefs.WasPaused:
		d.Line(Text("✓ Paused until "+Time(row.PausedUntil.Time)+": "), statement)
		d.Line(Text("  It comes back by itself, or sooner with "), rowCommand("resume", row))
	case row.State == prefs.Active:
		d.activation(o)
	case row.State == prefs.Deprecated:
		d.Line(Text("✓ "+phrase.Capital(string(o.Event))+": "), statement)
		d.Line(Text("  It has no effect now. "), rowCommand("restore", row), Text(" brings it back"))
	default:
		d.Line(Text("✓ Rejected: "), statement)
	}
}

func (d *Doc) proposal(o prefs.Outcome, asked bool) {
	statement := Strong(o.Row.Statement)
	switch {
	case asked:
		d.Line(Text("? "), statement, Text(": remember this?"))
	case o.Event == prefs.WasObserved:
		d.Line(Text("+ Still proposed: "), statement)
	default:
		d.Line(Text("+ Proposed: "), statement)
	}
	if old := o.Replaced; old != nil && !old.State.Retired() {
		d.Line(Text("  It would replace: "+old.Statement), Quiet(" ("+prefs.ShortID(old.ID)+")"))
	}
	d.Line(Text("  "), rowCommand("approve", o.Row))
}

func (d *Doc) activation(o prefs.Outcome) {
	d.Line(Text("✓ Active now: "), Strong(o.Row.Statement), Quiet(" ("+prefs.ShortID(o.Row.ID)+")"))
	if old := o.Replaced; old != nil && o.Event != prefs.WasRestored {
		d.Line(Text("  It replaces: "+old.Statement), Quiet(" ("+prefs.ShortID(old.ID)+")"))
	}
	if o.Row.Paused(o.Row.UpdatedAt.Time) {
		d.Line(Text("  It stays paused until " + Time(o.Row.PausedUntil.Time)))
	}
	if e := o.Enforcement; e != nil {
		line := Line{Text("  " + enforced(*e))}
		if e.UndoFor > 0 {
			line = append(line, Text(" "), Code("/preferences undo"), Text(", within "+timeLeft(e.UndoFor)))
		}
		d.Line(line...)
		if e.Example != "" {
			d.Line(Text("  "), Quiet("try "), Code(e.Example))
		}
	}
	for _, clash := range o.Clashes {
		d.Line(Text("! Also active, and says otherwise: "), Strong(clash.Statement), Text(". "), rowCommand("deprecate", clash))
	}
}

func enforced(e prefs.Enforcement) string {
	switch {
	case e.Rule == "":
		return phrase.Capital(adviceOnly) + "."
	case e.Advice != "":
		return fmt.Sprintf("%s “%s” is %s.", Sentence(e.Rule), e.Advice, adviceOnly)
	}
	return Sentence(e.Rule)
}

func timeLeft(left time.Duration) string {
	if left >= time.Hour {
		return fmt.Sprintf("%.0f h", math.Floor(left.Round(time.Minute).Hours()))
	}
	return fmt.Sprintf("%.0f min", math.Ceil(left.Minutes()))
}

func answered(answer chat.Answer) Doc {
	var doc Doc
	switch {
	case answer.Asked == chat.AboutSelf && len(answer.Rows) == 0:
		doc.Para(Text("Nothing is in effect yet. Say what you always or never want, such as “I never eat peanuts”."))
	case answer.Asked == chat.AboutSelf:
		doc.Para(Text("This is what you have told me, and what is in effect:"))
	case len(answer.Rows) > 0:
		doc.Para(Text("No model is connected, but this is what you have told me that bears on it:"))
	case answer.Asked == chat.AboutElse:
		doc.Para(Text("None of your active preferences bears on that, and with no model connected I can't say more."))
		doc.Try("what do you know about me?", "/help")
	default:
		doc.Para(Text("I found no lasting preference in that, and no model is connected to reply. " +
			"Say what you always or never want, or ask what I know about you."))
		doc.Try("I never eat peanuts", "/help")
	}
	for _, row := range answer.Rows {
		doc.Line(Text(kindSign(row) + " " + row.Statement))
	}
	if answer.More > 0 {
		doc.Para(Textf("%s more, paused or older: ", phrase.Number(answer.More)), Code("/preferences list active"))
	}
	if answer.Proposed > 0 {
		doc.Para(Textf("%s your word: ", phrase.Count(answer.Proposed, "proposal")+phrase.Agree(answer.Proposed, " awaits", " await")),
			Code("/preferences list proposed"))
	}
	return doc
}
