package httpapi

import (
	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/session"
	"parley/engine/signoff"
	"parley/ui/render"
)

// byCode admits a participant. The engine checks the code again with each call; this check spares reading the body of
// a stranger, and tells a wrong code from one that is not permitted something.
func (s *Server) byCode(c *call) error {
	c.pass.SessionID = c.request.PathValue("id")
	if err := c.takeCode("X-Session-Code"); err != nil {
		return err
	}
	// A participant needs no key, so a bad one is as good as none. Without one they are a remote user with no allowance.
	if err := s.byKey(c); fault.Is(err, fault.Unauthenticated) {
		c.actor = access.Actor{Remote: true}
	} else if err != nil {
		return err
	}
	c.pass.Actor = c.actor
	return s.tryCode(c, c.pass.SessionID, func() error {
		_, err := s.engine.Sessions.Status(c.ctx, c.pass)
		return err
	})
}

// bySessionID admits anyone who knows the session, but not with a wrong code.
func (s *Server) bySessionID(c *call) error {
	if err := s.byCode(c); c.pass.Code != "" {
		return err
	}
	return nil
}

func (s *Server) createSession(c *call, request *session.Request) (created any, err error) {
	err = s.tryCode(c, request.PriorSessionID, func() error {
		created, err = s.engine.Sessions.Create(c.ctx, c.actor, request)
		return err
	})
	return created, err
}

func (s *Server) sessionStatus(c *call) (any, error) { return s.engine.Sessions.Status(c.ctx, c.pass) }

func (s *Server) join(c *call) (any, error) { return s.engine.Sessions.Join(c.ctx, c.pass) }

func (s *Server) decline(c *call, declining *session.Declining) (any, error) {
	return s.engine.Sessions.Decline(c.ctx, c.pass, *declining)
}

func (s *Server) submit(c *call, side *session.Submission) (any, error) {
	return s.engine.Sessions.Submit(c.ctx, c.pass, c.request.PathValue("party_id"), *side)
}

func (s *Server) addCandidates(c *call, candidates *session.Candidates) (any, error) {
	return s.engine.Sessions.AddCandidates(c.ctx, c.pass, *candidates)
}

func (s *Server) addSearchResults(c *call, results *session.SearchResults) (any, error) {
	return s.engine.Sessions.AddSearchResults(c.ctx, c.pass, *results)
}

func (s *Server) decideSession(c *call) (any, error) {
	return reported(s.engine.Sessions.Decide(c.ctx, c.pass))
}

func (s *Server) result(c *call) (any, error) { return reported(s.engine.Sessions.View(c.ctx, c.pass)) }

func (s *Server) signOffSession(c *call, answer *signoff.Answer) (any, error) {
	return reported(s.engine.Sessions.Answer(c.ctx, c.pass, c.request.PathValue("approval_id"), *answer))
}

func reported(view *session.View, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return view.Report(), nil
}

func (s *Server) sessionRecord(c *call) (any, error) { return s.engine.Sessions.Record(c.ctx, c.pass) }

func (s *Server) nextSession(c *call, round *session.Round) (any, error) {
	return s.engine.Sessions.Next(c.ctx, c.pass, *round)
}

func (s *Server) sessionDocs(c *call) (any, error) {
	docs, err := s.engine.Sessions.Docs(c.ctx, c.pass)
	return markdown(render.SessionMarkdown(docs)), err
}
