package front

import "context"

// Count returns, for each of the rows, how many of them dominate it. It divides and conquers one axis at a time, in
// O(n log^(d-1) n) for d axes. If the context ends, the counts are short.
func Count(ctx context.Context, points Points, rows []int32) []int {
	c := counter{ctx: ctx, points: points.Select(rows).essential(), counts: make([]int, len(rows))}
	if len(c.points) == 0 {
		return c.counts
	}
	for i, axis := range c.points {
		c.points[i] = ranked(axis)
	}
	all := Rows(len(rows))
	firsts, copies := c.points.Firsts(all), make([]int, len(rows))
	sortBy(c.points[len(c.points)-1], all)
	c.add(all, all, 0)

	// A row has been counted as covered by itself and by its equals, which don't dominate it.
	for _, first := range firsts {
		copies[first]++
	}
	for row, first := range firsts {
		c.counts[row] -= copies[first]
	}
	return c.counts
}

type counter struct {
	ctx    context.Context
	points Points
	counts []int
}

// add adds to each target's count the sources that cover it.
//
// Invariant: both lists are sorted by the last axis, and no source is higher than any target on an axis before this one.
func (c *counter) add(sources, targets []int32, axis int) {
	const fewPairs = 256
	values := c.points[axis]
	switch {
	case len(sources)*len(targets) <= fewPairs:
		for _, target := range targets {
			for _, source := range sources {
				c.counts[target] += bit(c.points[axis:].covers(source, target))
			}
		}
		return
	case axis == len(c.points)-1:
		covering := 0
		for _, target := range targets {
			for covering < len(sources) && values[sources[covering]] <= values[target] {
				covering++
			}
			c.counts[target] += covering
		}
		return
	}

	sourceLow, sourceHigh := bounds(values, sources)
	targetLow, targetHigh := bounds(values, targets)
	switch {
	case sourceLow > targetHigh || c.ctx.Err() != nil:
	case sourceHigh <= targetLow:
		c.add(sources, targets, axis+1)
	default:
		middle := (min(sourceLow, targetLow) + max(sourceHigh, targetHigh)) / 2
		lowSources, highSources := split(values, sources, middle)
		lowTargets, highTargets := split(values, targets, middle)
		c.add(lowSources, lowTargets, axis)
		c.add(highSources, highTargets, axis)
		c.add(lowSources, highTargets, axis+1)
	}
}

func split(axis []int64, rows []int32, middle int64) (low, high []int32) {
	lows := 0
	for _, row := range rows {
		lows += bit(axis[row] <= middle)
	}
	both := make([]int32, len(rows))
	next := [2]int{0, lows}
	for _, row := range rows {
		side := bit(axis[row] > middle) & 1
		both[next[side]] = row
		next[side]++
	}
	return both[:lows], both[lows:]
}
