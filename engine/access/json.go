package access

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/wire"
)

// MarshalJSON writes the whole table, defaults included.
func (v Visibility) MarshalJSON() ([]byte, error) {
	type fields Visibility
	table := struct {
		fields
		RawInputs any `json:"raw_inputs"`
	}{fields(v.WithDefaults()), v.RawInputs}
	switch {
	case len(v.RawInputs) == 0:
		table.RawInputs = OwnOnly
	case slices.Contains(v.RawInputs, EveryoneGroup):
		table.RawInputs = All
	}
	if table.Grants == nil {
		table.Grants = []Grant{}
	}
	return json.Marshal(table)
}

// UnmarshalJSON refuses any field or value that it does not know, since a slip here could publish a budget.
func (v *Visibility) UnmarshalJSON(data []byte) error {
	var given struct {
		Limits    Reach             `json:"limits"`
		Reasons   Reasons           `json:"reasons"`
		Redaction Redaction         `json:"redaction"`
		RawInputs rawInputs         `json:"raw_inputs"`
		Result    oneOrMany[string] `json:"result"`
		Record    oneOrMany[string] `json:"record"`
		Options   Reach             `json:"options"`
		Grants    oneOrMany[Grant]  `json:"grants"`
		Sealed    bool              `json:"sealed"`
	}
	if err := wire.Unmarshal(data, &given); err != nil {
		return err
	}
	*v = Visibility{
		Limits: given.Limits, Reasons: given.Reasons, Redaction: given.Redaction, Options: given.Options, Sealed: given.Sealed,
		RawInputs: Audience(given.RawInputs), Result: Audience(given.Result), Record: Audience(given.Record), Grants: given.Grants,
	}
	return cmp.Or(
		fault.At(wire.OneOf(v.Limits, OwnOnly, Named, All), "limits"),
		fault.At(wire.OneOf(v.Reasons, RedactOthers, FullReasons), "reasons"),
		fault.At(wire.OneOf(v.Redaction, ByParty, Anonymous), "redaction"),
		fault.At(wire.OneOf(v.Options, All, Own), "options"),
	)
}

// UnmarshalJSON is as strict as that of the table.
func (g *Grant) UnmarshalJSON(data []byte) error {
	var given struct {
		To  string             `json:"to"`
		See oneOrMany[Subject] `json:"see"`
		Of  oneOrMany[string]  `json:"of"`
	}
	if err := wire.Unmarshal(data, &given); err != nil {
		return err
	}
	*g = Grant{To: given.To, See: given.See, Of: given.Of}
	if g.To == "" || len(g.See) == 0 {
		return fault.Invalidf(`a grant needs "to", who it is for, and "see", what it opens`)
	}
	for i, subject := range g.See {
		if err := wire.Required(subject, SeeLimits, SeeReasons, SeeRawInputs, SeeRecord, SeeOptions); err != nil {
			return fault.At(err, "see", i)
		}
	}
	return nil
}

// UnmarshalJSON reads a party id or an object. A party's two ids each default to the other.
func (v *Viewer) UnmarshalJSON(data []byte) error {
	type fields Viewer
	var given fields
	var into any = &given
	if jsontext.Value(data).Kind() == '"' {
		into = &given.PartyID
	}
	if err := wire.Unmarshal(data, into); err != nil {
		return err
	}
	if err := wire.OneOf(given.Role, Initiator, Party, Host, Observer, Approver); err != nil {
		return fault.At(err, "role")
	}
	given.Role = cmp.Or(given.Role, Party)
	given.ParticipantID = cmp.Or(given.ParticipantID, given.PartyID)
	if given.Role == Party {
		given.PartyID = cmp.Or(given.PartyID, given.ParticipantID)
		if given.PartyID == "" {
			return fault.Invalidf("the viewer names nobody; give a party id, or a role")
		}
	}
	*v = Viewer(given)
	return nil
}

// oneOrMany is a list, of which a single item may stand alone. An empty list is not the same as null, which leaves it nil.
type oneOrMany[T any] []T

func (l *oneOrMany[T]) UnmarshalJSON(data []byte) error {
	if kind := jsontext.Value(data).Kind(); kind == '[' || kind == 'n' {
		return wire.Unmarshal(data, (*[]T)(l))
	}
	*l = make([]T, 1)
	return fault.At(wire.Unmarshal(data, &(*l)[0]), 0)
}

// rawInputs is an audience that may also be written as own_only or all.
type rawInputs Audience

func (r *rawInputs) UnmarshalJSON(data []byte) error {
	if jsontext.Value(data).Kind() != '"' {
		return wire.Unmarshal(data, (*Audience)(r))
	}
	var reach Reach
	if wire.Unmarshal(data, &reach) != nil || reach != OwnOnly && reach != All {
		return fault.Invalidf("use own_only or all, or a list of roles and participant ids")
	}
	if reach == All {
		*r = rawInputs{EveryoneGroup}
	}
	return nil
}
