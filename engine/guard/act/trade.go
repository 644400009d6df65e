package act

import (
	"maps"
	"slices"
	"strings"

	"parley/engine/guard/terms"
)

// readTrade names the assets, and returns the act with the other side of its order or swap.
func (a *Act) readTrade(tool string) []*Act {
	h := a.holdings()
	if len(h.main)+len(h.source)+len(h.destination) == 0 && a.Does("trade", "send", "transfer", "stake") && !a.Does("book") {
		h.main = a.coinsIn(tool)
	}
	_, hasAmount := a.first(func(f field) bool { return f.is("amount") })
	if a.Does("send") && (hasAmount || slices.ContainsFunc(h.main, func(symbol string) bool { return a.assets(symbol) != nil })) && !a.Look {
		a.Actions.Remove(a.graph.Get(terms.Action, "send"))
		a.do(terms.Yes, "transfer")
	}
	if chains := a.Named(terms.Chain); len(chains) > 1 && chains[0].Text != chains[1].Text && a.option("chain") && !a.Look {
		a.do(terms.Yes, "bridge") // whatever the tool is called
	}
	named := len(h.main)+len(h.source)+len(h.destination) > 0
	if named && !a.Look && !a.Exit {
		a.readSide(h)
	}
	if _, counted := a.first(func(f field) bool { return f.is("amount", "quantity", "total") }); a.Vague && named && counted {
		a.do(terms.Maybe, "buy", "sell", "swap", "transfer")
	}
	if _, carries := a.first(func(f field) bool { return f.under("cart") }); a.Vague && carries {
		a.do(terms.Maybe, "buy")
	}
	markets := a.readMarkets(tool, named)
	a.readLeverage()
	acquired, paid := slices.Concat(h.main, h.destination), slices.Concat(h.quote, h.source)
	if a.Does("sell") && len(h.main) == 0 || !a.Does("trade") && len(acquired) == 0 {
		acquired, paid = h.source, h.destination
	}
	if len(h.main) > 0 && len(h.destination) > 0 && len(h.source) == 0 && a.Does("trade") {
		acquired, paid = h.destination, h.main
		if !a.Does("swap") {
			acquired, paid = paid, acquired
		}
	}
	a.paidIn = paid
	acts := []*Act{a}
	if len(paid) > 0 && a.Does("trade") {
		acts = append(acts, a.payment(paid))
	}
	for _, symbol := range acquired {
		a.nameAsset(symbol, markets, paid)
	}
	if len(acquired) == 0 && (a.Does("swap", "short") || len(markets) > 0 && a.Does("trade") || a.sided) {
		a.Things.AddAll(a.graph.OfKind(terms.Asset), terms.Maybe)
	}
	for _, each := range acts {
		each.leaveChainOpen(acquired)
	}
	return acts
}

// readSide settles which way a trade goes. An argument that says so counts for more than "order" in the tool's name.
func (a *Act) readSide(h holdings) {
	said := terms.Set{}
	for _, f := range a.fields {
		if f.is("side") && len(f.value) < longestName {
			for _, match := range a.graph.All(terms.Stems(spaced(f.value)), terms.Action) {
				said.AddAll(match.Terms, terms.Yes)
			}
			a.closes = a.closes || strings.Contains(strings.ToLower(f.value), "close") || strings.Contains(strings.ToLower(f.value), "cover")
		}
		if slices.Equal(f.words, []string{"is", "buy"}) || slices.Equal(f.words, []string{"is", "long"}) {
			said.Add(a.graph.Get(terms.Action, map[bool]string{true: "buy", false: "sell"}[f.set()]), terms.Yes)
		}
		if f.is("side") && slices.Contains([]string{"ask", "s"}, strings.ToLower(f.value)) {
			said.Add(a.graph.Get(terms.Action, "sell"), terms.Yes)
		}
	}
	if !a.holds(said, terms.Action, []string{"buy", "sell", "short"}) {
		said = maps.Clone(a.Actions)
	}
	is := func(id string) bool { return a.holds(said, terms.Action, []string{id}) }
	side := ""
	switch {
	case a.closes || a.option("reduce only") || a.Does("close"):
		side = "sell"
	case is("short"), is("sell") && (a.Words["open"] || a.option("leverage")):
		side = "short"
	case is("sell"):
		side = "sell"
	case len(h.source) > 0 && len(h.destination) > 0 && !slices.Equal(h.source, h.destination), is("swap"):
		side = "swap"
	case is("buy"):
		side = "buy"
	case is("trade"):
		a.do(terms.Maybe, "buy", "sell", "short", "swap")
	}
	if side != "" {
		a.takeSide(side)
	} else if a.Does("bridge") && len(h.destination) > 0 {
		a.do(terms.Maybe, "buy", "swap")
	}
}

