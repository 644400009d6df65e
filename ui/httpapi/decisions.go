package httpapi

import (
	"cmp"

	"parley/engine/decide"
	"parley/engine/signoff"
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

func (s *Server) decide(c *call, request *signoff.Call) (any, error) {
	decision, ticket, err := s.engine.Approvals.Decide(c.ctx, c.actor, request, decide.Run{})
	if err != nil {
		return nil, err
	}
	return signoff.Report{Report: decision.Report(), Approval: ticket}, nil
}

func (s *Server) getApprovals(c *call) (any, error) {
	return s.asApprover(c, func(decisionID, code string) (*signoff.Standing, error) {
		return s.engine.Approvals.Get(c.ctx, decisionID, code)
	})
}

func (s *Server) signOff(c *call, answer *signoff.Answer) (any, error) {
	return s.asApprover(c, func(decisionID, code string) (*signoff.Standing, error) {
		return s.engine.Approvals.Answer(c.ctx, decisionID, c.request.PathValue("approval_id"), code, *answer)
	})
}

func (s *Server) asApprover(c *call, act func(decisionID, code string) (*signoff.Standing, error)) (standing any, err error) {
	decisionID := c.request.PathValue("decision_id")
	err = s.tryCode(c, decisionID, func() error {
		standing, err = act(decisionID, cmp.Or(c.request.Header.Get("X-Approval-Code"), c.request.URL.Query().Get("code")))
		return err
	})
	return standing, err
}

func (s *Server) compile(c *call, request *decide.Request) (any, error) {
	return s.engine.Decisions.Compile(c.ctx, c.actor, request)
}

// solve takes every field that compile and revise return, so that either's reply can be sent on whole.
func (s *Server) solve(c *call, body *decide.Revised) (any, error) {
	p, err := s.engine.Decisions.Problem(c.ctx, c.actor, decide.Reference{ContentHash: body.ContentHash, Problem: body.Problem})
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
