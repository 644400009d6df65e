package guard

import (
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"parley/engine/guard/act"
	"parley/engine/guard/terms"
)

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
		targets = []string{"DOGE", "BTC", "chain=Tron", "chain=Base", "branch=main", "cabin=first", "to=ana@example.com", "/etc/hosts",
			"vendor=Acme"}
		lines = []string{"bash npm install", "bash yarn install", "bash pip install requests"}
	case Max, Min:
		targets = j.argumentsBeyond()
	}
	for _, action := range j.scope {
		for _, command := range commandsFor(action) {
			lines = append(lines, command)
			if len(j.subjects) > 0 && j.subjects[0].term(terms.Branch) != nil {
				lines = append(lines, command+" origin "+j.subjects[0].written)
			}
		}
	}
	with := ""
	if len(j.with) > 0 {
		with = argumentsFor(j.with[0])[0]
	}
	for _, tool := range j.tools() {
		for _, target := range targets {
			lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{tool, target, with, j.timeArgument()}, " ")), " "))
		}
	}
	return lines
}

// tools returns names for a tool that the rule may cover.
func (j judge) tools() (names []string) {
	for _, s := range slices.Concat(j.scope, j.subjects) {
		if action := s.term(terms.Action); action != nil && action.ID != "spend" {
			names = append(names, action.ID)
		}
	}
	return slices.Concat(names, []string{"buy", "swap", "book", "write"}, j.Scope)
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
