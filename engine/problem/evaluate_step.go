package problem

import "slices"

// Shares returns the indices of the per-party attributes that a step reads: those that it lists, or else those of its
// measure, or else those of the table's first measure.
func (p *Problem) Shares(step Step) []int {
	var shares []int
	for _, id := range step.Attributes {
		if attribute, ok := p.Table.Attribute(id); ok {
			shares = append(shares, attribute)
		}
	}
	if len(shares) > 0 {
		return shares
	}
	measure := step.Measure
	for i, attribute := range p.Table.Attributes {
		if attribute.Measure != "" && attribute.Type.Numeric() && (measure == "" || attribute.Measure == measure) {
			shares, measure = append(shares, i), attribute.Measure
		}
	}
	return shares
}

// Hopes returns the named preferences that a step reads, each with its PartyID: those written in the step, and the
// parties' own that have the step's name. A step that neither names nor holds any reads all of the parties'.
func (p *Problem) Hopes(step Step) []NamedPreference {
	hopes := slices.Clone(step.Preferences)
	for _, party := range p.Parties {
		for _, hope := range party.NamedPreferences {
			if hope.Name == step.Name || step.Name == "" && len(step.Preferences) == 0 {
				hope.PartyID = party.ID
				hopes = append(hopes, hope)
			}
		}
	}
	return hopes
}

// ZoneOf returns the time zone of the party with the given id, or "" if it has none or there is no such party.
func (p *Problem) ZoneOf(partyID string) string {
	if party, ok := p.Party(partyID); ok {
		return p.Parties[party].Timezone
	}
	return ""
}
