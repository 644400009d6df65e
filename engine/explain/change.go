package explain

import "parley/engine/fault"

// WhatIf is how a result would differ after a revision.
type WhatIf struct {
	// Summary is the summary after the revision.
	Summary string   `json:"summary"`
	Changes []Change `json:"changes"`
}

// Change is one option whose verdict differs. Before is nil for an option that was added, and After for one that was removed.
type Change struct {
	CandidateID string   `json:"candidate_id"`
	Name        string   `json:"label"`
	Before      *Verdict `json:"before"`
	After       *Verdict `json:"after"`
	// Reason is the reason for After.
	Reason string `json:"reason,omitempty"`
}

// ErrHiddenRules refuses a what-if to a viewer from whom a rule is hidden.
var ErrHiddenRules = fault.New(fault.Forbidden,
	"only someone who may see every side's limits can try a change, since trying would measure the hidden ones")

// Compare lists the verdicts that differ between two views, those that would be best first.
func Compare(before, after *View) (WhatIf, error) {
	if !before.complete || !after.complete {
		return WhatIf{}, ErrHiddenRules
	}
	whatIf := WhatIf{Summary: after.Summary(), Changes: []Change{}}
	earlier := before.table.OptionIndex()
	for _, option := range after.Ranked() {
		id := after.Option(option).ID
		change := Change{CandidateID: id, Name: after.Name(option), After: new(after.verdicts[option])}
		if was, ok := earlier[id]; ok {
			delete(earlier, id)
			change.Before = new(before.verdicts[was])
		}
		if change.Before == nil || *change.Before != *change.After {
			change.Reason = after.Reason(option)
			whatIf.Changes = append(whatIf.Changes, change)
		}
	}
	for option, was := range before.verdicts {
		id := before.Option(option).ID
		if _, removed := earlier[id]; removed {
			whatIf.Changes = append(whatIf.Changes, Change{CandidateID: id, Name: before.Name(option), Before: new(was)})
		}
	}
	return whatIf, nil
}
