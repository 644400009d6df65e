package render

import (
	"slices"

	"parley/engine/phrase"
	"parley/engine/session"
	"parley/engine/signoff"
	"parley/repl"
)

func signOff(shown repl.SignOffShown) Doc {
	var doc Doc
	standing := slices.DeleteFunc(slices.Clone(shown.Requests), func(r signoff.Request) bool { return r.Status == signoff.Superseded })
	if len(standing) == 0 {
		doc.Para(Text("No request for sign-off concerns you. " + shown.Overview.Standing))
	}
	doc.Append(requests(shown.Overview, standing))
	for _, request := range standing {
		if request.Status == signoff.Pending && request.Approver == shown.Overview.You.ID {
			doc.Try("/signoff approve "+repl.ShortID(request.ID), "/signoff reject "+repl.ShortID(request.ID))
			break
		}
	}
	return doc
}

func requests(overview session.Overview, all []signoff.Request) Doc {
	const most = 40
	var doc Doc
	for _, request := range all[max(len(all)-most, 0):] {
		doc.Line(Text(requestStanding(overview, request)), Quiet(" · "+repl.ShortID(request.ID)))
		if request.Reason != "" {
			doc.Line(Text("  " + request.Reason))
		}
		if request.Note != "" {
			doc.Line(Text("  “" + request.Note + "”"))
		}
	}
	if rest := len(all) - most; rest > 0 {
		doc.Line(Quiet("  and " + phrase.Number(rest) + " before those"))
	}
	return doc
}

// requestStanding says who a request is with: "✓ Approved by Dee, for Bo".
func requestStanding(overview session.Overview, request signoff.Request) string {
	who := nameOf(overview, request.Approver)
	if side := nameOf(overview, request.PartyID); side != who {
		who += ", for " + side
	}
	switch request.Status {
	case signoff.Pending:
		return "? Waiting for " + who
	case signoff.Approved:
		return "✓ Approved by " + who
	case signoff.Rejected:
		return "✗ Rejected by " + who
	default:
		return "– No longer asked of " + who
	}
}

// signOffReport is how sign-off stands, as far as the viewer is told, or nothing if there was no need of it.
func signOffReport(view *session.View) Doc {
	var doc Doc
	if view.Approval == nil || view.Approval.Status == signoff.NotNeeded {
		return doc
	}
	doc.Heading("Sign-off")
	if view.Approval.Status == signoff.SignedOff {
		doc.Para(Text("Every approver who was asked has approved this result."))
	} else {
		doc.Para(Text(view.Approval.Note))
	}
	doc.Append(requests(view.Overview, view.Approval.Requests))
	return doc
}
