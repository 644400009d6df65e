package render

import (
	"strings"

	"parley/engine/explain"
	"parley/engine/problem"
)

// Proof lays out why one option has its verdict: each limit tried on it, and each preference against its rival.
func Proof(view *explain.View, option int) Doc {
	var doc Doc
	proof := view.Proof(option)
	doc.Line(Text(proof.Verdict.Sign()+" "), Strong(proof.Name))
	doc.Line(Text("  " + proof.Sentence))
	if proof.Beats > 0 {
		doc.Line(Text("  It beats " + proof.Beaten + "."))
	}
	doc.Append(checks(proof.Checks))
	if proof.Verdict != explain.CrossedOut {
		doc.Append(contrasts(proof))
	}
	if proof.Verdict == explain.Picked || proof.Verdict == explain.Kept {
		doc.Append(stepsTaken(view))
	}
	return doc
}

func checks(all []explain.Check) Doc {
	var doc Doc
	for _, check := range all {
		holds := "? can't check "
		switch check.Holds {
		case problem.True:
			holds = "✓ meets "
		case problem.False:
			holds = "✗ breaks "
		default:
		}
		line := Line{Text(holds + check.Whose + " limit, " + check.Limit)}
		// "wifi: yes" is met only by "wifi yes", which need not be said again.
		if check.Facts != "" && check.Facts != strings.Replace(check.Limit, ": ", " ", 1) {
			line = append(line, Quiet(" · "+check.Facts))
		}
		doc.Line(line...)
	}
	return doc
}

// contrasts are lines and not a table, since an option's name is often too long for a heading.
func contrasts(proof explain.Proof) Doc {
	var doc Doc
	if proof.Against != "" && len(proof.Contrasts) > 0 {
		doc.Line(Text("Against "), Strong(proof.Against))
	}
	for _, contrast := range proof.Contrasts {
		line := Line{Text("♥ " + contrast.Preference + ", for " + contrast.Side)}
		if proof.Against == "" {
			doc.Line(append(line, Quiet(" · "+contrast.Own))...)
		} else {
			doc.Line(append(line, Text(" · "+contrast.Relation), Quiet(", "+contrast.Own+" against "+contrast.Other))...)
		}
	}
	return doc
}
