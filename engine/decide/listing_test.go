package decide_test

import "testing"

func TestALoneLineThatPricesSomethingElseIsNoLimit(t *testing.T) {
	s := service(t)
	for line, crossedOut := range map[string][]string{
		"Bella Vista: $32":    {},
		"Per Diem: $40":       {"forno"},
		"Dinner: at most $40": {"forno"},
	} {
		report := decided(t, s, object(places, says(`{"kind": "system_record", "text": "`+line+`"}`)))
		same(t, line, report.Result.Feasibility.Infeasible, crossedOut)
		if len(crossedOut) == 0 {
			mentions(t, encoded(t, report.Compile), "which is not an option")
		}
	}
}
