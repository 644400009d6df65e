package act

import (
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
	datedOption  = regexp.MustCompile(`\d[-_ ]?(C|P|CE|PE|CALL|PUT)$`)
	gluedPair    = regexp.MustCompile(`^(.{2,}?)(FDUSD|USDT|USDC|BUSD|USD|EUR|GBP|JPY|BTC|ETH|BNB|PERP)$`)
	symbolShape  = regexp.MustCompile(`^[$/]?[\pL\d][\pL\d./:_ -]*$`)
	numberShape  = regexp.MustCompile(`^[-+]?[\d.,]+([eE][-+]?\d+)?$`)
)

// isAsset reports whether a field names what is traded or moved.
func (a *Act) isAsset(f field) bool {
	isSymbol := len(f.value) <= longestName && symbolShape.MatchString(f.value) && !numberShape.MatchString(f.value) && !isBoolean(f.value)
	holdsOther := f.is("chain", "side", "secret", "cabin") || f.is("prose", "place", "aside") && !f.is("asset")
	if !isSymbol || holdsOther || strings.HasSuffix(f.value, "_ccy") { // that only says which half of a pair a size is in
		return false
	}
	trades := a.Does("trade", "stake", "lend", "borrow", "transfer")
	base, _ := a.splitPair(f.value)
	known := a.assets(base) != nil
	mayTrade := known && (trades || a.Vague) && !a.Does("book")
	inCapitals := f.value == strings.ToUpper(f.value)
	switch {
	case f.is("asset"), f.under("asset") && slices.ContainsFunc(f.words, func(w string) bool { return w == "name" || w == "address" }):
		return true
	case slices.Equal(f.words, []string{"target"}):
		isFood := a.graph.Exactly(terms.Stems(f.value), terms.Food) != nil && f.value != base
		return mayTrade && !isFood || trades && inCapitals
	case f.is("source", "destination") && len(f.words) == 1:
		return a.Does("swap") || known && trades && !a.Does("book", "bridge")
	}
	// Under any other name, a value is an asset when it is written as a known ticker is.
	spelledOut := f.is("title") && !a.shops() && a.graph.Exactly(terms.Stems(f.value), terms.Food) == nil
	return mayTrade && (len(base) > 2 && inCapitals || slices.Contains(f.words, "company") || spelledOut)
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
	symbol := strings.TrimLeft(strings.ToUpper(written), "$/")
	if option := optionSymbol.FindStringSubmatch(symbol); option != nil {
		return option[1], ""
	}
	if a.assets(symbol) != nil {
		return symbol, ""
	}
	if name, ok := a.graph.At(terms.Stems(written), 0, terms.Asset); ok && name.To > 1 && name.Terms[0].Ticker != "" {
		return name.Terms[0].Ticker, "" // a name of several words, with its "Inc" after it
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
		case f.listed && slices.Equal(f.words, []string{"path"}): // a route leads from what is sold to what is bought
			if len(h.source) == 0 {
				h.source = []string{base}
			} else {
				h.destination = []string{base}
			}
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

// coinsIn returns the coin that a tool is named for, as send_bitcoin is.
func (a *Act) coinsIn(tool string) []string {
	words := strings.Fields(spaced(tool))
	return slices.DeleteFunc(words[min(1, len(words)):], func(word string) bool {
		// Most tickers in lower case are ordinary words, as in send_link.
		isWord := a.graph.Ticker(word) != nil && !slices.Contains([]string{"btc", "eth", "sol", "usdc", "usdt"}, strings.ToLower(word))
		return isWord || !a.isA(word, "crypto") || a.assets(word)[0].Ticker == ""
	})
}

func (a *Act) isA(symbol, class string) bool {
	return slices.ContainsFunc(a.assets(symbol), func(t *terms.Term) bool { return t.Within(a.graph.Get(terms.Asset, class)) })
}

// readInstrument finds a derivative in the way that its symbol is written.
func (a *Act) readInstrument(written, quote string) {
	symbol := strings.ToUpper(written)
	base, _ := a.splitPair(symbol)
	settles := quote != "" && (strings.HasSuffix(symbol, "SWAP") || strings.Contains(symbol, ":"+quote))
	switch {
	case optionSymbol.MatchString(symbol), datedOption.MatchString(symbol):
		a.involve(terms.Yes, terms.Asset, "option")
	case strings.HasSuffix(symbol, "FUT"):
		a.involve(terms.Yes, terms.Asset, "future")
	case strings.Contains(symbol, "PERP"), settles:
		a.involve(terms.Yes, terms.Asset, "perp")
	case a.isA(base, "fiat") && a.isA(quote, "fiat"):
		a.involve(terms.Yes, terms.Asset, "forex")
	}
}

// NamesKnownAsset reports whether the vocabulary knows an asset of the act, which then says more than its other words.
func (a *Act) NamesKnownAsset() bool {
	return slices.ContainsFunc(a.Named(terms.Asset), func(name Name) bool { return a.assets(name.Text) != nil })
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
	case slices.Contains(markets, get("crypto")), len(a.Named(terms.Chain)) > 0, slices.ContainsFunc(paid, func(s string) bool {
		return a.isA(s, "crypto")
	}):
		roots = []*terms.Term{get("altcoin"), get("stablecoin")}
		things.Add(get("crypto"), terms.Yes)
	case slices.Contains(markets, get("stock")):
		roots = roots[1:]
	case slices.Contains(markets, get("future")):
		roots = append(roots, get("commodity"))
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
