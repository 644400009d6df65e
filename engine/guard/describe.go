package guard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
	"parley/engine/phrase"
)

// loaded returns the vocabulary for wording, where a fault in the user's file, which every check reports, is no
// reason to show nothing.
func (v *Vocabulary) loaded() *terms.Graph {
	graph, err := v.graph()
	if err != nil {
		graph, _ = terms.Load(nil) // the embedded files are tested
	}
	return graph
}

// Describe says what a structure enforces: "Blocks buy and swap of meme coins".
func (v *Vocabulary) Describe(s Structure) string {
	j := newJudge(v.loaded(), s)
	verb, actions := "Blocks", phrase.And(labelsOf(j.scope))
	if slices.Contains(s.when().Without, "approval") {
		verb, j.without = "Asks before", nil
	}
	if actions == "" {
		actions = "any action"
	}
	what := actions
	switch {
	case s.Operator == Max, s.Operator == Min:
		side := map[Operator]string{Max: "over", Min: "under"}[s.Operator]
		what = fmt.Sprintf("%s where %s is %s %s", actions, j.measureLabel(), side, withUnit(s.Value.String(), s.Unit))
	case s.Operator == Only:
		what = fmt.Sprintf("%s with anything but %s", actions, labels(j.subjects))
	case len(s.Subjects) == 0:
	case len(s.Scope) == 0 && (j.subjects[0].term(terms.Action) != nil || j.subjects[0].shape == commandShape):
		what = phrase.And(labelsOf(j.subjects))
	case len(s.Scope) == 0 || j.subjects[0].term(terms.Asset) == nil && j.subjects[0].term(terms.Food) == nil:
		what = fmt.Sprintf("%s involving %s", actions, labels(j.subjects))
	default:
		what = fmt.Sprintf("%s of %s", actions, phrase.And(labelsOf(j.subjects)))
	}
	return verb + " " + what + j.describeWhen()
}

func (j judge) describeWhen() (out string) {
	when := j.when()
	var times []string
	if len(when.Days) > 0 {
		var days []string
		for _, day := range when.Days {
			days = append(days, phrase.Capital(day)+"s")
		}
		times = append(times, " on "+phrase.And(days))
	}
	switch {
	case when.After != "" && when.Before != "":
		times = append(times, fmt.Sprintf(" from %s to %s", when.After, when.Before))
	case when.After != "":
		times = append(times, " from "+when.After)
	case when.Before != "":
		times = append(times, " before "+when.Before)
	}
	if len(j.with) > 0 {
		out += ", for " + labels(j.with) + ","
	}
	out += strings.Join(times, map[bool]string{true: " or"}[when.Either])
	if len(j.without) > 0 {
		out = strings.TrimSuffix(out, ",") + ", except with " + labels(j.without)
	}
	return strings.TrimSuffix(out, ",")
}

func (s subject) label() string {
	if len(s.parts) == 1 && s.parts[0].terms != nil && s.parts[0].terms[0].ID == s.written {
		return s.parts[0].terms[0].Label
	}
	if s.shape == phraseShape {
		return strings.ReplaceAll(s.written, "_", " ")
	}
	return s.written
}

func labelsOf(subjects []subject) []string {
	names := make([]string, len(subjects))
	for i, s := range subjects {
		names[i] = s.label()
	}
	return names
}

func labels(subjects []subject) string { return phrase.Or(labelsOf(subjects)) }

// Example returns a /check line that the structure blocks, or "" if it finds none. Each candidate is judged before it
// is offered.
func (v *Vocabulary) Example(s Structure) string {
	if s.Validate() != nil {
		return ""
	}
	j := newJudge(v.loaded(), s)
	for _, line := range j.candidates() {
		call, err := ParseLine(line)
		if err != nil {
			continue
		}
		if acts, err := act.Read(j.graph, call.Tool, call.Input, time.Time{}); err == nil && j.call(acts).breaks == terms.Yes {
			return "/check " + line
		}
	}
	return ""
}

