package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/wire"
)

// Problem gives a compiled problem its JSON, in which money is in minor units. Decoding checks all of it.
type Problem struct{ *problem.Problem }

type problemJSON struct {
	Version      int                  `json:"version"`
	Context      string               `json:"context,omitempty"`
	Kind         string               `json:"kind,omitempty"`
	Attributes   Attributes           `json:"attributes"`
	Candidates   Candidates           `json:"candidates"`
	Evidence     []problem.Evidence   `json:"evidence"`
	Parties      List[CompiledParty]  `json:"parties"`
	OutcomeRules List[Rule]           `json:"outcome_rules"`
	Decision     Decision             `json:"decision"`
	Coverage     problem.Coverage     `json:"coverage"`
	MemoryGate   string               `json:"memory_gate,omitempty"`
	Diagnostics  []problem.Diagnostic `json:"diagnostics"`
}

// MarshalJSON gives the same bytes for the same problem.
func (p Problem) MarshalJSON() ([]byte, error) {
	if p.Problem == nil {
		return []byte("null"), nil
	}
	s := Schema{Attributes: p.Table.Attributes, minor: true}
	return json.Marshal(problemJSON{
		Version: p.Version, Context: p.Context, Kind: p.Kind, Attributes: p.Table.Attributes, Candidates: s.candidates(p.Table),
		Evidence: p.Evidence, Parties: mapped(p.Parties, s.FromParty), OutcomeRules: mapped(p.OutcomeRules, s.FromRule),
		Decision: s.FromDecision(p.Decision), Coverage: p.Coverage, MemoryGate: p.MemoryGate, Diagnostics: p.Diagnostics,
	}, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// UnmarshalJSON is for encoding/json.
func (p *Problem) UnmarshalJSON(encoded []byte) error { return wire.Unmarshal(encoded, p) }

// UnmarshalJSONFrom reads a problem without a copy of its bytes.
func (p *Problem) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var given *problemJSON
	if err := json.UnmarshalDecode(decoder, &given); err != nil || given == nil {
		return err
	}
	bound, err := given.bind()
	p.Problem = bound
	return err
}

func (given *problemJSON) bind() (*problem.Problem, error) {
	attributes, err := CheckAttributes(given.Attributes)
	if err != nil {
		return nil, fault.At(err, "attributes")
	}
	if untyped := slices.IndexFunc(attributes, func(a problem.Attribute) bool { return a.Type == "" }); untyped >= 0 {
		return nil, fault.At(wire.Required("", problem.Types()...), "attributes", untyped, "type")
	}
	s := Schema{Attributes: attributes, minor: true}
	table, tableErr := s.table(given.Candidates)
	parties, partiesErr := bindAll(given.Parties, s.Party)
	outcomeRules, rulesErr := bindAll(given.OutcomeRules, s.OutcomeRule)
	decision, decisionErr := s.Decision(given.Decision)
	if err := cmp.Or(fault.At(tableErr, "candidates"), fault.At(partiesErr, "parties"),
		fault.At(rulesErr, "outcome_rules"), fault.At(decisionErr, "decision")); err != nil {
		return nil, err
	}
	p := &problem.Problem{
		Version: max(given.Version, 1), Context: given.Context, Kind: given.Kind, Table: table, Parties: parties,
		OutcomeRules: outcomeRules, Evidence: given.Evidence, Decision: decision, Coverage: given.Coverage,
		MemoryGate: given.MemoryGate, Diagnostics: given.Diagnostics,
	}
	return p, Check(p)
}

func (s Schema) table(candidates Candidates) (*problem.Table, error) {
	table := problem.NewTable(s.Attributes...)
	loader, seen := s.loader(table), make(map[string]bool, len(candidates))
	for i, candidate := range candidates {
		if candidate.ID == "" {
			return nil, fault.At(fault.Invalidf("an option needs an id"), i, "candidate_id")
		}
		if seen[candidate.ID] {
			return nil, fault.At(Repeated("option", candidate.ID), i, "candidate_id")
		}
		seen[candidate.ID] = true
		if err := loader.Load(table.AddOption(candidate.Option), candidate.Facts); err != nil {
			return nil, fault.At(err, i)
		}
	}
	return table, nil
}

// Check refuses a problem whose parts, each sound by itself, do not fit together.
func Check(p *problem.Problem) error {
	if len(p.Parties) > problem.MaxParties {
		return fault.At(fault.Invalidf("there may be at most %d parties", problem.MaxParties), "parties")
	}
	for i, evidence := range p.Evidence {
		if err := CheckVisibility(evidence.Visibility, evidence.VisibleTo); err != nil {
			return fault.At(err, "evidence", i)
		}
	}
	return cmp.Or(
		checkIDs(p),
		fault.At(checkDecision(p), "decision"),
		fault.At(wire.OneOf(p.Kind, "plan", "split", "deal", "unknown"), "kind"),
		fault.At(wire.OneOf(p.Coverage.CandidateScope, problem.ScopeSupplied, problem.ScopeExhaustive, problem.ScopeDiscovered),
			"coverage", "candidate_scope"),
	)
}

// CheckVisibility refuses a visibility that could show evidence to someone it was not meant for.
func CheckVisibility(visibility problem.Visibility, visibleTo []string) error {
	if len(visibleTo) > 0 && visibility != problem.VisibleNamed {
		return fault.At(fault.Invalidf(`visible_to needs "visibility": "named"`), "visible_to")
	}
	return fault.At(wire.OneOf(visibility, problem.VisibleByTable, problem.VisiblePrivate, problem.VisibleNamed,
		problem.VisibleAllParties, problem.VisibleMediator), "visibility")
}

func checkIDs(p *problem.Problem) error {
	ruleIDs := map[string]bool{}
	checkRules := func(rules []problem.Rule) error {
		for i, rule := range rules {
			if rule.ID == "" {
				return fault.At(fault.Invalidf("a compiled rule needs an id"), i, "rule_id")
			}
			if ruleIDs[rule.ID] {
				return fault.At(Repeated("rule", rule.ID), i, "rule_id")
			}
			ruleIDs[rule.ID] = true
		}
		return nil
	}
	for i, party := range p.Parties {
		if err := CheckPartyID(party.ID, PartyIDs(p)[:i]); err != nil {
			return fault.At(err, "parties", i)
		}
		if err := checkRules(party.Rules); err != nil {
			return fault.At(err, "parties", i, "rules")
		}
	}
	return fault.At(checkRules(p.OutcomeRules), "outcome_rules")
}

// CheckPartyID refuses a party's id if it is blank or taken.
func CheckPartyID(id string, taken []string) error {
	switch {
	case strings.TrimSpace(id) == "":
		return fault.At(fault.Invalidf("a party needs an id"), "party_id")
	case slices.Contains(taken, id):
		return fault.At(Repeated("party", id), "party_id")
	}
	return nil
}

// PartyIDs lists the ids of a problem's parties.
func PartyIDs(p *problem.Problem) []string {
	return mapped(p.Parties, func(party problem.Party) string { return party.ID })
}

// UnknownOption returns the fault for an id that no option of the table has.
func UnknownOption(table *problem.Table, id string) error {
	return Unknown("option", id, mapped(table.Options, func(option problem.Option) string { return option.ID }))
}

func checkDecision(p *problem.Problem) error {
	if id := p.Decision.OutsideOptionID; id != "" {
		if _, ok := p.Table.Option(id); !ok {
			return fault.At(UnknownOption(p.Table, id), "outside_option_id")
		}
	}
	for i, step := range p.Decision.Steps {
		if _, ok := p.Party(step.PartyID); step.Kind == problem.PartyPriority && !ok && (step.PartyID != "" || len(step.Keys) == 0) {
			return fault.At(Unknown("party", step.PartyID, PartyIDs(p)), "selection_policy", "steps", i, "party_id")
		}
	}
	return nil
}