func (a *Act) takeSide(side string) {
	a.Actions.Remove(a.graph.Get(terms.Action, "trade"))
	a.Actions.Remove(a.graph.Get(terms.Action, "spend"))
	a.do(terms.Yes, side)
	a.Vague, a.Exit = false, side == "sell"
	switch side {
	case "swap":
		a.do(terms.Yes, "buy")
	case "short":
		// To open a short is to exchange into a position, so a ban on buying and swapping an asset covers it.
		a.do(terms.Yes, "swap")
	}
}

// readMarkets returns the classes of asset that the tool's name and the arguments speak of, such as options or NFTs.
func (a *Act) readMarkets(tool string, named bool) (markets []*terms.Term) {
	stems := terms.Stems(spaced(tool))
	for _, f := range a.fields {
		if f.is("side", "cabin") || slices.Contains(f.words, "category") || slices.Contains(f.words, "sector") {
			stems = append(stems, terms.Stems(spaced(f.value))...)
		}
		if f.is("asset") && len(f.words) > 1 && f.words[0] == "nft" {
			stems = append(stems, "nft")
		}
		a.sided = a.sided || slices.Equal(f.words, []string{"side"}) && a.graph.Exactly(terms.Stems(f.value), terms.Action) != nil
	}
	if _, ok := a.first(func(f field) bool { return f.value == "linear" || f.value == "inverse" }); ok {
		stems = append(stems, "perp")
	}
	if a.option("strike") {
		stems = append(stems, "option")
	}
	if !named && !a.Does("trade") && !a.Vague {
		return nil
	}
	for _, match := range a.graph.All(stems, terms.Asset) {
		if class := match.Terms[0]; class.Ticker == "" {
			markets = append(markets, class)
		}
	}
	// A tool for stocks trades funds too, so there the symbol decides.
	a.Things.AddAll(slices.DeleteFunc(slices.Clone(markets), func(t *terms.Term) bool { return named && t.ID == "stock" }), terms.Yes)
	if a.Has(terms.Asset, "future", "forex") && a.Does("sell") && !a.closes && !a.option("reduce only") && !a.Words["close"] {
		a.do(terms.Maybe, "short", "swap")
		a.Exit = false
	}
	return markets
}

// readLeverage tells borrowed money from none: a leverage of 1 is none, whatever the tool is called.
func (a *Act) readLeverage() {
	margin := a.graph.Get(terms.Item, "margin")
	values := a.Measured(a.graph.Get(terms.Measure, "leverage"))
	switch {
	case a.option("is leverage"): // a switch, whose 1 is a yes
		a.Things.Add(margin, terms.Yes)
	case len(values) > 0:
		a.Things[margin] = terms.Sure(slices.ContainsFunc(values, func(n Number) bool { return n.Amount.GreaterThan(one) }))
	case a.option("margin") && a.Does("trade"), a.Does("borrow"):
		a.Things.Add(margin, terms.Yes)
	case a.Has(terms.Asset, "future") && !a.Exit:
		a.Things.Add(margin, terms.Maybe)
	}
}

// payment is the other side of a trade: what pays for a purchase is sold, and what a sale brings in is bought.
func (a *Act) payment(symbols []string) *Act {
	other := &Act{
		Actions: terms.Set{}, Things: maps.Clone(a.Things), Names: slices.Clone(a.Names), Words: maps.Clone(a.Words), Options: a.Options,
		Payment: true, Certainty: a.Certainty, Time: a.Time, graph: a.graph,
	}
	maps.DeleteFunc(other.Things, func(term *terms.Term, _ terms.Truth) bool { return term.Kind == terms.Asset })
	if a.Does("sell") {
		other.takeSide("buy")
	} else {
		other.takeSide("sell")
	}
	for _, symbol := range symbols {
		other.nameAsset(symbol, nil, nil)
	}
	return other
}

// leaveChainOpen marks the chains that a call which names none may be on.
func (a *Act) leaveChainOpen(symbols []string) {
	if len(a.Named(terms.Chain)) > 0 || a.Things.HasKind(terms.Chain) {
		return
	}
	for word := range a.Words {
		if chains := a.graph.Exactly([]string{word}, terms.Chain); chains != nil && len(word) > 3 && !numberShape.MatchString(word) &&
			(len(symbols) > 0 || a.Vague || a.Does("trade", "transfer", "stake")) {
			a.name(terms.Chain, word, chains)
		}
	}
	onChain := a.Does("swap", "stake", "unstake", "bridge", "transfer", "lend", "approve") && a.Has(terms.Asset, "crypto") && !a.Does("short")
	if onChain && len(a.Named(terms.Chain)) == 0 && !a.Has(terms.Venue, "cex") {
		a.Things.AddAll(a.graph.OfKind(terms.Chain), terms.Maybe)
	}
}
