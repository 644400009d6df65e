package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/stance"
)

// tableOf returns the options as a participant may see them. A side is read against these alone, so that no reading,
// suggestion or error can speak of another.
func (s *snapshot) tableOf(m *member) *problem.Table {
	visible := s.sight(m.viewer()).Options(s.table)
	for _, declared := range s.Declared {
		if column, ok := visible.Attribute(declared.ID); ok && visible != s.table {
			visible.Attributes[column].Domain = declared.Domain
		}
	}
	return visible
}

// reader reads a side an item at a time, so that adding an answer does not read again what was said before.
func (e *edit) reader(side *member) stance.Reader {
	return func(ctx context.Context, party spec.Party) (decide.Side, error) {
		request := decide.SideRequest{Context: e.Context, Pool: &decide.Pool{Table: e.tableOf(side)}, MemoryGate: e.MemoryGate}
		if err := e.vet(request, party); err != nil {
			return decide.Side{}, err
		}
		whole := decide.Side{Party: spec.CompiledParty{ID: party.ID, Label: party.Label, Timezone: party.Timezone}}
		for i, item := range party.Evidence {
			request.Party = spec.Party{ID: party.ID, Label: party.Label, Timezone: whole.Party.Timezone, Evidence: spec.Dossier{item}}
			read, err := e.readItem(ctx, side, request)
			if err != nil {
				return decide.Side{}, atItem(err, i)
			}
			whole = joined(whole, read)
		}
		return whole, nil
	}
}

// vet refuses what it can before anything is paid for, by compiling the side without its words.
func (e *edit) vet(request decide.SideRequest, party spec.Party) error {
	party.Evidence = slices.Clone(party.Evidence)
	for i, item := range party.Evidence {
		if err := e.checkAudience(item.VisibleTo); err != nil {
			return fault.At(err, "evidence", i, "visible_to")
		}
		if item.Kind != problem.Structured {
			party.Evidence[i].Text = ""
		}
	}
	request.Party = party
	_, err := e.service.parts.Decisions.CompileSide(e.ctx, e.Account, request)
	return err
}

// readItem keeps each reading that cost money for as long as the columns stay the same. A free one is simply made again.
func (e *edit) readItem(ctx context.Context, side *member, request decide.SideRequest) (read decide.Side, err error) {
	key, err := e.hash(request.Party, request.Pool.Table.AttributeIDs())
	if err != nil {
		return read, err
	}
	kept := e.spent.readings[key]
	if kept == nil {
		if kept, err = e.service.parts.Store.Reading(ctx, e.stored.ID, key); err != nil {
			return read, err
		}
	}
	if kept != nil {
		err = json.Unmarshal(kept, &read)
		return read, err
	}
	if read, err = e.service.parts.Decisions.CompileSide(ctx, e.account(side), request); err != nil || read.Usage.Calls == 0 {
		return read, err
	}
	e.chargeReading(side, read.Usage)
	e.spent.readings[key], err = json.Marshal(read)
	return read, err
}

func (s *state) hash(values ...any) (string, error) {
	encoded, err := json.Marshal(values)
	return s.keyed(encoded), err
}

// atItem corrects the path of a fault in an item that was read as a list of one.
func atItem(err error, index int) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok || len(known.Path) < 2 {
		return err
	}
	moved := *known
	moved.Path = slices.Concat(fault.Path{"evidence", index}, known.Path[2:])
	return &moved
}

func joined(a, b decide.Side) decide.Side {
	a.Party.Timezone = cmp.Or(b.Party.Timezone, a.Party.Timezone)
	a.Party.Rules = append(a.Party.Rules, b.Party.Rules...)
	a.Party.NamedPreferences = append(a.Party.NamedPreferences, b.Party.NamedPreferences...)
	a.Party.Unsupported = append(a.Party.Unsupported, b.Party.Unsupported...)
	a.Evidence, a.Facts = append(a.Evidence, b.Evidence...), append(a.Facts, b.Facts...)
	a.Diagnostics, a.Coverage = append(a.Diagnostics, b.Diagnostics...), append(a.Coverage, b.Coverage...)
	a.Foremost, a.Indifferent = append(a.Foremost, b.Foremost...), append(a.Indifferent, b.Indifferent...)
	return a
}

// reread gives what was not understood another chance against new options. A failure leaves the side as it was, and is
// not the caller's to hear of.
func (e *edit) reread(all bool) {
	for i := range e.Members {
		m := &e.Members[i]
		if again, err := m.Side.Reread(e.ctx, e.reader(m), all); err == nil {
			m.Side = again
		} else {
			e.service.parts.Env.Log.WarnContext(e.ctx, "a side was not read again", "session", e.stored.ID, "kind", fault.KindOf(err))
		}
	}
}
