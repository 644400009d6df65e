package solve

import (
	"context"

	"parley/engine/problem"
	"parley/engine/solve/front"
)

// Relation is how one party finds one option against another.
type Relation string

// The relations. Incomparable is a trade-off within one priority; Undetermined is for want of a fact.
const (
	Better       Relation = "better"
	Worse        Relation = "worse"
	Equal        Relation = "equal"
	Incomparable Relation = "incomparable"
	Undetermined Relation = "cant_tell"
)

// Comparison is a relation with its grounds.
type Comparison struct {
	Relation Relation
	// Priority is the one at which the options were told apart, or could not be; it is 0 when they are equal.
	Priority int
	// Keys are those of that priority on which the options differ, or for Undetermined those that are not known for both.
	Keys []problem.Rule
}

// Keys lists the party's preferences and scores that count, by priority. The slice is for reading only.
func (r *Result) Keys(party int) []problem.Rule { return r.parties[party].keys }

// Compare returns how the party finds option a against option b.
func (r *Result) Compare(party, a, b int) Comparison {
	side := r.parties[party]
	relation, keys := side.grounds(a, b, nil)
	comparison := Comparison{Relation: relation}
	for _, key := range keys {
		comparison.Priority, comparison.Keys = side.keys[key].Level(), append(comparison.Keys, side.keys[key])
	}
	return comparison
}

// grounds is compare, with the places among the party's keys of Comparison.Keys appended to keys.
func (m *model) grounds(a, b int, keys []int) (Relation, []int) {
	relation, decisive := m.compare(a, b)
	if relation == Equal {
		return relation, keys
	}
	first := 0
	for _, level := range m.levels[:decisive] {
		first += len(level)
	}
	for i, key := range m.levels[decisive] {
		if key.unknown.has(a) || key.unknown.has(b) || relation != Undetermined && key.costs[a] != key.costs[b] {
			keys = append(keys, first+i)
		}
	}
	return relation, keys
}

// Acceptance returns how the party finds the option against the outside option, which the problem must have.
func (r *Result) Acceptance(party, option int) Relation {
	relation, _ := r.parties[party].compare(option, r.Outside)
	return relation
}

// Known reports whether every one of the party's keys is known for the option.
func (r *Result) Known(party, option int) bool {
	relation, _ := r.parties[party].compare(option, option)
	return relation == Equal
}

// Ranks returns, for each of the options, how many of them the party finds better. An option that it can compare with
// nothing has rank 0 too; Known tells it from a favourite.
func (r *Result) Ranks(party int, options []int) []int {
	return r.parties[party].ranks(context.Background(), options)
}

func (m *model) ranks(ctx context.Context, options []int) []int {
	rows, places := sighted(options, m.blind)
	ranks := make([]int, len(options))
	for i, count := range front.Count(ctx, m.axes, rows) {
		ranks[places[i]] = count
	}
	return ranks
}

// Groups divides the options into groups that every party finds equal, in the order of their first members.
func (r *Result) Groups(options []int) [][]int {
	var blind bitset
	for _, side := range r.parties {
		blind = blind.or(side.blind)
	}
	rows, places := sighted(options, blind)
	members := make([][]int, len(options))
	for i, first := range r.axes().Firsts(rows) {
		members[places[first]] = append(members[places[first]], int(rows[i]))
	}
	var groups [][]int
	for place, group := range members {
		if blind.has(options[place]) {
			group = []int{options[place]}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// sighted returns the options that are not blind, and the place of each in options.
func sighted(options []int, blind bitset) (rows []int32, places []int) {
	for place, option := range options {
		if !blind.has(option) {
			rows, places = append(rows, int32(option)), append(places, place)
		}
	}
	return rows, places
}