func (j judge) candidates() (lines []string) {
	targets := []string{""}
	switch j.Operator {
	case Exclude:
		for _, s := range j.subjects {
			lines = append(lines, commandsFor(s)...)
			targets = append(targets, argumentsFor(s)...)
		}
	case Only:
		targets = []string{"DOGE", "BTC", "chain=Tron", "chain=Base", "branch=main", "cabin=first", "to=ana@example.com", "/etc/hosts", "vendor=Acme"}
		lines = []string{"bash npm install", "bash yarn install", "bash pip install requests"}
	case Max, Min:
		targets = j.argumentsBeyond()
	}
	for _, action := range j.scope {
		lines = append(lines, commandsFor(action)...)
	}
	with := ""
	if len(j.with) > 0 {
		with = argumentsFor(j.with[0])[0]
	}
	for _, tool := range append(slices.Clone(j.Scope), "buy", "swap", "book", "write") {
		for _, target := range targets {
			lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{tool, target, with, j.timeArgument()}, " ")), " "))
		}
	}
	return lines
}

// commandsFor writes the first choices of the subject's patterns as shell commands.
func commandsFor(s subject) (lines []string) {
	if term := s.term(terms.Action); term != nil && len(s.parts) == 1 {
		for _, pattern := range term.Patterns {
			words := strings.Fields(pattern)
			for i := range words {
				words[i], _, _ = strings.Cut(words[i], "|")
			}
			lines = append(lines, "bash "+strings.ReplaceAll(strings.Join(words, " "), "*", ""))
		}
	} else if s.shape == commandShape || s.term(terms.Program) != nil || term != nil {
		lines = append(lines, "bash "+s.written)
	}
	return lines
}

// argumentsFor returns ways to write a member of the subject on a /check line.
func argumentsFor(s subject) (arguments []string) {
	if s.shape == addressShape {
		return []string{"to=" + s.written}
	}
	if len(s.parts) == 1 {
		for _, term := range s.parts[0].terms {
			for len(term.Members) > 0 && (term.Kind == terms.Asset || term.Kind == terms.Chain || term.Kind == terms.Branch) {
				term = term.Members[0]
			}
			switch term.Kind {
			case terms.Chain, terms.Branch, terms.Cabin:
				arguments = append(arguments, string(term.Kind)+"="+term.ID)
			case terms.Path:
				arguments = append(arguments, "path="+strings.ReplaceAll(append(term.Patterns, term.ID)[0], "*", "a"))
			default:
				arguments = append(arguments, term.Label)
			}
		}
	}
	return append(arguments, strings.ReplaceAll(s.label(), "*", "a"))
}

func (j judge) argumentsBeyond() []string {
	limit, _ := decimal.NewFromString(j.Value.String()) // Validate has checked it
	value := decimal.Max(limit.Add(limit), limit.Add(decimal.NewFromInt(1)))
	if j.Operator == Min {
		value = limit.Div(decimal.NewFromInt(2))
	}
	id, _ := j.measure()
	if id == "" {
		id = strings.ReplaceAll(j.Subjects[0], " ", "_")
	}
	argument := id + "=" + strings.ReplaceAll(withUnit(value.String(), j.Unit), " ", "")
	if len(j.with) > 0 || id != "amount" && id != "leverage" {
		return []string{argument}
	}
	return []string{"ETH " + argument, argument}
}

func (j judge) timeArgument() string {
	when := j.when()
	if !when.timed() {
		return ""
	}
	after, before := when.hours()
	if when.Before != "" {
		after = (before + 24*time.Hour - 30*time.Minute) % (24 * time.Hour)
	}
	argument := ""
	if len(when.Days) > 0 {
		argument = "day=" + when.Days[0]
	}
	if when.After+when.Before != "" {
		argument += " time=" + time.Time{}.Add(after).Format(clockLayout)
	}
	return argument
}
