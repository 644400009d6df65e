package decide

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
)

// Compiled is a problem with the account of how it was made.
type Compiled struct {
	ContentHash string       `json:"content_hash"`
	Version     int          `json:"version"`
	Problem     spec.Problem `json:"problem"`
	Account
	// Options is set only when the request had an options block.
	Options *OptionsReport `json:"options,omitempty"`

	hashes problem.Hashes
}

// Account says what compiling noticed and what it cost.
type Account struct {
	// Stored reports whether the problem can be fetched and revised by its hash.
	Stored      bool                 `json:"stored"`
	Diagnostics []problem.Diagnostic `json:"diagnostics"`
	Usage       billing.Usage        `json:"usage"`
	// Provenance gives the evidence ids of each rule.
	Provenance   map[string][]string `json:"provenance"`
	TimingMS     float64             `json:"timing_ms"`
	ReadCoverage ReadCoverage        `json:"read_coverage"`
	Billable     Billable            `json:"billable"`
}

// Billable is what a compilation cost; solving is free.
type Billable struct {
	Reading billing.Dollars `json:"reading_usd"`
	Search  billing.Dollars `json:"search_usd"`
	Total   billing.Dollars `json:"total_usd"`
}

// OptionsReport says where the options came from.
type OptionsReport struct {
	Sources        []Source        `json:"sources"`
	Dedupe         Dedupe          `json:"dedupe"`
	Supplied       int             `json:"supplied"`
	Merged         []Moved         `json:"merged"`
	Renamed        []Moved         `json:"renamed"`
	Corpus         Found           `json:"corpus,omitzero"`
	Search         Found           `json:"search,omitzero"`
	SearchRequests []SearchRequest `json:"search_requests"`
}

// sidesAtOnce bounds the sides that are being read at one time.
const sidesAtOnce = 4

func (s *Service) compile(ctx context.Context, actor access.Actor, request *Request) (*Compiled, error) {
	started := s.env.Now()
	if err := request.check(); err != nil {
		return nil, err
	}
	pool, report, err := s.gather(ctx, actor, request)
	if err != nil {
		return nil, err
	}
	parts := Parts{Context: request.Context, Kind: request.Kind, Pool: pool, Coverage: request.Coverage}
	reading := report.Corpus.Usage
	if err := s.declare(ctx, actor, request, &parts, &reading); err != nil {
		return nil, err
	}
	if parts.Sides, err = s.compileSides(ctx, actor, request, pool); err != nil {
		return nil, err
	}
	p, err := Assemble(parts)
	if err != nil {
		return nil, err
	}
	p.MemoryGate = string(request.MemoryGate)
	compiled := s.describe(p, parts.Sides, started)
	compiled.charge(reading, report.Search.Usage)
	if request.Options != nil {
		compiled.Options = report
	}
	return compiled, nil
}

// gather makes the pool from every source that is on.
func (s *Service) gather(ctx context.Context, actor access.Actor, request *Request) (*Pool, *OptionsReport, error) {
	options := request.options()
	pool := &Pool{Table: cmp.Or(request.Typed.Table, problem.NewTable()), Diagnostics: request.Typed.Warnings, Dedupe: options.Dedupe}
	supplied, err := pool.start(request.Attributes, request.Candidates)
	if err != nil {
		return nil, nil, err
	}
	report := &OptionsReport{
		Sources: options.Sources, Dedupe: cmp.Or(options.Dedupe, ByIdentity), Supplied: len(pool.Table.Options),
		SearchRequests: []SearchRequest{},
	}
	if len(report.Sources) == 0 {
		report.Sources = []Source{Supplied}
	}
	for i := 0; options.Has(Corpus) && i < len(request.Parties); i++ {
		found, err := s.ReadOptions(ctx, actor, request.side(i, pool))
		if err != nil {
			return nil, nil, invalidAt(err, "parties", i)
		}
		report.Corpus.include(found.Added)
		report.Corpus.Usage = report.Corpus.Usage.Plus(found.Usage)
	}
	if options.Has(WebSearch) || options.Has(HarnessSearch) {
		search, err := options.SearchFor(request.Context, pool.Table)
		if err == nil && options.Has(WebSearch) {
			report.Search, err = s.SearchWeb(ctx, actor, pool, search)
		}
		if err != nil {
			return nil, nil, err
		}
		if options.Has(HarnessSearch) {
			report.SearchRequests = append(report.SearchRequests, search.Request("candidates, in the next call to /v1/decide"))
		}
	}
	supplied.include(report.Corpus.Added)
	supplied.include(report.Search.Added)
	report.Merged, report.Renamed = supplied.Merged, supplied.Renamed
	return pool, report, nil
}

