// Package decide takes a request to a decision: compile, solve, explain. The steps of compiling can be called one by
// one (CompileTable, CompileSide, Assemble), so that a session reads an unchanged side only once.
package decide

import (
	"context"
	"slices"

	"parley/engine/access"
	"parley/engine/env"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/solve"
)

// SchemaVersion changes whenever the JSON of a request or of a compiled problem changes its meaning.
const SchemaVersion = "1"

// cacheBytes bounds the key columns that are kept between decisions.
const cacheBytes = 128 << 20

// cheapToStore is the most cells that Decide stores unasked; past it, storing would take longer than deciding.
const cheapToStore = 25_000

// Service is the use cases of deciding. It is safe for concurrent use.
type Service struct {
	store    Store
	reader   Reader
	searcher Searcher
	env      env.Env
	cache    *solve.Cache
}

// New returns the service. Without a searcher, the source WebSearch is unavailable.
func New(store Store, reader Reader, searcher Searcher, env env.Env) *Service {
	return &Service{store: store, reader: reader, searcher: searcher, env: env, cache: solve.NewCache(cacheBytes)}
}

// Run says how to go about a decision. It changes no verdict.
type Run struct {
	// Store keeps the problem however large it is.
	Store bool
	// Progress is told how many of the options that have to be compared are settled.
	Progress func(done, total int)
}

// Decision is a solved problem.
type Decision struct {
	Compiled *Compiled
	Result   *solve.Result
	sight    access.Sight
}

// Report is the JSON of a Decision.
type Report struct {
	Compile     *Compiled           `json:"compile"`
	Result      *solve.Report       `json:"result"`
	Explanation explain.Explanation `json:"explanation"`
}

// Compile compiles a request and stores the problem.
func (s *Service) Compile(ctx context.Context, actor access.Actor, request *Request) (*Compiled, error) {
	compiled, err := s.compile(ctx, actor, request)
	if err != nil {
		return nil, err
	}
	return compiled, s.save(ctx, actor, compiled)
}

// Decide compiles and solves a request. A small problem is stored, so that it can be revised by its hash.
func (s *Service) Decide(ctx context.Context, actor access.Actor, request *Request, run Run) (*Decision, error) {
	compiled, err := s.compile(ctx, actor, request)
	if err != nil {
		return nil, err
	}
	if table := compiled.Problem.Table; run.Store || len(table.Options)*max(len(table.Attributes), 1) <= cheapToStore {
		if err := s.save(ctx, actor, compiled); err != nil {
			return nil, err
		}
	}
	return s.solve(ctx, actor, compiled, request.sight(), run)
}

// Solve solves a compiled problem, for a caller who holds every side. It stores nothing.
func (s *Service) Solve(ctx context.Context, actor access.Actor, p *problem.Problem, run Run) (*Decision, error) {
	return s.solve(ctx, actor, s.describe(p, nil, s.env.Now()), access.Everything(), run)
}

func (s *Service) solve(ctx context.Context, actor access.Actor, compiled *Compiled, sight access.Sight, run Run) (*Decision, error) {
	// The counters show a hit in the cache, which must not tell one caller what another has asked.
	hashes := solve.Hashes{Domain: compiled.hashes.Domain + actor.KeyID + "/" + actor.UserID, Parties: compiled.hashes.Parties}
	result, err := solve.Solve(ctx, compiled.Problem.Problem, solve.Options{
		Cache: s.cache, Hashes: hashes, Now: s.env.Now, Progress: run.Progress,
	})
	if err != nil {
		return nil, err
	}
	return &Decision{Compiled: compiled, Result: result, sight: sight}, nil
}

// ResultReport is the JSON of the result alone.
func (d *Decision) ResultReport() *solve.Report {
	report := d.Result.Report()
	report.ContentHash = d.Compiled.ContentHash
	return report
}

// Report is the JSON of the whole decision. Only its explanation is redacted, since the caller sent every side.
func (d *Decision) Report() Report {
	return Report{Compile: d.Compiled, Result: d.ResultReport(), Explanation: d.View().Explanation()}
}

// View is the result as the request's viewer may see it.
func (d *Decision) View() *explain.View { return explain.New(d.Result, d.sight) }

// Notes returns the diagnostics, but for those about a side that is not the viewer's.
func (d *Decision) Notes() []problem.Diagnostic {
	return slices.DeleteFunc(slices.Clone(d.Compiled.Diagnostics), func(note problem.Diagnostic) bool {
		return note.PartyID != "" && !d.sight.Owns(note.PartyID)
	})
}
