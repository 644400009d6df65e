package explain

import (
	"cmp"
	"slices"
	"strings"

	"parley/engine/problem"
)

// Column is one column of a table of options: an attribute, and for times the zone that they are shown in.
type Column struct {
	Title     string
	Attribute problem.Attribute
	index     int
	zone      string
}

// Columns returns the columns worth showing: those that visible rules and declared steps name, or else the first few.
func (v *View) Columns() []Column {
	var named []string
	for i := range v.steps {
		named = append(named, v.steps[i].attributes...)
	}
	for _, key := range v.listedKeys() {
		named = append(named, key.rule.Attributes()...)
	}
	for i := range v.limits {
		if v.limits[i].listed {
			named = append(named, v.limits[i].rule.Attributes()...)
		}
	}
	if named = slices.DeleteFunc(named, func(id string) bool { return id == problem.OptionAttribute }); len(named) == 0 {
		const fallback = 4
		named = withoutOptionColumn(v.table).AttributeIDs()
		named = named[:min(fallback, len(named))]
	}
	// The order says what matters most, so that a narrow screen can drop the last.
	columns := slices.DeleteFunc(v.AllColumns(), func(column Column) bool { return !slices.Contains(named, column.Attribute.ID) })
	slices.SortStableFunc(columns, func(a, b Column) int {
		return slices.Index(named, a.Attribute.ID) - slices.Index(named, b.Attribute.ID)
	})
	return columns
}

// AllColumns returns a column for every attribute, and for a time one for each zone of the sides that the viewer may see.
func (v *View) AllColumns() []Column {
	var zones []string
	names := map[string][]string{}
	for i := range v.sides {
		if zone := v.sides[i].party.Timezone; zone != "" {
			zones, names[zone] = appendNew(zones, zone), append(names[zone], v.sides[i].name)
		}
	}
	var columns []Column
	for index, attribute := range v.table.Attributes {
		if attribute.ID == problem.OptionAttribute {
			continue
		}
		if !attribute.Type.Temporal() || len(zones) == 0 || !v.timed(index) {
			columns = append(columns, Column{Title: attribute.Name(), Attribute: attribute, index: index})
			continue
		}
		for _, zone := range zones {
			title := strings.Join(names[zone], ", ") + " (" + strings.TrimSuffix(ZoneName(zone), " time") + ")"
			if !v.words().only(attribute) {
				title = attribute.Name() + " for " + title
			}
			columns = append(columns, Column{Title: title, Attribute: attribute, index: index, zone: zone})
		}
	}
	return columns
}

// timed reports whether a column has times of day, which differ by zone as bare dates do not.
func (v *View) timed(index int) bool {
	for option := range v.Len() {
		if value := v.table.Cell(option, index).Value; value != nil && !problem.StartOf(value).DateOnly {
			return true
		}
	}
	return false
}

// Cell writes one fact as a person would.
func (v *View) Cell(option int, column Column) string {
	return column.Attribute.FormatCell(v.Fact(option, column), column.zone)
}

// Fact returns one fact's exact value.
func (v *View) Fact(option int, column Column) problem.Cell {
	return v.table.Cell(option, column.index)
}

// Order returns the comparison that sorts options by a column, low to high or the reverse. What is not known comes last.
func (v *View) Order(column Column, descending bool) func(a, b int) int {
	cells := v.table.Columns[column.index]
	fixed, _, plain := cells.Fixed()
	return func(a, b int) int {
		if knownA, knownB := cells.State(a) == problem.Known, cells.State(b) == problem.Known; !knownA || !knownB {
			return trueFirst(knownA, knownB)
		}
		if descending {
			a, b = b, a
		}
		switch {
		case plain:
			return cmp.Compare(fixed[a], fixed[b])
		case column.Attribute.Type == problem.TypeCategorical || column.Attribute.Type == problem.TypeSet:
			return strings.Compare(problem.Fold(v.Cell(a, column)), problem.Fold(v.Cell(b, column)))
		}
		return problem.Compare(cells.Cell(a).Value, cells.Cell(b).Value)
	}
}

// trueFirst orders true before false.
func trueFirst(a, b bool) int { return problem.Compare(problem.Bool(b), problem.Bool(a)) }
