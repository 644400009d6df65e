package decide

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/quote"
	"parley/engine/spec"
)

// Searcher finds options on the web. It checks the actor's cap and the search's own before it spends anything.
type Searcher interface {
	Search(ctx context.Context, actor access.Actor, search Search) (corpus.Result, billing.Usage, error)
}

// Search is what to look for. It is made from the context and the attributes alone, never from a side's words.
type Search struct {
	Query      string `json:"query"`
	MaxResults int    `json:"max_results"`
	// Extract lists the facts to find for each option.
	Extract []problem.Attribute `json:"extract"`
	CostCap *billing.Dollars    `json:"-"`
}

// SearchRequest asks the calling agent to search with its own tools.
type SearchRequest struct {
	ID string `json:"search_request_id"`
	Search
	// ReturnAs shows the shape of one result.
	ReturnAs spec.Candidate `json:"return_as"`
	PostTo   string         `json:"post_to"`
}

// Found is what one source added to a pool, and what that took.
type Found struct {
	Added
	Usage billing.Usage `json:"usage"`
}

func (a *Added) include(more Added) {
	a.IDs, a.Merged, a.Renamed = append(a.IDs, more.IDs...), append(a.Merged, more.Merged...), append(a.Renamed, more.Renamed...)
}

// SearchFor returns the search that the settings ask for.
func (o Options) SearchFor(context string, table *problem.Table) (Search, error) {
	query := cmp.Or(o.Search.QueryHint, context)
	if query == "" {
		return Search{}, fault.At(fault.Invalidf("a search needs a query_hint, or a context to search for"), "options", "search", "query_hint")
	}
	return Search{
		Query: query, MaxResults: cmp.Or(o.Search.MaxResults, usualResults),
		Extract: append([]problem.Attribute{}, table.Attributes...), CostCap: o.Search.CostCap,
	}, nil
}

// Request hands the search to the calling agent, who is to send what it finds to postTo.
func (s Search) Request(postTo string) SearchRequest {
	shape := spec.Candidate{Facts: spec.Facts("{}"), Option: problem.Option{
		ID: "<an id>", Label: "<its name>", Origin: problem.Discovered, SourceRefs: []string{"<the URL of the page>"},
	}}
	for _, a := range s.Extract {
		shape.Facts = shape.Facts.With(a.ID, spec.Literal(`{"value":"<`+a.Type+`>","quote":"<the page's own words>"}`))
	}
	return SearchRequest{ID: "search_1", Search: s, ReturnAs: shape, PostTo: postTo}
}

// SearchWeb adds what the searcher finds to the pool. An option that has no source is not kept.
func (s *Service) SearchWeb(ctx context.Context, actor access.Actor, pool *Pool, search Search) (Found, error) {
	if s.searcher == nil {
		return Found{}, fault.New(fault.Unavailable, "%s needs a model that can search the web, and none is set up; "+
			"supply the options, or use %s", WebSearch, HarnessSearch)
	}
	result, usage, err := s.searcher.Search(ctx, actor, search)
	if err != nil {
		return Found{}, err
	}
	if table := result.Table; table != nil {
		result.Table = table.Filter(func(option int) bool { return len(table.Options[option].SourceRefs) > 0 })
	}
	added, err := pool.addFound(result, "")
	return Found{Added: added, Usage: usage}, err
}

// ReadOptions adds the options that a party's documents list to the pool, as that party's own.
func (s *Service) ReadOptions(ctx context.Context, actor access.Actor, request SideRequest) (Found, error) {
	var found Found
	pool, party := request.Pool, Identified(request.Party)
	for i, item := range party.Evidence {
		evidence := record(party.ID, item)
		if !listsOptions(evidence) {
			continue
		}
		result, usage, err := s.reader.ReadCorpus(ctx, actor, Document{
			Text: evidence.Text, Context: request.Context,
			Settings: corpus.Settings{NewColumns: pool.Open, EvidenceID: evidence.ID, Zone: party.Timezone, Known: pool.Table},
		})
		if err != nil {
			return Found{}, invalidAt(err, "evidence", i, "text")
		}
		for i := range result.Diagnostics {
			result.Diagnostics[i].PartyID, result.Diagnostics[i].EvidenceID = party.ID, evidence.ID
		}
		added, err := pool.addFound(result, party.ID, evidence.ID)
		if err != nil {
			return Found{}, err
		}
		found.include(added)
		found.Usage = found.Usage.Plus(usage)
	}
	return found, nil
}

func (p *Pool) addFound(result corpus.Result, addedBy string, sources ...string) (Added, error) {
	for _, diagnostic := range result.Diagnostics {
		// Bases are compared again over the options of every source.
		if diagnostic.Code != quote.BasisMixed {
			p.Diagnostics = append(slices.Clip(p.Diagnostics), diagnostic)
		}
	}
	if result.Table == nil {
		return Added{}, nil
	}
	// A reader may keep what it returned, so the options are changed in a copy.
	table := *result.Table
	table.Options = slices.Clone(table.Options)
	for i := range table.Options {
		option := &table.Options[i]
		option.Origin, option.AddedBy = problem.Discovered, addedBy
		for _, source := range sources {
			if !slices.Contains(option.SourceRefs, source) {
				option.SourceRefs = append(slices.Clip(option.SourceRefs), source)
			}
		}
	}
	return p.AddTable(&table)
}
