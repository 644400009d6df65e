package corpus

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/table"
	"parley/engine/read/text"
)

// describer turns the fragments about one option into statements.
type describer struct {
	*reader
	option int
	// first says that no fragment has been read yet. containing says that the last one listed contents, which may go on.
	first, containing bool
	// listing is the set that the last fragment began, as "tags: a" does before ", b".
	listing *column
}

func (r *reader) readFacts(option int, fragments []passage) {
	d := &describer{reader: r, option: option, first: !r.placedOnly}
	for _, fragment := range fragments {
		for _, clause := range clauses(fragment) {
			d.read(clause)
			d.first = false
		}
	}
}

// clauses parts a fragment at "and", "but" and "with" where an amount or a denial stands on either side.
func clauses(fragment passage) []passage {
	if slices.ContainsFunc(fragment.tokens, func(token text.Token) bool { return token.Word == "between" || token.Word == ":" }) {
		return []passage{fragment}
	}
	quantities := text.Quantities(fragment.tokens)
	return split(fragment, func(i int) bool {
		within := slices.ContainsFunc(quantities, func(q text.Quantity) bool { return q.From <= i && i < q.To })
		_, turns := words().At(fragment.tokens, i+1, "lacks", "has")
		joins := fragment.word(i) == "and" || fragment.word(i) == "with"
		return fragment.word(i) == "but" || joins && i > 0 && !within && (len(quantities) > 0 || turns)
	})
}

func (d *describer) state(c *column, value string, said passage) {
	d.record(c, statement{raw: table.Raw{Kind: table.Written, Text: value}}, said)
}

func (d *describer) record(c *column, made statement, said passage) {
	if c == nil {
		d.unread(d.option, said.String(), "no column holds it")
		return
	}
	made.option, made.quote = d.option, said.String()
	c.statements = append(c.statements, made)
	if c.Type == problem.TypeCategorical || c.Type == problem.TypeSet {
		c.values[problem.Fold(made.raw.Text)] = true
	}
}

func (d *describer) read(fragment passage) {
	containing, listing := d.containing, d.listing
	d.containing, d.listing = false, nil
	colon := slices.IndexFunc(fragment.tokens, func(token text.Token) bool { return token.Word == ":" || token.Word == "=" })
	switch {
	case colon > 0 && !isLink(fragment, colon):
		d.readKeyed(fragment.cut(0, colon).trimmed(), fragment.from(colon+1).trimmed(), fragment)
	case colon > 0:
		d.state(d.columnFor("link", category()), fragment.String(), fragment)
	case containing && fragment.is("allergen"):
		d.readContents(fragment, true, fragment)
	case d.readHeld(fragment), d.readDate(fragment), d.readAmounts(fragment), d.readFlag(fragment), d.readNamed(fragment):
	case listing != nil:
		d.state(listing, fragment.String(), fragment)
		d.listing = listing
	default:
		d.readWords(fragment)
	}
}

func isLink(fragment passage, colon int) bool { return fragment.word(colon+1) == "/" && colon == 1 }

func category() problem.Attribute { return problem.Attribute{Type: problem.TypeCategorical} }

func flag() problem.Attribute { return problem.Attribute{Type: problem.TypeBoolean} }

func (d *describer) readKeyed(key, value, said passage) {
	if key.is("contains") {
		d.readContents(value, true, said)
		return
	}
	rough := category()
	if found, ok := amountIn(value); ok && found.alone(value) {
		d.stateAmount(found, key, said)
		return
	}
	switch {
	case value.is("yes", "no"):
		d.stateFlag(key, value.is("yes"), said)
		return
	case key.is("contents", "offerings"):
		rough.Type = problem.TypeSet
	}
	c := d.columnFor(key.String(), rough)
	d.state(c, value.String(), said)
	if c != nil && c.Type == problem.TypeSet {
		d.listing = c
	}
}

// readHeld reads a value that some column already has.
func (d *describer) readHeld(fragment passage) bool {
	c := d.columnHolding(fragment)
	if c != nil {
		d.state(c, fragment.String(), fragment)
	}
	return c != nil
}

