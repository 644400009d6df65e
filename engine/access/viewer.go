package access

import (
	"slices"

	"parley/engine/fault"
)

// Role is the part that a participant plays in a decision.
type Role string

// The roles. An initiator may have a side too; an approver only signs off.
const (
	Initiator Role = "initiator"
	Party     Role = "party"
	Host      Role = "host"
	Observer  Role = "observer"
	Approver  Role = "approver"
)

// Viewer is the participant that a result is shown to.
type Viewer struct {
	ParticipantID string `json:"participant_id"`
	Role          Role   `json:"role"`
	// PartyID is the viewer's own side, if they have one.
	PartyID string `json:"party_id,omitempty"`
}

// Side returns the viewer who is the given party and nothing more.
func Side(partyID string) Viewer {
	return Viewer{ParticipantID: partyID, Role: Party, PartyID: partyID}
}

// Validate refuses a viewer whose side is none of the given parties.
func (v Viewer) Validate(partyIDs []string) error {
	if v.PartyID == "" || slices.Contains(partyIDs, v.PartyID) {
		return nil
	}
	return fault.Invalidf("there is no side %q to view this as%s", v.PartyID, fault.DidYouMean(v.PartyID, partyIDs))
}

// Audience lists groups and participant ids.
type Audience []string

// The groups that an audience may name.
const (
	InitiatorGroup = "initiator"
	PartiesGroup   = "parties"
	HostGroup      = "host"
	ObserversGroup = "observers"
	// EveryoneGroup holds every participant.
	EveryoneGroup = "all"
)

// Includes reports whether the audience names the viewer, or a group that they are in.
func (a Audience) Includes(viewer Viewer) bool { return slices.ContainsFunc(a, viewer.answersTo) }

// answersTo reads a group's name only as that group, so that nobody joins one by choosing an id.
func (v Viewer) answersTo(name string) bool {
	switch name {
	case EveryoneGroup:
		return true
	case InitiatorGroup:
		return v.Role == Initiator
	case PartiesGroup:
		return v.PartyID != ""
	case HostGroup:
		return v.Role == Host
	case ObserversGroup:
		return v.Role == Observer
	}
	return name != "" && (name == v.ParticipantID || name == v.PartyID)
}

// Validate refuses a name that is neither a group nor one of the given ids.
func (a Audience) Validate(participantIDs []string) error {
	for i, name := range a {
		if err := checkName(name, participantIDs); err != nil {
			return fault.At(err, i)
		}
	}
	return nil
}

func checkName(name string, participantIDs []string) error {
	known := append([]string{InitiatorGroup, PartiesGroup, HostGroup, ObserversGroup, EveryoneGroup}, participantIDs...)
	if slices.Contains(known, name) {
		return nil
	}
	return fault.Invalidf("%q is neither a participant nor one of initiator, parties, host and observers%s",
		name, fault.DidYouMean(name, known))
}
