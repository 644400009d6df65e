package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// Sentence gives an option's verdict and the reason for it.
func (v *View) Sentence(option int) string {
	verdict, joint := v.verdicts[option], ": "
	if verdict == Beaten || v.Caveat(option) != "" && verdict == Kept {
		joint = " "
	}
	return phrase.Capital(verdict.Word()) + joint + v.Reason(option) + "."
}

// Reason is Sentence for a place that shows the verdict beside it: no capital, and no full stop.
func (v *View) Reason(option int) string {
	switch v.verdicts[option] {
	case Picked:
		return v.pickReason()
	case Kept:
		return v.keptReason(option)
	case CantTell:
		return v.undecidedReason(option)
	case Beaten:
		return v.beatenReason(option)
	case CrossedOut:
		return v.brokenReason(option)
	case Unexamined:
		return "it meets every limit, but the budget ran out before it was compared"
	case NoDeal:
		return "this is what happens if nothing is agreed"
	case Pending:
		return "it breaks no limit that you can see, and there is no result yet"
	default:
		return "it breaks no limit that you can see, and the rest is not shown to you"
	}
}

func (v *View) brokenReason(option int) string {
	var parts, misfits []string
	for _, m := range v.marksOf(option) {
		switch {
		case m.limit >= 0:
			parts = append(parts, v.breach(&v.limits[m.limit], option))
		case m.limit == none:
			parts = append(parts, v.sides[m.side].name+" would rather have no deal")
		case m.side != hidden:
			misfits = append(misfits, v.sides[m.side].alias)
		default:
			parts = append(parts, v.anonymousMiss(m, option))
		}
	}
	if len(misfits) > 0 {
		parts = append(parts, "it doesn't fit "+few(misfits, phrase.Or))
	}
	return strings.Join(parts, "; ")
}

func (v *View) anonymousMiss(m mark, option int) string {
	if m.attribute == none {
		return "it doesn't fit someone"
	}
	fact := v.facts([]string{v.table.Attributes[m.attribute].ID}, option, v.words().Zone)
	switch {
	case m.over < 0:
		return fact + " is under someone's minimum"
	case m.over > 0:
		return fact + " is over someone's limit"
	}
	return fact + " doesn't fit someone's limit"
}

func (v *View) undecidedReason(option int) string {
	var lacking []int
	var limits, sides []string
	for _, m := range v.marksOf(option) {
		switch {
		case m.limit >= 0:
			limit := &v.limits[m.limit]
			limits = appendNew(limits, v.owner(limit.side).whose+" limit ("+limit.words.Rule(limit.rule)+")")
		case m.side == hidden:
			limits = appendNew(limits, "someone's limit")
		default:
			// The fact is not named here: with the side beside it, it would say what the hidden limit is about.
			sides = appendNew(sides, v.sides[m.side].alias)
			continue
		}
		if m.attribute != none {
			lacking = appendNew(lacking, int(m.attribute))
		}
	}
	var parts []string
	if len(lacking) > 0 {
		parts = append(parts, v.lacks(option, lacking)+", so "+phrase.And(limits)+" can't be checked")
	}
	if len(sides) > 0 {
		parts = append(parts, "whether it fits "+few(sides, phrase.And)+" depends on a missing fact")
	}
	if len(parts) == 0 {
		return "a fact is missing"
	}
	return strings.Join(parts, "; ")
}

// lacks words an option's missing facts: "its walk is unknown and sources disagree on its price ($22 or $45)".
func (v *View) lacks(option int, attributes []int) string {
	var unknown, parts []string
	for _, index := range attributes {
		attribute, cell := v.table.Attributes[index], v.table.Cell(option, index)
		switch {
		case cell.Ranged():
			parts = append(parts, "its "+attribute.Name()+" "+be(attribute.Name())+" only given as "+stated(attribute, cell, ""))
		case cell.State == problem.Conflicted:
			parts = append(parts, "sources disagree on its "+attribute.Name()+" ("+stated(attribute, cell, v.words().Zone)+")")
		case cell.State == problem.NotApplicable:
			parts = append(parts, attribute.Name()+" does not apply to it")
		default:
			unknown = append(unknown, attribute.Name())
		}
	}
	if len(unknown) > 0 {
		parts = slices.Insert(parts, 0, "its "+phrase.And(unknown)+" "+be(unknown...)+" unknown")
	}
	return phrase.And(parts)
}

