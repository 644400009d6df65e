package signoff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"parley/engine/env"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/solve"
	"parley/engine/webhook"
	"parley/engine/wire"
)

// Status is how a request, or all of a decision's, stands.
type Status string

// A request is one of the first four. A decision is Pending, SignedOff or NotNeeded.
const (
	Pending    Status = "pending"
	Approved   Status = "approved"
	Rejected   Status = "rejected"
	Superseded Status = "superseded"
	SignedOff  Status = "signed_off"
	NotNeeded  Status = "not_needed"
)

// Book is every request of one decision, oldest first. It is plain data.
type Book []entry

// entry is a request as it is stored, with nothing hidden.
type entry struct {
	Request
	Option problem.Option `json:"option"`
	// Terms holds the option's known facts when it was put to the approver, which are what the answer is about.
	Terms    map[string]string `json:"terms"`
	Findings []finding         `json:"findings,omitempty"`
	// Current is true while the request is about the result as it stands.
	Current bool `json:"current,omitempty"`
}

func termsOf(table *problem.Table, option int) map[string]string {
	terms := map[string]string{}
	for column, attribute := range table.Attributes {
		if cell := table.Cell(option, column); cell.State == problem.Known && attribute.ID != problem.OptionAttribute {
			terms[attribute.ID] = problem.Key(cell.Value)
		}
	}
	return terms
}

// Standing returns the problem without the options that were rejected. One comes back only if a fact that its approver
// saw has changed, which makes it another offer.
func (b Book) Standing(p *problem.Problem) *problem.Problem {
	refused := map[string][]entry{}
	for _, e := range b {
		if e.Status == Rejected {
			refused[e.CandidateID] = append(refused[e.CandidateID], e)
		}
	}
	if len(refused) == 0 {
		return p
	}
	standing := *p
	standing.Table = p.Table.Filter(func(option int) bool {
		id := p.Table.Options[option].ID
		return id == p.Decision.OutsideOptionID || !slices.ContainsFunc(refused[id], func(e entry) bool {
			now := termsOf(p.Table, option)
			maps.DeleteFunc(now, func(id, _ string) bool { _, seen := e.Terms[id]; return !seen })
			return maps.Equal(now, e.Terms)
		})
	})
	return &standing
}

// Outgoing lists the options that a result would send out: the pick, or with none, each one that is left.
func Outgoing(result *solve.Result) []int {
	if result.Selection.Selected != solve.None {
		return []int{result.Selection.Selected}
	}
	return result.Selection.Remaining
}

// Review makes the book follow a new result, and reports whether it raised a request. An answer stands for as long as
// it is about the same offer for the same reason; a pending request that no longer is, is superseded.
func (b *Book) Review(rules Rules, p *problem.Problem, outgoing []int, env env.Env) (raised bool) {
	type subject struct{ ruleID, optionID string }
	earlier := map[subject][]int{}
	for i := range *b {
		e := &(*b)[i]
		e.Current = false
		if e.Status == Pending || e.Status == Approved {
			about := subject{e.RuleID, e.CandidateID}
			earlier[about] = append(earlier[about], i)
		}
	}
	for _, rule := range rules {
		for _, option := range outgoing {
			wanted, matches := rule.request(p, option)
			if !matches {
				continue
			}
			known := earlier[subject{rule.ID, wanted.CandidateID}]
			same := func(i int) bool { return (*b)[i].Reason == wanted.Reason && maps.Equal((*b)[i].Terms, wanted.Terms) }
			if at := slices.IndexFunc(known, same); at >= 0 {
				(*b)[known[at]].Current = true
				continue
			}
			wanted.ID, wanted.AskedAt = env.ID("apr_"), env.Now().UTC()
			*b, raised = append(*b, wanted), true
		}
	}
	b.supersede(func(e entry) bool { return !e.Current })
	return raised
}

func (r Rule) request(p *problem.Problem, option int) (entry, bool) {
	o := p.Table.Options[option]
	e := entry{Option: problem.Option{ID: o.ID, Label: o.Label, AddedBy: o.AddedBy}, Current: true}
	if r.When != Always {
		if e.Findings = r.near(p, option); len(e.Findings) == 0 {
			return entry{}, false
		}
	}
	e.Terms = termsOf(p.Table, option)
	e.Request = Request{
		RuleID: r.ID, Label: r.Label, Approver: r.Approver, PartyID: r.PartyID, CandidateID: o.ID, Status: Pending,
		Reason: reason(o.Name(), e.Findings, "every result needs sign-off"),
	}
	return e, true
}

func reason(name string, findings []finding, otherwise string) string {
	words := make([]string, len(findings))
	for i, found := range findings {
		words[i] = found.Words
	}
	return name + ": " + cmp.Or(strings.Join(words, "; "), otherwise) + "."
}

// Supersede withdraws every pending request.
func (b Book) Supersede() { b.supersede(func(entry) bool { return true }) }

func (b Book) supersede(stale func(entry) bool) {
	for i, e := range b {
		if e.Status == Pending && stale(e) {
			b[i].Status, b[i].Current = Superseded, false
		}
	}
}

// Status is how the result as it stands is with its approvers.
func (b Book) Status() Status {
	status := NotNeeded
	for _, e := range b {
		if e.Status == Pending {
			return Pending
		}
		if e.Current && e.Status == Approved {
			status = SignedOff
		}
	}
	return status
}

// Verdict is an approver's word.
type Verdict string

// The verdicts.
const (
	Approve Verdict = "approve"
	Reject  Verdict = "reject"
)

// Answer is an approver's reply to one request.
type Answer struct {
	Decision Verdict `json:"decision"`
	Note     string  `json:"note,omitempty"`
}

// Event is what the record and a webhook call the answer.
func (a Answer) Event() webhook.Event {
	if a.Decision == Reject {
		return webhook.Rejected
	}
	return webhook.Approved
}

const longestNote = 2000

// Answer records the reply of an approver. After a reject, the problem is to be solved and reviewed again.
func (b Book) Answer(approvalID, approver string, answer Answer, now time.Time) error {
	at := slices.IndexFunc(b, func(e entry) bool { return e.ID == approvalID })
	switch {
	case at < 0:
		return fault.New(fault.NotFound, "no request for sign-off has the id %q", problem.Excerpt(approvalID))
	case b[at].Approver != approver:
		return fault.New(fault.Forbidden, "that request is for another approver to answer")
	case len(answer.Note) > longestNote:
		return fault.At(fault.Invalidf("a note may have at most %d bytes", longestNote), "note")
	}
	if err := wire.Required(answer.Decision, Approve, Reject); err != nil {
		return fault.At(err, "decision")
	}
	e := &b[at]
	if e.Status == Superseded {
		return fault.New(fault.Conflict, "that request was superseded when the result changed; look again for the one that stands")
	}
	if e.Status != Pending {
		return fault.New(fault.Conflict, "that request is already %s", e.Status)
	}
	e.Status, e.Note, e.AnsweredAt = Approved, secret.Redact(answer.Note), now.UTC()
	if answer.Decision == Reject {
		e.Status = Rejected
	}
	return nil
}
