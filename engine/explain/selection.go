package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
	"parley/engine/solve"
)

// step is one declared selection step. The declaration is public; what the step did is told only if it is open.
type step struct {
	kind       problem.StepKind
	words      string
	attributes []string
	ran        bool
	// open is false from the first step that reads a hidden rule on, and when a kept option is hidden.
	open bool

	considered int
	kept       []int
	// lead is what was compared of the first option that the step kept, and behind the same of the runner-up.
	lead, behind string
	runnerUp     int
}

func (s *step) keeps(option int) bool {
	_, found := slices.BinarySearch(s.kept, option)
	return found
}

func (s *step) narrowed() bool { return len(s.kept) < s.considered }

// Steps words the declared selection steps, which everyone may see.
func (v *View) Steps() []string {
	words := make([]string, len(v.steps))
	for i := range v.steps {
		words[i] = v.steps[i].words
	}
	return words
}

// Selection has a line for each declared step, with what it kept and the values that it compared.
func (v *View) Selection() []string {
	lines := make([]string, len(v.steps))
	for i := range v.steps {
		lines[i] = phrase.Capital(v.steps[i].words) + ": " + v.stepOutcome(&v.steps[i]) + "."
	}
	return lines
}

func (v *View) stepOutcome(s *step) string {
	switch {
	case v.sealed:
		return "what it compared is not shown to you"
	case !s.ran:
		return "not run, as there was nothing settled to pick from"
	case !s.open:
		return "applied, but what it compared is not shown to you"
	case s.considered == 1:
		return "not needed, as only " + v.Name(s.kept[0]) + aside(s.lead) + " was left"
	case !s.narrowed():
		return "no difference among the " + phrase.Count(s.considered, "option") + aside(s.lead)
	}
	text := v.some(s.kept, 2) + aside(s.lead) + ", ahead of " + v.Name(s.runnerUp) + aside(s.behind)
	if rest := s.considered - len(s.kept) - 1; rest > 0 {
		text += " and " + phrase.Number(rest) + " more"
	}
	return text
}

func (v *View) pickReason() string {
	if slices.ContainsFunc(v.steps, func(s step) bool { return !s.open }) {
		return "it meets every limit, and the agreed steps chose it (" + strings.Join(v.Steps(), ", then ") + ")"
	}
	var wins []string
	for i := range v.steps {
		s := &v.steps[i]
		switch {
		case !s.narrowed():
		case len(s.kept) == 1 && (s.kind == problem.Prefer || s.kind == problem.PartyPriority):
			wins = append(wins, s.verb()+s.words+" ("+s.lead+", against "+s.behind+" for "+v.Name(s.runnerUp)+")")
		default:
			wins = append(wins, s.verb()+s.words+aside(s.lead))
		}
	}
	if len(wins) == 0 {
		return v.aloneReason()
	}
	return "of the " + phrase.Number(v.steps[0].considered) + " best options that meet every limit, it " + strings.Join(wins, ", and then ")
}

// verb joins "it" to the step's words.
func (s *step) verb() string {
	switch {
	case strings.HasPrefix(s.words, "“"):
		return "wins on "
	case s.kind == problem.StableID:
		return "wins "
	case s.kind == problem.Balanced || s.kind == problem.PartyPriority || s.kind == problem.PriorityByHistory,
		strings.HasPrefix(s.words, "one "):
		return "is "
	}
	return "has "
}

func fair(kind problem.StepKind) bool {
	return kind == problem.MinimizeMax || kind == problem.MaximizeMin || kind == problem.Equalize
}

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
		if s.ran = i < len(selection.Steps) && !v.sealed; s.ran && open {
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
		return "no side ranks it below " + ordinal(count+1)
	}
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return phrase.Number(n) + [...]string{"st", "nd", "rd"}[last-1]
	}
	return phrase.Number(n) + "th"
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
