package session

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/problem"
	"parley/engine/signoff"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Request is a new session.
type Request struct {
	Context      string          `json:"context,omitempty"`
	Kind         string          `json:"kind,omitempty"`
	Relationship string          `json:"relationship,omitempty"`
	Attributes   spec.Attributes `json:"attributes,omitempty"`
	Candidates   spec.Candidates `json:"candidates,omitempty"`

	Initiator Initiator          `json:"initiator,omitzero"`
	Parties   spec.List[Invitee] `json:"parties,omitempty"`
	Host      *Person            `json:"host,omitempty"`
	Observers spec.List[Person]  `json:"observers,omitempty"`
	Approvers spec.List[Person]  `json:"approvers,omitempty"`
	Approvals signoff.Rules      `json:"approvals,omitempty"`
	Webhook   *webhook.Hook      `json:"webhook,omitempty"`
	Relay     bool               `json:"relay,omitzero"`
	// RequiredParties, when it is given, overrules each party's Required.
	RequiredParties []string `json:"required_parties,omitzero"`

	Visibility access.Visibility `json:"visibility,omitzero"`
	Coverage   problem.Coverage  `json:"coverage,omitzero"`
	Options    decide.Options    `json:"options,omitzero"`
	MemoryGate decide.MemoryGate `json:"memory_gate,omitempty"`
	Deadline   string            `json:"deadline,omitempty"`
	Payer      string            `json:"payer,omitempty"`

	SelectionRules   spec.List[spec.Step]    `json:"selection_rules,omitempty"`
	OutcomeRules     spec.List[spec.Rule]    `json:"outcome_rules,omitempty"`
	Decision         spec.Decision           `json:"decision,omitzero"`
	History          spec.List[spec.Outcome] `json:"history,omitempty"`
	PriorSessionID   string                  `json:"prior_session_id,omitempty"`
	PriorSessionCode string                  `json:"prior_session_code,omitempty"`

	// Table holds options that come before the candidates, and Own the initiator's side, both as a draft has them.
	// A session that starts from a draft may invite its sides afterwards.
	Table *problem.Table `json:"-"`
	Own   stance.Stance  `json:"-"`
}

// Initiator is whoever makes the session. They have a side if they give Party, or PartyID for one to be sent later.
type Initiator struct {
	ID         string      `json:"participant_id,omitempty"`
	Label      string      `json:"label,omitempty"`
	Party      *spec.Party `json:"party,omitempty"`
	PartyID    string      `json:"party_id,omitempty"`
	RedactedAs string      `json:"redacted_as,omitempty"`
}

// Unnamed is the label of an initiator who has given no name.
const Unnamed = "Organiser"

// Invitee is a side that is invited. Its party id is its participant id too.
type Invitee struct {
	PartyID string `json:"party_id"`
	Label   string `json:"label,omitempty"`
	// Required is true unless it is set.
	Required       *bool  `json:"required,omitempty"`
	RedactedAs     string `json:"redacted_as,omitempty"`
	PaysOwnReading bool   `json:"pays_own_reading,omitzero"`
}

// UnmarshalJSONFrom also takes the id alone.
func (i *Invitee) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '"' {
		return json.UnmarshalDecode(decoder, &i.PartyID)
	}
	type fields Invitee
	return json.UnmarshalDecode(decoder, (*fields)(i))
}

// Person is a participant with no side.
type Person struct {
	ID    string `json:"participant_id"`
	Label string `json:"label,omitempty"`
}

// UnmarshalJSONFrom also takes the id alone.
func (p *Person) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '"' {
		return json.UnmarshalDecode(decoder, &p.ID)
	}
	type fields Person
	return json.UnmarshalDecode(decoder, (*fields)(p))
}

// The most bytes of a name and of a description, and the most participants.
const (
	longestName      = 200
	longestText      = 10_000
	mostParticipants = 2 * problem.MaxParties
)
