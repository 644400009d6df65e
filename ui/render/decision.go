package render

import (
	"slices"
	"strings"

	"parley/engine/explain"
	"parley/engine/phrase"
)

// Layout says where a result will be shown. Its zero value is 80 columns wide and has no hints.
type Layout struct {
	Width int
	Hints Hints
}

// Hints is the way in that the next step is suggested for.
type Hints int

// The ways in.
const (
	NoHints Hints = iota
	SlashHints
	ShellHints
)

func (l Layout) width() int {
	if l.Width <= 0 {
		return 80
	}
	return l.Width
}

// hint chooses what to suggest typing. A way in that has no such line is given "".
func (l Layout) hint(slash, shell string) string {
	switch l.Hints {
	case SlashHints:
		return slash
	case ShellHints:
		return shell
	default:
		return ""
	}
}

// How much of a result is shown before the rest is only counted.
const (
	// A list that is only a little longer than its sample is shown whole.
	mostKeptInFull   = 12
	mostOthersInFull = 6

	shownKept      = 8
	shownCaveats   = 2
	shownGroups    = 4
	shownQuestions = 3
	shownBlockers  = 4
	// inlinePlot is the width of the transcript in an 80-column window; a plot can't be wrapped.
	inlinePlot = 48
)

// Result lays out a whole result: the sentence, the kept options, why the others are not, and what to do next.
func Result(view *explain.View, layout Layout) Doc {
	doc := Summary(view)
	doc.Append(findings(view, layout))
	return doc
}

// findings is what follows the sentence of a result.
func findings(view *explain.View, layout Layout) Doc {
	shown := keptRows(view)
	doc := optionTable(view, shown, layout.width())
	var notes Doc
	if rest := view.Count(explain.Picked) + view.Count(explain.Kept) - len(shown); rest > 0 {
		notes.Line(Quiet("… and " + phrase.Number(rest) + " more kept"))
	}
	caveats := 0
	for _, option := range shown {
		if caveat := view.Caveat(option); caveat != "" && caveats < shownCaveats {
			notes.Line(Text("! " + view.Name(option) + " is kept " + caveat + "."))
			caveats++
		}
	}
	doc.Append(notes)

	doc.Append(others(view))
	doc.Append(nearestDeals(view))
	// The sentence of a pick has said what each step did.
	if _, picked := view.Pick(); !picked && view.Count(explain.Kept) > 0 {
		doc.Append(stepsTaken(view))
	}
	doc.Append(Plot(view, min(layout.width(), inlinePlot)))
	doc.Append(shortlist(view, layout))
	if questions := view.Questions(); len(questions) > 0 {
		doc.Heading("Worth asking")
		doc.Append(questionList(view, shownQuestions, layout))
	}
	return doc
}

// Summary lays out the one sentence of a result, after the warning if a side was only partly read.
func Summary(view *explain.View) Doc {
	var doc Doc
	if warning := view.Warning(); warning != "" {
		doc.Line(Text("! " + warning))
	}
	doc.Line(Strong(view.Headline()))
	return doc
}

// keptRows chooses the kept options to show: the pick and the shortlist for certain, in their place among the rest.
func keptRows(view *explain.View) []int {
	kept := view.Ranked()[:view.Count(explain.Picked)+view.Count(explain.Kept)]
	if len(kept) <= mostKeptInFull {
		return kept
	}
	listed := map[int]bool{kept[0]: true}
	if list := view.Shortlist(); list != nil {
		for _, entry := range list.Entries {
			listed[entry.Option] = true
		}
	}
	for _, option := range kept {
		if len(listed) < shownKept {
			listed[option] = true
		}
	}
	return slices.DeleteFunc(kept, func(option int) bool { return !listed[option] })
}

