package decide

import (
	"slices"

	"parley/engine/access"
	"parley/engine/fault"
)

// CheckAudiences refuses a request in which it is unclear who may see what, among its sides, its viewer and any others.
func (r *Request) CheckAudiences(others ...access.Viewer) error {
	participants := slices.Clone(others)
	for _, party := range r.Parties {
		participants = append(participants, access.Side(party.ID))
	}
	if r.Viewer != nil {
		participants = append(participants, *r.Viewer)
	}
	for i, party := range r.Parties {
		for j, item := range party.Evidence {
			if err := access.Audience(item.VisibleTo).Unambiguous(participants); err != nil {
				return fault.At(err, "parties", i, "evidence", j, "visible_to")
			}
		}
	}
	if r.Visibility == nil {
		return nil
	}
	return fault.At(r.Visibility.Unambiguous(participants), "visibility")
}
