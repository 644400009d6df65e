package problem

// WithoutSources returns the same facts with no quote or evidence id, which belong to whoever stated them.
// The copy shares its values with t, and is for reading only.
func (t *Table) WithoutSources() *Table {
	bare := &Table{Attributes: t.Attributes, Options: t.Options}
	for _, column := range t.Columns {
		copied := *column
		copied.claims = map[int][]Claim{}
		for option, claims := range column.claims {
			if column.State(option) != Conflicted {
				continue
			}
			for _, claim := range claims {
				copied.claims[option] = append(copied.claims[option], Claim{Value: claim.Value})
			}
		}
		bare.Columns = append(bare.Columns, &copied)
	}
	return bare
}
