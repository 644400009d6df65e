package session

import (
	"cmp"
	"slices"
	"time"

	"parley/engine/decide"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/solve"
	"parley/engine/spec"
)

// Seen is what a participant may see of the decision itself. Money is in major units.
type Seen struct {
	// DeclaredRules holds the selection steps in words.
	DeclaredRules []string            `json:"declared_rules"`
	Attributes    []problem.Attribute `json:"attributes"`
	Options       []Option            `json:"options"`
	Coverage      problem.Coverage    `json:"coverage"`
	// Limits and RawInputs are by party id, and have no entry for a side of which the viewer may see nothing.
	Limits       map[string][]Rule             `json:"limits"`
	OutcomeRules []Rule                        `json:"outcome_rules"`
	RawInputs    map[string][]problem.Evidence `json:"raw_inputs"`
	// Result and Explanation are nil until there is a result that the viewer may see.
	Result      *Result              `json:"result"`
	Explanation *explain.Explanation `json:"explanation"`
}

// Option is an option with its facts, which have no quotes. Every field is always there.
type Option struct {
	ID     string         `json:"candidate_id"`
	Label  string         `json:"label"`
	Facts  spec.Facts     `json:"facts"`
	Origin problem.Origin `json:"origin"`
	// AddedBy is nil for an option that a web search found.
	AddedBy    *string  `json:"added_by"`
	SourceRefs []string `json:"source_refs"`
}

// Rule is a rule with its meaning in plain words.
type Rule struct {
	spec.Rule
	Words string `json:"words"`
}

// Result is the ids of a result.
type Result struct {
	explain.Outcome
	// ContentHash is keyed with the session's secret.
	ContentHash string       `json:"content_hash"`
	Timing      solve.Timing `json:"timing"`
}

// Report is the JSON of a View.
type Report struct {
	Overview
	Seen
	Approval       *Approval              `json:"approval,omitempty"`
	SearchRequests []decide.SearchRequest `json:"search_requests"`
	Billing        Billing                `json:"billing"`
	Links          map[string]string      `json:"links"`
}

// Report words the whole view, in time linear in the options.
func (v *View) Report() Report {
	report := Report{
		Overview: v.Overview, Seen: v.seen(), Approval: v.Approval, SearchRequests: []decide.SearchRequest{},
		Billing: v.at.billing(), Links: map[string]string{"status": v.where.http + v.at.path()},
	}
	if v.at.mayAdd() == nil {
		report.SearchRequests = v.at.searchRequests(v.where)
	}
	for _, call := range v.at.calls(v.at.me) {
		report.Links[call.Name] = v.where.http + call.Path
	}
	return report
}

// coarseTiming is what the time of solving is rounded to for a viewer from whom a rule is hidden, since it counts rules.
const coarseTiming = 100 * time.Millisecond

func (v *View) seen() Seen {
	p := v.Explained.Seen()
	schema := spec.SchemaOf(p.Table)
	seen := Seen{
		DeclaredRules: v.Explained.Steps(), Attributes: orEmpty(p.Table.Attributes), Options: v.options(p.Table),
		Coverage: v.result.Problem.Coverage, Limits: map[string][]Rule{}, OutcomeRules: []Rule{}, RawInputs: map[string][]problem.Evidence{},
	}
	for i, echo := range v.Explained.Echoes() {
		if v.sight.Limits(echo.PartyID) {
			seen.Limits[echo.PartyID] = []Rule{}
		}
		for j, rule := range p.Parties[i].Rules {
			seen.Limits[echo.PartyID] = append(seen.Limits[echo.PartyID], Rule{schema.FromRule(rule), echo.Rules[j].Words})
		}
	}
	for i, words := range v.Explained.HouseRules() {
		seen.OutcomeRules = append(seen.OutcomeRules, Rule{schema.FromRule(p.OutcomeRules[i]), words})
	}
	for _, item := range p.Evidence {
		seen.RawInputs[item.PartyID] = append(seen.RawInputs[item.PartyID], item)
	}
	if outcome := v.Explained.Outcome(); outcome != nil {
		elapsed := v.result.Elapsed
		if !v.Explained.Complete() {
			elapsed = elapsed.Round(coarseTiming)
		}
		seen.Explanation = new(v.Explained.Explanation())
		seen.Result = &Result{
			Outcome: *outcome, ContentHash: v.at.keyed([]byte(v.result.Problem.Hashes().Content)),
			Timing: solve.Timing{SolveMS: float64(elapsed.Microseconds()) / 1000},
		}
	}
	return seen
}

// options leaves out a source that is an item of evidence which its side has kept from the viewer.
func (v *View) options(table *problem.Table) []Option {
	kept := map[[2]string]bool{}
	for _, item := range v.result.Problem.Evidence {
		restricted := item.Visibility != "" && item.Visibility != problem.VisibleByTable
		kept[[2]string{item.PartyID, item.ID}] = restricted && !v.sight.RawInputs(item.PartyID, item)
	}
	options := make([]Option, len(table.Options))
	for i, c := range spec.FromTable(table) {
		sources := slices.DeleteFunc(slices.Clone(c.SourceRefs), func(source string) bool { return kept[[2]string{c.AddedBy, source}] })
		options[i] = Option{ID: c.ID, Label: c.Name(), Facts: c.Facts, Origin: cmp.Or(c.Origin, problem.Supplied), SourceRefs: orEmpty(sources)}
		if c.AddedBy != "" {
			options[i].AddedBy = &c.AddedBy
		}
	}
	return options
}

// orEmpty makes a list that is [] in JSON, and never null.
func orEmpty[S ~[]T, T any](items S) S {
	if items == nil {
		return S{}
	}
	return items
}
