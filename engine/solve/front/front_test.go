package front_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"parley/engine/problem/problemtest"
	"parley/engine/solve/front"
)

func TestMain(m *testing.M) { problemtest.Seed(m) }

func unlimited() front.Budget {
	return front.Budget{Comparisons: math.MaxInt64, Continue: func(int, int) bool { return true }}
}

// scatter returns points with few or many ties, whose last axis may oppose the others so that the front is large.
func scatter(random *rand.Rand, rows, axes int, span int64, opposed bool) (front.Points, []front.Role) {
	points, roles := make(front.Points, axes), make([]front.Role, rows)
	for row := range rows {
		var sum int64
		for axis := range axes {
			value := random.Int64N(span) - span/2
			if opposed && axis == axes-1 {
				value = value/8 - sum/2
			}
			points[axis], sum = append(points[axis], value), sum+value/int64(axes)
		}
		roles[row] = min(front.Role(random.IntN(8)), front.Contender)
	}
	return points, roles
}

func draw(t *rapid.T, maxRows int) (front.Points, []front.Role) {
	return scatter(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
		maxRows-rapid.IntRange(0, maxRows).Draw(t, "rows left out"), rapid.IntRange(1, 9).Draw(t, "axes"),
		rapid.SampledFrom([]int64{2, 7, 300, math.MaxInt64}).Draw(t, "span"), rapid.Bool().Draw(t, "opposed"))
}

func dominates(points front.Points, a, b int) (lower bool) {
	for _, axis := range points {
		if axis[a] > axis[b] {
			return false
		}
		lower = lower || axis[a] < axis[b]
	}
	return lower
}

// checkFront checks every witness, and of the rows that have none, one in stride against all the others.
func checkFront(t rapid.TB, points front.Points, roles []front.Role, stride int) {
	found := front.Find(points, roles, unlimited())
	if !found.Complete {
		t.Fatal("an unlimited search is not complete")
	}
	for row, witness := range found.Witnesses {
		if witness >= 0 {
			onFront := roles[witness] == front.Contender && found.Witnesses[witness] == front.Undominated
			if roles[row] == front.Absent || !onFront || !dominates(points, int(witness), row) {
				t.Fatalf("row %d is no witness for row %d", witness, row)
			}
			continue
		}
		if roles[row] == front.Absent || row%stride != 0 {
			continue
		}
		for other, role := range roles {
			if role == front.Contender && dominates(points, other, row) {
				t.Fatalf("row %d dominates row %d, which has no witness", other, row)
			}
		}
	}
}

func TestFindMatchesAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, roles := draw(t, 1200)
		checkFront(t, points, roles, 1)
	})
}

func TestFindOnSeveralCoresWithThreeLevelsOfIndex(t *testing.T) {
	points, roles := scatter(rand.New(rand.NewPCG(1, 2)), 12_000, 7, 1<<30, true)
	checkFront(t, points, roles, 40)
	first, second := front.Find(points, roles, unlimited()), front.Find(points, roles, unlimited())
	if !slices.Equal(first.Witnesses, second.Witnesses) {
		t.Error("two runs give different witnesses")
	}
}

func TestFindStopsWhenTold(t *testing.T) {
	for _, axes := range []int{3, 7} {
		points, roles := scatter(rand.New(rand.NewPCG(3, 4)), 50_000, axes, 1<<30, true)
		budget, calls := unlimited(), 0
		budget.Continue = func(int, int) bool { calls++; return calls < 2 }
		if found := front.Find(points, roles, budget); found.Complete || !slices.Contains(found.Witnesses, front.Unsettled) {
			t.Errorf("on %d axes, a search that was stopped settled every row", axes)
		}
	}
}

func TestCountMatchesAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, roles := draw(t, 400)
		rows := slices.DeleteFunc(front.Rows(len(roles)), func(row int32) bool { return roles[row] == front.Absent })
		for i, count := range front.Count(t.Context(), points, rows) {
			want := 0
			for _, other := range rows {
				if dominates(points, int(other), int(rows[i])) {
					want++
				}
			}
			if count != want {
				t.Fatalf("row %d is dominated %d times, want %d", rows[i], count, want)
			}
		}
	})
}

func TestLexicographicOrdersAsTheTuplesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, roles := draw(t, 300)
		joined, rows := front.Lexicographic(points...), front.Rows(len(roles))
		tuple := func(row int32) []int64 { return slices.Concat(points.Select([]int32{row})...) }
		slices.SortFunc(rows, func(a, b int32) int { return slices.Compare(tuple(a), tuple(b)) })
		for i := 1; i < len(rows); i++ {
			if a, b := rows[i-1], rows[i]; joined[a] > joined[b] || (joined[a] == joined[b]) != points.Equal(a, b) {
				t.Fatalf("%v became %d, and %v became %d", tuple(a), joined[a], tuple(b), joined[b])
			}
		}
	})
}