func (r *Request) side(index int, pool *Pool) SideRequest {
	return SideRequest{Context: r.Context, Pool: pool, Party: r.Parties[index], MemoryGate: r.MemoryGate}
}

// declare sets the outcome rules and the decision of the parts, from data and from words, whose cost it adds to spent.
func (s *Service) declare(ctx context.Context, actor access.Actor, request *Request, parts *Parts, spent *billing.Usage) error {
	table := parts.Pool.Table
	steps := slices.Concat(request.Decision.SelectionPolicy.Steps, request.SelectionRules)
	for i, step := range request.SelectionRules {
		if _, err := RuleSchema(table).Step(step); err != nil {
			return fault.At(err, "selection_rules", i)
		}
	}
	var parties []problem.Party
	for _, party := range request.Parties {
		parties = append(parties, problem.Party{ID: party.ID, Label: party.Label})
	}
	for _, words := range request.Typed.Picks {
		read, err := ReadSteps(words, table, parties)
		if err != nil {
			return err
		}
		steps = append(steps, read...)
	}
	parts.Decision, parts.OutcomeRules = request.Decision, request.OutcomeRules
	parts.Decision.SelectionPolicy.Steps = steps
	for _, words := range request.Typed.Rules {
		read, usage, err := s.ReadOutcomeRules(ctx, actor, words, request.Context, table)
		if err != nil {
			return err
		}
		parts.OutcomeRules, *spent = slices.Concat(parts.OutcomeRules, read), spent.Plus(usage)
	}
	return nil
}

// compileSides reports the fault of the first side that has one, whichever was read first.
func (s *Service) compileSides(ctx context.Context, actor access.Actor, request *Request, pool *Pool) ([]Side, error) {
	sides, faults := make([]Side, len(request.Parties)), make([]error, len(request.Parties))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(sidesAtOnce)
	for i := range sides {
		group.Go(func() (err error) {
			if sides[i], err = s.CompileSide(ctx, actor, request.side(i, pool)); fault.Is(err, fault.Invalid) {
				faults[i], err = fault.At(err, "parties", i), nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return sides, cmp.Or(faults...)
}

// describe gives a problem its hashes, and the account of the sides that were read for it.
func (s *Service) describe(p *problem.Problem, read []Side, started time.Time) *Compiled {
	hashes := p.Hashes()
	compiled := &Compiled{ContentHash: hashes.Content, Version: p.Version, Problem: spec.Problem{Problem: p}, hashes: hashes}
	compiled.Diagnostics = append([]problem.Diagnostic{}, p.Diagnostics...)
	compiled.Provenance, compiled.ReadCoverage.Files = map[string][]string{}, []FileCoverage{}
	for _, party := range p.Parties {
		for _, rule := range party.Rules {
			compiled.Provenance[rule.ID] = append([]string{}, rule.EvidenceIDs...)
		}
	}
	for _, side := range read {
		compiled.charge(side.Usage, billing.Usage{})
		for _, file := range side.Coverage {
			compiled.ReadCoverage.add(file)
		}
	}
	compiled.TimingMS = float64(s.env.Now().Sub(started).Microseconds()) / 1000
	return compiled
}

func (a *Account) charge(reading, search billing.Usage) {
	a.Usage = a.Usage.Plus(reading).Plus(search)
	a.Billable = Billable{
		Reading: a.Billable.Reading.Plus(reading.Dollars), Search: a.Billable.Search.Plus(search.Dollars), Total: a.Usage.Dollars,
	}
}
