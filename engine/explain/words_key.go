package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// degrees holds the words for the better end of an attribute.
type degrees struct{ more, most string }

func degreesOf(attribute problem.Attribute, direction problem.Direction) degrees {
	low, high := degrees{"lower", "lowest"}, degrees{"higher", "highest"}
	switch {
	case attribute.Type == problem.TypeMoney:
		low.more = "cheaper"
	case attribute.Type == problem.TypeDuration:
		low, high = degrees{"shorter", "shortest"}, degrees{"longer", "longest"}
	case attribute.Type.Temporal():
		low, high = degrees{"earlier", "earliest"}, degrees{"later", "latest"}
	case attribute.Type == problem.TypeBoolean:
		low, high = degrees{"no", "no"}, degrees{"yes", "yes"}
	}
	if direction == problem.Min {
		return low
	}
	return high
}

// terms writes a score's sum: "2 × rating − 0.1 × price".
func (w Words) terms(terms []problem.Term) string {
	var sum strings.Builder
	for i, term := range terms {
		switch negative := term.Weight.IsNegative(); {
		case negative && i == 0:
			sum.WriteString("−")
		case negative:
			sum.WriteString(" − ")
		case i > 0:
			sum.WriteString(" + ")
		}
		if weight := term.Weight.Abs(); !weight.Equal(decimal.NewFromInt(1)) {
			sum.WriteString(weight.String() + " × ")
		}
		sum.WriteString(w.attribute(term.AttributeID).Name())
		var worths []string
		for _, category := range slices.Sorted(maps.Keys(term.Values)) {
			worths = append(worths, category+" "+term.Values[category].String())
		}
		if len(worths) > 0 {
			sum.WriteString(" [" + strings.Join(worths, ", ") + "]")
		}
	}
	return sum.String()
}

// best words the option that a key likes most, to follow "pick": "the lowest price".
func (w Words) best(key problem.Rule) string {
	attribute := w.attribute(key.AttributeID)
	switch {
	case key.Kind == problem.Score:
		return "the highest score (" + w.terms(key.Terms) + ")"
	case key.Predicate != nil && key.Predicate.Op == problem.Eq && byName(key):
		return "the one chosen by name (" + w.need(*key.Predicate) + ")"
	case key.Predicate != nil:
		return "one where " + w.clause(*key.Predicate)
	case key.Target != nil:
		return "the " + attribute.Name() + " nearest to " + attribute.Format(key.Target, w.Zone)
	case len(key.Order) > 0:
		return "the best " + attribute.Name() + " (" + strings.Join(w.values(attribute, key.Order), ", then ") + ")"
	case attribute.Type == problem.TypeBoolean:
		return "one where " + attribute.Name() + " is " + degreesOf(attribute, key.Direction).most
	}
	return "the " + degreesOf(attribute, key.Direction).most + " " + attribute.Name()
}

// better words being ahead on a key, to precede "for Ana": "cheaper", "shorter walk".
func (w Words) better(key problem.Rule) string {
	attribute := w.attribute(key.AttributeID)
	degrees := degreesOf(attribute, key.Direction)
	switch {
	case key.Kind == problem.Score:
		return "a higher score"
	case key.Predicate != nil || byName(key):
		return "a better fit"
	case !directed(key) || attribute.Type == problem.TypeBoolean:
		return "better on " + attribute.Name()
	case w.only(attribute) && (attribute.Type.Temporal() || degrees.more == "cheaper"):
		return degrees.more
	case degrees.more == "cheaper":
		return "lower " + attribute.Name()
	}
	return degrees.more + " " + attribute.Name()
}

// topic is the shortest name for a key: what it is about.
func (w Words) topic(key problem.Rule) string {
	switch {
	case key.Kind == problem.Score:
		return "score"
	case key.Predicate != nil:
		return w.Predicate(*key.Predicate)
	}
	return w.attribute(key.AttributeID).Name()
}

// Step words a selection step, to follow "pick": "the most even hours". side is the name of the party that a
// party_priority step follows.
func (w Words) Step(step problem.Step, side string) string {
	subject := strings.ReplaceAll(cmp.Or(step.Name, step.Measure), "_", " ")
	if subject == "" {
		subject = phrase.And(w.names(step.Attributes))
	}
	keys := make([]string, len(step.Keys))
	for i, key := range step.Keys {
		keys[i] = w.best(key)
	}
	rounds := ""
	if step.Cumulative {
		rounds = ", counting earlier rounds"
	}
	switch step.Kind {
	case problem.MinimizeMax:
		return "the lowest " + subject + " for whoever has the most" + rounds
	case problem.MaximizeMin:
		return "the highest " + subject + " for whoever has the least" + rounds
	case problem.Equalize:
		return "the most even " + subject + rounds
	case problem.FewestViolations:
		return "the fewest unmet wishes" + aside(subject)
	case problem.PriorityByHistory:
		return "the kindest to whoever lost last time" + aside(subject)
	case problem.FewestChanges:
		return "the fewest changes from last time" + aside(subject)
	case problem.Prefer:
		return strings.Join(keys, ", then ")
	case problem.PartyPriority:
		return "the best for " + cmp.Or(side, step.PartyID) + aside(strings.Join(keys, ", then "))
	case problem.Balanced:
		return "the most balanced between the sides"
	case problem.StableID:
	}
	return "a tie-break by id"
}
