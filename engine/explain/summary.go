package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/solve"
)

// Summary is the Warning, if there is one, and then the Headline.
func (v *View) Summary() string { return strings.TrimSpace(v.Warning() + " " + v.Headline()) }

// Warning is what must be said before the result, such as whose wishes were only partly read, or else "".
func (v *View) Warning() string {
	return strings.TrimSpace(strings.Join(v.cautions, " ") + " " + v.partial())
}

func (v *View) partial() string {
	var names []string
	var unread []problem.Unsupported
	for i := range v.sides {
		if s := &v.sides[i]; s.partial && (!v.sealed || s.you) {
			names, unread = append(names, s.name), append(unread, s.party.Unsupported...)
		}
	}
	if len(names) == 0 {
		return ""
	}
	example := ""
	if len(unread) > 0 {
		example = " (“" + problem.Excerpt(unread[0].Text) + "”"
		if len(unread) > 1 {
			example += " and " + phrase.Number(len(unread)-1) + " more"
		}
		example += ")"
	}
	return "This is a partial answer: some of what " + few(names, phrase.And) + " said could not be counted" + example + "."
}

// Headline is the outcome in one sentence that says what to do next.
func (v *View) Headline() string {
	switch {
	case len(v.conflicts) > 0:
		return v.conflictLine(v.conflicts[0])
	case v.pending != "":
		return v.pending
	case v.withheld:
		return "The result is not shown to you."
	case v.status == solve.NeedsCandidates:
		return "There are no options to choose from yet; add some."
	case v.pick == hidden:
		return "Another option was picked, one that is not shown to you."
	case v.pick != none:
		return "Go with " + v.Name(v.pick) + ": " + v.pickReason() + v.doubts() + "."
	case v.status == solve.BudgetExhausted:
		return v.budgetLine()
	case v.sealed && v.status == solve.NoKnownFeasible:
		return "No deal: no option is known to fit every side."
	case v.sealed:
		return "A deal is possible, but the agreed steps did not settle on one option."
	case v.status == solve.NoKnownFeasible:
		return v.noDealLine()
	}
	return v.setLine()
}

func (v *View) conflictLine(found conflict) string {
	words := make([]string, len(found.rules))
	for i, rule := range found.rules {
		words[i] = v.sides[found.side].words.Rule(rule)
	}
	return "Nothing can meet " + phrase.Agree(len(words), "one of ", "all of ") + v.owner(found.side).whose + " limits (" +
		strings.Join(words, "; ") + "): change or drop " + phrase.Agree(len(words), "it.", "one of them.")
}

func (v *View) budgetLine() string {
	if v.counts[Unexamined] == 0 {
		return "The budget ran out before the decision was finished; raise it to go on."
	}
	return "The budget ran out with " + phrase.Count(v.counts[Unexamined], "option") + " not yet compared; raise it to go on."
}

func (v *View) noDealLine() string {
	if undecided := v.With(CantTell); len(undecided) > 0 {
		return "No option is known to meet every limit yet: fill in the missing facts about " + v.some(undecided, 3) + "."
	}
	if deals := v.NearestDeals(); len(deals) > 0 {
		return "No option meets every limit, but " + deals[0].Text + "."
	}
	return "No option meets every limit: add other options, or ask whether any side has room to move."
}

func (v *View) setLine() string {
	left := v.remaining
	switch {
	case len(left) == 0:
		return "Some options fit everyone, but none that is shown to you is among the best."
	case v.tie:
		return "It is a tie (going by " + strings.Join(v.Steps(), ", then ") + "): choose " + v.choice(left) +
			", or add a step that breaks it" + v.doubts() + "."
	case len(left) == 1 && !v.allOptions:
		return "Of the options shown to you, " + v.Name(left[0]) + " is the best: it meets every limit and nothing beats it" + v.doubts() + "."
	case len(left) == 1:
		return v.Name(left[0]) + " is the best choice" + v.found() + ": " + v.aloneReason() + v.doubts() + "."
	case len(left) <= 3:
		return "Choose " + v.choice(left) + ": " + phrase.Agree(len(left)-1, "both", "all three") +
			" meet every limit, and nothing" + v.found() + " beats them" + v.doubts() + "."
	}
	return "Choose among " + phrase.Number(len(left)) + " of the " + phrase.Count(v.Len()-v.counts[NoDeal], "option") +
		": each meets every limit, and nothing" + v.found() + " beats it" + v.doubts() + "."
}

func (v *View) choice(options []int) string {
	if len(options) > 3 || len(options) == 1 && !v.allOptions {
		return "among the " + phrase.Count(len(options), "option") + " left"
	}
	return phrase.Or(v.listable(options))
}

func (v *View) found() string {
	if v.scope == problem.ScopeDiscovered {
		return " among those found"
	}
	return ""
}

// aloneReason is why the only kept option needs no step.
func (v *View) aloneReason() string {
	switch beaten := v.counts[Beaten]; {
	case !v.allOptions:
		return "it meets every limit and nothing beats it"
	case beaten == 1:
		return "it meets every limit and beats " + v.Name(v.With(Beaten)[0])
	case beaten > 1:
		return "it meets every limit and beats the other " + phrase.Number(beaten) + " that are not crossed out"
	case v.counts[CantTell] > 0:
		return "it is the only option known to meet every limit"
	}
	return "it is the only option that meets every limit"
}

// doubts is the clause that warns of missing facts that could change the outcome.
func (v *View) doubts() string {
	open := v.With(CantTell)
	for _, option := range v.With(Picked, Kept) {
		if len(v.marksOf(option)) > 0 {
			open = append(open, option)
		}
	}
	if len(open) == 0 {
		return ""
	}
	slices.Sort(open)
	if len(open) > 2 {
		return ", though missing facts about " + phrase.Count(len(open), "option") + " could change that"
	}
	return ", though missing facts about " + v.some(open, 2) + " could change that"
}
