package access

import (
	"cmp"
	"slices"

	"parley/engine/fault"
)

// Visibility is the permission table of a decision. A field that is left out has its default, the most private choice
// but for the result and the options, so the zero value is the default table.
type Visibility struct {
	Limits    Reach     `json:"limits"`
	Reasons   Reasons   `json:"reasons"`
	Redaction Redaction `json:"redaction"`
	// RawInputs is who sees what a side sent, besides that side.
	RawInputs Audience `json:"raw_inputs"`
	Result    Audience `json:"result"`
	Record    Audience `json:"record"`
	Options   Reach    `json:"options"`
	Grants    []Grant  `json:"grants"`
	// Sealed shows a side only its own reasons and the pick, whatever the rest of the table says.
	Sealed bool `json:"sealed,omitempty"`
}

// Reach is how far a side's limits, or a participant's options, are seen.
type Reach string

// The reaches. Limits take OwnOnly, Named or All, and options take Own or All. Grants count under each.
const (
	OwnOnly Reach = "own_only"
	Named   Reach = "named"
	Own     Reach = "own"
	All     Reach = "all"
)

// Reasons says whether a reason may name a limit that the viewer could not otherwise see.
type Reasons string

// The choices for reasons.
const (
	RedactOthers Reasons = "redact_others"
	FullReasons  Reasons = "full"
)

// Redaction says what a redacted reason still names: the side, or the attribute.
type Redaction string

// The redactions.
const (
	ByParty   Redaction = "party"
	Anonymous Redaction = "anonymous"
)

// Grant lets one participant or group see more than the table does.
type Grant struct {
	To  string    `json:"to"`
	See []Subject `json:"see"`
	// Of lists the sides that the grant covers; nil is every side.
	Of []string `json:"of"`
}

// Subject is something that a grant can open.
type Subject string

// The subjects.
const (
	SeeLimits    Subject = "limits"
	SeeReasons   Subject = "reasons"
	SeeRawInputs Subject = "raw_inputs"
	SeeRecord    Subject = "record"
	SeeOptions   Subject = "options"
)

// WithDefaults returns the table with every field filled in.
func (v Visibility) WithDefaults() Visibility {
	v.Limits = cmp.Or(v.Limits, OwnOnly)
	v.Reasons = cmp.Or(v.Reasons, RedactOthers)
	v.Redaction = cmp.Or(v.Redaction, ByParty)
	v.Options = cmp.Or(v.Options, All)
	if v.Result == nil {
		v.Result = Audience{InitiatorGroup, PartiesGroup, HostGroup, ObserversGroup}
	}
	if v.Record == nil {
		v.Record = Audience{InitiatorGroup, ObserversGroup}
	}
	return v
}

// Validate refuses a table that names a participant or a side that does not exist.
func (v Visibility) Validate(participantIDs, partyIDs []string) error {
	ids := slices.Concat(participantIDs, partyIDs)
	err := cmp.Or(
		fault.At(v.RawInputs.Validate(ids), "raw_inputs"),
		fault.At(v.Result.Validate(ids), "result"),
		fault.At(v.Record.Validate(ids), "record"),
	)
	for i, grant := range v.Grants {
		err = cmp.Or(err, fault.At(checkName(grant.To, ids), "grants", i, "to"))
		for j, id := range grant.Of {
			if !slices.Contains(partyIDs, id) {
				err = cmp.Or(err, fault.At(fault.Invalidf("there is no side %q%s", id, fault.DidYouMean(id, partyIDs)), "grants", i, "of", j))
			}
		}
	}
	return err
}
