package table

import "slices"

// votes counts choices in the order first met. The zero choice is an abstention.
type votes[T comparable] struct {
	choices []T
	counts  map[T]int
}

func (v *votes[T]) add(choice T, count int) {
	var none T
	if choice == none {
		return
	}
	if v.counts == nil {
		v.counts = map[T]int{}
	}
	if v.counts[choice] == 0 {
		v.choices = append(v.choices, choice)
	}
	v.counts[choice] += count
}

func (v *votes[T]) merge(other votes[T]) {
	for _, choice := range other.choices {
		v.add(choice, other.counts[choice])
	}
}

// sole returns the choice if there is only one.
func (v votes[T]) sole() (choice T) {
	if len(v.choices) == 1 {
		return v.choices[0]
	}
	return choice
}

func (v votes[T]) winner() (choice T) {
	if len(v.choices) == 0 {
		return choice
	}
	return slices.MaxFunc(v.choices, func(a, b T) int { return v.counts[a] - v.counts[b] })
}

// poll counts what the amounts of a column of amounts say.
func poll[T comparable](c *column, choice func(*amount) T) (found votes[T]) {
	for _, e := range c.entries {
		if e.amount != nil && c.kind == amounts {
			found.add(choice(e.amount), e.count)
		}
	}
	return found
}

// count returns how many of a column's amounts pass.
func count(c *column, passes func(*amount) bool) int { return poll(c, passes).counts[true] }
