package access

import (
	"cmp"
	"slices"

	"parley/engine/fault"
)

// Unambiguous refuses a name that is both a group's and the id of one of the participants. It would be read as the group,
// and so could open a side to others than the one who was meant.
func (a Audience) Unambiguous(participants []Viewer) error {
	for i, name := range a {
		if err := unambiguous(name, participants); err != nil {
			return fault.At(err, i)
		}
	}
	return nil
}

// Unambiguous is Audience.Unambiguous for every name in the table.
func (v Visibility) Unambiguous(participants []Viewer) error {
	err := cmp.Or(
		fault.At(v.RawInputs.Unambiguous(participants), "raw_inputs"),
		fault.At(v.Result.Unambiguous(participants), "result"),
		fault.At(v.Record.Unambiguous(participants), "record"),
	)
	for i, grant := range v.Grants {
		err = cmp.Or(err, fault.At(unambiguous(grant.To, participants), "grants", i, "to"))
	}
	return err
}

func unambiguous(name string, participants []Viewer) error {
	if !slices.Contains([]string{InitiatorGroup, PartiesGroup, HostGroup, ObserversGroup, EveryoneGroup}, name) {
		return nil
	}
	for _, participant := range participants {
		// The initiator and the host are each a group of one, and may go by its name.
		isTheGroup := name == InitiatorGroup && participant.Role == Initiator || name == HostGroup && participant.Role == Host
		if (participant.ParticipantID == name || participant.PartyID == name) && !isTheGroup {
			return fault.Invalidf("%q is both a participant and a group, so it does not say who is meant; give the participant another name", name)
		}
	}
	return nil
}
