package decide

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/wire"
)

// Pool is the options of a decision, gathered from any number of sources. &Pool{Table: t} is a pool of a table at hand.
// Adding replaces Table and never changes the old one, and a failure changes nothing.
type Pool struct {
	Table       *problem.Table
	Diagnostics []problem.Diagnostic
	Dedupe      Dedupe
	// Open lets facts name attributes that were not declared; their types are inferred.
	Open bool

	// merged gives the option that each merged one became.
	merged map[string]string
	// declared holds the attributes whose domains the caller gave.
	declared map[string]bool
}

// Added says what became of some options, by id.
type Added struct {
	// IDs lists the options that are new, under the ids that they ended up with.
	IDs     []string `json:"added"`
	Merged  []Moved  `json:"merged"`
	Renamed []Moved  `json:"renamed"`
}

// Moved is an option that is now known by another id.
type Moved struct {
	From string `json:"candidate_id"`
	To   string `json:"into"`
}

// CompileTable makes a pool of the options as a caller wrote them. With no attributes given, all are inferred; so is
// the type of one that has none. The path of a fault starts at "attributes" or "candidates".
func CompileTable(attributes []problem.Attribute, candidates []spec.Candidate, dedupe Dedupe) (*Pool, error) {
	pool := &Pool{Table: problem.NewTable(), Dedupe: dedupe}
	_, err := pool.start(attributes, candidates)
	return pool, err
}

func (p *Pool) start(attributes []problem.Attribute, candidates []spec.Candidate) (Added, error) {
	checked, err := spec.CheckAttributes(attributes)
	if err != nil {
		return Added{}, fault.At(err, "attributes")
	}
	p.Table, p.Open, p.declared = p.Table.Clone(), len(checked) == 0, map[string]bool{}
	for _, a := range checked {
		p.declared[a.ID] = len(a.Domain) > 0
		if _, held := p.Table.Attribute(a.ID); !held {
			p.Table.AddAttribute(a)
		}
	}
	added, err := p.Add(candidates)
	return added, fault.At(err, "candidates")
}

// Resolve returns the id that an option has now.
func (p *Pool) Resolve(id string) string { return cmp.Or(p.merged[id], id) }

// Add adds options as a caller wrote them. The path of a fault starts at the index of the candidate.
func (p *Pool) Add(candidates []spec.Candidate) (Added, error) {
	table, first := p.Table.Clone(), len(p.Table.Options)
	table.Options = slices.Grow(table.Options, len(candidates))
	for i, candidate := range candidates {
		if err := wire.OneOf(candidate.Origin, problem.Supplied, problem.Discovered); err != nil {
			return Added{}, fault.At(err, i, "origin")
		}
		if candidate.ID == "" {
			candidate.ID = cmp.Or(problem.OptionID(candidate.Label), fmt.Sprintf("option_%d", first+i+1))
		}
		table.AddOption(candidate.Option)
	}
	diagnostics, err := p.load(table, first, candidates)
	if err != nil {
		return Added{}, err
	}
	return p.admit(table, first, append(diagnostics, checkQuotes(table, first)...))
}

func (p *Pool) load(table *problem.Table, first int, candidates []spec.Candidate) ([]problem.Diagnostic, error) {
	if p.Open {
		if err := addNamedAttributes(table, candidates); err != nil {
			return nil, err
		}
	}
	loader := spec.NewLoader(table)
	for i, candidate := range candidates {
		if err := loader.Load(first+i, candidate.Facts); err != nil {
			return nil, fault.At(err, i)
		}
	}
	diagnostics, err := inferUntyped(table, first, candidates)
	if err != nil {
		return nil, err
	}
	for i, a := range table.Attributes {
		if p.declared[a.ID] {
			if err := checkDomain(a, table.Columns[i], first); err != nil {
				return nil, err
			}
		}
	}
	return diagnostics, nil
}

// AddTable adds options that were found or read elsewhere. Their columns are matched by id; one that the pool lacks
// is added if the pool is open.
func (p *Pool) AddTable(found *problem.Table) (Added, error) {
	table, first := p.Table.Clone(), len(p.Table.Options)
	table.Options = append(table.Options, found.Options...)
	for from, a := range found.Attributes {
		to, held := table.Attribute(a.ID)
		switch {
		case held && table.Attributes[to].Type == problem.TypeInteger && a.Type == problem.TypeDecimal && p.Open:
			table.Attributes[to].Type = a.Type
		case held && (table.Attributes[to].Type != a.Type || table.Attributes[to].Money() != a.Money()):
			return Added{}, fault.Invalidf("%s is of another type or currency in the options that are being added", a.ID)
		case !held && !p.Open:
			continue
		case !held:
			to = table.AddAttribute(a)
		}
		for option := range found.Options {
			table.Set(first+option, to, found.Cell(option, from))
		}
	}
	return p.admit(table, first, nil)
}

// admit makes a table the pool's own, once its options from first on have been told apart from the others.
func (p *Pool) admit(table *problem.Table, first int, diagnostics []problem.Diagnostic) (Added, error) {
	widenDomains(table, first)
	table, added := p.Dedupe.apply(table, first)
	if len(table.Options) > problem.MaxOptions || len(table.Attributes) > problem.MaxAttributes {
		return Added{}, fault.Invalidf("there may be at most %s options and %d attributes",
			phrase.Number(problem.MaxOptions), problem.MaxAttributes)
	}
	merged := map[string]string{}
	maps.Copy(merged, p.merged)
	for _, moved := range added.Merged {
		merged[moved.From] = moved.To
		diagnostics = append(diagnostics, problem.Diagnostic{
			Code: codeMerged, CandidateID: moved.To, Message: fmt.Sprintf("%s repeats %s, so they are one option", moved.From, moved.To),
		})
	}
	for _, moved := range added.Renamed {
		diagnostics = append(diagnostics, problem.Diagnostic{
			Code: codeRenamed, CandidateID: moved.To, Message: fmt.Sprintf("two options have the id %s, so one is now %s", moved.From, moved.To),
		})
	}
	// An id that an option still has means that option.
	for _, option := range table.Options {
		delete(merged, option.ID)
	}
	p.Table, p.merged, p.Diagnostics = table, merged, slices.Concat(p.Diagnostics, diagnostics)
	return added, nil
}
