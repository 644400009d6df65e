package setup_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"parley/engine/draft"
	"parley/engine/problem"
	"parley/engine/session/setup"
)

func TestReadingASessionFromWords(t *testing.T) {
	monday := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct{ words, want string }{
		{"Dinner with clients with Ana, Bo (optional)", `"context":"Dinner with clients"`},
		{"with Ana, Bo (optional)", `{"party_id":"bo","label":"Bo","required":false}`},
		{"with Ana and Bo", `"initiator":{"participant_id":"mia","label":"Mia"}`},
		{"with Ana", `"label":"Mia","party_id":"mia"`},
		{"between me, Ana and Bo, as Kim", `"label":"Kim","party_id":"kim"`},
		{"Car deal with Seller", `"sealed":true`},
		{"Car with Seller, deal, not sealed", `"kind":"deal"`},
		{"with Ana and Bo by friday 5pm", `"deadline":"2027-03-05T17:00:00Z"`},
		{"with Ana; by monday 9am", `"deadline":"2027-03-08T09:00:00Z"`},
		{"with Ana; due in 2 days", `"deadline":"2027-03-03T12:00:00Z"`},
		{"with Ana; by tomorrow", `"deadline":"2027-03-02T23:59:00Z"`},
		{"with Ana; deadline 29 March 9am Berlin time", `"deadline":"2027-03-29T09:00:00+02:00"`},
		{"with Ana; by 2027-03-05 17:30", `"deadline":"2027-03-05T17:30:00Z"`},
		{"with Ana; observers Oz, Pat; host Hal", `"observers":[{"participant_id":"oz","label":"Oz"},{"participant_id":"pat"`},
		{"with Ana; Dee signs off for Ana within $1,500", `{"party_id":"ana","approver":"dee","within":"$1,500"}`},
		{"with Ana, Dee signs off for me, always", `{"party_id":"mia","approver":"dee","when":"always"}`},
		{"with Ana; Finance sees Ana's limits", `{"to":"finance","see":["limits"],"of":["ana"]}`},
		{"with Buyer and Seller; as Buyer", `"party_id":"buyer"},"parties":[{"party_id":"seller"`},
		{"with Ana; as McKay; McKay signs off for McKay", `{"party_id":"mckay","approver":"mckay"}`},
		{"with Ana; everyone sees limits", `"limits":"all"`},
		{"with Ana; host Hal; host sees limits", `{"to":"hal","see":["limits"]`},
		{"with Ana; by 1 Feb 2027", "has passed"},
		{"with Ana; by and by", "not a deadline"},
		{"with Ana; keep it quiet", "not a setting"},
		{"with Ana, seeled", `did you mean "sealed"`},
		{"with Ana and Bo; Dee signs off", "say which side"},
	} {
		request, _, err := setup.Read(c.words, setup.Start{Draft: draft.Draft{Table: problem.NewTable()}, Name: "mia", Now: monday})
		encoded, _ := json.Marshal(request) // compared below
		if got := fmt.Sprint(string(encoded), err); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %s, want %s", c.words, got, c.want)
		}
	}
}
