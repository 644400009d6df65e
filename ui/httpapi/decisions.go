package httpapi

import (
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

// byApprovalCode only takes the code. The handlers check it, since the engine solves the decision as it does so.
func byApprovalCode(c *call) error { return c.takeCode("X-Approval-Code") }

func (s *Server) getApprovals(c *call) (standing any, err error) {
	decisionID := c.request.PathValue("decision_id")
	err = s.tryCode(c, decisionID, func() error {
		standing, err = s.engine.Approvals.Get(c.ctx, decisionID, c.pass.Code)
		return err
	})
	return standing, err
}

func (s *Server) signOff(c *call, answer *signoff.Answer) (standing any, err error) {
	decisionID := c.request.PathValue("decision_id")
	err = s.tryCode(c, decisionID, func() error {
		standing, err = s.engine.Approvals.Answer(c.ctx, decisionID, c.request.PathValue("approval_id"), c.pass.Code, *answer)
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
