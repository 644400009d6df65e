package model

import (
	"fmt"
	"slices"
	"time"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/read/quote"
	"parley/engine/read/text"
	"parley/engine/spec"
)

// addRule refuses a rule whose numbers or times are not those of its quote. A name that the quote lacks may be a fair
// inference, as "thai" is from "Asian", so it makes the rule a hypothesis for the party to confirm.
func (c *sideCheck) addRule(given spec.Rule, quoted string, unsure bool) error {
	rule, err := c.schema.Rule(given)
	if err != nil {
		return err
	}
	rule.Quote = quoted
	if unsure {
		rule.Doubt = "the model was not sure of its reading"
	}
	for _, operand := range operandsOf(rule) {
		attribute, _ := c.schema.Attribute(operand.AttributeID) // the rule has been bound
		if attribute.ID == problem.OptionAttribute {
			if operand.Value, err = c.spokenName(operand.Value, quoted); err != nil {
				return err
			}
		}
		written := attribute.Format(operand.Value, c.request.Party.Timezone)
		switch _, numeric := operand.Value.(problem.Number); {
		case numeric && unspoken(attribute, operand.Value, quoted), otherTime(attribute, operand.Value, quoted):
			return fault.Invalidf("the model read it as %s %s, which these words do not say", attribute.Name(), written)
		case unspoken(attribute, operand.Value, quoted):
			rule.Doubt = fmt.Sprintf("the model took it to mean %s, which it does not name", written)
		}
	}
	if rule.Doubt != "" {
		rule.Status = problem.Hypothesis
	}
	c.Rules = append(c.Rules, rule)
	return nil
}

// spokenName turns an option's id into what the quote would call it.
func (c *sideCheck) spokenName(id problem.Value, quoted string) (problem.Value, error) {
	given, _ := id.(problem.Text)
	option, known := c.request.Table.Option(string(given))
	switch {
	case !known:
		return nil, spec.UnknownOption(c.request.Table, string(given))
	case mentions(text.Tokenize(quoted), string(given)):
		return id, nil
	}
	return problem.Text(c.request.Table.Options[option].Name()), nil
}

// operandsOf returns each single value that a rule holds, with its attribute and op.
func operandsOf(rule problem.Rule) (operands []problem.Predicate) {
	add := func(attributeID string, op problem.Op, value problem.Value) {
		values, many := value.(problem.List)
		if !many && value != nil {
			values = problem.List{value}
		}
		for _, one := range values {
			operands = append(operands, problem.Comparison(attributeID, op, one))
		}
	}
	add(rule.AttributeID, "", rule.Target)
	add(rule.AttributeID, "", problem.List(rule.Order))
	for _, comparison := range rule.Comparisons() {
		add(comparison.AttributeID, comparison.Op, comparison.Value)
	}
	return operands
}

// otherTime reports whether the quote gives times or days, and the value holds none of them.
func otherTime(attribute problem.Attribute, value problem.Value, quoted string) bool {
	var agree []bool
	tokens := text.Tokenize(quoted)
	for i, token := range tokens {
		switch value := value.(type) {
		case problem.TimeOfDay:
			if clock, ok := text.ClockAt(tokens, i); ok {
				agree = append(agree, isAt(clock, value.From) || isAt(clock, value.To))
			}
		case problem.Weekdays:
			if day, ok := text.Weekday(token.Word); ok {
				agree = append(agree, slices.Contains(value.Days, day))
			}
		case problem.Instant, problem.Interval:
			_, contradicted := quote.Check(attribute, value, quoted)
			return contradicted
		}
	}
	return len(agree) > 0 && !slices.Contains(agree, true)
}

func isAt(clock text.ClockTime, sinceMidnight time.Duration) bool {
	period := 24 * time.Hour
	if !clock.Settled {
		period /= 2
	}
	return clock.Since%period == sinceMidnight%period
}
