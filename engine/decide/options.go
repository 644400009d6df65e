package decide

import (
	"slices"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/wire"
)

// Options says where options come from. Its zero value is supplied options, merged by identity.
type Options struct {
	Sources   []Source        `json:"sources,omitempty"`
	Search    SearchSettings  `json:"search,omitzero"`
	WhoCanAdd access.Audience `json:"who_can_add,omitzero"`
	Dedupe    Dedupe          `json:"dedupe,omitempty"`
}

// Source is a place where options come from.
type Source string

// The sources. A harness search is made by the calling agent, with its own tools.
const (
	Supplied      Source = "supplied"
	Corpus        Source = "corpus"
	WebSearch     Source = "prefsift_search"
	HarnessSearch Source = "harness_search"
)

// SearchSettings steers either kind of search.
type SearchSettings struct {
	QueryHint  string           `json:"query_hint,omitempty"`
	MaxResults int              `json:"max_results,omitempty"`
	CostCap    *billing.Dollars `json:"cost_cap_usd,omitempty"`
}

// The number of options that a search returns unless told, and the most that it may be told.
const (
	usualResults = 10
	mostResults  = 100
)

// Has reports whether a source is on.
func (o Options) Has(source Source) bool { return slices.Contains(o.Sources, source) }

// Check refuses a setting that means nothing.
func (o Options) Check() error {
	for i, source := range o.Sources {
		if err := wire.Required(source, Supplied, Corpus, WebSearch, HarnessSearch); err != nil {
			return fault.At(err, "sources", i)
		}
	}
	if o.Search.MaxResults < 0 || o.Search.MaxResults > mostResults {
		return fault.At(fault.Invalidf("ask for between 1 and %d results", mostResults), "search", "max_results")
	}
	if o.Search.CostCap != nil && o.Search.CostCap.IsNegative() {
		return fault.At(fault.Invalidf("a cap can't be negative"), "search", "cost_cap_usd")
	}
	return fault.At(wire.OneOf(o.Dedupe, ByIdentity, NoDedupe), "dedupe")
}
