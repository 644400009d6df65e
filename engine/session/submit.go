package session

import (
	"cmp"
	"context"
	"slices"

	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/explain"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/spec"
	"parley/engine/stance"
	"parley/engine/webhook"
)

// Submission is one whole side, which replaces whatever it said before.
type Submission struct {
	// PartyID may repeat the id of the side that is being sent.
	PartyID  string       `json:"party_id,omitempty"`
	Label    string       `json:"label,omitempty"`
	Timezone string       `json:"timezone,omitempty"`
	Evidence spec.Dossier `json:"evidence"`
}

// redacted keeps a password in someone's words out of the database.
func (s Submission) redacted() Submission {
	s.Evidence = slices.Clone(s.Evidence)
	for i := range s.Evidence {
		s.Evidence[i].Text = secret.Redact(s.Evidence[i].Text)
	}
	return s
}

// Receipt tells whoever sent a side what was read from it.
type Receipt struct {
	SessionID   string                `json:"session_id"`
	PartyID     string                `json:"party_id"`
	Status      Status                `json:"status"`
	WaitingFor  []string              `json:"waiting_for"`
	Compiled    spec.CompiledParty    `json:"compiled"`
	Unsupported []problem.Unsupported `json:"unsupported"`
	Diagnostics []problem.Diagnostic  `json:"diagnostics"`
	Coverage    []decide.FileCoverage `json:"read_coverage,omitempty"`
	// Found lists the options that were read from the side's documents.
	Found  []string `json:"options_found,omitempty"`
	Billed Billed   `json:"billed"`
	// Echo is Compiled in words.
	Echo explain.Echo `json:"-"`
}

// Billed is what one submission cost, and whom.
type Billed struct {
	Payer string `json:"payer"`
	billing.Usage
	// Cached is true for a side that had not changed, and so was not read.
	Cached bool `json:"cached"`
}

// Submit replaces a side, and decides again if every required side is in.
func (s *Service) Submit(ctx context.Context, pass Pass, partyID string, submission Submission) (*Receipt, error) {
	var billed Billed
	at, err := s.change(ctx, pass, func(e *edit) (err error) {
		side := e.find(func(m member) bool { return partyID != "" && m.PartyID == partyID })
		if side == nil {
			return fault.New(fault.NotFound, "this session has no side %q%s", problem.Excerpt(partyID), fault.DidYouMean(partyID, e.partyIDs()))
		}
		if err := e.speaksFor(side); err != nil {
			return err
		}
		if cmp.Or(submission.PartyID, partyID) != partyID {
			return fault.At(fault.Invalidf("this is sent as the side %q; give that id or none", partyID), "party_id")
		}
		if submission.Evidence == nil {
			return fault.At(fault.Invalidf("a side needs its evidence; send [] for one that asks for nothing"), "evidence")
		}
		billed.Cached, err = e.submit(side, submission.redacted())
		billed.Payer, billed.Usage = e.payerOf(side), e.spent.usage
		if err != nil {
			return err
		}
		return e.reconsider()
	})
	if err != nil {
		return nil, err
	}
	return at.receipt(partyID, billed)
}

// submit reads a side unless it is just what was sent before, which it reports.
func (e *edit) submit(side *member, submission Submission) (unchanged bool, err error) {
	if err := e.rename(side, submission.Label); err != nil {
		return false, fault.At(err, "label")
	}
	sent, err := e.hash(side.PartyID, submission.Timezone, submission.Evidence)
	// Only its author is told that a side is unchanged: a relaying host could otherwise test guesses at what a party sent.
	unchanged = side.State == Submitted && sent == side.Sent && side.Author == e.me.ID
	switch sealed := e.Visibility.Sealed && side.State == Submitted; {
	case err != nil:
		return false, err
	case sealed && unchanged:
		// A caller who lost the answer may safely ask again.
		return true, errUnchanged
	case sealed:
		return false, errSealed()
	}
	if err := e.service.parts.Accounts.Check(e.ctx, e.account(side)); err != nil {
		return false, err
	}
	if !unchanged {
		party := decide.Identified(spec.Party{ID: side.PartyID, Timezone: submission.Timezone, Evidence: submission.Evidence})
		if err := e.readDocuments(side, party); err != nil {
			return false, err
		}
		blank := stance.Stance{ID: side.PartyID, Label: side.Side.Label, Timezone: submission.Timezone}
		if side.Side, err = blank.Say(e.ctx, e.reader(side), party.Evidence...); err != nil {
			return false, err
		}
	}
	e.count(side, sent)
	return unchanged, nil
}

// rename refuses another participant's name, under which a side could pass for them.
func (e *edit) rename(side *member, label string) error {
	if label == "" || label == side.Side.Label {
		return nil
	}
	if e.find(func(m member) bool { return m.ID != side.ID && problem.Fold(m.Name()) == problem.Fold(label) }) != nil {
		return fault.Invalidf("another participant is called %q; choose another label", problem.Excerpt(label))
	}
	side.Label, side.Side.Label = label, label
	return within(label, longestName)
}

// count makes a side part of the decision. Any request for sign-off was about the result without it.
func (e *edit) count(side *member, sent string) {
	event := Event{Kind: webhook.Submitted, PartyID: side.PartyID, SHA256: sent}
	if side.State == Submitted {
		event.Kind = webhook.Resubmitted
		e.Book.Supersede()
	}
	e.arrive()
	side.State, side.Author, side.Sent = Submitted, e.me.ID, sent
	e.log(event)
}

// receipt is for the side's author, who has just sent every word of it.
func (s seat) receipt(partyID string, billed Billed) (*Receipt, error) {
	side := s.find(func(m member) bool { return m.PartyID == partyID })
	table := s.tableOf(side)
	read := side.Side.Side(table)
	p, err := decide.Assemble(decide.Parts{Pool: &decide.Pool{Table: table}, Sides: []decide.Side{read}})
	if err != nil {
		return nil, err
	}
	read.Party.Rules, read.Party.Unsupported = orEmpty(read.Party.Rules), orEmpty(read.Party.Unsupported)
	receipt := &Receipt{
		SessionID: s.stored.ID, PartyID: partyID, Status: s.Status, WaitingFor: s.overview().WaitingFor, Billed: billed,
		Compiled: read.Party, Unsupported: read.Party.Unsupported, Coverage: read.Coverage,
		Diagnostics: orEmpty(slices.DeleteFunc(p.Diagnostics, func(note problem.Diagnostic) bool { return note.PartyID != partyID })),
		Echo:        explain.EchoOf(p.Parties[0], p.Table),
	}
	for _, ids := range side.Documents {
		receipt.Found = append(receipt.Found, ids...)
	}
	slices.Sort(receipt.Found)
	return receipt, nil
}
