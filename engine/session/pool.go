package session

import (
	"cmp"
	"slices"

	"parley/engine/decide"
	"parley/engine/problem"
)

func setOf(ids []string) map[string]bool {
	members := make(map[string]bool, len(ids))
	for _, id := range ids {
		members[id] = true
	}
	return members
}

func without(table *problem.Table, ids []string) *problem.Table {
	if len(ids) == 0 {
		return table
	}
	gone := setOf(ids)
	return table.Filter(func(option int) bool { return !gone[table.Options[option].ID] })
}

// pool returns a pool of the table that holds new options to what the session declared.
func (s *state) pool(table *problem.Table) (*decide.Pool, error) {
	pool, err := decide.CompileTable(s.Declared, nil, s.Options.Dedupe)
	if err != nil {
		return nil, err
	}
	pool.Table, pool.Diagnostics = table, nil
	return pool, nil
}

// add lets fill add to the options that a participant may see, less those that are being replaced. So an option is
// never merged into one that its sender could not find again.
func (e *edit) add(by *member, replaced []string, fill func(*decide.Pool) (decide.Added, error)) (Added, error) {
	before := without(e.tableOf(by), replaced)
	pool, err := e.pool(before)
	if err != nil {
		return Added{}, err
	}
	filled, err := fill(pool)
	if err != nil {
		return Added{}, err
	}
	if !by.neutral() && len(filled.Merged) > 0 {
		keepOthersFacts(by, before, pool)
	}
	renamed, err := e.place(by, pool.Table)
	added := Added{Updated: []string{}, Diagnostics: orEmpty(pool.Diagnostics), Added: decide.Added{
		IDs: []string{}, Merged: orEmpty(filled.Merged), Renamed: orEmpty(append(filled.Renamed, renamed...)),
	}}
	again, now := setOf(replaced), map[string]string{}
	for _, moved := range renamed {
		now[moved.From] = moved.To
	}
	for _, id := range filled.IDs {
		if again[id] {
			added.Updated = append(added.Updated, id)
		} else {
			added.IDs = append(added.IDs, cmp.Or(now[id], id))
		}
	}
	return added, err
}

// keepOthersFacts undoes what a merge did to the stated facts of another participant's option. A side could otherwise
// put any option in doubt by sending a copy of it with another price.
func keepOthersFacts(by *member, before *problem.Table, pool *decide.Pool) {
	index := pool.Table.OptionIndex()
	for column, attribute := range before.Attributes {
		now, ok := pool.Table.Attribute(attribute.ID)
		if !ok {
			continue
		}
		for option, was := range before.Options {
			cell := before.Cell(option, column)
			if was.AddedBy == by.ID || cell.State == problem.Unknown || sameFact(cell, pool.Table.Cell(index[was.ID], now)) {
				continue
			}
			pool.Table.Set(index[was.ID], now, cell)
			pool.Diagnostics = append(pool.Diagnostics, problem.Diagnostic{
				Code: "fact_not_changed", CandidateID: was.ID, AttributeID: attribute.ID,
				Message: "the " + attribute.Name() + " of " + was.Name() + " stays as it was, since someone else added that option",
			})
		}
	}
}

// place puts a participant's table together with the options that are hidden from them. It returns the options of
// theirs that had to take another id.
func (e *edit) place(by *member, theirs *problem.Table) ([]decide.Moved, error) {
	old, sight := e.table, e.sight(by.viewer())
	pool := &decide.Pool{Table: theirs, Dedupe: decide.NoDedupe, Open: true}
	var added decide.Added
	if hidden := old.Filter(func(option int) bool { return !sight.Option(old.Options[option]) }); len(hidden.Options) > 0 {
		pool.Table = hidden
		var err error
		if added, err = pool.AddTable(theirs); err != nil {
			return nil, err
		}
	}
	e.table = inOrderOf(old, pool.Table)
	e.dropLostOutside()
	return added.Renamed, nil
}

// inOrderOf returns the table with the options that were there before in their old order, and the new ones after them.
func inOrderOf(old, table *problem.Table) *problem.Table {
	before, order := old.OptionIndex(), make([]int, len(table.Options))
	rank := func(option int) int {
		if at, ok := before[table.Options[option].ID]; ok {
			return at
		}
		return len(before)
	}
	for option := range order {
		order[option] = option
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank(a) - rank(b) })
	if slices.IsSorted(order) {
		return table
	}
	sorted := problem.NewTable(table.Attributes...)
	for _, option := range order {
		row := sorted.AddOption(table.Options[option])
		for column := range table.Columns {
			sorted.Set(row, column, table.Cell(option, column))
		}
	}
	return sorted
}

func (e *edit) dropLostOutside() {
	if _, ok := e.table.Option(e.Decision.OutsideOptionID); !ok {
		e.Decision.OutsideOptionID = ""
	}
}
