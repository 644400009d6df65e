// Package options makes options from words, where there is no file to load: by name, as a grid of times or of a deal's
// terms, as every assignment of things to parties, or as every split of a total. Each maker is pure: it returns a new
// table and leaves the current one, which may be nil, as it was.
package options

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/corpus"
)

// Result is the table with the new options, and what changed.
type Result struct {
	Table *problem.Table
	// Added and Updated hold indices into Table.Options, and Columns the attributes that are new.
	Added, Updated []int
	Columns        []problem.Attribute
	// Notes say what was assumed or could not be read. They are to be shown.
	Notes []string
}

// Add reads options that were typed by name, such as "Lotus: thai, $28, 12 min walk; Forno". Facts about an option that
// is already on the table are added to it. A time without an offset is in the named zone.
func Add(current *problem.Table, words, zone string) (Result, error) {
	return read(current, words, corpus.Settings{Typed: true, Zone: zone})
}

// Paste is Add for text that was written for another purpose: a table, a menu or a price list with headings and remarks.
func Paste(current *problem.Table, document, zone string) (Result, error) {
	return read(current, document, corpus.Settings{Zone: zone})
}

func read(current *problem.Table, words string, settings corpus.Settings) (Result, error) {
	current = orEmpty(current)
	settings.NewColumns, settings.Known = true, current
	found, err := corpus.Read(words, current.Attributes, settings)
	if err != nil {
		return Result{}, err
	}
	if len(found.Table.Options) == 0 {
		return Result{}, fault.Invalidf("no option is named; give a name and then its facts, as in \"Lotus: thai, $28, 12 min walk\"")
	}
	widened := *current
	widened.Attributes = found.Table.Attributes[:len(current.Attributes)]
	result, err := merge(&widened, found.Table)
	for _, diagnostic := range found.Diagnostics {
		result.Notes = append(result.Notes, diagnostic.Message)
	}
	return result, err
}

func orEmpty(table *problem.Table) *problem.Table {
	if table == nil {
		return problem.NewTable()
	}
	return table
}

// merge adds the made options to a copy of the current table. One with the name of a current option updates it.
func merge(current, made *problem.Table) (Result, error) {
	result := Result{Table: orEmpty(current).Clone()}
	columns, err := result.addColumns(made.Attributes)
	if err != nil {
		return Result{}, err
	}
	taken := result.Table.OptionIndex()
	named := make(map[string]int, len(taken))
	for at, option := range result.Table.Options {
		named[problem.Fold(option.Name())] = at
	}
	for from, option := range made.Options {
		at, exists := named[problem.Fold(option.Name())]
		if !exists {
			at, exists = named[problem.Fold(strings.ReplaceAll(option.ID, "_", " "))]
		}
		if exists {
			result.Updated = append(result.Updated, at)
		} else {
			option.ID = freeID(option.ID, taken)
			at = result.Table.AddOption(option)
			taken[option.ID], result.Added = at, append(result.Added, at)
		}
		for source, column := range columns {
			// What someone types needs no quote to stand on.
			switch cell := made.Cell(from, source); cell.State {
			case problem.Known:
				result.Table.Set(at, column, problem.KnownCell(cell.Value))
			case problem.Conflicted, problem.NotApplicable:
				result.Table.Set(at, column, cell)
			case problem.Unknown:
			}
		}
	}
	if len(result.Table.Options) > problem.MaxOptions {
		return Result{}, tooMany(float64(len(result.Table.Options)), "remove some first")
	}
	return result, nil
}

// addColumns returns the index of each attribute in the table, adding those that it lacks.
func (r *Result) addColumns(attributes []problem.Attribute) ([]int, error) {
	var columns []int
	for _, attribute := range attributes {
		at, exists := r.Table.Attribute(attribute.ID)
		if !exists {
			hasPrice := slices.ContainsFunc(r.Table.Attributes, func(a problem.Attribute) bool { return a.IsPrimaryPrice })
			attribute.IsPrimaryPrice = attribute.IsPrimaryPrice && !hasPrice
			at, r.Columns = r.Table.AddAttribute(attribute), append(r.Columns, attribute)
		}
		held := &r.Table.Attributes[at]
		if held.Type == problem.TypeInteger && attribute.Type == problem.TypeDecimal {
			held.Type = problem.TypeDecimal
		}
		if kindOf(*held) != kindOf(attribute) {
			return nil, fault.Invalidf("the table already has a column %s, which holds %s and not %s; use another name",
				held.ID, kindOf(*held), kindOf(attribute))
		}
		columns = append(columns, at)
	}
	if len(r.Table.Attributes) > problem.MaxAttributes {
		return nil, fault.Invalidf("a table may have at most %d columns; name fewer", problem.MaxAttributes)
	}
	return columns, nil
}

// kindOf is the same for two attributes exactly when their values can share a column.
func kindOf(attribute problem.Attribute) string {
	switch attribute.Type {
	case problem.TypeMoney:
		return "amounts in " + string(attribute.Money())
	case problem.TypeInteger, problem.TypeDecimal:
		return strings.TrimSuffix("numbers in "+attribute.Unit, " in ")
	default:
		return string(attribute.Type) + " values"
	}
}

func freeID(id string, taken map[string]int) string {
	candidate := id
	for n := 2; ; n++ {
		if _, used := taken[candidate]; !used {
			return candidate
		}
		candidate = id + "_" + strconv.Itoa(n)
	}
}

// tooMany refuses a number of options. Sizes are floats, which count exactly near the limit and can't overflow past it.
func tooMany(size float64, advice string) error {
	count := fmt.Sprintf("about %.0e", size)
	if size < 1e15 {
		count = phrase.Number(int64(size))
	}
	return fault.Invalidf("that would make %s options, and the limit is %s; %s", count, phrase.Number(problem.MaxOptions), advice)
}

// longestWords bounds what Grid, Assign and Split read.
const longestWords = 4000

func checkLength(words string) error {
	if len(words) > longestWords {
		return fault.Invalidf("the description may be at most %s characters; for a longer one, load a table", phrase.Number(longestWords))
	}
	return nil
}
