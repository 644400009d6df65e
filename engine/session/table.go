package session

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/fault"
	"parley/engine/problem"
)

// ChangeOptions replaces the options that the caller may see with what change makes of them; afresh says that the new
// table owes nothing to the old. Any side may fill in a fact that is unknown. Changing or removing an option is for
// whoever added it, and for a neutral initiator or host.
func (s *Service) ChangeOptions(ctx context.Context, pass Pass, afresh bool, change func(*problem.Table) (*problem.Table, error)) error {
	_, err := s.change(ctx, pass, func(e *edit) error {
		if err := e.mayAdd(); err != nil && e.me.PartyID == "" && !e.me.neutral() {
			return err
		}
		if err := cmp.Or(e.active(), e.current(), e.unfrozen()); err != nil {
			return err
		}
		before := e.tableOf(e.me)
		after, err := change(before)
		if err != nil {
			return err
		}
		after, grew := e.withOwners(before, after)
		event := changedOptions
		if grew {
			event, err = addedOptions, e.mayAdd()
		}
		if err == nil && !e.me.neutral() {
			err = e.leavesOthersAlone(before, after)
		}
		if err == nil {
			_, err = e.place(e.me, after)
		}
		if err != nil {
			return err
		}
		return e.optionsChanged(event, afresh)
	})
	return err
}

// withOwners gives each option the owner that it had, and a new one to the caller.
func (e *edit) withOwners(before, after *problem.Table) (_ *problem.Table, grew bool) {
	owned, index := *after, before.OptionIndex()
	owned.Options = slices.Clone(after.Options)
	for i, option := range owned.Options {
		if was, ok := index[option.ID]; ok {
			owned.Options[i].AddedBy = before.Options[was].AddedBy
		} else {
			owned.Options[i].AddedBy, grew = e.me.ID, true
		}
	}
	return &owned, grew
}

// leavesOthersAlone refuses to change what another participant has put on the table, or a column that their rules may use.
func (e *edit) leavesOthersAlone(before, after *problem.Table) error {
	othersSpoke := e.find(func(m member) bool { return m.ID != e.me.ID && m.State == Submitted }) != nil
	columns := make([]int, len(before.Attributes))
	for i, was := range before.Attributes {
		now, ok := after.Attribute(was.ID)
		if !ok {
			now = -1
		}
		columns[i] = now
		if othersSpoke && (!ok || !sameKind(was, after.Attributes[now])) {
			return fault.New(fault.Forbidden, "other sides have been read against the column %s, so it has to stay as it is", was.Name())
		}
	}
	index := after.OptionIndex()
	for option, was := range before.Options {
		if was.AddedBy == e.me.ID || was.AddedBy == "" && e.me == e.initiator() {
			continue
		}
		now, kept := index[was.ID]
		kept = kept && after.Options[now].Label == was.Label
		for i := 0; kept && i < len(columns); i++ {
			cell := before.Cell(option, i)
			kept = cell.State == problem.Unknown || columns[i] >= 0 && sameFact(cell, after.Cell(now, columns[i]))
		}
		if !kept {
			owner := cmp.Or(e.find(func(m member) bool { return m.ID == was.AddedBy || m.PartyID == was.AddedBy }), e.initiator())
			return fault.New(fault.Forbidden, "only %s can change or remove %s; you can fill in what is unknown about it", owner.Name(), was.Name())
		}
	}
	return nil
}

func sameKind(was, now problem.Attribute) bool {
	widened := was.Type == problem.TypeInteger && now.Type == problem.TypeDecimal
	return (was.Type == now.Type || widened) && was.Money() == now.Money()
}

func sameFact(a, b problem.Cell) bool {
	return a.State == b.State && (a.State != problem.Known || problem.Equal(a.Value, b.Value))
}
