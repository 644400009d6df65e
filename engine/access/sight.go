package access

import (
	"slices"

	"parley/engine/problem"
)

// Sight answers what one viewer may see under one permission table. The zero Sight sees nothing.
type Sight struct {
	whole bool
	table Visibility
	// viewers must all be allowed a thing. The first is the one who is addressed as "you".
	viewers    []Viewer
	redactedAs map[string]string
	// pending says why there is no result for the viewer yet, and asked holds the options that they must sign off.
	pending string
	asked   map[string]bool
}

// Everything returns the sight of a caller who holds every side.
func Everything() Sight { return Sight{whole: true} }

// For returns what the viewer may see. redactedAs gives, by party id, how a redacted reason names a side.
func (v Visibility) For(viewer Viewer, redactedAs map[string]string) Sight {
	return Sight{table: v.WithDefaults(), viewers: []Viewer{viewer}, redactedAs: redactedAs}
}

// PreviewedBy narrows the sight to what the caller may see too, so that a preview shows the caller nothing new.
func (s Sight) PreviewedBy(caller Viewer) Sight {
	s.whole, s.asked, s.viewers = false, nil, append(slices.Clone(s.viewers), caller)
	return s
}

// Granted returns the sight with one more grant in its table.
func (s Sight) Granted(grant Grant) Sight {
	s.table.Grants = append(slices.Clip(s.table.Grants), grant)
	return s
}

// Asked opens the options with the given ids to an approver, who can't sign off what they can't see.
func (s Sight) Asked(optionIDs map[string]bool) Sight {
	s.asked = optionIDs
	return s
}

// Until withholds the result for now. The sentence says why, and is shown in place of it.
func (s Sight) Until(sentence string) Sight {
	s.pending = sentence
	return s
}

// Pending returns the sentence of Until, or "".
func (s Sight) Pending() string { return s.pending }

// Viewer returns who is addressed as "you", which is nobody for a caller who holds every side.
func (s Sight) Viewer() Viewer {
	if len(s.viewers) == 0 {
		return Viewer{}
	}
	return s.viewers[0]
}

// Sealed reports whether verdicts that rest on a hidden rule are hidden too.
func (s Sight) Sealed() bool { return s.table.Sealed }

// Anonymous reports whether a redacted reason names the attribute in place of the side.
func (s Sight) Anonymous() bool { return s.table.Redaction == Anonymous }

// RedactedAs returns how a redacted reason names the side, or "" for its usual name.
func (s Sight) RedactedAs(partyID string) string { return s.redactedAs[partyID] }

// Owns reports whether the side is the viewer's own, or they hold every side.
func (s Sight) Owns(partyID string) bool {
	return s.allows(func(viewer Viewer) bool { return viewer.owns(partyID) })
}

// Limits reports whether the viewer may see a side's rule that was read from the given evidence. With no evidence it
// answers for the table alone.
func (s Sight) Limits(partyID string, from ...problem.Evidence) bool {
	return s.opens(partyID, from, func(viewer Viewer) bool {
		return s.table.Limits == All || s.granted(viewer, SeeLimits, partyID)
	})
}

// Reasons is Limits for naming the rule in a reason, which whoever may see the rule is always allowed.
func (s Sight) Reasons(partyID string, from ...problem.Evidence) bool {
	return s.opens(partyID, from, func(viewer Viewer) bool {
		return s.table.Limits == All || s.table.Reasons == FullReasons ||
			s.granted(viewer, SeeLimits, partyID) || s.granted(viewer, SeeReasons, partyID)
	})
}

// RawInputs is Limits for the words that a side sent.
func (s Sight) RawInputs(partyID string, from ...problem.Evidence) bool {
	return s.opens(partyID, from, func(viewer Viewer) bool {
		return s.table.RawInputs.Includes(viewer) || s.granted(viewer, SeeRawInputs, partyID)
	})
}

// Option reports whether the viewer may see an option.
func (s Sight) Option(option problem.Option) bool {
	addedBy := option.AddedBy
	return s.asked[option.ID] || s.allows(func(viewer Viewer) bool {
		return s.table.Options == All || viewer.Role == Initiator || viewer.mediates() ||
			addedBy != "" && (addedBy == viewer.ParticipantID || addedBy == viewer.PartyID) || s.granted(viewer, SeeOptions, addedBy)
	})
}

// Options returns the table without the options that the viewer may not see, or the same table if there are none.
// Domains go with them, since a domain lists the categories of every option.
func (s Sight) Options(table *problem.Table) *problem.Table {
	if !slices.ContainsFunc(table.Options, func(option problem.Option) bool { return !s.Option(option) }) {
		return table
	}
	visible := table.Filter(func(option int) bool { return s.Option(table.Options[option]) })
	for i := range visible.Attributes {
		visible.Attributes[i].Domain = nil
	}
	return visible
}

// Result reports whether the viewer may see the result. An approver is shown what they are asked to sign off.
func (s Sight) Result() bool {
	return s.pending == "" && s.allows(func(viewer Viewer) bool { return viewer.Role == Approver || s.table.Result.Includes(viewer) })
}

// Record reports whether the viewer may see the audit record.
func (s Sight) Record() bool {
	return s.allows(func(viewer Viewer) bool {
		return s.table.Record.Includes(viewer) || slices.ContainsFunc(s.table.Grants, func(grant Grant) bool {
			return grant.opens(viewer, SeeRecord)
		})
	})
}

func (s Sight) allows(may func(Viewer) bool) bool {
	for _, viewer := range s.viewers {
		if !may(viewer) {
			return false
		}
	}
	return s.whole || len(s.viewers) > 0
}

// opens puts a side's own evidence first, then the seal, then each item's own visibility, and the table last.
func (s Sight) opens(partyID string, from []problem.Evidence, byTable func(Viewer) bool) bool {
	return s.allows(func(viewer Viewer) bool {
		switch {
		case viewer.owns(partyID):
			return true
		case s.table.Sealed && viewer.PartyID != "":
			return false
		case len(from) == 0:
			return byTable(viewer)
		}
		return !slices.ContainsFunc(from, func(item problem.Evidence) bool { return !viewer.sees(item, byTable(viewer)) })
	})
}

func (s Sight) granted(viewer Viewer, subject Subject, of string) bool {
	return slices.ContainsFunc(s.table.Grants, func(grant Grant) bool {
		return grant.opens(viewer, subject) && (grant.Of == nil || slices.Contains(grant.Of, of))
	})
}

func (g Grant) opens(viewer Viewer, subject Subject) bool {
	return viewer.answersTo(g.To) && slices.Contains(g.See, subject)
}

func (v Viewer) owns(partyID string) bool { return v.PartyID != "" && v.PartyID == partyID }

func (v Viewer) mediates() bool { return v.Role == Host || v.Role == Observer }

// sees treats a visibility that it does not know as private.
func (v Viewer) sees(item problem.Evidence, byTable bool) bool {
	switch item.Visibility {
	case "", problem.VisibleByTable:
		return byTable
	case problem.VisibleNamed:
		return Audience(item.VisibleTo).Includes(v)
	case problem.VisibleAllParties:
		return v.PartyID != "" || byTable
	case problem.VisibleMediator:
		return v.mediates()
	default:
		return false
	}
}
