package signoff

import (
	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/solve"
)

// Standing is a decision as an approver may see it: with the limits of the sides that they answer for, and no others.
type Standing struct {
	DecisionID      string              `json:"decision_id"`
	Status          Status              `json:"status"`
	You             string              `json:"you"`
	Approvals       []Request           `json:"approvals"`
	RejectedOptions []string            `json:"rejected_options"`
	Result          Result              `json:"result"`
	Explanation     explain.Explanation `json:"explanation"`
	// View is what Result and Explanation were made from.
	View *explain.View `json:"-"`
}

// Result has the pick both where a participant's result has it and where a decision's does.
type Result struct {
	explain.Outcome
	Selection solve.SelectionReport `json:"selection"`
}

func (o *opened) standing(result *solve.Result) *Standing {
	watched := []string{} // nil would be every side
	for _, rule := range o.Rules {
		if rule.Approver == o.approver {
			watched = append(watched, rule.PartyID)
		}
	}
	viewer := access.Viewer{ParticipantID: o.approver, Role: access.Approver}
	sight := watching(o.Visibility.For(viewer, nil), watched).Asked(o.Book.PutTo(o.approver))
	view, requests := explain.New(result, sight), o.Book.Requests(sight)
	outcome := view.Outcome()
	return &Standing{
		DecisionID: o.stored.ID, Status: o.Book.Status(), You: o.approver, Approvals: requests, RejectedOptions: rejectedOptions(requests),
		Explanation: view.Explanation(), View: view,
		Result: Result{Outcome: *outcome, Selection: solve.SelectionReport{
			Label: solve.Procedural, SelectedCandidateID: outcome.SelectedCandidateID, Tie: outcome.Tie, Remaining: outcome.Remaining,
			Steps: []solve.StepReport{},
		}},
	}
}
