package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// identity is the columns that give the options their ids and labels. Either may be nil.
type identity struct{ id, name *column }

func identify(columns []*column, nameColumn string) (identity, error) {
	first := func(fits func(*column) bool) *column {
		if at := slices.IndexFunc(columns, func(c *column) bool { return c.variety() > 0 && fits(c) }); at >= 0 {
			return columns[at]
		}
		return nil
	}
	found := identity{id: first(func(c *column) bool { return c.is("id") && c.variety()*2 > len(c.cells) })}
	if nameColumn != "" {
		var err error
		found.name, err = findColumn(columns, nameColumn)
		return found, err
	}
	telling := func(c *column) bool { return c.variety()*2 > len(c.cells) }
	found.name = cmp.Or(
		first(func(c *column) bool { return c.is("name") && c.id != "title" && c.id != "label" }),
		first(func(c *column) bool { return c.is("name") && telling(c) }),
		first(func(c *column) bool { return c.is("thing") && telling(c) && c.kind != flags }),
		first(func(c *column) bool { return strings.HasSuffix(c.id, "_name") && telling(c) }),
	)
	if found.name == nil && found.id == nil {
		found.name = cmp.Or(
			first(func(c *column) bool { return c.id == "address" && telling(c) }),
			first(func(c *column) bool { return c.kind == prose && c.variety()*10 >= len(c.cells)*9 && c.readable() }),
			first(func(c *column) bool { return c.kind == prose && telling(c) && c.readable() }),
			first(func(c *column) bool { return c.kind == dates && telling(c) }),
		)
	}
	return found, nil
}

// variety is the number of different things that the column says.
func (c *column) variety() int {
	count := 0
	for _, e := range c.entries {
		if e.shape != absent {
			count++
		}
	}
	return count
}

// readable reports whether the cells would do as names, which links and codes would not.
func (c *column) readable() bool {
	return !c.holdsCodes() && !slices.ContainsFunc(c.entries, func(e entry) bool { return strings.Contains(e.text, "://") })
}

// consumes reports whether a column only names the options. One that also says something of them, such as an address
// or a time, stays an attribute.
func (n identity) consumes(c *column) bool {
	return c.declared == nil && (c == n.id || c == n.name && (c.is("name") || c.unnamed || c.is("thing") && c.kind != dates))
}

// options returns the options, and for each its row. A row that repeats an earlier one exactly is left out.
func (n identity) options(columns []*column, rows []row, notes *warnings) (options []problem.Option, kept []int) {
	ids := make([]string, len(rows))
	uses := make(map[string]int, len(rows))
	for at := range rows {
		if source := cmp.Or(n.id, n.name); source != nil {
			ids[at] = problem.OptionID(source.text(at))
		}
		if ids[at] == "" && n.name != nil {
			ids[at] = problem.OptionID(n.name.text(at))
		}
		uses[ids[at]]++
	}
	// An id that a row has by its own name is never given to another as a numbered one.
	taken := make(map[string]int, len(rows))
	for id := range uses {
		taken[id] = 1
	}
	var merged []string
	firstLine, labels := map[string]int{}, map[string]int{}
	for at, r := range rows {
		option := problem.Option{ID: ids[at]}
		if source := cmp.Or(n.name, n.id); source != nil {
			option.Label = source.text(at)
		}
		if uses[ids[at]] > 1 {
			key := fingerprint(columns, at)
			if earlier, repeats := firstLine[key]; repeats {
				merged = append(merged, fmt.Sprintf("line %d repeats line %d", r.line, earlier))
				continue
			}
			firstLine[key] = r.line
			labels[option.ID]++
			if labels[option.ID] > 1 && option.ID != "" {
				option.ID = unique(option.ID, taken)
			}
			if labels[" "+option.Label]++; labels[" "+option.Label] > 1 && option.Label != "" {
				option.Label += " (" + strconv.Itoa(labels[" "+option.Label]) + ")"
			}
		}
		if option.ID == "" {
			option.ID = unique("option_"+strconv.Itoa(len(options)+1), taken)
		}
		options, kept = append(options, option), append(kept, at)
	}
	if len(merged) > 0 {
		notes.add(RowMerged, "", "a row that repeats another counts once: %s", phrase.Some(merged))
	}
	return options, kept
}

func fingerprint(columns []*column, row int) string {
	var key strings.Builder
	for _, c := range columns {
		key.WriteString(strings.ToLower(c.text(row)))
		key.WriteByte(0)
	}
	return key.String()
}
