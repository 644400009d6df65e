package render

import (
	"strings"

	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/repl"
)

func learningEvent(event repl.LearningEvent) Doc {
	var doc Doc
	switch event := event.(type) {
	case repl.Learned:
		return learned(event.Learned)
	case repl.Answered:
		return answered(event.Answer)
	case repl.PreferencesChanged:
		for _, outcome := range event.Outcomes {
			doc.outcome(outcome, false)
		}
	case repl.PreferencesListed:
		return preferenceList(event)
	case repl.PreferencesShown:
		for _, detail := range event.Details {
			doc.Append(Preference(detail))
		}
	case repl.PreferencesForgotten:
		doc.Para(Textf("✓ Forgot %s, in the database and in the transcript.", phrase.Count(len(event.IDs), "preference")))
	case repl.PreferencesImported:
		return imported(event.Imported)
	case repl.PreferencesExported:
		if event.File == "" {
			doc.Verbatim(event.Text)
			doc.Try("/preferences export AGENTS.md", "/preferences export preferences.json")
		} else {
			doc.Para(Textf("✓ Wrote your preferences to %s.", event.File))
		}
	case repl.ContextShown:
		return promptContext(event)
	case repl.ProfileShown:
		return profileTags(event.Tags)
	case repl.MemoriesFound:
		return memories(event)
	case repl.Checked:
		return guardVerdict(event.Verdict)
	case repl.ModelShown:
		return modelStatus(event.ModelStatus)
	case repl.ToolsShown:
		return toolList(event)
	case repl.ToolUsed:
		return toolUse(event.Use)
	case repl.Warning:
		doc.Para(Text("! " + Sentence(event.Err.Error())))
	}
	return doc
}

func imported(done prefs.Imported) Doc {
	var doc Doc
	doc.Para(Textf("✓ Imported %s.", phrase.Count(done.Added, "preference")))
	if done.Known > 0 {
		doc.Line(Textf("  Left %s that you have already as %s.", phrase.Number(done.Known), phrase.Agree(done.Known, "it is", "they are")))
	}
	return doc
}

// rowCommand is the line that acts on a row.
func rowCommand(action string, row prefs.Row) Span {
	return Code("/preferences " + action + " " + prefs.ShortID(row.ID))
}

// spaced turns a name such as "asset_class" into words.
func spaced[Name ~string](name Name) string { return strings.ReplaceAll(string(name), "_", " ") }
