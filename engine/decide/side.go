package decide

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/spec"
)

// SideRequest is one side's evidence, and what it is read against.
type SideRequest struct {
	Context    string
	Pool       *Pool
	Party      spec.Party
	MemoryGate MemoryGate
}

// Side is one party, compiled. It is plain data with money in major units: it can be stored as JSON, edited, and
// assembled with any table that still has its attributes.
type Side struct {
	Party    spec.CompiledParty `json:"party"`
	Evidence []problem.Evidence `json:"evidence,omitempty"`
	// Facts are what the side said about options.
	Facts       []spec.Fact          `json:"facts,omitempty"`
	Diagnostics []problem.Diagnostic `json:"diagnostics,omitempty"`
	Coverage    []FileCoverage       `json:"read_coverage,omitempty"`
	Usage       billing.Usage        `json:"usage,omitzero"`
	// Indifferent and Foremost list the attributes that the side said it does not care about, and that matter most.
	// They are for a caller who holds what the side said before.
	Indifferent []string `json:"indifferent,omitempty"`
	Foremost    []string `json:"foremost,omitempty"`
}

// CompileSide reads one side alone. The path of a fault starts inside the party.
func (s *Service) CompileSide(ctx context.Context, actor access.Actor, request SideRequest) (Side, error) {
	if err := checkParty(request.Party, map[string]bool{}); err != nil {
		return Side{}, err
	}
	party := Identified(request.Party)
	compiler := sideCompiler{
		service: s, actor: actor, request: request, schema: RuleSchema(request.Pool.Table),
		options: sync.OnceValue(request.Pool.Table.OptionIndex),
		party:   problem.Party{ID: party.ID, Label: party.Label, Timezone: party.Timezone},
	}
	for i, evidence := range party.Evidence {
		if err := compiler.add(ctx, evidence); err != nil {
			return Side{}, invalidAt(err, "evidence", i)
		}
	}
	compiler.side.Party = compiler.schema.FromParty(compiler.party)
	return compiler.side, nil
}

// sideCompiler gathers one side, an item of evidence at a time.
type sideCompiler struct {
	service *Service
	actor   access.Actor
	request SideRequest
	schema  spec.Schema
	options func() map[string]int

	party problem.Party
	side  Side
	// item is the evidence in hand, and ruleCount the number of rules that it has given.
	item      spec.Evidence
	ruleCount int
}

func (c *sideCompiler) add(ctx context.Context, item spec.Evidence) error {
	kept := record(c.party.ID, item)
	item.Text = kept.Text
	c.item, c.ruleCount, c.side.Evidence = item, 0, append(c.side.Evidence, kept)
	doubt := c.request.MemoryGate.doubt(item)
	switch {
	case item.Kind == problem.Structured:
		return c.addData(doubt)
	case strings.TrimSpace(item.Text) == "":
		return nil
	case item.Kind == problem.MemoryFile:
		return c.addFile(ctx, doubt)
	}
	return c.addWords(ctx, item.Text, doubt)
}

func (c *sideCompiler) addData(doubt string) error {
	for i, given := range c.item.Rules {
		rule, err := c.schema.Rule(given)
		if err != nil {
			return fault.At(err, "rules", i)
		}
		c.addRule(rule, doubt)
		c.note(strangeValues(rule, c.schema)...)
	}
	for i, given := range c.item.NamedPreferences {
		preference, err := c.schema.NamedPreference(given)
		if err != nil {
			return fault.At(err, "named_preferences", i)
		}
		preference.EvidenceID, preference.PartyID = c.item.ID, ""
		// A named preference has no way to be a hypothesis, so one that is in doubt is left out.
		if doubt == "" {
			c.party.NamedPreferences = append(c.party.NamedPreferences, preference)
		}
	}
	for i, fact := range c.item.Facts {
		if err := c.addFact(fact, doubt); err != nil {
			return fault.At(err, "facts", i)
		}
	}
	return nil
}

