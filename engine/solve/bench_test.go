package solve_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"parley/engine/problem"
	"parley/engine/solve"
	"parley/engine/verify"
)

// shape describes a problem of 100,000 options, in which each key minimises a column of its own.
type shape struct {
	parties int
	// priorities gives the priority of each of a party's keys.
	priorities []int
	// values is how many a column can take; missing is the percentage of its cells that are unknown.
	values  int64
	missing int
	// opposed makes the columns add up to nearly the same for every option, and so the front large.
	opposed bool
	limits  bool
	steps   []problem.Step
}

func (s shape) problem() *problem.Problem {
	const options = 100_000
	random := rand.New(rand.NewPCG(1, 1))
	p := &problem.Problem{Table: problem.NewTable(), Decision: problem.Decision{Steps: s.steps}}
	for party := range s.parties {
		side := problem.Party{ID: fmt.Sprint("p", party)}
		for key, priority := range s.priorities {
			id := fmt.Sprintf("cost_%d_%d", party, key)
			p.Table.AddAttribute(problem.Attribute{ID: id, Type: problem.TypeInteger})
			side.Rules = append(side.Rules, prefer(id, problem.Min, priority))
			if s.limits {
				side.Rules = append(side.Rules, limit("most_"+id, id, problem.Le, problem.Int(s.values*9/10)))
			}
		}
		p.Parties = append(p.Parties, side)
	}
	row := make([]int64, len(p.Table.Columns))
	for option := range options {
		p.Table.AddOption(problem.Option{ID: fmt.Sprint("o", option)})
		var sum int64
		for i := range row {
			row[i] = random.Int64N(s.values)
			sum += row[i]
		}
		shift := random.Int64N(s.values/10+1) - sum/int64(len(row))
		for i, value := range row {
			if s.opposed {
				value += shift
			}
			if random.IntN(100) >= s.missing {
				p.Table.Columns[i].SetNumber(option, value, 0)
			}
		}
	}
	return p
}

func (s shape) run(b *testing.B) {
	p := s.problem()
	var result *solve.Result
	for b.Loop() {
		var err error
		if result, err = solve.Solve(b.Context(), p, solve.Options{}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(result.Kept)), "kept")
}

const wide = 1 << 30

func BenchmarkOneKeyEach(b *testing.B) {
	for _, opposed := range []bool{false, true} {
		for _, parties := range []int{2, 3, 5, 8} {
			b.Run(fmt.Sprintf("opposed=%t/parties=%d", opposed, parties),
				shape{parties: parties, priorities: []int{1}, values: wide, opposed: opposed}.run)
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	balanced := []problem.Step{{Kind: problem.Balanced}}
	b.Run("limits", shape{parties: 3, priorities: []int{1}, values: wide, limits: true}.run)
	b.Run("ties", shape{parties: 5, priorities: []int{1}, values: 5, opposed: true}.run)
	b.Run("priorities", shape{parties: 3, priorities: []int{1, 2, 3}, values: 50, opposed: true}.run)
	b.Run("wide priorities", shape{parties: 3, priorities: []int{1, 2, 3}, values: wide, opposed: true}.run)
	b.Run("several keys", shape{parties: 3, priorities: []int{1, 1}, values: wide, opposed: true}.run)
	b.Run("unknown cells", shape{parties: 3, priorities: []int{1, 2}, values: 1000, missing: 5, opposed: true}.run)
	b.Run("everything", shape{parties: 4, priorities: []int{1, 1, 2}, values: 100, missing: 2, opposed: true, limits: true}.run)
	b.Run("twenty parties", shape{parties: 20, priorities: []int{1}, values: wide}.run)
	b.Run("balanced", shape{parties: 8, priorities: []int{1}, values: wide, opposed: true, steps: balanced}.run)
	b.Run("balanced on several keys", shape{parties: 3, priorities: []int{1, 1, 1}, values: wide, opposed: true, steps: balanced}.run)
}

func BenchmarkAfterSolving(b *testing.B) {
	p := shape{parties: 8, priorities: []int{1}, values: wide, opposed: true}.problem()
	result, err := solve.Solve(b.Context(), p, solve.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			result.Report()
		}
	})
	b.Run("verify", func(b *testing.B) {
		for report := result.Report(); b.Loop(); {
			if err := verify.Check(p, report); err != nil {
				b.Fatal(err)
			}
		}
	})
}
