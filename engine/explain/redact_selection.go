package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/solve"
)

func (r *redactor) selection() {
	v, selection := r.view, r.result.Selection
	if !v.withheld {
		v.pick = r.option(selection.Selected)
	}
	switch {
	case !v.sealed:
		v.tie, v.remaining = selection.Tie, r.visible(selection.Remaining)
	case v.pick >= 0:
		v.remaining = []int{v.pick}
	}

	open := !v.sealed && len(r.visible(r.result.Kept)) == len(r.result.Kept)
	for i, declared := range r.problem.Decision.Steps {
		open = open && r.mayShow(declared)
		s := step{kind: declared.Kind, words: r.stepWords(declared), attributes: r.stepAttributes(declared), runnerUp: none}
		s.ran = i < len(selection.Steps) && !v.sealed
		if s.ran && open {
			r.openStep(&s, selection.Steps[i], selection.Selected)
		}
		v.steps = append(v.steps, s)
	}
}

func (r *redactor) stepWords(declared problem.Step) string {
	words, side := r.view.words(), ""
	if party, ok := r.problem.Party(declared.PartyID); ok {
		words, side = r.view.sides[party].words, r.view.sides[party].name
	}
	if declared.Label != "" {
		return "“" + declared.Label + "”"
	}
	return words.Step(declared, side)
}

// mayShow reports whether a step reads only facts and rules that the viewer may see.
func (r *redactor) mayShow(declared problem.Step) bool {
	switch declared.Kind {
	case problem.PartyPriority:
		party, ok := r.problem.Party(declared.PartyID)
		return len(declared.Keys) > 0 || ok && r.view.sides[party].open
	case problem.Balanced, problem.FewestViolations:
		return r.view.complete
	case problem.PriorityByHistory:
		return r.view.complete || declared.Measure != ""
	default:
		return true
	}
}

// stepAttributes lists the attributes that a step's declaration names.
func (r *redactor) stepAttributes(declared problem.Step) []string {
	ids := slices.Clone(declared.Attributes)
	for _, key := range declared.Keys {
		ids = append(ids, key.Attributes()...)
	}
	if declared.Measure != "" {
		for _, share := range r.problem.Shares(declared) {
			ids = append(ids, r.problem.Table.Attributes[share].ID)
		}
	}
	return ids
}

// openStep records what a step did. Of several options that it kept, it speaks of the one that went on to be picked.
func (r *redactor) openStep(s *step, done solve.StepResult, pick int) {
	s.open, s.considered, s.kept = true, len(done.Considered), r.visible(done.Kept)
	if pick == solve.None {
		pick = done.Kept[0]
	}
	s.lead = r.compared(done, pick, len(done.Kept) == 1 || pick == r.result.Selection.Selected)
	if len(done.SetAside) > 0 {
		next := r.result.Try(done.Step, done.SetAside).Kept[0]
		s.runnerUp, s.behind = r.option(next), r.compared(done, next, false)
	}
}

// compared words the values that a step read of one option, with each party's share if asked.
func (r *redactor) compared(done solve.StepResult, option int, shares bool) string {
	place, _ := slices.BinarySearch(done.Considered, option)
	values := done.Values[place]
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = formatValue(done.Units[i], value, r.view.words().Zone)
	}
	switch {
	case len(values) == 0 || done.Step.Kind == problem.StableID:
		return ""
	case len(done.Step.Keys) == 1 && done.Step.Keys[0].Predicate != nil && values[0] == problem.Bool(true):
		return "" // the step's own words say it
	case done.Step.Kind == problem.Prefer || done.Step.Kind == problem.PartyPriority:
		return strings.Join(texts, ", ")
	case values[0] == nil:
		return "a fact is missing"
	case fair(done.Step.Kind) && shares:
		return r.shares(done, texts)
	}
	first, _ := values[0].(problem.Number)
	count := int(first.IntPart())
	switch done.Step.Kind {
	case problem.MinimizeMax:
		return "the most is " + texts[0]
	case problem.MaximizeMin:
		return "the least is " + texts[0]
	case problem.Equalize:
		return texts[0] + " apart"
	case problem.FewestViolations:
		return strings.TrimSuffix(texts[0]+" unmet, "+texts[1]+" unknown", ", 0 unknown")
	case problem.PriorityByHistory:
		return phrase.Count(count, "side") + " losing twice running"
	case problem.FewestChanges:
		return phrase.Count(count, "change")
	default:
		if count == 0 {
			return "every side's first choice"
		}
		return "no lower than " + ordinal(count+1) + " for any side"
	}
}

// shares words each party's part in a fairness step: "Kai 3 h, Rosa 2 h and Tom 2 h".
func (r *redactor) shares(done solve.StepResult, texts []string) string {
	var parts []string
	for i, attribute := range done.Units[1:] {
		name := attribute.Name()
		if party, ok := r.problem.Party(attribute.BelongsTo); ok {
			name = r.view.sides[party].name
		}
		parts = append(parts, name+" "+texts[i+1])
	}
	if done.Step.Cumulative {
		return "running totals: " + few(parts, phrase.And)
	}
	return few(parts, phrase.And)
}
