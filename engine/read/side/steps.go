package side

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/read/side/link"
	"parley/engine/read/text"
	"parley/engine/read/vocab"
)

//go:embed steps.txt
var stepFile string

var stepWords = sync.OnceValue(func() *vocab.Lexicon { return vocab.Parse(stepFile) })

const stepExamples = `try "cheapest", "fairest", "most balanced", "Ana decides" or "just pick one"`

// ReadSteps reads selection steps from words such as "fairest hours, then cheapest".
func ReadSteps(words string, table *problem.Table, parties []problem.Party) ([]problem.Step, error) {
	var steps []problem.Step
	for _, tokens := range stepPhrases(text.Tokenize(words)) {
		read, err := readStep(text.Quote(words, tokens), tokens, table, parties)
		if err != nil {
			return nil, err
		}
		steps = append(steps, read...)
	}
	if len(steps) == 0 {
		return nil, fault.Invalidf("say how to pick; %s", stepExamples)
	}
	return steps, nil
}

// stepPhrases cuts tokens at each "then" and comma, but keeps "over all weeks" with the step before it.
func stepPhrases(tokens []text.Token) [][]text.Token {
	var phrases [][]text.Token
	from := 0
	for i := 0; i <= len(tokens); i++ {
		then, found := stepWords().At(tokens, i, "then")
		_, goesOn := stepWords().At(tokens, i+1, "cumulative")
		if !found && i < len(tokens) && (tokens[i].Word != "," || goesOn) {
			continue
		}
		part := tokens[from:i]
		if text.WordAt(part, len(part)-1) == "and" {
			part = part[:len(part)-1]
		}
		if len(part) > 0 {
			phrases = append(phrases, part)
		}
		from = max(then.To, i+1)
		i = from - 1
	}
	return phrases
}

func readStep(words string, tokens []text.Token, table *problem.Table, parties []problem.Party) ([]problem.Step, error) {
	steps, err := namedStep(words, tokens, table, parties)
	if err != nil || steps[0].Kind == problem.Prefer {
		return steps, err
	}
	if extra := besidesStep(words, tokens, steps[0], table); extra != "" {
		return nil, fault.Invalidf(`%q does not fit the step in %q; give one way to pick at a time, joined by "then"`,
			extra, problem.Excerpt(words))
	}
	return steps, nil
}

// besidesStep returns a word that would change a step's meaning and is no part of its name: "least fair", "fairest and cheapest".
func besidesStep(words string, tokens []text.Token, step problem.Step, table *problem.Table) string {
	var rest []text.Token
	for i := 0; i < len(tokens); {
		match, found := stepWords().At(tokens, i)
		if !found {
			rest = append(rest, tokens[i])
		}
		i = max(match.To, i+1)
	}
	r := newReader(Request{Text: words, Table: table})
	other := func(l link.Link) bool {
		return l.Column != nil && l.Column.Measure == "" && l.Weight > link.Hinted && step.Kind != problem.FewestChanges && l.Kind != link.Party
	}
	for _, m := range r.markUp(rest) {
		if m.denies() || m.is(cueIf, cueOnlyIf, cueUnless) || m.says("least", "but") || m.hasLink(other) {
			return r.quote(marks{m})
		}
	}
	return ""
}

func namedStep(words string, tokens []text.Token, table *problem.Table, parties []problem.Party) ([]problem.Step, error) {
	says := func(kind problem.StepKind) bool { return stepWords().Has(tokens, string(kind)) }
	cumulative := stepWords().Has(tokens, "cumulative")
	for _, kind := range []problem.StepKind{problem.MaximizeMin, problem.Equalize, problem.MinimizeMax} {
		if says(kind) {
			return fairStep(problem.Step{Kind: kind, Cumulative: cumulative}, tokens, table)
		}
	}
	measure, named := measureIn(tokens, table)
	switch {
	case says(problem.FewestChanges):
		return []problem.Step{{Kind: problem.FewestChanges, Attributes: changeable(tokens, table)}}, nil
	case says(problem.Balanced) && (named || cumulative):
		return fairStep(problem.Step{Kind: problem.Equalize, Cumulative: cumulative}, tokens, table)
	case says(problem.Balanced):
		return []problem.Step{{Kind: problem.Balanced}}, nil
	case says(problem.PriorityByHistory):
		return []problem.Step{{Kind: problem.PriorityByHistory, Measure: measure}}, nil
	case says(problem.FewestViolations):
		return []problem.Step{{Kind: problem.FewestViolations}}, nil
	}
	reading := Read(Request{Text: "ideally " + words, Table: table})
	party := slices.IndexFunc(parties, func(p problem.Party) bool { return mentions(tokens, p.ID) || mentions(tokens, p.Name()) })
	switch {
	case party >= 0 && len(reading.Rules) == 0:
		return []problem.Step{{Kind: problem.PartyPriority, PartyID: parties[party].ID}}, nil
	case len(reading.Rules) == 0 && says(problem.StableID):
		return []problem.Step{{Kind: problem.StableID}}, nil
	case len(reading.Rules) == 0 && says(problem.PartyPriority) && len(parties) > 0:
		return nil, fault.Invalidf("%q names no side; the sides are %s", problem.Excerpt(words), partyNames(parties))
	}
	return preferSteps(words, reading)
}

