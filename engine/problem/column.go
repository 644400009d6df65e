package problem

import (
	"maps"
	"math"
	"slices"

	"github.com/shopspring/decimal"
)

// Column holds one attribute's cells. Numbers are kept as fixed-point integers for as long as all of them fit, which
// takes a tenth of the memory and lets the solver compare them without arithmetic.
type Column struct {
	states []State
	// Exactly one of fixed and values is in use once a value has been set.
	fixed  []int64
	scale  int32
	values []Value
	claims map[int][]Claim
}

// FixedLimit bounds a fixed-point number, so that the difference of two always fits.
const FixedLimit = math.MaxInt64 / 2

// State returns the state of one cell without building its value.
func (c *Column) State(option int) State {
	if option >= len(c.states) {
		return Unknown
	}
	return c.states[option]
}

// States returns the state of each cell, for reading only. Options past its end are unknown.
func (c *Column) States() []State { return c.states }

// Fixed returns a numeric column as integers, each the value times 10^scale, for reading only. An entry means something
// only where the state is Known. It reports false when the values are not numbers or do not all fit.
func (c *Column) Fixed() (values []int64, scale int32, ok bool) {
	return c.fixed, c.scale, c.values == nil && c.fixed != nil
}

// Cell returns one cell.
func (c *Column) Cell(option int) Cell {
	cell := Cell{State: c.State(option), Claims: c.claims[option]}
	switch {
	case cell.State != Known:
	case c.values != nil:
		cell.Value = c.values[option]
	default:
		cell.Value = Number{decimal.New(c.fixed[option], -c.scale)}
	}
	return cell
}

// Claimed returns the options whose cells keep claims, in order.
func (c *Column) Claimed() []int { return slices.Sorted(maps.Keys(c.claims)) }

// Claims returns the claims of one cell without building its value.
func (c *Column) Claims(option int) []Claim { return c.claims[option] }

// Set replaces one cell.
func (c *Column) Set(option int, cell Cell) {
	c.states = grown(c.states, option+1)
	c.states[option] = Unknown
	if cell.State == Known && !c.setFixed(option, cell.Value) {
		c.unpack()
		c.values = grown(c.values, option+1)
		c.values[option] = cell.Value
	}
	c.states[option] = cell.State

	if len(cell.Claims) == 0 {
		delete(c.claims, option)
		return
	}
	if c.claims == nil {
		c.claims = map[int][]Claim{}
	}
	c.claims[option] = cell.Claims
}

// SetNumber makes a cell the known number coefficient / 10^places. Unlike Set, it allocates nothing for it.
func (c *Column) SetNumber(option int, coefficient int64, places int32) {
	if !c.setScaled(option, coefficient, places) {
		c.Set(option, KnownCell(Number{decimal.New(coefficient, -places)}))
		return
	}
	c.states = grown(c.states, option+1)
	c.states[option] = Known
	delete(c.claims, option)
}

func (c *Column) setFixed(option int, v Value) bool {
	number, ok := v.(Number)
	if !ok || c.values != nil {
		return false
	}
	coefficient, small := smallCoefficient(number.Decimal)
	return small && c.setScaled(option, coefficient, -number.Exponent())
}

func (c *Column) setScaled(option int, coefficient int64, places int32) bool {
	if c.values != nil || places > c.scale && !c.rescale(places) {
		return false
	}
	scaled, ok := shifted(coefficient, c.scale-places)
	if ok {
		c.fixed = grown(c.fixed, option+1)
		c.fixed[option] = scaled
	}
	return ok
}

// rescale gives every number more decimal places, or changes nothing if one would not fit.
func (c *Column) rescale(scale int32) bool {
	rescaled := make([]int64, len(c.fixed))
	for i, n := range c.fixed {
		var ok bool
		if rescaled[i], ok = shifted(n, scale-c.scale); !ok {
			return false
		}
	}
	c.fixed, c.scale = rescaled, scale
	return true
}

func shifted(n int64, places int32) (int64, bool) {
	for range places {
		if n > FixedLimit/10 || n < -FixedLimit/10 {
			return 0, false
		}
		n *= 10
	}
	return n, n <= FixedLimit && n >= -FixedLimit
}

// unpack gives up the fixed-point form.
func (c *Column) unpack() {
	if c.values != nil {
		return
	}
	values := make([]Value, len(c.states))
	for option := range values {
		values[option] = c.Cell(option).Value
	}
	c.values, c.fixed, c.scale = values, nil, 0
}

func (c *Column) clone() *Column {
	return &Column{
		states: slices.Clone(c.states), fixed: slices.Clone(c.fixed), scale: c.scale,
		values: slices.Clone(c.values), claims: maps.Clone(c.claims),
	}
}

func grown[T any](items []T, length int) []T {
	if length <= len(items) {
		return items
	}
	return append(items, make([]T, length-len(items))...)
}
