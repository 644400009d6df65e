package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/engine/problem"
	"parley/engine/read/corpus"
	"parley/engine/read/quote"
	"parley/engine/read/table"
)

type foundOption struct {
	Name  string      `json:"name"`
	Facts []foundFact `json:"facts"`
}

type foundFact struct {
	Attribute string `json:"attribute_id"`
	Quote     string `json:"quote" jsonschema:"the words that give the fact, copied exactly"`
	Value     string `json:"value"`
}

// checkFact returns the claim that a value and its quote make, or else why they make none.
func checkFact(attribute problem.Attribute, written, quoted, zone string) (problem.Claim, *problem.Diagnostic) {
	refuse := func(code, reason string) (problem.Claim, *problem.Diagnostic) {
		message := attribute.Name() + " is left unknown: " + reason
		return problem.Claim{}, &problem.Diagnostic{Code: code, AttributeID: attribute.ID, Message: message}
	}
	if strings.TrimSpace(quoted) == "" {
		return refuse(corpus.FactUnread, "the model gave no words of the source for it")
	}
	cell, err := table.ParseCell(attribute, written, zone)
	if err != nil || cell.State != problem.Known {
		return refuse(corpus.FactUnread, fmt.Sprintf("%q is not a value of it", problem.Excerpt(written)))
	}
	if objection, failed := quote.Check(attribute, cell.Value, quoted); failed {
		return problem.Claim{}, &objection
	}
	if attribute.Role != problem.PriceLevel && unspoken(attribute, cell.Value, quoted) {
		return refuse(quote.Contradicts, fmt.Sprintf("the quote %q does not say %s", problem.Excerpt(quoted), problem.Excerpt(written)))
	}
	return problem.Claim{Value: cell.Value, Quote: quoted}, nil
}

// gathering makes a table of the options that a model found. Facts wait until every option is in, since the type of a
// new attribute is inferred from all of its values.
type gathering struct {
	settings    corpus.Settings
	table       *problem.Table
	facts       [][]foundFact
	diagnostics []problem.Diagnostic
}

func newGathering(attributes []problem.Attribute, settings corpus.Settings) *gathering {
	return &gathering{settings: settings, table: problem.NewTable(attributes...)}
}

func (g *gathering) add(name string, facts []foundFact, sources ...string) {
	stem := cmp.Or(problem.OptionID(name), "option")
	id := stem
	for n := 2; slices.ContainsFunc(g.table.Options, func(o problem.Option) bool { return o.ID == id }); n++ {
		id = fmt.Sprintf("%s_%d", stem, n)
	}
	g.table.AddOption(problem.Option{ID: id, Label: name, SourceRefs: sources})
	g.facts = append(g.facts, facts)
}

func (g *gathering) note(code, optionID, message string) {
	g.diagnostics = append(g.diagnostics, problem.Diagnostic{Code: code, CandidateID: optionID, Message: message})
}

func (g *gathering) result() corpus.Result {
	priced := slices.ContainsFunc(g.table.Attributes, func(a problem.Attribute) bool { return a.Type == problem.TypeMoney })
	for option, facts := range g.facts {
		for _, fact := range facts {
			g.set(option, fact)
		}
	}
	if !priced {
		table.MarkPrimaryPrice(g.table.Attributes)
	}
	return corpus.Result{Table: g.table, Diagnostics: g.diagnostics}
}

func (g *gathering) set(option int, fact foundFact) {
	named := g.table.Options[option]
	at, held := g.attribute(fact.Attribute)
	if !held {
		g.note(corpus.FactUnread, named.ID, fmt.Sprintf("%s: %q is not kept, since there is no attribute %q",
			named.Name(), problem.Excerpt(fact.Value), problem.Excerpt(fact.Attribute)))
		return
	}
	claim, objection := checkFact(g.table.Attributes[at], fact.Value, fact.Quote, g.settings.Zone)
	if objection != nil {
		objection.CandidateID, objection.Message = named.ID, named.Name()+": "+objection.Message
		g.diagnostics = append(g.diagnostics, *objection)
		return
	}
	claim.EvidenceID = g.settings.EvidenceID
	g.table.Set(option, at, problem.ClaimedCell(append(slices.Clip(g.table.Cell(option, at).Claims), claim)...))
}

// attribute finds the attribute with an id, or makes it where that is allowed.
func (g *gathering) attribute(given string) (at int, held bool) {
	id := problem.Slug(given)
	for _, spelling := range []string{given, id} {
		if at, held = g.table.Attribute(spelling); held {
			return at, true
		}
	}
	if !g.settings.NewColumns || id == "" || len(g.table.Attributes) >= problem.MaxAttributes {
		return 0, false
	}
	var values []table.Raw
	for _, fact := range slices.Concat(g.facts...) {
		if problem.Slug(fact.Attribute) == id && fact.Quote != "" {
			values = append(values, table.Raw{Kind: table.Written, Text: fact.Value})
		}
	}
	inferred, err := table.Infer(id, values)
	if err != nil || len(values) == 0 {
		return 0, false
	}
	return g.table.AddAttribute(inferred.Attribute), true
}
