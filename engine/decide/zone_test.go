package decide_test

import "testing"

func TestDaysAndHoursInWordsAreThoseOfTheOptions(t *testing.T) {
	s := service(t)
	// A Thursday and a Monday evening, which in UTC are a Friday and a Tuesday morning.
	options := column(`"type": "timestamp"`, `"2027-03-11T21:00:00-05:00"`, `"2027-03-08T21:00:00-05:00"`)
	saying := func(zone, words string) string {
		return `"parties": [{"party_id": "ana", "timezone": "` + zone + `", "evidence": [{"kind": "principal_quote", "text": "` + words + `"}]}]`
	}
	for parties, want := range map[string][]string{
		saying("", "only Tuesday to Thursday"):                        {"a"},
		saying("", "it must be between 6pm and 11pm"):                 {"a", "b"},
		saying("Europe/Berlin", "only Tuesday to Thursday"):           {"b"},
		sides(limit("x", "in", `{"weekday": ["tue", "wed", "thu"]}`)): {"b"},
	} {
		same(t, parties, decided(t, s, object(options, parties)).Result.Feasibility.Feasible, want)
	}
}
