package session

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/webhook"
)

// Candidates is options to add.
type Candidates struct {
	Candidates spec.Candidates `json:"candidates"`
}

// SearchResults is what a caller's own search found.
type SearchResults struct {
	SearchRequestID string          `json:"search_request_id"`
	Candidates      spec.Candidates `json:"candidates"`
}

// Added says what became of some options.
type Added struct {
	decide.Added
	// Updated lists the caller's own options that were replaced.
	Updated     []string             `json:"updated"`
	Diagnostics []problem.Diagnostic `json:"diagnostics"`
	Status      Status               `json:"status"`
}

// AddCandidates adds options, and replaces those that the caller added before under the same ids.
func (s *Service) AddCandidates(ctx context.Context, pass Pass, given Candidates) (Added, error) {
	return s.addCandidates(ctx, pass, given.Candidates, addedOptions, func(*edit) error {
		if len(given.Candidates) == 0 {
			return fault.At(fault.Invalidf("give at least one option"), "candidates")
		}
		return nil
	})
}

// AddSearchResults is AddCandidates for the answer to a search request. Its options are marked as discovered.
func (s *Service) AddSearchResults(ctx context.Context, pass Pass, results SearchResults) (Added, error) {
	found := slices.Clone(results.Candidates)
	for i := range found {
		found[i].Origin = problem.Discovered
	}
	return s.addCandidates(ctx, pass, found, searched, func(e *edit) error {
		if len(e.Searches) == 0 {
			return fault.Invalidf("%s is not among this session's sources; add options as candidates", decide.HarnessSearch)
		}
		if id := e.Searches[0].ID; results.SearchRequestID != id {
			return fault.At(spec.Unknown("search request", results.SearchRequestID, []string{id}), "search_request_id")
		}
		return nil
	})
}

func (s *Service) addCandidates(
	ctx context.Context, pass Pass, candidates []spec.Candidate, event webhook.Event, check func(*edit) error,
) (added Added, err error) {
	at, err := s.change(ctx, pass, func(e *edit) (err error) {
		if err := cmp.Or(e.mayAdd(), e.active(), e.unfrozen(), check(e)); err != nil {
			return err
		}
		added, err = e.add(e.me, e.resent(candidates), func(pool *decide.Pool) (decide.Added, error) {
			added, err := pool.Add(ownedBy(candidates, e.me.ID))
			return added, fault.At(err, "candidates")
		})
		if err != nil {
			return err
		}
		return e.optionsChanged(event, false)
	})
	if err != nil {
		return Added{}, err
	}
	added.Status = at.Status
	return added, nil
}

func (s seat) mayAdd() error {
	if !s.Options.WhoCanAdd.Includes(s.me.viewer()) {
		return fault.New(fault.Forbidden, "you may not add options in this session; %s may", s.audience(s.Options.WhoCanAdd))
	}
	return nil
}

func (e *edit) optionsChanged(event webhook.Event, afresh bool) error {
	e.arrive()
	e.log(Event{Kind: event})
	e.reread(afresh)
	return e.reconsider()
}

// resent lists the caller's own options that the candidates name again.
func (e *edit) resent(candidates []spec.Candidate) (ids []string) {
	index := e.table.OptionIndex()
	for _, candidate := range candidates {
		id := cmp.Or(candidate.ID, problem.OptionID(candidate.Label))
		if option, ok := index[id]; ok && e.table.Options[option].AddedBy == e.me.ID {
			ids = append(ids, id)
		}
	}
	return ids
}

// ownedBy overwrites whatever the caller said of who added an option.
func ownedBy(candidates []spec.Candidate, participantID string) []spec.Candidate {
	candidates = slices.Clone(candidates)
	for i := range candidates {
		candidates[i].AddedBy = participantID
	}
	return candidates
}

func set(ids []string) map[string]bool {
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
	gone := set(ids)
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
	again, now := set(replaced), map[string]string{}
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
		for option := 0; ok && option < len(before.Options); option++ {
			was, cell := before.Options[option], before.Cell(option, column)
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
