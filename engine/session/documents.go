package session

import (
	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/spec"
)

// readDocuments keeps the options of each document that was sent before, reads the new ones, and takes away the rest.
func (e *edit) readDocuments(side *member, party spec.Party) error {
	if !e.Options.Has(decide.Corpus) {
		return nil
	}
	earlier, found := side.Documents, map[string]*problem.Table{}
	side.Documents = map[string][]string{}
	var order, gone []string
	for i, item := range party.Evidence {
		key, err := e.hash(party.ID, item)
		if ids, known := earlier[key]; known {
			side.Documents[key] = ids
			delete(earlier, key)
			continue
		}
		if err == nil {
			found[key], err = e.readDocument(side, key, spec.Party{ID: party.ID, Timezone: party.Timezone, Evidence: spec.Dossier{item}})
		}
		if err != nil {
			return atItem(err, i)
		}
		if len(found[key].Options) > 0 {
			order = append(order, key)
		}
	}
	for _, ids := range earlier {
		gone = append(gone, ids...)
	}
	if len(gone) > 0 {
		e.table = without(e.table, gone)
		e.dropLostOutside()
	}
	for _, key := range order {
		added, err := e.add(side, nil, func(pool *decide.Pool) (decide.Added, error) { return pool.AddTable(found[key]) })
		if err != nil {
			return err
		}
		side.Documents[key] = added.IDs
	}
	if len(order) > 0 {
		e.log(Event{Kind: addedOptions, PartyID: side.PartyID})
		e.reread(false)
	}
	return nil
}

func (e *edit) readDocument(side *member, key string, party spec.Party) (*problem.Table, error) {
	if read, ok := e.spent.documents[key]; ok {
		return read, nil
	}
	pool, err := e.pool(problem.NewTable(e.tableOf(side).Attributes...))
	if err != nil {
		return nil, err
	}
	request := decide.SideRequest{Context: e.Context, Pool: pool, Party: party}
	found, err := e.service.parts.Decisions.ReadOptions(e.ctx, e.account(side), request)
	e.chargeReading(side, found.Usage)
	e.spent.documents[key] = pool.Table
	return pool.Table, err
}
