package model

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/side"
	"parley/engine/spec"
)

type sideMaterial struct {
	matter
	Speaker  string `json:"speaker"`
	Timezone string `json:"speaker_timezone,omitempty"`
	// Today is given only where there are times to place, so that other answers stay cached from day to day.
	Today  string               `json:"today,omitempty"`
	Kind   problem.EvidenceKind `json:"kind_of_text,omitempty"`
	SaidBy string               `json:"said_by,omitempty"`
	Source string               `json:"source,omitempty"`
	Text   string               `json:"text"`
}

// ReadSide implements decide.Reader. The model is shown the table and this one text, and nothing of any other side.
func (r Reader) ReadSide(ctx context.Context, actor access.Actor, words decide.Words) (side.Reading, billing.Usage, error) {
	served, err := r.Client.Serves(ctx, actor)
	if err != nil {
		return side.Reading{}, billing.Usage{}, err
	}
	if !served {
		return r.builtin.ReadSide(ctx, actor, words)
	}
	if err := checkLength(words.Text); err != nil {
		return side.Reading{}, billing.Usage{}, err
	}
	words.Text, words.Table = r.Client.Mask(words.Text), cmp.Or(words.Table, problem.NewTable())
	material := sideMaterial{
		matter: matterOf(words.Context, words.Table), Speaker: words.Party.Name(), Timezone: words.Party.Timezone,
		Kind: words.Evidence.Kind, SaidBy: words.Evidence.SaidBy, Source: words.Evidence.Source, Text: words.Text,
	}
	if slices.ContainsFunc(words.Table.Attributes, func(a problem.Attribute) bool { return a.Type.Temporal() }) {
		material.Today = words.Now.In(problem.Zone(words.Party.Timezone)).Format("Monday " + time.DateOnly)
	}
	answer, usage, err := ask[sideAnswer](ctx, r, actor, sideForm(), material)
	if err != nil {
		return side.Reading{}, usage, OfferBuiltin(err)
	}
	checked := newSideCheck(words.Request)
	checked.add(answer)
	local, _, err := r.builtin.ReadSide(ctx, actor, words)
	checked.compare(local)
	return checked.Reading, usage, err
}

// sideCheck gathers what is borne out of a model's answer.
type sideCheck struct {
	side.Reading
	request side.Request
	source  source
	schema  spec.Schema
}

func newSideCheck(request side.Request) *sideCheck {
	return &sideCheck{request: request, source: sourceOf(request.Text), schema: decide.RuleSchema(request.Table)}
}

func (c *sideCheck) add(answer sideAnswer) {
	for _, limit := range answer.Limits {
		c.quoting(limit.Quote, func(quoted string) error { return c.addRule(limit.rule(c.schema), quoted, limit.Unsure) })
	}
	for _, preference := range answer.Preferences {
		c.quoting(preference.Quote, func(quoted string) error { return c.addRule(preference.rule(c.schema), quoted, preference.Unsure) })
	}
	for _, fact := range answer.Facts {
		c.quoting(fact.Quote, func(quoted string) error { return c.addFact(fact, quoted) })
	}
	for _, wish := range answer.Unsupported {
		c.quoting(wish.Quote, func(string) error { return errors.New("the model found no attribute that it could be a rule on") })
	}
	unknown := func(id string) bool { return !slices.Contains(c.request.Table.AttributeIDs(), id) }
	c.Indifferent, c.Foremost = slices.DeleteFunc(answer.Indifferent, unknown), slices.DeleteFunc(answer.Foremost, unknown)
	if _, said := c.source.find(answer.Place); said {
		c.Timezone = answer.Timezone
	}
}

// quoting lists a wish as unsupported unless its quote is in the text and use accepts it.
func (c *sideCheck) quoting(claimed string, use func(quoted string) error) {
	quoted, there := c.source.find(claimed)
	if !there {
		c.decline(problem.Excerpt(c.request.Text), "the model read something into this that its words do not say")
	} else if err := use(quoted); err != nil {
		c.decline(quoted, fault.Sentence(err))
	}
}

func (c *sideCheck) decline(words, reason string) {
	if wish := (problem.Unsupported{Text: words, Reason: reason}); !slices.Contains(c.Unsupported, wish) {
		c.Unsupported = append(c.Unsupported, wish)
	}
}

func (c *sideCheck) addFact(fact sideFact, quoted string) error {
	attribute, err := c.schema.Attribute(fact.Attribute)
	if err != nil {
		return err
	}
	option, known := c.request.Table.Option(fact.Option)
	if !known {
		return spec.UnknownOption(c.request.Table, fact.Option)
	}
	if named := c.request.Table.Options[option]; !mentions(c.source.tokens, named.Name()) && !mentions(c.source.tokens, named.ID) {
		return fault.Invalidf("the model took this for a fact about an option that the text does not name")
	}
	claim, objection := checkFact(attribute, fact.Value, quoted, c.request.Party.Timezone)
	if objection != nil {
		return errors.New(objection.Message)
	}
	c.Facts = append(c.Facts, problem.Fact{CandidateID: fact.Option, AttributeID: attribute.ID, Claim: claim})
	return nil
}

// compare takes the built-in reading as a second opinion. It adds no rule: it doubts one that the model has turned
// round, and lists a wish that the model passed over.
func (c *sideCheck) compare(local side.Reading) {
	accounted := func(quoted string) bool {
		return slices.ContainsFunc(c.Rules, func(rule problem.Rule) bool { return overlap(rule.Quote, quoted) && rule.Kind == problem.Limit }) ||
			slices.ContainsFunc(c.Facts, func(fact problem.Fact) bool { return overlap(fact.Quote, quoted) }) ||
			slices.ContainsFunc(c.Unsupported, func(wish problem.Unsupported) bool { return overlap(wish.Text, quoted) })
	}
	for _, plain := range local.Rules {
		read := false
		for i, rule := range c.Rules {
			if !slices.ContainsFunc(rule.Attributes(), func(id string) bool { return slices.Contains(plain.Attributes(), id) }) {
				continue
			}
			read = read || rule.Kind == plain.Kind || overlap(rule.Quote, plain.Quote)
			if opposed(rule, plain) {
				c.Rules[i].Status, c.Rules[i].Doubt = problem.Hypothesis, "the model read it one way, and its plain words point the other"
			}
		}
		if !read && !accounted(plain.Quote) {
			c.decline(plain.Quote, "the model made no rule of it")
		}
	}
}