func (c *sideCompiler) addRule(rule problem.Rule, doubt string) {
	c.ruleCount++
	rule.ID = cmp.Or(rule.ID, fmt.Sprintf("%s.r%d", stem(c.party.ID, c.item.ID), c.ruleCount))
	rule.Basis, rule.EvidenceIDs = basisOf(c.item), []string{c.item.ID}
	if doubt != "" && rule.Status == problem.Active {
		rule.Status, rule.Doubt = problem.Hypothesis, doubt
	}
	c.party.Rules = append(c.party.Rules, rule)
}

// addFact keeps a fact unless its evidence is in doubt: a cell has no way to be a hypothesis.
func (c *sideCompiler) addFact(fact spec.Fact, doubt string) error {
	fact.CandidateID, fact.EvidenceID = c.request.Pool.Resolve(fact.CandidateID), c.item.ID
	if _, ok := c.options()[fact.CandidateID]; !ok {
		return fault.At(spec.UnknownOption(c.request.Pool.Table, fact.CandidateID), "candidate_id")
	}
	if _, _, err := bindFact(c.schema, fact); err != nil {
		return err
	}
	if doubt == "" {
		c.side.Facts = append(c.side.Facts, fact)
	}
	return nil
}

func (c *sideCompiler) note(diagnostics ...problem.Diagnostic) {
	for _, diagnostic := range diagnostics {
		diagnostic.PartyID, diagnostic.EvidenceID = c.party.ID, c.item.ID
		c.side.Diagnostics = append(c.side.Diagnostics, diagnostic)
	}
}

func (c *sideCompiler) words(text string) Words {
	speaker := problem.Party{ID: c.party.ID, Label: c.party.Label, Timezone: c.party.Timezone}
	return Words{
		Request:  side.Request{Text: text, Table: c.request.Pool.Table, Context: c.request.Context, Party: speaker, Now: c.service.env.Now()},
		Evidence: c.side.Evidence[len(c.side.Evidence)-1],
	}
}

// addWords checks what the reader made of a text just as if a caller had sent it as data.
func (c *sideCompiler) addWords(ctx context.Context, text, doubt string) error {
	reading, usage, err := c.service.reader.ReadSide(ctx, c.actor, c.words(text))
	if err != nil {
		return err
	}
	c.side.Usage = c.side.Usage.Plus(usage)
	unsupported := reading.Unsupported
	refuse := func(quote string, err error) {
		unsupported = append(unsupported, problem.Unsupported{Text: cmp.Or(quote, text), Reason: fault.Sentence(err)})
	}
	earlier := len(c.party.Rules)
	for _, read := range reading.Rules {
		read.ID = ""
		rule, err := c.schema.Rule(c.schema.FromRule(read))
		if namesAnOption(read) && idsTaken(c.request.Pool.Table) {
			err = fault.Invalidf("options can't be named while a column is called %s; rename it", problem.OptionAttribute)
		}
		if err != nil {
			refuse(read.Quote, err)
		} else {
			c.addRule(rule, doubt)
		}
	}
	for _, fact := range reading.Facts {
		if err := c.addFact(c.schema.FromFact(fact), doubt); err != nil {
			refuse(fact.Quote, err)
		}
	}
	if doubt != "" {
		// A wish from another occasion that fits nothing here leaves no gap in the party's position.
		return nil
	}
	Stress(c.party.Rules[:earlier], c.party.Rules[earlier:], reading.Foremost, reading.Indifferent)
	c.side.Indifferent, c.side.Foremost = append(c.side.Indifferent, reading.Indifferent...), append(c.side.Foremost, reading.Foremost...)
	for _, wish := range unsupported {
		wish.EvidenceID = c.item.ID
		c.party.Unsupported = append(c.party.Unsupported, wish)
	}
	if _, err := problem.LoadZone(reading.Timezone); err == nil {
		c.party.Timezone = cmp.Or(reading.Timezone, c.party.Timezone)
	}
	return nil
}
