package mine

import (
	"slices"
	"strings"
)

// Relation is how two preferences stand to each other.
type Relation string

// The relations. Replaces covers both an opposite and a new value.
const (
	Unrelated Relation = "unrelated"
	Same      Relation = "same"
	Replaces  Relation = "replaces"
)

// Keys returns at most three index keys. Two gists that are related share one.
func (g Gist) Keys() []string {
	keys := []string{strings.Join(g.Terms, " ")}
	if len(g.Over) > 0 {
		keys = append(keys, strings.Join(g.Over, " "))
	}
	if g.Scale != "" {
		keys = append(keys, g.Scale+": "+strings.Join(g.context(), " "))
	}
	return sorted(keys)
}

// Relate judges two gists, in either order. In doubt they are unrelated: two rows cost less than a lost one.
func Relate(a, b Gist) Relation {
	switch {
	case len(a.Terms) == 0 || len(b.Terms) == 0, a.Field != b.Field && a.Field != "" && b.Field != "":
		return Unrelated
	case slices.Equal(a.Terms, b.Terms):
		if a.Against != b.Against || !slices.Equal(a.Except, b.Except) {
			return Replaces
		}
		return pick(len(a.Over) == 0 || len(b.Over) == 0 || overlap(a.Over, b.Over), Same, Unrelated)
	case a.reverses(b) || b.reverses(a):
		return Replaces
	case a.Scale == "" || a.Scale != b.Scale || !slices.Equal(a.context(), b.context()) || !a.Sole || !b.Sole:
		return Unrelated
	case !a.Against && !b.Against:
		return Replaces
	case a.Against != b.Against && len(a.context()) == 0 && a.Field == "reply" && a.Scale != "language":
		return Same // not long is short
	}
	return Unrelated
}

// context is the terms that are not the value: the "swap" of "Base for swaps".
func (g Gist) context() []string {
	return slices.DeleteFunc(slices.Clone(g.Terms), func(term string) bool {
		_, isValue := slices.BinarySearch(g.Value, term)
		return isValue
	})
}

// reverses reports whether other puts first what g passes over.
func (g Gist) reverses(other Gist) bool {
	return len(g.Over) > 0 && other.Sole && !other.Against && slices.Equal(g.Over, other.Terms) &&
		(len(other.Over) == 0 || overlap(other.Over, g.Terms))
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(term string) bool { return slices.Contains(b, term) })
}