// readDate reads a date or a time that is a whole fragment, or follows a few words: "available 2027-03-01".
func (d *describer) readDate(fragment passage) bool {
	for at := range min(len(fragment.tokens), longestKey+1) {
		value := fragment.from(at)
		if len(value.tokens) > 4*longestKey {
			return false
		}
		found, err := table.Infer("value", []table.Raw{{Kind: table.Written, Text: value.String()}})
		dated := value.tokens[0].Kind == text.Date
		if err != nil && !dated || err == nil && !found.Attribute.Type.Temporal() {
			continue
		}
		if err != nil {
			d.unread(d.option, fragment.String(), err.Error())
			return true
		}
		c := d.sole(func(c *column) bool { return at == 0 && c.Type == found.Attribute.Type })
		if c == nil {
			c = d.columnFor(cmp.Or(withoutFiller(fragment.cut(0, at)).String(), "when"), problem.Attribute{Type: found.Attribute.Type})
		}
		d.state(c, value.String(), fragment)
		return true
	}
	return false
}

// longestKey is the most words in a column's name.
const longestKey = 3

// readNamed reads a column's name and then its value, or the other way round: "noise low", "thai food".
func (d *describer) readNamed(fragment passage) bool {
	if d.columnNamed(fragment) != nil {
		return false
	}
	for at := min(len(fragment.tokens)-1, longestKey); at > 0; at-- {
		last := len(fragment.tokens) - at
		for _, pair := range [][2]passage{{fragment.cut(0, at), fragment.from(at)}, {fragment.from(last), fragment.cut(0, last)}} {
			name, value := pair[0], withoutFiller(pair[1])
			c := d.columnNamed(name)
			if c != nil && c.Type == problem.TypeBoolean && !value.is("feature") && len(value.tokens) > 1 {
				continue
			}
			switch {
			case c != nil && c.Type == problem.TypeBoolean:
				d.state(c, "yes", fragment)
			case len(value.tokens) > 0 && (c != nil || d.namesColumn(name) && !words().Has(fragment.tokens, "feature")):
				d.state(d.columnFor(name.String(), category()), value.String(), fragment)
			default:
				continue
			}
			return true
		}
	}
	return false
}

func (d *describer) readWords(fragment passage) {
	if signs := fragment.word(0); len(fragment.tokens) == 1 && strings.Trim(signs, "$€£¥₹") == "" {
		c := d.sole(func(c *column) bool { return c.Role == problem.PriceLevel })
		if c == nil {
			c = d.columnFor("price level", problem.Attribute{Type: problem.TypeInteger, Role: problem.PriceLevel})
		}
		d.state(c, signs, fragment)
		return
	}
	d.readValue(fragment, fragment)
}

// readValue places words that come with no name.
func (d *describer) readValue(value, said passage) {
	short := len(value.tokens) <= longestKey && value.tokens[0].Kind == text.Word
	sort := d.sole(func(c *column) bool { return c.Type == problem.TypeCategorical && c.is("sort") && len(c.Domain) == 0 })
	offerings := d.sole(func(c *column) bool { return c.Type == problem.TypeSet && c.is("offerings") })
	named := d.columnLike(value, func(c *column) bool { return c.Type == problem.TypeBoolean })
	switch class := value.class("value:"); {
	case d.columnHolding(value) != nil:
		d.state(d.columnHolding(value), value.String(), said)
	case value.word(0) == "free" && len(value.tokens) == 1:
		d.state(cmp.Or(d.priceColumn(), d.columnFor("price", problem.Attribute{Type: problem.TypeMoney})), "0", said)
	case named != nil && named.Type == problem.TypeBoolean:
		d.state(named, "yes", said)
	case class != "" && (sort == nil || !d.first || d.columnNamed(passageOf(class)) != nil):
		d.state(d.columnFor(class, category()), value.String(), said)
	case short && d.first && !words().Has(value.tokens, "feature") && (sort != nil || d.Typed):
		if sort == nil {
			sort = d.columnFor("kind", category())
		}
		d.state(sort, value.String(), said)
	case short && offerings != nil && !d.placedOnly:
		d.state(offerings, value.String(), said)
	case short && words().Has(value.tokens, "feature"):
		if value.word(0) == "free" {
			value = value.from(1)
		}
		d.stateFlag(value, true, said)
	case d.placedOnly:
	case short:
		d.state(d.columnFor("tags", problem.Attribute{Type: problem.TypeSet}), value.String(), said)
	default:
		d.state(d.columnFor("notes", category()), value.String(), said)
	}
}

func withoutFiller(p passage) passage {
	filler := func(at int) bool {
		return p.tokens[at].Kind == text.Symbol && p.cut(at, at+1).class("name:") == "" || p.cut(at, at+1).is("filler")
	}
	for len(p.tokens) > 0 && filler(0) {
		p = p.from(1)
	}
	for len(p.tokens) > 0 && filler(len(p.tokens)-1) {
		p = p.cut(0, len(p.tokens)-1)
	}
	return p
}
