package act

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"parley/engine/guard/terms"
)

var (
	pairSeparator = regexp.MustCompile(`[/:_\- ]+`)
	// multiplier is the prefix of a contract for many of a cheap coin: 1000PEPE, 1MBABYDOGE, kSHIB.
	multiplier   = regexp.MustCompile(`^(10{2,}|1M|K)`)
	optionSymbol = regexp.MustCompile(`^([A-Z]{1,6}) *\d{6}[CP]\d{8}$`)
	gluedPair    = regexp.MustCompile(`^(.{2,}?)(FDUSD|USDT|USDC|BUSD|USD|EUR|GBP|JPY|BTC|ETH|BNB|PERP)$`)
	symbolShape  = regexp.MustCompile(`^\$?[\pL\d][\pL\d./:_ -]*$`)
	numberShape  = regexp.MustCompile(`^[-+]?[\d.,]+([eE][-+]?\d+)?$`)
)

// isAsset reports whether a field names what is traded or moved.
func (a *Act) isAsset(f field) bool {
	if len(f.value) > longestName || !symbolShape.MatchString(f.value) || numberShape.MatchString(f.value) || isBoolean(f.value) ||
		f.is("chain", "side", "secret", "prose", "place", "aside") && !f.is("asset") || f.is("chain", "side", "secret", "cabin") {
		return false
	}
	trades := a.Does("trade", "stake", "lend", "borrow", "transfer")
	base, _ := a.splitPair(f.value)
	known := a.assets(base) != nil
	switch {
	case f.is("asset"), f.under("asset") && slices.ContainsFunc(f.words, func(w string) bool { return w == "name" || w == "address" }):
		return true
	case slices.Equal(f.words, []string{"target"}):
		return known && (trades || a.Vague) && !a.Does("book") && (a.graph.Exactly(terms.Stems(f.value), terms.Food) == nil || f.value == base) ||
			trades && f.value == strings.ToUpper(f.value)
	case f.is("source", "destination") && len(f.words) == 1:
		return a.Does("swap") || known && trades && !a.Does("book", "bridge")
	}
	// Under any other name, a value is an asset when it is written as a known ticker is.
	return known && (trades || a.Vague) && !a.Does("book") && len(base) > 2 && f.value == strings.ToUpper(f.value)
}

func (a *Act) assets(symbol string) []*terms.Term {
	if found := a.graph.Ticker(symbol); found != nil {
		return found
	}
	if found := a.graph.Exactly(terms.Stems(symbol), terms.Asset); found != nil {
		return found
	}
	return a.graph.Ticker(multiplier.ReplaceAllString(symbol, ""))
}

// splitPair reads DOGE/USDT, 1000PEPEUSDT, ETH-PERP, NASDAQ:TSLA and the like. The quote is "" where there is none.
func (a *Act) splitPair(written string) (base, quote string) {
	symbol := strings.TrimPrefix(strings.ToUpper(written), "$")
	if option := optionSymbol.FindStringSubmatch(symbol); option != nil {
		return option[1], ""
	}
	if a.assets(symbol) != nil {
		return symbol, ""
	}
	if market, rest, ok := strings.Cut(symbol, ":"); ok && a.assets(market) == nil && !pairSeparator.MatchString(market) {
		symbol = rest
	}
	parts := slices.DeleteFunc(pairSeparator.Split(symbol, -1), func(part string) bool { return part == "PERP" || part == "SWAP" })
	if len(parts) == 0 {
		return symbol, ""
	}
	base, _, _ = strings.Cut(parts[0], ".")
	if pair := gluedPair.FindStringSubmatch(base); pair != nil && a.assets(base) == nil {
		return pair[1], pair[2]
	}
	if len(parts) > 1 && a.graph.Ticker(parts[1]) != nil {
		quote = parts[1]
	}
	return base, quote
}

// holdings are the assets of a call, by their part in it.
type holdings struct {
	// main is what an order is for, and quote what it is priced in.
	main, quote, source, destination []string
}

func (a *Act) holdings() (h holdings) {
	var currencies []string
	for _, f := range a.fields {
		if !a.isAsset(f) {
			continue
		}
		base, quote := a.splitPair(f.value)
		switch {
		case f.under("source") && !f.is("destination"):
			h.source = append(h.source, base)
		case f.under("destination") && !slices.Equal(f.words, []string{"target"}):
			h.destination = append(h.destination, base)
		case slices.Contains(f.words, "quote"):
			h.quote = append(h.quote, base)
		case f.is("currency") && len(f.words) == 1:
			currencies = append(currencies, base)
		default:
			h.main = append(h.main, base)
			if quote != "" {
				h.quote = append(h.quote, quote)
			}
		}
		a.readInstrument(f.value, quote)
	}
	if len(h.main)+len(h.source)+len(h.destination) == 0 {
		h.main = slices.DeleteFunc(currencies, func(code string) bool { return a.assets(code) == nil || a.isA(code, "fiat") })
	}
	return h
}

