package render

import (
	"fmt"
	"strings"
	"time"

	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/repl"
)

// Sign returns the one-cell mark of a row: ⊘ a constraint, ♥ any other preference, ? proposed, ‖ paused, · deprecated and
// ✗ rejected.
func Sign(row prefs.Row, now time.Time) string {
	switch {
	case row.State == prefs.Proposed:
		return "?"
	case row.State == prefs.Deprecated:
		return "·"
	case row.State == prefs.Rejected:
		return "✗"
	case row.Paused(now):
		return "‖"
	}
	return kindSign(row)
}

func kindSign(row prefs.Row) string {
	if row.Hard() {
		return "⊘"
	}
	return "♥"
}

// newFor is how long an active row is marked as new.
const newFor = time.Hour

// Note returns the word that goes beside a live row in a narrow list, such as "paused", "×4" or "new"; it may be "".
func Note(row prefs.Row, now time.Time) string {
	switch {
	case row.State == prefs.Proposed:
		return kindWord(row.Kind)
	case row.Paused(now):
		return StateWord(row, now)
	case row.TimesObserved > 1:
		return "×" + phrase.Number(row.TimesObserved)
	case now.Sub(row.ApprovedAt.Time) < newFor:
		return "new"
	}
	return ""
}

func kindWord(kind mine.Kind) string {
	return map[mine.Kind]string{mine.HardConstraint: "constraint", mine.Behavioral: "preference", mine.PersonalStyle: "style"}[kind]
}

// StateWord returns the row's state, in which "paused" stands for an active row with no effect for now.
func StateWord(row prefs.Row, now time.Time) string {
	if row.Paused(now) {
		return "paused"
	}
	return string(row.State)
}

func preferenceList(list repl.PreferencesListed) Doc {
	var doc Doc
	page, filter := list.Page, list.Filter
	rows := make([][]string, len(page.Items))
	for i, row := range page.Items {
		kind := kindWord(row.Kind)
		if row.Hard() && row.Structured == nil {
			kind += " (not enforced)"
		}
		rows[i] = []string{prefs.ShortID(row.ID), StateWord(row, list.Now), kind, phrase.Number(row.TimesObserved), row.Statement}
	}
	doc.Table([]string{"id", "state", "kind", "said", "statement"}, rows)
	last := filter.Offset + page.Count
	switch {
	case page.Total == 0 && filter == prefs.Filter{Limit: filter.Limit}:
		doc.Para(Text("No preferences yet. Say what you always or never want, or add one: "), Code("/preferences add TEXT"))
	case page.Total == 0:
		doc.Para(Text("No preference matches that."))
	case page.Count == 0:
		doc.Para(Textf("That is past the last of %s.", phrase.Count(page.Total, "preference")))
	case last < page.Total:
		doc.Para(Textf("%s to %s of %s. For the next, list again with ", phrase.Number(filter.Offset+1), phrase.Number(last),
			phrase.Number(page.Total)), Code(fmt.Sprintf("--offset %d", last)))
	}
	return doc
}

// Preference lays out a row in full: its quote, what it enforces, what it changed and its history.
func Preference(detail prefs.Detail) Doc {
	var doc Doc
	doc.Para(Text(Sign(detail.Row, detail.At.Time)+" "), Strong(detail.Statement))
	state := string(detail.State)
	if detail.Paused(detail.At.Time) {
		state = "paused until " + Time(detail.PausedUntil.Time)
	}
	kind := spaced(detail.Kind)
	if topic := spaced(detail.Dimension); !strings.HasSuffix(kind, topic) {
		kind += " · " + topic
	}
	doc.Line(Quiet(state + " · " + kind + " · " + detail.ID))
	counts := fmt.Sprintf("said %s · confidence %.2f", phrase.Count(detail.TimesObserved, "time"), detail.Confidence)
	if detail.Hard() {
		counts += " · blocked " + phrase.Count(detail.TimesViolated, "call")
	}
	doc.Line(Quiet(counts))

	if detail.Evidence != "" {
		doc.Para(Textf("You said: “%s”", detail.Evidence))
	}
	if old := detail.Replaced; old != nil {
		doc.Para(Text("Replaces: "+old.Statement), Quiet(fmt.Sprintf(" (%s, %s)", prefs.ShortID(old.ID), old.State)))
	}
	doc.enforcement(detail)
	doc.Heading("What it changed")
	doc.writes(detail)
	doc.Heading("History")
	for _, event := range detail.History {
		line := Line{Quiet(Time(event.At.Time) + " "), Text(eventWords(event))}
		if event.Quote != "" {
			line = append(line, Textf(": “%s”", event.Quote))
		}
		doc.Bullet(line...)
	}
	return doc
}

func (d *Doc) enforcement(detail prefs.Detail) {
	e := detail.Enforcement
	if e == nil {
		return
	}
	if detail.State != prefs.Active || detail.Paused(detail.At.Time) {
		d.Heading("What it would enforce")
		d.Para(Text(enforced(*e)))
		return
	}
	d.Heading("What it enforces")
	d.Para(Text(enforced(*e)))
	if e.Example != "" {
		d.Try(e.Example)
	}
	if e.UndoFor > 0 {
		d.Line(rowCommand("undo", detail.Row), Text(", within "+timeLeft(e.UndoFor)))
	}
}

func (d *Doc) writes(detail prefs.Detail) {
	switch {
	case detail.State != prefs.Active:
		d.Para(Textf("Nothing, since it is %s.", detail.State))
		return
	case detail.Paused(detail.At.Time):
		d.Para(Text("Nothing while it is paused. Afterwards:"))
	}
	d.Bullet(Text("It goes into the model's prompt: "), Code("/context"))
	if tag := detail.Writes.Tag; tag != nil {
		d.Bullet(Textf("It gives your %s a value: ", spaced(tag.Tag)), Code("/profile"))
	}
	if detail.Writes.Memory != nil {
		d.Bullet(Text("It is recalled when a message touches on it: "), Code("/memories"))
	}
	for _, boost := range detail.Writes.Boosts {
		d.Bullet(Textf("The %s scenario gets +%g", spaced(boost.Target), boost.Amount))
	}
	for _, multiplier := range detail.Writes.Multipliers {
		d.Bullet(Textf("The %s methodology's priority is ×%g", spaced(multiplier.Target), multiplier.Amount))
	}
}

func eventWords(event prefs.Event) string {
	switch event.Name {
	case prefs.WasAutoActivated:
		return "became active by itself"
	case prefs.WasObserved:
		return "said again"
	case prefs.WasAdded:
		return "added by hand"
	case prefs.WasReplaced, prefs.WasImported:
		return fmt.Sprintf("%s, and so %s", event.Name, event.To)
	default:
		return string(event.Name)
	}
}