func preferSteps(words string, reading Reading) ([]problem.Step, error) {
	if len(reading.Unsupported) > 0 || len(reading.Rules) == 0 {
		return nil, fault.Invalidf("%q is not a way to pick among these options; %s", problem.Excerpt(words), stepExamples)
	}
	var steps []problem.Step
	for _, rule := range reading.Rules {
		if rule.Doubt != "" {
			return nil, fault.Invalidf("%s; name the column and the end that wins", rule.Doubt)
		}
		rule.Kind, rule.Quote, rule.Priority = problem.Preference, words, 0
		if rule.When != nil {
			rule.Predicate, rule.When = new(test{rule.When, *rule.Predicate}.flat()), nil
		}
		steps = append(steps, problem.Step{Kind: problem.Prefer, Keys: []problem.Rule{rule}})
	}
	return steps, nil
}

// fairStep gives a fairness step its measure. With no per-party quantity, "fairest" can only mean the most balanced.
func fairStep(step problem.Step, tokens []text.Token, table *problem.Table) ([]problem.Step, error) {
	step.Measure, _ = measureIn(tokens, table)
	switch all := measures(table); {
	case step.Measure != "" && step.Kind == problem.MinimizeMax && stepWords().Has(tokens, "fair"):
		// The lightest heaviest load leaves the others' free to differ, which nobody would call fairest.
		evenly := step
		evenly.Kind = problem.Equalize
		return []problem.Step{step, evenly}, nil
	case step.Measure != "":
		return []problem.Step{step}, nil
	case len(all) > 1:
		return nil, fault.Invalidf("say what should be fair: %s", phrase.Or(all))
	case step.Cumulative:
		return nil, fault.Invalidf("fairness over time needs a quantity for each side, such as hours; these options have none")
	}
	return []problem.Step{{Kind: problem.Balanced}}, nil
}

func measures(table *problem.Table) []string {
	var all []string
	for _, attribute := range table.Attributes {
		if attribute.Measure != "" && attribute.Type.Numeric() && !slices.Contains(all, attribute.Measure) {
			all = append(all, attribute.Measure)
		}
	}
	return all
}

// measureIn returns the per-party quantity that the words name, or else the table's only one.
func measureIn(tokens []text.Token, table *problem.Table) (measure string, named bool) {
	all := measures(table)
	if at := slices.IndexFunc(all, func(measure string) bool { return mentions(tokens, measure) }); at >= 0 {
		return all[at], true
	}
	if len(all) == 1 {
		return all[0], false
	}
	return "", false
}

// changeable returns the columns that the words name, or else all of them.
func changeable(tokens []text.Token, table *problem.Table) []string {
	var named []string
	for _, attribute := range table.Attributes {
		if mentions(tokens, attribute.Name()) || mentions(tokens, attribute.Measure) {
			named = append(named, attribute.ID)
		}
	}
	if named == nil {
		return table.AttributeIDs()
	}
	return named
}

func mentions(tokens []text.Token, name string) bool {
	stems := func(tokens []text.Token) string {
		var joined strings.Builder
		for _, token := range tokens {
			joined.WriteString(" " + token.Stem + " ")
		}
		return joined.String()
	}
	return name != "" && strings.Contains(stems(tokens), stems(tokensOf(name)))
}

func partyNames(parties []problem.Party) string {
	names := make([]string, len(parties))
	for i, party := range parties {
		names[i] = party.Name()
	}
	return phrase.And(names)
}
