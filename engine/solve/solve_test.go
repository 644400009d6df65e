package solve_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/solve"
)

// table reads rows such as "a | 12 | ?" under a header such as "price money | hours_kai duration". A cell is "?" for
// unknown, "n/a", or claims joined by " or ". A column named with an underscore is a party's share of a measure.
func table(t *testing.T, header string, rows ...string) *problem.Table {
	t.Helper()
	built := problem.NewTable()
	for column := range strings.SplitSeq(header, " | ") {
		id, kind, _ := strings.Cut(column, " ")
		attribute := problem.Attribute{ID: id, Type: problem.Type(kind)}
		if measure, party, ok := strings.Cut(id, "_"); ok {
			attribute.Measure, attribute.BelongsTo = measure, party
		}
		built.AddAttribute(attribute)
	}
	for _, row := range rows {
		cells := strings.Split(row, " | ")
		option := built.AddOption(problem.Option{ID: cells[0]})
		for attribute, text := range cells[1:] {
			built.Set(option, attribute, cell(t, built.Attributes[attribute], text))
		}
	}
	return built
}

func cell(t *testing.T, attribute problem.Attribute, text string) problem.Cell {
	switch text {
	case "?":
		return problem.Cell{}
	case "n/a":
		return problem.Cell{State: problem.NotApplicable}
	}
	var claims []problem.Claim
	for claim := range strings.SplitSeq(text, " or ") {
		value, err := attribute.Parse(claim)
		if err != nil {
			t.Fatal(err)
		}
		claims = append(claims, problem.Claim{Value: value})
	}
	return problem.ClaimedCell(claims...)
}

func number(text string) problem.Number {
	return problem.Number{Decimal: decimal.RequireFromString(text)}
}

func limit(id, attribute string, op problem.Op, value problem.Value) problem.Rule {
	return problem.Rule{ID: id, Kind: problem.Limit, Predicate: new(problem.Comparison(attribute, op, value))}
}

func prefer(attribute string, direction problem.Direction, priority int) problem.Rule {
	id := string(direction) + "_" + attribute
	return problem.Rule{ID: id, Kind: problem.Preference, AttributeID: attribute, Direction: direction, Priority: priority}
}

func sum(attributes ...string) problem.Rule {
	score := problem.Rule{ID: "sum", Kind: problem.Score}
	for _, id := range attributes {
		score.Terms = append(score.Terms, problem.Term{AttributeID: id, Weight: decimal.NewFromInt(1)})
	}
	return score
}

// among makes a problem of the parties ana, bo and cy, as many as have rules.
func among(options *problem.Table, rules ...[]problem.Rule) *problem.Problem {
	p := &problem.Problem{Table: options}
	for i, own := range rules {
		p.Parties = append(p.Parties, problem.Party{ID: []string{"ana", "bo", "cy"}[i], Rules: own})
	}
	return p
}

func alone(options *problem.Table, rules ...problem.Rule) *problem.Problem {
	return among(options, rules)
}

func with(p *problem.Problem, change func(*problem.Problem)) *problem.Problem {
	change(p)
	return p
}

func verdicts(result *solve.Result) string {
	var words []string
	for _, verdict := range result.Verdicts {
		words = append(words, verdict.String())
	}
	return strings.Join(words, " ")
}

