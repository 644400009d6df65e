package guard

import (
	"fmt"
	"slices"
	"strings"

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

// Describe says what a structure enforces: "Blocks buying and swapping meme coins".
func (v *Vocabulary) Describe(s Structure) string {
	j := newJudge(v.loaded(), s)
	verb, actions := "Blocks", phrase.And(doing(j.scope))
	if slices.Contains(s.when().Without, approval) {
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
	case len(s.Scope) == 0 && j.subjects[0].isAction():
		what = phrase.And(doing(j.subjects))
	case len(s.Scope) > 0 && j.preposition() != "":
		what = fmt.Sprintf("%s %s %s", actions, j.preposition(), labels(j.subjects))
	case len(s.Scope) == 0 || !j.subjects[0].isDirectObject():
		what = fmt.Sprintf("%s that involves %s", actions, labels(j.subjects))
	default:
		what = actions + " " + phrase.And(labelsOf(j.subjects))
	}
	what += j.describeWhen()
	if s.when().Unlisted || s.when().Partial {
		what += "; asks when a call does not say"
	}
	if len(j.unplaced) > 0 {
		what += "; asks about " + labels(j.unplaced)
	}
	return verb + " " + what
}

// preposition ties the actions to a subject that is a place, and is empty for any other.
func (j judge) preposition() string {
	s := j.subjects[0]
	toward := !slices.ContainsFunc(j.Scope, func(id string) bool {
		return !slices.Contains([]string{"push", "force_push", "commit", "merge", "deploy", "bridge"}, id)
	})
	switch {
	case len(s.parts) != 1 || s.isDirectObject():
		return ""
	case s.term(terms.Venue) != nil:
		return "with"
	case s.term(terms.Branch) == nil && s.term(terms.Chain) == nil && s.term(terms.Environment) == nil:
		return ""
	case toward:
		return "to"
	}
	return "on"
}

func (s subject) isAction() bool {
	return s.shape == commandShape || s.term(terms.Action) != nil && s.term(terms.Item) == nil
}

// isDirectObject reports whether a verb takes the subject with no preposition, which a place or a person would need.
func (s subject) isDirectObject() bool {
	things := []terms.Kind{terms.Asset, terms.Food, terms.Item, terms.Cabin}
	return slices.ContainsFunc(things, func(kind terms.Kind) bool { return s.term(kind) != nil })
}

// doing names actions as things done: "buying", "force-pushing". A command, or a name of several words, stays as it is.
func doing(actions []subject) []string {
	names := labelsOf(actions)
	for i, name := range names {
		switch {
		case strings.Contains(name, " ") || strings.HasSuffix(name, "ing") || !actions[i].isAction() && !actions[i].isPlain(),
			slices.Contains([]string{"sudo", "ssh", "chmod", "chown"}, name):
		case slices.Contains([]string{"swap", "drop", "stop", "run", "bet", "tip", "ban", "bid", "commit", "transfer", "cancel"}, name):
			names[i] = name + name[len(name)-1:] + "ing"
		default:
			names[i] = strings.TrimSuffix(name, "e") + "ing"
		}
	}
	return names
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
