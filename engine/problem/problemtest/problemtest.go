// Package problemtest draws random problems for property tests. Values come from small pools, so that ties, near misses
// and equal options are common, and every problem is one that compiling could have made.
package problemtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"parley/engine/problem"
)

// Seed makes a package's property tests draw the same cases on every run, unless -rapid.seed is given. Call it from TestMain.
func Seed(m *testing.M) {
	if err := flag.Set("rapid.seed", "20270323"); err != nil {
		panic(err)
	}
	m.Run()
}

// Attributes are the columns of every problem: one of each type, numbers too long for fixed point, and three shares of a measure.
func Attributes() []problem.Attribute {
	attributes := []problem.Attribute{
		{ID: "price", Type: problem.TypeMoney, Currency: "USD"},
		{ID: "seats", Type: problem.TypeInteger},
		{ID: "rating", Type: problem.TypeDecimal},
		{ID: "walk", Type: problem.TypeDuration, Unit: "minutes"},
		{ID: "serial", Type: problem.TypeDecimal},
		{ID: "cuisine", Type: problem.TypeCategorical},
		{ID: "quiet", Type: problem.TypeBoolean},
		{ID: "opens", Type: problem.TypeTimestamp},
		{ID: "slot", Type: problem.TypeInterval, Timezone: "America/New_York"},
		{ID: "extras", Type: problem.TypeSet},
	}
	for party := range sharers {
		attributes = append(attributes, problem.Attribute{
			ID: "hours_" + partyID(party), Type: problem.TypeDuration, Unit: "hours", BelongsTo: partyID(party), Measure: measure,
		})
	}
	return attributes
}

const (
	sharers    = 3
	measure    = "hours"
	maxParties = 6
)

func partyID(party int) string { return fmt.Sprintf("p%d", party) }

// Problem draws a problem with up to maxOptions options and six parties, and with every kind of cell, rule and step.
// It has no budget and no evidence.
func Problem(maxOptions int) *rapid.Generator[*problem.Problem] {
	return rapid.Custom(func(t *rapid.T) *problem.Problem {
		// Rapid draws the shape, which it can shrink, and a seed. Its own draws favour edge values too much for the rest.
		options := maxOptions - rapid.IntRange(0, maxOptions).Draw(t, "options left out")
		parties := rapid.IntRange(1, maxParties).Draw(t, "parties")
		g := generator{
			Rand:       rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), uint64(options*maxParties+parties))),
			attributes: Attributes(),
			variety:    rapid.SampledFrom([]int{2, 4, 12, 60}).Draw(t, "variety"),
			missing:    rapid.SampledFrom([]int{0, 3, 20}).Draw(t, "percent missing"),
		}
		return g.problem(options, parties)
	})
}

type generator struct {
	*rand.Rand
	attributes []problem.Attribute
	// variety is how many values a number or a time can take, and missing the percentage of cells that are not known.
	variety, missing int
	rules            int
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func several[T any](count int, draw func() T) (items []T) {
	for range count {
		items = append(items, draw())
	}
	return items
}

func (g *generator) problem(options, parties int) *problem.Problem {
	p := &problem.Problem{Version: 1, Table: problem.NewTable(g.attributes...)}
	p.Coverage.CandidateScope = problem.ScopeSupplied
	for _, number := range g.Perm(options) {
		option := p.Table.AddOption(problem.Option{ID: fmt.Sprintf("o%d", number)})
		twin := g.IntN(option + 1)
		isTwin := twin < option && g.chance(10)
		for i, attribute := range g.attributes {
			cell := g.cell(attribute)
			if isTwin {
				cell = p.Table.Cell(twin, i)
			}
			p.Table.Set(option, i, cell)
		}
	}
	for party := range parties {
		p.Parties = append(p.Parties, g.party(partyID(party), parties))
	}
	if g.chance(10) {
		p.OutcomeRules = []problem.Rule{g.identified(g.limit())}
	}
	p.Decision = g.decision(p)
	return p
}

func (g *generator) cell(a problem.Attribute) problem.Cell {
	if !g.chance(g.missing) {
		return problem.KnownCell(g.value(a))
	}
	conflicted := problem.ClaimedCell(problem.Claim{Value: g.value(a)}, problem.Claim{Value: g.value(a)})
	return oneOf(g, problem.Cell{}, problem.Cell{}, problem.Cell{State: problem.NotApplicable}, conflicted)
}

func (g *generator) value(a problem.Attribute) problem.Value {
	step := int64(g.IntN(g.variety))
	switch a.Type {
	case problem.TypeBoolean:
		return problem.Bool(g.chance(50))
	case problem.TypeCategorical:
		return problem.Text(oneOf(g, "thai", "Thai", "pizza", "tapas", "ramen"))
	case problem.TypeSet:
		return g.set()
	case problem.TypeTimestamp:
		return g.instant()
	case problem.TypeInterval:
		return g.interval()
	case problem.TypeMoney:
		return problem.Number{Decimal: decimal.New(1998+step*51, -2)}
	case problem.TypeDuration:
		return problem.Int(step * a.TimeUnit().Size.IntPart() / 2)
	case problem.TypeDecimal:
		if a.ID == "serial" {
			return problem.Number{Decimal: decimal.New(1, 30).Add(decimal.New(step, -1))}
		}
		return problem.Number{Decimal: decimal.New(step-2, -1)}
	default:
		return problem.Int(step)
	}
}

func (g *generator) set() problem.Set {
	members := problem.Set{"wifi", "patio", "parking"}
	g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return members[:g.IntN(len(members)+1)]
}

// instant falls around the weekend on which Europe's clocks go forward, two weeks after America's.
func (g *generator) instant() problem.Instant {
	moment := time.Date(2027, time.March, 27, 20, 0, 0, 0, time.UTC).Add(time.Duration(g.IntN(g.variety)) * 150 * time.Minute)
	if g.chance(15) {
		return problem.Instant{Time: moment.Truncate(24 * time.Hour), DateOnly: true}
	}
	return problem.Instant{Time: moment}
}

func (g *generator) interval() problem.Interval {
	start, length := g.instant(), oneOf(g, time.Hour, 5*time.Hour, 48*time.Hour)
	if start.DateOnly {
		length = 48 * time.Hour
	}
	return problem.Interval{Start: start, End: problem.Instant{Time: start.Time.Add(length), DateOnly: start.DateOnly}}
}
