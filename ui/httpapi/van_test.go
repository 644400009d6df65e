package httpapi_test

import (
	"fmt"
	"net/http"
	"strings"
)

// vans is the options of most tests. A buyer who pays at most $31,777 and a seller who takes at least $28,444 can agree
// on the middle two.
const vans = `"context": "A used van",
	"attributes": [{"attribute_id": "price", "type": "money"}, {"attribute_id": "seats", "type": "integer"}],
	"candidates": [
		{"candidate_id": "basic", "facts": {"price": 27000, "seats": 2}},
		{"candidate_id": "crew", "facts": {"price": 29000, "seats": 5}},
		{"candidate_id": "tourer", "facts": {"price": 31000, "seats": 7}},
		{"candidate_id": "camper", "facts": {"price": 36000, "seats": 4}}]`

const (
	buyerSays  = "At most $31,777. Cheaper is better."
	sellerSays = "The price must be at least $28,444. The higher the price the better."
	cheapest   = `"selection_rules": [{"step": "prefer", "attribute_id": "price", "direction": "min"}]`
)

func evidence(text string) string {
	return fmt.Sprintf(`"evidence": [{"kind": "principal_quote", "text": %q}]`, text)
}

func object(fields ...string) string { return "{" + strings.Join(fields, ", ") + "}" }

// oneCall is a request that holds both sides.
func oneCall(fields ...string) string {
	buyer, seller := object(`"party_id": "buyer"`, evidence(buyerSays)), object(`"party_id": "seller"`, evidence(sellerSays))
	return object(append(fields, vans, `"parties": [`+buyer+", "+seller+"]")...)
}

// invited is the sides of a session.
const invited = `"parties": [{"party_id": "buyer", "redacted_as": "the buyer"}, {"party_id": "seller", "redacted_as": "the seller"}]`

// signedOff has the seller's manager approve any price within 5% of the seller's floor, as that of "crew" is.
const signedOff = `"approvals": [{"rule_id": "floor", "party_id": "seller", "approver": "manager"}]`

// room is a session as its creator was given it.
type room struct {
	*api
	created reply
}

func (a *api) open(fields ...string) room {
	a.t.Helper()
	return room{a, a.ok("POST /v1/sessions", object(append(fields, vans)...), a.key)}
}

func (r room) id() string { return r.created.at("session_id") }

func (r room) code(participant string) header {
	return header{"X-Session-Code", r.created.at("codes." + participant)}
}

// line turns "GET /result" into the call on this session.
func (r room) line(short string) string {
	method, path, _ := strings.Cut(short, " ")
	return method + " /v1/sessions/" + r.id() + path
}

func (r room) as(participant, short, body string) reply {
	r.t.Helper()
	return r.do(r.line(short), body, r.code(participant))
}

func (r room) submit(party, text string) reply {
	r.t.Helper()
	return r.as(party, "PUT /parties/"+party, object(evidence(text))).is(http.StatusOK)
}

func (r room) submitBoth() {
	r.t.Helper()
	r.submit("buyer", buyerSays)
	r.submit("seller", sellerSays)
}

func (r room) view(participant string) reply {
	r.t.Helper()
	return r.as(participant, "GET /result", "").is(http.StatusOK)
}
