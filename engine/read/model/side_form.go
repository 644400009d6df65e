package model

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/engine/llm"
	"parley/engine/problem"
	"parley/engine/read/text"
	"parley/engine/spec"
)

// sideAnswer is flat where a rule is a tree, since not every server can follow a schema that refers to itself.
type sideAnswer struct {
	Limits      []sideLimit      `json:"limits"`
	Preferences []sidePreference `json:"preferences"`
	Facts       []sideFact       `json:"facts"`
	Unsupported []sideWish       `json:"unsupported"`
	Indifferent []string         `json:"indifferent" jsonschema:"ids of attributes that the speaker does not care about"`
	Foremost    []string         `json:"foremost" jsonschema:"ids of attributes that the speaker says matter most"`
	Place       string           `json:"place" jsonschema:"the exact words that say where the speaker is, or empty"`
	Timezone    string           `json:"timezone" jsonschema:"the IANA zone of that place, or empty"`
}

type sideLimit struct {
	Quote  string     `json:"quote"`
	Tests  []sideTest `json:"tests"`
	Join   join       `json:"join"`
	When   []sideTest `json:"when" jsonschema:"the limit applies only to options that pass all of these; usually empty"`
	Unsure bool       `json:"unsure"`
}

type sidePreference struct {
	Quote     string     `json:"quote"`
	Attribute string     `json:"attribute_id"`
	Better    better     `json:"better"`
	Values    []string   `json:"values" jsonschema:"the target, or the order with the best first; otherwise empty"`
	Tests     []sideTest `json:"tests" jsonschema:"empty unless better is passing"`
	Priority  int        `json:"priority" jsonschema:"1 unless the speaker ranks their preferences; 1 matters most"`
	Unsure    bool       `json:"unsure"`
}

type sideTest struct {
	Attribute string     `json:"attribute_id"`
	Op        problem.Op `json:"op"`
	Values    []string   `json:"values"`
}

type sideFact struct {
	Quote     string `json:"quote"`
	Option    string `json:"candidate_id"`
	Attribute string `json:"attribute_id"`
	Value     string `json:"value"`
}

type sideWish struct {
	Quote string `json:"quote"`
}

// join is problem.All or problem.Any, under a type of its own so that the form can list just those two.
type join problem.Op

// better says how a preference compares options. Its other values are the two directions.
type better string

const (
	nearer  better = "nearer"
	ordered better = "order"
	passing better = "passing"
)

var sideForm = sync.OnceValue(func() llm.Form {
	return llm.FormOf[sideAnswer]("side",
		llm.OneOf(join(problem.All), join(problem.Any)),
		llm.OneOf(better(problem.Min), better(problem.Max), nearer, ordered, passing),
		llm.OneOf(problem.Eq, problem.Ne, problem.In, problem.NotIn, problem.Lt, problem.Le, problem.Gt, problem.Ge, problem.Between,
			problem.ContainsAll, problem.ContainsAny, problem.ContainsNone, problem.Within, problem.Overlaps, problem.Avoids))
})

// rule writes the limit as a caller would have sent it, to be bound by the same code.
func (l sideLimit) rule(schema spec.Schema) spec.Rule {
	return spec.Rule{Kind: problem.Limit, Predicate: predicate(schema, l.Tests, l.Join), When: predicate(schema, l.When, join(problem.All))}
}

func (p sidePreference) rule(schema spec.Schema) spec.Rule {
	rule := spec.Rule{Kind: problem.Preference, AttributeID: p.Attribute, Priority: new(max(p.Priority, 1))}
	switch p.Better {
	case passing:
		rule.AttributeID, rule.Predicate = "", predicate(schema, p.Tests, join(problem.All))
	case nearer:
		rule.Target = oneOrMany(p.Values)
	case ordered:
		for _, value := range p.Values {
			rule.Order = append(rule.Order, literal(value))
		}
	default:
		rule.Direction = problem.Direction(p.Better)
	}
	return rule
}

func predicate(schema spec.Schema, tests []sideTest, how join) *spec.Predicate {
	parts := make([]spec.Predicate, len(tests))
	for i, test := range tests {
		parts[i] = spec.Predicate{AttributeID: test.Attribute, Op: test.Op, Value: test.operand(schema)}
	}
	switch {
	case len(parts) == 0:
		return nil
	case len(parts) == 1:
		return &parts[0]
	case how == join(problem.Any):
		return &spec.Predicate{Any: parts}
	}
	return &spec.Predicate{All: parts}
}

func (t sideTest) operand(schema spec.Schema) spec.Literal {
	attribute, _ := schema.Attribute(t.Attribute) // an unknown one is refused when the rule is bound
	all := func(is func(string) bool) bool {
		return len(t.Values) > 0 && !slices.ContainsFunc(t.Values, func(value string) bool { return !is(value) })
	}
	stretch := len(t.Values) == 2 && slices.Contains([]problem.Op{problem.Within, problem.Overlaps, problem.Avoids}, t.Op)
	switch {
	case attribute.Type.Temporal() && all(isWeekday):
		return literal(map[string][]string{"weekday": t.Values})
	case stretch && all(isClock):
		return literal(map[string][]string{"time_of_day": t.Values})
	case stretch:
		return literal(map[string]string{"start": t.Values[0], "end": t.Values[1]})
	case attribute.Type == problem.TypeSet || t.Op == problem.In || t.Op == problem.NotIn:
		return literal(t.Values)
	}
	return oneOrMany(t.Values)
}

func isWeekday(value string) bool {
	_, is := text.Weekday(strings.ToLower(value))
	return is
}

func isClock(value string) bool {
	_, err := time.Parse("15:04", value)
	return err == nil || value == "24:00"
}

func oneOrMany(values []string) spec.Literal {
	if len(values) == 1 {
		return literal(values[0])
	}
	return literal(values)
}

func literal(value any) spec.Literal {
	encoded, _ := json.Marshal(value) // strings always encode
	return encoded
}
