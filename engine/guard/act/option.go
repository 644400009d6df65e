package act

import (
	"slices"

	"parley/engine/guard/terms"
)

// readOptions finds the actions that a tool's switches make of its own: a push with "force": true is a force-push.
func (a *Act) readOptions() {
	when := func(holds bool, ids ...string) {
		if holds && !a.Look {
			a.do(terms.Yes, ids...)
			a.Vague = false
		}
	}
	files := len(a.Named(terms.Path)) > 0
	when(files && len(a.Named(terms.Branch)) > 0, "commit", "push")
	when((a.Does("push") || a.Words["ref"]) && (a.option("force") || a.Words["forc"]), "force_push")
	when(a.Does("commit") && a.option("amend"), "amend")
	when(a.option("no verify") || a.option("skip hooks"), "skip_hooks")
	when(a.Words["reset"] && (a.Words["hard"] || a.option("hard")), "hard_reset")
	when(a.Does("delete") && a.option("recursive"), "recursive_delete")
	when(a.Does("delete") && a.option("recursive force"), "rm_rf")
	when(a.Does("delete") && a.Has(terms.Item, "database") && !a.Has(terms.Item, "row") && !a.Has(terms.Item, "where_clause"), "drop")
	when(a.Does("install") && a.option("global"), "global_install")
	when(a.option("sudo"), "sudo")
	when(a.Does("publish", "send", "share") && a.Has(terms.Item, "social_media"), "post")
	_, crosses := a.first(func(f field) bool { return f.under("destination") && (f.is("chain") || a.isOnlyAChain(f.value)) })
	when(crosses && (a.Vague || a.Does("transfer", "send", "swap")), "bridge")
	a.readSpending(when)
	when(a.Does("create") && files, "write")
	when(a.Does("send") && slices.ContainsFunc(a.Named(Address), func(n Name) bool { return addressPattern.MatchString(n.Text) }), "email")
	when(a.Does("book") && !a.Has(terms.Item, "meeting"), "buy")
	if a.Does("delete") && a.option("recursive") {
		a.do(terms.Maybe, "rm_rf")
	}
	if a.Does("send") && !a.Does("email", "post", "call") {
		a.do(terms.Maybe, "text")
	}
}

// Asked tells whether an argument asks for an action that the tool's name does not: "record": true, "status": "publish".
func (a *Act) Asked(action *terms.Term) (truth terms.Truth) {
	if a.Look || len(action.Members) > 0 {
		return terms.No
	}
	spells := func(stems []string) bool {
		return slices.ContainsFunc(a.graph.All(stems, terms.Action), func(m terms.Match) bool { return slices.Contains(m.Terms, action) })
	}
	for _, f := range a.fields {
		switch {
		case isBoolean(f.value) && f.set() && spells(f.stems):
			return terms.Yes
		case f.is("state", "variant") && len(f.value) <= longestName && spells(affirmed(spaced(f.value))):
			return terms.Yes
		}
	}
	return terms.No
}

// readSpending finds the ways of spending that show in what a call is for.
func (a *Act) readSpending(when func(holds bool, ids ...string)) {
	when(a.Has(terms.Item, "gambling") && (a.Vague || a.Does("spend", "transfer")), "bet")
	when(a.Has(terms.Item, "subscription") && !a.Exit && (a.Vague || a.Does("buy")), "subscribe")
	when(a.Vague && a.Has(terms.Item, "shopping") && a.Does("create"), "buy")
}
