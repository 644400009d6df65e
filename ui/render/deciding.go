package render

import (
	"strings"

	"parley/engine/explain"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/problem"
	"parley/repl"
)

func decidingEvent(event repl.DecidingEvent) Doc {
	layout := Layout{Hints: SlashHints}
	var doc Doc
	switch event := event.(type) {
	case repl.OptionsChanged:
		return optionsChanged(event)
	case repl.OptionsListed:
		return optionsListed(event.View, event.Options)
	case repl.SidesRead:
		return echoes(event.Echoes, layout)
	case repl.Offered:
		return offered(event)
	case repl.Standing:
		doc = Standing(event.Board)
		doc.Append(awaited(event.Board))
	case repl.Decided:
		doc = Standing(event.Board)
		doc.Append(awaited(event.Board))
		doc.Append(findings(event.Board.View, layout))
		doc.Append(waysToPick(event.Board))
	case repl.Proved:
		return Proof(event.View, event.Option)
	case repl.Asked:
		if event.Side != nil {
			return questionsFor(event.View, *event.Side)
		}
		return Questions(event.View, layout)
	case repl.Tried:
		doc = echoes(event.Echoes, Layout{})
		doc.Append(WhatIf(event.WhatIf))
	case repl.Listed:
		doc.Para(Text(event.Title))
		for _, item := range event.Items {
			doc.Numbered(Text(item))
		}
		doc.Try(event.Try...)
	case repl.DraftsListed:
		return draftsListed(event)
	case repl.RoundStarted:
		return roundStarted(event)
	}
	return doc
}

// Standing is the sentence of a result, with the user's own constraints that it could not take into account.
func Standing(board repl.Board) Doc {
	doc := Summary(board.View)
	for _, statement := range board.Unchecked {
		doc.Line(notChecked(statement)...)
	}
	return doc
}

// awaited points to the sign-off that the result waits for, if that is the user's.
func awaited(board repl.Board) Doc {
	var doc Doc
	if board.Session != nil && len(board.Session.ToAnswer()) > 0 {
		doc.Try("/signoff")
	}
	return doc
}

// waysToPick says how to get from a few options to one, to whoever may declare it.
func waysToPick(board repl.Board) Doc {
	const most = 2
	var doc Doc
	ways := board.View.WaysToPick()
	if len(ways) == 0 || !board.MayPick() {
		return doc
	}
	doc.Para(Text("Nothing is picked until you say how."))
	for _, way := range append(ways[:min(len(ways), most)], "OPTION") {
		doc.Try("/pick " + way)
	}
	return doc
}

func notChecked(statement string) Line {
	return Line{Text("! Not checked: " + statement), Quiet(" (no column holds it)")}
}

func echoes(all []explain.Echo, layout Layout) Doc {
	var doc Doc
	for _, echo := range all {
		doc.Append(Echo(echo, layout))
	}
	return doc
}

// spelledOut is how many changed options, or questions for a side, are shown one by one.
const spelledOut = 8

func offered(offer repl.Offered) Doc {
	var doc Doc
	if len(offer.Rules) == 0 {
		doc.Para(Text("None of your active preferences can be checked against these options."))
		doc.Try("/side me WHAT YOU WANT")
	} else {
		doc.Para(Strong("From what you have told Parley"), Quiet(" (private: no other side is shown it)"))
	}
	for _, rule := range offer.Rules {
		sign, effect := "♥ ", "prefers "
		if rule.Kind == problem.Limit {
			sign, effect = "⊘ ", "requires "
		}
		doc.Line(Text(sign), Text(rule.Quote), Quiet(" ("+prefs.ShortID(rule.PreferenceID)+") → "+effect), Strong(rule.Words))
	}
	for _, statement := range offer.Unchecked {
		doc.Line(notChecked(statement)...)
	}
	return doc
}

func draftsListed(list repl.DraftsListed) Doc {
	var doc Doc
	if len(list.Drafts) == 0 {
		doc.Para(Text("You have no draft yet. The first option that you add starts one."))
		return doc
	}
	rows := make([][]string, len(list.Drafts))
	for i, saved := range list.Drafts {
		sides := make([]string, len(saved.Draft.Sides))
		for j, side := range saved.Draft.Sides {
			sides[j] = side.Name()
		}
		rows[i] = []string{
			saved.Draft.ShortID(), saved.Draft.Context, phrase.Number(saved.Options), problem.Excerpt(strings.Join(sides, ", ")), Time(saved.At),
		}
	}
	rows[0][0] += " (open)"
	doc.Table([]string{"id", "draft", "options", "sides", "changed"}, rows)
	doc.Try("/draft open NAME")
	return doc
}

func roundStarted(round repl.RoundStarted) Doc {
	var doc Doc
	line := Line{Text("✓ "), Strong("Round " + phrase.Number(round.Round) + ".")}
	for i, total := range round.Totals {
		lead := " · "
		if i == 0 {
			lead = " Running totals: "
		}
		line = append(line, Quiet(lead), Text(total.Name+" "+total.Amount))
	}
	doc.Para(line...)
	return doc
}