// Caveat completes "kept" for an option that is kept only because one of its own facts is missing, and is otherwise "".
func (v *View) Caveat(option int) string {
	rival := int(v.rivals[option])
	if !v.verdicts[option].kept() || rival == none {
		return ""
	}
	var lacking []int
	marks := v.marksOf(option)
	for _, m := range marks {
		if m.limit != hidden {
			lacking = appendNew(lacking, int(m.attribute))
		}
	}
	switch {
	case len(lacking) > 0:
		return "only because " + v.lacks(option, lacking) + "; " + v.Name(rival) + " might beat it"
	case len(marks) > 0:
		return "only because a fact is missing; " + v.Name(rival) + " might beat it"
	}
	return ""
}

func (v *View) keptReason(option int) string {
	if caveat := v.Caveat(option); caveat != "" {
		return caveat
	}
	kept := "it meets every limit and nothing beats it"
	if rival := int(v.rivals[option]); rival != none {
		kept += ", though " + v.Name(rival) + " might once its missing facts are in"
	}
	if v.inRunning(option) {
		return kept
	}
	for i := range v.steps {
		if step := &v.steps[i]; step.open && !step.keeps(option) {
			return kept + "; it was set aside at step " + phrase.Number(i+1) + ", " + step.words
		}
	}
	return kept + "; the agreed steps set it aside"
}

// beatenReason compares on the keys that the viewer may be told of. That the winner is no worse for every other side
// follows from the verdict, so saying it gives nothing away.
func (v *View) beatenReason(option int) string {
	winner := int(v.rivals[option])
	if winner == hidden {
		return "by another option"
	}
	const usualLength = 64
	var text strings.Builder
	text.Grow(usualLength * min(len(v.sides), 8))
	text.WriteString("by " + v.Name(winner) + ": ")
	var same, unseen []string
	var buffer [8]int
	told := 0
	for i := range v.sides {
		s := &v.sides[i]
		better, _ := ahead(s.keys, func(k int) (int, bool) { return s.keys[k].compare(winner, option) }, buffer[:0])
		switch {
		case len(better) > 0:
			if told > 0 {
				text.WriteString(", ")
			}
			told++
			s.writeLead(&text, better, winner, option)
		case !s.open:
			unseen = append(unseen, s.alias)
		case len(s.keys) > 0:
			same = append(same, s.name)
		}
	}
	var rest []string
	switch {
	case len(unseen) > 0 && v.anonymous && told > 0:
		rest = append(rest, "no worse for anyone else")
	case len(unseen) > 0 && v.anonymous:
		rest = append(rest, "better for someone else")
	case len(unseen) > 0 && told > 0:
		rest = append(rest, "no worse for "+few(unseen, phrase.Or))
	case len(unseen) > 0:
		rest = append(rest, "better for "+few(unseen, phrase.Or))
	}
	if len(same) > 0 {
		rest = append(rest, "the same for "+few(same, phrase.And))
	}
	if told > 0 && len(rest) > 0 {
		text.WriteString(", ")
	}
	text.WriteString(strings.Join(rest, ", "))
	return text.String()
}

// writeLead words where the winner is ahead for one side: "cheaper for Ana ($28 against $35)".
func (s *side) writeLead(text *strings.Builder, better []int, winner, option int) {
	for i, k := range better {
		if i > 0 {
			text.WriteString(" and ")
		}
		text.WriteString(s.keys[k].better)
	}
	text.WriteString(" for ")
	text.WriteString(s.name)
	separator := " ("
	for _, k := range better {
		text.WriteString(separator)
		if key := &s.keys[k]; key.rule.Predicate != nil {
			text.WriteString(key.words.Predicate(*key.rule.Predicate))
		} else {
			text.WriteString(key.text(winner))
			text.WriteString(" against ")
			text.WriteString(key.text(option))
		}
		separator = "; "
	}
	text.WriteString(")")
}
