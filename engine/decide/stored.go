package decide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/spec"
	"parley/engine/wire"
)

// Store keeps compiled problems. Each belongs to the user and the key that stored it, and nobody else finds it.
type Store interface {
	SaveProblem(ctx context.Context, actor access.Actor, hash string, version int, encoded []byte) error
	// LoadProblem finds a problem by the start of its hash, or returns nil. A revision can lead back to earlier content,
	// so one hash may have several versions: it prefers the one given, and then the one stored last.
	LoadProblem(ctx context.Context, actor access.Actor, hashPrefix string, version int) ([]byte, error)
}

// ShortHash is the fewest characters of a hash that find a problem.
const ShortHash = 12

// Reference names a problem: by its hash, or whole. If it has both, the problem counts.
type Reference struct {
	ContentHash string       `json:"content_hash,omitempty"`
	Problem     spec.Problem `json:"problem,omitzero"`
}

// ReviseRequest is a revision and the problem that it applies to.
type ReviseRequest struct {
	Reference
	Revision Revision `json:"revision"`
}

// Revised is the next version of a problem.
type Revised struct {
	Compiled
	// Invalidated lists the keys of the base version's comparisons that do not hold for this one.
	Invalidated []string `json:"invalidated"`
}

func (s *Service) save(ctx context.Context, actor access.Actor, compiled *Compiled) error {
	encoded, err := compiled.Problem.MarshalJSON()
	if err != nil {
		return err
	}
	if len(encoded) > wire.MaxBytes {
		return fault.Invalidf("the compiled problem is larger than the %d MiB that can be stored; decide it in one call", wire.MaxBytes>>20)
	}
	err = s.store.SaveProblem(ctx, actor, compiled.ContentHash, compiled.Version, encoded)
	compiled.Stored = err == nil
	return err
}

// Problem returns the problem that a reference names.
func (s *Service) Problem(ctx context.Context, actor access.Actor, reference Reference) (*problem.Problem, error) {
	return s.problem(ctx, actor, reference, 0)
}

func (s *Service) problem(ctx context.Context, actor access.Actor, reference Reference, version int) (*problem.Problem, error) {
	hash := strings.ToLower(reference.ContentHash)
	switch {
	case reference.Problem.Problem != nil:
		return reference.Problem.Problem, nil
	case hash == "":
		return nil, fault.Invalidf("give a compiled problem as \"problem\", or the \"content_hash\" of a stored one")
	case len(hash) >= ShortHash:
		encoded, err := s.store.LoadProblem(ctx, actor, hash, version)
		if err != nil {
			return nil, err
		}
		if encoded != nil {
			var stored spec.Problem
			err := wire.Unmarshal(encoded, &stored)
			return stored.Problem, err
		}
	}
	return nil, fault.New(fault.NotFound, "no problem of yours is stored under %q; compile it first", problem.Excerpt(hash))
}

// Revise makes and stores the next version of a problem.
func (s *Service) Revise(ctx context.Context, actor access.Actor, request ReviseRequest) (*Revised, error) {
	if request.Revision.BaseVersion == 0 {
		return nil, fault.At(fault.Invalidf("give the version of the problem that this revision is meant for"), "revision", "base_version")
	}
	base, next, err := s.revised(ctx, actor, request)
	if err != nil {
		return nil, err
	}
	revised := &Revised{Compiled: *next, Invalidated: []string{}}
	valid := comparisonKeys(next.Problem.Problem, next.hashes)
	for _, key := range comparisonKeys(base, base.Hashes()) {
		if !slices.Contains(valid, key) {
			revised.Invalidated = append(revised.Invalidated, key)
		}
	}
	return revised, s.save(ctx, actor, &revised.Compiled)
}

// WhatIf tries a revision, lists the verdicts that it would change, and stores nothing. It needs no base version.
func (s *Service) WhatIf(ctx context.Context, actor access.Actor, request ReviseRequest) (explain.WhatIf, error) {
	base, next, err := s.revised(ctx, actor, request)
	if err != nil {
		return explain.WhatIf{}, err
	}
	before, err := s.Solve(ctx, actor, base, Run{})
	if err != nil {
		return explain.WhatIf{}, err
	}
	after, err := s.solve(ctx, actor, next, access.Everything(), Run{})
	if err != nil {
		return explain.WhatIf{}, err
	}
	return explain.Compare(before.View(), after.View())
}

func (s *Service) revised(ctx context.Context, actor access.Actor, request ReviseRequest) (*problem.Problem, *Compiled, error) {
	started, version := s.env.Now(), request.Revision.BaseVersion
	base, err := s.problem(ctx, actor, request.Reference, version)
	if err != nil {
		return nil, nil, err
	}
	if version != 0 && version != base.Version {
		return nil, nil, fault.At(fault.New(fault.Conflict, "this revision is meant for version %d, but the problem is at version %d",
			version, base.Version), "revision", "base_version")
	}
	next, read, err := s.Apply(ctx, actor, base, request.Revision.Ops)
	if err != nil {
		return nil, nil, invalidAt(err, "revision", "ops")
	}
	return base, s.describe(next, read, started), nil
}

// comparisonKeys names each party's entry in the solver's cache.
func comparisonKeys(p *problem.Problem, hashes problem.Hashes) []string {
	keys := make([]string, len(p.Parties))
	for i, party := range p.Parties {
		keys[i] = fmt.Sprintf("%s:%.*s:%.*s", party.ID, ShortHash, hashes.Parties[i], ShortHash, hashes.Domain)
	}
	return keys
}
