package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/unit"
)

// Hints correct or settle a reading. The zero Hints infers everything.
type Hints struct {
	// Sheet names the sheet of a workbook; without it, the first that holds a table is read.
	Sheet string
	// Zone places times that have no offset; without it they are UTC.
	Zone string
	// Year is that of dates that are written without one.
	Year int
	// NameColumn is the column that names the options.
	NameColumn string
	// Transposed says that each column is an option.
	Transposed bool
	// Declared holds attributes that are given, not inferred. Each takes the column with its id or its label.
	Declared []problem.Attribute
	// All holds for every column, except where Columns, which is keyed by header or id, says otherwise.
	All     ColumnHint
	Columns map[string]ColumnHint
}

// ColumnHint says how to read a column. A field left zero is inferred.
type ColumnHint struct {
	Type problem.Type
	// Unit and Currency are what a bare number counts.
	Unit        string
	Currency    unit.Currency
	DateOrder   DateOrder
	DecimalMark DecimalMark
}

var (
	settingHint = regexp.MustCompile(`^(?i)(sheet|zone|timezone|time zone|names? (?:in|from))[ :=]+(.+)$`)
	yearHint    = regexp.MustCompile(`^(?i)year[ :=]+(\d{4})$`)
	columnHint  = regexp.MustCompile(`^(?i)(.+?)(?: as | is | in |\s*[=:]\s*)(.+)$`)
)

// ParseHints reads hints in words, with commas between them: "zip as text, rent in EUR, day-first, sheet Flats".
func ParseHints(words string) (Hints, error) {
	hints := Hints{Columns: map[string]ColumnHint{}}
	for clause := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == ',' || r == ';' }) {
		if err := hints.read(strings.Trim(tidy(clause), `"'`)); err != nil {
			return Hints{}, err
		}
	}
	return hints, nil
}

func (h *Hints) read(clause string) error {
	if parts := settingHint.FindStringSubmatch(clause); parts != nil && !strings.HasPrefix(parts[2], "as ") {
		switch strings.ToLower(parts[1][:1]) {
		case "s":
			h.Sheet = strings.Trim(parts[2], `"'`)
		case "n":
			h.NameColumn = parts[2]
		default:
			h.Zone = parts[2]
			_, err := problem.LoadZone(h.Zone)
			return err
		}
		return nil
	}
	if parts := yearHint.FindStringSubmatch(clause); parts != nil {
		h.Year = atoi(parts[1])
		return nil
	}
	if slug := problem.Slug(clause); slug == "options_in_columns" || slug == "transposed" {
		h.Transposed = true
		return nil
	}
	all := h.All
	if clause == "" || all.read(strings.TrimPrefix(clause, "dates ")) && all.Type == "" && all.Unit == "" {
		h.All = all
		return nil
	}
	if parts := columnHint.FindStringSubmatch(clause); parts != nil {
		if hint := h.Columns[parts[1]]; hint.read(parts[2]) {
			h.Columns[parts[1]] = hint
			return nil
		}
	}
	return fault.Invalidf("%q is not a way to read a table; say COLUMN as text, list, number, integer, money, duration, date, interval or "+
		"yes/no, COLUMN in UNIT, day-first, month-first, decimal comma, decimal point, year YEAR, sheet NAME, zone NAME or names in COLUMN",
		problem.Excerpt(clause))
}

func (h *ColumnHint) read(words string) bool {
	if kind, rest, ok := strings.Cut(words, " in "); ok {
		return h.read(kind) && h.read(rest)
	}
	slug := strings.TrimPrefix(strings.TrimPrefix(problem.Slug(words), "a_"), "an_")
	kind := cmp.Or(map[string]problem.Type{
		"text": problem.TypeCategorical, "category": problem.TypeCategorical, "list": problem.TypeSet, "number": problem.TypeDecimal,
		"whole_number": problem.TypeInteger, "price": problem.TypeMoney, "date": problem.TypeTimestamp, "time": problem.TypeTimestamp,
		"yes_no": problem.TypeBoolean, "bool": problem.TypeBoolean,
	}[slug], problem.Type(slug))
	currency, isCurrency := unit.LookupCurrency(words)
	switch {
	case slices.Contains(problem.Types(), kind):
		h.Type = kind
	case slug == "day_first" || slug == "month_first":
		h.DateOrder = DateOrder(strings.ReplaceAll(slug, "_", "-"))
	case slug == "decimal_comma":
		h.DecimalMark = DecimalComma
	case slug == "decimal_point":
		h.DecimalMark = DecimalPoint
	case isUnit(words):
		h.Unit = words
	case isCurrency:
		h.Currency = currency
	default:
		return false
	}
	return true
}

// apply hands each column its hint and its declared attribute.
func (h Hints) apply(columns []*column) error {
	for _, name := range slices.Sorted(maps.Keys(h.Columns)) {
		c, err := findColumn(columns, name)
		if err != nil {
			return err
		}
		c.hint = h.Columns[name]
	}
	for i, attribute := range h.Declared {
		c, err := findColumn(columns, attribute.ID)
		if err != nil && attribute.Label != "" {
			c, err = findColumn(columns, attribute.Label)
		}
		if err == nil && c.declared == nil {
			c.declared, c.id = &h.Declared[i], attribute.ID
		}
	}
	for _, c := range columns {
		c.hint.DateOrder = cmp.Or(c.hint.DateOrder, h.All.DateOrder)
		c.hint.DecimalMark = cmp.Or(c.hint.DecimalMark, h.All.DecimalMark)
		if c.saysMoney() {
			c.currency = cmp.Or(c.currency, string(h.All.Currency))
		}
		if c.hint.Unit != "" || c.hint.Currency != "" {
			c.unit, c.currency = c.hint.Unit, string(c.hint.Currency)
		}
		_, timed := unit.LookupTime(c.hint.Unit)
		if stated := c.statedType(); stated != "" {
			c.dated, c.elapsed = stated.Temporal(), stated == problem.TypeDuration
		}
		c.elapsed = c.elapsed || timed
	}
	return nil
}

// findColumn returns the column with the id, or else the one that has this name once its unit is taken away.
func findColumn(columns []*column, name string) (*column, error) {
	slug := problem.Slug(name)
	at := slices.IndexFunc(columns, func(c *column) bool { return c.id == slug })
	if at < 0 {
		at = slices.IndexFunc(columns, func(c *column) bool { return slug != "" && problem.Slug(c.name) == slug })
	}
	if at >= 0 {
		return columns[at], nil
	}
	ids := make([]string, len(columns))
	for i, c := range columns {
		ids[i] = c.id
	}
	return nil, fault.Invalidf("the table has no column %q%s", name, cmp.Or(fault.DidYouMean(slug, ids), "; it has "+phrase.Some(ids)))
}
