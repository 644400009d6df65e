package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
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

// Decisive reports whether the declared steps end in a tie-break, which leaves a further one nothing to do.
func (v *View) Decisive() bool {
	return len(v.steps) > 0 && v.steps[len(v.steps)-1].kind == problem.StableID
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
		case len(s.kept) == 1 && s.lead != "" && strings.HasPrefix(v.Name(s.kept[0]), s.lead):
			// A time slot is named by its value, which need not be said twice.
			wins = append(wins, s.verb()+s.words+" (the runner-up is "+v.Name(s.runnerUp)+")")
		case len(s.kept) == 1 && s.lead != "" && (s.kind == problem.Prefer || s.kind == problem.PartyPriority):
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
		strings.HasPrefix(s.words, "one "), strings.HasPrefix(s.words, "the one "):
		return "is "
	}
	return "has "
}

func fair(kind problem.StepKind) bool {
	return kind == problem.MinimizeMax || kind == problem.MaximizeMin || kind == problem.Equalize
}
