package render

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/session"
	"parley/engine/webhook"
)

// shownEvents is how many of the latest events are listed; the JSON has them all.
const shownEvents = 60

func record(r *session.Record) Doc {
	view := r.View.Explained
	var doc Doc
	doc.Para(sessionTitle(r.Overview, phrase.Count(view.Len(), "option"), "paid for by "+nameOf(r.Overview, r.Payer))...)
	doc.Append(participants(r.Overview))
	doc.Heading("What happened")
	var rows [][]string
	for _, event := range r.Events[max(len(r.Events)-shownEvents, 0):] {
		rows = append(rows, []string{Time(event.At), doer(r.Overview, event), happening(r.Overview, event)})
	}
	doc.Table([]string{"when", "who", "what"}, rows)
	if rest := len(r.Events) - shownEvents; rest > 0 {
		doc.Para(Quiet("… and " + phrase.Number(rest) + " before those"))
	}
	if len(r.Approvals) > 0 {
		doc.Heading("Sign-off")
		doc.Append(requests(r.Overview, r.Approvals))
	}
	if len(r.History) > 0 {
		doc.Heading("Earlier rounds")
	}
	for _, outcome := range r.History {
		doc.Numbered(Text("won: " + namesOr(r.Overview, outcome.Won, "nobody") + "; lost: " + namesOr(r.Overview, outcome.Lost, "nobody")))
	}
	doc.Heading("What each side said")
	doc.Append(echoes(view.Echoes(), Layout{}))
	doc.Heading("Result")
	doc.Append(Summary(view))
	for _, rule := range view.HouseRules() {
		doc.Bullet(Text("House rule: " + rule))
	}
	for _, line := range view.Selection() {
		doc.Bullet(Text(line))
	}
	return doc
}

// doer is "" for what the session did by itself, on whoever's call.
func doer(overview session.Overview, event session.Event) string {
	if slices.Contains([]webhook.Event{webhook.AwaitingApproval, webhook.Decided, webhook.Redecided}, event.Kind) {
		return ""
	}
	return nameOf(overview, event.Actor)
}

func happening(overview session.Overview, event session.Event) string {
	words := []string{spaced(event.Kind)}
	if side := nameOf(overview, event.PartyID); event.PartyID != "" && side != nameOf(overview, event.Actor) {
		words = append(words, "("+side+")")
	}
	if event.SHA256 != "" {
		words = append(words, "#"+event.SHA256[:8])
	}
	if len(event.Without) > 0 {
		words = append(words, "without "+namesOr(overview, event.Without, ""))
	}
	if event.Reason != "" {
		words = append(words, "“"+event.Reason+"”")
	}
	return strings.Join(words, " ")
}

func namesOr(overview session.Overview, ids []string, none string) string {
	if len(ids) == 0 {
		return none
	}
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = nameOf(overview, id)
	}
	return phrase.And(names)
}
