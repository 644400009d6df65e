package render

import (
	"fmt"

	"parley/engine/guard"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/profile"
	"parley/repl"
)

// mostLeftOut is how many of the rows that the prompt lacks are named.
const mostLeftOut = 8

func promptContext(shown repl.ContextShown) Doc {
	var doc Doc
	prompt := shown.Prompt
	doc.Heading("System prompt")
	doc.Verbatim(prompt.System)

	doc.Heading("Scenario")
	switch scenario := prompt.Scenario; {
	case scenario != nil && scenario.Boost > 0:
		doc.Para(Strong(scenario.Name), Textf(", by %s and +%g from your preferences", phrase.Count(scenario.Matched, "keyword"), scenario.Boost))
	case scenario != nil:
		doc.Para(Strong(scenario.Name), Textf(", by %s", phrase.Count(scenario.Matched, "keyword")))
	case shown.Message == "":
		doc.Para(Text("It depends on the message."))
		doc.Try("/context should I buy ETH?")
	default:
		doc.Para(Text("None fits this message."))
	}

	doc.Heading("Methodologies")
	for _, method := range prompt.Methodologies {
		doc.Numbered(Text(method.Name), Quiet(fmt.Sprintf(" ×%.3g", method.Priority)))
	}
	if len(prompt.Methodologies) == 0 {
		doc.Para(Text("None, with no scenario and no preference for one."))
	}

	doc.Heading("Left out")
	if prompt.Omitted == 0 {
		doc.Para(Text("Nothing: every active preference is in the prompt."))
		return doc
	}
	doc.Para(Textf("%s, paused or over the budget. The guard enforces every constraint that is not paused, in the prompt or not.",
		phrase.Count(prompt.Omitted, "active preference")))
	for _, row := range prompt.Paused[:min(len(prompt.Paused), mostLeftOut)] {
		doc.Bullet(Text(row.Statement), Quiet(" ("+prefs.ShortID(row.ID)+", paused until "+Time(row.PausedUntil.Time)+")"))
	}
	for _, row := range prompt.LeftOut[:min(len(prompt.LeftOut), mostLeftOut)] {
		doc.Bullet(Text(row.Statement), Quiet(" ("+prefs.ShortID(row.ID)+")"))
	}
	return doc
}

func profileTags(tags []prefs.TagValue) Doc {
	var doc Doc
	rows := make([][]string, len(tags))
	for i, tag := range tags {
		name := profile.Tags()[i].Name
		switch {
		case tag.Value == "":
			rows[i] = []string{name, "not set", ""}
		case tag.From == "":
			rows[i] = []string{name, tag.Value, "by hand"}
		default:
			rows[i] = []string{name, tag.Value, prefs.ShortID(tag.From)}
		}
	}
	doc.Table([]string{"tag", "value", "from"}, rows)
	doc.Para(Text("Hard constraints fill these in. "), Code("/profile TAG VALUE"), Text(" sets one that they never overwrite."))
	return doc
}

func memories(found repl.MemoriesFound) Doc {
	var doc Doc
	for _, memory := range found.Memories {
		doc.Bullet(Text(memory.Text), Quiet(" ("+prefs.ShortID(memory.From)+")"))
	}
	switch {
	case !doc.Empty():
	case found.Query == "":
		doc.Para(Text("No memories yet. A style that you approve, such as “keep replies short”, becomes one."))
	default:
		doc.Para(Text("No memory matches that. "), Code("/memories"), Text(" lists them."))
	}
	return doc
}

func guardVerdict(verdict guard.Verdict) Doc {
	var doc Doc
	signs := map[guard.Decision]string{guard.Allow: "✓ ", guard.Ask: "? ", guard.Block: "⊘ "}
	doc.Para(Text(signs[verdict.Decision]), Strong(string(verdict.Decision)), Text(": "+Sentence(verdict.Reason)))
	return doc
}
