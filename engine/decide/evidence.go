package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/secret"
	"parley/engine/spec"
	"parley/engine/wire"
)

// MaxText bounds the words of one item of evidence, in bytes.
const MaxText = 4 << 20

// MemoryGate says how far an agent's memories are trusted to be about this decision.
type MemoryGate string

// The modes. Left unset, a curated memory is treated as under GateOn, and a memory file is gated.
const (
	GateAuto MemoryGate = "auto"
	GateOn   MemoryGate = "on"
	GateOff  MemoryGate = "off"
)

// Check refuses a word that is not a mode.
func (g MemoryGate) Check() error { return wire.OneOf(g, GateAuto, GateOn, GateOff) }

// The labels on evidence that change what is made of it.
const (
	ThisMatter      = "this_matter"
	PriorMatter     = "prior_matter"
	Counterparty    = "counterparty"
	ThirdPartyClaim = "third_party_claim"
)

// doubt says why the rules from an item are only hypotheses, or "" if they act.
func (g MemoryGate) doubt(evidence spec.Evidence) string {
	switch {
	case evidence.MatterRelevance == PriorMatter:
		return "it was said about another occasion"
	case evidence.Kind == problem.InferredMemory && evidence.MatterRelevance != ThisMatter && g != GateAuto && g != GateOff:
		return "it is remembered, and nothing says that it is about this decision"
	}
	return ""
}

func basisOf(evidence spec.Evidence) problem.Basis {
	if evidence.Authority == ThirdPartyClaim || evidence.SaidBy == Counterparty {
		return problem.BasisClaimed
	}
	switch evidence.Kind {
	case problem.Instruction:
		return problem.BasisInstructed
	case problem.AgentSummary:
		return problem.BasisSummarized
	case problem.InferredMemory, problem.MemoryFile:
		return problem.BasisInferred
	case problem.SystemRecord:
		return problem.BasisRecorded
	case problem.Structured:
		return problem.BasisStructured
	default:
		return problem.BasisStated
	}
}

// listsOptions reports whether options may be read from the item.
func listsOptions(evidence problem.Evidence) bool {
	return evidence.Text != "" && (evidence.Kind == problem.SystemRecord || evidence.ContainsOptions)
}

// checkParty checks all of a side that needs no table. It adds the ids of its rules to ruleIDs.
func checkParty(party spec.Party, ruleIDs map[string]bool) error {
	if _, err := problem.LoadZone(party.Timezone); err != nil {
		return fault.At(err, "timezone")
	}
	for i, evidence := range party.Evidence {
		sameID := func(other spec.Evidence) bool { return other.ID == evidence.ID }
		if evidence.ID != "" && slices.ContainsFunc(party.Evidence[:i], sameID) {
			return fault.At(spec.Repeated("evidence", evidence.ID), "evidence", i, "evidence_id")
		}
		if err := checkEvidence(evidence, ruleIDs); err != nil {
			return fault.At(err, "evidence", i)
		}
	}
	return nil
}

func checkEvidence(evidence spec.Evidence, ruleIDs map[string]bool) error {
	if err := cmp.Or(
		fault.At(wire.Required(evidence.Kind, problem.Instruction, problem.PrincipalQuote, problem.AgentSummary, problem.InferredMemory,
			problem.MemoryFile, problem.SystemRecord, problem.Structured, problem.Explicit), "kind"),
		fault.At(wire.OneOf(evidence.SaidBy, "principal", "operator", "system", "agent", Counterparty, "unknown"), "said_by"),
		fault.At(misspelt(evidence.Authority, ThirdPartyClaim), "authority"),
		fault.At(misspelt(evidence.MatterRelevance, ThisMatter, PriorMatter), "matter_relevance"),
		spec.CheckVisibility(evidence.Visibility, evidence.VisibleTo),
	); err != nil {
		return err
	}
	hasData := len(evidence.Rules)+len(evidence.Facts)+len(evidence.NamedPreferences) > 0
	switch {
	case len(evidence.Text) > MaxText:
		return fault.At(fault.Invalidf("a text may have at most %s bytes; split it into several items", phrase.Number(MaxText)), "text")
	case evidence.Kind != problem.Structured && hasData:
		return fault.At(fault.Invalidf("only structured evidence holds rules, facts or named preferences; send them apart"), "kind")
	case evidence.Kind == problem.Structured && !hasData && strings.TrimSpace(evidence.Text) != "" && !evidence.ContainsOptions:
		return fault.At(fault.Invalidf("the text of structured evidence is not read; give rules, or use a kind such as principal_quote"), "text")
	}
	for i, rule := range evidence.Rules {
		if rule.ID != "" && ruleIDs[rule.ID] {
			return fault.At(spec.Repeated("rule", rule.ID), "rules", i, "rule_id")
		}
		ruleIDs[rule.ID] = true
	}
	return nil
}

// misspelt refuses a slip for one of the labels that have an effect. Any other label is only kept in the record.
func misspelt(label string, effective ...string) error {
	if nearest, near := fault.Nearest(label, effective); near && label != "" && label != nearest && len(label) >= len(nearest)-2 {
		return fault.Invalidf("%q has no effect; did you mean %q?", problem.Excerpt(label), nearest)
	}
	return nil
}

// Identified returns the party with an id on each item of evidence: the third is "ana.e3" unless that is taken.
func Identified(party spec.Party, taken ...string) spec.Party {
	stems := map[string]bool{}
	for _, id := range taken {
		stems[stem(party.ID, id)] = true
	}
	for _, evidence := range party.Evidence {
		stems[stem(party.ID, evidence.ID)] = true
	}
	party.Evidence = slices.Clone(party.Evidence)
	for i := range party.Evidence {
		for n := len(taken) + i + 1; party.Evidence[i].ID == ""; n++ {
			if id := fmt.Sprintf("%s.e%d", party.ID, n); !stems[id] {
				party.Evidence[i].ID, stems[id] = id, true
			}
		}
	}
	return party
}

// stem starts the ids of the rules from one item. It names the party, since two parties may use one evidence id.
func stem(partyID, evidenceID string) string {
	return partyID + "." + strings.TrimPrefix(evidenceID, partyID+".")
}

// record is what is kept of an item. A password in someone's memory file is neither stored nor shown to a reader.
func record(partyID string, evidence spec.Evidence) problem.Evidence {
	return problem.Evidence{
		ID: evidence.ID, PartyID: partyID, Kind: evidence.Kind, Text: secret.Redact(evidence.Text), SaidBy: evidence.SaidBy,
		Source: evidence.Source, Authority: evidence.Authority, MatterRelevance: evidence.MatterRelevance, Visibility: evidence.Visibility,
		VisibleTo: evidence.VisibleTo, ContainsOptions: evidence.ContainsOptions,
	}
}
