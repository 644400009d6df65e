package decide

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"parley/engine/problem"
)

// Dedupe says what is done with an option that repeats another.
type Dedupe string

// The ways; "" is ByIdentity. Under either, an option that only shares another's id is renamed.
const (
	ByIdentity Dedupe = "by_identity"
	NoDedupe   Dedupe = "none"
)

// deduper finds the earlier option that an option repeats, in time that does not grow with the options.
type deduper struct {
	table *problem.Table
	// byID holds every id in use, with the first option that was given it.
	byID map[string]int
	// labels counts the options of each meaning; only those that share one need the keys of byKey.
	labels   map[string]int
	meanings []string
	byKey    map[string]int
	// suffixes holds the last number given to a clash on each id.
	suffixes map[string]int
}

// apply merges and renames the options from first on. It may change the table that it is given.
func (mode Dedupe) apply(table *problem.Table, first int) (*problem.Table, Added) {
	d := newDeduper(table)
	added := Added{IDs: make([]string, 0, len(table.Options)-first), Merged: []Moved{}, Renamed: []Moved{}}
	gone := map[int]bool{}
	for option := range table.Options {
		id := table.Options[option].ID
		keys := d.keys(option)
		into, repeats := d.original(option, keys)
		if option >= first && repeats && mode != NoDedupe {
			d.merge(option, into)
			gone[option] = true
			added.Merged = append(added.Merged, Moved{From: id, To: table.Options[into].ID})
			if d.byID[id] == option {
				d.byID[id] = into
			}
			d.remember(keys, into)
			continue
		}
		d.remember(keys, option)
		if holder := d.byID[id]; holder != option && table.Options[holder].ID == id {
			added.Renamed = append(added.Renamed, Moved{From: id, To: d.rename(option)})
		} else {
			d.byID[id] = option
		}
		if option >= first {
			added.IDs = append(added.IDs, table.Options[option].ID)
		}
	}
	if len(gone) > 0 {
		table = table.Filter(func(option int) bool { return !gone[option] })
	}
	return table, added
}

func newDeduper(table *problem.Table) *deduper {
	d := &deduper{
		table: table, byID: make(map[string]int, len(table.Options)), labels: map[string]int{},
		meanings: make([]string, len(table.Options)), byKey: map[string]int{}, suffixes: map[string]int{},
	}
	for option, given := range slices.Backward(table.Options) {
		d.byID[given.ID] = option
		if d.meanings[option] = meaning(given.Label); d.meanings[option] != "" {
			d.labels[d.meanings[option]]++
		}
	}
	return d
}

// meaning is a label without its case, its spacing and the punctuation that people vary. "C++" and "C#" still differ.
func meaning(label string) string {
	runes := []rune(norm.NFKC.String(label))
	out, gap := runes[:0], false
	for i, r := range runes {
		// A sign or a decimal mark is part of its number.
		numeric := i+1 < len(runes) && unicode.IsDigit(runes[i+1]) && (r == '.' || r == ',' || r == '-' && (gap || i == 0))
		switch {
		case !numeric && (r == '\'' || r == '’' || r == '.'):
		case !numeric && (unicode.IsSpace(r) || strings.ContainsRune(`,;:!?"“”()_-–—`, r)):
			gap = true
		default:
			if gap && len(out) > 0 {
				out = append(out, ' ')
			}
			out, gap = append(out, unicode.ToLower(r)), false
		}
	}
	return string(out)
}

// keys returns what else an option may be recognised by: its meaning with each source, and its facts with its meaning
// or with an id that clashes.
func (d *deduper) keys(option int) []string {
	given, name := d.table.Options[option], d.meanings[option]
	var keys []string
	if d.labels[name] > 1 {
		keys = append(keys, fmt.Sprintf("facts %q %s", name, d.facts(option)))
		for _, source := range given.SourceRefs {
			if strings.Contains(source, "://") {
				keys = append(keys, fmt.Sprintf("source %q %s", name, strings.TrimRight(source, "/")))
			}
		}
	}
	if d.byID[given.ID] != option {
		keys = append(keys, fmt.Sprintf("clash %q %q %s", given.ID, name, d.facts(option)))
	}
	return keys
}

// facts spells an option's facts so that the same facts give the same text.
func (d *deduper) facts(option int) string {
	var out strings.Builder
	for attribute, column := range d.table.Columns {
		if column.State(option) == problem.Unknown {
			continue
		}
		var values []string
		for _, claim := range claimsOf(column.Cell(option)) {
			values = append(values, problem.Key(claim.Value))
		}
		slices.Sort(values)
		fmt.Fprintf(&out, "%d%q", attribute, slices.Compact(values))
	}
	return out.String()
}

func (d *deduper) original(option int, keys []string) (int, bool) {
	if holder := d.byID[d.table.Options[option].ID]; holder != option && d.agree(holder, option) {
		return holder, true
	}
	for _, key := range keys {
		earlier, ok := d.byKey[key]
		full := func(column *problem.Column) bool { return len(column.Claims(earlier)) >= mostGathered }
		if ok && !slices.ContainsFunc(d.table.Columns, full) {
			return earlier, true
		}
	}
	return 0, false
}

func (d *deduper) remember(keys []string, option int) {
	for _, key := range keys {
		if _, known := d.byKey[key]; !known {
			d.byKey[key] = option
		}
	}
}

// agree reports whether two options differ in nothing that both state.
func (d *deduper) agree(a, b int) bool {
	if d.meanings[a] != d.meanings[b] && d.meanings[a] != "" && d.meanings[b] != "" {
		return false
	}
	return !slices.ContainsFunc(d.table.Columns, func(column *problem.Column) bool {
		return column.State(a) != problem.Unknown && column.State(b) != problem.Unknown && !sameCell(column.Cell(a), column.Cell(b))
	})
}

func (d *deduper) merge(option, into int) {
	from, to := d.table.Options[option], &d.table.Options[into]
	if to.Label == "" {
		to.Label, d.meanings[into] = from.Label, d.meanings[option]
	}
	if from.Origin != problem.Discovered {
		to.Origin = from.Origin
	}
	for _, source := range from.SourceRefs {
		if len(to.SourceRefs) < mostGathered && !slices.Contains(to.SourceRefs, source) {
			to.SourceRefs = append(slices.Clip(to.SourceRefs), source)
		}
	}
	for _, column := range d.table.Columns {
		if held, repeat := column.Cell(into), column.Cell(option); !sameCell(held, repeat) {
			column.Set(into, joined(held, repeat))
		}
	}
}

// mostGathered bounds the sources, and the claims on a fact, that one option gathers, which keeps merging linear.
const mostGathered = 100

func (d *deduper) rename(option int) string {
	id := d.table.Options[option].ID
	for {
		d.suffixes[id] = max(d.suffixes[id], 1) + 1
		renamed := fmt.Sprintf("%s_%d", id, d.suffixes[id])
		if _, taken := d.byID[renamed]; !taken {
			d.byID[renamed], d.table.Options[option].ID = option, renamed
			return renamed
		}
	}
}
