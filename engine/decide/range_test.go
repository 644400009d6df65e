package decide_test

import (
	"testing"

	"parley/engine/solve"
)

func TestARangeDecidesALimitOnlyIfAllOfItDoes(t *testing.T) {
	s := service(t)
	for _, kind := range []string{"integer", "money", "duration"} {
		options := column(`"type": "`+kind+`"`, `"80 to 100"`, `"200 to unlimited"`, `"unlimited"`)
		for rule, want := range map[string]solve.Partition{
			limit("x", "ge", "80"):            {Feasible: []string{"a", "b", "c"}},
			limit("x", "gt", "80"):            {Feasible: []string{"b", "c"}, Unknown: []string{"a"}},
			limit("x", "le", "150"):           {Feasible: []string{"a"}, Infeasible: []string{"b", "c"}},
			limit("x", "between", "[85, 95]"): {Unknown: []string{"a"}, Infeasible: []string{"b", "c"}},
			limit("x", "in", "[80, 100]"):     {Unknown: []string{"a"}, Infeasible: []string{"b", "c"}},
			limit("x", "eq", `"unlimited"`):   {Feasible: []string{"c"}, Unknown: []string{"b"}, Infeasible: []string{"a"}},
		} {
			same(t, kind+" "+rule, decided(t, s, object(options, sides(rule))).Result.Feasibility, want)
		}
	}
}

func TestUnlimitedIsTheMostAndARangeIsNotRanked(t *testing.T) {
	s := service(t)
	options := column(`"label": "data"`, `"50 GB"`, `"Unlimited"`, `"unlimited"`, `"1-2 GB"`)
	for _, rule := range []string{prefer("x", "max"), `{"kind": "score", "terms": [{"attribute_id": "x", "weight": 0.001}]}`} {
		same(t, rule, decided(t, s, object(options, sides(rule))).Result.KnownNondominated, []string{"b", "c", "d"})
	}
}
