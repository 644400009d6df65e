package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
	"parley/engine/problem"
)

// Profile is what one column of a table was read as, for a person to check.
type Profile struct {
	Name, Type string
	// Holds is the range of an ordered column, or the commonest values of any other.
	Holds string
	// Missing counts the cells that are unknown or conflicted.
	Missing int
}

// Profiles describes each column of a table.
func Profiles(table *problem.Table) []Profile {
	table = withoutOptionColumn(table)
	profiles := make([]Profile, len(table.Attributes))
	for index, attribute := range table.Attributes {
		profile := Profile{Name: attribute.Name(), Type: typeWords(attribute)}
		var values []problem.Value
		for option := range table.Options {
			switch cell := table.Cell(option, index); cell.State {
			case problem.Known:
				values = append(values, cell.Value)
			case problem.Unknown, problem.Conflicted:
				profile.Missing++
			case problem.NotApplicable:
			}
		}
		switch {
		case len(values) == 0:
		case attribute.Type.Ordered():
			low, high := slices.MinFunc(values, problem.Compare), slices.MaxFunc(values, problem.Compare)
			profile.Holds = strings.Join(slices.Compact([]string{attribute.Format(low, ""), attribute.Format(high, "")}), " to ")
		case attribute.Type == problem.TypeBoolean:
			profile.Holds = phrase.Number(len(slices.DeleteFunc(values, func(v problem.Value) bool { return v == problem.Bool(false) }))) + " yes"
		default:
			profile.Holds = commonest(values)
		}
		profiles[index] = profile
	}
	return profiles
}

func typeWords(attribute problem.Attribute) string {
	if attribute.Type == problem.TypeMoney {
		return "money (" + string(attribute.Money()) + ")"
	}
	return map[problem.Type]string{
		problem.TypeBoolean: "yes or no", problem.TypeCategorical: "text", problem.TypeInteger: "whole number",
		problem.TypeDecimal: "number", problem.TypeDuration: "duration", problem.TypeTimestamp: "date or time",
		problem.TypeInterval: "time slot", problem.TypeSet: "list",
	}[attribute.Type]
}

// commonest names as many of the commonest categories or set members as fit in a narrow column, and counts the rest.
func commonest(values []problem.Value) string {
	const room = 32
	var distinct []string
	counts := map[string]int{}
	for _, value := range values {
		members, _ := value.(problem.Set)
		if text, ok := value.(problem.Text); ok {
			members = problem.Set{string(text)}
		}
		for _, member := range members {
			if counts[problem.Fold(member)] == 0 {
				distinct = append(distinct, member)
			}
			counts[problem.Fold(member)]++
		}
	}
	slices.SortStableFunc(distinct, func(a, b string) int { return counts[problem.Fold(b)] - counts[problem.Fold(a)] })
	shown, used := 0, 0
	for shown < len(distinct) && used+len(distinct[shown]) <= room {
		shown, used = shown+1, used+len(distinct[shown])+len("; ")
	}
	switch shown {
	case len(distinct):
		return strings.Join(distinct, "; ")
	case 0:
		return phrase.Count(len(distinct), "value")
	}
	return strings.Join(distinct[:shown], "; ") + " +" + phrase.Number(len(distinct)-shown)
}
