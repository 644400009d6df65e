package corpus

import (
	"cmp"
	"slices"

	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/table"
	"parley/engine/read/text"
	"parley/engine/unit"
)

// amount is a quantity in a fragment. To is past whatever belongs to it: its basis, the "/5" of a rating, a range's end.
type amount struct {
	text.Quantity
	basis quote.Basis
	// high is the upper end of a range, and either says that the amount is one of two: "2 or 3".
	high   *text.Quantity
	either bool
	// floor and ceiling say that the amount is only a bound: "200+", "under 10 min".
	floor, ceiling bool
	scored         bool
}

// amountIn returns the first amount of the passage. A number in words counts only with a unit, or before a noun.
func amountIn(p passage) (amount, bool) {
	for _, q := range text.Quantities(p.tokens) {
		glued := q.From > 0 && p.tokens[q.From].Glued && p.tokens[q.From-1].Kind == text.Word
		if glued || q.Spelled && q.Bare() && (q.To == len(p.tokens) || q.From > 0) {
			continue
		}
		found := amount{Quantity: q}
		if text.IsOrdinalEnding(p.word(q.To)) && p.tokens[q.To].Glued {
			found.To++
		}
		joint := p.word(q.To)
		if joint == `"` && q.Bare() {
			found.Unit, _ = unit.Lookup("in")
		}
		if joint == "out" && p.word(q.To+1) == "of" {
			joint, found.To = "/", q.To+1
		}
		next, continues := text.QuantityAt(p.tokens, found.To+1)
		switch {
		case continues && joint == "/" && q.Bare() && next.Bare() && q.Amount.LessThanOrEqual(next.Amount):
			found.To, found.scored = next.To, true
		case continues && slices.Contains([]string{"-", "–", "to", "and", "or"}, joint):
			found.To, found.high, found.either = next.To, &next, joint == "or"
			found.Unit = cmp.Or(q.Unit, next.Unit)
			found.Currency, found.Sign = cmp.Or(q.Currency, next.Currency), cmp.Or(q.Sign, next.Sign)
		}
		found.readBound(p)
		if basis, end, ok := quote.BasisAt(p.tokens, found.To); ok && (found.Currency != "" || q.Bare() && q.From == 0 && end == len(p.tokens)) {
			found.basis, found.To = basis, end
		}
		return found, true
	}
	return amount{}, false
}

// readBound takes in the words that make the amount a bound. Those around a price are left for the check of its quote.
func (a *amount) readBound(p passage) {
	if a.Currency != "" || a.high != nil {
		return
	}
	if p.word(a.To) == "+" && p.tokens[a.To].Glued {
		a.floor, a.To = true, a.To+1
	}
	for from := max(0, a.From-2); from < a.From; from++ {
		if cue := p.cut(from, a.From); cue.is("floor", "ceiling") {
			a.floor, a.ceiling, a.From = cue.is("floor"), cue.is("ceiling"), from
		}
	}
}

// raw returns the amount as a cell of a table would have it.
func (a amount) raw() table.Raw {
	raw := table.RawQuantity(a.Quantity)
	written := func(text string) table.Raw { return table.Raw{Kind: table.Written, Text: text} }
	switch {
	case a.basis != "":
		return written(raw.Text + " " + a.basis.String())
	case a.floor:
		return written("at least " + raw.Text)
	case a.ceiling:
		return written("at most " + raw.Text)
	case a.high != nil && a.Currency == "":
		return written(raw.Text + " to " + table.RawQuantity(*a.high).Text)
	}
	return raw
}

// alone reports whether the passage says nothing but the amount, and what it counts.
func (a amount) alone(p passage) bool {
	after := withoutFiller(p.from(a.To))
	return len(withoutFiller(p.cut(0, a.From)).tokens) == 0 && (len(after.tokens) == 0 || !a.Bare() || after.class("name:") != "")
}