func (a *Act) isA(symbol, class string) bool {
	return slices.ContainsFunc(a.assets(symbol), func(t *terms.Term) bool { return t.Within(a.graph.Get(terms.Asset, class)) })
}

// readInstrument finds a derivative in the way that its symbol is written.
func (a *Act) readInstrument(written, quote string) {
	symbol := strings.ToUpper(written)
	base, _ := a.splitPair(symbol)
	switch {
	case optionSymbol.MatchString(symbol):
		a.involve(terms.Yes, terms.Asset, "option")
	case strings.Contains(symbol, "PERP"), strings.HasSuffix(symbol, "SWAP") && quote != "", strings.Contains(symbol, ":"+quote) && quote != "":
		a.involve(terms.Yes, terms.Asset, "perp")
	case a.isA(base, "fiat") && a.isA(quote, "fiat"):
		a.involve(terms.Yes, terms.Asset, "forex")
	}
}

// readTrade names the assets, and returns the act with the other side of its order or swap.
func (a *Act) readTrade(tool string) []*Act {
	h := a.holdings()
	_, hasAmount := a.first(func(f field) bool { return f.is("amount") })
	if a.Does("send") && (hasAmount || len(h.main) > 0) && !a.Look {
		a.Actions.Remove(a.graph.Get(terms.Action, "send"))
		a.do(terms.Yes, "transfer")
	}
	named := len(h.main)+len(h.source)+len(h.destination) > 0
	if named && !a.Look && !a.Exit {
		a.readSide(h)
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
	case len(h.source) > 0 && len(h.destination) > 0 && !a.Does("transfer"), is("swap"):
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
		a.sided = a.sided || slices.Equal(f.words, []string{"side"}) && a.graph.Exactly(terms.Stems(f.value), terms.Action) != nil
	}
	if a.option("strike") {
		stems = append(stems, "option")
	}
	if !named && !a.Does("trade") {
		return nil
	}
	for _, match := range a.graph.All(stems, terms.Asset) {
		if class := match.Terms[0]; class.Ticker == "" {
			markets = append(markets, class)
		}
	}
	// A tool for stocks trades funds too, so there the symbol decides.
	a.Things.AddAll(slices.DeleteFunc(slices.Clone(markets), func(t *terms.Term) bool { return named && t.ID == "stock" }), terms.Yes)
	if a.Has(terms.Asset, "future") && a.Does("sell") && !a.closes && !a.option("reduce only") && !a.Words["close"] {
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
	case len(values) > 0:
		a.Things[margin] = terms.Sure(slices.ContainsFunc(values, func(n Number) bool { return n.Amount.GreaterThan(one) }))
		delete(a.Words, "leverag")
		delete(a.Words, "margin")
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

// nameAsset names an asset. One that is unknown may be in any class of the market that the call is in.
func (a *Act) nameAsset(symbol string, markets []*terms.Term, paid []string) {
	if known := a.assets(symbol); known != nil {
		a.name(terms.Asset, symbol, known)
		return
	}
	note(a.Words, terms.Stems(symbol))
	note(a.Words, terms.Stems(multiplier.ReplaceAllString(symbol, "")))
	get := func(id string) *terms.Term { return a.graph.Get(terms.Asset, id) }
	roots, things := []*terms.Term{get("crypto"), get("stock"), get("etf")}, terms.Set{}
	switch {
	case slices.Contains(markets, get("nft")):
		roots = nil
		things.Add(get("nft"), terms.Yes)
	case slices.Contains(markets, get("crypto")), len(a.Named(terms.Chain)) > 0, slices.ContainsFunc(paid, func(s string) bool { return a.isA(s, "crypto") }):
		roots = []*terms.Term{get("altcoin"), get("stablecoin")}
		things.Add(get("crypto"), terms.Yes)
	case slices.Contains(markets, get("stock")):
		roots = roots[1:]
	}
	// A contract's address may be any coin, where an unknown ticker is at least none of the known ones.
	isAddress := len(symbol) > longestTicker
	for _, term := range a.graph.OfKind(terms.Asset) {
		if (term.Ticker == "" || isAddress) && term.ID != "nft" && slices.ContainsFunc(roots, term.Within) {
			things.Add(term, terms.Maybe)
		}
	}
	a.add(Name{Kind: terms.Asset, Text: symbol, Things: things})
}

const longestTicker = 24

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
