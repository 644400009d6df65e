package session

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parley/engine/access"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/signoff"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/wire"
)

func within(text string, most int) error {
	if len(text) > most {
		return fault.Invalidf("this may have at most %d bytes", most)
	}
	return nil
}

// state returns the session that the request describes, having refused all that can be refused without its options.
func (r *Request) state() (state, error) {
	s := state{Status: Collecting, terms: terms{
		Context: secret.Redact(r.Context), Kind: cmp.Or(r.Kind, "unknown"), Relationship: secret.Redact(r.Relationship),
		Declared: r.Attributes, Relay: r.Relay, Visibility: r.Visibility, Options: r.Options,
		MemoryGate: cmp.Or(r.MemoryGate, decide.GateAuto), OutcomeRules: r.OutcomeRules, Decision: r.Decision, Coverage: r.Coverage,
	}}
	if err := r.seat(&s); err != nil {
		return s, err
	}
	if party := r.Initiator.Party; party != nil {
		s.Opening = new(Submission{Timezone: party.Timezone, Evidence: party.Evidence}.redacted())
	}
	if s.Options.WhoCanAdd == nil {
		s.Options.WhoCanAdd = access.Audience{access.InitiatorGroup, access.PartiesGroup}
	}
	if len(s.Options.Sources) == 0 {
		s.Options.Sources = []decide.Source{decide.Supplied}
	}
	if len(r.SelectionRules) > 0 {
		s.Decision.SelectionPolicy = spec.SelectionPolicy{Kind: spec.DeclaredRules, Steps: r.SelectionRules}
	}
	s.Options.Dedupe = cmp.Or(s.Options.Dedupe, decide.ByIdentity)
	s.Decision.History, s.Payer = slices.Concat(r.Decision.History, r.History), cmp.Or(r.Payer, s.initiator().ID)
	if payer := s.find(func(m member) bool { return m.PartyID == s.Payer }); payer != nil {
		s.Payer = payer.ID
	}
	var deadlineErr error
	s.Deadline, deadlineErr = parseDeadline(r.Deadline)
	return s, cmp.Or(
		deadlineErr, r.checkSettings(&s), r.require(&s), r.approvals(&s),
		fault.At(within(r.Context, longestText), "context"), fault.At(within(r.Relationship, longestText), "relationship"),
		fault.At(wire.OneOf(r.Kind, "plan", "split", "deal", "unknown"), "kind"),
		fault.At(r.Visibility.Validate(s.participantIDs(), s.partyIDs()), "visibility"),
		fault.At(r.Visibility.Unambiguous(s.viewers()), "visibility"),
		fault.At(r.Options.Check(), "options"), fault.At(s.checkAudience(r.Options.WhoCanAdd), "options", "who_can_add"),
		fault.At(r.MemoryGate.Check(), "memory_gate"), fault.At(r.Webhook.Check(), "webhook"),
	)
}

func (r *Request) checkSettings(s *state) error {
	switch {
	case len(s.partyIDs()) == 0 && r.Table == nil:
		return fault.At(fault.Invalidf("a session needs at least one side; invite a party"), "parties")
	case r.Relay && s.initiator().PartyID != "" && r.Host == nil:
		return fault.At(fault.Invalidf("relaying is refused when the initiator is itself a party and no neutral host is named; "+
			"name a host, or let each side submit with its own code"), "relay")
	case len(r.SelectionRules) > 0 && len(r.Decision.SelectionPolicy.Steps) > 0:
		return fault.At(fault.Invalidf("give steps here or in decision.selection_policy, not in both"), "selection_rules")
	case s.member(s.Payer) == nil:
		return fault.At(spec.Unknown("participant", s.Payer, s.participantIDs()), "payer")
	case r.Visibility.Sealed && r.Options.Has(decide.Corpus):
		return fault.At(fault.Invalidf("a sealed session's options are fixed before any side is sent, so none can come from a side's documents"),
			"options", "sources")
	case (r.PriorSessionID == "") != (r.PriorSessionCode == ""):
		return fault.At(fault.Invalidf("prior_session_id and prior_session_code go together; give both"), "prior_session_code")
	}
	return nil
}