// readAmounts reads each amount with the words that name it, which stand before all of them or after: "2 bed 1 bath".
func (d *describer) readAmounts(fragment passage) bool {
	found, ok := amountIn(fragment)
	if !ok || slices.ContainsFunc(fragment.tokens, isTime) {
		return d.readTime(fragment)
	}
	for ok {
		before := withoutFiller(fragment.cut(0, found.From))
		end := len(fragment.tokens)
		if next, more := amountIn(fragment.from(found.To)); more {
			end = found.To + next.From
		}
		name := withoutFiller(fragment.cut(found.To, end))
		switch {
		case len(before.tokens) > longestKey || len(name.tokens) > 2*longestKey:
			d.readValue(fragment, fragment)
			return true
		case len(before.tokens) > 0 && (d.columnHolding(before) != nil || before.class("value:") != ""):
			d.readValue(before, before)
			fragment = fragment.from(found.From)
			found, ok = amountIn(fragment)
			continue
		case len(before.tokens) > 0 && (len(name.tokens) == 0 || !found.Bare() || !d.namesColumn(name) || d.namesColumn(before)):
			name, end = before, found.To
		case found.Currency != "" && !d.namesColumn(name):
			name, end = before, found.To
		}
		rest := fragment.from(end)
		said := fragment.cut(0, end)
		if found.Currency != "" {
			// The words after a price can make it a bound or a discount.
			said = fragment
		}
		d.stateAmount(found, name, said)
		counts := found.Bare() && len(rest.tokens) == 1 || rest.class("name:") != "" && keyOf(rest) == keyOf(name)
		if found, ok = amountIn(rest); !ok && !counts && len(withoutFiller(rest).tokens) > 0 {
			d.first = false
			d.read(rest.trimmed())
		}
		fragment = rest
	}
	return true
}

func isTime(token text.Token) bool {
	return token.Kind == text.Clock || token.Word == "am" || token.Word == "pm"
}

// readTime keeps a time of day as it was written, under the words before it: "closes 10pm".
func (d *describer) readTime(fragment passage) bool {
	at := slices.IndexFunc(fragment.tokens, func(token text.Token) bool { return token.Kind == text.Number || token.Kind == text.Clock })
	if at < 0 || at > longestKey || !slices.ContainsFunc(fragment.tokens, isTime) {
		return false
	}
	d.state(d.columnFor(cmp.Or(withoutFiller(fragment.cut(0, at)).String(), "time"), category()), fragment.from(at).String(), fragment)
	return true
}

func (d *describer) stateAmount(found amount, name, said passage) {
	if found.either && found.Currency == "" {
		d.unread(d.option, said.String(), "it gives two values; give one")
		return
	}
	c := d.columnOf(found, name, said)
	if c == nil && len(name.tokens) == 0 && found.Bare() {
		d.unread(d.option, said.String(), "it does not say what the number is; name it, as in \"rating "+said.String()+"\"")
		return
	}
	made := statement{raw: found.raw()}
	if found.Currency != "" {
		made.price = problem.Number{Decimal: found.Amount}
	}
	d.record(c, made, said)
}

func (d *describer) columnOf(found amount, name, said passage) *column {
	fits := func(c *column) bool { return c.holds(found.Quantity) }
	rough := problem.Attribute{Type: problem.TypeDecimal, Unit: found.Unit.Symbol}
	switch {
	case found.Currency != "":
		rough.Type = problem.TypeMoney
	case found.Unit.Measure == unit.Time:
		rough.Type = problem.TypeDuration
	}
	unnamed := len(name.tokens) == 0
	priced := found.Currency != "" && (unnamed || keyOf(name) == "price" || !d.NewColumns) ||
		unnamed && found.Bare() && !found.scored && (isPrice(said, 0) || found.basis != "" || !d.Typed && len(said.tokens) == 1 && !isYear(found))
	c := d.columnLike(name, fits)
	switch {
	case c != nil:
		return c
	case d.priceColumn() != nil && (priced || keyOf(name) == "rent" && d.priceColumn().PriceBasis == "per_month"):
		return d.priceColumn()
	case priced && (unnamed || d.NewColumns):
		return d.columnFor("price", problem.Attribute{Type: problem.TypeMoney})
	case !unnamed:
		if c = d.columnFor(name.String(), rough); c != nil || found.Bare() {
			return c
		}
	case found.scored:
		return d.columnFor("rating", rough)
	case isYear(found):
		return d.columnFor("year", rough)
	case found.Bare():
		return nil
	}
	taken := func(c *column) bool {
		return len(c.statements) > 0 && c.statements[len(c.statements)-1].option == d.option
	}
	if c = d.sole(func(c *column) bool { return fits(c) && !taken(c) }); c != nil && unnamed {
		return c
	}
	return d.columnFor(measureName(found.Unit), rough)
}

func isYear(found amount) bool {
	return found.Bare() && found.Amount.IsInteger() && found.Amount.IntPart() >= 1900 && found.Amount.IntPart() <= 2100
}

// measureName is the column for an amount that has a unit and no name.
func measureName(counted unit.Unit) string {
	if counted.Symbol == "in" || counted.Symbol == "cm" || counted.Symbol == "mm" {
		return "size"
	}
	return cmp.Or(map[unit.Measure]string{
		unit.Time: "duration", "length": "distance", "mass": "weight", "data": "storage", "bandwidth": "speed", "ratio": "percent",
	}[counted.Measure], string(counted.Measure))
}
