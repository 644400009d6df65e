package explain

import (
	"cmp"
	"math"
	"slices"

	"parley/engine/problem"
)

// Plot is the trade-off among the options that are not crossed out, on two keys that the viewer may see.
type Plot struct {
	X, Y   Axis
	Points []Point
}

// Axis is one key, running from its worst value to its best.
type Axis struct {
	// Title names the key and whose it is: "price (Ana)".
	Title       string
	Worst, Best string
}

// Point is one option, placed from 0, the worst, to 1, the best.
type Point struct {
	Option  int
	X, Y    float64
	Verdict Verdict
}

// Plot returns the trade-off on the first two keys along which the options differ, from two sides where it can.
// It reports false when there are no two such keys.
func (v *View) Plot() (Plot, bool) {
	options := v.With(Picked, Kept, CantTell, Unexamined, Beaten)
	// A yes or a no would put every point on an edge.
	keys := slices.DeleteFunc(v.listedKeys(), func(k *key) bool {
		return k.rule.Predicate != nil || byName(k.rule) || k.attribute.Type == problem.TypeBoolean || !k.varies(options)
	})
	if len(keys) == 0 {
		return Plot{}, false
	}
	x := keys[0]
	keys = slices.DeleteFunc(keys[1:], func(k *key) bool { return k.rule.AttributeID != "" && k.rule.AttributeID == x.rule.AttributeID })
	if len(keys) == 0 {
		return Plot{}, false
	}
	y := keys[max(0, slices.IndexFunc(keys, func(k *key) bool { return k.side != x.side }))]

	options = slices.DeleteFunc(options, func(option int) bool { return !x.known(option) || !y.known(option) })
	if !x.varies(options) || !y.varies(options) {
		return Plot{}, false
	}
	plot := Plot{Points: make([]Point, len(options))}
	var across, up func(option int) float64
	plot.X, across = v.axis(x, options)
	plot.Y, up = v.axis(y, options)
	for i, option := range options {
		plot.Points[i] = Point{Option: option, X: across(option), Y: up(option), Verdict: v.verdicts[option]}
	}
	return plot, true
}

func (k *key) varies(options []int) bool {
	first := slices.IndexFunc(options, k.known)
	return first >= 0 && slices.ContainsFunc(options, func(option int) bool {
		return k.known(option) && k.place(option) != k.place(options[first])
	})
}

func (v *View) axis(k *key, options []int) (Axis, func(option int) float64) {
	order := func(a, b int) int { return byKeys([]*key{k}, a, b) }
	best, worst := slices.MinFunc(options, order), slices.MaxFunc(options, order)
	place := k.bounded(options)
	low, high := place(worst), place(best)
	axis := Axis{Title: k.words.topic(k.rule) + " (" + v.sides[k.side].name + ")", Worst: k.text(worst), Best: k.text(best)}
	return axis, func(option int) float64 { return (place(option) - low) / (high - low) }
}

// bounded is place with "unlimited" a step past the other options, which it would otherwise squash into one spot.
func (k *key) bounded(options []int) func(option int) float64 {
	if k.fixed != nil {
		return k.place
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, option := range options {
		if !unlimited(k.table.KeyValue(k.rule, option, k.words.Zone)) {
			low, high = min(low, k.place(option)), max(high, k.place(option))
		}
	}
	if low > high {
		return k.place
	}
	step := cmp.Or((high-low)/4, 1)
	return func(option int) float64 { return min(max(k.place(option), low-step), high+step) }
}