func TestVerdicts(t *testing.T) {
	lowX, lowY := prefer("x", problem.Min, 1), prefer("y", problem.Min, 1)
	doubted := limit("doubted", "x", problem.Ge, number("2"))
	doubted.Status = problem.Hypothesis
	nearFour := problem.Rule{ID: "near", Kind: problem.Preference, AttributeID: "x", Target: number("4.5")}
	hours := table(t, "a duration | b duration", "thirds | 20 min | 40 min", "whole | 1 h | 0 min", "less | 59 min | 59 s")
	hours.Attributes[0].Unit, hours.Attributes[1].Unit = "hours", "hours"
	for name, test := range map[string]struct {
		problem *problem.Problem
		want    string
	}{
		"daylight saving": {
			alone(table(t, "start timestamp", "winter | 2027-03-23T15:00Z", "summer | 2027-03-30T15:00Z"),
				limit("early", "start", problem.Within, problem.TimeOfDay{To: 990 * time.Minute, Zone: "Europe/Berlin"})),
			"kept crossed_out"},
		"a date is the same day in every zone": {
			alone(table(t, "day timestamp", "date | 2027-07-02", "moment | 2027-07-02T02:00Z"),
				limit("fridays", "day", problem.In, problem.Weekdays{Days: []time.Weekday{time.Friday}, Zone: "America/Los_Angeles"})),
			"kept crossed_out"},
		"unanswered is not no": {
			alone(table(t, "stepless boolean", "a | yes", "b | no", "c | ?"), limit("access", "stepless", problem.Eq, problem.Bool(true))),
			"kept crossed_out cant_tell"},
		"a blank does not win": {alone(table(t, "x integer | y integer", "a | 1 | ?", "b | 2 | 5"), lowX, lowY), "kept kept"},
		"one number in several spellings": {
			alone(table(t, "x decimal", "a | 4", "b | 4.0", "c | 4.00"), limit("four", "x", problem.Eq, number("4.0"))), "kept kept kept"},
		"money to the cent": {
			alone(table(t, "x money", "a | $19.99", "b | $19.98"), limit("floor", "x", problem.Ge, number("19.99"))), "kept crossed_out"},
		"sums are exact":    {alone(table(t, "x decimal | y decimal", "a | 0.1 | 0.2", "b | 0.3 | 0"), sum("x", "y")), "kept kept"},
		"thirds of an hour": {alone(hours, sum("a", "b")), "kept kept beaten"},
		"large integers":    {alone(table(t, "x integer", "a | 9007199254740993", "b | 9007199254740992"), sum("x")), "kept beaten"},
		"sums past 64 bits": {
			alone(table(t, "x integer | y integer | z integer", "a | 4e18 | 4e18 | 4e18", "b | -4e18 | 0 | 1"), sum("x", "y", "z")), "kept beaten"},
		"limits come before the front": {
			alone(table(t, "x integer", "a | 1", "b | 2", "c | 3"), lowX, limit("floor", "x", problem.Ge, number("2"))), "crossed_out kept beaten"},
		"equal options are all kept": {alone(table(t, "x integer", "a | 1", "b | 1", "c | 2"), lowX), "kept kept beaten"},
		"an undecided option beats nothing, and can be beaten": {
			alone(table(t, "x integer | y integer", "a | 1 | ?", "b | 2 | 0", "c | 3 | ?"), lowX, limit("cap", "y", problem.Le, number("5"))),
			"cant_tell kept beaten"},
		"conflicted claims count where they agree": {
			alone(table(t, "x money", "a | 22 or 35", "b | 22 or 45", "c | 41 or 45", "d | n/a"), limit("cap", "x", problem.Le, number("40"))),
			"kept cant_tell crossed_out kept"},
		"a blank matters only if its priority is reached": {
			alone(table(t, "x integer | y integer", "a | 1 | ?", "b | 2 | 0", "c | 1 | 7", "d | 1 | 8"), lowX, prefer("y", problem.Min, 2)),
			"kept beaten kept beaten"},
		"no trade-off is invented": {
			alone(table(t, "x integer | y integer | z integer", "a | 1 | 2 | 0", "b | 2 | 1 | 9"), lowX, lowY, prefer("z", problem.Min, 2)),
			"kept kept"},
		"either side of a target":      {alone(table(t, "x integer", "a | 4", "b | 5", "c | 6"), nearFour), "kept kept beaten"},
		"a hypothesis decides nothing": {alone(table(t, "x integer", "a | 1", "b | 2"), lowX, doubted), "kept beaten"},
		"unless the policy includes it": {
			with(alone(table(t, "x integer", "a | 1", "b | 2"), lowX, doubted),
				func(p *problem.Problem) { p.Decision.InferencePolicy = problem.IncludeHypotheses }),
			"crossed_out kept"},
		"the outside option is exempt, and sets a floor": {
			with(alone(table(t, "x integer", "none | 5", "same | 5.0", "worse | 6", "blank | ?"), lowX, limit("not", "x", problem.Ne, number("4"))),
				func(p *problem.Problem) { p.Decision.OutsideOptionID = "none" }),
			"outside_option kept crossed_out cant_tell"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := verdicts(solved(t, test.problem, solve.Options{})); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestStatusIsTheFirstThatApplies(t *testing.T) {
	prices := func() *problem.Table { return table(t, "x money", "a | 390", "b | 410", "c | 430") }
	ceiling, floor := limit("ceiling", "x", problem.Le, number("400")), limit("floor", "x", problem.Ge, number("420"))
	cheap := prefer("x", problem.Min, 1)
	hurry := func(p *problem.Problem) { p.Decision.Budget.MaxComparisons = new(int64(1)) }
	pick := func(p *problem.Problem) { p.Decision.Steps = []problem.Step{{Kind: problem.StableID}} }
	for _, test := range []struct {
		problem *problem.Problem
		want    solve.Status
	}{
		{alone(table(t, "x money"), ceiling, floor), solve.InconsistentModel},
		{alone(table(t, "x money"), ceiling), solve.NeedsCandidates},
		{with(alone(table(t, "x money", "none | 0")), func(p *problem.Problem) { p.Decision.OutsideOptionID = "none" }), solve.NeedsCandidates},
		{with(with(alone(prices(), cheap), pick), hurry), solve.BudgetExhausted},
		{with(among(prices(), []problem.Rule{ceiling}, []problem.Rule{floor}), pick), solve.NoKnownFeasible},
		{with(alone(prices()), pick), solve.ProposalSelected},
		{alone(prices(), cheap), solve.SetReturned},
	} {
		result := solved(t, test.problem, solve.Options{})
		if result.Status != test.want || (result.Selection.Selected != solve.None) != (test.want == solve.ProposalSelected) {
			t.Errorf("got %s with pick %d, want %s", result.Status, result.Selection.Selected, test.want)
		}
	}
}

func TestOnlyTheLimitsAtFaultAreNamed(t *testing.T) {
	result := solved(t, among(table(t, "x money | y integer", "a | 410 | ?", "b | 390 | 1"),
		[]problem.Rule{limit("fine", "x", problem.Gt, number("0")), limit("ceiling", "x", problem.Le, number("400"))},
		[]problem.Rule{limit("blank", "y", problem.Le, number("3"))}), solve.Options{})
	if broken := result.Broken(0); len(broken) != 1 || broken[0].Party != 0 || broken[0].Rule.ID != "ceiling" {
		t.Errorf("broken limits are %+v", broken)
	}
	if open := result.Open(0); len(open) != 1 || open[0].Party != 1 || open[0].Rule.ID != "blank" {
		t.Errorf("open limits are %+v", open)
	}
}

func TestReportAsksForTheFactsThatMatter(t *testing.T) {
	options := table(t, "x integer | y integer | open boolean", "a | 1 | ? | yes", "b | 2 | 5 | yes", "c | 3 | 1 | ?", "shut | ? | ? | no")
	p := alone(options, prefer("x", problem.Min, 1), prefer("y", problem.Min, 1), limit("open", "open", problem.Eq, problem.Bool(true)))
	report := solved(t, p, solve.Options{}).Report()
	wantPairs := []solve.UnresolvedPair{{CandidateID: "b", RivalID: "a", Reason: solve.KeyUnknown, PartyIDs: []string{"ana"}}}
	wantRequests := []solve.EvidenceRequest{
		{CandidateID: "a", AttributeIDs: []string{"y"}},
		{CandidateID: "c", AttributeIDs: []string{"open"}},
	}
	if diff := cmp.Diff(wantPairs, report.UnresolvedPairs) + cmp.Diff(wantRequests, report.EvidenceRequests); diff != "" {
		t.Error(diff)
	}
}

func TestUnresolvedPairsAreCapped(t *testing.T) {
	var rows []string
	for i := range 2 * solve.MaxUnresolved {
		rows = append(rows, strings.Repeat("o", i+1)+" | ?")
	}
	report := solved(t, alone(table(t, "x integer", rows...), prefer("x", problem.Min, 1)), solve.Options{}).Report()
	if len(report.UnresolvedPairs) != solve.MaxUnresolved || report.Completeness.UnresolvedPairs {
		t.Errorf("got %d pairs, and complete is %t", len(report.UnresolvedPairs), report.Completeness.UnresolvedPairs)
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	saved, err := json.Marshal(solved(t, alone(table(t, "x integer")), solve.Options{}).Report())
	if err != nil || strings.Count(string(saved), "null") != 1 || !strings.Contains(string(saved), `"selected_candidate_id":null`) {
		t.Errorf("got %s, %v", saved, err)
	}
}

func TestTimeBudgetFollowsTheGivenClock(t *testing.T) {
	p := alone(table(t, "x integer", "a | 1", "b | 2", "c | 9"), prefer("x", problem.Min, 1), limit("cap", "x", problem.Le, number("5")))
	p.Decision.Budget.MaxMS = new(int64(50))
	for tick, want := range map[time.Duration]string{
		time.Millisecond: "kept beaten crossed_out",
		time.Second:      "unexamined unexamined crossed_out",
	} {
		var now time.Time
		result := solved(t, p, solve.Options{Now: func() time.Time { now = now.Add(tick); return now }})
		if got := verdicts(result); got != want || result.Elapsed < tick {
			t.Errorf("with a tick of %s got %q after %s, want %q", tick, got, result.Elapsed, want)
		}
	}
}

func TestCancellingIsAnErrorAndNotAResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := alone(table(t, "x integer", "a | 1", "b | 2"), prefer("x", problem.Min, 1))
	if _, err := solve.Solve(ctx, p, solve.Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOutsideOptionMustExist(t *testing.T) {
	p := alone(table(t, "x integer", "a | 1"))
	p.Decision.OutsideOptionID = "b"
	if _, err := solve.Solve(t.Context(), p, solve.Options{}); !fault.Is(err, fault.Invalid) {
		t.Errorf("got %v", err)
	}
}

func TestCacheStaysWithinItsSize(t *testing.T) {
	options := table(t, "x integer", "a | 1", "b | 2")
	low, high := alone(options, prefer("x", problem.Min, 1)), alone(options, prefer("x", problem.Max, 1))
	// There is room for one small party, and not for two.
	cache := solve.NewCache(800)
	var hits []int
	for _, p := range []*problem.Problem{low, low, high, low} {
		hits = append(hits, solved(t, p, cached(p, cache)).Counters.CacheHits)
	}
	if !slices.Equal(hits, []int{0, 1, 0, 0}) {
		t.Errorf("hits are %v", hits)
	}
}
