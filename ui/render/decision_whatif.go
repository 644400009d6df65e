package render

import (
	"parley/engine/explain"
	"parley/engine/phrase"
)

// WhatIf lays out the verdicts that a revision would change.
func WhatIf(whatIf explain.WhatIf) Doc {
	const shown = 12
	var doc Doc
	for _, change := range whatIf.Changes[:min(shown, len(whatIf.Changes))] {
		if change.After == nil {
			doc.Line(Text("– "), Strong(change.Name), Text(" · "+change.Before.Word()+" → removed"))
			continue
		}
		before := "new"
		if change.Before != nil {
			before = change.Before.Word()
		}
		line := Line{Text(change.After.Sign() + " "), Strong(change.Name), Text(" · " + before + " → " + change.After.Word())}
		switch *change.After {
		case explain.Picked, explain.Kept:
		case explain.Beaten:
			line = append(line, Quiet(" "+change.Reason))
		default:
			line = append(line, Quiet(": "+change.Reason))
		}
		doc.Line(line...)
	}
	doc.Para(Quiet("Then: "), Strong(whatIf.Summary))
	changed := "No verdict would change."
	if count := len(whatIf.Changes); count > 0 {
		changed = phrase.Count(count, "verdict") + " would change."
	}
	doc.Line(Quiet(changed + " Nothing was saved."))
	return doc
}