// seat admits everyone whom the request names, the initiator first.
func (r *Request) seat(s *state) error {
	given, side := r.Initiator, cmp.Or(r.Initiator.Party, &spec.Party{})
	first := member{RedactedAs: given.RedactedAs, Arrived: true, Participant: Participant{
		ID: cmp.Or(given.ID, access.InitiatorGroup), Role: access.Initiator, Label: cmp.Or(given.Label, side.Label),
		PartyID: cmp.Or(side.ID, given.PartyID),
	}}
	if given.Party != nil {
		first.PartyID = cmp.Or(first.PartyID, given.ID)
	}
	if given.Party != nil && (first.PartyID == "" || given.PartyID != "" && given.PartyID != first.PartyID) {
		return fault.At(fault.Invalidf("the initiator's side needs exactly one party_id"), "initiator", "party", "party_id")
	}
	first.Required = first.PartyID != ""
	if given.ID == "" {
		first.Label = cmp.Or(first.Label, first.PartyID, Unnamed)
	}
	err := fault.At(s.admit(first, cmp.Or(side.Label, first.Label)), "initiator")
	for i, party := range r.Parties {
		err = cmp.Or(err, fault.At(s.admit(member{RedactedAs: party.RedactedAs, Participant: Participant{
			ID: party.PartyID, Role: access.Party, Label: party.Label, PartyID: party.PartyID,
			Required: party.Required == nil || *party.Required, PaysOwnReading: party.PaysOwnReading,
		}}, party.Label), "parties", i))
	}
	admit := func(person Person, role access.Role, path ...any) {
		err = cmp.Or(err, fault.At(s.admit(member{Participant: Participant{ID: person.ID, Role: role, Label: person.Label}}, ""), path...))
	}
	if r.Host != nil {
		admit(Person{ID: cmp.Or(r.Host.ID, access.HostGroup), Label: r.Host.Label}, access.Host, "host")
	}
	for i, person := range r.Observers {
		admit(person, access.Observer, "observers", i)
	}
	for i, person := range r.Approvers {
		admit(person, access.Approver, "approvers", i)
	}
	return err
}

// admit keeps participant ids and party ids apart, since a grant may name either.
func (s *state) admit(m member, sideLabel string) error {
	if len(s.Members) == mostParticipants || m.PartyID != "" && len(s.partyIDs()) == problem.MaxParties {
		return fault.Invalidf("a session may have at most %d sides and %d participants", problem.MaxParties, mostParticipants)
	}
	taken := s.ids()
	switch {
	case strings.TrimSpace(m.ID) == "":
		return fault.Invalidf("a participant needs an id")
	case slices.Contains(taken, m.ID) || slices.Contains(taken, m.PartyID):
		return spec.Repeated("participant", m.ID)
	case max(len(m.ID), len(m.PartyID), len(m.Label), len(sideLabel), len(m.RedactedAs)) > longestName:
		return fault.Invalidf("an id or a label may have at most %d bytes", longestName)
	}
	if m.PartyID != "" {
		m.Side = stance.Stance{ID: m.PartyID, Label: sideLabel}
	}
	m.State = Invited
	if m.Arrived {
		m.State = Joined
	}
	s.Members = append(s.Members, m)
	return nil
}

func (r *Request) require(s *state) error {
	for i, id := range r.RequiredParties {
		if !slices.Contains(s.partyIDs(), id) {
			return fault.At(spec.Unknown("party", id, s.partyIDs()), "required_parties", i)
		}
	}
	if r.RequiredParties == nil {
		return nil
	}
	for i := range s.Members {
		s.Members[i].Required = slices.Contains(r.RequiredParties, s.Members[i].PartyID)
	}
	return nil
}

func (r *Request) approvals(s *state) (err error) {
	if s.Approvals, err = r.Approvals.Checked(s.partyIDs()); err != nil {
		return fault.At(err, "approvals")
	}
	for i, rule := range s.Approvals {
		switch approver := s.member(rule.Approver); {
		case approver == nil:
			return fault.At(fault.Invalidf("%q is not a participant; list them in approvers", problem.Excerpt(rule.Approver)),
				"approvals", i, "approver")
		case approver.PartyID != "" && approver.PartyID != rule.PartyID:
			return fault.At(fault.Invalidf("%s is another side, and an approver is told the limits that they watch", approver.Name()),
				"approvals", i, "approver")
		case s.Visibility.Sealed:
			// That sign-off was needed would itself say that the pick is near a limit.
			s.Approvals[i].When = signoff.Always
		}
	}
	return nil
}

func parseDeadline(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700"} {
		if deadline, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return deadline, nil
		}
	}
	return time.Time{}, fault.At(fault.Invalidf("%q is not a time with an offset, such as 2027-03-05T17:00:00-08:00", problem.Excerpt(text)),
		"deadline")
}
