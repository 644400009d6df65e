package httpapi

import (
	"parley/engine/decide"
	"parley/engine/solve"
	"parley/engine/spec"
)

type health struct {
	Status           string `json:"status"`
	Version          string `json:"version"`
	SchemaVersion    string `json:"schema_version"`
	SemanticsVersion string `json:"semantics_version"`
	Auth             string `json:"auth"`
}

func (s *Server) health(*call) (any, error) {
	return health{
		Status: "ok", Version: s.config.Version, SchemaVersion: decide.SchemaVersion, SemanticsVersion: solve.SemanticsVersion,
		Auth: s.config.Auth(),
	}, nil
}

func (s *Server) decide(c *call, request *decide.Request) (any, error) {
	decision, err := s.engine.Decisions.Decide(c.ctx, c.actor, request, decide.Run{})
	if err != nil {
		return nil, err
	}
	return decision.Report(), nil
}

func (s *Server) compile(c *call, request *decide.Request) (any, error) {
	return s.engine.Decisions.Compile(c.ctx, c.actor, request)
}

// compiledBody names a problem. It has all the fields that compile and revise return, so that a reply can be sent on whole.
type compiledBody struct{ decide.Revised }

func (b *compiledBody) reference() decide.Reference {
	return decide.Reference{ContentHash: b.ContentHash, Problem: b.Problem}
}

func (s *Server) solve(c *call, body *compiledBody) (any, error) {
	p, err := s.engine.Decisions.Problem(c.ctx, c.actor, body.reference())
	if err != nil {
		return nil, err
	}
	decision, err := s.engine.Decisions.Solve(c.ctx, c.actor, p, decide.Run{})
	if err != nil {
		return nil, err
	}
	return decision.ResultReport(), nil
}

func (s *Server) revise(c *call, request *decide.ReviseRequest) (any, error) {
	return s.engine.Decisions.Revise(c.ctx, c.actor, *request)
}

func (s *Server) getProblem(c *call) (any, error) {
	p, err := s.engine.Decisions.Problem(c.ctx, c.actor, decide.Reference{ContentHash: c.request.PathValue("content_hash")})
	return spec.Problem{Problem: p}, err
}