// others gives the reason for each option that is not kept, or for a sample when there are many.
func others(view *explain.View) Doc {
	var doc Doc
	for _, verdict := range []explain.Verdict{explain.CantTell, explain.Unexamined, explain.Beaten, explain.CrossedOut, explain.NoDeal} {
		options := view.With(verdict)
		if len(options) > mostOthersInFull {
			doc.Append(manyOthers(view, verdict, options))
			continue
		}
		var few Doc
		for _, option := range options {
			few.Line(verdictLine(view, option)...)
		}
		doc.Append(few)
	}
	if sealed := view.Count(explain.Sealed); sealed > 0 {
		doc.Para(Text(explain.Sealed.String() + ": " + phrase.Count(sealed, "option") + " within the limits that you can see."))
	}
	return doc
}

func verdictLine(view *explain.View, option int) Line {
	verdict, joint := view.Verdict(option), ": "
	if verdict == explain.Beaten {
		joint = " "
	}
	return Line{Text(verdict.Sign() + " "), Strong(view.Name(option)), Text(" · " + verdict.Word() + joint + view.Reason(option) + ".")}
}

// manyOthers counts crossed-out options by what crosses them out, which says more than any sample of them would.
func manyOthers(view *explain.View, verdict explain.Verdict, options []int) Doc {
	var doc Doc
	count := Strong(phrase.Number(len(options)) + " " + verdict.Word())
	if verdict != explain.CrossedOut {
		doc.Line(Text(verdict.Sign()+" "), count, Text(", such as"))
		for _, option := range options[:2] {
			doc.Line(Text("  "+view.Name(option)), Quiet(" · "+view.Reason(option)))
		}
		return doc
	}
	blockers := view.Blockers()
	if len(blockers) == 1 {
		doc.Line(Text(verdict.Sign()+" "), count, Text(" by "+blockers[0].Words))
		return doc
	}
	title := Line{Text(verdict.Sign() + " "), count}
	broken := 0
	for _, blocker := range blockers {
		broken += blocker.Count
	}
	if broken > len(options) {
		title = append(title, Quiet(", some by several limits"))
	}
	doc.Line(title...)
	for _, blocker := range blockers[:min(len(blockers), shownBlockers)] {
		doc.Line(Text("  " + phrase.Number(blocker.Count) + " by " + blocker.Words))
	}
	if rest := len(blockers) - shownBlockers; rest > 0 {
		doc.Line(Quiet("  and by " + phrase.Count(rest, "other limit")))
	}
	return doc
}

// nearestDeals is left out when the sentence has given the only one.
func nearestDeals(view *explain.View) Doc {
	var doc Doc
	if deals := view.NearestDeals(); len(deals) > 1 || len(deals) == 1 && view.Count(explain.CantTell) > 0 {
		doc.Heading("Nearest deal")
		for _, deal := range deals {
			doc.Bullet(Text(Sentence(deal.Text)))
		}
	}
	return doc
}

func stepsTaken(view *explain.View) Doc {
	var doc Doc
	for i, line := range view.Selection() {
		if i == 0 {
			doc.Heading("What the steps did")
		}
		doc.Numbered(Text(line))
	}
	return doc
}

func shortlist(view *explain.View, layout Layout) Doc {
	var doc Doc
	list := view.Shortlist()
	if list == nil || len(list.Entries)+len(list.Groups) == 0 && list.Narrow == nil {
		return doc
	}
	doc.Heading("Getting to one")
	for _, entry := range list.Entries {
		doc.Bullet(Text(phrase.Capital(strings.Join(entry.Labels, ", "))+": "), Strong(view.Name(entry.Option)))
	}
	for _, group := range list.Groups[:min(len(list.Groups), shownGroups)] {
		label := "Open: "
		if group.Equal {
			label = "Equally good: "
		}
		doc.Bullet(Text(label+group.Text), Quiet(" ("+phrase.Count(len(group.CandidateIDs), "option")+")"))
	}
	if narrow := list.Narrow; narrow != nil {
		doc.Para(Text("Picking the " + narrow.Words + " would leave " + phrase.Count(narrow.Leaves, "option") + "."))
		if hint := layout.hint("/pick "+narrow.Words, "--pick "+shellWord(narrow.Words)); hint != "" {
			doc.Try(hint)
		}
	}
	return doc
}

// shellWord quotes text so that a shell passes it on as it is.
func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
