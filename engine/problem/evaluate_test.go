package problem_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parley/engine/problem"
)

const (
	money, integer, text  = problem.TypeMoney, problem.TypeInteger, problem.TypeCategorical
	set, moment, interval = problem.TypeSet, problem.TypeTimestamp, problem.TypeInterval
)

// literal parses a value of the type, or a list of them joined by " & ".
func literal(t *testing.T, kind problem.Type, written string) problem.Value {
	t.Helper()
	var list problem.List
	for item := range strings.SplitSeq(written, " & ") {
		value, err := problem.Attribute{Type: kind}.Parse(item)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, value)
	}
	if len(list) == 1 {
		return list[0]
	}
	return list
}

func hours(from, to float64, zone string) problem.TimeOfDay {
	return problem.TimeOfDay{From: time.Duration(from * float64(time.Hour)), To: time.Duration(to * float64(time.Hour)), Zone: zone}
}

func weekdays(zone string, days ...time.Weekday) problem.Weekdays {
	return problem.Weekdays{Days: days, Zone: zone}
}

func TestComparisons(t *testing.T) {
	const (
		berlin, santiago  = "Europe/Berlin", "America/Santiago"
		mondayNight       = "2027-03-01T22:00Z/2027-03-02T00:00Z"
		overTheLostHour   = "2027-03-28T00:30Z/2027-03-28T01:30Z"
		overTheSecondHour = "2027-10-31T00:30Z/2027-10-31T01:15Z"
	)
	for _, test := range []struct {
		kind    problem.Type
		fact    string
		op      problem.Op
		operand problem.Value
		want    bool
	}{
		{money, "40", problem.Lt, literal(t, money, "40.00"), false},
		{money, "40", problem.Le, literal(t, money, "40.00"), true},
		{money, "40.01", problem.Gt, literal(t, money, "40"), true},
		{money, "39.99", problem.Ge, literal(t, money, "40"), false},
		{money, "40", problem.Between, literal(t, money, "30 & 40"), true},
		{text, "Thai", problem.Eq, problem.Text(" thai "), true},
		{text, "Thai", problem.Ne, problem.Text("THAI"), false},
		{text, "Thai", problem.In, literal(t, text, "pizza & thai"), true},
		{text, "Thai", problem.NotIn, literal(t, text, "pizza & ramen"), true},
		{set, "wifi, Patio", problem.ContainsAll, problem.Set{"patio", "bar"}, false},
		{set, "wifi, Patio", problem.ContainsAny, problem.Set{"patio", "bar"}, true},
		{set, "", problem.ContainsNone, problem.Set{"bar"}, true},

		{moment, "2027-07-02T23:00Z", problem.Le, literal(t, moment, "2027-07-02"), true},
		{moment, "2027-07-02T23:00Z", problem.Gt, literal(t, moment, "2027-07-02"), false},
		{moment, "2027-07-02T12:00+02:00", problem.Eq, literal(t, moment, "2027-07-02T10:00Z"), true},
		{moment, "2027-07-02", problem.Within, literal(t, interval, "2027-07-01/2027-07-03"), true},
		{moment, "2027-07-03", problem.Overlaps, literal(t, interval, "2027-07-01/2027-07-03"), false},
		{interval, mondayNight, problem.Lt, literal(t, moment, "2027-03-01T23:00Z"), true},
		{interval, mondayNight, problem.Avoids, literal(t, interval, "2027-03-02T00:00Z/2027-03-02T01:00Z"), true},
		{interval, mondayNight, problem.Eq, literal(t, interval, "2027-03-01T22:00Z/2027-03-01T23:00Z"), false},

		{moment, "2027-03-01T09:00Z", problem.Within, hours(9, 12, ""), true},
		{moment, "2027-03-01T12:00Z", problem.Within, hours(9, 12, ""), false},
		{moment, "1965-03-01T02:00Z", problem.Within, hours(22, 6, ""), true},
		{moment, "2027-03-01", problem.Avoids, hours(9, 12, berlin), false},
		{interval, mondayNight, problem.Within, hours(22, 24, ""), true},
		{interval, mondayNight, problem.Within, hours(23, 1, berlin), true},
		{interval, mondayNight, problem.Overlaps, hours(0, 22, ""), false},
		{interval, "2027-03-01T10:00Z/2027-03-02T11:00Z", problem.Within, hours(9, 12, ""), false},
		{interval, "2027-03-01T10:00Z/2027-03-09T11:00Z", problem.Within, hours(0, 24, ""), true},
		{interval, overTheLostHour, problem.Avoids, hours(2, 3, berlin), true},
		{interval, overTheLostHour, problem.Within, hours(1.5, 3, berlin), false},
		{interval, overTheSecondHour, problem.Within, hours(2, 3, berlin), true},
		{interval, overTheSecondHour, problem.Within, hours(2.5, 3.5, berlin), false},

		{interval, mondayNight, problem.In, weekdays("", time.Monday), true},
		{interval, mondayNight, problem.In, weekdays(berlin, time.Monday), false},
		{interval, mondayNight, problem.NotIn, weekdays(berlin, time.Monday), false},
		{interval, "2027-03-01/2027-03-06", problem.Ne, weekdays("Pacific/Auckland", time.Saturday, time.Sunday), true},
		{interval, "2044-12-30/2045-01-03", problem.NotIn, weekdays(berlin, time.Wednesday), true},
		// In Santiago this Sunday has no midnight.
		{moment, "2027-09-05", problem.Eq, weekdays(santiago, time.Sunday), true},
		{moment, "2027-09-04", problem.Eq, weekdays(santiago, time.Saturday), true},
	} {
		attribute := problem.Attribute{ID: "x", Type: test.kind}
		got := attribute.Test(problem.KnownCell(literal(t, test.kind, test.fact)), problem.Comparison("x", test.op, test.operand), "")
		if got != problem.TruthOf(test.want) {
			t.Errorf("%s %s %v is %d, want %t", test.fact, test.op, test.operand, got, test.want)
		}
	}
}

