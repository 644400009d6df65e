package spec

import (
	"bytes"
	"slices"
	"strconv"

	"parley/engine/fault"
	"parley/engine/problem"
)

// knownPrefix opens a known cell of a compiled problem, as this package writes it.
const knownPrefix = `{"status":"known","value":`

// mostRemembered bounds the texts of one column whose values are kept, so that a repeated one is parsed once.
const mostRemembered = 4096

// Loader binds the facts of many options into a table.
type Loader struct {
	schema  Schema
	columns map[string]*loadedColumn
	scanner FactScanner
}

type loadedColumn struct {
	attribute problem.Attribute
	cells     *problem.Column
	// A bare number with at most mostPlaces decimals is its coefficient × factor / 10^(its places + shift).
	factor            int64
	shift, mostPlaces int32
	remembered        map[string]problem.Cell
}

// NewLoader returns a loader for the attributes that the table has now.
func NewLoader(table *problem.Table) *Loader { return SchemaOf(table).loader(table) }

func (s Schema) loader(table *problem.Table) *Loader {
	loader := &Loader{schema: s, columns: map[string]*loadedColumn{}}
	for i, a := range table.Attributes {
		column := &loadedColumn{attribute: a, cells: table.Columns[i], factor: 1, mostPlaces: -1, remembered: map[string]problem.Cell{}}
		switch {
		case a.Type == problem.TypeInteger:
			column.mostPlaces = 0
		case a.Type == problem.TypeDecimal:
			column.mostPlaces = shortDigits
		case a.Type == problem.TypeMoney && s.minor:
			column.shift, column.mostPlaces = a.Money().Exponent(), 0
		case a.Type == problem.TypeMoney:
			column.mostPlaces = a.Money().Exponent()
		case a.Type == problem.TypeDuration && a.TimeUnit().Size.IsInteger():
			column.factor, column.mostPlaces = a.TimeUnit().Size.IntPart(), shortDigits
		}
		loader.columns[a.ID] = column
	}
	return loader
}

// Load sets the cells of one option, but for those of an attribute that has no type yet.
func (l *Loader) Load(option int, facts Facts) error {
	for name, literal := range l.scanner.Scan(facts) {
		column, known := l.columns[string(name)]
		var err error
		if !known {
			_, err = l.schema.Attribute(string(name))
		} else if column.attribute.Type != "" {
			err = column.load(l.schema, option, literal)
		}
		if err != nil {
			return fault.At(err, "facts", problem.Excerpt(string(name)))
		}
	}
	return nil
}

func (c *loadedColumn) load(schema Schema, option int, literal Literal) error {
	digits := []byte(literal)
	if inner, wrapped := bytes.CutPrefix(digits, []byte(knownPrefix)); wrapped {
		digits = inner[:len(inner)-1]
	}
	if coefficient, places, ok := shortNumber(digits); ok && places <= c.mostPlaces {
		if scaled := coefficient * c.factor; scaled/c.factor == coefficient {
			c.cells.SetNumber(option, scaled, places+c.shift)
			return nil
		}
	}
	cell, seen := c.remembered[string(literal)]
	if !seen {
		var err error
		if cell, err = schema.Cell(c.attribute, literal); err != nil {
			return err
		}
		if len(c.remembered) < mostRemembered {
			c.remembered[string(literal)] = cell
		}
	}
	c.cells.Set(option, cell)
	return nil
}

// shortDigits is how many digits always fit an int64.
const shortDigits = 18

// shortNumber reads a JSON number that has no exponent and fits an int64.
func shortNumber(literal []byte) (coefficient int64, places int32, ok bool) {
	digits, negative := bytes.CutPrefix(literal, []byte("-"))
	if len(digits) == 0 || len(digits) > shortDigits {
		return 0, 0, false
	}
	for i, digit := range digits {
		switch {
		case digit >= '0' && digit <= '9':
			coefficient = coefficient*10 + int64(digit-'0')
		case digit == '.':
			places = int32(len(digits) - i - 1)
		default:
			return 0, 0, false
		}
	}
	if negative {
		coefficient = -coefficient
	}
	return coefficient, places, true
}

// FromTable writes the options of a table back. Unknown cells are left out.
func FromTable(table *problem.Table) Candidates { return SchemaOf(table).candidates(table) }

func (s Schema) candidates(table *problem.Table) Candidates {
	writer := s.writer(table)
	candidates := make(Candidates, len(table.Options))
	for option := range candidates {
		candidates[option] = Candidate{Option: table.Options[option], Facts: writer.facts(option)}
	}
	return candidates
}

type factWriter struct {
	schema Schema
	table  *problem.Table
	// divisors holds, for each column, what makes a whole literal of its fixed-point numbers; 0 where that is not known.
	divisors []int64
	scratch  []byte
}

func (s Schema) writer(table *problem.Table) *factWriter {
	writer := &factWriter{schema: s, table: table}
	for i, a := range table.Attributes {
		var divisor int64
		if _, scale, fixed := table.Columns[i].Fixed(); fixed {
			one := problem.Int(1).Shift(scale)
			if a.Type == problem.TypeDuration {
				one = one.Mul(a.TimeUnit().Size)
			} else if a.Type == problem.TypeMoney && s.minor {
				one = one.Shift(-a.Money().Exponent())
			}
			if one.IsInteger() && one.BigInt().IsInt64() {
				divisor = one.IntPart()
			}
		}
		writer.divisors = append(writer.divisors, divisor)
	}
	return writer
}

func (w *factWriter) facts(option int) Facts {
	out := w.scratch[:0]
	for i, column := range w.table.Columns {
		state := column.State(option)
		if state == problem.Unknown {
			continue
		}
		out = appendName(out, w.table.Attributes[i].ID)
		fixed, _, _ := column.Fixed()
		switch divisor := w.divisors[i]; {
		case state != problem.Known || divisor == 0 || fixed[option]%divisor != 0 || len(column.Claims(option)) > 0:
			out = w.schema.appendCell(out, w.table.Attributes[i], column.Cell(option))
		case w.schema.minor:
			out = append(strconv.AppendInt(append(out, knownPrefix...), fixed[option]/divisor, 10), '}')
		default:
			out = strconv.AppendInt(out, fixed[option]/divisor, 10)
		}
	}
	if len(out) == 0 {
		return Facts("{}")
	}
	out = append(out, '}')
	w.scratch = out
	return slices.Clone(out)
}
