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