func TestZoneIsThePredicatesThenThePartysThenTheAttributes(t *testing.T) {
	attribute := problem.Attribute{ID: "x", Type: problem.TypeTimestamp, Timezone: "+01:00"}
	noon := problem.KnownCell(literal(t, attribute.Type, "2027-03-01T12:00Z"))
	windows := map[string]problem.TimeOfDay{"": hours(13, 14, ""), "+02:00": hours(14, 15, ""), "+09:00": hours(15, 16, "+03:00")}
	for party, window := range windows {
		if attribute.Test(noon, problem.Comparison("x", problem.Within, window), party) != problem.True {
			t.Errorf("for a party in %q, noon UTC is not within %+v", party, window)
		}
	}
}

func TestLimitsInThreeValues(t *testing.T) {
	table := problem.NewTable()
	yes, no := problem.Claim{Value: problem.Bool(true)}, problem.Claim{Value: problem.Bool(false)}
	for id, cell := range map[string]problem.Cell{
		"yes": problem.ClaimedCell(yes), "no": problem.ClaimedCell(no), "blank": {},
		"disputed": problem.ClaimedCell(yes, no), "moot": {State: problem.NotApplicable},
	} {
		table.Set(0, table.AddAttribute(problem.Attribute{ID: id, Type: problem.TypeBoolean}), cell)
	}
	is := func(id string) problem.Predicate { return problem.Comparison(id, problem.Eq, problem.Bool(true)) }
	for name, test := range map[string]struct {
		predicate problem.Predicate
		when      *problem.Predicate
		want      problem.Truth
	}{
		"false settles all":           {problem.AllOf(is("blank"), is("no")), nil, problem.False},
		"true settles any":            {problem.AnyOf(is("blank"), is("yes")), nil, problem.True},
		"not unknown":                 {problem.Negation(is("blank")), nil, problem.Maybe},
		"claims disagree":             {is("disputed"), nil, problem.Maybe},
		"claims agree":                {problem.Comparison("disputed", problem.In, problem.List{yes.Value, no.Value}), nil, problem.True},
		"no cell applies":             {problem.Negation(is("moot")), nil, problem.True},
		"one cell applies":            {problem.AllOf(is("moot"), is("yes")), nil, problem.Maybe},
		"the condition is false":      {is("no"), new(is("no")), problem.True},
		"the condition is true":       {is("no"), new(is("yes")), problem.False},
		"the condition is unknown":    {is("no"), new(is("blank")), problem.Maybe},
		"the condition doesn't apply": {is("no"), new(is("moot")), problem.Maybe},
		"any of nothing":              {problem.AnyOf(), nil, problem.False},
	} {
		if got := table.Holds(problem.Rule{Predicate: &test.predicate, When: test.when}, 0, ""); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func TestNearnessToADateIsInWholeDays(t *testing.T) {
	table := problem.NewTable(problem.Attribute{ID: "x", Type: problem.TypeTimestamp})
	key := problem.Rule{Kind: problem.Preference, AttributeID: "x", Target: literal(t, problem.TypeTimestamp, "2027-07-02")}
	var costs []int64
	for option, text := range []string{"2027-07-02T20:00Z", "2027-07-02T02:00Z", "2027-07-03"} {
		table.Set(option, 0, problem.KnownCell(literal(t, problem.TypeTimestamp, text)))
		cost, _ := table.Cost(key, option, "America/Los_Angeles")
		costs = append(costs, cost.IntPart())
	}
	if !slices.Equal(costs, []int64{0, 86400, 86400}) {
		t.Errorf("costs are %v", costs)
	}
}

func TestContradiction(t *testing.T) {
	is := func(op problem.Op, operand problem.Value) problem.Predicate {
		return problem.Comparison("x", op, operand)
	}
	n := func(text string) problem.Value { return literal(t, problem.TypeDecimal, text) }
	date := func(text string) problem.Value { return literal(t, moment, text) }
	on := func(day time.Weekday) problem.Predicate { return is(problem.In, weekdays("", day)) }
	extreme := problem.AnyOf(is(problem.Lt, n("2")), is(problem.Gt, n("8")))
	type limits = []problem.Predicate
	type members = problem.Set
	for name, test := range map[string]struct {
		kind   problem.Type
		limits limits
		// blamed has a letter for each limit that is named: a for the first.
		blamed string
	}{
		"a floor over a ceiling":   {money, limits{is(problem.Le, n("30")), is(problem.Gt, n("0")), is(problem.Ge, n("50"))}, "ac"},
		"a floor at the ceiling":   {money, limits{is(problem.Le, n("30")), is(problem.Ge, n("30"))}, ""},
		"no cent between":          {money, limits{is(problem.Gt, n("1.00")), is(problem.Lt, n("1.01"))}, "ab"},
		"no integer between":       {integer, limits{problem.AllOf(is(problem.Gt, n("1")), is(problem.Lt, n("2")))}, "a"},
		"a decimal between":        {problem.TypeDecimal, limits{is(problem.Gt, n("1.00")), is(problem.Lt, n("1.01"))}, ""},
		"neither end":              {integer, limits{extreme, is(problem.Eq, n("5"))}, "ab"},
		"yes and no":               {problem.TypeBoolean, limits{is(problem.Eq, problem.Bool(true)), is(problem.Ne, problem.Bool(true))}, "ab"},
		"two categories":           {text, limits{is(problem.Eq, problem.Text("a")), is(problem.Eq, problem.Text("b"))}, "ab"},
		"any other category":       {text, limits{is(problem.Ne, problem.Text("a")), is(problem.Ne, problem.Text("b"))}, ""},
		"wanted and banned":        {set, limits{is(problem.ContainsAll, members{"a"}), is(problem.ContainsNone, members{"A"})}, "ab"},
		"another member":           {set, limits{is(problem.ContainsAny, members{"a", "b"}), is(problem.ContainsNone, members{"a"})}, ""},
		"no day between":           {moment, limits{is(problem.Gt, date("2027-03-01")), is(problem.Lt, date("2027-03-02"))}, "ab"},
		"morning and evening":      {interval, limits{is(problem.Within, hours(9, 12, "")), is(problem.Within, hours(18, 20, ""))}, "ab"},
		"both, in two zones":       {interval, limits{is(problem.Within, hours(9, 12, "")), is(problem.Within, hours(18, 20, "+09:00"))}, ""},
		"long enough to span both": {interval, limits{is(problem.Overlaps, hours(9, 12, "")), is(problem.Overlaps, hours(18, 20, ""))}, ""},
		"two weekdays":             {moment, limits{on(time.Monday), on(time.Friday)}, "ab"},
	} {
		var party problem.Party
		for i := range test.limits {
			party.Rules = append(party.Rules, problem.Rule{ID: string(rune('a' + i)), Kind: problem.Limit, Predicate: &test.limits[i]})
		}
		blamed := ""
		for _, rule := range party.Contradiction(&problem.Attribute{ID: "x", Type: test.kind}, problem.ConfirmedOnly) {
			blamed += rule.ID
		}
		if blamed != test.blamed {
			t.Errorf("%s: blamed %q, want %q", name, blamed, test.blamed)
		}
	}
}
