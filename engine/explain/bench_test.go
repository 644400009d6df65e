package explain_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"parley/engine/access"
	"parley/engine/explain"
	"parley/engine/problem"
	"parley/engine/solve"
)

// crowd has three sides with a key each and two limits. With a wide front most options are kept, otherwise most are beaten.
func crowd(b *testing.B, options int, wide bool) *solve.Result {
	s := newScene(b, "price walk seats")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range options {
		s.Table.AddOption(problem.Option{ID: fmt.Sprint("o", i)})
		price, walk, seats := random.Int64N(100_000), random.Int64N(100_000), random.Int64N(100_000)
		if wide {
			seats = price + walk
		}
		for index, value := range []int64{price, 60 * walk, seats} {
			s.Table.Set(i, index, problem.KnownCell(problem.Int(value)))
		}
	}
	s.side("Ana", prefer("price", "min"), limit("price", "le", "90000")).
		side("Bo", prefer("walk", "min"), limit("walk", "le", "90000")).side("Cy", prefer("seats", "max"))
	return must(solve.Solve(b.Context(), s.Problem, solve.Options{}))
}

func BenchmarkExplanation(b *testing.B) {
	for _, wide := range []bool{false, true} {
		for _, options := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("wide=%t/options=%d", wide, options), func(b *testing.B) {
				result := crowd(b, options, wide)
				for b.Loop() {
					explain.New(result, access.Everything()).Explanation()
				}
			})
		}
	}
}

// BenchmarkFirstScreen is what the app pays before it can draw: the view, its order, and one screen of sentences.
func BenchmarkFirstScreen(b *testing.B) {
	result := crowd(b, 100_000, false)
	for b.Loop() {
		view := explain.New(result, access.Everything())
		for _, option := range view.Ranked()[:50] {
			view.Sentence(option)
		}
	}
}
