package explain

import (
	"slices"
	"strings"

	"parley/engine/phrase"
)

// be is the verb that agrees with the names of some columns.
func be(names ...string) string {
	plural := strings.HasSuffix(names[0], "s") && !slices.Contains([]string{"ss", "us", "is"}, names[0][max(0, len(names[0])-2):])
	if plural || len(names) > 1 {
		return "are"
	}
	return "is"
}

// few joins the names of sides, and counts them past the first handful.
func few(names []string, join func([]string) string) string {
	const most = 5
	if len(names) > most+1 {
		names = append(names[:most:most], phrase.Count(len(names)-most, "other side"))
	}
	return join(names)
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return phrase.Number(n) + [...]string{"st", "nd", "rd"}[last-1]
	}
	return phrase.Number(n) + "th"
}

// owner is who a limit belongs to, in the three forms that sentences need: "Ana", "Ana's", and the s of "Ana needs".
type owner struct{ name, whose, s string }

func (v *View) owner(side int) owner {
	switch {
	case side == none:
		return owner{"the house", "the house", "s"}
	case v.sides[side].you:
		return owner{"you", "your", ""}
	}
	return owner{v.sides[side].name, v.sides[side].name + "'s", "s"}
}

// some names the first few options and counts the rest.
func (v *View) some(options []int, most int) string {
	if len(options) == most+1 {
		most++
	}
	names := v.listable(options[:min(most, len(options))])
	if rest := len(options) - len(names); rest > 0 {
		names = append(names, phrase.Number(rest)+" more")
	}
	return phrase.And(names)
}

// listable names options for a list, in quotes where a comma in a name would run them together.
func (v *View) listable(options []int) []string {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = v.Name(option)
	}
	if len(names) > 1 && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ", ") }) {
		for i := range names {
			names[i] = "“" + names[i] + "”"
		}
	}
	return names
}
